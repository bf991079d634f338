"""The turn count and the end of the fight. Cars have no cards, so only the players know when it is over."""

from collections.abc import Mapping
from dataclasses import replace

from companion.rules import arrivals, checks, conditions, outcomes, turns
from companion.rules.conditions import State
from companion.rules.dice import Dice
from companion.rules.jetcopter import ordnance, sheet
from companion.rules.pieces import Plane, Status
from companion.rules.table import Table


def next_turn(table: Table, dice: Dice) -> Table:
    return turns.start_next_turn(table)


def turn_is_settled(table: Table) -> bool:
    """Whether nothing is left to roll or to land in this turn."""
    bombs = (bomb for plane in table.planes for bomb in ordnance.bombs_falling(table, plane))
    owing = any(sheet.owes(plane) for plane in table.planes)
    return not owing and all(bomb.turn > table.turn for bomb in bombs)


def unsettled(table: Table) -> list[Plane]:
    """Jetcopters with a critical, a roll or a bomb outstanding."""
    return [plane for plane in table.planes if sheet.owes(plane) or ordnance.bombs_falling(table, plane)]


def _in_play(table: Table, plane: Plane) -> bool:
    """A landed jetcopter still is, for as long as it could take off."""
    return plane.status is Status.RESERVE or (sheet.on_table(table, plane) and not sheet.stranded(plane))


# A pilot's fate cannot tell damage, since a jetcopter flies on when its driver is killed.
STATES: Mapping[str, State] = {
    conditions.IN_PLAY: _in_play,
    conditions.DAMAGED: lambda table, plane: sheet.damaged(plane),
}


def sky_cleared(table: Table) -> bool:
    """Whether a side has lost all its jetcopters, and no two sides still have any."""
    awaited = [plane for plane in table.planes if not arrivals.may_never_come(table, plane)]
    flown = {plane.side for plane in awaited}
    left = {plane.side for plane in awaited if _in_play(table, plane)}
    return left != flown and len(left) <= 1


def may_end_fight(table: Table) -> bool:
    return outcomes.fight_is_over(table)


def is_last_turn(table: Table) -> bool:
    """Whether only this turn's number makes the fight over, so that the turn is still to be played out."""
    return outcomes.fight_is_over(table) and not outcomes.fight_is_over(replace(table, turn=table.turn - 1))


def end_fight(table: Table, dice: Dice) -> Table:
    checks.require(may_end_fight(table), "The mission's fight is not over yet.")
    return conclude(table)


def conclude(table: Table) -> Table:
    owing = unsettled(table)
    coming_down = [plane for plane in table.flying if sheet.cannot_fly(plane) and plane not in owing]
    if late := turns.names([*owing, *coming_down]):
        table = table.forbid(f"A critical, a roll, a bomb or a landing is still to come for {late}.")
    return outcomes.finish(table)
