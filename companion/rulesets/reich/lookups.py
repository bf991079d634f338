"""Defence of the Reich's lookups."""

from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.odds import Modifier, Quote, Reading
from companion.rules.reich import flying, gunnery, jet, rolls
from companion.rules.reich.aircraft import is_bomber
from companion.rules.reich.charts import GUN_RANGES, SPECIAL_RANGES, figure, marked_figure
from companion.rules.reich.gunnery import MOST_OTHER, SHORT, SITUATIONS, Burst
from companion.rules.reich.rolls import SPECIAL_WEAPONS, Blow, Weapon
from companion.rules.reich.sheet import QUALITIES, USUAL_QUALITY
from companion.rules.sources import Source, weakest
from companion.rulesets.base import Lookup
from companion.rulesets.fields import MOST, Chips, Choice, Number, Toggle
from companion.rulesets.forms import LookupForm


def quality_field(label: str) -> Chips:
    qualities = [Choice(key, key.capitalize(), source=Source.STAND_IN) for key in QUALITIES]
    return Chips(label, qualities, USUAL_QUALITY)


def other_field() -> Number:
    return Number("Any other modifier", -MOST_OTHER, MOST_OTHER, 0, range(-3, 4))


class SpecialWeaponForm(LookupForm):
    weapon = Chips("Weapon", [(weapon, weapon.label) for weapon in SPECIAL_WEAPONS])
    range = Number("Range in hexes", 0, MOST, shown=SPECIAL_RANGES)
    side = Toggle("From the side")


class GunfireForm(LookupForm):
    def build(self) -> None:
        self.add("range", Number("Range in hexes", 0, MOST, shown=GUN_RANGES))
        self.add("guns", Number("Guns' bonus, such as the +3 of 2F+3", -9, 9, 0, range(7)))
        self.add("burst", Chips("Burst", [(row.key, row.title) for row in self.charts["bursts"]], SHORT))
        self.add("heavy_cannon", Toggle("Heavy cannon"))
        for key in SITUATIONS:
            self.add(key, Toggle(self.charts["combat-value"][key].title))
        self.add("armour", Toggle("A bomber firing at a Sturmbock"))
        self.add("stability", Chips("Firer's stability", {letter: letter for letter in "ABC"}, "B"))
        self.add("size", Number("Target's size", -9, 9, 0, range(-3, 4)))
        self.add("other", other_field())


def gunfire(
    charts: Charts, range: int, guns: int, burst: str, stability: str, size: int, other: int, **on: bool
) -> Quote:
    shot = Burst(
        range=range,
        length=burst,
        situations=frozenset(key for key in SITUATIONS if on[key]),
        guns=Modifier("Guns", guns, Source.STAND_IN),
        size=Modifier("Target's size", size),
        other=other,
        stability=stability,
        stability_source=Source.BASE_GAME,
        heavy_cannon=on["heavy_cannon"],
        armour=on["armour"],
    )
    return gunnery.gunfire(shot, charts)


class ChitsForm(LookupForm):
    value = Number("Combat value", -MOST, MOST, shown=[Choice(value, str(value)) for value in range(1, 16)])
    roll = Number("D6", 1, 6)
    heavy_cannon = Toggle("Heavy cannon")
    armour = Toggle("A bomber firing at a Sturmbock")


def chits(charts: Charts, value: int, roll: int, heavy_cannon: bool, armour: bool) -> Reading:
    drawn = gunnery.chits_for(value, roll, charts, heavy_cannon, armour)
    notes = tuple(gunnery.reminders(heavy_cannon, armour))
    data = {"blue": drawn.blue, "red": drawn.red}
    return Reading(drawn.words.capitalize(), data, gunnery.chits_source(value, charts), notes)


def _blow_reading(blow: Blow, *notes: str) -> Reading:
    data = {"bomber_destroyed": blow.bomber_lost, "fighter_destroyed": blow.fighter_lost, "red": blow.chits.red}
    return Reading(blow.words.capitalize(), data, blow.source, notes)


