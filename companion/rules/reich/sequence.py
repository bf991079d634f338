"""The turn counter and the end of the game. Everything else happens in whatever order the players choose."""

from collections.abc import Iterator
from dataclasses import replace

from companion.rules import debts, turns
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Score, Seat, Status
from companion.rules.reich import combat, flying, sheet, sturmbock
from companion.rules.reich.aircraft import is_bomber
from companion.rules.reich.missions import ALLIES, STARTER
from companion.rules.reich.rolls import Weapon
from companion.rules.reich.sheet import CHITS, MAY_BAIL, TAILING
from companion.rules.table import Table


def _fighting(table: Table) -> list[Plane]:
    return [plane for plane in table.planes if sheet.in_the_fight(table, plane)]


def not_ready(table: Table) -> list[Seat]:
    return turns.not_ready(table, _fighting(table))


def fight_is_over(table: Table) -> bool:
    """Whether a side that had planes has none left to fight with."""
    forces = filter(None, (table.planes_of(side.key) for side in table.sides))
    return any(all(plane.status not in (Status.FLYING, Status.RESERVE) for plane in planes) for planes in forces)


def owed(table: Table) -> Iterator[str]:
    for plane in table.planes:
        if plane.marked(CHITS):
            yield f"{plane} has damage to enter"
        if plane.marker(MAY_BAIL):
            yield f"the pilot of {plane} has yet to bail out"


def go_on(table: Table, dice: Dice) -> Table:
    return turns.once_all_ready(table, _fighting(table), _end_turn)


def _end_turn(table: Table) -> Table:
    if fight_is_over(table):
        return conclude(table)
    table = debts.hold_for(table, owed(table))
    for plane in table.planes:
        table = _tidy(table, plane)
    return table.next_turn()


def _tidy(table: Table, plane: Plane) -> Table:
    """This turn's targets are kept, since firing at the same one next turn earns a bonus."""
    for weapon in Weapon:
        for marker in plane.marked(combat.fired(weapon)):
            if marker.since < table.turn:
                table = table.unmark(plane, marker.kind, marker.target)
    return table if flying.tailed_by(table, plane) else table.unmark(plane, TAILING)


def conclude(table: Table) -> Table:
    table = debts.hold_for(table, owed(table))
    for plane in table.planes_of(ALLIES) if table.mission == STARTER.key else ():
        if is_bomber(plane.type) and not plane.destroyed:
            table = table.award(_survival(table, plane))
    cowards = [plane for plane in table.planes if sturmbock.faces_court_martial(table, plane)]
    for plane in cowards:
        table = sturmbock.court_martial(table, plane)
    table = table.finish_on_points()
    return replace(table, verdict=f"{table.verdict} Court-martialled: {turns.names(cowards)}.") if cowards else table


def _survival(table: Table, bomber: Plane) -> Score:
    row, number = table.charts["victory"]["survivor"], bomber.number
    return Score(f"survivor {number}", bomber.side, number, f"{bomber} survived", row.whole("vp"), source=row.source())
