"""The ground a maneuver covers, and the hex pictures around a plane. Hexes are (columns right, half-hexes ahead)."""

from functools import lru_cache
from typing import NamedTuple

from companion.rules.charts import ChartError

Hex = tuple[int, int]
STEPS_HELP = "F: one hex ahead. L, R: face left or right. <, >: slip one hex ahead-left or ahead-right. U: turn about."
MOST_STEPS = 16
_AHEAD = ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1))
_TURNS = {"L": -1, "R": 1, "U": 3}
_MOVES = {"F": 0, "<": -1, ">": 1}


class Path(NamedTuple):
    hexes: tuple[Hex, ...]
    facing: int
    # -1 left, 0 straight, 1 right
    hand: int


@lru_cache(maxsize=256)
def trace(steps: str) -> Path:
    """Follow steps such as "F R F" from the origin. Raises ChartError if they cannot be read."""
    letters = "".join(steps.upper().split())
    if not set(letters) <= _TURNS.keys() | _MOVES.keys() or not 0 < len(letters) <= MOST_STEPS:
        raise ChartError(f"A path is 1 to {MOST_STEPS} steps. {STEPS_HELP}")
    hexes, facing = [(0, 0)], 0
    for letter in letters:
        if letter in _TURNS:
            facing = (facing + _TURNS[letter]) % 6
        else:
            right, ahead = _AHEAD[(facing + _MOVES[letter]) % 6]
            hexes.append((hexes[-1][0] + right, hexes[-1][1] + ahead))
    hand = next((-1 if letter in "L<" else 1 for letter in letters if letter in "LR<>"), 0)
    return Path(tuple(hexes), facing, hand)


def hex_at(right: int, away: int) -> Hex:
    """The hex so many columns to the right and so many hexes away; a negative `away` is astern."""
    ahead = 2 * abs(away) - abs(right)
    return right, ahead if away > 0 else -ahead


def hex_title(right: int, away: int) -> str:
    place = f"{abs(away)} {'ahead' if away > 0 else 'astern'}"
    return f"{place}, {abs(right)} {'right' if right > 0 else 'left'}" if right else place
