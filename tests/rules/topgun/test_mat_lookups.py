"""The lookups that work from positions."""

import re

import pytest

from companion.models import ChartEdit
from companion.play.club_charts import charts_changed
from companion.rules.bandits import GRADES
from companion.rules.topgun.bandit import duel
from companion.rules.topgun.maneuvers import Handling, Plot
from companion.rules.topgun.positions.hexes import Position
from companion.rules.topgun.positions.mat import Mat
from companion.rules.topgun.rulebook import RULEBOOK
from tests.cast import HTMX, JSON, look_up

pytestmark = pytest.mark.django_db
DUEL = {"plane": "1012N", "speed": 4, "enemy": "1106SW", "enemy_speed": 3}


@pytest.mark.parametrize(
    ("plane", "code", "to"),
    [
        ("1010N", "5-4", "1006N"),
        ("1010N", "3-2", "1109NE"),
        ("1010N", "3-2R", "1109SE"),
        ("1010N", "6-1", "0809N"),
        ("1010N", "6-6R", "1009SW"),
        ("1110NE", "5-3", "1408NE"),
        ("1010S", "6-6", "1011N"),
        ("0202NW", "5-3", None),
        (" 1010n", "3-2r", "1109SE"),
    ],
)
def test_where_a_move_ends(plane, code, to):
    assert look_up("topgun", "move", plane=plane, code=code) == {"to": to}


def test_the_mats_size_decides_what_is_off_it():
    assert look_up("topgun", "move", plane="1020S", code="5-2") == {"to": None}
    assert look_up("topgun", "move", plane="1020S", code="5-2", rows=22) == {"to": "1022S"}
    assert look_up("topgun", "move", plane="9999N", code="5-1", columns=99, rows=99) == {"to": "9998N"}


@pytest.mark.parametrize(
    ("target", "found"),
    [
        ("1006S", {"range": 4, "gun": 10, "missile": 2, "angle": 5}),
        ("1108NE", {"range": 3, "gun": 9, "missile": 5, "angle": 3}),
        ("1009N", {"tailing": True, "ir_zone": True, "jet_wash": True, "collision": False}),
        ("1210N", {"gun": None, "missile": None, "collision": True}),
        ("1004N", {"gun": None, "missile": 5, "angle": 0, "tailing": False, "ir_zone": True}),
        ("1010S", {"range": 0, "gun": None, "missile": None, "collision": True}),
    ],
)
def test_what_a_plane_sees(target, found):
    answer = look_up("topgun", "sight", plane="1010N", target=target)
    assert list(answer) == ["range", "gun", "missile", "angle", "tailing", "ir_zone", "jet_wash", "collision"]
    assert {name: answer[name] for name in found} == found


def test_both_follow_the_clubs_charts():
    ChartEdit.objects.create(rules="topgun", chart="maneuvers", row="3-2", column="path", value="F F F")
    ChartEdit.objects.create(rules="topgun", chart="firing-arc", row="0_4", column="gun", value=0)
    charts_changed()
    assert look_up("topgun", "move", plane="1010N", code="3-2") == {"to": "1007N"}
    assert look_up("topgun", "sight", plane="1010N", target="1006S")["gun"] is None


@pytest.mark.parametrize("grade", GRADES)
def test_the_bandit_is_the_one_in_play_and_a_seed_fixes_its_plot(grade):
    worn = {"top_end": 4, "missiles": 1, "no_r": 1, "last": "6-1W"}
    enemys = {"enemy_top_end": 5, "enemy_missiles": 0, "enemy_last": "1-6"}
    plane = duel.Duellist(Position.read("1012N"), 4, top_end=4, missiles=1, no_r=True, last=Plot.read("6-1W"))
    enemy = duel.Duellist(Position.read("1106SW"), 3, top_end=5, missiles=0, last=Plot.read("1-6"))
    handling = Handling(top_end=4, speed=4, lost_r=True, last=plane.last)
    for seed in (0, 7, 999_999):
        plot, why = duel.choose(RULEBOOK.charts, Mat(14, 16), plane, enemy, grade, seed)
        asked = {**DUEL, **worn, **enemys, "grade": grade, "seed": seed, "columns": 14, "rows": 16}
        assert look_up("topgun", "bandit", **asked) == {"plot": str(plot), "why": why}
        assert not handling.objection(plot)


