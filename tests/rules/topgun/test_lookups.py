"""The numbers, asked for as a script would."""

from fractions import Fraction

import pytest
from django.utils.html import escape
from icepool import d6

from companion.rules.topgun.charts import CHARTS
from companion.rules.topgun.gunnery import Shot, Weapon, gun_base, to_hit
from companion.rules.topgun.missions import SCENARIOS
from tests import cast

pytestmark = pytest.mark.django_db


def look_up(lookup, **query):
    return cast.look_up("topgun", lookup, **query)


def needs(**query):
    return look_up("to-hit", **query)["needs"]


def test_a_head_on_missile_at_four_hexes_needs_7():
    modifiers = [{"label": "Head-on", "value": 5, "source": "printed"}]
    assert look_up("to-hit", weapon="missile", base=2, angle=5) == {
        "needs": 7,
        "chance": "7/12",
        "modifiers": modifiers,
    }


def test_a_head_on_gun_shot_at_four_hexes_is_impossible():
    answer = look_up("to-hit", weapon="gun", base=10, angle=5)
    assert (answer["needs"], answer["chance"]) == (15, "0")


def test_three_away_and_one_right_at_plus_3():
    assert (needs(weapon="missile", base=5, angle=3), needs(weapon="gun", base=9, angle=3)) == (8, 12)


def test_two_or_less_is_certain_and_is_not_clamped():
    answer = look_up("to-hit", weapon="ir", base=2, skill=3)
    assert (answer["needs"], answer["chance"]) == (-1, "1")


def test_a_page_calls_a_number_below_the_lowest_roll_certain(client):
    page = client.get("/rules/topgun/to-hit/", {"weapon": "ir", "base": 2, "skill": 3}).text
    assert ("<b>Cannot miss</b>" in page, "needs -1" in page.lower()) == (True, False)


@pytest.mark.parametrize("base", range(2, 13))
def test_odds_agree_with_icepool(base):
    for angle in (0, 1, 3, 5):
        assert to_hit(Shot(Weapon.GUN, base, angle), CHARTS).chance == (2 @ d6).probability(">=", base + angle)


def test_gun_tracking_halves_again_each_turn_rounding_up():
    assert [gun_base(10, turns) for turns in range(1, 6)] == [10, 5, 3, 2, 1]
    assert needs(weapon="gun", base=10, turns_in_arc=2, angle=3) == 8


def test_the_house_rule_halves_once_only():
    assert to_hit(Shot(Weapon.GUN, 10, turns_in_arc=4), CHARTS.with_switches("halve_once")).needs == 5


def test_an_rg_missile_is_halved_before_its_modifiers():
    assert needs(weapon="rg", base=5, angle=3, decoy=1, skill=1) == 7


def test_a_parameter_that_does_not_apply_is_ignored():
    everything = {"base": 8, "afterburner": "on", "decoy": "true", "turns_in_arc": 2}
    assert [needs(weapon=weapon, **everything) for weapon in Weapon] == [4, 8, 9, 6]


def test_a_target_of_skill_4_or_more_is_harder_to_hit():
    assert [needs(weapon="gun", base=7, target_skill=skill) for skill in (3, 4, 5)] == [7, 8, 8]


@pytest.mark.parametrize(("pitch", "aim"), [("level", 0), ("climb", 1), ("dive", -1)])
def test_a_plane_aims_at_one_level_and_reaches_one_either_side(pitch, aim):
    asked = [needs(weapon="ir", base=7, pitch=pitch, target_level=aim + off) for off in range(-2, 3)]
    assert asked == [None, 8, 7, 8, None]


def test_a_forbidden_shot_gives_its_reason():
    answer = look_up("to-hit", weapon="gun", base=7, target_level=3)
    assert (answer["chance"], "out of the arc" in answer["reason"]) == ("0", True)


@pytest.mark.parametrize(
    ("table", "results"),
    [("school", "X 3 2 2 1 0 1 2 2 3 X"), ("gun", "X 3 2 1R 1 0 1 1R 2 3 X"), ("missile", "0 0 2 4 X X X 4 2 0 0")],
)
def test_the_damage_tables(table, results):
    answers = [look_up("damage", table=table, roll=roll) for roll in range(2, 13)]
    assert ["X" if a["destroyed"] else f"{a['top_end_lost']}{'R' * a['loses_r']}" for a in answers] == results.split()


def test_a_gun_5_costs_two_where_there_are_no_r_turns_to_lose():
    expected = {"top_end_lost": 2, "loses_r": False, "destroyed": False, "result": "Lose 2 Top End"}
    assert look_up("damage", table="gun", roll=5, no_r=1) == expected


def test_the_rulebooks_landing():
    answer = look_up("landing", skill=3, top_end_lost=3, weather=1, rain="rain")
    assert (answer["modifier"], answer["needs"], Fraction(answer["chance"])) == (-2, 5, Fraction(30, 36))


