"""Games that bandits play against each other, through the engine and with nothing stored."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from companion.rules import bandits, checks, engine, lineup
from companion.rules.command import Command
from companion.rules.dice import Dice
from companion.rules.games import RULEBOOKS
from companion.rules.missions import Mission
from companion.rules.rulebook import Rulebook
from companion.rules.table import Table

LAST_TURN = 60


def start(
    game: Rulebook | str, mission: Mission | str, grades: Mapping[str, str] | str = bandits.ACE, **more: Any
) -> Table:
    """A game with a bandit for each side. `grades` is one for all, or one by side, and the rest is `engine.start`'s."""
    rulebook = RULEBOOKS[checks.one_of("The game", game, RULEBOOKS)] if isinstance(game, str) else game
    if isinstance(mission, str):
        mission = rulebook.mission[checks.one_of("The mission", mission, rulebook.mission)]
    seats = lineup.deal_seats(mission.sides, {})
    by_seat = {seat.number: grades if isinstance(grades, str) else grades[seat.side] for seat in seats}
    return engine.start(rulebook, mission, seats=seats, bandits=by_seat, **more)


def steps(
    table: Table, secret: str, last_turn: int = LAST_TURN, history: bool = False
) -> Iterator[tuple[Command, Table]]:
    """Each of the bandits' commands with the table after it, until they all wait or `last_turn` has been played.

    With `history` the records of every turn are kept, as a replay needs. The game is the same.
    """
    dice = Dice(secret=secret)
    while table.turn <= last_turn and (found := bandits.next_command(table, secret)):
        seat, command = found
        before, table = table, engine.step(table, seat, command, dice)
        if table.turn > before.turn and not history:
            table = _without_old_records(table)
        yield command, table


def play(table: Table, secret: str, last_turn: int = LAST_TURN, history: bool = False) -> Table:
    """The table at the end. The same secret gives the same game. One that is not `over` ran out of turns."""
    for _, after in steps(table, secret, last_turn, history):
        table = after
    return table


def _without_old_records(table: Table) -> Table:
    """No rule looks back further than the last turn, and every step copies what is kept."""
    planes = (
        replace(plane, records={key: record for key, record in plane.records.items() if record.turn >= table.turn - 1})
        for plane in table.planes
    )
    return replace(table, planes=tuple(planes))
