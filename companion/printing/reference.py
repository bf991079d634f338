"""A game's quick reference, its cards and the reference in its packs, set from the same charts as its lookups."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from companion.printing.depths import AMPLE, DENSE, LARGE, LINE, ROOMY, SNUG, Setting, lines_of, picture_depth, size_of
from companion.printing.document import HEIGHT, WIDTH, Document
from companion.printing.leaves import Item, lay_out
from companion.rules.charts import Chart, Charts
from companion.rules.sources import MARKED
from companion.rules.table import Table
from companion.rulesets.base import RuleSet
from companion.rulesets.drawing import text_width
from companion.rulesets.excerpts import Excerpt, Section, with_text

LARGE_PRINT = LARGE.zoom
_COLUMN, _PADDING, _POINTS = 90, 2, 8
# Text wider than this, in mm, wraps; in a crowded table it goes on a line of its own under its row.
_WRAPS_AT = 30
# In mm: what each split of a chart adds. A gap follows the table before it, which is so full that more lines wrap.
_SPLIT = 2 + 2 * LINE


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
        return self.depth(ROOMY)

    def abreast(self, setting: Setting) -> int:
        if self.wide:
            return 1
        if self.picture and setting is LARGE:
            lone = self.picture.count("<svg") == 1 and 'mm"' in self.picture
            return 2 if lone and size_of(self.picture)[0] <= setting.width(2) else 1
        if self.picture:
            return setting.columns
        # The estimate of a text's width is generous, and a close setting has less padding.
        needs = sum(0.95 * (cells.least - _PADDING) + 1.2 for cells in _columns(self.chart))
        if setting is LARGE:
            return 2 if needs + 4 <= setting.width(2) else 1
        return setting.columns if needs <= setting.width(setting.columns) else 2

    def depth(self, setting: Setting) -> float:
        width = setting.width(self.abreast(setting))
        note = LINE * lines_of(self.chart.note, width) + 0.8 if self.chart.note else 0
        if self.picture:
            return setting.heading + note + picture_depth(self.picture, width, setting)
        splits = _SPLIT * (len(self.grids) - 1)
        return setting.heading + note + splits + sum(_grid_depth(grid, width, setting) for grid in self.grids)


class _Widened(Block):
    def abreast(self, setting: Setting) -> int:
        return 2


class Prose(NamedTuple):
    section: Section

    @property
    def height(self) -> float:
        return self.depth(ROOMY)

    def abreast(self, setting: Setting) -> int:
        return 1 if setting is LARGE else setting.columns

    def depth(self, setting: Setting) -> float:
        enlarged = setting.points / _POINTS
        room = (setting.width(self.abreast(setting)) - 5) / enlarged
        return setting.heading + sum(LINE * enlarged * lines_of(line, room) + 0.6 for line in self.section.lines)


class _AcrossThePage(Prose):
    def abreast(self, setting: Setting) -> int:
        return 1


def _grid_depth(grid: Grid, width: float, setting: Setting) -> float:
    rows = [grid.headings, *([line.title, *line.values] for line in grid.lines)]
    widths = [max(map(text_width, column)) * 0.9 + _PADDING for column in zip(*rows, strict=True)]
    # What the table lacks comes out of its widest column.
    room = max(max(widths) - max(0, sum(widths) - width) - _PADDING, 14)
    extra = sum(max(1, *(lines_of(words, room * 1.04) for words in row)) - 1 for row in rows)
    extra += sum(lines_of(" ".join(words for _, words in line.beneath), width) for line in grid.lines)
    return setting.row * len(rows) + LINE * extra


def reference_document(ruleset: RuleSet, charts: Charts, large: bool = False) -> Document:
    return _document(ruleset, reference_context(ruleset, charts, large))


def card_document(ruleset: RuleSet, charts: Charts, excerpt: Excerpt) -> Document:
    """One level of the rules, for the two sides of one sheet."""
    return _document(ruleset, _context(ruleset, charts, excerpt, (AMPLE, ROOMY, DENSE), least_pages=2))


def _document(ruleset: RuleSet, context: dict[str, Any]) -> Document:
    styles, zoom, pages = ("reference", ruleset.key), context["setting"].zoom, len(context["leaves"])
    return Document(context["heading"], "print/reference.html", context, styles, zoom=zoom, pages=pages)


def reference_context(ruleset: RuleSet, charts: Charts, large: bool = False) -> dict[str, Any]:
    """For print/reference_pages.html: all of a game's rules."""
    paper = ruleset.paper
    whole = Excerpt(list(paper.reference(charts)), [each for each in charts if each.key not in paper.off_reference])
    return _context(ruleset, charts, whole, (LARGE,) if large else (ROOMY, SNUG, DENSE))


