"""The verdicts of Kneeboard's own four missions. `scripts/bench balance` shows that each is even."""

from dataclasses import replace

import pytest

from companion.rules import engine, outcomes, scoring
from companion.rules.conditions import OPENED_FIRE
from companion.rules.topgun import edges, losses, victory
from companion.rules.topgun.missions import MISSIONS, SCENARIOS, US, USSR
from companion.rules.topgun.sheet import DRIVEN_OFF, LAST_HIT
from companion.rules.topgun.special_rules import FAR, HOME, SPECIAL_RULES

DRAW = outcomes.DRAW


def shot_down(table, *numbers):
    for number in numbers:
        victim = table.plane(number)
        enemy = next(plane for plane in table.planes if plane.side != victim.side)
        table = losses.lose(table.mark(victim, LAST_HIT, value=enemy.number), victim, losses.SHOT)
    return table


def left(table, number, edge, turn=9):
    return scoring.recount(edges.take_off_map(table, table.plane(number), edge, turn), table.plane(number))


def test_four_are_marked_as_ours():
    assert [each.key for each in MISSIONS if each.ours] == ["hit-and-run", "short-fuse", "last-ditch", "the-needle"]


def test_between_them_they_use_every_special_rule():
    assert {type(rule) for each in MISSIONS if each.ours for rule in each.special_rules} == set(SPECIAL_RULES)


@pytest.mark.parametrize(("skill", "personal", "flown"), [(1, True, 3), (5, True, 5), (1, False, 1)])
def test_your_own_pilot_flies_short_fuse_at_level_3_or_better(skill, personal, flown):
    mission = SCENARIOS["short-fuse"]
    mine = replace(mission.forces[0], options={"skill": skill, "personal": personal})
    table = engine.start("topgun", replace(mission, forces=(mine, *mission.forces[1:])))
    assert table.plane(1).count("skill") == flown


def test_the_line_up_can_be_changed_unless_it_hides_a_plane():
    assert [each.key for each in MISSIONS if each.ours and each.forces_fixed] == ["the-needle"]
    seen = engine.start("topgun", SCENARIOS["the-needle"])
    assert edges.unseen(seen, USSR) == 1


@pytest.mark.parametrize(
    ("kills", "left_in_turns", "winner"),
    [(1, (5, 5), US), (2, (5,), US), (3, (), US), (1, (5,), US), (1, (4, 4), USSR), (0, (5, 5), USSR), (1, (), USSR)],
)
def test_hit_and_run(kills, left_in_turns, winner):
    table = shot_down(engine.start("topgun", "hit-and-run"), *range(3, 3 + kills))
    for number, turn in enumerate(left_in_turns, 1):
        table = left(table.mark(table.plane(number), OPENED_FIRE), number, HOME, turn)
    assert victory.finish(table).winner == winner


@pytest.mark.parametrize(
    ("driven_off", "down", "winner"),
    [((3, 4), (), US), ((1, 2), (), USSR), ((1, 2, 3, 4), (), DRAW), ((), (3,), US), ((), (1, 3, 4), DRAW)],
)
def test_short_fuse(driven_off, down, winner):
    table = shot_down(engine.start("topgun", "short-fuse"), *down)
    for number in driven_off:
        table = table.mark(table.plane(number), DRIVEN_OFF)
    assert victory.finish(table).winner == winner


@pytest.mark.parametrize(("through", "over", "winner"), [(1, False, US), (2, True, USSR)])
def test_last_ditch(through, over, winner):
    table = engine.start("topgun", "last-ditch")
    for number in range(4, 4 + through):
        table = left(table, number, FAR)
    assert (victory.fight_is_over(table), victory.finish(table).winner) == (over, winner)


@pytest.mark.parametrize(("through", "down", "winner"), [((3, 4), (), US), ((3,), (4,), USSR), ((), (), USSR)])
def test_the_needle(through, down, winner):
    table = shot_down(engine.start("topgun", "the-needle"), *down)
    for number in through:
        table = left(table, number, FAR)
    assert victory.finish(table).winner == winner
