"""Small things to cut out: markers, top-down counters and clock-face bases."""

from collections.abc import Sequence
from math import ceil, cos, radians, sin
from string import ascii_uppercase

from companion.printing.aids import Group, aids_document
from companion.printing.document import WIDTH, Document
from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.table import Table
from companion.rulesets.base import RuleSet
from companion.rulesets.drawing import circle, path, rectangle, shortened, silhouette, svg, text
from companion.rulesets.paper import Token

# Sides are told apart with no colour.
SIDE_FILLS = ("#000", "#fff", "#888", "#ccc")
MARKER = 20
_GAP, _PAGE_ROOM = 1.6, 225
_GLUE = "Glue the page to card before you cut."


def markers_document(ruleset: RuleSet) -> Document:
    drawings = [_marker(token) for token in ruleset.paper.tokens for _ in range(token.copies)]
    rows = _rows(drawings, MARKER + _GAP)
    return aids_document(f"{ruleset.title} markers", _GLUE, rows, pages=ceil(len(rows) / 9))


def counters_document(ruleset: RuleSet, view: Table, size: int) -> Document:
    """One for each plane in view."""
    outline, groups = ruleset.paper.outline, []
    for side, fill in zip(view.sides, SIDE_FILLS * len(view.sides), strict=False):
        drawings = [_counter(plane.name, outline(plane.type), fill, size) for plane in view.planes_of(side.key)]
        groups += _rows(drawings, size + _GAP, side.title)
    return aids_document(f"{view.terms.title} counters", _GLUE, groups)


def lettered_counters(ruleset: RuleSet, charts: Charts, size: int) -> Document:
    outline, groups = ruleset.paper.outline(charts[AIRCRAFT].rows[0]), []
    for title, fill in (("Black side", SIDE_FILLS[0]), ("White side", SIDE_FILLS[1])):
        groups += _rows([_counter(letter, outline, fill, size) for letter in ascii_uppercase[:12]], size + _GAP, title)
    return aids_document(f"{ruleset.title} counters", _GLUE, groups)


def bases_document(size: int) -> Document:
    """A page full."""
    pitch = size + _GAP + 0.4
    drawings = [_base(size)] * int(WIDTH // pitch) * int(_PAGE_ROOM // (pitch + 1.5))
    advice = f"{size} mm across. Mount the model with its nose on the pointer at 12 o'clock; each hour is 30°. {_GLUE}"
    return aids_document("Clock-face bases", advice, _rows(drawings, size + _GAP))


def _rows(drawings: Sequence[str], width: float, title: str = "") -> list[Group]:
    abreast = int(WIDTH // (width + 0.4))
    return [Group("" if n else title, drawings[n : n + abreast]) for n in range(0, len(drawings), abreast)]


def _marker(token: Token) -> str:
    middle = MARKER / 2
    if token.sign:
        word, sign = shortened(token.word, MARKER - 2), shortened(token.sign, MARKER - 3, 16)
        words = text(middle, middle - 3, word) + text(middle, middle + 2.6, sign, 16, bold=True)
    else:
        words = text(middle, middle, shortened(token.word, MARKER - 1, 9), 9, bold=True)
    return svg(MARKER + _GAP, MARKER, path(circle(middle, middle, middle), 0.35), words)


def _counter(name: str, outline: str, fill: str, size: int) -> str:
    picture = silhouette(size / 2, (size - 3.6) / 2 + 0.3, outline, size - 5.4, fill=fill)
    label = text(size / 2, size - 2.2, shortened(name, size - 1), bold=len(name) == 1)
    return svg(size + _GAP, size, path(rectangle(0, 0, size, size)), picture, label)


def _base(size: int) -> str:
    radius = size / 2

    def at(hour: float, reach: float) -> tuple[float, float]:
        return radius + reach * sin(radians(30 * hour)), radius - reach * cos(radians(30 * hour))

    def spoke(hour: float, start: float, end: float) -> str:
        return "M{:.2f} {:.2f}L{:.2f} {:.2f}".format(*at(hour, start), *at(hour, end))

    ticks = "".join(spoke(hour, radius - 1.6, radius) + spoke(hour, 1.5, radius - 6) for hour in range(12))
    pointer = f"M{radius} 0l1.5 2.2h-3z"
    hours = (text(*at(hour, radius - 3.8), hour, bold=hour % 3 == 0) for hour in range(1, 13))
    return svg(size + _GAP, size, path(circle(radius, radius, radius) + ticks, 0.2), path(pointer, 0, "#000"), *hours)
