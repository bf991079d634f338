"""The lookups, with their odds checked against icepool."""

from fractions import Fraction

import pytest
from icepool import d6

from companion.rules.squadron.rolls import Die, chance_of_points
from tests.cast import JSON, look_up

pytestmark = pytest.mark.django_db
FROM_FIGHTER = {5: 1, 6: 1, 7: 1, 11: -1, 12: -1, 1: -1, 2: -2, 3: -2, 9: -2, 10: -2, 4: 0, 8: 0}
FROM_BOMBER = {11: 1, 12: 1, 1: 1, 5: -1, 6: -1, 7: -1, 3: -2, 4: -2, 8: -2, 9: -2, 2: 0, 10: 0}


def ask(lookup, **query):
    return look_up("squadron", lookup, **query)


@pytest.mark.parametrize(
    ("firer", "base", "clock"), [("fighter", 4, FROM_FIGHTER), ("powered", 4, FROM_BOMBER), ("bomber", 5, FROM_BOMBER)]
)
def test_each_hour_of_the_targets_clock_adds_to_the_die(firer, base, clock):
    for hour, modifier in clock.items():
        answer = ask("to-hit", firer=firer, clock=hour)
        assert answer["needs"] == base - modifier
        assert Fraction(answer["chance"]) == (d6 + modifier).probability(">=", base)


def test_no_roll_hits_or_misses_by_itself():
    assert ask("to-hit", firer="bomber", clock=4) == {
        "needs": 7,
        "chance": "0",
        "modifiers": [{"label": "From 4 o'clock", "value": -2, "source": "printed"}],
    }
    certain = ask("to-hit", firer="fighter", clock=6, close=1, size="very-large")
    assert (certain["needs"], certain["chance"]) == (0, "1")


def test_an_hour_that_the_rulebook_gives_twice_is_marked_as_a_ruling():
    modifiers = ask("to-hit", firer="fighter", clock=11, inverted="on", size="large")["modifiers"]
    assert [(each["value"], each["source"]) for each in modifiers] == [(-1, "ruling"), (1, "printed"), (-1, "printed")]


def test_bad_input_names_its_fields(client):
    response = client.get("/rules/squadron/to-hit/", {"clock": 13, "size": "huge"}, headers=JSON)
    assert (response.status_code, set(response.json()["errors"])) == (400, {"firer", "clock", "size"})


@pytest.mark.parametrize(("level", "chance"), [(2, "1"), (3, "5/6"), (4, "1/6"), (5, "0")])
def test_the_chance_that_a_stall_is_a_crash(level, chance):
    assert ask("stall", level=level)["crash_chance"] == chance


def test_one_aa_site_needs_two_sixes_from_one_of_three_dice():
    chance = Fraction(ask("aa")["damage_chance"])
    assert chance == 1 - Fraction(35, 36) ** 3 == ((3 @ (d6 == 6)) @ (d6 == 6)).probability(">=", 1)


def test_the_chance_of_a_kill_counts_every_gun():
    dice = [Die(Fraction(4, 6) * Fraction(3, 6), 2), *[Die(Fraction(3, 6) * Fraction(2, 6), 1)] * 4]
    done = 2 * ((d6 >= 3) @ (d6 >= 4)) + (4 @ (d6 >= 4)) @ (d6 >= 5)
    assert chance_of_points(dice, 3) == done.probability(">=", 3)


def test_bombs_are_harder_from_higher_and_through_cloud_but_easier_diving():
    assert [ask("bomb", level=level)["needs"] for level in range(2, 7)] == [4, 5, 6, 6, 6]
    assert (ask("bomb", level=3, diving=1)["needs"], ask("bomb", level=3, cloud=1)["needs"]) == (4, 6)


@pytest.mark.parametrize(
    ("lookup", "query", "reason"),
    [
        ("to-hit", {"firer": "fighter", "clock": 6, "cloud": 1}, "cloud"),
        ("torpedo", {"cloud": 1}, "cloud"),
        ("torpedo", {"level": 3}, "level 2"),
        ("aa", {"cloud": 1}, "cloud"),
        ("aa", {"level": 5}, "level 4†"),
    ],
)
def test_a_forbidden_attack_gives_its_reason(lookup, query, reason):
    answer = ask(lookup, **query)
    assert (answer["needs"], answer["chance"]) == (None, "0")
    assert reason in answer["reason"]


def test_torpedoes_damage_and_hits_on_ships():
    assert ask("torpedo")["chance"] == "1/2"
    assert [(a["needs"], a["range"]) for a in (ask("damage", gun=g) for g in (".30", ".50", "20mm"))] == [
        (6, 4),
        (5, 6),
        (4, 6),
    ]
    assert [ask("ship-hit", roll=roll, points=2)["damage"] for roll in range(1, 7)] == [0, 2, 2, 2, 2, 4]


def test_an_order_can_be_checked_with_no_game():
    answer = ask("order", aircraft="corsair", pitch="dive", turn=-2, stunt="loop")
    assert (answer["distance"], answer["turns_at"], answer["loop_at"], answer["inverted"]) == (9, [1.5, 3], 5, True)
    assert ask("order", aircraft="avenger", pitch="climb", turn=1)["reason"] == "A move of 1″ allows no turn."
    assert not ask("order", aircraft="devastator", level=5)["legal"]
