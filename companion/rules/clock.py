"""The umpire's plotting clock. The rules know how long it gives and what happens then, and never what time it is."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.rules import checks, umpire
from companion.rules.dice import Dice
from companion.rules.rule import TableRule, always
from companion.rules.table import Table

# The table's marker. Its value is the seconds, and its text counts the settings, so that each starts the clock afresh.
CLOCK = "clock"
TIME_UP = "time-up"
OFF, SHORTEST, LONGEST = 0, 10, 600


@dataclass(frozen=True)
class Plotting:
    """What the clock, and a move to own phones, must know of a game with secret plots."""

    phase: str
    # The phase with which this turn would begin, as the table is seated.
    opening_phase: Callable[[Table], str]
    # Gives each plane that has no plot its default, and reveals them all.
    run_out: Callable[[Table, Dice], Table]
    # The default move, in words that follow "A plane with no plot".
    default: str
    used: Callable[[Table], object] = always


def is_plotting(table: Table) -> bool:
    plotting = table.rulebook.plotting
    return plotting is not None and table.phase == plotting.phase and not table.over


def seconds(table: Table) -> int:
    """The time allowed for each turn's plots, or OFF."""
    marker = table.marker(CLOCK)
    return marker.value if marker else OFF


def is_running(table: Table) -> bool:
    return bool(seconds(table)) and is_plotting(table)


def starts(before: Table, after: Table) -> bool:
    """Whether the change from one table to the other gives the players their whole time."""
    carries_on = is_running(before) and (before.turn, before.marker(CLOCK)) == (after.turn, after.marker(CLOCK))
    return is_running(after) and not carries_on


def may_set(table: Table) -> bool:
    plotting = table.rulebook.plotting
    return umpire.is_umpire(table) and plotting is not None and bool(plotting.used(table))


def set_clock(table: Table, dice: Dice, allowed: int) -> Table:
    umpire.check_umpire(table)
    checks.require(may_set(table), "This game has no secret plots to time.")
    if checks.whole_number("The seconds", allowed, OFF, LONGEST) == OFF:
        checks.require(seconds(table), "The clock is off already.")
        return table.unnote(CLOCK).announce("The plotting clock is off.")
    checks.require(allowed >= SHORTEST, f"The clock must give at least {SHORTEST} seconds.")
    old, plotting = table.marker(CLOCK), table.rulebook.plotting
    assert plotting is not None
    table = table.note(CLOCK, value=allowed, text=str(int(old.text) + 1 if old else 1))
    if old and old.value == allowed:
        return table.announce(f"The plotting clock starts again from {allowed} seconds.")
    return table.announce(f"The plotting clock gives {allowed} seconds. A plane with no plot {plotting.default}.")


def may_call_time(table: Table) -> bool:
    return umpire.is_umpire(table) and is_plotting(table)


def call_time(table: Table, dice: Dice) -> Table:
    umpire.check_umpire(table)
    checks.require(is_plotting(table), "Nobody is plotting just now.")
    assert table.rulebook.plotting is not None
    return table.rulebook.plotting.run_out(table.announce("Time is up."), dice)


RULES = (TableRule("clock", set_clock, may_set), TableRule(TIME_UP, call_time, may_call_time))
