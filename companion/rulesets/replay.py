"""How a game that knows where its planes were shows a finished fight again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.table import Table

# The scene before the first move, in place of a turn's number.
START = 0


class Scene(NamedTuple):
    """One turn. Its words say all that its picture shows."""

    turn: int
    # Returns safe SVG, or nothing for a turn that was not followed. Only the scene on show is drawn.
    draw: Callable[[], str]
    moves: Sequence[str]
    losses: Sequence[str] = ()
    # Whatever else happened, such as shots.
    events: Sequence[str] = ()


@dataclass(frozen=True)
class Replay:
    # Why this game has none, or nothing. The board asks, so the view may have only its latest records.
    objection: Callable[[Table], str]
    # From a view with the records of every turn.
    scenes: Callable[[Table], Sequence[Scene]]
    # The key of the game's TableAid that prints it.
    printed_as: str
