"""The dock's button in a game whose turn ends once every seat is ready. `late` are the seats that are not."""

from collections.abc import Sequence

from companion.rules.pieces import Seat
from companion.rules.table import Table
from companion.rules.turns import may_go_on
from companion.rules.turns import waits_for_others as waits_for_others


def label(table: Table, late: Sequence[Seat], fight_is_over: bool) -> str:
    """The button's words. The last seat to be ready is told what its tap will do."""
    if waits_for_others(table, late):
        return "Go on without them"
    return "Ready" if len(late) > 1 else "End the fight" if fight_is_over else "Next turn"


def is_offered(table: Table, waiting: bool) -> bool:
    return may_go_on(table, waiting)


def is_due(table: Table, late: Sequence[Seat], owing: bool) -> bool:
    """Whether the button should invite a tap. A roll or a shot still `owing` idles only the tap that ends the turn."""
    return not waits_for_others(table, late) and (len(late) > 1 or not owing)
