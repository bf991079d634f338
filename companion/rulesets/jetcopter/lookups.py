"""Jetcopters' lookups."""

from dataclasses import replace
from typing import Any

from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.jetcopter import criticals, flight, gunnery, ordnance
from companion.rules.jetcopter.charts import (
    AERODYNAMICS_RESULTS,
    CREWS,
    GEAR_RESULTS,
    ROTOR_RESULTS,
    SEATS,
    effect,
    signed,
)
from companion.rules.jetcopter.gunnery import FLOOR, GROUND, LONGEST_RANGE, ROOF, SIDE, Shot
from companion.rules.jetcopter.sheet import FASTEST, MOST_ROTOR_HITS, NONE
from companion.rules.odds import Quote, Reading, total
from companion.rules.sources import Source, weakest
from companion.rulesets.base import Lookup
from companion.rulesets.fields import MOST, Chips, Choice, Number, Toggle
from companion.rulesets.forms import LookupForm
from companion.rulesets.jetcopter.fields import MOUNTS, altitude_field, modifier_field, other_field

BY_FALL = "fall"


class ToHitForm(LookupForm):
    mount = Chips("The firer's mount", MOUNTS)
    altitude = altitude_field("The target's altitude")
    distance = Number("Distance", 0, MOST, shown=range(1, 15))
    side = Toggle("Side of a standard or large jetcopter")
    cargo = Toggle("Slung cargo")
    accuracy = modifier_field("The weapon's accuracy", range(-1, 6))
    other = other_field()


def to_hit(charts: Charts, **shot: Any) -> Quote:
    return gunnery.to_hit(Shot(**shot), charts)


class FaceForm(LookupForm):
    firer = Chips("The firer is", {"lower": "Lower", "higher": "Higher"})
    roll = Number("Roll", 1, 6)


def face(charts: Charts, firer: str, roll: int) -> Reading:
    hit = gunnery.face_hit(roll, SIDE, FLOOR if firer == "lower" else ROOF)
    return Reading("The side, front or rear" if hit == SIDE else f"The {hit}", {"face": hit})


class DamageForm(LookupForm):
    roll = Number("Roll", 1, 6)
    damage = modifier_field("The weapon's damage", range(14))
    armour = Number("Armour", 0, MOST, 0, range(14))


def damage(charts: Charts, roll: int, damage: int, armour: int) -> Reading:
    hit = gunnery.hit(roll, damage, armour)
    critical = ", and a critical" if hit.critical else ""
    return Reading(f"{hit.points} damage{critical}", hit._asdict(), Source.BASE_GAME)


class ThresholdsForm(LookupForm):
    def build(self) -> None:
        types = self.charts[AIRCRAFT]
        self.add("aircraft", Chips("Jetcopter", [(row.key, row.title) for row in types]))
        self.add("points", Number("Damage points left", 0, max(row.whole("points") for row in types)))

    def clean(self) -> None:
        if "aircraft" in self.cleaned_data:
            type = self.charts[AIRCRAFT][self.cleaned_data["aircraft"]]
            if self.cleaned_data.get("points", 0) > type.whole("points"):
                self.add_error("points", f"{type.title}: it has {type.whole('points')} damage points at most.")


def thresholds(charts: Charts, aircraft: str, points: int) -> Reading:
    type = charts[AIRCRAFT][aircraft]
    passed = gunnery.thresholds_passed(type, points)
    losses = gunnery.threshold_losses(passed, charts)
    data = {loss.label.lower().replace(" ", "_"): loss.value for loss in losses}
    headline = "1 threshold passed" if passed == 1 else f"{passed} thresholds passed"
    return Reading(
        headline=headline if points else "Destroyed",
        data={"thresholds": passed, **data, "destroyed": not points},
        source=type.source("thresholds"),
        notes=tuple(f"{loss.label} {signed(loss)}" for loss in losses if loss.value and points),
    )


