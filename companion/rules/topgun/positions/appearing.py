"""A hidden plane comes on to the map, and with the radar on to a hex."""

from companion.rules import checks
from companion.rules.dice import Dice
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import edges
from companion.rules.topgun.positions import choices, moving, starting, where
from companion.rules.topgun.positions.words import place_in_words


def appear(table: Table, plane: Plane, dice: Dice, at: str = "") -> Table:
    """With no place given, it takes the usual one."""
    return _stand(table, edges.appear(table, plane, dice), plane, at)


def appear_on_paper(table: Table, dice: Dice, at: str = "") -> Table:
    after = edges.appear_on_paper(table, dice)
    shown = [plane for plane in table.planes if plane.hidden and not after.plane(plane).hidden]
    return _stand(table, after, shown[0], at) if shown else after


def _stand(before: Table, table: Table, plane: Plane, at: str) -> Table:
    if not where.tracked(table):
        checks.left_alone("A place", at, "")
        return table
    position = choices.position_on(where.mat_of(table), at) if at else starting.usual_hiding_place(before, plane)
    table = table.forbid(starting.hiding_objection(before, plane, position))
    table = table.announce(f"{plane} stands at {place_in_words(position)}.")
    return moving.come_to(table, table.plane(plane), position)
