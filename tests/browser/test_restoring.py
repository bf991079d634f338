"""Phones at the table while an organiser restores a backup."""

import pytest

from tests.browser.test_typed_input import open_names
from tests.pausing import Pause
from tests.servers import Server, run
from tests.visitors import Visitor

HIDE = """(hidden) => { Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                        document.dispatchEvent(new Event("visibilitychange")); }"""


@pytest.fixture
def club(data):
    with Server(data) as running:
        yield running


def test_a_phone_that_slept_through_a_restore_shows_the_new_board_or_that_its_game_is_gone(club, new_phone, tmp_path):
    player, backup = Visitor(club), tmp_path / "club.kneeboard"
    game = player.start_game()
    assert run(club.data, "backup", backup).returncode == 0
    player.post(f"{game}do/names/", plane=1, name="Jinx")
    asleep, awake = (new_phone(club.url).open(game) for _ in range(2))
    late = new_phone(club.url).open("/new/topgun/mission-1/")
    late.tap("Start")
    open_names(late)
    late.fill(name="Echo")
    asleep.page.evaluate(HIDE, True)
    # This one never notices a gap: its polls are answered as if nothing had changed.
    unchanged = awake.page.evaluate(
        "async () => (await fetch('poll/', { headers: { 'Kneeboard-Revision': '' } })).text()"
    )
    awake.answer_polls_with(lambda route: route.fulfill(body=unchanged))

    assert run(club.data, "restore", backup, "--replace").returncode == 0
    player.post(f"{game}do/names/", plane=1, name="Vixen")
    version = asleep.page.locator("#board").get_attribute("data-version")
    assert f'"version": {version},' in player.get(f"{game}poll/").text

    assert asleep.page.locator("#link").inner_text() == "Checking"
    asleep.page.evaluate(HIDE, False)
    asleep.sees("Live", "#link")
    assert "Jinx" not in asleep.text
    awake.page.unroute("**/poll/")
    awake.sees("Vixen", "#plane-1")
    late.sees("This game is gone")
    assert not late.page.locator("#board").is_visible()
    late.check("game-gone")


def test_phones_say_that_the_club_is_being_restored_and_carry_on_by_themselves(club, new_phone, tmp_path):
    pause, backup = Pause(tmp_path, "replace"), tmp_path / "club.kneeboard"
    host = new_phone(club.url).open("/new/topgun/mission-1/")
    host.tap("Start")
    assert run(club.data, "backup", backup).returncode == 0
    open_names(host)
    host.fill(name="Jinx")
    watcher = new_phone(club.url).open(host.page.url)
    with pause.command(club.data, "restore", backup, "--replace"):
        pause.reached()
        watcher.sees("Restoring", "#link")
        watcher.sees("The club is being restored")
        watcher.check_layout("restoring-table")
        host.tap(host.page.locator("dialog .outcome button"))
        host.sees("That was not saved, because the club was being restored")
        host.picture("restoring-tap")
        late = new_phone(club.url).open("/")
        late.sees("This page will carry on by itself")
        pause.end()
    late.sees("Start a game")
    watcher.sees("Live", "#link")
    assert "being restored" not in watcher.text
    host.tap("Try again")
    watcher.sees("Jinx", "#plane-1")