class RollForm(LookupForm):
    roll = Number("Roll", 1, 6)


def aerodynamics(charts: Charts, roll: int) -> Reading:
    row = charts["aerodynamics"].at(roll)
    result = row.text("result")
    words = criticals.aerodynamics_words(charts, result)
    return Reading(AERODYNAMICS_RESULTS[result], {"result": result}, row.source(), (words,))


def landing_gear(charts: Charts, roll: int) -> Reading:
    row = charts["landing-gear"].at(roll)
    result = row.text("result")
    return Reading(GEAR_RESULTS[result], {"result": result}, row.source(), (criticals.gear_words(charts, result),))


class CrewForm(RollForm):
    crew = Number("Crew, with the driver", CREWS[0], CREWS[-1])


def crew(charts: Charts, crew: int, roll: int) -> Reading:
    seat, source = charts["crew"].at(roll).figures[f"crew_{crew}"]
    return Reading(SEATS.get(str(seat), "Roll again"), {"result": seat}, source)


class RotorsForm(LookupForm):
    roll = Number("Roll", 2, 12)
    hits = Number("Earlier damaged or severe results", 0, MOST_ROTOR_HITS, 0)
    called = Toggle("Severe rotors, and a control roll calls for the check")


def rotors(charts: Charts, roll: int, hits: int, called: bool) -> Reading:
    modifier = total(criticals.rotor_modifiers(charts, hits, called))
    row = charts["rotors"].at(roll + modifier)
    result = row.text("result")
    odds = {name: str(chance) for name, chance in criticals.rotor_odds(charts, modifier).items()}
    notes = (criticals.rotor_words(charts, result), " ".join(criticals.rotor_odds_words(charts, modifier)))
    data = {"result": result, "modifier": modifier, "odds": odds}
    return Reading(ROTOR_RESULTS[result], data, row.source(), tuple(filter(None, notes)))


class EngineOutForm(LookupForm):
    speed = Number("Speed before the move, mph", 0, FASTEST, shown=range(0, 140, 10))
    manoeuvre = Toggle("It forces a manoeuvre")


def engine_out(charts: Charts, speed: int, manoeuvre: bool) -> Reading:
    slowing, test = effect(charts, "engine-speed"), effect(charts, "engine-altitude")
    control, speed = flight.control_modifier(charts, manoeuvre), max(0, speed + slowing.value)
    return Reading(
        headline=f"{speed} mph, altitude test {signed(test)}",
        data={"speed": speed, "altitude_test": test.value, "control_roll": control.value},
        source=weakest(slowing.source, test.source),
        notes=(f"Then a control roll at {signed(control)}. At ground level, a landing roll.",),
    )


class LandingForm(LookupForm):
    gear = Chips("Landing gear", {NONE: "Sound", **GEAR_RESULTS}, NONE)
    engine_out = Toggle("Engine out")
    helpless = Toggle("Out of control, or no driver")
    no_rotors = Toggle("Rotors destroyed")
    no_crew = Toggle("The whole crew is out")


def landing(
    charts: Charts, gear: str, engine_out: bool, helpless: bool, no_rotors: bool, no_crew: bool = False
) -> Reading:
    if reason := flight.crash_reason(gear, no_rotors, engine_out, helpless, no_crew):
        return Reading("A crash", {"modifier": None, "crash": True}, notes=(reason,))
    modifier = flight.landing_modifier(charts, gear)
    return Reading(f"Landing roll {modifier.value:+d}", {"modifier": modifier.value, "crash": False}, modifier.source)


class BombForm(LookupForm):
    altitude = altitude_field("Dropped from")
    target = altitude_field("The target's altitude", GROUND)


