"""Defence of the Reich in Chromium, within the tap budgets."""

import pytest

MOST_TAPS_A_SHOT = 10


def shoot(phone, firer, target, *rolls, toggles=(), **choices):
    phone.counting()
    phone.tap("Fire", phone.card(firer))
    if "weapon" in choices:
        phone.choose("weapon", choices.pop("weapon"))
    phone.tap(target)
    for name, value in choices.items():
        phone.choose(name, value)
    for toggle in toggles:
        phone.tap(toggle)
    for roll in rolls:
        phone.roll(roll)
    assert phone.counting() <= MOST_TAPS_A_SHOT
    assert not phone.page.locator("dialog[open] input[type=text]").count()


def enter_damage(phone, **totals):
    if not phone.page.locator("dialog[open]").count():
        phone.tap("Enter damage", ".dock")
    phone.counting()
    for part, points in totals.items():
        phone.choose(part, points)
    phone.tap("Done")
    assert phone.counting() == len(totals) + 1


def test_the_starter_game_from_the_home_page_to_its_debrief(phone):
    phone.tap("Defence of the Reich")
    phone.tap("Starter")
    phone.tap("Start")
    assert phone.counting() <= 4
    phone.tap("Next turn")
    phone.sees("Turn 2", ".status")
    assert phone.counting() == 1

    shoot(phone, "Gustav", "Able", 11, 4, 2, weapon="wgr21", range=2)
    phone.tap("Enter damage", ".dock")
    phone.sees("Draw 6 red chits for Gustav's hit")
    enter_damage(phone, engine_2=6, fuselage=15, wing=9)
    phone.sees("Able is down to 3 engines")
    shoot(phone, "Schwalbe", "Baker", 9, 2, weapon="r4m", range=1, toggles=["From the side"])
    phone.tap("Bail out", ".dock")
    phone.roll(4)
    phone.sees("The pilot of Baker rolls 4 and bails out safely")
    phone.tap("Top speed", ".prompts")
    phone.choose("damaged", True)
    phone.check("reich-engine-check")
    phone.roll(5)
    phone.sees("One engine: Speed 4 at most")

    shoot(phone, "Mustang", "Gustav", range=1, burst="long", toggles=["Tailing", "At speed 3+"])
    phone.sees("Combat value 12")
    phone.check("reich-gunfire")
    phone.roll(3)
    phone.tap("Enter damage", ".dock")
    phone.sees("Draw 1 blue and 3 red chits for Mustang's hit")
    phone.check("reich-damage")
    enter_damage(phone, fuselage=4, tail=6)
    phone.tap("Bail out", ".dock")
    phone.roll(2)
    shoot(phone, "Able", "Sturmbock", 6, range=1)
    phone.sees("ignore 1 that shows fuselage damage")
    phone.check("reich-prompts")
    phone.tap("Enter damage")
    enter_damage(phone, wing=2)
    phone.tap("Next turn")

    for plane in ("Able", "Mustang"):
        phone.tap("More", phone.card(plane))
        phone.tap("Leave the map")
        phone.tap("#confirm")
    phone.tap("End the fight")
    phone.sees("Level on 4 VP†. Court-martialled: Sturmbock.")
    phone.check("reich-debrief")
    phone.tap("Rematch")
    phone.sees("Turn 1", ".status")


def test_the_ending_asks_about_a_glider_and_adjust_moves_its_kill_afterwards(phone):
    phone.tap("Defence of the Reich")
    phone.tap("Starter")
    phone.tap("Start")
    shoot(phone, "Gustav", "Able", 6, range=0)
    enter_damage(phone, engine_1=6, engine_2=6, engine_3=6, engine_4=6)
    for plane in ("Sturmbock", "Gustav", "Schwalbe"):
        phone.tap("More", phone.card(plane))
        phone.tap("Leave the map")
        phone.tap("#confirm")
    phone.sees("How does its glide end?")
    phone.check_layout("reich-glider")
    phone.tap("End the fight")
    phone.sees("Otherwise Able is lost in a forced landing")
    phone.check_layout("reich-glider-held")
    phone.tap("[data-close]")
    phone.tap("It is down")
    phone.check_layout("reich-forced-landing")
    phone.tap("Confirm the loss")
    phone.tap("End the fight")
    phone.sees("forced landing", ".debrief")
    phone.sees("court-martialled", ".tally >> nth=1")
    phone.check_layout("reich-debrief-words")

    phone.tap("More", phone.card("Able"))
    phone.tap("Adjust")
    phone.tap("Who downed it")
    phone.choose("by", 4)
    phone.sees("is quashed")
    phone.check_layout("reich-adjust")
    phone.tap("#confirm")
    phone.sees("Sturmbock downed Able", ".debrief")
    assert "ourt-martial" not in phone.page.locator(".debrief").inner_text()


def test_a_free_game_arms_an_me410_with_four_rockets(phone):
    phone.tap("Defence of the Reich")
    phone.tap("Free game")
    phone.tap("#add-allies-heavy-bomber")
    phone.tap("Add aircraft to Luftwaffe")
    phone.tap("#add-luftwaffe-me410-bk5")
    phone.tap("#edit-1")
    phone.choose("plane-wgr21", 4)
    phone.check("reich-set-up")
    phone.tap("Start")
    shoot(phone, "Me410", "Bomber", 12, 12, 12, 12, 4, weapon="wgr21", range=3)
    enter_damage(phone, wing=30)
    phone.tap("Fire", phone.card("Me410"))
    phone.choose("weapon", "bk5")
    phone.choose("range", 1)
    phone.sees("Wgr21 rockets were fired this turn", "#outcome")
    phone.check("reich-forbidden")
    phone.tap("Do it anyway")
    phone.roll(3)
    phone.sees("BK5 jammed")


@pytest.mark.parametrize(
    ("lookup", "taps", "answer"),
    [("BK5", {"weapon": "r4m", "range": 2}, "Needs 9+"), ("Gunfire", {"range": 2, "guns": 4}, "Combat value 7")],
)
def test_a_lookup_answers_each_tap(new_phone, lookup, taps, answer):
    phone = new_phone().open("/rules/reich/")
    phone.tap(lookup)
    for name, value in taps.items():
        phone.choose(name, value)
    phone.sees(answer, "#answer")
    phone.check(f"reich-lookup-{lookup}")
