"""A game's quick reference, set from the same charts as its lookups."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import Any, NamedTuple

from companion.printing.document import WIDTH, Document
from companion.rules.charts import Chart, Charts
from companion.rules.sources import MARKED
from companion.rulesets.base import RuleSet
from companion.rulesets.drawing import text_width
from companion.rulesets.paper import Section

LARGE_PRINT = 1.5
_COLUMN, _PADDING, _POINTS = 90, 2, 8
# Text wider than this, in mm, wraps; in a crowded table it goes on a line of its own under its row.
_WRAPS_AT = 30


class Cells(NamedTuple):
    """One column of a chart as it reads."""

    title: str
    values: list[str]

    @property
    def natural(self) -> float:
        return max(text_width(words, _POINTS) for words in (*self.title.split(), *self.values)) + _PADDING

    @property
    def least(self) -> float:
        return min(self.natural, _WRAPS_AT)


class Line(NamedTuple):
    title: str
    values: list[str]
    beneath: list[tuple[str, str]]


class Grid(NamedTuple):
    headings: list[str]
    lines: list[Line]


class Block(NamedTuple):
    chart: Chart
    wide: bool
    picture: str = ""
    grids: tuple[Grid, ...] = ()

    @property
    def height(self) -> float:
        """About how many mm it takes in one column."""
        drawn = re.search(r'height="([0-9.]+)mm"', self.picture)
        rows = sum(_lines(" ".join([line.title, *line.values]), 75) for grid in self.grids for line in grid.lines)
        if not self.picture:
            body = 4.4 * (rows + 1)
        elif drawn:
            body = max(30, float(drawn[1]))
        else:
            body = _COLUMN
        return 8.5 + 3.4 * _lines(self.chart.note) + body


class Prose(NamedTuple):
    section: Section

    @property
    def height(self) -> float:
        return 8.5 + sum(3.8 * _lines(line, 76) + 0.6 for line in self.section.lines)


def _lines(words: str, room: float = _COLUMN) -> int:
    return ceil(0.86 * text_width(words) / room)


def _side_by_side(items: Sequence[Prose | Block], large: bool) -> Iterator[Sequence[Sequence[Prose | Block]]]:
    """Two columns of about equal depth. WeasyPrint takes seconds to balance columns by itself."""
    if large:
        yield from ([[item]] for item in items)
    elif items:
        depths = list(accumulate(item.height for item in items))
        middle = 1 + min(range(len(items)), key=lambda last: abs(2 * depths[last] - depths[-1]))
        yield [items[:middle], items[middle:]]


def reference_document(ruleset: RuleSet, charts: Charts, large: bool = False) -> Document:
    zoom, context = LARGE_PRINT if large else 1, reference_context(ruleset, charts, large)
    title = f"{ruleset.title} quick reference"
    pages = 7 if large else 3
    return Document(title, "print/reference.html", context, ("reference", ruleset.key), zoom=zoom, pages=pages)


def reference_context(ruleset: RuleSet, charts: Charts, large: bool = False) -> dict[str, Any]:
    paper, room = ruleset.paper, WIDTH / LARGE_PRINT if large else WIDTH
    blocks = [_block(ruleset, chart, room) for chart in charts if chart.key not in paper.off_reference]
    sections = list(paper.reference(charts))
    if in_force := [f"{s.title}. {s.help}" for s in ruleset.switches if s.house_rule and charts.on(s.key)]:
        sections.append(Section("House rules in force", tuple(in_force)))
    bands = [
        *_side_by_side([Prose(section) for section in sections], large),
        *([[block]] for block in blocks if block.wide),
        *_side_by_side([block for block in blocks if not block.wide], large),
    ]
    return {"ruleset": ruleset, "large": large, "sources": MARKED, "bands": bands}


def _block(ruleset: RuleSet, chart: Chart, room: float) -> Block:
    if draw := ruleset.paper.pictures.get(chart.key) or ruleset.pictures.get(chart.key):
        # A diagram of hexes fits a column; a picture for each of many rows needs the page.
        return Block(chart, len(chart.rows) > 12 and not chart.hexes, draw(chart))
    titles, *columns = _columns(chart)
    everything = [titles, *columns]
    wide = sum(cells.least for cells in everything) > _COLUMN or sum(cells.natural for cells in everything) > WIDTH
    return Block(chart, wide, grids=tuple(_grids(titles, columns, room)))


def _columns(chart: Chart) -> list[Cells]:
    rows = [[title, *(f"{value}{source.mark}" for value, source in figures)] for title, figures in chart.for_reading()]
    headings = [chart.heading, *(column.title for column in chart.columns)]
    return [Cells(heading, [row[place] for row in rows]) for place, heading in enumerate(headings)]


def _grids(titles: Cells, columns: list[Cells], room: float) -> Iterator[Grid]:
    """As many tables as it takes for the columns to fit the page, each headed by the rows' titles."""
    crowded = len(columns) > 3 and titles.least + sum(cells.natural for cells in columns) > 1.25 * room
    beneath = [cells for cells in columns if crowded and cells.natural > 1.5 * _WRAPS_AT]
    groups: list[list[Cells]] = [[]]
    for cells in columns:
        if cells not in beneath:
            if sum(other.least for other in (titles, cells, *groups[-1])) > 1.08 * room:
                groups.append([])
            groups[-1].append(cells)
    for group in groups:
        notes = beneath if group is groups[-1] else []
        lines = [
            Line(title, [c.values[row] for c in group], [(c.title, c.values[row]) for c in notes if c.values[row]])
            for row, title in enumerate(titles.values)
        ]
        yield Grid([cells.title for cells in (titles, *group)], lines)
