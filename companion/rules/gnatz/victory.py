"""When there is nothing left to fight, who usually wins, and what a mission may ask about a jet."""

from collections.abc import Mapping
from dataclasses import replace

from companion.rules import conditions, outcomes, scoring
from companion.rules.conditions import IN_PLAY, State
from companion.rules.gnatz import sheet
from companion.rules.outcomes import LastSide, MostPoints
from companion.rules.table import Table

# The table's marker for a game that ended by itself, and not at the players' wish or at the end of a turn.
FOUGHT_OUT = "fought out"
USUAL_OUTCOMES = (LastSide("The last side flying."), MostPoints())
# By the boxes and not by the pilot's fate, which the players can set by hand.
STATES: Mapping[str, State] = {conditions.DAMAGED: lambda table, plane: sheet.damage_taken(plane) > 0}


def fought_out(table: Table) -> bool:
    """Whether no side, or only one of several, still has a jet flying or still to come."""
    fielded = {plane.side for plane in table.planes}
    left = outcomes.sides_left(table, IN_PLAY)
    return not left or (len(left) == 1 and len(fielded) > 1)


def end_if_fought_out(table: Table) -> Table:
    # An umpire has until the end of the turn to bring a player back.
    if table.umpire and table.phase == sheet.MOVE:
        return table
    return outcomes.finish(table.note(FOUGHT_OUT)) if fought_out(table) else table


def reopen_if_not_fought_out(table: Table) -> Table:
    """Take back an ending that rested on a jet which a correction has put back in the fight."""
    if not table.marker(FOUGHT_OUT) or fought_out(table):
        return table
    table = replace(table.unnote(FOUGHT_OUT), over=False, winner="", verdict="")
    table = table.announce("The fight is not over after all. Play on.")
    for bonus in table.terms.scoring.at_the_end:
        for plane in table.planes:
            table = table.withdraw(scoring.bonus_key(bonus, plane))
    return table
