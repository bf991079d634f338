from fractions import Fraction

import pytest
from icepool import d6

from companion.rules.charts import Figure
from companion.rules.reich import rolls
from companion.rules.reich.charts import CHARTS
from companion.rules.sources import Source
from tests.cast import JSON, look_up

pytestmark = pytest.mark.django_db


def ask(lookup, **query):
    return look_up("reich", lookup, **query)


@pytest.mark.parametrize(
    ("weapon", "side", "in_36"),
    [
        ("bk5", 0, [21, 15, 10, 6, 3, None]),
        ("wgr21", 0, [None, None, 3, 1, None, None]),
        ("r4m", 0, [None, 15, 10, None, None, None]),
        ("r4m", 1, [None, 10, 6, None, None, None]),
        ("bk5", 1, [None] * 6),
        ("wgr21", 1, [None] * 6),
    ],
)
def test_the_special_weapons_odds_at_each_range(weapon, side, in_36):
    for range, ways in enumerate(in_36):
        answer = ask("special-weapon", weapon=weapon, range=range, side=side)
        if ways:
            assert Fraction(answer["chance"]) == Fraction(ways, 36) == (2 @ d6).probability(">=", answer["needs"])
        else:
            assert (answer["needs"], answer["chance"], bool(answer["reason"])) == (None, "0", True)


def test_a_side_shot_names_its_modifier():
    modifier = {"label": "To the roll, from the side", "value": -1, "source": "printed"}
    answer = ask("special-weapon", weapon="r4m", range=1, side="true")
    assert answer == {"needs": 9, "chance": "5/18", "modifiers": [modifier]}


def test_a_shot_out_of_reach_says_what_is_in_reach():
    assert ask("special-weapon", weapon="wgr21", range=999)["reason"] == "The Wgr21 fires only at range 2 or 3."
    assert ask("gunfire", range=4)["reason"] == "Guns reach 3 hexes at most."


@pytest.mark.parametrize(
    ("query", "field"),
    [({"range": 1}, "weapon"), ({"weapon": "guns", "range": 1}, "weapon"), ({"weapon": "bk5", "range": -1}, "range")],
)
def test_bad_input_names_its_field(client, query, field):
    response = client.get("/rules/reich/special-weapon/", query, headers=JSON)
    assert (response.status_code, list(response.json()["errors"])) == (400, [field])


def test_gunfire_adds_up_the_combat_value_with_each_source():
    answer = ask("gunfire", range=1, guns=4, burst="long", deflection=1, size=1)
    assert answer["combat_value"] == 5 + 4 + 3 + 1 - 1 + 1
    sources = {modifier["label"]: modifier["source"] for modifier in answer["modifiers"]}
    assert (sources["Guns"], sources["Long burst"]) == ("stand-in", "base game")
    assert answer["chits"][1] == {"blue": 1, "red": 3}


@pytest.mark.parametrize("heavy_cannon", [0, 1])
@pytest.mark.parametrize("other", range(-3, 8))
def test_the_chance_of_gunfire_is_that_of_drawing_any_chit(other, heavy_cannon):
    answer = ask("gunfire", range=3, other=other, heavy_cannon=heavy_cannon)
    drawn = d6.map(lambda roll: sum(answer["chits"][roll - 1].values()))
    assert Fraction(answer["chance"]) == drawn.probability(">", 0) == d6.probability(">=", answer["needs"])


def test_a_value_of_nothing_misses_and_one_above_fifteen_counts_as_fifteen():
    assert ask("chits", value=0, roll=6) == {"blue": 0, "red": 0}
    assert ask("chits", value=22, roll=6) == {"blue": 0, "red": 9}


def test_heavy_cannon_turn_one_blue_and_three_red_into_six_red():
    assert ask("chits", value=9, roll=6) == {"blue": 1, "red": 3}
    assert ask("chits", value=9, roll=6, heavy_cannon=1) == {"blue": 0, "red": 6}


def test_a_sturmbocks_armour_turns_red_chits_blue():
    assert ask("chits", value=9, roll=6, armour=1) == {"blue": 4, "red": 0}


def test_rocket_damage():
    r4m = [ask("rocket-damage", weapon="r4m", roll=roll) for roll in range(1, 7)]
    assert [(hit["bomber_destroyed"], hit["red"]) for hit in r4m] == [(True, 0)] * 3 + [(False, 12)] * 3
    assert [ask("rocket-damage", weapon="wgr21", roll=roll)["red"] for roll in (1, 6)] == [3, 18]


def test_ramming():
    results = [tuple(ask("ramming", roll=roll).values()) for roll in range(1, 7)]
    assert results == [(False, False, 0)] * 3 + [(False, True, 12)] + [(True, True, 0)] * 2


@pytest.mark.parametrize(
    ("aircraft", "quality", "target", "allowed"),
    [
        ("p-51", "average", "fw190a", True),
        ("p-51", "novice", "fw190a", True),
        ("p-47", "average", "fw190a", False),
        ("p-47", "ace", "fw190a", True),
        ("p-47", "novice", "fw190a8-r8", True),
    ],
)
def test_who_may_tail_an_average_pilot(aircraft, quality, target, allowed):
    assert ask("tailing", aircraft=aircraft, quality=quality, target=target) == {"allowed": allowed}


def test_only_top_speed_starts_a_fire():
    assert ask("engine-check", cause="top-speed", damaged=1) == {
        "engine_lost": True,
        "on_fire": True,
        "one_engine_speed": 4,
    }
    assert not ask("engine-check", cause="slowed", damaged=1)["on_fire"]
    assert not ask("engine-check", cause="top-speed")["engine_lost"]


def test_bailing_out_is_harder_after_a_ram():
    assert [ask("bail-out", rammed=rammed)["chance"] for rammed in (0, 1)] == ["2/3", "1/2"]


def test_a_clubs_figure_reaches_the_quote():
    edited = CHARTS["special-weapons"].with_figures({("wgr21", "range_1"): Figure("9", Source.CLUB)})
    quote = rolls.special_weapon(CHARTS.with_chart(edited), rolls.Weapon.WGR21, 1)
    assert (quote.needs, quote.base.source) == (9, Source.CLUB)
