"""How a game plugs in to the web. A rule set is a rulebook with its forms, prompts and paper, as one frozen value."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from companion.rules import outcomes
from companion.rules.charts import Chart, Charts, Row, Switch, Value
from companion.rules.dice import Dice
from companion.rules.missions import Mission
from companion.rules.odds import Quote, Reading
from companion.rules.pieces import Plane
from companion.rules.rule import PlaneRule, Rule, TableRule
from companion.rules.rule import always as always
from companion.rules.rulebook import Rulebook
from companion.rules.rulebook import unchanged as unchanged
from companion.rules.table import Table
from companion.rulesets.coaching import FirstFlight
from companion.rulesets.design.vocabulary import Vocabulary
from companion.rulesets.forms import ActionForm, EntryForm, LookupForm
from companion.rulesets.paper import Paper
from companion.rulesets.replay import Replay


class Place(Enum):
    """Where an action's button stands. Any action can also be a prompt's button."""

    CARD = auto()  # on the plane's card
    MORE = auto()  # behind the card's "More"
    PROMPT = auto()  # only in prompts
    DOCK = auto()  # the big button that moves the game on
    TABLE = auto()  # above the cards
    MENU = auto()  # in the game's menu
    UMPIRE = auto()  # among the umpire's tools


class Button(NamedTuple):
    """A way into an action. `choices` fill in its form; with `at_once` the tap also submits it."""

    label: str
    action: str
    plane: int = 0
    choices: Mapping[str, Value] = {}
    at_once: bool = False


class Prompt(NamedTuple):
    """A reminder. Buttons that the seat may not use are left off.

    The first that the seat can answer is its next task, and stands in the dock. Those whose buttons are all for one
    plane share a box.
    """

    text: str
    buttons: tuple[Button, ...] = ()


class Aside(Prompt):
    """A prompt whose buttons are there if wanted, so it is never the next task."""


class Cue(Prompt):
    """How the phase stands, or whom it waits for. It is in the dock while the seat has no task."""


class Remark(Prompt):
    """A prompt about one plane, with nothing to tap."""

    plane = 0

    @classmethod
    def on(cls, plane: Plane, text: str) -> Remark:
        remark = cls(text)
        remark.plane = plane.number
        return remark


# Among a button's choices, it asks for one form after another. One phone opens no form without it.
IN_A_RUN = "run"


def never(table: Table) -> bool:
    return False


class Move(NamedTuple):
    """A revealed plot, shown large while the miniatures are moved. `picture` is safe SVG."""

    plane: Plane
    code: str
    words: str
    picture: str = ""


@dataclass(frozen=True)
class Panel:
    """A game's own picture of the fight: above the prompts on a phone, and large on the table screen.

    The template is given `body` and the board's own context, so it can draw buttons and test `screen`.
    """

    template: str
    body: Mapping[str, Any]


@dataclass(frozen=True)
class Action:
    """A rule with its button and its form. `Action.of` makes one from a rulebook's rule.

    For a plane, a callable `label` takes (table, plane); otherwise it takes the table alone.
    """

    key: str
    label: str | Callable[..., str]
    resolve: Callable[..., Table]
    offered: Callable[..., object]
    form: type[ActionForm] = ActionForm
    place: Place = Place.CARD
    for_plane: bool = True
    host_only: bool = False
    any_time: bool = False
    # The form to open next, given the seat's new view and the plane that acted.
    then: Callable[[Table, Plane | None], Button | None] | None = None
    # For the dock: false while the game waits for something else, so that the button does not invite a tap.
    due: Callable[[Table], object] = always
    # How often the autopilot tries it, against other actions; 0 is never.
    weight: float = 1
    # Whether this attack, on a card, is offered from the dock as well, so that it is never off the screen.
    in_dock: Callable[[Table], object] = never
    # For a plot or an order: the label of one phone's button that opens it for each plane in turn, by `then`.
    run: str = ""
    # Whether a plane gets its button. The rule is open without one, to a program or a stale page.
    has_button: Callable[[Plane], object] = lambda plane: True

    @classmethod
    def of(
        cls,
        rule: Rule,
        label: str | Callable[..., str],
        form: type[ActionForm] = ActionForm,
        place: Place = Place.CARD,
        then: Callable[[Table, Plane | None], Button | None] | None = None,
        due: Callable[[Table], object] = always,
        weight: float = 1,
        in_dock: Callable[[Table], object] = never,
        run: str = "",
        has_button: Callable[[Plane], object] = lambda plane: True,
    ) -> Action:
        return cls(
            key=rule.key,
            label=label,
            resolve=rule.resolve,
            offered=rule.offered,
            form=form,
            place=place,
            for_plane=rule.for_plane,
            host_only=rule.host_only,
            any_time=rule.any_time,
            then=then,
            due=due,
            weight=weight,
            in_dock=in_dock,
            run=run,
            has_button=has_button,
        )

    @property
    def has_form(self) -> bool:
        return self.form is not ActionForm

    @cached_property
    def rule(self) -> Rule:
        kind = PlaneRule if self.for_plane else TableRule
        return kind(self.key, self.resolve, self.offered, self.host_only, self.any_time)

    def title(self, table: Table, plane: Plane | None) -> str:
        if isinstance(self.label, str):
            return self.label
        return self.label(table, plane) if plane else self.label(table)

    def open_to(self, table: Table, plane: Plane | None) -> bool:
        """Whether `table.me` may take this action now."""
        return self.rule.open_to(table, plane)

    def apply(self, table: Table, plane: Plane | None, dice: Dice, choices: Mapping[str, Any]) -> Table:
        return self.rule.apply(table, plane, dice, choices)


@dataclass(frozen=True)
class Lookup:
    """A question that needs no game. `answer` takes (charts, **cleaned data)."""

    key: str
    title: str
    form: type[LookupForm]
    answer: Callable[..., Quote | Reading]
    # The page's form, where it starts as play's does but the JSON must keep the defaults that it was released with.
    page_form: type[LookupForm] | None = None
    # The page's answer, where a tap means what it does in play and the JSON reads the same parameter otherwise.
    page_answer: Callable[..., Quote | Reading] | None = None


def nothing(table: Table) -> tuple[()]:
    return ()


def no_panel(table: Table) -> None:
    return None


_SHARED_WITH_RULEBOOK = (
    "key",
    "charts",
    "missions",
    "equip",
    "labels",
    "phases",
    "switches",
    "begin",
    "settle",
    "conclude",
    "crewed",
)


@dataclass(frozen=True)
class RuleSet:
    """`RuleSet.of` makes one from a rulebook, which describes the fields that the two share."""

    key: str
    title: str
    blurb: str
    credit: str
    charts: Charts
    missions: tuple[Mission, ...]
    equip: Callable[[Table, Plane], Table]
    actions: tuple[Action, ...]
    lookups: tuple[Lookup, ...]
    # The `body` for templates/<key>/card.html, as plain values. A plane that is not flying shows only its name,
    # unless it has a button or its body says `in_play`.
    card: Callable[[Table, Plane], Mapping[str, Any]]
    labels: Mapping[str, str]
    paper: Paper
    # Other spellings of the title, for results files.
    aliases: tuple[str, ...] = ()
    phases: Mapping[str, str] = field(default_factory=dict)
    switches: tuple[Switch, ...] = ()
    entry_form: type[EntryForm] = EntryForm
    begin: Callable[[Table], Table] = unchanged
    settle: Callable[[Table], Table] = unchanged
    conclude: Callable[[Table], Table] = outcomes.finish
    prompts: Callable[[Table], Iterable[Prompt]] = nothing
    moves: Callable[[Table], Iterable[Move]] = nothing
    crewed: Callable[[Row], bool] = always
    # Draws those charts, by key, that read better as a picture. Each returns safe HTML or SVG.
    pictures: Mapping[str, Callable[[Chart], str]] = field(default_factory=dict)
    # What stands beside each side's name at the head of the table; by default its VP.
    standing: Callable[[Table, str], str] = Table.vp_shown
    made_from: Rulebook | None = None
    # What a side may bring instead of planes, such as "cars". Set-up then asks which sides have only those.
    unlisted_forces: str = ""
    panel: Callable[[Table], Panel | None] = no_panel
    # The key of a switch that changes how the app is used, which set-up offers beside the choice of phones.
    # It is always on in a game that begins with a bandit.
    lead_switch: str = ""
    # The tracks and markers, by name, that change when a plane is hit.
    wounds: frozenset[str] = frozenset()
    replay: Replay | None = None
    first_flight: FirstFlight | None = None
    # The switches that the bandit cannot fly with, and what else a test flight of a table at its start leaves out.
    not_test_flown: frozenset[str] = frozenset()
    test_flight_caveats: Callable[[Table], Iterable[str]] = lambda table: ()
    # The words and forms for what only its own missions can say.
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    # Whether `moves` gives the order of play, so that a player's own must not be put first.
    moves_in_order: bool = False

    @classmethod
    def of(cls, rulebook: Rulebook, **shown: Any) -> RuleSet:
        """The rule set for a rulebook. `shown` are the fields that a rulebook lacks."""
        shared = {name: getattr(rulebook, name) for name in _SHARED_WITH_RULEBOOK}
        return cls(**shared, **shown, made_from=rulebook)

    @cached_property
    def rulebook(self) -> Rulebook:
        """What the engine plays. It follows this rule set's own fields, so one made without a rulebook has one too."""
        shared = {name: getattr(self, name) for name in _SHARED_WITH_RULEBOOK}
        rules = tuple(action.rule for action in self.actions)
        return replace(self.made_from, **shared, rules=rules) if self.made_from else Rulebook(**shared, rules=rules)

    @cached_property
    def mission(self) -> Mapping[str, Mission]:
        return self.rulebook.mission

    @cached_property
    def lookup(self) -> Mapping[str, Lookup]:
        return {lookup.key: lookup for lookup in self.lookups}

    @property
    def has_bandit(self) -> bool:
        return self.rulebook.bandit is not None

    def switches_for(self, mission: Mission) -> list[Switch]:
        return self.rulebook.switches_for(mission)
