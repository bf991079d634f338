"""Real backups and restores, stopped half-way while phones go on asking."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.pausing import PAUSING, Pause, until
from tests.servers import Server
from tests.visitors import Visitor


@pytest.fixture(params=["sqlite", "postgres"])
def env(request):
    return request.getfixturevalue("database") if request.param == "postgres" else {}


def version(phone, game):
    return json.loads(phone.get(f"{game}poll/").text)["version"]


def assert_everyone_is_told(phone, game):
    pages = [phone.get(path) for path in ("/", game, f"{game}poll/", "/club/", "/campaigns/")]
    tap = phone.score(game)
    for answer in (*pages, tap):
        assert (answer.status, answer.headers["Retry-After"], "being restored" in answer.text) == (503, "2", True)
    assert (pages[0].headers["Refresh"], tap.headers["Refresh"], "not saved" in tap.text) == ("2", None, True)
    assert phone.get("/healthz").status == 200


def test_phones_are_told_of_a_restore_by_command_by_web_or_killed_and_play_on(data, tmp_path, env):
    pause, file = Pause(tmp_path, "replace"), tmp_path / "club.kneeboard"
    with Server(data, command=PAUSING, **pause.env, **env) as server, ThreadPoolExecutor(4) as pool:
        phone = Visitor(server).become_organiser()
        game = phone.start_game()
        file.write_bytes(phone.get("/club/backup/").body)
        backed_up = version(phone, game)

        phone.score(game)
        with pause.command(data, "restore", file, "--replace", **env) as killed:
            pause.reached()
            assert_everyone_is_told(phone, game)
            killed.kill()
        until(lambda: phone.get(game).status == 200)
        assert version(phone, game) == backed_up + 1

        def tap_until_told():
            while (answer := phone.score(game)).status == 302:
                tapping.set()
            return answer

        tapping = threading.Event()
        taps = [pool.submit(tap_until_told) for _ in range(4)]
        tapping.wait(60)
        with pause.command(data, "restore", file, "--replace", **env) as command:
            pause.reached()
            # Those that were in flight as it began are answered too, while it still stands.
            assert all("being restored" in tap.result(15).text for tap in taps)
            pause.end()
        assert (command.returncode, version(phone, game)) == (0, backed_up)

        newest = max((data / "backups").glob("before-restore*")).name
        on_the_web = pool.submit(phone.post, "/club/backups/", automatic=newest)
        pause.reached()
        assert_everyone_is_told(phone, game)
        pause.end()
        assert on_the_web.result().status == 302
        assert version(phone, game) > backed_up + 1
        assert phone.score(game).status == 302
    assert server.errors.read_text() == ""


def test_play_goes_on_in_the_midst_of_a_backup_and_killing_that_leaves_nothing(data, tmp_path, env):
    pause, folder = Pause(tmp_path, "dump"), tmp_path / "stick"
    folder.mkdir()
    with Server(data, **env) as server:
        phone = Visitor(server)
        game = phone.start_game()
        with pause.command(data, "backup", folder / "club.kneeboard", **env) as command:
            pause.reached()
            assert phone.score(game).status == 302
            command.kill()
    assert not list(folder.iterdir())


def test_stopping_the_server_during_the_daily_backup_leaves_nothing(data, tmp_path):
    with Server(data) as server:
        Visitor(server).start_game()
    for made in data.glob("backups/*"):
        made.unlink()
    pause = Pause(tmp_path, "dump")
    with Server(data, command=PAUSING, **pause.env):
        pause.reached()
    assert not list((data / "backups").iterdir())
