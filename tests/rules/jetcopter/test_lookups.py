from fractions import Fraction

import icepool
import pytest

from companion.rules.charts import ChartError, Figure
from companion.rules.jetcopter import criticals, gunnery
from companion.rules.jetcopter.charts import CHARTS, thresholds
from companion.rules.jetcopter.gunnery import Mount, Shot
from companion.rules.sources import Source
from tests.cast import JSON, look_up

pytestmark = pytest.mark.django_db


def ask(lookup, **query):
    return look_up("jetcopter", lookup, **query)


@pytest.mark.parametrize(
    ("size", "printed", "stand_ins"),
    [
        ("small", (20, [15, 10, 5], False), (2, 2, "mg", 1)),
        ("standard", (30, [24, 18, 12, 6], True), (3, 3, "mg", 2)),
        ("large", (50, [40, 30, 20, 10], True), (4, 5, "mg", 3)),
    ],
)
def test_each_size_has_its_printed_figures_and_marked_stand_ins(size, printed, stand_ins):
    row = CHARTS["aircraft"][size]
    assert (row.whole("points"), thresholds(row), row.flag("broad")) == printed
    assert row.source("points", "thresholds", "broad") is Source.PRINTED
    assert [row.figures[key] for key in ("armour", "crew", "weapon", "vp")] == [(v, "stand-in") for v in stand_ins]


def test_the_weapons_are_the_base_games():
    assert [[figure.value for figure in row.figures.values()] for row in CHARTS["weapons"]] == [
        [16, 2, 1, "12"], [8, 2, 1, "6"], [18, 1, 3, "8"], [16, 3, 5, "6"],
        [18, 0, 8, "8"], [24, 2, 8, "6"], [20, 2, 3, "unlimited"], [30, 2, 6, "unlimited"],
    ]  # fmt: skip
    assert {row.source() for row in CHARTS["weapons"]} == {Source.BASE_GAME}


@pytest.mark.parametrize(
    ("mount", "altitude", "distance", "more", "modifier"),
    [
        ("swivel", "medium", 5, {}, -4),
        ("swivel", "medium", 5, {"side": 1}, -3),
        ("swivel", "low", 2, {}, -2),
        ("swivel", "high", 10, {}, -6),
        ("total", "high", 1, {}, -6),
        ("fixed", "noe", 1, {}, -1),
        ("fixed", "ground", 1, {}, 0),
        ("jetcopter", "high", 1, {}, -1),
        ("jetcopter", "ground", 4, {"accuracy": 3, "other": -2}, -2),
        ("jetcopter", "low", 4, {"cargo": 1}, -3),
        ("jetcopter", "low", 4, {"cargo": 1, "side": 1}, -3),
    ],
)
def test_the_modifier_to_hit(mount, altitude, distance, more, modifier):
    assert ask("to-hit", mount=mount, altitude=altitude, distance=distance, **more)["modifier"] == modifier


@pytest.mark.parametrize(
    ("mount", "altitude", "distance"),
    [("swivel", "medium", 4), ("swivel", "low", 1), ("swivel", "high", 9), ("fixed", "low", 9)],
)
def test_a_gun_that_cannot_point_so_high_has_no_shot(mount, altitude, distance):
    answer = ask("to-hit", mount=mount, altitude=altitude, distance=distance)
    assert (answer["needs"], answer["chance"]) == (None, "0")
    assert altitude.title() in answer["reason"]


def test_the_number_needed_is_at_least_2_and_has_no_ceiling():
    assert ask("to-hit", mount="fixed", altitude="noe", distance=1, accuracy=3)["needs"] == 2
    answer = ask("to-hit", mount="swivel", altitude="high", distance=30, accuracy=2)
    assert (answer["needs"], answer["chance"]) == (10, "0")
    assert {"label": "Accuracy", "value": 2, "source": "base game"} in answer["modifiers"]


@pytest.mark.parametrize(("altitude", "penalty"), [("ground", 0), ("noe", 1), ("low", 2), ("medium", 4), ("high", 6)])
def test_odds_to_hit_agree_with_icepool(altitude, penalty):
    for distance in range(9):
        for accuracy in range(-1, 9):
            short = min(distance, 6) - accuracy + penalty
            expected = icepool.d6.map(lambda roll, short=short: roll > 1 and roll >= short).probability(True)
            assert gunnery.to_hit(Shot(Mount.TOTAL, altitude, distance, accuracy=accuracy), CHARTS).chance == expected


@pytest.mark.parametrize(
    ("lookup", "query", "field"),
    [
        ("to-hit", {"mount": "fixed", "altitude": "noe"}, "distance"),
        ("to-hit", {"mount": "fixed", "altitude": "noe", "distance": -1}, "distance"),
        ("to-hit", {"mount": "fixed", "altitude": "orbit", "distance": 1}, "altitude"),
        ("to-hit", {"mount": "fixed", "altitude": "noe", "distance": 1, "other": 1000}, "other"),
        ("thresholds", {"aircraft": "small", "points": 21}, "points"),
        ("bomb", {}, "altitude"),
    ],
)
def test_bad_input_names_its_field(client, lookup, query, field):
    response = client.get(f"/rules/jetcopter/{lookup}/", query, headers=JSON)
    assert (response.status_code, list(response.json()["errors"])) == (400, [field])


