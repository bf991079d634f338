"""Flight Squadron from one phone, and from two with secret orders."""

import re


def markup(phone):
    """The page without its drawings' paths, in which L2 is a line."""
    return re.sub(r' d="[^"]*"', "", phone.page.content())


def set_up(phone):
    phone.tap("Flight Squadron")
    phone.tap("Strike on the picket")


def order(phone, turn, **choices):
    """In the open form. One tap, and one more for each choice that is not the usual one."""
    phone.counting()
    for name, value in choices.items():
        phone.choose(name, value)
    phone.tap(f"#turn-{turn}")
    assert phone.counting() == 1 + len(choices)


def shoot(phone, firer, target, reach, clock, *rolls):
    phone.counting()
    phone.tap("Fire", phone.card(firer))
    phone.tap(target)
    phone.choose("range", reach)
    phone.choose("clock", clock)
    for roll in rolls:
        phone.roll(roll)
    assert phone.taps <= 10


def test_the_starter_game_from_the_home_page_to_its_debrief(phone):
    set_up(phone)
    phone.tap("Start")
    assert phone.counting() <= 4
    phone.tap("Next turn", ".dock")
    phone.sees("Turn 2", ".status")
    assert phone.counting() == 1

    phone.tap("Order every aircraft")
    phone.choose("stunt", "loop")
    phone.check("order")
    order(phone, "r2")
    order(phone, "straight", pitch="dive")
    phone.choose("pitch", "climb")
    phone.tap("#turn-l3")
    phone.sees("A move of 2″ allows at most 2 points.", "#outcome")
    phone.picture("order-refused")
    order(phone, "l1")
    phone.tap("[data-close]")
    phone.sees("Fly 6″, turning 30° right at 1″ and 2″. Loop at 5″", ".moves")
    phone.sees("Inverted for 3″", '[aria-label="Zero"]')
    phone.check("moves")

    shoot(phone, "Zero", "Wildcat A", 2, 6)
    phone.sees("20mm cannon hits: how many of 2 show 4+?")
    phone.check("shot")
    for roll in (1, 0, 2, 1):
        phone.roll(roll)
    assert phone.counting() == 8
    phone.sees("Wildcat A may still attack")
    shoot(phone, "Wildcat A", "Kate B", 3, 6, 5, 2)
    phone.tap("Bomb", ".prompts")
    phone.picture("bomb-forbidden")
    phone.tap("[data-close]")

    phone.tap("Torpedo", phone.card("Kate A"))
    phone.check("torpedo")
    phone.roll(4)
    phone.roll(6)
    phone.sees("Destroyer sunk by Kate A")
    phone.tap("Fire AA", phone.card("Destroyer"))
    phone.tap("Kate A")
    phone.picture("aa")
    phone.roll(1)
    phone.roll(0)
    phone.tap("Next turn", ".dock")

    shoot(phone, "Zero", "Wildcat B", 6, 12)
    phone.choose("gap", -1)
    phone.roll(1)
    phone.roll(1)
    phone.tap("End the fight", ".dock")
    phone.sees("Victory: Japanese", "#result")
    phone.sees("4 VP† to 1")
    phone.check("debrief")
    phone.tap("Rematch")
    phone.sees("Turn 1", ".status")


