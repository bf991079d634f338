"""Moves and places, as a player would say them."""

from itertools import groupby

from companion.rules.charts import Charts
from companion.rules.topgun.maneuvers import Plot
from companion.rules.topgun.paths import trace
from companion.rules.topgun.positions.flight import stack_turn, steps_of
from companion.rules.topgun.positions.hexes import Position

_MOVES = {"F": "forward", "<": "slip left", ">": "slip right"}
_TURNS = {"L": "turn left", "R": "turn right", "U": "turn about"}


def move_in_words(plot: Plot, charts: Charts) -> str:
    """Such as "forward 2, turn right, forward 2". It needs no position."""
    steps = steps_of(plot, charts)
    letters = "".join(steps.upper().split()) + {0: "", 1: "R", -1: "L"}[stack_turn(plot, trace(steps))]
    # A W stack can take back a path's last turn.
    if letters.endswith(("LR", "RL")):
        letters = letters[:-2]
    words = [_run_in_words(letter, len(list(run))) for letter, run in groupby(letters)]
    if plot.climb:
        words.append(f"{'climb' if plot.climb > 0 else 'dive'} {abs(plot.climb)}")
    return ", ".join(words) or "stay put"


def _run_in_words(letter: str, count: int) -> str:
    if letter in _MOVES:
        return f"{_MOVES[letter]} {count}"
    return _TURNS[letter] + {1: "", 2: " twice"}.get(count, f" {count} times")


def place_in_words(position: Position) -> str:
    """Such as "1108 facing NE"."""
    return f"{position.hex} facing {position.heading}"
