"""A phone for every player, over plain HTTP."""

import pytest

COUNT_POLLS = """() => { const send = fetch; window.polls = 0;
  window.fetch = (...request) => { window.polls += 1; return send(...request); }; }"""


def host_game(new_phone, mission, players):
    """The host's phone and one for each other seat, joined as if by the QR code."""
    host = new_phone().open(f"/new/topgun/{mission}/")
    host.tap("Own phones")
    for side in ("american", "soviet"):
        host.choose(f"players_{side}", players)
    host.tap("Start")
    phones = [host]
    for seat in range(2, 2 * players + 1):
        guest = new_phone().open(host.page.url)
        guest.choose("seat", seat)
        assert guest.counting() == 1
        phones.append(guest)
    return phones


def plot_all(phone, code="5-4"):
    phone.tap("Plot", ".prompts")
    phone.counting()
    planes = 0
    while phone.page.locator("dialog[open]").count():
        phone.tap(f"#plot-{code}")
        planes += 1
    assert phone.counting() == planes > 0


def all_ready(phones):
    for phone in phones:
        phone.tap("Ready")


@pytest.fixture
def pair(new_phone):
    return host_game(new_phone, "mission-1", players=1)


def test_four_phones_play_cowboys_1_through_tailing_decoys_and_a_kill(new_phone):
    phones = host, wingman, mig, other_mig = host_game(new_phone, "cowboys-1", players=2)
    screen = new_phone(viewport={"width": 1280, "height": 720}).open(f"{host.page.url}screen/")
    for phone in phones[:3]:
        plot_all(phone)
    host.sees("Still plotting: Soviet 2.")
    host.check("own-waiting")
    plot_all(other_mig, "2-3")
    wingman.tap("Reveal")
    screen.sees("Flew 2-3")
    screen.picture("screen")
    host.sees("2-3", ".moves")
    host.check("own-reveal")
    host.tap("Tail", host.card("F-14 A"))
    host.tap("MiG-28 A")
    host.tap("Tail it")
    all_ready(phones)

    for phone in (host, wingman, other_mig):
        plot_all(phone)
    host.sees("MiG-28 A, which has yet to plot")
    plot_all(mig, "3-4")
    host.tap("Get the hint")
    host.sees("MiG-28 A is going right.", "dialog")
    host.tap("#plot-3-4")
    wingman.sees("All plots are in")
    for phone in (wingman, mig, other_mig, screen):
        phone.catch_up()
        assert "going right" not in phone.text
    mig.tap("Reveal")

    mig.tap("Decoys", mig.card("MiG-28 A"))
    mig.tap("Flare")
    mig.tap("Commit in secret")
    host.tap("Fire", host.card("F-14 A"))
    for name, value in (("target", 7), ("weapon", "ir"), ("hex", "1_3"), ("angle", 1)):
        host.choose(name, value)
    host.sees("If it drops a flare")
    host.check("own-declare")
    host.tap("Declare in secret")
    all_ready(phones[:3])
    assert "Will drop" in mig.text
    for phone in (host, screen, other_mig):
        phone.catch_up()
        assert "Will drop" not in phone.text
    other_mig.tap("Ready")
    host.sees("Dropped a flare")
    host.tap("Roll", ".prompts")
    host.sees("Needs 7+")
    host.roll(8)
    host.roll(7)
    mig.sees("You are down", ".dock")
    mig.check("own-shot-down")
    mig.tap("Eject", ".prompts")
    mig.tap("Roll for me")
    for phone in (*phones, screen):
        phone.sees("6 VP", ".status")
    screen.check("screen-kill")


def test_two_phones_and_a_double_tap_pass_one_phase(pair):
    host, guest = pair
    for phone in pair:
        plot_all(phone)
    for phone in pair:
        phone.sees("All plots are in")
        phone.stop_polls()
    host.page.evaluate("() => { const b = document.querySelector('.dock .primary'); b.click(); b.click(); }")
    host.settle()
    guest.tap("Reveal")
    host.open(f"{host.page.url}log/")
    assert host.text.count("Plots revealed") == 1
    assert "is ready" not in host.text