def test_two_phones_write_secret_orders_and_fire_at_once(phone, new_phone):
    japanese = phone
    set_up(japanese)
    japanese.tap("Own phones")
    japanese.tap("Start")
    allied = new_phone().open(japanese.page.url)
    allied.tap("Allied")

    japanese.tap("Order Zero")
    order(japanese, "r4")
    order(japanese, "straight", pitch="dive")
    order(japanese, "straight")
    japanese.sees("Still writing orders: Allied.")
    allied.sees("Ordered", '[aria-label="Kate B"]')
    assert "Ordered R4" in japanese.text
    allied.catch_up()
    assert "R4" not in markup(allied)
    assert "Dive" not in markup(allied)
    allied.check("own-orders")

    allied.tap("Order Wildcat A")
    order(allied, "l2")
    order(allied, "straight", pitch="climb")
    japanese.sees("All orders are in.")
    assert "L2" not in markup(japanese)
    allied.tap("Reveal", ".dock")
    for each in (japanese, allied):
        each.sees("turning 30° right at 1″, 2″, 3″ and 4″", ".moves")
        each.sees("turning 30° left at 1.5″ and 3″", ".moves")
    allied.picture("own-moves")
    assert not allied.card("Zero").get_by_role("button").count()

    shoot(japanese, "Zero", "Wildcat A", 3, 12, 2, 1)
    japanese.tap("Bomb", japanese.card("Kate B"))
    japanese.roll(5)
    japanese.roll(3)
    japanese.tap("Ready", ".dock")
    japanese.sees("Waiting for Allied.")
    allied.sees("Wildcat A may still attack")
    shoot(allied, "Wildcat A", "Zero", 3, 12, 3, 1)
    allied.tap("Next turn", ".dock")

    japanese.tap("Order Kate A")
    order(japanese, "straight")
    order(japanese, "r1")
    allied.tap("Order Wildcat B")
    order(allied, "straight", pitch="stall")
    allied.tap("Reveal", ".dock")
    allied.tap("Roll", ".prompts")
    allied.sees("Chance of a crash: 83%")
    allied.picture("stall")
    allied.roll(4)
    japanese.sees("Wildcat B crashed")
    japanese.tap("Torpedo", japanese.card("Kate A"))
    japanese.roll(6)
    japanese.roll(2)
    japanese.tap("Ready", ".dock")
    allied.sees("Destroyer may still attack")
    allied.tap("End the fight", ".dock")
    for each in (japanese, allied):
        each.sees("Victory: Japanese", "#result")
        each.sees("4 VP† to 1")


def test_a_bomber_in_a_free_game_fires_several_mounts_together(phone):
    phone.tap("Flight Squadron")
    phone.tap("Free game")
    phone.tap("#add-japanese-peggy")
    phone.tap("Add aircraft to Allied")
    phone.tap("#add-allied-devastator")
    phone.tap("#edit-1")
    phone.choose("plane-gun", ".30")
    phone.picture("set-up")
    phone.tap("Start")
    phone.sees("1 × .30 forward; 1 × .30 rear")
    phone.tap("Fire", phone.card("Peggy"))
    for name, value in (("mounts", 1), ("mounts", 3), ("range", 3), ("clock", 12)):
        phone.choose(name, value)
    phone.check("mounts")
    phone.roll(1)
    phone.roll(0)
    phone.roll(0)
    phone.sees("Fired 2 of 5")


def test_attacks_with_no_order_entered_move_the_levels(phone):
    set_up(phone)
    phone.tap("Start")
    phone.tap("Bomb", phone.card("Kate B"))
    phone.choose("diving", 1)
    assert phone.page.locator('[name="level"]:checked').input_value() == "2"
    phone.picture("dive-bombing")
    phone.roll(1)
    phone.sees("2/5", '[aria-label="Kate B"]')

    shoot(phone, "Wildcat A", "Zero", 6, 6)
    phone.choose("gap", 1)
    phone.roll(0)
    phone.sees("Zero or Wildcat A has changed level")
    phone.check_layout("changed-level")
    phone.tap("Order Zero", ".prompts")
    order(phone, "straight")
    phone.sees("2/6", '[aria-label="Wildcat A"]')


def test_a_missed_crash_is_entered_by_adjust_and_then_made_a_kill(phone):
    set_up(phone)
    phone.tap("Start")
    phone.tap("More", phone.card("Wildcat A"))
    phone.tap("Adjust")
    phone.choose("what", "level")
    phone.choose("value", 1)
    phone.choose("now", "crashed")
    phone.check_layout("squadron-adjust-level")
    phone.tap("#confirm")
    phone.sees("Wildcat A crashed")

    phone.tap("More", phone.card("Wildcat A"))
    phone.tap("Adjust")
    phone.tap("Who downed it")
    phone.choose("by", 1)
    phone.choose("level", 3)
    phone.check_layout("squadron-adjust-loss")
    phone.tap("#confirm")
    phone.sees("Wildcat A shot down by Zero")


def test_the_to_hit_lookup_has_a_clock_face(phone):
    phone.open("/rules/squadron/to-hit/")
    phone.choose("firer", "bomber")
    phone.choose("clock", 4)
    phone.sees("Impossible", "#answer")
    phone.check("lookup")
