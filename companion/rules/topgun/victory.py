"""When the fight is over, and what a mission may ask about a plane. Each answer is the same on any seat's view."""

from collections.abc import Mapping

from companion.rules import arrivals, conditions, fates, outcomes
from companion.rules.conditions import State
from companion.rules.outcomes import Verdict as Verdict
from companion.rules.outcomes import kills as kills
from companion.rules.pieces import Fate, Plane
from companion.rules.table import Table
from companion.rules.topgun import edges, losses, sheet
from companion.rules.topgun.sheet import DITCHED, DRIVEN_OFF, GONE, LANDING, LOST
from companion.rules.topgun.special_rules import (
    DOWNED,
    DRIVEN_AWAY,
    FAR,
    GOT_AWAY,
    LEFT_BY,
    STAYED,
    Stalemate,
    Withdrawal,
)


def _lost(table: Table, plane: Plane) -> bool:
    """Whether it was destroyed in the fight. A splash does not count."""
    return plane.destroyed and not plane.marker(DITCHED)


def _downed(table: Table, plane: Plane) -> bool:
    """Whether it was lost to the enemy. An unharmed plane that crashes was not (ruling 28)."""
    how = plane.marker(LOST)
    crashed = how is not None and how.text == losses.CRASH
    return _lost(table, plane) and (sheet.damaged(plane) or not crashed)


def _left(table: Table, plane: Plane) -> bool:
    """Whether it left the map, even if it has landed since."""
    return plane.marker(GONE) is not None


def _left_by(edge: str) -> State:
    return lambda table, plane: any(gone.text == edge for gone in plane.marked(GONE))


def _driven_away(table: Table, plane: Plane) -> bool:
    return plane.marker(DRIVEN_OFF) is not None or _left(table, plane)


def _got_away(table: Table, plane: Plane) -> bool:
    gone, due = plane.marker(GONE), edges.may_leave_from(table, plane)
    return gone is not None and due is not None and gone.since >= due


STATES: Mapping[str, State] = {
    conditions.LOST: _lost,
    conditions.DAMAGED: lambda table, plane: sheet.damaged(plane),
    conditions.LEFT: _left,
    **{state: _left_by(edge) for edge, state in LEFT_BY.items()},
    DOWNED: _downed,
    DRIVEN_AWAY: _driven_away,
    GOT_AWAY: _got_away,
    STAYED: lambda table, plane: not _lost(table, plane) and not _left(table, plane),
}


def driven_off(table: Table, side: str) -> int:
    return sum(_driven_away(table, plane) for plane in table.planes_of(side))


def _cleared(table: Table, side: str) -> bool:
    """Whether a side that had planes has none left to fight with."""
    planes = table.planes_of(side)
    present = any(plane.flying for plane in planes) or any(arrivals.is_on_its_way(table, plane) for plane in planes)
    return bool(planes) and not present and not edges.unseen(table, side)


def sky_cleared(table: Table) -> bool:
    return any(_cleared(table, side.key) for side in table.sides)


def with_bonus_to_earn(table: Table) -> list[Plane]:
    return [plane for plane in table.flying if edges.exit_bonuses(table, plane, FAR)]


def fought_out(table: Table) -> bool:
    """Whether a side is gone, and no exit bonus can still be earned (ruling 29)."""
    return sky_cleared(table) and not with_bonus_to_earn(table)


def disengaging(table: Table) -> bool:
    """Whether planes have been told to leave by any edge that they can."""
    return any(not rule.edge and rule.when.holds(table) for rule in table.terms.rules_of(Withdrawal))


def fight_is_over(table: Table) -> bool:
    return outcomes.fight_is_over(table)


def beyond_winning(table: Table) -> bool:
    """Whether the losses so far leave only a draw."""
    return table.phase != LANDING and any(rule.when.holds(table) for rule in table.terms.rules_of(Stalemate))


def fate_words(table: Table, plane: Plane) -> str:
    """What became of the pilot. One whose plane went into the sea by the carrier did not eject in the fight."""
    if plane.marker(DITCHED) and plane.fate in (Fate.EJECTED, Fate.KILLED):
        return "rescued from the sea" if plane.fate is Fate.EJECTED else "lost at sea"
    return fates.in_words(table, plane)


def finish(table: Table) -> Table:
    return outcomes.finish(table)
