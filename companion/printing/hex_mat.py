"""A hex mat of any size, tiled over pages that overlap."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, sqrt
from string import ascii_uppercase
from typing import NamedTuple

from companion.printing.aids import check_ruler
from companion.printing.document import MARGIN, Document, PaperSize
from companion.rulesets import RULESETS
from companion.rulesets.drawing import path, rectangle, svg, text, text_width

MOST_PAGES, MOST_HEXES = 200, 110_000
MOST_NUMBERED, SMALLEST_NUMBERED = 10_000, 15
OVERLAP = 10
PRESETS = {
    "22″ × 17″ map": {"hex": "1in", "width": "22in", "height": "17in"},
    **{title: sizes for ruleset in RULESETS.values() for title, sizes in ruleset.paper.mats.items()},
}
_HEADER = 11.5
# In mm: the widest assembly map, and what its page needs for the words above it.
_MAP_WIDTH, _INSTRUCTIONS = 180, 66


class Tile(NamedTuple):
    label: str
    joins: str
    drawing: str


@dataclass(frozen=True)
class Mat:
    """In mm. Hexes have flat tops and stand in columns; `hex` is across the flats."""

    hex: float
    width: float
    height: float
    page: PaperSize
    numbers: bool = False
    # What the first row of pages leaves free for the instructions. With none, they have a page with an assembly map.
    headroom: int = 0

    @classmethod
    def on_fewest_pages(cls, hex: float, width: float, height: float, paper: PaperSize, numbers: bool) -> "Mat":
        return min((cls(hex, width, height, page, numbers) for page in (paper, paper.turned())), key=lambda m: m.pages)

    @cached_property
    def _longest_step(self) -> tuple[int, int]:
        across, down = self.page.width - 2 * MARGIN - 0.4, self.page.height - 2 * MARGIN - _HEADER
        return floor(across) - OVERLAP, floor(down) - OVERLAP

    @cached_property
    def step(self) -> tuple[int, int]:
        """The mm across and down from one page's corner to the next page's. The pages share the mat evenly."""
        return _even_step(self.width, self.columns), _even_step(self.headroom + self.height, self.rows)

    @property
    def columns(self) -> int:
        return max(1, ceil((self.width - OVERLAP) / self._longest_step[0]))

    @property
    def rows(self) -> int:
        return max(1, ceil((self.headroom + self.height - OVERLAP) / self._longest_step[1]))

    @property
    def pages(self) -> int:
        """The number of pages, counting any assembly map."""
        return self.columns * self.rows + (0 if self.headroom else 1)

    @property
    def side(self) -> float:
        return self.hex / sqrt(3)

    @property
    def hexes(self) -> int:
        return round(self.width * self.height / (1.5 * self.side * self.hex))

    def objection(self) -> str:
        """Why it cannot be printed, or nothing."""
        if self.pages > MOST_PAGES:
            return f"That mat takes {self.pages} pages, and the most is {MOST_PAGES}. Print it in parts."
        if self.hexes > MOST_HEXES:
            return f"That mat has {self.hexes:,} hexes, and the most is {MOST_HEXES:,}. Print it in parts."
        if self.hex > min(self.width, self.height):
            return "The mat must be at least one hex wide and high."
        if self.numbers and (self.hexes > MOST_NUMBERED or self.hex < SMALLEST_NUMBERED):
            return f"Numbers need hexes of {SMALLEST_NUMBERED}mm or more, and at most {MOST_NUMBERED:,} of them."
        return ""

    def tiles(self) -> Iterator[Tile]:
        for row in range(self.rows):
            for column in range(self.columns):
                left = f"Left edge on {_label(column - 1, row)}. " if column else ""
                top = f"Top edge on {_label(column, row - 1)}." if row else ""
                yield Tile(_label(column, row), left + top or "Start here.", self._tile(column, row))

    def first_tile(self) -> Tile:
        return next(self.tiles())

    def assembly_map(self) -> str:
        """A drawing of where each page goes. The cells of a very long, thin mat are too small for labels."""
        height = self.page.height - 2 * MARGIN - _INSTRUCTIONS
        scale = min(_MAP_WIDTH / self.columns / self.step[0], height / self.rows / self.step[1], 0.6)
        across, down = self.step[0] * scale, self.step[1] * scale
        roomy = across > text_width(_label(self.columns - 1, self.rows - 1), 9) and down > 3.4
        cells = [(column, row) for row in range(self.rows) for column in range(self.columns)]
        labels = (
            text((column + 0.5) * across, (row + 0.5) * down, _label(column, row)) for column, row in cells if roomy
        )
        grid = path("".join(rectangle(column * across, row * down, across, down) for column, row in cells))
        return svg(self.columns * across, self.rows * down, grid, *labels)

    def _tile(self, column: int, row: int) -> str:
        left, top = column * self.step[0], max(0, row * self.step[1] - self.headroom)
        down = self.step[1] if row else self.step[1] - self.headroom
        width, height = min(self.step[0] + OVERLAP, self.width - left), min(down + OVERLAP, self.height - top)
        guides = f"M{self.step[0]} 0v{height:.2f}" if column < self.columns - 1 else ""
        guides += f"M0 {down}h{width:.2f}" if row < self.rows - 1 else ""
        lattice = self._lattice(left, top, width, height)
        return svg(width, height, *lattice, path(guides, 0.15, dashes="2 2"), path(rectangle(0, 0, width, height), 0.1))

    def _lattice(self, left: float, top: float, width: float, height: float) -> Iterator[str]:
        """A path for each column, which draws each hex's top and left sides. The drawing's edge clips them."""
        side, half, pitch = self.side, self.hex / 2, 1.5 * self.side
        rows = range(floor(top / self.hex) - 1, ceil((top + height) / self.hex) + 1)
        for column in range(floor(left / pitch) - 1, ceil((left + width) / pitch) + 1):
            x = side + column * pitch - left
            tops = [(row, row * self.hex + half * (column % 2) - top) for row in rows]
            zigzag = f"{x - side / 2:.2f} {{:.2f}} {x - side:.2f} {{:.2f}}"
            points = " ".join(zigzag.format(y, y + half) for _, y in tops)
            yield path(f"M{points}" + "".join(f"M{x - side / 2:.2f} {y:.2f}h{side:.2f}" for _, y in tops), 0.3)
            for row, y in tops if self.numbers and column >= 0 else ():
                down = y + max(2.4, self.hex / 10)
                if row >= 0 and -1.5 < x < width + 1.5 and -1 < down < height + 1 and self._whole(x + left, y + top):
                    yield text(x, down, self._number(column, row))

    def _whole(self, x: float, y: float) -> bool:
        return x + self.side / 2 <= self.width and y + self.hex / 2 <= self.height

    def _number(self, column: int, row: int) -> str:
        digits = 2 if max(self.width / (1.5 * self.side), self.height / self.hex) < 99 else 3
        return f"{column + 1:0{digits}}{row + 1:0{digits}}"


def _even_step(length: float, pages: int) -> int:
    return max(1, ceil((length - OVERLAP) / pages))


def _label(column: int, row: int) -> str:
    """A page's name, such as B3. Columns run from A to Z, then from AA."""
    first, last = divmod(column, 26)
    return f"{ascii_uppercase[first - 1] if first else ''}{ascii_uppercase[last]}{row + 1}"


def mat_document(mat: Mat, description: str) -> Document:
    context = {"mat": mat, "description": description, "overlap": OVERLAP, "check_ruler": check_ruler()}
    landscape = mat.page.width > mat.page.height
    return Document("Hex mat", "print/hex_mat.html", context, ("aids",), landscape, pages=mat.pages)
