"""What a Top Gun mission can say beyond the terms that every game shares: its special rules, edges and states."""

from dataclasses import dataclass, field

from companion.rules.conditions import Condition, HasFired, Planes
from companion.rules.missions import Mission, SpecialRule
from companion.rules.scoring import Bonus
from companion.rules.table import Table
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions.hexes import Position
from companion.rules.topgun.rolls import Weather

HOME, FAR, FLANK = "home", "far", "flank"
EDGES = {HOME: "its own starting edge", FAR: "the far edge", FLANK: "a side edge"}
# Where a side may start.
AT_EDGE, OWN_HALF, ANYWHERE = "edge", "half", "anywhere"
# A plane's states. `victory.STATES` says what each means.
DOWNED, DRIVEN_AWAY, GOT_AWAY, STAYED = "downed", "driven-off", "got-away", "stayed"
LEFT_BY = {edge: f"left-by-{edge}" for edge in EDGES}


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


@dataclass(frozen=True)
class Withdrawal(SpecialRule):
    """While a condition holds, such planes must leave the map: by `edge`, or by any if there is none."""

    kind = "withdrawal"
    planes: Planes
    when: Condition
    reason: str
    edge: str = ""


@dataclass(frozen=True)
class Exits(SpecialRule):
    """The only edges by which such planes may leave, the likeliest first. A plane goes by the first that fits it."""

    kind = "exits"
    planes: Planes
    edges: tuple[str, ...]


@dataclass(frozen=True)
class ExitBonus(SpecialRule):
    """A bonus for leaving the map: by `edge`, or by any if there is none."""

    kind = "exit-bonus"
    bonus: Bonus
    edge: str = ""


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
    # The usual places, on a mat of the usual size. Planes beyond these fly abreast, so many to a hex.
    places: tuple[Position, ...] = ()
    stack: int = 1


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
    Stalemate,
    PersonalPilots,
)