class RocketDamageForm(LookupForm):
    weapon = Chips("Hit by", [(weapon, weapon.label) for weapon in (Weapon.WGR21, Weapon.R4M)])
    roll = Number("D6", 1, 6)


def rocket_damage(charts: Charts, weapon: Weapon, roll: int) -> Reading:
    blow = rolls.wgr21_hit(charts, roll) if weapon is Weapon.WGR21 else rolls.blow_at(charts["r4m-hit"], roll)
    return _blow_reading(blow)


class RammingForm(LookupForm):
    roll = Number("D6", 1, 6, help_text="Only a Sturmbock that cannot fire, in the bomber's hex on the same facing.")


def ramming(charts: Charts, roll: int) -> Reading:
    blow = rolls.blow_at(charts["ramming"], roll)
    notes = []
    if blow.fighter_lost:
        notes.append(f"Its pilot takes {marked_figure(charts, 'bail-out-ram')} off the roll to bail out.")
    notes.append(f"A ram connects {rolls.ramming(charts).percent} of the time.")
    return _blow_reading(blow, *notes)


class TailingForm(LookupForm):
    def build(self) -> None:
        types = self.charts[AIRCRAFT]
        self.add(
            "aircraft", Chips("The tailing fighter", [(row.key, row.title) for row in types if not is_bomber(row)])
        )
        self.add("quality", quality_field("Its pilot"))
        self.add("target", Chips("The target", [(row.key, row.title) for row in types]))
        self.add("target_quality", quality_field("The target's pilot"))


def tailing(charts: Charts, aircraft: str, quality: str, target: str, target_quality: str) -> Reading:
    ours, theirs = charts[AIRCRAFT][aircraft], charts[AIRCRAFT][target]
    allowed = flying.can_tail(ours, QUALITIES.index(quality), theirs, QUALITIES.index(target_quality))
    note = f"The {theirs.title} has no high roll rate, so anyone may."
    if theirs.flag("high_roll"):
        note = f"The {theirs.title} has a high roll rate: it takes another such plane, or a better pilot."
    source = weakest(ours.source("high_roll"), theirs.source("high_roll"))
    return Reading("May tail" if allowed else "May not tail", {"allowed": allowed}, source, (note,))


class EngineCheckForm(LookupForm):
    cause = Chips("The Me262's turn", jet.CAUSES, help_text="After either, draw 1 red chit.")
    damaged = Toggle("The chit shows engine damage")


def engine_check(charts: Charts, cause: str, damaged: bool) -> Reading:
    burns = damaged and cause == jet.TOP_SPEED
    speed, source = figure(charts, "one-engine")
    data = {"engine_lost": damaged, "on_fire": burns, "one_engine_speed": speed}
    if not damaged:
        return Reading("The engines hold", data)
    which = "One engine, picked at random, is destroyed." if burns else "One engine, the player's pick, is destroyed."
    limit = f"On one engine its top speed is {speed}{source.mark}."
    return Reading("On fire" if burns else "Flame-out", data, notes=(which, limit))


class BailOutForm(LookupForm):
    rammed = Toggle("A Sturmbock's pilot, after ramming")


LOOKUPS = (
    Lookup("gunfire", "Gunfire", GunfireForm, gunfire),
    Lookup("special-weapon", "BK5, Wgr21 and R4M", SpecialWeaponForm, rolls.special_weapon),
    Lookup("chits", "Chits for a roll", ChitsForm, chits),
    Lookup("rocket-damage", "Rocket damage", RocketDamageForm, rocket_damage),
    Lookup("tailing", "Who may tail whom", TailingForm, tailing),
    Lookup("ramming", "Ramming", RammingForm, ramming),
    Lookup("engine-check", "Me262 engine check", EngineCheckForm, engine_check),
    Lookup("bail-out", "Bailing out", BailOutForm, rolls.bail_out),
)
