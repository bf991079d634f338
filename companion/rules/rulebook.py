"""A rulebook: one game as the engine plays it, with nothing of pages or paper."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from companion.rules import clock, fates, outcomes, umpire
from companion.rules.adjuster import Adjuster, PlainAdjuster
from companion.rules.charts import Charts, Row, Switch, Value
from companion.rules.command import Command
from companion.rules.conditions import STATES, State
from companion.rules.corrections import CORRECTIONS
from companion.rules.debts import Debt
from companion.rules.dice import Dice
from companion.rules.missions import Mission, SpecialRule
from companion.rules.outcomes import MostPoints, Outcome, Verdict
from companion.rules.pieces import Plane
from companion.rules.rule import Rule, always
from companion.rules.scoring import Earned
from companion.rules.table import Table


class Options(Protocol):
    """Checks the choices made for one aircraft at set-up, and returns them with the usual value for any left out."""

    def __call__(
        self, charts: Charts, mission: Mission, type: Row, given: Mapping[str, Value]
    ) -> Mapping[str, Value]: ...


def as_given(charts: Charts, mission: Mission, type: Row, given: Mapping[str, Value]) -> Mapping[str, Value]:
    return given


def unchanged(table: Table) -> Table:
    return table


def as_begun(table: Table, finished: Table) -> Table:
    return table


def nothing_more(table: Table, plane: Plane, dice: Dice) -> Table:
    return table


def never(table: Table) -> bool:
    return False


def nothing_earned(table: Table, plane: Plane) -> Earned:
    return {}


def nothing_owed(table: Table) -> Iterable[Debt]:
    return ()


class Need(NamedTuple):
    """Why the bandit cannot fly, with the key of the rule that would mend it, if there is one."""

    reason: str
    action: str = ""


def no_need(table: Table) -> None:
    return None


@dataclass(frozen=True, eq=False, kw_only=True)
class Rulebook:
    key: str
    charts: Charts
    missions: tuple[Mission, ...]
    # Gives a new plane its tracks, from its type and options.
    equip: Callable[[Table, Plane], Table]
    rules: tuple[Rule, ...]
    # What the players call each track, and each marker that Adjust may clear.
    labels: Mapping[str, str]
    phases: Mapping[str, str] = field(default_factory=dict)
    switches: tuple[Switch, ...] = ()
    options: Options = as_given
    # Runs once, when every plane is equipped.
    begin: Callable[[Table], Table] = unchanged
    # Gives a rematch, once begun, what it keeps of the finished game besides the line-up and the options.
    carry_over: Callable[[Table, Table], Table] = as_begun
    # Whether an umpire can add a plane now, and what readies one in mid-game once it is equipped.
    can_be_joined: Callable[[Table], bool] = always
    welcome: Callable[[Table, Plane, Dice], Table] = nothing_more
    # Only a game with secret plots has this, and so a clock.
    plotting: clock.Plotting | None = None
    # Runs after every action, Adjust included: draws the consequences, such as the end of the game.
    settle: Callable[[Table], Table] = unchanged
    # Ends the game now, at the players' wish.
    conclude: Callable[[Table], Table] = outcomes.finish
    # The scores that follow from one plane's facts, such as its loss or its exit.
    earned: Callable[[Table, Plane], Earned] = nothing_earned
    # The result as the game stands. It is asked again after a correction to a game that is over.
    verdict: Callable[[Table], Verdict] = outcomes.verdict
    owed: Callable[[Table], Iterable[Debt]] = nothing_owed
    adjuster: Adjuster = field(default_factory=PlainAdjuster)
    # What the debrief says became of a plane and its pilot.
    fate_words: Callable[[Table, Plane], str] = fates.in_words
    # Whether a type has a pilot with a fate. Ships and ground targets have cards but none.
    crewed: Callable[[Row], bool] = always
    # Decides for a seat that the app flies, from its view and a seed: the next command, or None to wait.
    bandit: Callable[[Table, int], Command | None] | None = None
    bandit_needs: Callable[[Table], Need | None] = no_need
    # The classes of the details that its markers carry.
    details: tuple[type, ...] = ()
    # The rest is what its missions can say, beyond what those of any game can.
    states: Mapping[str, State] = field(default_factory=dict)
    special_rules: tuple[type[SpecialRule], ...] = ()
    fought_out: Callable[[Table], bool] = never
    usual_outcomes: tuple[Outcome, ...] = (MostPoints(),)
    # The options that a mission may set for a plane, besides those to which `options` gives a usual value.
    more_options: tuple[str, ...] = ()
    # Whether a hidden plane is one of `ambush`'s. If so, `rules` includes that module's.
    ambushes: bool = False

    @cached_property
    def mission(self) -> Mapping[str, Mission]:
        return {mission.key: mission for mission in self.missions}

    @cached_property
    def rule(self) -> Mapping[str, Rule]:
        """Its own rules followed by the corrections and the umpire's, which every game has, by key."""
        return {rule.key: rule for rule in (*self.rules, *CORRECTIONS, *umpire.RULES, *clock.RULES)}

    @cached_property
    def state(self) -> Mapping[str, State]:
        return {**STATES, **self.states}

    def switches_for(self, mission: Mission) -> list[Switch]:
        return [switch for switch in self.switches if mission.switches is None or switch.key in mission.switches]
