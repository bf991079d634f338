"""The true-size aids that a game brings to the print page, such as turning templates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms

from companion.rules.sources import MARKED
from companion.rules.table import Table

# What both papers have inside their margins, in mm.
WIDTH, HEIGHT = 186, 255
# In mm: the space to leave beside a thing to cut out, and what a drawing takes beyond its own width.
GAP, STROKE_ROOM = 1.6, 0.4
# The key of an aid that is the game's own mat. The page for plain hex mats leads to it.
NUMBERED_MAT = "mat"
GLUE = "Glue the page to card before you cut."


class Group(NamedTuple):
    """Drawings that flow in rows under a heading."""

    title: str
    drawings: Sequence[str]
    note: str = ""


class Cutouts(NamedTuple):
    """An aid, drawn."""

    title: str
    advice: str
    groups: Sequence[Group]
    # About how many it makes, for the progress bar.
    pages: int = 1


class Cell(NamedTuple):
    """A hex with a flat top, so many columns to the right and half-hexes down from wherever its sheet counts."""

    column: int
    depth: int
    # Written small, along its top.
    number: str = ""
    # Written in its middle.
    lines: tuple[str, ...] = ()
    shaded: bool = False
    # The silhouette of a plane that stands in it, nose up.
    outline: str = ""


class Hexes(NamedTuple):
    """Just these hexes at true size, on as many pages as they need. `size` is in mm across the flats."""

    title: str
    advice: str
    size: float
    cells: Sequence[Cell]
    # Those after the first are printed only where its page has room.
    most_copies: int = 1


class Pages(NamedTuple):
    """A document that a game lays out itself, in a template that extends print/base.html."""

    title: str
    template: str
    context: Mapping[str, Any]
    pages: int = 1


@dataclass(frozen=True)
class Aid:
    """A document of a game's own. It is printed at /print/<game>/<key>.pdf."""

    key: str
    title: str
    blurb: str
    # Takes (charts, **options).
    draw: Callable[..., Cutouts | Hexes]
    # Makes the form's fields, by the names that `draw` takes.
    options: Callable[[], Mapping[str, forms.Field]] = dict


@dataclass(frozen=True)
class TableAid:
    """A document of a game's own that is drawn from a seat's view, at /games/<id>/<key>.pdf."""

    key: str
    title: str
    blurb: str
    # Takes (view, **options). The view has the records of every turn.
    draw: Callable[..., Cutouts | Hexes | Pages]
    options: Callable[[], Mapping[str, forms.Field]] = dict
    # Why it cannot be printed for this game now, or nothing.
    objection: Callable[[Table], str] = lambda view: ""
    # Whether /print/<game>/<key>.pdf?mission= draws it for a mission's start, as an onlooker sees that.
    for_missions: bool = False


def rows_across(drawings: Sequence[str], width: float, title: str = "") -> list[Group]:
    """A group for each row of drawings of this width that fits the page. The first carries the title."""
    abreast = int(WIDTH // (width + STROKE_ROOM))
    starts = range(0, len(drawings), abreast)
    return [Group(title if start == 0 else "", drawings[start : start + abreast]) for start in starts]


def marks_in(words: str) -> str:
    """A short key to just those source marks that appear."""
    return " · ".join(f"{source.mark} {source}" for source in MARKED if source.mark in words)
