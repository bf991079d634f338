"""Where to draw running totals. templates/campaigns/graph.html makes the SVG."""

from itertools import count
from typing import NamedTuple

from companion.ledger.standings import Race

LEFT, RIGHT, TOP, BOTTOM = 46, 346, 12, 166
MOST_POINTS, MOST_DOTS, MOST_LABELS = 80, 12, 5
# Lines differ by more than colour.
DASHES = ("none", "8 4", "2 4", "10 4 2 4")


class Line(NamedTuple):
    name: str
    total: int
    dashes: str
    points: list[tuple[int, int]]


class Graph(NamedTuple):
    unit: str
    lines: list[Line]
    # Each as (place, text), and a label also with its anchor.
    rungs: list[tuple[int, str]]
    labels: list[tuple[int, str, str]]
    dotted: bool

    @property
    def spoken(self) -> str:
        """The graph in a sentence, for a screen reader."""
        totals = "; ".join(f"{line.name} on {line.total}" for line in self.lines)
        return f"{self.unit} over time, ending with {totals}."


def _spread(last: int, most: int) -> list[int]:
    """At most `most` steps from 0 to `last`, both ends among them."""
    return sorted({round(n * last / (most - 1)) for n in range(most)})


def _rung(span: int) -> int:
    """A round number that parts the span into at most four."""
    rounds = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(rung for rung in rounds if span <= 4 * rung)


def draw(race: Race) -> Graph | None:
    last = len(race.steps) - 1
    if not last or not race.lines:
        return None
    values = [value for line in race.lines.values() for value in line]
    rung = _rung(max(values) - min(values))
    low, high = min(values) // rung * rung, max(rung, -(-max(values) // rung) * rung)

    def x(step: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * step / last)

    def y(value: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low))

    lines = [
        Line(name, line[-1], dashes, [(x(step), y(line[step])) for step in _spread(last, MOST_POINTS)])
        for (name, line), dashes in zip(race.lines.items(), DASHES, strict=False)
    ]
    rungs = [(y(value), f"{value // 1000}k" if rung >= 1000 else str(value)) for value in range(low, high + 1, rung)]
    fits = sum(map(len, race.steps)) <= 32 and last < MOST_LABELS
    labelled = range(last + 1) if fits else _spread(last, 3)
    labels = [(x(step), race.steps[step], "end" if step == last else "middle") for step in labelled]
    return Graph(race.unit, lines, rungs, labels, last <= MOST_DOTS)
