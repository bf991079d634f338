"""Gnatz modern's lookups."""

from typing import Any

from companion.rules.charts import Charts
from companion.rules.gnatz import gunnery, sheet
from companion.rules.gnatz.charts import CEILING, COMPONENTS, HIGHEST_ECM, MOST_BOXES, SKILLS, WEAPONS
from companion.rules.odds import Quote, Reading, at_least, percent
from companion.rules.sources import Source, weakest
from companion.rulesets.base import Lookup
from companion.rulesets.fields import MOST, Chips, Choice, Number, Toggle
from companion.rulesets.forms import LookupForm

ROW = "gnatz/row_of_four.html"


def longest_reach(charts: Charts) -> int:
    return 6 * max(row.whole("dice") for row in charts["weapons"])


def deflection_field(charts: Charts, highest: int) -> Number:
    shown = [Choice(int(row.key), row.title, row.text("when"), source=row.source()) for row in charts["deflection"]]
    label = f"Deflection (cannon at most {charts['weapons']['cannon'].whole('deflection')})"
    return Number(label, 0, highest, 0, shown, template=ROW, context={"numbers": False})


def _skill(label: str) -> Chips:
    return Chips(label, SKILLS, "average")


class ToHitForm(LookupForm):
    def build(self) -> None:
        self.add("weapon", Chips("Weapon", WEAPONS, template=ROW))
        self.add("range", Number("Range in hexes", 0, MOST, shown=range(1, longest_reach(self.charts) + 1)))
        self.add("altitude_gap", Number("Altitude bands apart", 0, MOST, 0, range(CEILING + 1)))
        self.add("deflection", deflection_field(self.charts, MOST))
        self.add("ecm", Number("Target's ECM", 0, MOST, 0, range(HIGHEST_ECM + 1)))
        self.add("target_skill", _skill("Target's skill"))
        self.add("decoy", Toggle("Chaff or flares", note="The one that matches"))
        self.add("outside_arc", Toggle("Outside the front 60° arc"))


def to_hit(charts: Charts, **shot: Any) -> Quote:
    return gunnery.to_hit(gunnery.Shot(**shot), charts)


def to_hit_as_tapped(charts: Charts, **shot: Any) -> Quote:
    return gunnery.to_hit_as_tapped(gunnery.Shot(**shot), charts)


class OneDieForm(LookupForm):
    roll = Number("Roll of one die", 1, 6)


def location(charts: Charts, roll: int) -> Reading:
    row = charts["location"].at(roll)
    part = charts["components"][row.text("component")]
    boxes = part.whole("boxes")
    data = {"component": part.key, "boxes": boxes}
    return Reading(part.title, data, weakest(row.source(), part.source()), (f"Damage boxes: {boxes}.",))


class DamageForm(LookupForm):
    weapon = Chips("Weapon", WEAPONS, template=ROW)
    component = Chips("Component hit", COMPONENTS)
    filled = Number("Boxes already filled", 0, MOST_BOXES, 0)


def damage(charts: Charts, weapon: str, component: str, filled: int) -> Reading:
    row, part = charts["weapons"][weapon], charts["components"][component]
    dice, points, left = row.whole("damage_dice"), row.whole("damage"), max(0, part.whole("boxes") - filled)
    chance = at_least(left - points, dice)
    amount = f"{dice}D6" if dice else str(points)
    if dice and points:
        amount += f" + {points}"
    data = {"dice": dice, "points": points, "boxes_left": left, "kill_chance": str(chance)}
    source = weakest(row.source("damage_dice", "damage"), part.source())
    if not left:
        return Reading(
            "Already shot down", data, source, (f"All {part.whole('boxes')} of that part's boxes are filled.",)
        )
    return Reading(f"{percent(chance)} to kill", data, source, (f"Damage {amount}. Boxes left: {left}.",))


def skill(charts: Charts, roll: int) -> Reading:
    key = sheet.skill_rolled(roll)
    row, (bonus, source) = charts["skills"][key], sheet.initiative_bonus(key, charts)
    defence = row.whole("defence")
    notes = (
        f"Shots at this pilot need {defence:+d}{_aside(row.source('defence'))}.",
        f"Initiative {bonus:+d}{_aside(source)}.",
    )
    return Reading(SKILLS[key], {"skill": key, "defence": defence, "initiative": bonus}, notes=notes)


def _aside(source: Source) -> str:
    return f" ({source})" if source.mark else ""


class AltitudeForm(LookupForm):
    roll = Number("Roll of two dice", 2, 12)


def altitude(charts: Charts, roll: int) -> Reading:
    return Reading(f"Altitude {roll}", {"altitude": roll}, notes=(f"The bands run from 0 to {CEILING}.",))


class InitiativeForm(OneDieForm):
    skill = _skill("Piloting skill")


def initiative(charts: Charts, roll: int, skill: str) -> Reading:
    bonus, source = sheet.initiative_bonus(skill, charts)
    notes = (f"{SKILLS[skill]} {bonus:+d}.", "The highest moves first. Jets that tie roll again (ruling).")
    data = {"initiative": roll + bonus, "modifier": bonus}
    return Reading(f"Initiative {roll + bonus}", data, source, notes)


LOOKUPS = (
    Lookup("to-hit", "To hit", ToHitForm, to_hit, page_answer=to_hit_as_tapped),
    Lookup("location", "Hit location", OneDieForm, location),
    Lookup("damage", "Damage", DamageForm, damage),
    Lookup("initiative", "Initiative", InitiativeForm, initiative),
    Lookup("skill", "Piloting skill", OneDieForm, skill),
    Lookup("altitude", "Encounter altitude", AltitudeForm, altitude),
)
