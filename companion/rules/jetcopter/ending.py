"""The turn count and the end of the fight. Cars have no cards, so only the players know when it is over."""

from companion.rules import turns
from companion.rules.dice import Dice
from companion.rules.jetcopter import ordnance, sheet
from companion.rules.pieces import Plane, Status
from companion.rules.table import Table


def next_turn(table: Table, dice: Dice) -> Table:
    return table.next_turn()


def turn_is_settled(table: Table) -> bool:
    """Whether nothing is left to roll or to land in this turn."""
    bombs = (bomb for plane in table.planes for bomb in ordnance.bombs_falling(table, plane))
    owing = any(plane.marker(kind) for plane in table.planes for kind in sheet.OWED)
    return not owing and all(bomb.turn > table.turn for bomb in bombs)


def unsettled(table: Table) -> list[Plane]:
    """Jetcopters with a critical, a roll or a bomb outstanding."""
    return [p for p in table.planes if any(map(p.marker, sheet.OWED)) or ordnance.bombs_falling(table, p)]


def _fighting(table: Table, plane: Plane) -> bool:
    return plane.status is Status.RESERVE or (sheet.on_table(table, plane) and not sheet.stranded(plane))


def sky_cleared(table: Table) -> bool:
    """Whether a side has lost all its jetcopters, and no two sides still have any."""
    flown = {plane.side for plane in table.planes}
    left = {plane.side for plane in table.planes if _fighting(table, plane)}
    return left != flown and len(left) <= 1


def end_fight(table: Table, dice: Dice) -> Table:
    return conclude(table)


def conclude(table: Table) -> Table:
    coming_down = [plane for plane in table.flying if sheet.cannot_fly(plane) and plane not in unsettled(table)]
    if late := turns.names([*unsettled(table), *coming_down]):
        table = table.forbid(f"A critical, a roll, a bomb or a landing is still to come for {late}.")
    return table.finish_on_points()
