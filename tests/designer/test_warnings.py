from dataclasses import replace

import pytest

from companion.rules.arrivals import Arrival
from companion.rules.conditions import Count, FoughtOut, Not, Planes, Points, TurnReached, all_of, any_of
from companion.rules.missions import Entry
from companion.rules.outcomes import Decided, MostKills, MostPoints
from companion.rulesets import RULESETS
from companion.rulesets.design.warnings import warnings
from companion.rulesets.design.words import Words

TOP_GUN = RULESETS["topgun"]
MIG_LOST = Count(Planes(side="soviet", states=("lost",)), at_least=1)
TWO_MIGS_LOST = replace(MIG_LOST, at_least=2)
AMERICANS_WIN = Decided(MIG_LOST, "american", "Splash.")
FIVE_TURNS = any_of(FoughtOut(), TurnReached(5))


def warned(**changes):
    mission = replace(TOP_GUN.mission["mission-1"], **changes)
    return " ".join(warnings(Words(TOP_GUN, mission, TOP_GUN.charts)))


@pytest.mark.parametrize(
    ("rules", "key"), [(rules, each.key) for rules, game in RULESETS.items() for each in game.missions if each.forces]
)
def test_a_built_in_mission_has_no_warning(rules, key):
    ruleset = RULESETS[rules]
    assert list(warnings(Words(ruleset, ruleset.mission[key], ruleset.charts))) == []


@pytest.mark.parametrize(
    "ending",
    [
        TWO_MIGS_LOST,
        all_of(MIG_LOST, Not(MIG_LOST)),
        all_of(TurnReached(6), Not(TurnReached(4))),
        Points("american", at_least=5),
        Count(Planes(states=("lost", "survived")), at_least=1),
    ],
)
def test_a_mission_that_cannot_end(ending):
    assert "cannot end" in warned(ends_when=ending, outcomes=(MostKills(),))


def test_a_mission_that_may_never_end_or_ends_at_once():
    assert "may never end" in warned(ends_when=MIG_LOST, outcomes=(MostKills(),))
    assert "after its first turn" in warned(ends_when=any_of(FoughtOut(), Not(MIG_LOST)))
    assert warned(ends_when=TurnReached(5), outcomes=(MostKills(),)) == ""


@pytest.mark.parametrize(
    "outcomes",
    [
        (AMERICANS_WIN,),
        (AMERICANS_WIN, MostPoints()),
        (AMERICANS_WIN, Decided(TurnReached(6), "soviet", "After the limit.")),
        (AMERICANS_WIN, Decided(all_of(MIG_LOST, TurnReached(3)), "soviet", "Always second.")),
    ],
)
def test_a_side_that_cannot_win(outcomes):
    said = warned(ends_when=FIVE_TURNS, outcomes=outcomes)
    assert "The Soviet side cannot win" in said
    assert "The American side cannot win" not in said


def test_a_win_on_the_last_turn_counts():
    assert warned(ends_when=FIVE_TURNS, outcomes=(AMERICANS_WIN, Decided(TurnReached(5), "soviet", "Held."))) == ""


def test_a_reserve_that_never_comes():
    forces = (*TOP_GUN.mission["mission-1"].forces, Entry("soviet", "mig-28", "Late", options={"reserve": True}))

    def arriving(turn):
        return (Arrival("More", Planes(name="Late"), TurnReached(turn), "the north"),)

    assert "No arrival can bring Late" in warned(forces=forces)
    assert "No arrival can bring Late" in warned(forces=forces, ends_when=FIVE_TURNS, arrivals=arriving(6))
    assert warned(forces=forces, ends_when=FIVE_TURNS, arrivals=arriving(5)) == ""
