"""Whatever a mission can say in the terms that all games share, each game obeys."""

from dataclasses import replace

import pytest

from companion.play import autopilot
from companion.rules.arrivals import Arrival
from companion.rules.awards import Award
from companion.rules.charts import Figure
from companion.rules.conditions import (
    LOST,
    OPENED_FIRE,
    SURVIVED,
    Count,
    FoughtOut,
    HasFired,
    Not,
    Planes,
    Points,
    TurnReached,
    all_of,
    any_of,
)
from companion.rules.games import RULEBOOKS
from companion.rules.missions import Formation, Layout, Reminder
from companion.rules.outcomes import Decided, MostPoints
from companion.rules.pieces import Status
from companion.rules.refusals import Refusal
from companion.rules.scoring import Bonus, Ladder, Scoring
from companion.rules.sources import Source
from tests.cast import MemoryPlay

pytestmark = pytest.mark.parametrize("rules", RULEBOOKS)
# What a game needs to get from one turn to the next, with no harm done to anyone.
QUIET = {"next", "scramble", "initiative", "finish"}


def mission(rules, **terms):
    """A club's own: three of one type on each side."""
    rulebook = RULEBOOKS[rules]
    model = rulebook.mission["mission-2" if rules == "topgun" else "starter"]
    entry = replace(model.forces[0], name="")
    forces = tuple(replace(entry, side=side.key) for side in model.sides[:2] for _ in range(3))
    plain = {"forces": forces, "scoring": Scoring(), "outcomes": (MostPoints(),), "layout": Layout()}
    return replace(model, key="our-own", **plain | terms)


def sides(rules):
    return [side.key for side in mission(rules).sides[:2]]


def quietly_until(play, done):
    for _ in range(40):
        if done(play.table):
            return
        open_now = [action.key for action, plane in autopilot.offers(play.ruleset.key, play.view()) if not plane]
        play.do(min(QUIET & set(open_now), key=lambda action: action == "next"), auto=True)
    raise AssertionError("The game never got there.")


def test_a_turn_limit_lets_that_turn_be_played_and_then_ends_the_game(rules):
    play = MemoryPlay(rules, mission(rules, ends_when=TurnReached(3)))
    quietly_until(play, lambda table: table.turn == 3)
    assert not play.table.over
    quietly_until(play, lambda table: table.over)
    assert (play.table.turn, play.table.verdict) == (3, "Level on 0 VP.")


def test_the_first_outcome_that_holds_ends_and_decides_the_game(rules):
    first, second = sides(rules)
    outcomes = (
        Decided(Points(first, at_least=50), first, "Rich."),
        Decided(all_of(TurnReached(2), Not(Points(second, at_most=4))), second, "Five by the second turn."),
        Decided(any_of(TurnReached(2), Points(first, at_least=50)), first, "Held out."),
    )
    play = MemoryPlay(rules, mission(rules, outcomes=outcomes))
    play.do("adjust-score", side=second, vp=5)
    quietly_until(play, lambda table: table.over)
    assert (play.table.turn, play.table.winner, play.table.verdict) == (2, second, "Five by the second turn.")


def test_an_outcome_that_does_not_end_the_fight_is_judged_when_the_players_stop(rules):
    first, _ = sides(rules)
    outcome = Decided(Count(Planes(first, states=(LOST,)), at_most=0), first, "Unharmed.", ends_fight=False)
    play = MemoryPlay(rules, mission(rules, outcomes=(outcome,)))
    quietly_until(play, lambda table: table.turn == 3)
    play.do("end")
    assert (play.table.winner, play.table.verdict) == (first, "Unharmed.")


@pytest.mark.parametrize("phones", [0, 1])
def test_a_reserve_is_announced_arrives_as_its_turn_starts_and_then_fights(rules, phones):
    plain = mission(rules)
    late = replace(plain.forces[0], name="Tardy", options={**plain.forces[0].options, "reserve": True})
    arrival = Arrival("The relief", Planes(name="Tardy"), when=TurnReached(2), place="the north edge")
    play = MemoryPlay(rules, replace(plain, forces=(*plain.forces, late), arrivals=(arrival,)), phones=phones)
    assert "The relief is launched, and reaches the north edge in turn 2." in play.prompts()
    acted_in = set()
    # With seed 3, the bombers of Defence of the Reich settle the fight in turn 1.
    for command in play.play_out(seed=5 if rules == "reich" else 3):
        assert (play["Tardy"].status is Status.RESERVE) == (play.table.turn == 1)
        # Gnatz's "skill" corrects the sheet, and is open to a jet in any state.
        if command.plane == play["Tardy"].number and command.action != "skill":
            acted_in.add(play.table.turn)
        if acted_in:
            break
    assert min(acted_in) >= 2
    assert "Turn 2 begins. The relief: Tardy enters at the north edge." in play.log()
    assert "The relief" not in play.prompts()


@pytest.mark.parametrize(("when", "waits"), [(TurnReached(3), True), (Count(Planes(), at_least=99), False)])
def test_an_empty_sky_waits_only_for_an_arrival_that_is_sure_to_come(rules, when, waits):
    plain, (first, _) = mission(rules), sides(rules)
    late = replace(plain.forces[0], options={**plain.forces[0].options, "reserve": True})
    arrival = Arrival("The relief", Planes(first), when, place="the north edge")
    play = MemoryPlay(rules, replace(plain, forces=(plain.forces[0], plain.forces[-1], late), arrivals=(arrival,)))
    play.do("adjust", 1, what="status", value="left")
    quietly_until(play, lambda table: table.over or table.turn == 3)
    assert (play.table.over, play[3].flying) == (not waits, waits)


