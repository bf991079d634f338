"""A stored game keeps its own mission."""

import json
from dataclasses import fields, replace

import pytest

from companion.models import ChartEdit, Game
from companion.play.club_charts import charts_changed
from companion.play.plain import plain_mission, read_mission
from companion.rules.conditions import TurnReached
from companion.rules.missions import Mission
from companion.rules.outcomes import Decided
from companion.rulesets import RULESETS
from tests.cast import Play

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]
MISSIONS = RULESETS["topgun"].mission


@pytest.mark.parametrize("rules", RULESETS)
def test_every_built_in_mission_comes_back_whole_from_json(rules):
    rulebook = RULESETS[rules].rulebook
    for mission in rulebook.missions:
        read = read_mission(json.loads(json.dumps(plain_mission(mission, rulebook))), rulebook)
        assert read == Mission(**{field.name: getattr(mission, field.name) for field in fields(Mission)})


@pytest.mark.parametrize("rules", RULESETS)
def test_a_mission_that_is_in_no_list_plays_prints_and_is_played_again(rules):
    listed = [mission for mission in RULESETS[rules].missions if mission.forces][-1]
    play = Play(rules, replace(listed, key="our-own", title="Our own", briefing=(("Orders", "Be home for tea."),)))
    assert "Be home for tea." in play.browser().get(f"{play.url}briefing/").text
    for page in ("", "sheets.html"):
        assert "Our own" in play.browser().get(play.url + page).text
    while not play.table.over:
        play.do("end")
    rematch = play.browser().post(f"{play.url}rematch/")
    assert "Be home for tea." in play.browser().get(f"{rematch.url}briefing/").text


def test_a_game_goes_by_its_own_terms_and_not_by_the_built_in_mission_of_its_key():
    play = Play("topgun", replace(MISSIONS["mission-1"], outcomes=(Decided(TurnReached(1), "soviet", "Bingo fuel."),)))
    play.do("next")
    assert (play.table.winner, play.table.verdict) == ("soviet", "Bingo fuel.")


def test_a_game_stored_without_a_mission_has_the_built_in_one():
    play = Play("topgun", "mission-6")
    frozen = Game.objects.get().frozen
    del frozen["mission"]
    Game.objects.update(frozen=frozen, secret="older")
    assert play.table.terms == MISSIONS["mission-6"]
    assert "The F-14s hold fire" in play.prompts()


def test_the_clubs_figures_for_a_ladder_and_a_bonus_reach_a_copy_of_the_mission():
    for row, value in (("mig-28_1", 40), ("through", 9)):
        ChartEdit.objects.create(rules="topgun", chart="cowboys-1", row=row, column="vp", value=value)
    charts_changed()
    play = Play("topgun", replace(MISSIONS["cowboys-1"], key="our-own"))
    play.do("fire", "F-14 A", {"to-hit": 12, "damage": 2}, target="MiG-28 A", hex=7, angle=0)
    play.do("leave", "A-6 A", edge="far")
    assert play.table.vp_shown("american") == "49 VP*"
    (ladder,) = play.ruleset.paper.ladders(play.table)
    assert [ladder[row].whole("vp") for row in ("mig-28_1", "mig-28_2", "through")] == [40, 9, 9]
