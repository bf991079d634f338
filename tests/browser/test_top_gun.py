"""Top Gun from one phone, within the tap budgets."""

import pytest


def start(phone, mission):
    phone.tap("Top Gun")
    phone.tap(mission)
    phone.tap("Start")
    assert phone.counting() <= 4


def shoot(phone, firer, target, weapon, hex, angle, *rolls):
    phone.counting()
    phone.tap("Fire", phone.card(firer))
    phone.tap(target)
    phone.choose("weapon", weapon)
    phone.choose("hex", hex)
    phone.choose("angle", angle)
    for roll in rolls:
        phone.roll(roll)
    assert phone.counting() <= 7


def next_turn(phone, turn):
    phone.counting()
    phone.tap("Next turn")
    phone.sees(f"Turn {turn}", ".status")
    assert phone.counting() == 1


def fetch_sheets(phone):
    phone.tap("Menu")
    address = phone.page.get_by_role("link", name="Print the sheets").get_attribute("href")
    start = "async (address) => (await (await fetch(address)).text()).slice(0, 5)"
    assert phone.page.evaluate(start, address) == "%PDF-"


def test_mission_1_from_the_home_page_to_victory(phone):
    phone.check("home")
    assert not phone.page.evaluate("isSecureContext")
    start(phone, "Mission 1")
    phone.check("mission-1")
    next_turn(phone, 2)
    phone.tap("Fire", phone.card("F-14"))
    phone.check("school-shot")
    phone.roll(8)
    phone.roll(5)
    phone.sees("MiG-28 is down to Top End 4")
    next_turn(phone, 3)
    phone.tap("Fire", phone.card("F-14"))
    phone.roll(6)
    phone.roll(12)
    phone.sees("MiG-28 still has its shot")
    phone.tap("End the fight")
    phone.sees("Victory: American", "#result")
    phone.check("debrief")
    fetch_sheets(phone)
    phone.tap("Log")
    phone.sees("Pilot killed")
    phone.check("log")


def test_mission_3_with_plots_missiles_and_an_undo(phone):
    start(phone, "Mission 3")
    phone.tap("Plot every plane")
    phone.counting()
    for code in ("3-2", "5-4", "6-6", "2-3", "5-6"):
        phone.tap(f"#plot-{code}")
    assert phone.counting() == 5
    phone.sees("forward 1, turn right, forward 1", ".moves >> nth=0")
    phone.tap("More", phone.card("Iceman"))
    phone.check("more")
    phone.tap("[data-close]")
    phone.tap("Tail", phone.card("Iceman"))
    phone.sees("Its tailing zone")
    phone.check("tail")
    phone.tap("MiG-21 B")
    phone.tap("Tail it")
    next_turn(phone, 2)
    phone.sees("then Iceman")
    phone.check("mission-3")

    phone.tap("Plot", phone.card("Maverick"))
    phone.check("plot")
    phone.tap("#plot-5-6")
    phone.sees("From speed 2 it can gain only 2.", "#outcome")
    phone.tap("#plot-5-4")
    assert not phone.page.locator("dialog[open]").count()
    phone.sees("forward 4", ".dock")
    phone.check("move-entered")

    shoot(phone, "Maverick", "MiG-21 A", "missile", "0_4", 5)
    phone.sees("Needs 4+")
    phone.check("shot")
    phone.roll(9)
    phone.roll(2)
    phone.sees("Missile avoided")
    phone.tap("#undo")
    shoot(phone, "Maverick", "MiG-21 A", "missile", "0_4", 5, 9, 7)
    shoot(phone, "Iceman", "MiG-21 B", "gun", "1_3", 3, 10, 2)
    phone.tap("End the fight")
    phone.sees("Two MiGs down")
    fetch_sheets(phone)
    phone.tap("[data-close]")
    phone.tap("Rematch")
    phone.sees("Turn 1", ".status")


