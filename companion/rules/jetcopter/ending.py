"""The turn count and the end of the fight. Cars have no cards, so only the players know when it is over."""

from collections.abc import Mapping
from dataclasses import replace

from companion.rules import arrivals, checks, conditions, debts, outcomes, turns
from companion.rules.conditions import State
from companion.rules.dice import Dice
from companion.rules.jetcopter import owing, sheet
from companion.rules.pieces import Fate, Plane, Seat, Status
from companion.rules.table import Table

_WHEREABOUTS = {
    Status.FLYING: "still flying",
    Status.LANDED: "landed",
    Status.LEFT: "left the fight",
    Status.RESERVE: "in reserve",
}


def keepers(table: Table) -> list[Seat]:
    """The host's seat, which alone ends a turn while any seat is on paper. Even one with no jetcopter may have cars."""
    on_paper = any(seat.on_paper for seat in table.seats)
    return [seat for seat in table.seats if seat.host and on_paper]


def may_end_turn(table: Table) -> bool:
    return turns.may_go_on(table, waiting=bool(keepers(table)))


def next_turn(table: Table, dice: Dice) -> Table:
    table = turns.hold_for(table, [seat for seat in keepers(table) if seat != table.me])
    if overdue := turns.names(debt.clause for debt in owing.due(table)):
        table = table.announce(f"Carried into the next turn: {overdue}.")
    return turns.start_next_turn(table)


def turn_is_settled(table: Table) -> bool:
    """Whether nothing is left to roll or to land in this turn."""
    return not owing.due(table)


def unsettled(table: Table) -> list[Plane]:
    """The jetcopters for which anything is owed."""
    debtors = {debt.plane.number for debt in owing.owed(table) if debt.plane}
    return [plane for plane in table.planes if plane.number in debtors]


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
    return outcomes.finish(debts.before_ending(table))


def fate_words(table: Table, plane: Plane) -> str:
    """What became of the jetcopter and of its driver, which need not be the same."""
    if plane.destroyed:
        return "destroyed, driver " + ("killed" if plane.fate is Fate.KILLED else "survived")
    words = ["stranded" if sheet.stranded(plane) else _WHEREABOUTS[plane.status]]
    if sheet.damaged(plane):
        words.append("damaged")
    if plane.fate is Fate.KILLED:
        words.append("driver dead")
    elif plane.fate is Fate.EJECTED:
        words.append("driver bailed out")
    return ", ".join(words)
