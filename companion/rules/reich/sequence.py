"""The turn counter and the end of the game. Everything else happens in whatever order the players choose."""

from collections.abc import Iterator

from companion.rules import checks, debts, outcomes, scoring, turns
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Seat
from companion.rules.reich import combat, flying, losses, sheet, sturmbock
from companion.rules.reich.rolls import Weapon
from companion.rules.reich.sheet import AT_SPEED, STALLED, TAILING
from companion.rules.table import Table


def _fighting(table: Table) -> list[Plane]:
    return [plane for plane in table.planes if sheet.in_the_fight(table, plane)]


def not_ready(table: Table) -> list[Seat]:
    return turns.not_ready(table, _fighting(table))


def fight_is_over(table: Table) -> bool:
    """Whether the game ends with this turn, by its mission's terms."""
    return outcomes.fight_is_over(table)


def owed(table: Table) -> Iterator[str]:
    """A clause for each damage entry or bail-out that the turn waits for."""
    return (debt.clause for debt in debts.holding_turn(table))


def may_go_on(table: Table) -> bool:
    return turns.may_go_on(table, turns.waits_for_others(table, not_ready(table)))


def go_on(table: Table, dice: Dice) -> Table:
    """Mark the seat ready, and end the turn once all are. A seat that is ready already is told who is not."""
    checks.require(not table.over, "The game is over.")
    return turns.once_all_ready(table, _fighting(table), _end_turn)


def _end_turn(table: Table) -> Table:
    if fight_is_over(table):
        return conclude(table)
    table = debts.before_turn_ends(table)
    for plane in table.planes:
        table = _tidy(table, plane)
    return turns.start_next_turn(table)


def _tidy(table: Table, plane: Plane) -> Table:
    """Drop stale markers. This turn's targets stay, since firing at the same one next turn earns a bonus."""
    table = table.unmark(plane, AT_SPEED).unmark(plane, STALLED)
    for weapon in Weapon:
        for marker in plane.marked(combat.fired(weapon)):
            if marker.since < table.turn:
                table = table.unmark(plane, marker.kind, marker.target)
    return table if flying.tailed_by(table, plane) else table.unmark(plane, TAILING)


def settle(table: Table) -> Table:
    return losses.follow_adjustments(table)


def conclude(table: Table) -> Table:
    table = debts.before_ending(table)
    # The bonuses come first, since a court-martial halves all that a pilot has earned.
    table = scoring.award_at_the_end(table)
    for plane in table.planes:
        if sturmbock.faces_court_martial(table, plane):
            table = sturmbock.court_martial(table, plane)
    return outcomes.finish(table)
