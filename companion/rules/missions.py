"""A mission is a value: all that sets one game apart from another under the same rulebook."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from companion.rules.arrivals import Arrival
from companion.rules.charts import Value
from companion.rules.conditions import Condition, FoughtOut, HasFired, Planes
from companion.rules.outcomes import Outcome
from companion.rules.pieces import Plane, Side
from companion.rules.scoring import Scoring
from companion.rules.table import Table


@dataclass(frozen=True)
class Entry:
    """One aircraft in a line-up. With no name it is called after its type, as "MiG-28 B"."""

    side: str
    type: str
    name: str = ""
    marking: str = ""
    options: Mapping[str, Value] = field(default_factory=dict)


class SpecialRule:
    """A rule of one game that a mission can call for. Each is a frozen dataclass that holds its parameters."""

    kind: ClassVar[str]
    # Whether it needs to know when each plane first fired.
    watches_fire: ClassVar[bool] = False

    def faults(self) -> Iterator[tuple[str, str]]:
        """Each parameter that its game cannot play, as (its name, why). Sides, types and states are checked anyway."""
        return iter(())

    def bars_attack(self, table: Table, plane: Plane) -> str:
        """Why the plane may make no attack just now, or nothing."""
        return ""


Special = TypeVar("Special", bound=SpecialRule)


@dataclass(frozen=True)
class Reminder:
    """A message at the head of the table for as long as a condition holds and the fight goes on."""

    when: Condition
    text: str
    offers_end: bool = False


@dataclass(frozen=True)
class Formation:
    """Planes abreast in the set-up sketch, spread evenly from `top` to `bottom`.

    Distances run from 0 to 1, across from the left and down from the top. The heading is in degrees clockwise from up.
    """

    planes: Planes
    across: float
    top: float = 0.0
    bottom: float = 1.0
    heading: float = 0.0


@dataclass(frozen=True)
class Layout:
    """One way to set the table up. With no formations, the first two sides face each other from the short edges."""

    formations: tuple[Formation, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class SideBriefing:
    """What only one side is told."""

    side: str
    text: str


@dataclass(frozen=True)
class OwnType:
    """A club's aircraft type that a mission carries with it: a figure for each column of the aircraft chart."""

    key: str
    title: str
    figures: Mapping[str, Value]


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
    _: KW_ONLY
    # An outcome can end the fight too.
    ends_when: Condition = field(default_factory=FoughtOut)
    # With none, the mission is won as its game usually is.
    outcomes: tuple[Outcome, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    scoring: Scoring = field(default_factory=Scoring)
    special_rules: tuple[SpecialRule, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    layout: Layout = field(default_factory=Layout)
    side_briefings: tuple[SideBriefing, ...] = ()
    types: tuple[OwnType, ...] = ()
    # Whether it is from a club's library. `ours` then says only that the players may change its line-up.
    club: bool = False

    @property
    def free(self) -> bool:
        return not self.forces

    @property
    def forces_fixed(self) -> bool:
        """Whether planes cannot be added or removed, because the mission counts on its forces.

        A printed one always does. So does any with a hidden plane, which the other side knows of only from this list.
        """
        if self.ours:
            return any(entry.options.get("hidden") for entry in self.forces)
        return not self.free

    @property
    def origin(self) -> str:
        """Whose it is, if it is not the publisher's."""
        if self.club:
            return "This mission is a club's own, not the publisher's."
        return "This mission is Kneeboard's own, not the publisher's." if self.ours else ""

    def briefing_only(self, side: str) -> "Mission":
        """The mission as one side is told it. With no such side, it holds no side's briefing."""
        return self._as_briefed.get(side, self._as_briefed[""]) if self.side_briefings else self

    @cached_property
    def _as_briefed(self) -> Mapping[str, "Mission"]:
        own = {each.side: replace(self, side_briefings=(each,)) for each in self.side_briefings}
        return {**own, "": replace(self, side_briefings=())}

    @property
    def side_paragraphs(self) -> list[tuple[str, str]]:
        """The sides' briefings as (heading, text)."""
        titles = dict(self.sides)
        return [(f"{titles.get(each.side, each.side)} only", each.text) for each in self.side_briefings]

    def listed_name(self, plane: Plane) -> str:
        """The plane's name in the mission. With fixed forces, that holds even if the players have renamed it."""
        if self.forces_fixed and plane.number <= len(self.forces):
            return self.forces[plane.number - 1].name
        return plane.name

    def rules_of(self, kind: type[Special]) -> Sequence[Special]:
        return self._special_by_kind.get(kind, [])

    def rule_of(self, kind: type[Special]) -> Special | None:
        """Its first special rule of a kind, if it has one."""
        rules = self.rules_of(kind)
        return rules[0] if rules else None

    @cached_property
    def _special_by_kind(self) -> Mapping[type, list[Any]]:
        """The special rules by their class. Each card on each redraw asks for some."""
        found: dict[type, list[SpecialRule]] = {}
        for rule in self.special_rules:
            found.setdefault(type(rule), []).append(rule)
        return found

    @cached_property
    def watches_fire(self) -> bool:
        """Whether anything in it depends on who has fired."""
        asks = any(isinstance(part, HasFired) for part in parts_of(self))
        return asks or any(rule.watches_fire for rule in self.special_rules)


def parts_of(value: object) -> Iterator[object]:
    """The value, and every value within it however deep: all of a mission, or of one of its terms."""
    yield value
    if is_dataclass(value):
        for each in fields(value):
            yield from parts_of(getattr(value, each.name))
    elif isinstance(value, tuple):
        for item in value:
            yield from parts_of(item)
