"""The dock's button in a game whose turn ends once every seat is ready. `late` are the seats that are not."""

from collections.abc import Sequence

from companion.rules.pieces import Seat
from companion.rules.table import Table


def waits_for_others(table: Table, late: Sequence[Seat]) -> bool:
    return bool(late) and table.me not in late


def label(table: Table, late: Sequence[Seat], fight_is_over: bool) -> str:
    """The last seat to be ready is told what its tap will do."""
    if waits_for_others(table, late):
        return "Go on without them"
    return "Ready" if len(late) > 1 else "End the fight" if fight_is_over else "Next turn"


def is_offered(table: Table, waiting: bool) -> bool:
    """The host always may go on, so as to overrule a wait."""
    return bool(table.me and table.me.host) or not waiting


def is_due(table: Table, late: Sequence[Seat], owing: bool) -> bool:
    """`owing` is whether a roll or a shot is outstanding, which matters only to the tap that would end the turn."""
    return not waits_for_others(table, late) and (len(late) > 1 or not owing)