def test_landing_damage_rows_do_not_add_up():
    assert [look_up("landing", top_end_lost=lost)["modifier"] for lost in range(6)] == [0, -1, -1, -3, -5, -7]


def test_a_natural_2_always_splashes():
    answer = look_up("landing", skill=5)
    assert (answer["needs"], answer["chance"]) == (3, "35/36")


def test_night_and_heavy_rain_are_marked_as_stand_ins():
    answer = look_up("landing", night=1, rain="heavy", weather=2, turns_over=3)
    marked = [(modifier["value"], modifier["source"]) for modifier in answer["modifiers"]]
    assert marked == [(-2, "printed"), (-2, "stand-in"), (-1, "stand-in"), (-3, "printed")]


def test_the_maneuvers_lookup_takes_damage_skill_and_the_last_move():
    assert {"3-2", "3-2R", "3-2W", "6-6"} <= set(look_up("maneuvers", aircraft="f-14", speed=2)["legal"])
    worn = look_up("maneuvers", aircraft="f-14", speed=6, top_end=2, skill=1, last="6-1R")["legal"]
    assert {code[:3] for code in worn} == {f"{red}-{white}" for red in range(1, 6) for white in (1, 2, 3)}


def test_skill_levels():
    assert [look_up("skill", points=points)["level"] for points in (9, 10, 20, 30, 44, 45, 60)] == [0, 1, 2, 3, 3, 4, 5]


def test_spins_and_bailing_out():
    assert [look_up("spin", roll=roll)["needs"] for roll in ("wash", "collision", "recovery")] == [3, 4, 3]
    assert [look_up("bail-out", plane=plane)["needs"] for plane in ("eject", "wreck", "fatal")] == [4, 8, None]


def test_tailing_order():
    assert look_up("tailing", planes=5, b="a", c="b", d="b")["order"] == [["A", "E"], ["B"], ["C", "D"]]


def test_battletech_weapons():
    assert [look_up("battletech", weapon=weapon)["damage"] for weapon in ("gun", "missile", "bomb")] == [2, 8, 10]
    assert [look_up("battletech", weapon=weapon)["table"] for weapon in ("ac-2", "other")] == ["gun", "missile"]


@pytest.mark.parametrize(
    ("lookup", "query", "field"),
    [
        ("to-hit", {"base": 5}, "weapon"),
        ("to-hit", {"weapon": "gun", "base": 13}, "base"),
        ("to-hit", {"weapon": "gun", "base": 5, "angle": 2}, "angle"),
        ("to-hit", {"weapon": "gun", "base": 5, "afterburner": "perhaps"}, "afterburner"),
        ("to-hit", {"weapon": "ir", "base": 5, "turns_in_arc": 1000}, "turns_in_arc"),
        ("maneuvers", {"aircraft": "a-6", "speed": 3, "top_end": 6}, "top_end"),
        ("maneuvers", {"aircraft": "a-6", "speed": 3, "last": "7-1"}, "last"),
    ],
)
def test_bad_input_is_named_in_json_and_on_the_page(client, lookup, query, field):
    answer = client.get(f"/rules/topgun/{lookup}/", query, headers=cast.JSON)
    assert answer.status_code == 400
    message = answer.json()["errors"][field][0]
    assert escape(message) in client.get(f"/rules/topgun/{lookup}/", query).text


@pytest.mark.parametrize(("number", "sums"), [(1, (55, 77)), (2, (117, 68)), (3, (59, 88)), (4, (204, 18))])
def test_the_printed_ladders_add_up(number, sums):
    rungs = [row for row in CHARTS[f"cowboys-{number}"] if "#" in row.title and row.source() == "printed"]
    american = sum(row.whole("vp") for row in rungs if row.key.startswith("mig"))
    assert (american, sum(row.whole("vp") for row in rungs) - american) == sums


@pytest.mark.parametrize("number", range(1, 5))
def test_every_plane_of_a_cowboys_mission_has_a_rung(number):
    types = [entry.type for entry in SCENARIOS[f"cowboys-{number}"].forces]
    assert sorted(types) == sorted(row.key.split("_")[0] for row in CHARTS[f"cowboys-{number}"] if "#" in row.title)


def test_only_four_rows_of_the_control_sheet_are_printed_whole():
    printed = {
        row.key: [value for value, _ in row.figures.values()] for row in CHARTS["aircraft"] if row.source() == "printed"
    }
    assert printed == {
        "a-6": [5, 2, 2, False, "no-5-turns", 0, 0, 1, 1, 1, 2, 1],
        "a-7": [5, 2, 2, False, "no-5-turns", 2, 0, 1, 1, 1, 2, 1],
        "mig-28": [6, 3, 3, True, "none", 2, 2, 3, 3, 3, 3, 1],
        "mig-25": [6, 2, 1, False, "no-5-6-turns", 4, 4, 2, 2, 1, 3, 1],
    }
