"""The time on the plotting clock. The server keeps it, and whichever phone or screen next polls makes it run out."""

import math
import time

from companion.models import Game
from companion.play.writing import execute
from companion.rules import clock
from companion.rules.table import Table


def follow(game: Game, before: Table, after: Table) -> None:
    """Start or stop the clock as a change to the game calls for. Call it inside `writing`."""
    if clock.starts(before, after):
        _set(game, math.ceil(time.time()) + clock.seconds(after))
    elif game.clock_ends and not clock.is_running(after):
        _set(game, 0)


def _set(game: Game, ends: int) -> None:
    game.clock_ends = ends
    execute("UPDATE companion_game SET clock_ends = %s WHERE id = %s", ends, game.id)


def seconds_left(ends: int) -> float:
    """Return how long a clock that ends then has to run. One that is not running has for ever."""
    return max(0, ends - time.time()) if ends else math.inf
