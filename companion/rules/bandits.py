"""Seats that the app flies. A bandit is a seat like any other, whose commands follow from its view and a seed."""

import hmac

from companion.rules import checks
from companion.rules.command import Command
from companion.rules.dice import Dice
from companion.rules.pieces import Seat
from companion.rules.table import Table
from companion.rules.view import view_for

ROOKIE, VETERAN, ACE = GRADES = ("rookie", "veteran", "ace")
# With a seat's number after it, the table's marker for a bandit. Its text is the grade.
BANDIT = "bandit "


def grade_of(table: Table, seat: int) -> str:
    """Empty for a seat that a player flies."""
    marker = table.marker(f"{BANDIT}{seat}")
    return marker.text if marker else ""


def seats(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if grade_of(table, seat.number)]


def assign(table: Table, seat: int, grade: str) -> Table:
    """Give a seat to the bandit, or with no grade back to the players."""
    checks.require(table.rulebook.bandit, "This game has no bandit.")
    checks.one_of("The seat", seat, [each.number for each in table.seats if each.side and not each.umpire])
    if checks.one_of("The grade", grade, ("", *GRADES)):
        return table.note(f"{BANDIT}{seat}", text=grade)
    return table.unnote(f"{BANDIT}{seat}")


def hand_over(table: Table, dice: Dice, seat: int, grade: str) -> Table:
    """The rule by which the host does that in mid-game."""
    table = assign(table, seat, grade)
    name = next(each.name for each in table.seats if each.number == seat)
    return table.announce(f"The bandit flies for {name}, as {grade}." if grade else f"A player flies for {name} again.")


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
