"""What a game brings to the designer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from companion.rules.charts import Value
from companion.rules.missions import Mission
from companion.rules.table import Table

if TYPE_CHECKING:
    from companion.rulesets.design.form import TermForm
    from companion.rulesets.design.words import Words

T = TypeVar("T")


@dataclass(frozen=True)
class Term(Generic[T]):
    """One kind of thing in a mission's lists, such as an arrival."""

    shape: type[T]
    key: str
    title: str
    hint: str
    # The one that a new form starts from.
    blank: Callable[[Words], T]
    # Adds the form's fields, starting from the value given, and returns the value that they now hold.
    ask: Callable[[TermForm, T], T]
    say: Callable[[Words, T], str]
    # Whether a mission has at most one.
    once: bool = False
    # False for one that a page of the game's own shows and edits.
    listed: bool = True
    # Whether its form shows its sentence, which is idle for one that is only typed in.
    read_back: bool = True


@dataclass(frozen=True)
class Page:
    """A form for something of which every mission has just one, such as its ending."""

    key: str
    title: str
    ask: Callable[[TermForm, Mission], Mission]
    say: Callable[[Words], str]
    # Whether each tap is saved at once. The field `tapped` is then emptied for the next.
    live: bool = False
    read_back: bool = True


TAPPED = "tapped"


def no_more_options(form: TermForm, options: Mapping[str, Value]) -> Mapping[str, Value]:
    return options


def as_changed(before: Mission, after: Mission, numbers: Mapping[int, int]) -> Mission:
    return after


def as_listed(mission: Mission, view: Table) -> Mission:
    return mission


def no_warnings(words: Words) -> Iterable[str]:
    return ()


@dataclass(frozen=True)
class Vocabulary:
    special_rules: tuple[Term[Any], ...] = ()
    # Its own states, in words that follow "is" or "are".
    states: Mapping[str, str] = field(default_factory=dict)
    # Its states that say what a plane is, each as a noun for one and for several.
    classes: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # Whether its own rules can hide a plane, and whether a kill scores VP without a ladder.
    hides: bool = False
    kills_score: bool = True
    # Asks for the options that a mission may set for a plane, and that set-up leaves alone.
    more_options: Callable[[TermForm, Mapping[str, Value]], Mapping[str, Value]] = no_more_options
    option_labels: Mapping[str, str] = field(default_factory=dict)
    # Pages that say where everything starts, in place of the set-up sketch.
    set_up: tuple[Page, ...] = ()
    # Keeps its special rules in step with a change. `numbers` gives each plane's new number by its old one.
    follow: Callable[[Mission, Mission, Mapping[int, int]], Mission] = as_changed
    # Adds what a game's table says beyond its line-up and options.
    from_table: Callable[[Mission, Table], Mission] = as_listed
    warnings: Callable[[Words], Iterable[str]] = no_warnings
