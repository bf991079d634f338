"""The true-size aids that a game brings to the print page, such as turning templates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django import forms

from companion.rules.sources import MARKED

# What both papers have inside their margins, in mm.
WIDTH, HEIGHT = 186, 255
# In mm: the space to leave beside a thing to cut out, and what a drawing takes beyond its own width.
GAP, STROKE_ROOM = 1.6, 0.4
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


@dataclass(frozen=True)
class Aid:
    """A document of a game's own. It is printed at /print/<game>/<key>.pdf."""

    key: str
    title: str
    blurb: str
    # Takes (charts, **options).
    draw: Callable[..., Cutouts]
    # Makes the form's fields, by the names that `draw` takes.
    options: Callable[[], Mapping[str, forms.Field]] = dict


def rows_across(drawings: Sequence[str], width: float, title: str = "") -> list[Group]:
    """A group for each row of drawings of this width that fits the page. The first carries the title."""
    abreast = int(WIDTH // (width + STROKE_ROOM))
    starts = range(0, len(drawings), abreast)
    return [Group(title if start == 0 else "", drawings[start : start + abreast]) for start in starts]


def marks_in(words: str) -> str:
    """A short key to just those source marks that appear."""
    return " · ".join(f"{source.mark} {source}" for source in MARKED if source.mark in words)
