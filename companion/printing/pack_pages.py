"""Which page of a pack each part goes on, so that the pack is short and no page is half empty."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from companion.printing.depths import SLACK

# A page at least this full needs no more.
_WELL_FILLED = 0.72


class Page(NamedTuple):
    parts: list[str]
    # The mm left at its foot, if it is the emptiest and is not well filled.
    gap: float


class Plan(NamedTuple):
    # Which size of the set-up picture, counting from the smallest.
    picture: int
    # The parts that follow the briefing on the first page, and those of each further page.
    front: list[str]
    further: list[Page]


def plan(fronts: Sequence[float], parts: Mapping[str, float], page_depth: float) -> Plan:
    """`fronts` is the depth of the briefing for each size of its picture, and `parts` that of each part, in order."""
    room, enough = page_depth - SLACK, _WELL_FILLED * page_depth

    def depths(picture: int, pages: list[list[str]]) -> list[float]:
        first, *others = (sum(parts[part] for part in page) for page in pages)
        return [fronts[picture] + first, *others]

    def faults(way: tuple[int, list[list[str]]]) -> tuple[float, ...]:
        pages = depths(*way)
        overflow = sum(max(0, depth - room) for depth in pages)
        return round(overflow), len(pages), max(0, enough - min(pages)), -way[0]

    ways = []
    for picture, numbers in product(range(len(fronts)), product(range(len(parts) + 1), repeat=len(parts))):
        first, *others = (
            [part for part, number in zip(parts, numbers, strict=True) if number == page]
            for page in range(len(parts) + 1)
        )
        ways.append((picture, [first, *filter(None, others)]))
    picture, pages = min(ways, key=faults)
    further = depths(picture, pages)[1:]
    gaps = (room - depth if depth == min(further) and depth < enough else 0 for depth in further)
    return Plan(picture, pages[0], list(map(Page, pages[1:], gaps)))
