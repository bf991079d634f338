"""Seats that the app flies. A bandit is a seat like any other, whose commands follow from its view and a seed."""

import hmac

from companion.rules import checks
from companion.rules.command import Command
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Seat
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.view import view_for

ROOKIE, VETERAN, ACE = GRADES = ("rookie", "veteran", "ace")
# With a seat's number after it, the table's marker for a bandit. Its text is the grade, until it is given back.
BANDIT = "bandit "
# The table's markers for the players rolling the bandit's dice, and for the command that waits for them.
PLAYERS_ROLL, DICE_AWAITED = "players roll for the bandit", "dice awaited"


def grade_of(table: Table, seat: int) -> str:
    """Empty for a seat that a player flies."""
    marker = table.marker(f"{BANDIT}{seat}")
    return marker.text if marker else ""


def seats(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if grade_of(table, seat.number)]


def grades(table: Table) -> dict[int, str]:
    """By seat number."""
    return {seat.number: grade_of(table, seat.number) for seat in seats(table)}


def have_flown(table: Table) -> bool:
    """Whether the game has ever had one."""
    return any(kind.startswith(BANDIT) for kind, _ in table.markers)


def is_free(table: Table, seat: Seat) -> bool:
    """Whether the seat waits for a phone to take it."""
    return not (seat.taken or seat.on_paper or grade_of(table, seat.number))


def may_correct(table: Table, plane: Plane) -> bool:
    """Whether `me` may put right a bandit's plane, which has no player to do so."""
    return table.me is not None and table.me.host and bool(grade_of(table, plane.seat))


def check_can_fly(table: Table) -> Table:
    """Refuse a table that has a bandit and lacks something that it needs."""
    if seats(table) and (need := table.rulebook.bandit_needs(table)):
        raise Refusal(need.reason)
    return table


def assign(table: Table, seat: int, grade: str) -> Table:
    """Give a seat to the bandit, or with no grade back to the players."""
    checks.require(table.rulebook.bandit, "This game has no bandit.")
    checks.one_of("The seat", seat, [each.number for each in table.seats if each.side and not each.umpire])
    return table.note(f"{BANDIT}{seat}", text=checks.one_of("The grade", grade, ("", *GRADES)))


def hand_over(table: Table, dice: Dice, seat: int, grade: str) -> Table:
    """The rule by which the host does that in mid-game."""
    table = check_can_fly(assign(table, seat, grade))
    name = next(each.name for each in table.seats if each.number == seat)
    return table.announce(f"The bandit flies for {name}, as {grade}." if grade else f"A player flies for {name} again.")


def players_roll(table: Table) -> bool:
    return table.marker(PLAYERS_ROLL) is not None


def let_players_roll(table: Table, wanted: bool) -> Table:
    return table.note(PLAYERS_ROLL) if wanted else table.unnote(PLAYERS_ROLL)


def dice_awaited(table: Table) -> str:
    """The name of the bandit's command that waits for the players' dice, or nothing."""
    marker = table.marker(DICE_AWAITED)
    return marker.text if marker and not table.over else ""


def await_dice(table: Table, label: str) -> Table:
    """With no label, the wait is over."""
    return table.note(DICE_AWAITED, text=label) if label else table.unnote(DICE_AWAITED)


def seed_for(secret: str, seat: int) -> int:
    """The same all game long, and no clue to the dice."""
    return int.from_bytes(hmac.digest(secret.encode(), f"bandit/{seat}".encode(), "sha256")[:8])


def next_command(table: Table, secret: str) -> tuple[int, Command] | None:
    """The first bandit's seat that has something to do, with its command. None if they all wait."""
    decide = table.rulebook.bandit
    if decide is None or table.over:
        return None
    for seat in seats(table):
        if command := decide(view_for(table, seat), seed_for(secret, seat.number)):
            return seat.number, command
    return None
