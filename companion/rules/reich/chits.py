"""A number of damage chits to draw. The chits themselves stay in their cups."""

from __future__ import annotations

import re
from dataclasses import dataclass

from companion.rules.charts import ChartError

MISS = "-"
_WRITTEN = re.compile(r"(?:([0-9]{0,9})B)?(?:(?<=B)\+(?=.))?(?:([0-9]{0,9})R)?")


@dataclass(frozen=True)
class Chits:
    blue: int = 0
    red: int = 0

    @classmethod
    def read(cls, written: str) -> Chits:
        """From a chart's shorthand, such as "B+3R"."""
        found = _WRITTEN.fullmatch("" if written == MISS else written.upper())
        if not (found and written):
            raise ChartError("Write chits as in 2B, R or B+3R, or as - for a miss.")
        blue, red = (0 if count is None else int(count or 1) for count in found.groups())
        return cls(blue=blue, red=red)

    def __str__(self) -> str:
        parts = (f"{count if count > 1 else ''}{sign}" for count, sign in ((self.blue, "B"), (self.red, "R")) if count)
        return "+".join(parts) or MISS

    def __len__(self) -> int:
        return self.blue + self.red

    def __add__(self, other: Chits) -> Chits:
        return Chits(self.blue + other.blue, self.red + other.red)

    @property
    def colours(self) -> str:
        counts = ((self.blue, "blue"), (self.red, "red"))
        return " and ".join(f"{count} {colour}" for count, colour in counts if count)

    @property
    def words(self) -> str:
        noun = "chit" if len(self) == 1 else "chits"
        return f"{self.colours or 'no'} {noun}"

    def from_heavy_cannon(self) -> Chits:
        return Chits(red=2 * self.red)

    def through_armour(self) -> Chits:
        return Chits(blue=len(self))
