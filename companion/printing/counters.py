"""Small things to cut out: markers, top-down counters and clock-face bases."""

from collections import Counter
from itertools import cycle, islice
from math import ceil
from string import ascii_uppercase

from companion.printing.aids import aids_document, cutouts_document
from companion.printing.document import Document
from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.table import Table
from companion.rulesets.aids import GAP, GLUE, HEIGHT, STROKE_ROOM, WIDTH, rows_across
from companion.rulesets.base import RuleSet
from companion.rulesets.clock_bases import page_of_bases
from companion.rulesets.drawing import circle, path, rectangle, shortened, silhouette, svg, text
from companion.rulesets.paper import Token

# Sides are told apart with no colour.
SIDE_FILLS = ("#000", "#fff", "#888", "#ccc")
MARKER = 20
# In mm: the title, advice and check ruler; a heading; the space under a row.
_PAGE_HEAD, _HEADING, _ROW_GAP = 28, 8, 2.5


def markers_document(ruleset: RuleSet) -> Document:
    """The game's markers, with more of each kind in turn until the last page is full."""
    wanted = [token for token in ruleset.paper.tokens for _ in range(token.copies)]
    per_page = _abreast(MARKER) * _rows_down(MARKER)
    pages = ceil(len(wanted) / per_page)
    copies = Counter(wanted) + Counter(islice(cycle(ruleset.paper.tokens), pages * per_page - len(wanted)))
    rows = rows_across([_marker(token) for token in copies.elements()], MARKER + GAP)
    return aids_document(f"{ruleset.title} markers", GLUE, rows, pages=pages)


def counters_document(ruleset: RuleSet, view: Table, size: int) -> Document:
    """A counter for each plane in view, and unnamed spares on what is left of a single page."""
    outline, groups = ruleset.paper.outline, []
    spares: list[str] = []
    for side, fill in zip(view.sides, SIDE_FILLS * len(view.sides), strict=False):
        drawings = [_counter(plane.name, outline(plane.type), fill, size) for plane in view.planes_of(side.key)]
        groups += rows_across(drawings, size + GAP, side.title)
        spares += dict.fromkeys(_counter("", outline(plane.type), fill, size) for plane in view.planes_of(side.key))
    free_rows = max(0, _rows_down(size, headings=len(view.sides) + 1) - len(groups))
    drawings = list(islice(cycle(spares), free_rows * _abreast(size)))
    groups += rows_across(drawings, size + GAP, "Spares, to write a name on")
    return aids_document(f"{view.terms.title} counters", GLUE, groups)


def lettered_counters(ruleset: RuleSet, charts: Charts, size: int) -> Document:
    """Counters for any game. Each side's have the shape of its leader in the first listed mission."""
    types, groups = charts[AIRCRAFT], []
    forces = next((mission.forces for mission in ruleset.missions if mission.forces), ())
    leaders = {entry.side: types[entry.type] for entry in reversed(forces)}
    shapes = [*reversed(leaders.values()), types.rows[0], types.rows[0]]
    # Each side has half a page, and at least a dozen. Those after Z are blank, to write a name on.
    count = max(12, _rows_down(size, headings=2) // 2 * _abreast(size))
    letters = [*ascii_uppercase[:count], *[""] * (count - len(ascii_uppercase))]
    for title, fill, shape in zip(("Black side", "White side"), SIDE_FILLS, shapes, strict=False):
        outline = ruleset.paper.outline(shape)
        drawings = [_counter(letter, outline, fill, size) for letter in letters]
        groups += rows_across(drawings, size + GAP, title)
    return aids_document(f"{ruleset.title} counters", GLUE, groups)


def bases_document(size: int) -> Document:
    """One page of clock-face bases."""
    return cutouts_document(page_of_bases(size))


def _abreast(size: int) -> int:
    return int(WIDTH // (size + GAP + STROKE_ROOM))


def _rows_down(size: int, headings: int = 0) -> int:
    return int((HEIGHT - _PAGE_HEAD - headings * _HEADING) // (size + _ROW_GAP))


def _marker(token: Token) -> str:
    middle = MARKER / 2
    if token.sign:
        word, sign = shortened(token.word, MARKER - 2), shortened(token.sign, MARKER - 3, 16)
        words = text(middle, middle - 3, word) + text(middle, middle + 2.6, sign, 16, bold=True)
    else:
        words = text(middle, middle, shortened(token.word, MARKER - 1, 9), 9, bold=True)
    return svg(MARKER + GAP, MARKER, path(circle(middle, middle, middle), 0.35), words)


def _counter(name: str, outline: str, fill: str, size: int) -> str:
    picture = silhouette(size / 2, (size - 3.6) / 2 + 0.3, outline, size - 5.4, fill=fill)
    label = text(size / 2, size - 2.2, shortened(name, size - 1), bold=len(name) == 1)
    return svg(size + GAP, size, path(rectangle(0, 0, size, size)), picture, label)
