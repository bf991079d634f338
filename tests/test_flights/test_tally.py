"""The sums of a test flight, and what it says that it left out."""

from dataclasses import replace

import pytest

from companion.models import SwitchDefault
from companion.play.club_charts import charts_changed
from companion.rules import simulation
from companion.rules.pieces import Side
from companion.rulesets import RULESETS
from companion.test_flights.planning import plan_for
from companion.test_flights.report import Report
from companion.test_flights.tally import Ending, Share, Tally

pytestmark = pytest.mark.django_db
TOP_GUN = RULESETS["topgun"]
DUEL = TOP_GUN.mission["mission-1"]


def report_of(american, soviet, drawn=0):
    tally = Tally()
    for turns, winner in enumerate(["american"] * american + ["soviet"] * soviet + [""] * drawn, 1):
        tally.add(Ending(winner, turns, cut_off=not winner, lost=[2] if winner == "american" else [], lost_landing=[]))
    return Report(plan_for(TOP_GUN, DUEL), 1, tally)


@pytest.mark.parametrize(
    ("count", "out_of", "low", "high"), [(50, 100, 40.38, 59.62), (0, 20, 0, 16.11), (20, 20, 83.89, 100)]
)
def test_the_margin_is_wilsons(count, out_of, low, high):
    share = Share(count, out_of)
    assert share.bounds == pytest.approx((low, high), abs=0.01)
    assert share.margin == pytest.approx(max(share.percent - low, high - share.percent), abs=0.01)


def test_the_sums():
    plain = report_of(american=3, soviet=1, drawn=4).plain()
    assert (plain["games"], plain["wins"], plain["draws"]) == (8, {"american": 3, "soviet": 1}, 4)
    assert (plain["cut_off"], plain["median_turns"]) == (4, 4.5)
    assert plain["share_of_games"]["american"]["percent"] == 37.5
    assert plain["share_of_decided"]["american"]["percent"] == 75
    assert [(each["plane"], each["lost"]) for each in plain["losses"]] == [("F-14", 0), ("MiG-28", 3)]
    assert report_of(8, 0).tally.middle_half == (3, 6)


def test_with_no_game_decided_there_is_no_share_of_them():
    assert report_of(0, 0, drawn=2).plain()["share_of_decided"] == {"american": None, "soviet": None}


@pytest.mark.parametrize(
    ("american", "soviet", "finding"),
    [
        (10, 0, "Too few games were decided to say whether it is fair."),
        (120, 80, "It looks fair."),
        (13, 11, "It looks fair so far, but the margin of error is wide."),
        (75, 125, "It seems to lean to one side: Soviet."),
        (140, 60, "It favours one side: American."),
    ],
)
def test_the_finding_claims_no_more_than_the_margin_allows(american, soviet, finding):
    assert report_of(american, soviet).finding == finding


def test_a_game_still_going_at_turn_60_is_a_draw():
    late = replace(plan_for(TOP_GUN, DUEL).table, turn=simulation.LAST_TURN)
    assert Ending.of(simulation.play(late, "late")) == Ending("", 60, cut_off=True, lost=[], lost_landing=[])


def test_keeping_a_games_history_does_not_change_it():
    plan = plan_for(TOP_GUN, TOP_GUN.mission["mission-5"])
    kept, plain = plan.fly(1, 0, history=True), plan.fly(1, 0)
    assert Ending.of(kept) == Ending.of(plain)
    assert [plane.markers for plane in kept.planes] == [plane.markers for plane in plain.planes]


def test_a_plan_goes_by_what_is_played_and_not_by_the_words():
    digest = plan_for(TOP_GUN, DUEL).digest
    assert plan_for(TOP_GUN, replace(DUEL, key="copy", title="Copy", briefing=(), club=True)).digest == digest
    assert plan_for(TOP_GUN, replace(DUEL, forces=DUEL.forces * 2)).digest != digest


def test_a_side_with_no_plane_is_left_out():
    plan = plan_for(TOP_GUN, replace(DUEL, sides=(*DUEL.sides, Side("neutral", "Neutral"))))
    end = plan.fly(1, 0)
    assert (end.over, [side.key for side in end.sides]) == (True, ["american", "soviet"])


def test_it_flies_by_the_clubs_options_and_says_what_it_switched_off():
    for switch in ("battletech", "terrain"):
        SwitchDefault.objects.create(rules="topgun", switch=switch, on=True)
    charts_changed()
    plan = plan_for(TOP_GUN, TOP_GUN.mission["cowboys-1"])
    assert (plan.table.charts.on("terrain"), plan.table.charts.on("battletech")) == (True, False)
    said = " ".join(plan.not_modelled())
    assert "BattleTech crossover. The bandit cannot fly it" in said
    assert "Terrain that the players put down" in said
    assert "own pilots" in said
