"""What a rule set supplies so that its game can be played on paper. companion/printing does the rest."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from companion.rules.charts import Chart, Charts, Figure, Row, chart, whole
from companion.rules.conditions import Planes
from companion.rules.pieces import Plane, Status
from companion.rules.scoring import Bonus
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rulesets.aids import Aid, TableAid
from companion.rulesets.drawing import JET
from companion.rulesets.excerpts import Excerpt
from companion.rulesets.excerpts import Section as Section


class Token(NamedTuple):
    """A round marker to cut out: a word of up to 9 letters over a sign or figure of up to 3."""

    word: str
    sign: str = ""
    copies: int = 4


class Band(NamedTuple):
    """A stretch of a ruler, from where the last one ended."""

    ends_mm: float
    label: str
    source: Source = Source.PRINTED


class Ruler(NamedTuple):
    """A true-size range ruler. A long one is printed in strips to be glued."""

    title: str
    bands: tuple[Band, ...]


class Spot(NamedTuple):
    """A plane in a sketch: 0 to 1 across from the left and down from the top, heading in degrees clockwise from up."""

    plane: Plane
    across: float
    down: float
    heading: float = 0


class Sketch(NamedTuple):
    """One way to set the table up, not to scale. The drawing is half as wide again as it is high."""

    spots: tuple[Spot, ...]
    note: str = ""


class SetUpMap(NamedTuple):
    """The start on real hexes: a safe drawing, a note on it, and each plane's place in words, by its number."""

    drawing: str
    note: str
    places: Mapping[int, str]


def lined_up(planes: list[Plane], across: float, heading: float) -> tuple[Spot, ...]:
    """Planes abreast, spread evenly down the sketch."""
    return tuple(Spot(plane, across, (n + 0.5) / len(planes), heading) for n, plane in enumerate(planes))


def opposite_edges(table: Table, note: str = "") -> Sketch:
    """The first two sides facing each other from the short edges. Hidden planes and reserves are left off."""
    left, right = ([p for p in table.planes_of(side.key) if p.flying and not p.hidden] for side in table.sides[:2])
    return Sketch((*lined_up(left, 0.06, 90), *lined_up(right, 0.94, 270)), note)


def mission_sketch(table: Table) -> Sketch:
    """The mission's own layout, for the planes in view. Hidden planes and reserves are left off."""
    layout = table.terms.layout
    if not layout.formations:
        return opposite_edges(table, layout.note)
    spots: list[Spot] = []
    for formation in layout.formations:
        planes = [p for p in formation.planes.on(table) if not p.hidden and p.status is not Status.RESERVE]
        for spot in lined_up(planes, formation.across, formation.heading):
            spots.append(spot._replace(down=formation.top + (formation.bottom - formation.top) * spot.down))
    return Sketch(tuple(spots), layout.note)


def ladder(rungs: Iterable[tuple[str, Figure]], note: str) -> Chart:
    """A VP ladder for a game that has no such chart of its own."""
    rows = ((place, title, vp) for place, (title, vp) in enumerate(rungs))
    return chart("ladder", "Victory points", "For", [whole("vp", "VP", high=999)], rows, Source.PRINTED, note)


def chances_of(table: Table, bonuses: Iterable[Bonus], kinds: Container[str] = ()) -> dict[str, int]:
    """How many planes could earn each bonus, by its title. Any state but the `kinds` may yet come about."""
    return {bonus.title: _could_earn(table, bonus.planes, kinds) for bonus in bonuses}


def _could_earn(table: Table, planes: Planes, kinds: Container[str]) -> int:
    who = replace(planes, states=tuple(state for state in planes.states if state in kinds))
    seen = {plane.number for plane in table.planes}
    # A hidden plane is counted from the mission's list, which is public, so that the count gives nothing away.
    unseen = sum(
        who.side in ("", entry.side) and who.type in ("", entry.type) and who.name in ("", entry.name)
        for number, entry in enumerate(table.terms.forces, 1)
        if table.terms.forces_fixed and number not in seen and who.number in (0, number)
    )
    return len(who.on(table)) + unseen


