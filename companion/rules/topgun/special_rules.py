"""What a Top Gun mission can say beyond the terms that every game shares: its special rules, edges and states."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.rules.conditions import Condition, HasFired, Planes
from companion.rules.missions import Mission, SpecialRule
from companion.rules.scoring import Bonus
from companion.rules.table import Table
from companion.rules.topgun.maneuvers import CEILING, School
from companion.rules.topgun.positions.hexes import FACINGS, Position
from companion.rules.topgun.positions.mat import COLUMNS, LARGEST, MOST_PEAKS, ROWS, SMALLEST, Mat, Peak
from companion.rules.topgun.rolls import RAINS, ROUGHEST_SEAS, Weather

HOME, FAR, FLANK = "home", "far", "flank"
EDGES = {HOME: "its own starting edge", FAR: "the far edge", FLANK: "a side edge"}
# Where a side may start.
AT_EDGE, OWN_HALF, ANYWHERE = "edge", "half", "anywhere"
# A plane's states. `victory.STATES` says what each means.
DOWNED, DRIVEN_AWAY, GOT_AWAY, STAYED = "downed", "driven-off", "got-away", "stayed"
LEFT_BY = {edge: f"left-by-{edge}" for edge in EDGES}
_HIGHEST_LEVEL = 5


def _edge_faults(name: str, *edges: str) -> Iterator[tuple[str, str]]:
    if not set(edges) <= EDGES.keys():
        yield name, f"An edge must be one of: {', '.join(EDGES)}."


@dataclass(frozen=True)
class Schooling(SpecialRule):
    """Which of the three levels of rules is played. Without this it is Off the Flight Deck."""

    kind = "school"
    school: School


@dataclass(frozen=True)
class Carrier(SpecialRule):
    """Off the Flight Deck, this side lands after the fight."""

    kind = "carrier"
    side: str
    weather: Weather = field(default_factory=Weather)

    def faults(self) -> Iterator[tuple[str, str]]:
        if self.weather.seas > ROUGHEST_SEAS:
            yield "weather", f"The seas must be from 0 to {ROUGHEST_SEAS}."
        if self.weather.rain not in RAINS:
            yield "weather", f"The rain must be one of: {', '.join(RAINS)}."


@dataclass(frozen=True)
class HoldFire(SpecialRule):
    """A side may not fire until it is fired on, or until `or_when` holds."""

    kind = "hold-fire"
    side: str
    until: HasFired
    # How the table speaks of the side, and of one of its enemies: "The F-14s", "MiG".
    who: str
    enemy: str
    or_when: Condition | None = None

    def stands(self, table: Table) -> bool:
        return not self.until.holds(table) and not (self.or_when and self.or_when.holds(table))


@dataclass(frozen=True)
class Harassment(SpecialRule):
    """A lock held for some turns running drives a plane off. A tailing pilot of skill 4 learns the target's speed."""

    kind = "harassment"
    turns: int = 3

    def faults(self) -> Iterator[tuple[str, str]]:
        if self.turns < 1:
            yield "turns", "A lock must be held for at least 1 turn."


@dataclass(frozen=True)
class Withdrawal(SpecialRule):
    """While a condition holds, such planes must leave the map: by `edge`, or by any if there is none."""

    kind = "withdrawal"
    planes: Planes
    when: Condition
    reason: str
    edge: str = ""

    def faults(self) -> Iterator[tuple[str, str]]:
        return _edge_faults("edge", self.edge or HOME)


@dataclass(frozen=True)
class Exits(SpecialRule):
    """The only edges by which such planes may leave, the likeliest first. A plane goes by the first that fits it."""

    kind = "exits"
    planes: Planes
    edges: tuple[str, ...]

    def faults(self) -> Iterator[tuple[str, str]]:
        if not self.edges or len(set(self.edges)) < len(self.edges):
            yield "edges", "List at least one edge, and none twice."
        yield from _edge_faults("edges", *self.edges)


@dataclass(frozen=True)
class ExitBonus(SpecialRule):
    """A bonus for leaving the map: by `edge`, or by any if there is none."""

    kind = "exit-bonus"
    bonus: Bonus
    edge: str = ""

    def faults(self) -> Iterator[tuple[str, str]]:
        return _edge_faults("edge", self.edge or HOME)


