"""Cowboys in the Indian Ocean between missions: skill, levels and who flies what (ruling 26)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.rules.call_signs import listed_entry
from companion.rules.charts import Charts
from companion.rules.lineup import Berth as Berth
from companion.rules.lineup import Flier as Flier
from companion.rules.lineup import berths
from companion.rules.missions import Mission
from companion.rules.pieces import Fate, Plane
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rules.topgun.cowboys_missions import COWBOYS
from companion.rules.topgun.missions import SCENARIOS
from companion.rules.topgun.sheet import lowest_level

STAGES = {stage: SCENARIOS[mission.key] for stage, mission in enumerate(COWBOYS, 1)}
FIRST_LEVEL = 1


class Skill(NamedTuple):
    points: int
    level: int
    # The points at which the next level comes; None at the top.
    next_at: int | None
    source: Source

    @property
    def to_go(self) -> int:
        return self.next_at - self.points if self.next_at else 0


def starting_points(charts: Charts, at_zero: bool) -> int:
    return 0 if at_zero else charts["skill-levels"][str(FIRST_LEVEL)].whole("points")


def skill(charts: Charts, points: int, lowest: int = 0) -> Skill:
    steps = charts["skill-levels"].rows
    level = max(lowest, sum(points >= step.whole("points") for step in steps))
    if level >= len(steps):
        return Skill(points, level, None, steps[-1].source())
    return Skill(points, level, steps[level].whole("points"), steps[level].source())


def points_for(charts: Charts, kills: int, fate: str) -> int:
    earning = charts["skill-points"]
    for_damage = earning["damaged"].whole("points") if fate == Fate.DAMAGED else 0
    return kills * earning["kill"].whole("points") + for_damage


def level_in(mission: Mission, level: int) -> int:
    """The level that a pilot flies at. A mission may lift it for that game alone, adding no points."""
    return max(level, lowest_level(mission))


def fly_at(table: Table, plane: Plane, level: int | None) -> Table:
    """Give the plane a player's own pilot of that level, or with None the pilot that its mission lists."""
    options = dict(plane.options)
    if level is None:
        entry = listed_entry(table, plane)
        level = int(entry.options.get("skill", 0)) if entry else 0
        personal = bool(entry and entry.options.get("personal"))
    else:
        personal = True
    if "personal" in options:
        options["personal"] = personal
    options["skill"] = level = level_in(table.terms, level) if personal else level
    return table.update(plane, options=options).set_track(plane.number, "skill", level)


def line_up(mission: Mission, teams: Mapping[str, Sequence[Flier]]) -> list[Berth]:
    """Who flies each plane. Personal pilots take the first in the listed order; the rest are dealt round as wingmen."""
    dealt = []
    for entry, player, flier in berths(mission, teams, range(1, len(mission.forces) + 1)):
        options = {**entry.options, "personal": flier is not None}
        if flier:
            options["skill"] = level_in(mission, flier.level)
        dealt.append(Berth(replace(entry, options=options), player, flier))
    return dealt