def bomb(charts: Charts, altitude: str, target: str) -> Reading:
    delay = gunnery.bomb_delay(altitude, target, charts)
    if delay is None:
        return Reading("Not allowed", {"delay": None}, notes=(gunnery.bomb_objection(altitude, target, charts),))
    phases = "1 phase" if delay == 1 else f"{delay} phases"
    headline = f"Lands {phases} later" if delay else "Lands at once"
    return Reading(headline, {"delay": delay}, charts["bomb-fall"][altitude].source(target))


class DropRange(Number):
    """A range, or BY_FALL for the one that play starts from."""

    def __init__(self, initial: int | str) -> None:
        by_fall = Choice(BY_FALL, "Its fall", "1 a level", source=Source.STAND_IN)
        super().__init__("Range", 0, MOST, 1, [by_fall, *range(1, LONGEST_RANGE + 1)])
        self.initial = initial

    def to_python(self, value: Any) -> Any:
        return BY_FALL if value == BY_FALL else super().to_python(value)


class DropForm(BombForm):
    weapon = Chips("Weapon", {"bomb": "Bomb", "spikes": "Spikes", "mines": "Mines"}, "bomb")
    distance = DropRange(1)
    moving = Toggle("The target is moving", note="Bombs only")
    other = other_field()


class DropPageForm(DropForm):
    """Starts as the form for a bomb does in play."""

    distance = DropRange(BY_FALL)
    moving = Toggle("The target is moving", True, note="Bombs only")


def drop(
    charts: Charts, altitude: str, target: str, weapon: str, distance: int | str, moving: bool, other: int
) -> Quote:
    if isinstance(distance, str):
        distance = ordnance.usual_range(gunnery.level(altitude) - gunnery.level(target))
    bombing = weapon == "bomb"
    reason = gunnery.bomb_objection(altitude, target, charts) if bombing else gunnery.dump_objection(altitude, target)
    if reason:
        return Quote.forbidden(reason, {"modifier": None})
    row = charts["drops"]["bomb" if bombing else "dump"]
    quote = gunnery.drop_quote(row, target, distance, other, charts, moving and bombing)
    note = "A miss scatters like a grenade." if bombing else "A hit brings a damage roll and a rotor check."
    return replace(quote, notes=(*quote.notes, note))


class PassivesForm(LookupForm):
    altitude = altitude_field("Laid from")


def passives(charts: Charts, altitude: str) -> Reading:
    reason = ordnance.passive_objection(altitude)
    notes = (reason or "Put the counter under the jetcopter.",)
    return Reading("Not allowed" if reason else "Allowed", {"allowed": not reason}, notes=notes)


class ArcsForm(LookupForm):
    def build(self) -> None:
        self.add("mount", Chips("Mount", [(row.key, row.title) for row in self.charts["arcs"]]))


def arcs(charts: Charts, mount: str) -> Reading:
    row = charts["arcs"][mount]
    return Reading(f"{row.title} mount", {"arc": row.text("arc")}, row.source(), (row.text("arc"), charts["arcs"].note))


LOOKUPS = (
    Lookup("to-hit", "To hit", ToHitForm, to_hit),
    Lookup("face", "Which face is hit", FaceForm, face),
    Lookup("damage", "Damage", DamageForm, damage),
    Lookup("thresholds", "Thresholds", ThresholdsForm, thresholds),
    Lookup("aerodynamics", "Aerodynamics critical", RollForm, aerodynamics),
    Lookup("crew", "Crew critical", CrewForm, crew),
    Lookup("landing-gear", "Landing gear critical", RollForm, landing_gear),
    Lookup("rotors", "Rotor check", RotorsForm, rotors),
    Lookup("engine-out", "A move with the engine out", EngineOutForm, engine_out),
    Lookup("landing", "Landing", LandingForm, landing),
    Lookup("bomb", "A bomb's fall", BombForm, bomb),
    Lookup("drop", "To hit with bombs, spikes or mines", DropForm, drop, page_form=DropPageForm),
    Lookup("passives", "Passives", PassivesForm, passives),
    Lookup("arcs", "Arcs of fire", ArcsForm, arcs),
)
