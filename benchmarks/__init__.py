"""Speed, as ratios measured in one run. Each module's `measure()` yields results; `scripts/bench` prints them."""

from collections.abc import Iterator
from typing import NamedTuple


class Result(NamedTuple):
    name: str
    value: float
    unit: str
    # The most that `value` may be; None for a figure given only as context.
    limit: float | None = None
    # The least that it may be.
    least: float | None = None

    @property
    def holds(self) -> bool:
        return (self.limit is None or self.value <= self.limit) and (self.least is None or self.value >= self.least)


def against(name: str, seconds: float, yardstick: float, limit: float | None = None) -> Iterator[Result]:
    """Yield a time in milliseconds, and then as a ratio, which is what has a target."""
    yield Result(name, seconds * 1000, "ms")
    yield Result("    as a ratio", seconds / yardstick, "×", limit)
