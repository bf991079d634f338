"""What a game starts from: its sides, forces and briefing."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.rules.charts import Value
from companion.rules.pieces import Side


@dataclass(frozen=True)
class Entry:
    """One aircraft in a line-up. With no name it is called after its type, as "MiG-28 B"."""

    side: str
    type: str
    name: str = ""
    marking: str = ""
    options: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class Mission:
    """A listed mission, a starter game of our own, or, with no forces, a free game."""

    key: str
    title: str
    summary: str
    sides: tuple[Side, ...]
    forces: tuple[Entry, ...] = ()
    # Paragraphs as (heading, text).
    briefing: tuple[tuple[str, str], ...] = ()
    group: str = ""
    ours: bool = False
    switches_on: frozenset[str] = frozenset()
    # The switches that mean something in this mission; None offers them all.
    switches: frozenset[str] | None = None

    @property
    def free(self) -> bool:
        return not self.forces

    @property
    def forces_fixed(self) -> bool:
        """A printed mission's rules count on its forces, so planes cannot be added or removed."""
        return not (self.free or self.ours)
