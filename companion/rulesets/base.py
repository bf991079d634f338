"""How a game plugs in. A rule set is a frozen value; shared code never asks which one it has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from companion.rules.charts import Chart, Charts, Row, Switch, Value
from companion.rules.missions import Mission
from companion.rules.odds import Quote, Reading
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rulesets.forms import ActionForm, EntryForm, LookupForm
from companion.rulesets.paper import Paper


class Place(Enum):
    """Where an action's button stands. Any action can also be a prompt's button."""

    CARD = auto()  # on the plane's card
    MORE = auto()  # behind the card's "More"
    PROMPT = auto()  # only in prompts
    DOCK = auto()  # the big button that moves the game on
    TABLE = auto()  # above the cards
    MENU = auto()  # in the game's menu


class Button(NamedTuple):
    """A way into an action. `choices` fill in its form; with `at_once` the tap also submits it."""

    label: str
    action: str
    plane: int = 0
    choices: Mapping[str, Value] = {}
    at_once: bool = False


class Prompt(NamedTuple):
    """A reminder at the head of the table. Buttons that the seat may not use are left off."""

    text: str
    buttons: tuple[Button, ...] = ()


class Move(NamedTuple):
    """A revealed plot, shown large while the miniatures are moved. `picture` is safe SVG."""

    plane: Plane
    code: str
    words: str
    picture: str = ""


@dataclass(frozen=True)
class Action:
    """Something a seat can do.

    For a plane, `offered` and a callable `label` take (table, plane), and `resolve` takes
    (table, plane, dice, **choices). With `for_plane=False` each drops the plane. `resolve` returns the next Table or
    raises Refusal. It is also tried on the seat's view, with no dice, to draw the form; only it ever sees secrets.
    """

    key: str
    label: str | Callable[..., str]
    resolve: Callable[..., Table]
    offered: Callable[..., object]
    form: type[ActionForm] = ActionForm
    place: Place = Place.CARD
    for_plane: bool = True
    host_only: bool = False
    # Whether it stays open after the game's end, and whether a form drawn in an earlier phase still counts.
    any_time: bool = False
    # The form to open next, given the seat's new view and the plane that acted.
    then: Callable[[Table, Plane | None], Button | None] | None = None
    # For the dock: false while the game waits for something else, so that the button does not invite a tap.
    due: Callable[[Table], object] = lambda table: True
    # How often the autopilot tries it, against other actions; 0 is never.
    weight: float = 1

    def title(self, table: Table, plane: Plane | None) -> str:
        return self.label if isinstance(self.label, str) else self.label(table, *self._subject(plane))

    def open_to(self, table: Table, plane: Plane | None) -> bool:
        """Whether `table.me` may take this action now."""
        if table.me is None or (self.host_only and not table.me.host) or (table.over and not self.any_time):
            return False
        if self.for_plane != (plane is not None) or (plane and not table.controls(plane)):
            return False
        return bool(self.offered(table, *self._subject(plane)))

    def apply(self, table: Table, plane: Plane | None, dice: object, choices: Mapping[str, Any]) -> Table:
        return self.resolve(table, *self._subject(plane and table.plane(plane)), dice, **choices)

    @staticmethod
    def _subject(plane: Plane | None) -> tuple[Plane, ...]:
        return (plane,) if plane else ()


@dataclass(frozen=True)
class Lookup:
    """A question that needs no game. `answer` takes (charts, **cleaned data)."""

    key: str
    title: str
    form: type[LookupForm]
    answer: Callable[..., Quote | Reading]


def always(*_: object) -> bool:
    return True


def unchanged(table: Table) -> Table:
    return table


def nothing(table: Table) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class RuleSet:
    key: str
    title: str
    blurb: str
    credit: str
    charts: Charts
    missions: tuple[Mission, ...]
    # Gives a new plane its tracks, from its type and options.
    equip: Callable[[Table, Plane], Table]
    actions: tuple[Action, ...]
    lookups: tuple[Lookup, ...]
    # The `body` for templates/<key>/card.html, as plain values. A plane that is not flying shows only its name,
    # unless it has a button or its body says `in_play`.
    card: Callable[[Table, Plane], Mapping[str, Any]]
    # What the players call each track, and each marker that Adjust may clear.
    labels: Mapping[str, str]
    paper: Paper
    # Other spellings of the title, for results files.
    aliases: tuple[str, ...] = ()
    phases: Mapping[str, str] = field(default_factory=dict)
    switches: tuple[Switch, ...] = ()
    entry_form: type[EntryForm] = EntryForm
    # Runs once, when every plane is equipped.
    begin: Callable[[Table], Table] = unchanged
    # Runs after every action, Adjust included: draws the consequences, such as the end of the game.
    settle: Callable[[Table], Table] = unchanged
    # Ends the game now, at the players' wish.
    conclude: Callable[[Table], Table] = Table.finish_on_points
    prompts: Callable[[Table], Iterable[Prompt]] = nothing
    moves: Callable[[Table], Iterable[Move]] = nothing
    # Whether a type has a pilot with a fate. Ships and ground targets have cards but none.
    crewed: Callable[[Row], bool] = always
    # Draws those charts, by key, that read better as a picture. Each returns safe HTML or SVG.
    pictures: Mapping[str, Callable[[Chart], str]] = field(default_factory=dict)
    # What stands beside each side's name at the head of the table; by default its VP.
    standing: Callable[[Table, str], str] = Table.vp_shown

    @cached_property
    def mission(self) -> Mapping[str, Mission]:
        return {mission.key: mission for mission in self.missions}

    @cached_property
    def lookup(self) -> Mapping[str, Lookup]:
        return {lookup.key: lookup for lookup in self.lookups}

    def switches_for(self, mission: Mission) -> list[Switch]:
        return [switch for switch in self.switches if mission.switches is None or switch.key in mission.switches]