def test_with_no_seed_each_answer_has_a_fresh_one_and_the_grade_is_ace(monkeypatch):
    asked, choose = [], duel.choose
    monkeypatch.setattr(duel, "choose", lambda *given: asked.append(given[-2:]) or choose(*given))
    for _ in range(4):
        look_up("topgun", "bandit", **{**DUEL, "speed": "any"})
    assert {grade for grade, _ in asked} == {"ace"}
    assert len({seed for _, seed in asked}) > 1


@pytest.mark.parametrize(
    ("lookup", "query", "field", "cause"),
    [
        ("move", {"code": "3-2"}, "plane", "needs a hex and a facing"),
        ("move", {"plane": "1010", "code": "3-2"}, "plane", "such as 1010NE"),
        ("move", {"plane": "1010E", "code": "3-2"}, "plane", "such as 1010NE"),
        ("move", {"plane": "2010N", "code": "3-2"}, "plane", "no hex 2010 on a mat of 19 columns and 21 rows"),
        ("move", {"plane": "0010N", "code": "3-2"}, "plane", "no hex 0010"),
        ("move", {"plane": "1010N", "code": "7-2"}, "code", "from 1-1 to 6-6"),
        ("move", {"plane": "1010N"}, "code", "Maneuver"),
        ("move", {"plane": "3030N", "code": "3-2", "columns": 100}, "columns", "from 1 to 99"),
        ("sight", {"plane": "1010N", "target": "1012N", "rows": 11}, "target", "no hex 1012"),
        ("sight", {"plane": "1010N", "target": "1012N", "rows": 0}, "rows", "from 1 to 99"),
        ("bandit", {**DUEL, "speed": 7}, "speed", "1, 2, 3, 4, 5, 6, any"),
        ("bandit", {**DUEL, "enemy_speed": ""}, "enemy_speed", "speed"),
        ("bandit", {**DUEL, "top_end": 0}, "top_end", "from 1 to 6"),
        ("bandit", {**DUEL, "enemy_missiles": 3}, "enemy_missiles", "from 0 to 2"),
        ("bandit", {**DUEL, "enemy_last": "roll"}, "enemy_last", "such as 3-2R"),
        ("bandit", {**DUEL, "grade": "god"}, "grade", "ace, veteran, rookie"),
        ("bandit", {**DUEL, "seed": 1_000_000}, "seed", "from 0 to 999999"),
    ],
)
def test_bad_input_names_its_one_cause(client, lookup, query, field, cause):
    answer = client.get(f"/rules/topgun/{lookup}/", query, headers=JSON)
    assert (answer.status_code, list(answer.json()["errors"])) == (400, [field])
    assert cause in answer.json()["errors"][field][0]
    assert client.get(f"/rules/topgun/{lookup}/", query).status_code == 400


def test_a_bandit_page_that_is_half_filled_in_shows_the_planes_so_far(client):
    answer = client.get("/rules/topgun/bandit/", {"plane": "1010N", "speed": 3}, headers=HTMX)
    assert "The mat. Bandit: 1010 facing N." in answer.text
    assert "It plots" not in answer.text


def test_an_address_fills_the_page_in_and_the_pages_own_fields_mean_the_same(client):
    page = client.get("/rules/topgun/move/", {"plane": "1010NE", "code": "3-2R"}).text
    assert re.findall(r'value="([^"]+)"\s+checked', page) == ["plane", "NE", "R", "3-2"]
    tapped = {"plane_hex": "1010", "plane_facing": "NE", "code": "3-2", "stack": "R"}
    fragment = client.get("/rules/topgun/move/", tapped, headers=HTMX).text
    for drawn in (page, fragment):
        assert "1210 facing S" in drawn
        assert "The mat. Plane: 1010 facing NE." in drawn
