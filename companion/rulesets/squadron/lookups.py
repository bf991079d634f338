"""Flight Squadron's lookups."""

from dataclasses import replace
from typing import Any

from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.odds import Quote, Reading, percent
from companion.rules.sources import weakest
from companion.rules.squadron import losses, rolls, strikes
from companion.rules.squadron.aircraft import GROUND_LEVEL, MOST_AA_SITES, SIZES, TOP_LEVEL, flies, inches
from companion.rules.squadron.charts import CLIMBS_ADD_UP
from companion.rules.squadron.flight import (
    LOOP_FACINGS,
    MOST_POINTS,
    REVERSED,
    Attitude,
    Order,
    Pitch,
    Stunt,
    fly,
    turn_points,
)
from companion.rules.squadron.mounts import CALIBRES
from companion.rules.squadron.sheet import STARTING_LEVEL
from companion.rulesets.base import Lookup
from companion.rulesets.fields import Chips, Choice, Number, Toggle
from companion.rulesets.forms import LookupForm
from companion.rulesets.squadron.attack_forms import clock_field
from companion.rulesets.squadron.flying_forms import turn_label

LOWEST_FLYING = GROUND_LEVEL + 1


class ToHitForm(LookupForm):
    def build(self) -> None:
        self.add("firer", Chips("Firer", [(row.key, row.title) for row in self.charts["firers"]]))
        self.add("clock", clock_field(self.charts))
        self.add("close", Toggle("Half range, same level"))
        self.add("inverted", Toggle("Firer inverted"))
        self.add("cloud", Toggle("Cloud in the way"))
        engines = ("1 engine", "2 or 3 engines", "4 or more")
        sizes = [Choice(key, title, note) for (key, title), note in zip(SIZES.items(), engines, strict=True)]
        self.add("size", Chips("Target", sizes, "normal"))


def to_hit(charts: Charts, **shot: Any) -> Quote:
    return rolls.to_hit(charts, rolls.Shot(**shot))


class DamageForm(LookupForm):
    gun = Chips("Gun", CALIBRES)


def damage(charts: Charts, gun: str) -> Quote:
    row = charts["guns"][gun]
    reach, points = row.whole("range"), row.whole("points")
    done = losses.points(points) + row.source("points").mark
    note = f"One die for each hit, doing {done}. Range {inches(reach)}{row.source('range').mark}."
    return replace(rolls.gun_damage(charts, gun), notes=(note,), extra={"range": reach, "points": points})


class OrderForm(LookupForm):
    def build(self) -> None:
        self.add("aircraft", Chips("Aircraft", [(row.key, row.title) for row in self.charts[AIRCRAFT] if flies(row)]))
        self.add("pitch", Chips("Move", [(pitch, pitch.title()) for pitch in Pitch], Pitch.LEVEL))
        turns = [Choice(turn, turn_label(turn) if turn else "0") for turn in range(-8, 9)]
        self.add("turn", Number("Turn, in points", -MOST_POINTS, MOST_POINTS, 0, turns))
        self.add("stunt", Chips("Aerobatics", [(stunt, stunt.label) for stunt in Stunt], Stunt.NONE))
        self.add("facing", Number("A loop comes out facing", LOOP_FACINGS[0], LOOP_FACINGS[-1], REVERSED))
        self.add("level", Number("Level before the move", GROUND_LEVEL, TOP_LEVEL, STARTING_LEVEL))


def order(charts: Charts, aircraft: str, level: int, **written: Any) -> Reading:
    type = charts[AIRCRAFT][aircraft]
    flight = fly(type, Attitude(level), Order(**written), charts.on(CLIMBS_ADD_UP))
    most, ceiling = turn_points(type, flight.order.pitch), type.whole("ceiling")
    reason = f"The {type.title} has a ceiling of level {ceiling}." if level > ceiling else flight.objection
    if reason:
        return Reading("Not allowed", {"legal": False, "reason": reason, "turn_points": most}, flight.source, (reason,))
    data = {
        "legal": True,
        "turn_points": most,
        "distance": flight.distance,
        "turns_at": list(map(float, flight.turns_at)),
        "loop_at": flight.loop_at,
        "roll_at": flight.roll_at,
        "level": flight.end.level,
        "inverted": flight.end.inverted,
        "stalls": flight.stalls,
    }
    return Reading(str(flight.order), data, flight.source, (flight.words, f"Turn points allowed: {most}."))