def test_a_cut_off_phone_says_so_is_seen_absent_and_recovers_by_itself(pair):
    host, guest = pair
    guest.context.set_offline(True)
    guest.sees("Offline", "#link")
    plot_all(host)
    host.sees("(away)", ".seats")
    guest.context.set_offline(False)
    guest.sees("Live", "#link")
    guest.sees("Plotted", "#plane-1")
    host.page.locator(".seats .away").wait_for(state="detached")


def test_a_failed_save_never_looks_saved_and_one_tap_retries_it(pair):
    _, guest = pair
    guest.tap("Plot", ".prompts")
    guest.page.route("**/do/plot/", lambda route: route.abort(), times=1)
    guest.tap("#plot-3-2")
    guest.sees("Not saved")
    guest.picture("not-saved")
    guest.tap("Try again")
    guest.sees("Plotted 3-2")
    assert not guest.page.locator("#trouble").is_visible()
    guest.open(f"{guest.page.url}log/")
    assert guest.text.count("You plotted 3-2") == 1


def test_a_half_filled_form_keeps_its_values_focus_and_scroll_while_others_act(pair):
    host, guest = pair
    guest.page.set_viewport_size({"width": 390, "height": 250})
    guest.tap("More")
    guest.tap("Name and marking")
    guest.page.locator("[name=marking]").press_sequentially("red ta")
    state = "() => [document.activeElement.name, document.activeElement.value, sheet.scrollTop, scrollY]"
    before = guest.page.evaluate(state)
    plot_all(host)
    guest.page.locator("#plane-1", has_text="Plotted").wait_for()
    assert guest.page.evaluate(state)[:3] == before[:3] == ["marking", "red ta", before[2]]


def test_polling_pauses_while_the_page_is_hidden_and_catches_up_on_return(pair):
    host, guest = pair
    hide = """(hidden) => { Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                            document.dispatchEvent(new Event("visibilitychange")); }"""
    guest.page.clock.install()
    guest.open(guest.page.url)
    guest.page.evaluate(hide, True)
    guest.page.evaluate(COUNT_POLLS)
    plot_all(host)
    guest.page.clock.run_for(10_000)
    assert guest.page.evaluate("polls") == 0
    guest.page.evaluate(hide, False)
    guest.sees("Plotted", "#plane-1")
    assert guest.page.evaluate("polls") > 0


def test_a_player_who_loses_the_cookie_gets_the_seat_back(pair):
    host, guest = pair
    plot_all(guest, "3-2")
    guest.context.clear_cookies()
    guest.sees("You are watching")
    host.tap("Menu")
    host.check("menu")
    host.tap("Players")
    host.check("players")
    host.tap("Free this seat")
    guest.sees("Pick a seat")
    guest.check("pick-a-seat")
    guest.tap("Soviet")
    guest.sees("Plotted 3-2")


def test_a_phone_whose_board_will_not_refresh_does_not_say_live(pair):
    host, guest = pair
    guest.page.route(guest.page.url, lambda route: route.fulfill(status=503))
    plot_all(host)
    guest.sees("Offline", "#link")
    guest.page.unroute(guest.page.url)
    guest.sees("Plotted", "#plane-1")
    guest.sees("Live", "#link")


def test_a_save_that_fails_after_its_button_was_redrawn_still_says_so(pair):
    host, guest = pair
    held = []
    plot_all(guest)
    guest.page.route("**/undo/", lambda route: held.append(route), times=1)
    with guest.page.expect_request("**/undo/"):
        guest.page.locator("#undo").tap()
    plot_all(host)
    guest.sees("All plots are in")
    held[0].abort()
    guest.sees("Not saved")
    guest.tap("Try again")
    guest.sees("Your turn to plot")
