"""Moving a game from one phone to the players' own, in mid-game."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

from companion.rules import checks
from companion.rules.pieces import Seat
from companion.rules.table import OWN_PHONES_FROM, Table


def may_move(table: Table) -> bool:
    return table.seats[0].scorekeeper and len(table.seats) == 1 and not table.over


def turn_is_untouched(table: Table) -> bool:
    """Whether nothing has been entered for this turn, so that it can still begin with secret plots."""
    entered = any(turn == table.turn for plane in table.planes for turn, _ in plane.records)
    plotting = table.rulebook.plotting
    return plotting is not None and not entered and plotting.opening_phase(table) == table.phase


def move(table: Table, seats: Sequence[Seat], this_turn: bool) -> Table:
    """Deal the planes round the seats. Unless they take over `this_turn`, it is played out as on one phone.

    The host takes the scorekeeper's number, and so keeps that phone and its part in the log.
    """
    checks.require(may_move(table), "Only a game that is under way on one phone can move to own phones.")
    in_order = sorted(seats, key=lambda seat: not seat.host)
    seats = [seat._replace(number=number, taken=seat.host) for number, seat in enumerate(in_order, 1)]
    plotting = table.rulebook.plotting
    at_once = plotting is None or (this_turn and turn_is_untouched(table))

    table = replace(table, seats=tuple(seats), lines=())
    for side in table.sides:
        dealer = cycle(seat.number for seat in seats if seat.side == side.key)
        # Those in the fight come first, so that nobody is dealt only wrecks.
        for plane in sorted(table.planes_of(side.key), key=lambda plane: (not plane.flying, plane.hidden)):
            table = table.update(plane, seat=next(dealer))
    table = table.note(OWN_PHONES_FROM, value=table.turn if at_once else table.turn + 1)
    return table.at(plotting.opening_phase(table)) if plotting and at_once else table
