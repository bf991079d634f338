"""What a game can bring to the ledger: its pilots' skill, and a campaign of its own. companion/ledger does the rest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from companion.rules.charts import Charts, Figure
from companion.rules.lineup import Berth, Flier
from companion.rules.missions import Mission
from companion.rules.pieces import Plane, Side
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rulesets.base import RuleSet

OwnMission = TypeVar("OwnMission", bound=Mission)


class Skill(Protocol):
    """Where a pilot stands."""

    @property
    def points(self) -> int: ...

    @property
    def level(self) -> int: ...

    @property
    def next_at(self) -> int | None:
        """The points at which the next level comes; None at the top."""

    @property
    def to_go(self) -> int:
        """The points still needed for the next level."""

    @property
    def source(self) -> Source:
        """Where the figure `next_at` comes from."""


@dataclass(frozen=True)
class SkillRules:
    """How a game's pilots earn skill points and rise through levels. The charts are the club's."""

    ruleset: RuleSet
    # The level of a new pilot in a campaign that carries its pilots from game to game.
    first_level: int
    # Takes (charts, whether pilots start at zero).
    starting_points: Callable[[Charts, bool], int]
    # Takes (charts, points, the lowest level that the pilot can have).
    skill: Callable[[Charts, int, int], Skill]
    # The points for one sortie. Takes (charts, kills, fate).
    points_for: Callable[[Charts, int, str], int]
    points_for_a_kill: Callable[[Charts], Figure]
    # The level that a plane flew at; None if its game was played without skill.
    level_flown: Callable[[Plane], int | None]
    # The key of the switch under which the game is played with skill, if it needs one.
    switch: str = ""
    # Gives a plane a pilot of some level, or with None the mission's own again. Takes (table, plane, level).
    fly_at: Callable[[Table, Plane, int | None], Table] = lambda table, plane, level: table


@dataclass(frozen=True)
class Chain(Generic[OwnMission]):
    """A campaign in which two teams fly set missions in order, and pilots go on from each to the next."""

    # Stored with each campaign of this kind, so it never changes.
    key: str
    title: str
    # Under its title where a campaign is started, and within a sentence on the empty ledger's page.
    blurb: str
    mention: str
    ruleset: RuleSet
    # A team's key is that of its side in every mission.
    teams: tuple[Side, Side]
    # A result stores its mission's place here, counted from 1, as its stage. So the order never changes either.
    missions: tuple[OwnMission, ...]
    # All the missions in a few words, for the message that refuses another.
    missions_in_brief: str
    # None in a game whose pilots gain none.
    skill: SkillRules | None
    # The level at which a pilot of some level flies a mission.
    level_in: Callable[[OwnMission, int], int]
    # Gives out a mission's aircraft to each team's fliers, by the team's key. Raises Refusal.
    line_up: Callable[[OwnMission, Mapping[str, Sequence[Flier]]], list[Berth]]
    # Switches that are on in every game, and so are not offered.
    always_on: frozenset[str] = frozenset()
    # What a results file may call each mission and each team, by its key, besides its title.
    mission_spellings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    team_spellings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