def test_a_reminder_shows_once_a_side_has_fired(rules):
    first, _ = sides(rules)
    play = MemoryPlay(rules, mission(rules, reminders=(Reminder(HasFired(first), "The truce is broken."),)))
    for command in play.play_out(seed=1):
        fired = any(plane.marker(OPENED_FIRE) for plane in play.table.planes_of(first))
        assert ("The truce is broken." in play.prompts()) == fired
        if command.action == "fire" and play.table.plane(command.plane).side == first:
            break
    assert fired


def test_a_ladder_scores_kills_in_order_and_closes_up_when_one_is_taken_back(rules):
    first, second = sides(rules)
    ladder = Ladder(mission(rules).forces[0].type, "Ours", (Figure(70, Source.CLUB), Figure(300, Source.CLUB)))
    switches = ["any_loss"] if rules == "topgun" else None
    play = MemoryPlay(rules, mission(rules, scoring=Scoring(ladders=(ladder,)), switches=None), switches=switches)
    for number in (4, 5):
        play.do("adjust", number, what="status", value="destroyed")
    assert (play.table.vp(first), play.table.vp(second)) == (370, 0)
    play.do("adjust", 4, what="status", value="flying")
    assert play.table.vp_shown(first) == "70 VP*"
    printed = [row for chart in play.ruleset.paper.ladders(play.table) for row in chart.for_reading()]
    assert ("Ours #2", [Figure("300", Source.CLUB)]) in printed


def test_a_bonus_is_scored_at_the_end_and_can_win_the_game(rules):
    _, second = sides(rules)
    bonus = Bonus("home", "Each one home", Planes(second, states=(SURVIVED,)), Figure(7, Source.CLUB), "came home")
    play = MemoryPlay(rules, mission(rules, scoring=Scoring(at_the_end=(bonus,)), ends_when=TurnReached(1)))
    quietly_until(play, lambda table: table.over)
    assert (play.table.winner, play.table.verdict) == (second, "Ahead on points, 21 VP* to 0.")
    assert f"{play[4]} came home" in [score.reason for score in play.table.scores.values()]


def test_an_award_follows_a_correction_in_its_own_turn_and_is_then_kept(rules):
    first, second = sides(rules)
    gone = Count(Planes(first, states=("left",)), at_least=1)
    award = Award("The message got out", first, all_of(gone, Not(TurnReached(2))), Figure(9, Source.CLUB))
    play = MemoryPlay(rules, mission(rules, scoring=Scoring(awards=(award,))))
    for status, vp in (("left", 9), ("flying", 0), ("left", 9)):
        play.do("adjust", 1, what="status", value=status)
        assert (play.table.vp(first), play.table.vp(second)) == (vp, 0)
    quietly_until(play, lambda table: table.turn == 2)
    play.do("end")
    assert (play.table.winner, play.table.verdict) == (first, "Ahead on points, 9 VP* to 0.")
    printed = [row for chart in play.ruleset.paper.ladders(play.table) for row in chart.for_reading()]
    assert ("The message got out", [Figure("9", Source.CLUB)]) in printed


def test_an_award_for_having_no_vp_does_not_undo_itself(rules):
    first, _ = sides(rules)
    award = Award("A head start", first, Points(first, at_most=0), Figure(2, Source.CLUB))
    play = MemoryPlay(rules, mission(rules, scoring=Scoring(awards=(award,))))
    for name in ("One", "Two"):
        play.do("names", 1, name=name, marking="")
        assert play.table.vp(first) == 2


def test_a_correction_after_the_end_takes_back_an_award_and_the_win(rules):
    first, _ = sides(rules)
    award = Award("Out", first, Count(Planes(first, states=("left",)), at_least=1), Figure(9, Source.CLUB))
    play = MemoryPlay(rules, mission(rules, scoring=Scoring(awards=(award,))))
    play.do("adjust", 1, what="status", value="left")
    play.do("end")
    play.do("adjust", 1, what="status", value="flying")
    assert (play.table.winner, play.table.vp(first)) == ("", 0)


def test_the_set_up_sketch_follows_the_layout(rules):
    first, _ = sides(rules)
    layout = Layout((Formation(Planes(first), across=0.5, top=0.2, bottom=0.8, heading=180),), note="In line.")
    play = MemoryPlay(rules, mission(rules, layout=layout))
    sketch = play.ruleset.paper.sketch(play.table)
    assert [(spot.plane.number, round(spot.down, 2)) for spot in sketch.spots] == [(1, 0.3), (2, 0.5), (3, 0.7)]
    assert sketch.note == "In line."


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"ends_when": Count(Planes(states=("on-fire-twice",)), at_least=1)}, "A plane's state must be one of: flying"),
        ({"outcomes": (Decided(TurnReached(2), "martians", "They won."),)}, "The winner must be one of"),
        ({"arrivals": (Arrival("Help", Planes(), Not(FoughtOut()), "home"),)}, "An arrival cannot wait until"),
    ],
)
def test_a_mission_that_asks_what_the_game_cannot_tell_is_refused_at_the_start(rules, terms, cause):
    with pytest.raises(Refusal, match=cause):
        MemoryPlay(rules, mission(rules, **terms))