@pytest.mark.parametrize(
    ("altitude", "delays"),
    [
        ("ground", [None] * 5),
        ("noe", [0, None, None, None, None]),
        ("low", [1, 0, None, None, None]),
        ("medium", [2, 1, 0, None, None]),
        ("high", [3, 2, 1, 0, 0]),
    ],
)
def test_how_long_a_bomb_falls(altitude, delays):
    targets = ("ground", "noe", "low", "medium", "high")
    assert [ask("bomb", altitude=altitude, target=target) for target in targets] == [{"delay": d} for d in delays]
    assert ask("bomb", altitude=altitude) == {"delay": delays[0]}


def test_a_standard_jetcopter_at_17_has_passed_two_thresholds_and_at_18_one():
    losses = {"top_speed": -20, "acceleration": -6, "handling": -2}
    assert ask("thresholds", aircraft="standard", points=17) == {"thresholds": 2, **losses, "destroyed": False}
    assert ask("thresholds", aircraft="standard", points=18)["thresholds"] == 1


def test_the_first_rotor_check_is_15_11_7_and_3_in_36():
    answer = ask("rotors", roll=7)
    assert answer["result"] == "damaged"
    assert [Fraction(chance) * 36 for chance in answer["odds"].values()] == [15, 11, 7, 3]
    assert ask("rotors", roll=12, hits=3, called=1)["result"] == "destroyed"


@pytest.mark.parametrize("modifier", range(6))
def test_rotor_odds_agree_with_icepool(modifier):
    worst = (2 @ icepool.d6 + modifier).map(lambda roll: (roll > 6) + (roll > 8) + (roll > 10))
    assert list(criticals.rotor_odds(CHARTS, modifier).values()) == [worst.probability(n) for n in range(4)]


@pytest.mark.parametrize(
    ("lookup", "query", "results"),
    [
        ("aerodynamics", {}, "vertical vertical rotors rotors controls controls"),
        ("landing-gear", {}, "damaged damaged damaged serious serious destroyed"),
        ("crew", {"crew": 2}, "driver driver driver gunner-1 gunner-1 gunner-1"),
        ("crew", {"crew": 3}, "driver driver gunner-1 gunner-2 gunner-2 gunner-2"),
        ("crew", {"crew": 4}, "driver gunner-1 gunner-2 gunner-3 again again"),
        ("crew", {"crew": 5}, "driver gunner-1 gunner-2 gunner-3 gunner-4 again"),
    ],
)
def test_the_critical_tables_are_as_printed(lookup, query, results):
    assert [ask(lookup, roll=roll, **query)["result"] for roll in range(1, 7)] == results.split()


@pytest.mark.parametrize(
    ("lookup", "query", "answer"),
    [
        ("face", {"firer": "lower", "roll": 2}, {"face": "side"}),
        ("face", {"firer": "lower", "roll": 3}, {"face": "floor"}),
        ("face", {"firer": "higher", "roll": 5}, {"face": "roof"}),
        ("damage", {"roll": 5, "damage": 3, "armour": 2}, {"points": 6, "critical": False}),
        ("damage", {"roll": 6, "armour": 9}, {"points": 0, "critical": True}),
        ("engine-out", {"speed": 5, "manoeuvre": 1}, {"speed": 0, "altitude_test": 2, "control_roll": 3}),
        ("landing", {"gear": "serious", "helpless": 1}, {"modifier": 3, "crash": False}),
        ("landing", {"engine_out": 1, "helpless": 1}, {"modifier": None, "crash": True}),
        ("passives", {"altitude": "noe"}, {"allowed": True}),
        ("passives", {"altitude": "low"}, {"allowed": False}),
        ("arcs", {"mount": "turret"}, {"arc": "All round."}),
    ],
)
def test_the_other_readings(lookup, query, answer):
    assert ask(lookup, **query) == answer


def test_only_a_bomb_minds_a_moving_target_and_mines_fall_one_level():
    assert ask("drop", altitude="high", distance=4, moving=1)["needs"] == 5
    assert ask("drop", weapon="mines", altitude="low", target="noe", distance=3, moving=1)["needs"] == 4
    assert ask("drop", weapon="mines", altitude="medium", target="noe")["needs"] is None


@pytest.mark.parametrize(
    ("chart", "cells", "message"),
    [
        ("aircraft", {("small", "thresholds"): "25, 5"}, "below the damage points"),
        ("aircraft", {("small", "thresholds"): "some"}, "such as 15, 10, 5"),
        ("weapons", {("mg", "shots"): "0"}, "from 1 to 99"),
        ("crew", {(str(roll), "crew_2"): "again" for roll in range(1, 7)}, "must hit somebody"),
        ("crew", {("1", "crew_2"): "gunner-3"}, "must be one of"),
    ],
)
def test_a_club_cannot_type_figures_that_the_rules_could_not_play(chart, cells, message):
    with pytest.raises(ChartError, match=message):
        CHARTS[chart].with_figures({cell: Figure(value, Source.CLUB) for cell, value in cells.items()})