class StallForm(LookupForm):
    level = Number("Level", LOWEST_FLYING, TOP_LEVEL)


def stall(charts: Charts, level: int) -> Reading:
    chance = rolls.stall_crash_chance(charts, level)
    ends = [rolls.level_after_stall(charts, level, roll) for roll in range(1, 7)]
    notes = []
    for end in dict.fromkeys(ends):
        faces = ", ".join(str(roll) for roll, each in enumerate(ends, 1) if each == end)
        notes.append(f"{faces}: it crashes." if end == GROUND_LEVEL else f"{faces}: down to level {end}.")
    data = {"crash_chance": str(chance), "levels": ends}
    source = weakest(*(row.source() for row in charts["stall"]))
    return Reading(f"{percent(chance)} to crash", data, source, tuple(notes))


class BombForm(LookupForm):
    level = Number("Level after the move", LOWEST_FLYING, TOP_LEVEL)
    diving = Toggle("Diving")
    cloud = Toggle("In or through cloud")


def bomb(charts: Charts, level: int, diving: bool, cloud: bool) -> Quote:
    return replace(
        rolls.bomb(charts, level, diving, cloud), notes=("One die a bomb, on a straight run over the target.",)
    )


class TorpedoForm(LookupForm):
    level = Number("Level after the move", LOWEST_FLYING, TOP_LEVEL, LOWEST_FLYING)
    cloud = Toggle("In or through cloud")


def torpedo(charts: Charts, level: int, cloud: bool) -> Quote:
    if reason := rolls.torpedo_objection(charts, level, cloud):
        return Quote.forbidden(reason)
    return replace(rolls.torpedo(charts), notes=(rolls.torpedo_run(charts),))


class ShipHitForm(LookupForm):
    roll = Number("Roll", 1, 6)
    points = Number("The weapon's points", 1, 4, 1, help_text="A bomb§ or a torpedo does 1, and a double torpedo 2.")


def ship_hit(charts: Charts, roll: int, points: int) -> Reading:
    done = rolls.ship_damage(charts, points, roll)
    return Reading(strikes.hit_words(points, done).capitalize(), {"damage": done}, charts["ship-hit"].at(roll).source())


class AAForm(LookupForm):
    sites = Number("Sites", 1, MOST_AA_SITES, 1)
    level = Number("Target's level", GROUND_LEVEL, TOP_LEVEL, LOWEST_FLYING)
    cloud = Toggle("Cloud in the way")


def aa(charts: Charts, sites: int, level: int, cloud: bool) -> Quote:
    dice = sites * rolls.figure(charts, "aa", "dice").value
    if reason := rolls.aa_objection(charts, level, cloud):
        return Quote.forbidden(reason, {"dice": dice, "damage_chance": "0"})
    chance, needs = rolls.aa_damage_chance(charts, dice), rolls.aa_damage(charts).needs
    notes = (f"Roll {dice} dice. Each hit then needs {needs}+: {percent(chance)} to do damage.", rolls.aa_reach(charts))
    return replace(rolls.aa_hit(charts), notes=notes, extra={"dice": dice, "damage_chance": str(chance)})


LOOKUPS = (
    Lookup("to-hit", "To hit", ToHitForm, to_hit),
    Lookup("damage", "Gun range and damage", DamageForm, damage),
    Lookup("order", "Check an order", OrderForm, order),
    Lookup("stall", "Stall", StallForm, stall),
    Lookup("bomb", "Bombs", BombForm, bomb),
    Lookup("torpedo", "Torpedoes", TorpedoForm, torpedo),
    Lookup("ship-hit", "A hit on a ship", ShipHitForm, ship_hit),
    Lookup("aa", "Anti-aircraft guns", AAForm, aa),
)
