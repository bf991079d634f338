"""Speed, as ratios measured in one run. Each module's `measure()` yields results; `scripts/bench` prints them."""

from typing import NamedTuple


class Result(NamedTuple):
    name: str
    value: float
    unit: str
    # The most that `value` may be; None for a figure given only as context.
    limit: float | None = None

    @property
    def holds(self) -> bool:
        return self.limit is None or self.value <= self.limit