def mission_context(ruleset: RuleSet, view: Table, page_depth: float = HEIGHT) -> dict[str, Any]:
    """As `reference_context`, with only the rules that the mission uses."""
    if not ruleset.paper.excerpt:
        return reference_context(ruleset, view.charts)
    return _context(ruleset, view.charts, ruleset.paper.excerpt(view), (ROOMY, DENSE), page_depth)


def _context(
    ruleset: RuleSet,
    charts: Charts,
    excerpt: Excerpt,
    settings: Sequence[Setting],
    page_depth: float = HEIGHT,
    least_pages: int = 1,
) -> dict[str, Any]:
    """Of the `settings`, a later one is used only where it saves a page."""
    house_rules = (s for s in ruleset.switches if s.house_rule and s.key not in excerpt.idle_switches)
    in_force = tuple(f"{s.title}. {s.help}" for s in house_rules if charts.on(s.key))
    sections, last = with_text(excerpt.sections), with_text([Section("House rules in force", in_force)])

    def items(setting: Setting) -> list[Item]:
        blocks = [_block(ruleset, chart, setting) for chart in excerpt.charts if chart.rows]
        if setting is LARGE:
            # A picture takes most of a column, so among the tables it would leave a page half empty.
            blocks.sort(key=lambda block: bool(block.picture))
        narrow_first = sorted(_paired(blocks, setting), key=lambda block: -block.abreast(setting))
        return [*map(Prose, sections), *narrow_first, *map(_AcrossThePage, last)]

    layouts = ((setting, lay_out(items(setting), setting, page_depth, least_pages)) for setting in settings)
    setting, leaves = min(layouts, key=lambda layout: len(layout[1]))
    heading = f"{ruleset.title} quick reference" + (f": {excerpt.level}" if excerpt.level else "")
    return {"ruleset": ruleset, "heading": heading, "sources": MARKED, "setting": setting, "leaves": leaves}


def _paired(blocks: list[Block], setting: Setting) -> list[Block]:
    """A lone chart of half the page's width would have a gap beside it, so the nearest in depth is widened too."""
    halves = [block for block in blocks if block.abreast(setting) == 2]
    narrower = [block for block in blocks if block.abreast(setting) > 2 and not block.picture]
    if len(halves) != 1 or not narrower:
        return blocks
    partner = min(narrower, key=lambda block: abs(_Widened(*block).depth(setting) - halves[0].depth(setting)))
    return [_Widened(*block) if block is partner else block for block in blocks]


def _block(ruleset: RuleSet, chart: Chart, setting: Setting) -> Block:
    paper = ruleset.paper
    pictures = {**ruleset.pictures, **paper.pictures, **(paper.small_pictures if setting.small_pictures else {})}
    if draw := pictures.get(chart.key):
        picture = draw(chart)
        # A diagram fits a column; a table of many figures or pictures needs the page.
        return Block(chart, picture.count("<td") > 12, picture)
    titles, *columns = _columns(chart)
    everything = [titles, *columns]
    wide = sum(cells.least for cells in everything) > _COLUMN or sum(cells.natural for cells in everything) > WIDTH
    return Block(chart, wide, grids=tuple(_grids(titles, columns, setting.width(1))))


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
