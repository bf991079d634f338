"""A pack's VP ladders, with a box to tick for each time that a row can be scored."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from companion.printing.depths import LINE, lines_of, size_of
from companion.printing.document import WIDTH
from companion.rules.charts import Chart
from companion.rules.table import Table
from companion.rulesets.drawing import box_rows
from companion.rulesets.paper import Paper, chances_of

# For a row that nothing counts, such as one for wrecking cars.
_USUAL_BOXES = 6
_BOXES_TO_A_ROW = 12
# In mm: what a row's VP leave of one of three columns, and the width of three boxes.
_ROOM, _WIDEST_BESIDE = 51, 15


class Rung(NamedTuple):
    title: str
    points: str
    boxes: str

    @property
    def numbered(self) -> bool:
        return "#" in self.title

    @property
    def indent(self) -> int:
        """The mm before its title if its boxes are few enough to stand there, or 0 if they go beneath."""
        width = size_of(self.boxes)[0]
        return ceil(width + 1) if width <= _WIDEST_BESIDE else 0


Ladders = Sequence[tuple[Chart, Sequence[Rung]]]


def ladders_of(paper: Paper, view: Table) -> Ladders:
    scoring = view.terms.scoring
    chances = {**paper.chances(view), **chances_of(view, scoring.at_the_end, paper.kinds)}
    chances |= {award.title: 1 for award in scoring.awards}
    return [(ladder, list(_rungs(ladder, chances))) for ladder in paper.ladders(view)]


def _rungs(ladder: Chart, chances: Mapping[str, int]) -> Iterator[Rung]:
    for title, figures in ladder.for_reading():
        points = " / ".join(f"{vp}{source.mark}" for vp, source in figures)
        count = 1 if "#" in title else max(1, chances.get(title, _USUAL_BOXES))
        yield Rung(title, points, box_rows(count, per_row=_BOXES_TO_A_ROW))


def ladders_depth(ladders: Ladders) -> float:
    """In mm, following print/reference.css."""
    depth = 0.0
    for ladder, rungs in ladders:
        each = sorted(map(_rung_depth, rungs), reverse=True)
        depth += 8.7 + LINE * lines_of(ladder.note, WIDTH) + sum(each[: ceil(len(each) / 3)])
    return depth


def _rung_depth(rung: Rung) -> float:
    boxes = 0 if rung.indent else 0.4 + size_of(rung.boxes)[1]
    return 5.8 * lines_of(rung.title, _ROOM - rung.indent, 9) + boxes
