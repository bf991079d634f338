"""Top Gun's lookups."""

from dataclasses import replace
from typing import Any

from django import forms

from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.odds import Quote, Reading
from companion.rules.sources import Source
from companion.rules.topgun import gunnery, rolls, tailing
from companion.rules.topgun.gunnery import Shot, Weapon
from companion.rules.topgun.maneuvers import CODES, FASTEST, Handling, Plot
from companion.rules.topgun.sheet import HIGHEST_SKILL
from companion.rules.turns import names
from companion.rulesets.base import Lookup
from companion.rulesets.fields import MOST, Chips, Choice, Number, Toggle
from companion.rulesets.forms import LookupForm

PITCH_CHOICES = {"level": "Level", "climb": "Climbing", "dive": "Diving"}
SEAS = [Choice(0, "0", "calm"), Choice(1, "1", "moderate"), Choice(2, "2", "rough")]
RAIN = {"none": "None", "rain": "Rain", "heavy": "Heavy"}
PERKS = (
    "Each level: −1 to hit, one rating above Top End, and +1 to land.",
    "Two special maneuvers in a row.",
    "R turns, whatever the type or damage.",
    "+1 to shots against this pilot.",
)


def angle_field(charts: Charts, initial: int | None) -> Chips:
    """The angles as chips. Which facing earns which is our guess, so a club with the printed chart sees no hints."""
    choices = [
        Choice(int(row.key), row.title)
        if charts.on("printed_charts")
        else Choice(int(row.key), row.title, row.text("when"), source=row.source())
        for row in charts["angles"]
    ]
    return Chips("Target angle", choices, initial, template="topgun/angle.html")


def _skill(label: str) -> Number:
    return Number(label, 0, HIGHEST_SKILL, 0)


class ToHitForm(LookupForm):
    def build(self) -> None:
        self.add("weapon", Chips("Weapon", [(weapon, weapon.label) for weapon in Weapon]))
        self.add("base", Number("Number in the target's hex", 2, 12))
        self.add("angle", angle_field(self.charts, 0))
        self.add("decoy", Toggle("Chaff or flare", note="The one that matches"))
        self.add("afterburner", Toggle("Afterburner", note="IR only"))
        self.add("turns_in_arc", Number("Turns in the gun arc", 1, MOST, 1, range(1, 6)))
        self.add("skill", _skill("Firer's skill"))
        self.add("target_skill", _skill("Target's skill"))
        self.add("pitch", Chips("The firer is", PITCH_CHOICES, "level"))
        self.add("target_level", Number("Target's level against the firer's", -5, 5, 0, range(-2, 3)))


def to_hit(charts: Charts, **shot: Any) -> Quote:
    return gunnery.to_hit(Shot(**shot), charts)


class DamageForm(LookupForm):
    table = Chips("Table", {"school": "Flight School", "gun": "Gun", "missile": "Missile"})
    roll = Number("Roll", 2, 12)
    no_r = Toggle("The target has no R turns to lose")


def damage(charts: Charts, table: str, roll: int, no_r: bool) -> Reading:
    hit = gunnery.damage(table, roll, not no_r, charts)
    data = {name: getattr(hit, name) for name in ("top_end_lost", "loses_r", "destroyed", "result")}
    ejecting = "The pilot may try to eject." if hit.may_eject else "No ejecting."
    notes = (f"Destroyed. {ejecting}",) if hit.destroyed else ()
    return Reading(hit.result, data, hit.source, notes)


class LandingForm(LookupForm):
    top_end_lost = Number("Top End lost", 0, 5, 0)
    weather = Chips("Weather class", SEAS, 0)
    rain = Chips("Rain", RAIN, "none")
    night = Toggle("Night")
    skill = _skill("Skill")
    turns_over = Number("Turns over Combat Fuel", 0, MOST, 0, range(12))


def landing(
    charts: Charts, top_end_lost: int, weather: int, rain: str, night: bool, skill: int, turns_over: int
) -> Quote:
    return rolls.landing(charts, top_end_lost, rolls.Weather(weather, rain, night), skill, turns_over)


class LastMove(Chips):
    """Any code is accepted; the chips offer one of each kind, since only its kind matters."""

    def to_python(self, value: Any) -> Any:
        try:
            plot = Plot.read(value or self.initial)
        except ValueError:
            raise forms.ValidationError("The last move must be a code such as 3-2 or 3-2R.", "invalid") from None
        return plot.code


class ManeuversForm(LookupForm):
    def build(self) -> None:
        self.add("aircraft", Chips("Aircraft", [(row.key, row.title.split()[0]) for row in self.charts[AIRCRAFT]]))
        self.add("speed", Number("Last turn's speed", 1, FASTEST))
        shown = [Choice("", "Full"), *range(1, FASTEST)]
        self.add("top_end", Number("Top End", 1, FASTEST, "", shown))  # type: ignore[arg-type]
        self.add("skill", _skill("Skill"))
        self.add(
            "last", LastMove("Last move", {"5-1": "Ordinary", "3-6": "A rating-6 turn", "6-1": "A special"}, "5-1")
        )

    def clean(self) -> None:
        if "aircraft" in self.cleaned_data:
            type = self.charts[AIRCRAFT][self.cleaned_data["aircraft"]]
            if (self.cleaned_data.get("top_end") or 0) > type.whole("top_end"):
                self.add_error("top_end", f"The {type.title} has a Top End of {type.whole('top_end')} at most.")


