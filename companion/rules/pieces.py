"""What lies on the table: record sheets with their boxes, markers and written choices, and the players' seats."""

from __future__ import annotations

import builtins
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from companion.rules.charts import Row, Value
from companion.rules.sources import Source

LONGEST_NAME = 30
LONGEST_NOTE = 200
# What an umpire's seat has in place of a side. Neither can be a side's key.
UMPIRE, ALL_SEEING_UMPIRE = "(umpire)", "(umpire, sees all)"
D = TypeVar("D")


class Side(NamedTuple):
    key: str
    title: str


class Seat(NamedTuple):
    """A player's place. The scorekeeper's has no side, and keeps the books for every plane."""

    number: int
    side: str
    name: str
    host: bool = False
    on_paper: bool = False
    taken: bool = True

    @property
    def scorekeeper(self) -> bool:
        return not self.side

    @property
    def umpire(self) -> bool:
        """Whether it is the seat of a host who flies for no side, while the players use their own phones."""
        return self.side in (UMPIRE, ALL_SEEING_UMPIRE)

    @property
    def sees_all(self) -> bool:
        """Whether it is an umpire's in a game that was set up to show the umpire every secret."""
        return self.side == ALL_SEEING_UMPIRE


class Status(StrEnum):
    FLYING = "flying"
    RESERVE = "reserve"
    LEFT = "left"
    LANDED = "landed"
    DESTROYED = "destroyed"


class Fate(StrEnum):
    RETURNED = "returned"
    DAMAGED = "damaged"
    EJECTED = "ejected"
    KILLED = "killed"


class Track(NamedTuple):
    """A row of boxes. `value` is never negative; only a count such as fuel may pass its capacity."""

    value: int
    capacity: int
    source: Source = Source.PRINTED


class Marker(NamedTuple):
    """A public, lasting state such as a lock-on or a jam. A plane holds one of each kind and target.

    `text` is one word or the players' own note. Anything more goes in the marker's details, a typed value.
    """

    kind: str
    target: int = 0
    since: int = 0
    value: int = 0
    text: str = ""


class Attempts(NamedTuple):
    """How often the app has rolled for one purpose and plane, in the last turn that it did."""

    turn: int
    made: int


class Shown(StrEnum):
    OPEN = "open"
    SEALED = "sealed"  # others see that a choice was made, but not which
    SECRET = "secret"  # others see nothing at all


class Record(NamedTuple):
    """A choice written down for one turn. Another seat's sealed record has empty `data`."""

    turn: int
    kind: str
    data: Mapping[str, Any]
    shown: Shown


class Score(NamedTuple):
    """One award. Its key is unique in the game, so nothing scores twice. With no plane it belongs to the side."""

    key: str
    side: str
    plane: int
    reason: str
    vp: int = 0
    kills: int = 0
    skill_points: int = 0
    source: Source = Source.PRINTED
    order: int = 0


@dataclass(frozen=True)
class Plane:
    """One record sheet. `type` is its row of the aircraft chart; `options` are the choices made for it at set-up."""

    number: int
    side: str
    type: Row
    name: str
    marking: str = ""
    seat: int = 1
    status: Status = Status.FLYING
    fate: Fate = Fate.RETURNED
    hidden: bool = False
    options: Mapping[str, Value] = field(default_factory=dict)
    tracks: Mapping[str, Track] = field(default_factory=dict)
    markers: Mapping[tuple[str, int], Marker] = field(default_factory=dict)
    records: Mapping[tuple[int, str], Record] = field(default_factory=dict)
    # Keyed as the markers that carry them.
    details: Mapping[tuple[str, int], object] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.name

    @property
    def flying(self) -> bool:
        return self.status is Status.FLYING

    @property
    def destroyed(self) -> bool:
        return self.status is Status.DESTROYED

    def count(self, track: str) -> int:
        """A track's value; 0 where the plane has no such track."""
        return self.tracks[track].value if track in self.tracks else 0

    def marker(self, kind: str, target: int = 0) -> Marker | None:
        return self.markers.get((kind, target))

    def detail(self, shape: builtins.type[D], kind: str, target: int = 0) -> D | None:
        """The details that a marker carries; None if the plane has no such marker."""
        found = self.details.get((kind, target))
        return found if isinstance(found, shape) else None

    def marked(self, kind: str) -> list[Marker]:
        return sorted(marker for marker in self.markers.values() if marker.kind == kind) if self.markers else []

    def record(self, kind: str, turn: int) -> Record | None:
        return self.records.get((turn, kind))
