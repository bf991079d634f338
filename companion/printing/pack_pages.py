"""Which page of a pack each part goes on, so that the pack is short and no page is half empty."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from companion.printing.depths import SLACK
from companion.printing.document import HEIGHT

# In mm. A page at least this full needs no more.
_WELL_FILLED = 0.72 * HEIGHT


class Plan(NamedTuple):
    # Which size of the set-up picture, counting from the smallest.
    picture: int
    # The parts that follow the briefing on the first page, and those of each further page.
    front: list[str]
    further: list[list[str]]

    def lacking(self, part: str, parts: Mapping[str, float]) -> float:
        """The mm by which a part may grow, because it is on a further page that is not well filled."""
        page = next((page for page in self.further if part in page), None)
        return max(0, _WELL_FILLED - sum(parts[each] for each in page)) if page else 0


def plan(fronts: Sequence[float], parts: Mapping[str, float]) -> Plan:
    """`fronts` is the depth of the briefing for each size of its picture, and `parts` that of each part, in order."""

    def depths(way: Plan) -> list[float]:
        first = fronts[way.picture] + sum(parts[part] for part in way.front)
        return [first, *(sum(parts[part] for part in page) for page in way.further)]

    def faults(way: Plan) -> tuple[float, ...]:
        pages = depths(way)
        overflow = sum(max(0, depth - (HEIGHT - SLACK)) for depth in pages)
        return round(overflow), len(pages), max(0, _WELL_FILLED - min(pages)), -way.picture

    ways = []
    for picture, numbers in product(range(len(fronts)), product(range(len(parts) + 1), repeat=len(parts))):
        front, *further = (
            [part for part, number in zip(parts, numbers, strict=True) if number == page]
            for page in range(len(parts) + 1)
        )
        ways.append(Plan(picture, front, [page for page in further if page]))
    return min(ways, key=faults)