def maneuvers(charts: Charts, aircraft: str, speed: int, top_end: int | str, skill: int, last: str) -> Reading:
    type = charts[AIRCRAFT][aircraft]
    fresh = Handling.of(type)
    handling = replace(fresh, top_end=int(top_end or fresh.top_end), speed=speed, skill=skill, last=Plot.read(last))
    legal = [str(plot) for plot in handling.legal()]
    codes = [code for code in CODES if code in legal]
    rows = (" ".join(code for code in codes if code.startswith(str(red))) for red in range(1, 7))
    no_r = " ".join(code for code in codes if f"{code}R" not in legal)
    notes = (*filter(None, rows), f"W on any. R on any{' but ' + no_r if no_r else ''}.")
    source = type.source("top_end", "acc", "brake", "r_turns", "restriction")
    return Reading(f"{len(codes)} legal codes", {"legal": legal}, source, notes)


class SpinForm(LookupForm):
    roll = Chips("Roll", {"wash": "Jet wash", "collision": "Near collision, or both", "recovery": "Recovery"})


def spin(charts: Charts, roll: str) -> Quote:
    failure = "Otherwise it spins: roll a die for its facing."
    if roll == "recovery":
        failure = "It comes out at speed 1 to 3. Otherwise it crashes or, with elevation, drops two levels."
    return replace(rolls.plain_roll(charts, roll), notes=(failure,))


class BailOutForm(LookupForm):
    plane = Chips(
        "The plane is",
        {
            "eject": "Damaged, spinning or out of fuel",
            "wreck": "Destroyed",
            "fatal": "Engine Explodes or Pilot Killed",
            "splash": "In the sea after a failed landing",
        },
    )


def bail_out(charts: Charts, plane: str) -> Quote:
    if plane == "fatal":
        return Quote.forbidden("There is no ejecting from that result.")
    return replace(rolls.plain_roll(charts, plane), notes=("One try. Failure kills the pilot.",))


class SkillForm(LookupForm):
    points = Number("Skill points", 0, MOST, shown=range(0, 65, 5))


def skill(charts: Charts, points: int) -> Reading:
    level = rolls.skill_level(points, charts)
    following = rolls.points_for_level(level + 1, charts)
    notes: tuple[str, ...] = PERKS[:level]
    if following:
        notes += (f"Level {level + 1} at {following} points.",)
    return Reading(
        f"Level {level}", {"level": level, "next_at": following}, charts["skill-levels"].at(level).source(), notes
    )


class TailingForm(LookupForm):
    PLANES = "abcdef"

    def build(self) -> None:
        self.add("planes", Number("Planes", 2, len(self.PLANES), 3))
        for plane in self.PLANES:
            others = [(other, other.upper()) for other in self.PLANES if other != plane]
            self.add(plane, Chips(f"{plane.upper()} tails", [("", "–"), *others], ""))


def tailing_order(charts: Charts, planes: int, **chosen: str) -> Reading:
    tails = {plane.upper(): target.upper() for plane, target in chosen.items() if target}
    everyone = sorted({*TailingForm.PLANES.upper()[:planes], *tails, *tails.values()})
    order = tailing.plotting_order(everyone, tails)
    looped = any(plane in tails for plane in order[0])
    notes = ("Planes that tail one another in a loop plot blind.",) if looped else ()
    return Reading(
        ", then ".join(map(names, order)), {"order": order}, Source.RULING if looped else Source.PRINTED, notes
    )


class BattleTechForm(LookupForm):
    def build(self) -> None:
        ours = [Choice(row.key, row.title, "Top Gun") for row in self.charts["battletech"]]
        self.add(
            "weapon", Chips("Weapon", [*ours, *(Choice(r.key, r.title, "AeroTech") for r in self.charts["aerotech"])])
        )


def battletech(charts: Charts, weapon: str) -> Reading:
    if weapon in charts["aerotech"]:
        row = charts["aerotech"][weapon]
        return Reading(f"Roll on the {row.text('table')} damage table", {"table": row.text("table")}, row.source())
    row = charts["battletech"][weapon]
    note = {
        "gun": "Roll the location, and any strafing, by AeroTech.",
        "missile": "An IR missile still needs the target's IR zone.",
        "bomb": "Carried in place of missiles. It falls in the plane's own hex and harms no other.",
    }[weapon]
    return Reading(f"{row.whole('damage')} points", {"damage": row.whole("damage")}, row.source(), (note,))


LOOKUPS = (
    Lookup("to-hit", "To hit", ToHitForm, to_hit),
    Lookup("damage", "Damage", DamageForm, damage),
    Lookup("landing", "Carrier landing", LandingForm, landing),
    Lookup("maneuvers", "Legal maneuvers", ManeuversForm, maneuvers),
    Lookup("spin", "Spins and recovery", SpinForm, spin),
    Lookup("bail-out", "Bailing out", BailOutForm, bail_out),
    Lookup("skill", "Skill levels", SkillForm, skill),
    Lookup("tailing", "Tailing order", TailingForm, tailing_order),
    Lookup("battletech", "BattleTech weapons", BattleTechForm, battletech),
)
