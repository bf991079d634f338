"""When there is nothing left to fight, who usually wins, and what a mission may ask about a jet."""

from collections.abc import Mapping

from companion.rules import conditions, outcomes
from companion.rules.conditions import IN_PLAY, State
from companion.rules.gnatz import sheet
from companion.rules.outcomes import LastSide, MostPoints
from companion.rules.table import Table

USUAL_OUTCOMES = (LastSide("The last side flying."), MostPoints())
# By the boxes and not by the pilot's fate, which the players can set by hand.
STATES: Mapping[str, State] = {conditions.DAMAGED: lambda table, plane: sheet.damage_taken(plane) > 0}


def fought_out(table: Table) -> bool:
    """Whether no side, or only one of several, still has a jet flying or still to come."""
    fielded = {plane.side for plane in table.planes}
    left = outcomes.sides_left(table, IN_PLAY)
    return not left or (len(left) == 1 and len(fielded) > 1)
