"""The flat form of a Top Gun mission that version 0.1 published. Programs may use it; the rules never read it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from companion.rules.conditions import LOST, AnyOf, Condition, Count, Planes, any_of
from companion.rules.missions import Mission, SpecialRule
from companion.rules.outcomes import MostPoints
from companion.rules.topgun import mission_parts as parts
from companion.rules.topgun import special_rules as special
from companion.rules.topgun.cowboys_missions import COWBOYS
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.mission_parts import US, USSR
from companion.rules.topgun.numbered_missions import NUMBERED
from companion.rules.topgun.rolls import Weather
from companion.rules.topgun.special_rules import FAR, HOME

_PRINTED = {mission.key: mission for mission in NUMBERED + COWBOYS}
_LEFT_TO_THE_KEY = ("outcomes", "arrivals", "scoring", "reminders", "layout")


@dataclass(frozen=True)
class Scenario(Mission):
    """A mission whose special rules are summed up in flat fields. Made with no `special_rules`, it goes by those."""

    school: School = School.FLIGHT_DECK
    weather: Weather = field(default_factory=Weather)
    # The Americans may not fire until fired upon.
    hold_fire: bool = False
    # A three-turn lock drives a plane off, and a tailing pilot of skill 4 learns the target's speed.
    harassment: bool = False
    # The Soviets all leave once they have lost this many.
    disengage_at: int = 0
    # Turns that each Soviet plane must stay after it first fires.
    linger: int = 0
    # The rest is for Cowboys in the Indian Ocean. The lowest level of a player's own pilot:
    pilot_floor: int = 0
    acceptable_losses: Mapping[str, int] = field(default_factory=dict)
    # Losing every plane of this type is unacceptable too.
    vital_type: str = ""
    # The side that must cross the map. Its enemy then retreats by the far edge as well.
    crossing: str = ""
    # The side that earns exit bonuses, and the type that earns one by the far edge.
    bonus_side: str = ""
    bonus_type: str = ""

    def __post_init__(self) -> None:
        if self.special_rules:
            return
        terms: dict[str, object] = {"special_rules": tuple(_special_rules(self))}
        # What the flat fields cannot say comes from the printed mission with the same key.
        if not self.outcomes and (namesake := _PRINTED.get(self.key)):
            terms |= {name: getattr(namesake, name) for name in _LEFT_TO_THE_KEY}
        elif not self.outcomes and self.cowboys:
            terms["outcomes"] = (MostPoints(),)
        for name, value in terms.items():
            object.__setattr__(self, name, value)

    @property
    def cowboys(self) -> bool:
        return bool(self.pilot_floor)


def _special_rules(flat: Scenario) -> Iterator[SpecialRule]:
    yield special.Schooling(flat.school)
    yield special.Carrier(US, flat.weather)
    if flat.hold_fire:
        yield parts.tomcats_hold_fire(enemy="MiG")
    if flat.harassment:
        yield special.Harassment()
    if flat.disengage_at:
        yield parts.migs_disengage(flat.disengage_at)
    if flat.linger:
        yield special.Linger(USSR, flat.linger)
    for side in flat.acceptable_losses:
        yield parts.past_acceptable_losses(side, _unacceptable(flat, side), FAR if flat.crossing else HOME)
    if flat.cowboys:
        yield special.PersonalPilots(flat.pilot_floor)
        yield from _exits(flat)
    if namesake := _PRINTED.get(flat.key):
        yield from namesake.rules_of(special.Stalemate)
        yield from namesake.rules_of(special.StartsTailing)
        yield from namesake.rules_of(special.Starts)
        yield from _bonuses(flat, namesake)


def _unacceptable(flat: Scenario, side: str) -> Condition:
    too_many = parts.lost(side, at_least=flat.acceptable_losses[side] + 1)
    vital = sum((entry.side, entry.type) == (side, flat.vital_type) for entry in flat.forces)
    return any_of(too_many, Count(Planes(side, flat.vital_type, states=(LOST,)), vital)) if vital else too_many


def _exits(flat: Scenario) -> Iterator[SpecialRule]:
    if flat.crossing:
        yield special.Exits(Planes(flat.crossing), (FAR, HOME) if flat.crossing == flat.bonus_side else (FAR,))
    if flat.bonus_type:
        yield special.Exits(Planes(type=flat.bonus_type), (FAR, HOME))
    yield special.Exits(Planes(), (HOME,))


def _bonuses(flat: Scenario, namesake: Mission) -> Iterator[SpecialRule]:
    for rule in namesake.rules_of(special.ExitBonus) if flat.bonus_side else ():
        planes = replace(rule.bonus.planes, side=flat.bonus_side, type=flat.bonus_type if rule.edge else "")
        yield replace(rule, bonus=replace(rule.bonus, planes=planes))


def as_scenario(mission: Mission) -> Scenario:
    """The same mission, with as much of it summed up as the flat fields can hold."""
    if isinstance(mission, Scenario):
        return mission
    summary: dict[str, Any] = {}
    for rule in mission.special_rules:
        summary |= _summed_up(rule)
    limits = [rule for rule in mission.rules_of(special.Withdrawal) if rule.edge]
    summary["acceptable_losses"] = {rule.planes.side: _losses_in(rule.when) - 1 for rule in limits}
    return Scenario(**{each.name: getattr(mission, each.name) for each in fields(Mission)} | summary)


def _summed_up(rule: SpecialRule) -> dict[str, Any]:
    match rule:
        case special.Schooling():
            return {"school": rule.school}
        case special.Carrier():
            return {"weather": rule.weather}
        case special.HoldFire():
            return {"hold_fire": True}
        case special.Harassment():
            return {"harassment": True}
        case special.Linger():
            return {"linger": rule.turns}
        case special.PersonalPilots():
            return {"pilot_floor": rule.lowest_level}
        case special.Withdrawal(edge=""):
            return {"disengage_at": _losses_in(rule.when)}
        case special.Withdrawal(when=AnyOf(conditions=(_, Count() as vital))):
            return {"vital_type": vital.planes.type}
        case special.Exits() if rule.planes.side:
            return {"crossing": rule.planes.side}
        case special.ExitBonus() if rule.edge:
            return {"bonus_side": rule.bonus.planes.side, "bonus_type": rule.bonus.planes.type}
    return {}


def _losses_in(when: Condition) -> int:
    """The number of losses at which a withdrawal begins; 0 if it does not go by a count."""
    first = when.conditions[0] if isinstance(when, AnyOf) else when
    return first.at_least if isinstance(first, Count) else 0
