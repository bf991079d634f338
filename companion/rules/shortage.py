"""Flying a mission with fewer aircraft than it lists. No rulebook has this: a club may choose it for its campaign."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from companion.rules import engine, own_types
from companion.rules.arrivals import HIDDEN, RESERVE
from companion.rules.charts import AIRCRAFT
from companion.rules.conditions import FLYING, IN_PLAY, STATES, SURVIVED, Count, Planes
from companion.rules.mission_edits import numbers_of, renumbered, with_each
from companion.rules.missions import Layout, Mission, parts_of
from companion.rules.refusals import Refusal
from companion.rules.rulebook import Rulebook


def _planes_in_its_rules(mission: Mission) -> list[Planes]:
    return [part for part in parts_of(replace(mission, layout=Layout())) if isinstance(part, Planes)]


def singled_out(mission: Mission) -> set[int]:
    """The numbers of the planes that the mission knows by their names, so that they cannot take others."""
    named = [part for part in parts_of(mission) if isinstance(part, Planes) and part.name]
    numbered = [planes for planes in _planes_in_its_rules(mission) if planes.number]
    return {number for planes in (*named, *numbered) for number in numbers_of(mission, planes)}


def shortened(rulebook: Rulebook, mission: Mission, losses: Mapping[str, int]) -> Mission:
    """The mission without one aircraft for each of a side's losses: the last listed that it can spare.

    A condition that counted more aircraft than are left counts all that are, so the mission can still be won.
    """
    line_up = _LineUp(rulebook, mission)
    needs, gone = list(line_up.needs()), set[int]()
    for side, lost in losses.items():
        for number in reversed(line_up.aircraft(side)):
            if lost and not any(number in group and len(group - gone) <= least for group, least in needs):
                gone.add(number)
                lost -= 1

    def within_reach(count: Count) -> Count:
        group = line_up.meant_by(count.planes)
        left = len(group - gone)
        return replace(count, at_least=left) if 0 < left < count.at_least <= len(group) else count

    return _without(with_each(mission, Count, within_reach), gone) if gone else mission


class _LineUp:
    def __init__(self, rulebook: Rulebook, mission: Mission) -> None:
        self.rulebook, self.mission = rulebook, mission
        self.types = own_types.charts_for(mission, rulebook.charts)[AIRCRAFT]
        # Some of a game's own states say what a plane is, as "bomber" does. Those hold from the start.
        self.sorts: dict[str, set[int]] = {}
        # A line-up that only the club's charts allow is judged by its sides, types and names alone.
        with suppress(Refusal):
            table = engine.start(rulebook, mission)
            for state in {state for planes in _planes_in_its_rules(mission) for state in planes.states} - set(STATES):
                if found := Planes(states=(state,)).on(table):
                    self.sorts[state] = {plane.number for plane in found}

    def aircraft(self, side: str) -> list[int]:
        """The numbers of the side's planes, but for its ships and ground targets."""
        listed = enumerate(self.mission.forces, 1)
        return [at for at, entry in listed if entry.side == side and self.rulebook.crewed(self.types[entry.type])]

    def meant_by(self, planes: Planes) -> set[int]:
        sorts = (self.sorts[state] for state in planes.states if state in self.sorts)
        return set(numbers_of(self.mission, planes)).intersection(*sorts)

    def needs(self) -> Iterator[tuple[set[int], int]]:
        """Groups of planes, each with how many of it must fly."""
        mission = self.mission
        for side in mission.sides:
            options = {number: mission.forces[number - 1].options for number in self.aircraft(side.key)}
            yield set(options), 1
            yield {number for number, own in options.items() if not (own.get(RESERVE) or own.get(HIDDEN))}, 1
        for planes in _planes_in_its_rules(mission):
            yield self.meant_by(planes), 1
        at_the_start = {FLYING, IN_PLAY, SURVIVED, *self.sorts}
        for part in parts_of((mission.ends_when, mission.outcomes)):
            if isinstance(part, Count) and part.at_most and set(part.planes.states) <= at_the_start:
                # With no more than that, the mission might be over as it began.
                yield self.meant_by(part.planes), part.at_most + 1


def _without(mission: Mission, gone: Collection[int]) -> Mission:
    """The mission as if it had never listed these planes."""
    kept = [number for number in range(1, len(mission.forces) + 1) if number not in gone]
    formations = tuple(
        formation
        for formation in mission.layout.formations
        if any(number in kept for number in numbers_of(mission, formation.planes))
    )
    shorter = replace(
        mission,
        forces=tuple(mission.forces[number - 1] for number in kept),
        layout=replace(mission.layout, formations=formations),
    )
    return renumbered(shorter, {old: new for new, old in enumerate(kept, 1)})
