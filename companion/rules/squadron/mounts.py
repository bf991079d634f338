"""An aircraft's guns, read from one line of the aircraft chart so that a club can arm a type of its own."""

import re
from functools import lru_cache
from typing import NamedTuple

from companion.rules.charts import ChartError

# Heaviest first, which is the order in which they are rolled.
CALIBRES = {"20mm": "20mm cannon", ".50": ".50 MG", ".30": ".30 MG"}
ARCS = {
    "forward": "30° either side of the nose",
    "rear": "30° either side of the tail",
    "rear 180": "180° to the rear",
    "left 180": "180° to the left",
    "right 180": "180° to the right",
    "360": "all round",
}
MOST_MOUNTS = 8
MOST_GUNS = 12
HOW_TO_WRITE = (
    "Write mounts as “2 x .30 + 2 x 20mm forward; 1 x .50 rear 180 turret above”. "
    f"Calibres: {', '.join(CALIBRES)}. Arcs: {', '.join(ARCS)}. "
    "Add “turret” for a powered mount, then “above” or “below” if it fires only that way or level."
)
_CALIBRE = "|".join(map(re.escape, CALIBRES))
_GUNS = re.compile(rf"([1-9][0-9]?) ?[x×] ?({_CALIBRE})(?: or ({_CALIBRE}))?")
_MOUNT = re.compile(rf"(.+) ({'|'.join(ARCS)})( turret)?(?: (above|below))?")


class Guns(NamedTuple):
    """Guns of one calibre. `other` may be fitted in its place at set-up."""

    barrels: int
    calibre: str
    other: str = ""

    def __str__(self) -> str:
        return f"{self.barrels} × {self.calibre}" + (f" or {self.other}" if self.other else "")


class Mount(NamedTuple):
    """Guns that fire together at one target."""

    guns: tuple[Guns, ...]
    arc: str
    powered: bool = False
    limit: str = ""

    @property
    def title(self) -> str:
        place = "all-round" if self.arc == "360" else self.arc.split()[0]
        return place.capitalize() + (" turret" if self.powered else "")

    @property
    def armament(self) -> str:
        return " + ".join(map(str, self.guns))

    @property
    def field_of_fire(self) -> str:
        return ARCS[self.arc] + (f", level or {self.limit}" if self.limit else "")

    def reaches(self, gap: int) -> bool:
        """Whether it can fire at a target that is `gap` levels higher."""
        return gap in {"": (-1, 0, 1), "above": (0, 1), "below": (-1, 0)}[self.limit]

    def fitted(self, chosen: str) -> "Mount":
        """The mount with the chosen calibre wherever that is on offer, and its usual one elsewhere."""
        guns = (Guns(guns.barrels, chosen if chosen and chosen == guns.other else guns.calibre) for guns in self.guns)
        return self._replace(guns=tuple(guns))


@lru_cache(maxsize=256)
def read_mounts(line: str) -> tuple[Mount, ...]:
    written = [" ".join(part.split()) for part in line.lower().split(";") if part.strip()]
    if len(written) > MOST_MOUNTS:
        raise ChartError(f"An aircraft has at most {MOST_MOUNTS} gun mounts.")
    return tuple(map(_read_mount, written))


def _read_mount(written: str) -> Mount:
    mount = _MOUNT.fullmatch(written)
    parts = [_GUNS.fullmatch(part.strip()) for part in mount[1].split("+")] if mount else []
    if not mount or not all(parts):
        raise ChartError(f"“{written}” is not a gun mount. {HOW_TO_WRITE}")
    guns = tuple(Guns(int(part[1]), part[2], part[3] or "") for part in parts if part)
    if sum(each.barrels for each in guns) > MOST_GUNS:
        raise ChartError(f"A mount holds at most {MOST_GUNS} guns.")
    return Mount(guns=guns, arc=mount[2], powered=bool(mount[3]), limit=mount[4] or "")
