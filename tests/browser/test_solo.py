"""Top Gun against the bandit."""

import re
import sqlite3
from contextlib import closing

MOST_TURNS = 80
ON_SCREEN = """(selector) => { const part = document.querySelector(selector), box = part.getBoundingClientRect();
  return box.top >= 0 && part.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 4)); }"""
LOUDEST = ".dock .loud, .dock > .row:not(.later) > .primary:not(.idle)"


def form_is_open(phone):
    return phone.page.locator("dialog[open]").count() > 0


def shows(phone, selector):
    return phone.page.locator(selector).count() > 0


def on_screen(phone, selector):
    return phone.page.evaluate(ON_SCREEN, selector)


def fix_the_secret(server, phone):
    """The bandit's choices and the app's dice are then the same in every run."""
    with closing(sqlite3.connect(server.data / "kneeboard.sqlite3")) as database, database:
        database.execute("UPDATE companion_game SET secret = 'fixed' WHERE id = ?", [phone.page.url.split("/")[-2]])


def start_solo(phone, mission="Mission 1", *choices):
    phone.tap("Top Gun")
    phone.tap(f'[aria-label="Play solo: {mission}"]')
    for choice in choices:
        phone.tap(choice)
    phone.tap("Start")


def finish_the_turn(phone):
    """Take any shot and roll any dice, then end the turn."""
    while shows(phone, ".dock .loud") and not form_is_open(phone):
        phone.tap(phone.page.locator(".dock .loud"))
        phone.tap("#roll-for-me")
    phone.tap(phone.page.locator(LOUDEST))


def test_solo_mission_1_is_played_to_the_debrief_within_the_tap_budgets(new_phone, server):
    phone = new_phone(reduced_motion="reduce").open()
    start_solo(phone)
    fix_the_secret(server, phone)
    phone.tap("Accept the places")
    assert phone.counting() <= 5
    phone.tap("#plot-2-1")
    phone.tap(phone.page.locator(LOUDEST))
    phone.sees("Turn 2")
    assert (phone.counting(), form_is_open(phone)) == (2, True)

    # Flying straight on, the player is shot down or else leaves the mat.
    for _ in range(MOST_TURNS):
        if shows(phone, "#result"):
            break
        phone.tap(phone.page.locator('dialog[open] [id^="plot-5-"]:not(.forbidden)').last)
        finish_the_turn(phone)
    phone.tap("Rematch")
    phone.sees("rookie bandit")


def test_the_bandits_dice_are_rolled_on_the_pad_and_wait_if_it_is_closed(new_phone, server):
    phone = new_phone(reduced_motion="reduce").open()
    start_solo(phone, "Mission 1", "Ace", "Roll the bandit's dice")
    fix_the_secret(server, phone)
    phone.tap("Accept the places")
    # An ace soon gets a shot at planes that crawl straight on.
    while not shows(phone, "#bandit-dice"):
        if form_is_open(phone):
            phone.tap("#plot-5-1")
        else:
            phone.tap("Next turn")
    phone.picture("bandit-needs-dice")
    phone.tap("Roll for the bandit")
    phone.roll(8)
    phone.check("bandit-dice")
    phone.page.reload()
    phone.sees("Damage", "#sheet")
    phone.roll(5)
    phone.sees("You are hit")


def test_a_big_side_finishes_plotting_with_no_further_tap(new_phone):
    phone = new_phone().open("/new/topgun/cowboys-4/?phones=solo")
    phone.check("solo-set-up")
    with phone.page.expect_response("**/bandit/"):
        phone.tap("Start")
    phone.catch_up()
    phone.tap("Accept the places")
    while form_is_open(phone):
        phone.tap(phone.page.locator('dialog[open] [id^="plot-5-"]:not(.forbidden)'))
    phone.sees("Move and declare")


def test_a_name_that_is_being_typed_survives_another_player_joining(new_phone):
    host = new_phone().open("/new/topgun/mission-2/")
    assert on_screen(host, "[name=radar]")
    host.tap("Own phones")
    host.choose("players_soviet", 2)
    host.tap("Start")
    slow, quick = new_phone().open(host.page.url), new_phone().open(host.page.url)
    slow.page.fill("#my-name", "Ada")
    slow.page.keyboard.press("Enter")
    quick.choose("seat", 2)
    slow.catch_up()
    slow.check("joining")
    slow.choose("seat", 3)
    slow.sees("Ada (you)")


def follow_the_coach(phone):
    """One step, as a stranger would take it: the coach's move, the app's dice, or else the yellow button."""
    place = "dialog[open]" if form_is_open(phone) else ".dock"
    assert on_screen(phone, f"{place} .coach")
    lesson = phone.page.locator(f"{place} .coach p").inner_text()
    if advice := re.search(r"Try (\d-\d)", lesson):
        target = f"#plot-{advice[1]}"
    else:
        target = "#roll-for-me" if form_is_open(phone) else LOUDEST
    assert on_screen(phone, target), lesson
    phone.tap(phone.page.locator(target))
    return lesson


def lines_shown_of_a_long_entry(phone):
    measure = """(latest) => {
      const more = latest.firstElementChild.appendChild(new Text("And more. ".repeat(50)));
      const lines = latest.clientHeight / parseFloat(getComputedStyle(latest).lineHeight);
      more.remove();
      return lines; }"""
    return round(phone.page.locator("#latest").evaluate(measure), 1)


def test_a_stranger_finishes_the_coached_first_flight(new_phone, server):
    phone = new_phone(reduced_motion="reduce").open()
    phone.tap("Your first flight")
    phone.check("first-flight")
    phone.tap("Take off")
    fix_the_secret(server, phone)
    phone.check("coach-placing")
    phone.tap(phone.page.locator(".coach .term"))
    phone.sees("Setting up", "#help")
    phone.page.go_back()
    follow_the_coach(phone)
    phone.check("coach-plotting")
    assert "Tap a move" in follow_the_coach(phone)
    assert lines_shown_of_a_long_entry(phone) in (3, 4)

    phone.tap("#undo")
    phone.page.reload()
    phone.sees("Plot your move", ".dock")
    phone.tap("Skip coaching")
    assert not shows(phone, ".coach")
    phone.tap("Menu")
    phone.tap("Bring back the coach")

    for _ in range(4 * MOST_TURNS):
        if shows(phone, "#result"):
            break
        follow_the_coach(phone)
    phone.check("coach-debrief")
    phone.tap("Fly Mission 2 solo")
    assert phone.page.locator("[name=phones][value=solo]").is_checked()
