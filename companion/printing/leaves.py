"""Sharing a reference out among columns and pages, so that it takes few and leaves none half empty.

WeasyPrint takes seconds to balance columns and cannot balance pages, so this works from estimated heights.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from companion.printing.depths import Setting


class Item(Protocol):
    def abreast(self, setting: Setting) -> int:
        """How many of its width fit across the page."""

    def depth(self, setting: Setting) -> float:
        """About how many mm it takes."""


# Columns side by side.
Band = list[Sequence[Item]]


class Leaf(NamedTuple):
    bands: list[Band]
    depth: float


def lay_out(items: Sequence[Item], setting: Setting, page_depth: float, least_pages: int = 1) -> list[Leaf]:
    """The fewest pages that hold the items, about equally full. Neighbours of one width share a band."""
    height = setting.height(page_depth)
    widths = [item.abreast(setting) for item in items]
    # One that is deeper than a page starts its own, and runs on.
    depths = [min(item.depth(setting), height) for item in items]

    @cache
    def band(start: int, end: int) -> tuple[float, tuple[range, ...]]:
        return _share(start, end, widths[start], lambda first, last: sum(depths[first:last]))

    @cache
    def leaf(start: int, end: int) -> Leaf:
        cuts = [place for place in range(start, end) if place == start or widths[place] != widths[place - 1]]
        shared = [band(first, last) for first, last in zip(cuts, [*cuts[1:], end], strict=True)] if cuts else []
        bands: list[Band] = [[items[run.start : run.stop] for run in columns] for _, columns in shared]
        return Leaf(bands, sum(depth for depth, _ in shared) + (setting.title if start == 0 else 0))

    for count in range(least_pages, max(least_pages, len(items)) + 1):
        deepest, pages = _share(0, len(items), count, lambda start, end: leaf(start, end).depth)
        if deepest <= height:
            break
    return [leaf(page.start, page.stop) for page in pages if page]


def _share(start: int, end: int, count: int, depth: Callable[[int, int], float]) -> tuple[float, tuple[range, ...]]:
    """Cut a run of items into `count` runs, as even as can be, and return the deepest's depth with them."""

    @cache
    def best(first: int, left: int) -> tuple[list[float], tuple[range, ...]]:
        """The depths, deepest first, and the runs."""
        if left == 1:
            return [depth(first, end)], (range(first, end),)
        ways = []
        # Backwards, so that of equal ways the one that fills the earlier run is chosen.
        for cut in range(end, first - 1, -1):
            depths, rest = best(cut, left - 1)
            ways.append((sorted([depth(first, cut), *depths], reverse=True), (range(first, cut), *rest)))
        return min(ways, key=lambda way: way[0])

    depths, runs = best(start, count)
    return depths[0], runs
