"""Jetcopters on phones, within the tap budgets."""

LONGEST_SHOT = 10


def shoot(phone, firer, target, face, *rolls):
    phone.counting()
    phone.tap("Fire", phone.card(firer))
    phone.tap(target)
    phone.choose("distance", 3)
    phone.choose("face", face)
    for roll in rolls:
        phone.roll(roll)
    assert phone.counting() <= LONGEST_SHOT


def answer(phone, name, value):
    phone.choose(name, value)
    phone.tap("#confirm")


def test_the_starter_game_from_the_home_page_to_its_debrief(phone):
    for step in ("Jetcopters", "Repossession", "Start"):
        phone.tap(step)
    assert phone.counting() <= 4
    phone.tap("Next turn")
    phone.sees("Turn 2", ".status")
    assert phone.counting() == 1

    shoot(phone, "Bailiff", "Magpie", "side")
    phone.sees("Needs 2+")
    phone.check("jetcopter-shot")
    phone.roll(4)
    phone.roll(6)
    phone.tap("Name it")
    phone.choose("place", "aerodynamics")
    phone.roll(3)
    phone.check("jetcopter-critical")
    phone.roll(9)
    phone.sees("Rotors severely damaged")

    phone.tap("Bomb", phone.card("Kestrel"))
    phone.tap("Magpie")
    phone.roll(5)
    phone.sees("lands at once")
    phone.tap("It lands")
    phone.tap("Magpie")
    phone.roll(6)
    phone.tap("Name it")
    phone.choose("place", "engine")
    answer(phone, "switches", "engine out")
    phone.sees("Magpie has no engine")
    phone.check("jetcopter-table")

    phone.tap("It moved")
    answer(phone, "altitude", "ground")
    phone.tap("Control roll")
    phone.roll(4)
    phone.tap("Landing")
    answer(phone, "outcome", "wreck")
    phone.tap("What became of it?")
    phone.sees("Renegade, with 18 damage points left")
    phone.check_layout("jetcopter-cargo")
    answer(phone, "outcome", "wrecked")
    phone.sees("3 VP", ".status")

    for _ in range(3):
        shoot(phone, "Bailiff", "Hornet", "floor", 5, 5)
    phone.tap("End the fight")
    phone.sees("Victory: Ops", "#result")
    phone.sees("Kestrel downed Magpie")
    phone.check("jetcopter-debrief")


def test_a_free_game_of_one_jetcopter_against_cars(phone):
    phone.tap("Jetcopters")
    phone.tap("Free game")
    phone.tap("#add-ops-large")
    phone.tap("#edit-0")
    phone.choose("plane-bombs", 2)
    phone.choose("plane-armour_floor", 6)
    phone.check("jetcopter-set-up")
    phone.tap("Start")

    phone.counting()
    phone.tap("Car fires")
    phone.tap("Chain gun")
    phone.tap("Total swivel")
    phone.choose("distance", 4)
    phone.choose("face", "side")
    phone.tap("The floor is in view too")
    phone.sees("even side, hit on 2+; odd floor, hit on 3+")
    phone.check("jetcopter-car-fire")
    for roll in (3, 4, 5):
        phone.roll(roll)
    assert phone.counting() <= LONGEST_SHOT
    phone.sees("Large is down to 46")

    phone.tap("Fly")
    phone.choose("altitude", "high")
    phone.choose("units", 5)
    phone.choose("speed", 80)
    phone.check("jetcopter-fly")
    phone.tap("Done: High, 85 mph")
    phone.sees("85 mph", ".heights")
    phone.tap("Bomb")
    phone.choose("phase", 2)
    phone.check("jetcopter-bomb")
    phone.roll(6)
    phone.sees("lands in phase 5", ".prompts")
    phone.tap("It lands")
    phone.tap("Unlisted")
    phone.choose("armour", 3)
    phone.roll(4)
    phone.sees("mark 9 off its own sheet")
    phone.tap("Car wrecked")
    phone.choose("side", "ops")
    answer(phone, "by", 1)
    phone.sees("1 VP", ".status")


def test_a_jetcopter_with_no_driver_is_brought_down_by_its_prompts_and_a_wrong_entry_put_right(phone):
    for step in ("Jetcopters", "Repossession", "Start"):
        phone.tap(step)
    shoot(phone, "Bailiff", "Magpie", "side", 4, 6)
    phone.tap("Name it")
    phone.choose("place", "crew")
    phone.roll(1)
    phone.tap("How badly?")
    answer(phone, "result", "killed")
    phone.sees("Magpie has no driver", ".prompts")
    phone.tap("It moved")
    phone.choose("altitude", "ground")
    phone.check_layout("jetcopter-no-driver")
    phone.tap("#confirm")
    phone.tap("Landing")
    answer(phone, "outcome", "crash")
    phone.tap("Enter a hit")
    phone.choose("face", "floor")
    phone.choose("modifier", 3)
    phone.choose("more", True)
    phone.check_layout("jetcopter-crash")
    phone.roll(4)
    phone.sees("Are there more hits?", ".prompts")
    phone.check_layout("jetcopter-crashed")
    phone.tap("No more hits")

    phone.tap("More", phone.card("Magpie"))
    phone.tap("Adjust")
    phone.choose("what", "points")
    phone.choose("value", 0)
    phone.choose("by", 2)
    phone.check_layout("jetcopter-adjust")
    phone.tap("#confirm")
    phone.sees("Magpie went down with its cargo", ".prompts")
    phone.sees("2 VP", ".status")


def test_the_page_for_a_bomb_counts_its_fall(phone):
    phone.open("/rules/jetcopter/drop/")
    phone.choose("altitude", "high")
    phone.sees("Needs 5+")
    phone.tap("The target is moving")
    phone.sees("Needs 4+")
    phone.check_layout("jetcopter-drop")
