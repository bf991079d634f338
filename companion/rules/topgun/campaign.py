"""Cowboys in the Indian Ocean between missions: skill, levels and who flies what (ruling 26)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from companion.rules.call_signs import listed_entry
from companion.rules.charts import Charts
from companion.rules.lineup import Berth as Berth
from companion.rules.lineup import Flier as Flier
from companion.rules.missions import Mission
from companion.rules.pieces import Fate, Plane
from companion.rules.refusals import Refusal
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
    for side in mission.sides:
        planes, fliers = sum(entry.side == side.key for entry in mission.forces), len(teams.get(side.key, ()))
        if not fliers:
            raise Refusal(f"Nobody is flying for the {side.title} team. Add a player, or name a stand-in.")
        if fliers > planes:
            raise Refusal(f"The {side.title} team has {planes} planes for {fliers} pilots. Mark someone as absent.")
    waiting = {side: iter(fliers) for side, fliers in teams.items()}
    dealer = {side: cycle(dict.fromkeys(flier.player for flier in fliers)) for side, fliers in teams.items()}
    berths = []
    for entry in mission.forces:
        if flier := next(waiting[entry.side], None):
            options = {**entry.options, "personal": True, "skill": level_in(mission, flier.level)}
            berths.append(Berth(replace(entry, name=flier.call_sign, options=options), flier.player, flier))
        else:
            wingman = replace(entry, options={**entry.options, "personal": False})
            berths.append(Berth(wingman, next(dealer[entry.side]), None))
    return berths