def planes_by_type(table: Table) -> Mapping[str, int]:
    """The chances of a ladder that has a row for each type."""
    return Counter(plane.type.title for plane in table.planes)


def _none(_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Paper:
    """A game's record sheet is templates/<key>/sheet.html, styled by static/css/print/<key>.css if there is one.

    The template draws only the body: the frame adds the title, call sign, type, marking, side, status, QR code and
    the key to source marks. It gets `table`, `plane` and `body`, and `{% load paper %}` gives it boxes and fields.
    Measure in mm and pt, with text of 8pt or more and boxes of 4mm or more; large print enlarges the whole sheet.
    Lay out with inline blocks, floats or small tables: flex, grid and a cell for each box are slow in WeasyPrint.
    """

    # The template's `body`, from a seat's view. The plane is None on a blank sheet, whose table has charts only.
    sheet: Callable[[Table, Plane | None], Mapping[str, Any]]
    # Room for the body: 2 gives 180 × 95 mm, 4 gives 87 × 95 mm. A sheet grows if it needs more.
    per_page: Literal[2, 4]
    # The sequence of play and whatever else the charts do not say. The charts follow by themselves.
    reference: Callable[[Charts], Iterable[Section]]
    # For a mission pack, from one side's view of the mission's start.
    sketch: Callable[[Table], Sketch] = mission_sketch
    sheet_title: str = "Record sheet"
    tokens: tuple[Token, ...] = ()
    rulers: Callable[[Charts], Iterable[Ruler]] = _none
    # The VP ladders that a mission scores by. A row with # in its title gets one box to tick. See also `chances`.
    ladders: Callable[[Table], Iterable[Chart]] = _none
    # The keys of charts to leave off the quick reference, such as those that serve one mission only.
    off_reference: frozenset[str] = frozenset()
    # Draws charts, by key, in place of the screen's picture or the plain table. Each returns safe HTML or SVG.
    pictures: Mapping[str, Callable[[Chart], str]] = field(default_factory=dict)
    # A type seen from above, for cards, counters, sheets and sketches. `silhouettes` says how to draw one.
    outline: Callable[[Row], str] = lambda kind: JET
    # The game's own documents, which the print page offers after the usual ones.
    aids: tuple[Aid, ...] = ()
    # Hex mats to offer in one tap, by title. Each gives its "hex", "width" and "height", with their units.
    mats: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # The game's own documents for a stored game.
    table_aids: tuple[TableAid, ...] = ()
    # For a game played on numbered hexes, what its pack shows in place of the sketch, given a width and height.
    set_up_map: Callable[[Table, float, float], SetUpMap] | None = None
    # The rules that a mission's pack prints, from a side's view. Without this it prints the whole quick reference.
    excerpt: Callable[[Table], Excerpt] | None = None
    # The titles of a game's levels of rules by key, and the card for each. One with no levels needs neither.
    levels: Mapping[str, str] = field(default_factory=dict)
    card: Callable[[Charts, str], Excerpt] | None = None
    # In place of `pictures` where a reference is set in three columns, each 58 mm wide.
    small_pictures: Mapping[str, Callable[[Chart], str]] = field(default_factory=dict)
    # The mm that a mission's sheets take in its pack, with their frame. Half a page is 126.
    sheet_height: Callable[[Table], float] = lambda table: 126
    # How often each of the game's own rows of `ladders` can be scored, by its title. One left out gets six boxes.
    chances: Callable[[Table], Mapping[str, int]] = planes_by_type
    # The states that say what a plane is, such as a bomber, and so limit how many can earn a bonus.
    kinds: frozenset[str] = frozenset()
    # Whether its sheet says so little that two such share the room of one.
    short_sheet: Callable[[Plane], bool] = lambda plane: False