@dataclass(frozen=True)
class Linger(SpecialRule):
    """A plane of the side has got away only if it stayed so many whole turns after it first fired."""

    kind = "linger"
    watches_fire = True
    side: str
    turns: int


@dataclass(frozen=True)
class StartsTailing(SpecialRule):
    """Each plane of the side begins on an enemy's tail. `whom` is how the table speaks of one: "a Tomcat"."""

    kind = "starts-tailing"
    side: str
    whom: str


@dataclass(frozen=True)
class Starts(SpecialRule):
    """For the radar: where such planes may start. A side's first such rule also gives its usual places."""

    kind = "starts"
    planes: Planes
    zone: str = ANYWHERE
    # The most hexes between any two of them, and the fewest from any enemy. 0 is no limit.
    within: int = 0
    from_enemy: int = 0
    # The usual places, on the mission's mat. Planes beyond these fly abreast, so many to a hex.
    places: tuple[Position, ...] = ()
    stack: int = 1

    def faults(self) -> Iterator[tuple[str, str]]:
        if self.zone not in (AT_EDGE, OWN_HALF, ANYWHERE):
            yield "zone", f"The zone must be one of: {AT_EDGE}, {OWN_HALF}, {ANYWHERE}."
        if self.stack < 1:
            yield "stack", "A hex takes at least 1 plane."
        if not all(1 <= place.column <= LARGEST and 1 <= place.row <= LARGEST for place in self.places):
            yield "places", f"A column and a row must be from 1 to {LARGEST}."
        if any(place.facing >= len(FACINGS) for place in self.places):
            yield "places", "A facing must be from 0 to 5, clockwise from north."


@dataclass(frozen=True)
class Ground(SpecialRule):
    """The mat's size and its terrain. Without this it is the usual mat, and bare."""

    kind = "mat"
    columns: int = COLUMNS
    rows: int = ROWS
    peaks: tuple[Peak, ...] = ()

    @property
    def mat(self) -> Mat:
        return Mat(self.columns, self.rows, self.peaks)

    def faults(self) -> Iterator[tuple[str, str]]:
        for name, size in (("columns", self.columns), ("rows", self.rows)):
            if not SMALLEST <= size <= LARGEST:
                yield name, f"A mat has from {SMALLEST} to {LARGEST} {name}."
        if len(self.peaks) > MOST_PEAKS:
            yield "peaks", f"A mat may have at most {MOST_PEAKS} terrain hexes."
        if len({peak.hex for peak in self.peaks}) < len(self.peaks):
            yield "peaks", "A hex is listed twice."
        if outside := [peak.hex for peak in self.peaks if not self.mat.holds(peak.hex)]:
            yield "peaks", f"Hex {outside[0]} is not on the mat."
        if not all(1 <= peak.height <= CEILING for peak in self.peaks):
            yield "peaks", f"A height must be from 1 to {CEILING}."


def mat_for(mission: Mission) -> Mat:
    ground = mission.rule_of(Ground)
    return ground.mat if ground else Mat()


@dataclass(frozen=True)
class Stalemate(SpecialRule):
    """Once this holds, only a draw is left, and the players are told so."""

    kind = "stalemate"
    when: Condition


@dataclass(frozen=True)
class PersonalPilots(SpecialRule):
    """Some planes are flown by the players' own pilots, who have at least this skill level."""

    kind = "personal-pilots"
    lowest_level: int

    def faults(self) -> Iterator[tuple[str, str]]:
        if not 1 <= self.lowest_level <= _HIGHEST_LEVEL:
            yield "lowest_level", f"The level must be from 1 to {_HIGHEST_LEVEL}."


def exit_bonuses_of(mission: Mission) -> list[Bonus]:
    return [rule.bonus for rule in mission.rules_of(ExitBonus)]


SPECIAL_RULES = (
    Schooling,
    Carrier,
    HoldFire,
    Harassment,
    Withdrawal,
    Exits,
    ExitBonus,
    Linger,
    StartsTailing,
    Starts,
    Ground,
    Stalemate,
    PersonalPilots,
)
