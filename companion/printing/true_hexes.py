"""A given set of whole hexes at true size, such as a game's own mat or an overlay for it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import sqrt

from companion.printing.aids import aids_document
from companion.printing.document import HEIGHT, WIDTH, Document, PaperSize
from companion.printing.hex_mat import Mat, mat_document
from companion.rules.refusals import Refusal
from companion.rulesets.aids import STROKE_ROOM, Cell, Group, Hexes
from companion.rulesets.drawing import MM_PER_POINT, SHADE, hexagon, path, silhouette, svg, text, text_width

# In mm: what a lone page gives to its title, advice and check ruler.
_HEADING = 42
# In mm: what the first of several gives to its title, advice and steps, and the space that parts two copies.
_HEADROOM, _BETWEEN = 42, 1.5
_POINTS_PER_MM = 0.46


@dataclass(frozen=True)
class _Sheet(Mat):
    """Tiled as any mat is, but with only these cells. They count from 0 at the left and at the top."""

    cells: tuple[Cell, ...] = ()

    def whole(self) -> str:
        return svg(self.width, self.height, *self._lattice(0, 0, self.width, self.height))

    def _lattice(self, left: float, top: float, width: float, height: float) -> Iterator[str]:
        side, half = self.side, self.hex / 2
        centres = ((cell, side * (1 + 1.5 * cell.column) - left, half * (1 + cell.depth) - top) for cell in self.cells)
        near = [(cell, x, y) for cell, x, y in centres if -side < x < width + side and -half < y < height + half]
        for shaded in (True, False):
            outlines = "".join(hexagon(x, y, self.hex) for cell, x, y in near if cell.shaded == shaded)
            yield path(outlines, 0.3, SHADE if shaded else "none")
        for cell, x, y in near:
            if cell.outline:
                yield silhouette(x, y, cell.outline, 0.75 * self.hex)
            for words, down, points in self._writing(cell):
                reach, rise = text_width(words, points) / 2, points * MM_PER_POINT / 2
                if -reach < x < width + reach and -rise < y + down < height + rise:
                    yield text(x, y + down, words, points)

    def _writing(self, cell: Cell) -> Iterator[tuple[str, float, float]]:
        """Each line of a cell, with the mm that it lies below the centre, and its size in points."""
        yield cell.number, max(2.4, self.hex / 10) - self.hex / 2, max(8, round(self.hex / 4))
        points = max(8, round(self.hex * _POINTS_PER_MM))
        for place, line in enumerate(cell.lines):
            yield line, (place - (len(cell.lines) - 1) / 2) * 1.25 * points * MM_PER_POINT, points


def hexes_document(hexes: Hexes, paper: PaperSize) -> Document:
    """One page if they fit, or else the fewest tiles. Raises Refusal if they are too many."""
    left, top = min(cell.column for cell in hexes.cells), min(cell.depth for cell in hexes.cells)
    cells = tuple(cell._replace(column=cell.column - left, depth=cell.depth - top) for cell in hexes.cells)
    width = hexes.size / sqrt(3) * (2 + 1.5 * max(cell.column for cell in cells))
    height = hexes.size * (1 + max(cell.depth for cell in cells) / 2)
    ways = (
        _Sheet(hex=hexes.size, width=width, height=height, page=page, headroom=headroom, cells=cells)
        for headroom in (_HEADROOM, 0)
        for page in (paper, paper.turned())
    )
    sheet = min(ways, key=lambda way: way.pages)
    if width + STROKE_ROOM <= WIDTH and height <= HEIGHT - _HEADING:
        fitting = max(1, int((paper.depth - _HEADING) // (height + _BETWEEN)))
        return aids_document(hexes.title, hexes.advice, [Group("", [sheet.whole()])] * min(fitting, hexes.most_copies))
    if objection := sheet.objection():
        raise Refusal(objection.replace("Print it in parts.", "Choose smaller hexes."))
    tiled = mat_document(sheet, description="")
    return replace(tiled, title=hexes.title, context={**tiled.context, "advice": hexes.advice})
