"""True-size range rulers, in strips with a tab to glue."""

from collections.abc import Iterator
from math import ceil

from companion.printing.aids import aids_document
from companion.printing.document import Document, marks_in
from companion.rules.charts import Charts
from companion.rulesets.aids import Group
from companion.rulesets.base import RuleSet
from companion.rulesets.drawing import MM_PER_INCH, SHADE, path, rectangle, shortened, svg, text, text_width
from companion.rulesets.paper import Ruler

STRIP = 7 * MM_PER_INCH
_TAB, _HEIGHT = 7, 16
_ADVICE = "Cut out each strip. If it ends in a dashed tab, glue the next one over that. The small figures are inches."


def rulers_document(ruleset: RuleSet, charts: Charts) -> Document:
    groups = [group for ruler in ruleset.paper.rulers(charts) if ruler.bands for group in _strips(ruler)]
    return aids_document(f"{ruleset.title} rulers", _ADVICE, groups, pages=ceil(len(groups) / 9))


def _strips(ruler: Ruler) -> Iterator[Group]:
    key = ". ".join(f"To {band.ends_mm / MM_PER_INCH:.3g}″: {band.label}{band.source.mark}" for band in ruler.bands)
    note = f"{key}. {marks_in(ruler.title + key)}"
    for strip in range(ceil(round(ruler.bands[-1].ends_mm / STRIP, 6))):
        drawing = _strip(ruler, strip * STRIP)
        yield Group("", [drawing]) if strip else Group(ruler.title, [drawing], note)


def _strip(ruler: Ruler, start: float) -> str:
    length = min(STRIP, ruler.bands[-1].ends_mm - start)
    parts, reached = [], 0.0
    for place, band in enumerate(ruler.bands):
        left, right = max(0, reached - start), min(length, band.ends_mm - start)
        reached = max(reached, band.ends_mm)
        if right - left > 0.01:
            parts.append(path(rectangle(left, 0, right - left, _HEIGHT), 0.3, SHADE if place % 2 else "none"))
            if text_width(label := band.label + band.source.mark) < right - left:
                parts.append(text((left + right) / 2, _HEIGHT - 3.5, label))
    if not start:
        # The heading is lost when the strip is cut out.
        parts.append(text(1.5, _HEIGHT / 2, shortened(ruler.title, length - 3), anchor="start", bold=True))
    quarters = range(1, int(round(4 * length / MM_PER_INCH, 6)) + 1)
    parts.append(path("".join(f"M{n * MM_PER_INCH / 4:.2f} 0v{(5, 1.5, 3, 1.5)[n % 4]}" for n in quarters), 0.2))
    parts += [
        text(n * MM_PER_INCH / 4 - 0.8, 4, round(start / MM_PER_INCH) + n // 4, anchor="end") for n in quarters[3::4]
    ]
    if start + STRIP < ruler.bands[-1].ends_mm - 0.01:
        parts.append(path(f"M{length:.2f} 0l{_TAB} 2v{_HEIGHT - 4}l{-_TAB} 2", 0.2, dashes="1 1"))
    return svg(length + _TAB, _HEIGHT, *parts)