def test_cowboys_1_to_its_debrief(phone):
    start(phone, "Cowboys 1")
    phone.tap("Lock", phone.card("F-14 A"))
    phone.tap("MiG-28 A")
    phone.tap("Lock on")
    next_turn(phone, 2)
    phone.sees("is MiG-28 A still in your missile arc")
    phone.check("cowboys-1")
    shoot(phone, "F-14 A", "MiG-28 A", "rg", "1_3", 3)
    phone.choose("decoys", "chaff")
    phone.sees("Needs 7+")
    phone.check("deck-shot")
    phone.roll(7)
    phone.roll(7)
    phone.tap("Eject", ".prompts")
    phone.roll(9)
    shoot(phone, "MiG-28 B", "A-6 A", "ir", "0_4", 0, 9)
    phone.sees("6 VP", ".status")
    next_turn(phone, 3)
    for plane in ("A-6 A", "A-6 B", "A-6 C", "A-6 D", "F-14 A", "F-14 B"):
        phone.tap("More", phone.card(plane))
        phone.tap("Leave the map")
        phone.tap("#confirm")
    phone.tap("End the fight")
    phone.sees("F-14 A needs 3+ to land. Fuel left: 17 of 20 turns.", ".dock")
    phone.tap("5 more like F-14 A")
    phone.sees("A-6 A needs 8+ to land")
    phone.check("landing")
    for _ in range(6):
        phone.tap("Land", ".dock")
        phone.roll(9)
    phone.sees("Ahead on points, 24 VP to 0")
    phone.sees("3 skill points")
    phone.check("cowboys-debrief")


def test_the_arc_is_marked_as_wanted_until_a_hex_is_tapped(phone):
    phone.open("/new/topgun/cowboys-1/").tap("Start")
    phone.tap("#do-fire-1")
    phone.choose("facing", 2)
    legend = phone.page.locator(".wanted:has(.arc) > legend")
    assert legend.evaluate("(legend) => getComputedStyle(legend, '::before').display") == "inline-block"
    phone.picture("arc-wanted")
    phone.choose("hex", "0_4")
    assert not legend.count()


def test_any_of_twenty_planes_is_one_tap_away(phone):
    start(phone, "Cowboys 4")
    phone.tap(phone.page.locator(".jump a", has_text="MiG-23 D"))
    fire = phone.card("MiG-23 D").get_by_role("button", name="Fire").bounding_box()
    assert 0 < fire["y"] < phone.page.locator(".dock").bounding_box()["y"] - fire["height"]
    shoot(phone, "MiG-23 D", "F-18 D", "ir", "0_3", 1, 8, 4)
    phone.sees("F-18 D is down to Top End 4")
    phone.check("cowboys-4-scrolled")


def test_a_free_game_takes_any_planes_and_names(phone):
    phone.tap("Top Gun")
    phone.check("missions")
    phone.tap("Free game: Off the Flight Deck")
    phone.tap("#add-american-a-7")
    phone.tap("Add aircraft to Soviet")
    phone.tap("#add-soviet-mig-25")
    phone.tap("#edit-0")
    phone.page.fill("[name=plane-name]", "<b>Jinx</b>")
    phone.choose("plane-skill", 2)
    phone.check("set-up")
    phone.tap("Elevation")
    phone.tap("Start")
    phone.tap("Plot", phone.card("<b>Jinx</b>"))
    phone.counting()
    phone.choose("climb", 1)
    phone.choose("stack", "W")
    phone.check("plot-elevation")
    phone.tap("#plot-3-2")
    assert phone.counting() == 3
    phone.sees("<b>Jinx</b> flies 3-2W: Right, W stack, climb 1.")


@pytest.mark.parametrize(
    ("lookup", "taps", "answer"),
    [
        ("To hit", {"weapon": "missile", "base": 2, "angle": 5}, "Needs 7+"),
        ("Carrier landing", {"top_end_lost": 3, "weather": 1, "rain": "rain", "skill": 3}, "Needs 5+"),
        ("Legal maneuvers", {"aircraft": "a-6", "speed": 2}, "6-6"),
    ],
)
def test_a_lookup_is_two_taps_from_home_and_answers_each_tap(phone, lookup, taps, answer):
    phone.tap("Lookups")
    phone.tap(lookup)
    assert phone.counting() == 2
    for name, value in taps.items():
        phone.choose(name, value)
    phone.sees(answer, "#answer")
    phone.check(f"lookup-{lookup.split()[-1]}")
    phone.page.reload()
    phone.sees(answer, "#answer")


def test_the_bounce_of_a_double_tap_does_not_land_on_the_next_turns_button(phone):
    start(phone, "Mission 1")
    box = phone.page.locator(".dock .primary").bounding_box()
    phone.page.clock.install()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 60)
    for _ in range(2):
        phone.page.touchscreen.tap(box["x"] + box["width"] - 20, box["y"] + 20)
        phone.sees("Turn 2", ".status")
    phone.page.clock.run_for(400)
    assert "Turn 2" in phone.page.locator(".status").inner_text()
    phone.page.touchscreen.tap(box["x"] + box["width"] - 20, box["y"] + 20)
    phone.sees("Turn 3", ".status")
    phone.page.reload()
    assert "Turn 3" in phone.page.locator(".status").inner_text()
