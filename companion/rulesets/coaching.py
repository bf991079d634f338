"""What a game brings if it has a coached first flight: one mission against the rookie, explained as it goes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.table import Table


class Lesson(NamedTuple):
    """What the coach says just now. `terms` open the rules help, and `next_mission` is the key of one to fly solo."""

    title: str
    text: str
    terms: tuple[str, ...] = ()
    next_mission: str = ""


@dataclass(frozen=True)
class FirstFlight:
    """The player takes the mission's first side. `templates/<game>/first_flight.html` says how to lay out the table."""

    mission: str
    blurb: str
    # Takes the player's view, and the key of the action whose form is open, or "" for the board. It remembers nothing,
    # so Undo and a reload cannot confuse it.
    lesson: Callable[[Table, str], Lesson | None]
