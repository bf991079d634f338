"""Hidden planes in a game whose rulebook has none. Each waits in reserve, unseen, until its player shows it.

Like any reserve, it then enters at the start of a turn, so it never plots knowing the others' moves.
"""

from collections.abc import Iterable
from dataclasses import replace

from companion.rules import checks, outcomes
from companion.rules.arrivals import HIDDEN, RESERVE
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Status
from companion.rules.refusals import Refusal
from companion.rules.rule import PlaneRule, TableRule
from companion.rules.table import Table

# The marker of a plane that has been shown, and has yet to enter.
SIGHTED = "sighted"


def lay(table: Table) -> Table:
    """Hide the planes that the line-up says are hidden."""
    for plane in table.planes:
        if checks.yes_or_no("Hidden", plane.options.get(HIDDEN, False)):
            checks.require(not plane.options.get(RESERVE), f"{plane} can start hidden or in reserve, but not both.")
            table = table.update(plane, status=Status.RESERVE, hidden=True)
    return table


def unseen(table: Table, side: str) -> int:
    """How many of a side's planes are still hidden. The mission's forces tell this to every seat alike."""
    listed = sum(entry.side == side for entry in table.terms.forces) if table.terms.forces_fixed else 0
    # Those with later numbers were added by an umpire.
    shown = sum(not plane.hidden and plane.number <= len(table.terms.forces) for plane in table.planes_of(side))
    return max(0, listed - shown)


def is_hidden(table: Table, plane: Plane) -> bool:
    return plane.hidden


def appear(table: Table, plane: Plane, dice: Dice) -> Table:
    checks.require(plane.hidden, f"{plane} is not lying in wait.")
    return _show(table, [plane])


def hidden_on_paper(table: Table) -> bool:
    hiding = {entry.side for entry in table.terms.forces if entry.options.get(HIDDEN)}
    return any(seat.on_paper and seat.side in hiding and unseen(table, seat.side) for seat in table.seats)


def appear_on_paper(table: Table, dice: Dice) -> Table:
    """Show a paper player's next hidden plane, whose card even the host has not seen."""
    nobody = "No hidden plane is flown from a seat on paper."
    checks.require(hidden_on_paper(table), nobody)
    for plane in table.planes:
        if plane.hidden and table.seat_of(plane).on_paper:
            return _show(table, [plane])
    if not any(unseen(table, side.key) > _hidden_of(table, side.key) for side in table.sides):
        raise Refusal(nobody)
    # It was tried on the host's view, which has no such plane to show.
    return table


def _hidden_of(table: Table, side: str) -> int:
    return sum(plane.hidden for plane in table.planes_of(side))


def _show(table: Table, planes: Iterable[Plane]) -> Table:
    for plane in planes:
        table = table.update(plane, hidden=False).told_secret()
        if plane.status is Status.RESERVE and not table.over:
            table = table.mark(plane, SIGHTED).announce(f"{plane} is sighted, and enters as the next turn starts.")
        else:
            table = table.announce(f"{plane} is no longer hidden.")
    return table


def sighted(table: Table) -> list[Plane]:
    return [plane for plane in table.planes if plane.marker(SIGHTED)]


def bring_on(table: Table) -> Table:
    for plane in sighted(table):
        table = table.unmark(plane, SIGHTED).update(plane, status=Status.FLYING).announce(f"{plane} enters.")
    return table


def follow(table: Table) -> Table:
    """Show the planes that can hide no longer: at the end, out of reserve, or with the end hanging on them."""
    for plane in sighted(table):
        if plane.status is not Status.RESERVE:
            table = table.unmark(plane, SIGHTED)
    table = _show(table, (p for p in table.planes if p.hidden and (table.over or p.status is not Status.RESERVE)))
    # Otherwise a seat that cannot see them would be told that the fight is over when it is not, or the reverse.
    for sides in [*({side.key} for side in table.sides), {side.key for side in table.sides}]:
        hidden = [plane for plane in table.planes if plane.hidden and plane.side in sides]
        if hidden and outcomes.fight_is_over(_without(table, hidden)) != outcomes.fight_is_over(table):
            table = _show(table, hidden)
    return table


def _without(table: Table, planes: list[Plane]) -> Table:
    return replace(table, planes=tuple(plane for plane in table.planes if plane not in planes))


APPEAR = PlaneRule("appear", appear, is_hidden)
APPEAR_ON_PAPER = TableRule("appear-on-paper", appear_on_paper, hidden_on_paper, host_only=True)
RULES = (APPEAR, APPEAR_ON_PAPER)
