"""The target acquisition roll: one sum for the lookup, the preview and the shot itself."""

from dataclasses import dataclass, replace

from companion.rules.charts import Charts
from companion.rules.gnatz.charts import MOST_DEFLECTION, SKILLS
from companion.rules.odds import Modifier, Quote, total
from companion.rules.sources import Source


@dataclass(frozen=True)
class Shot:
    weapon: str
    range: int
    altitude_gap: int = 0
    deflection: int = 0
    ecm: int = 0
    target_skill: str = "average"
    decoy: bool = False
    outside_arc: bool = False


def decoy_against(weapon: str, charts: Charts) -> str:
    """The track of the decoy that fools this weapon, or "" if none does."""
    decoy = charts["weapons"][weapon].text("decoy")
    return "" if decoy == "none" else decoy


def to_hit(shot: Shot, charts: Charts) -> Quote:
    """The shot's odds. The dice must reach the range, plus everything that hinders the shot."""
    weapon, skill = charts["weapons"][shot.weapon], charts["skills"][shot.target_skill]
    decoy = decoy_against(shot.weapon, charts) if shot.decoy else ""
    dice = weapon.whole("dice") - (1 if decoy else 0)
    if shot.outside_arc:
        return Quote.forbidden("The target must be in the front 60° arc.", {"dice": dice})
    if shot.deflection > (most := weapon.whole("deflection")):
        return Quote.forbidden(f"{weapon.title} deflection is at most {most}.", {"dice": dice})
    modifiers = (
        Modifier("Range", shot.range),
        Modifier("Altitude", shot.altitude_gap),
        Modifier("Deflection", shot.deflection),
        Modifier("ECM", shot.ecm if weapon.flag("ecm") else 0, weapon.source("ecm")),
        Modifier(SKILLS[shot.target_skill], skill.whole("defence"), skill.source("defence")),
    )
    notes = [f"One die fewer for {decoy}."] if decoy else []
    if (source := weapon.source("dice", "decoy")) is not Source.PRINTED:
        notes.append(f"The {weapon.title}'s dice or decoy: {source.meaning}.")
    return Quote.of(total(modifiers), dice, modifiers=modifiers, notes=notes, extra={"dice": dice})


def to_hit_as_tapped(shot: Shot, charts: Charts) -> Quote:
    """The shot's odds, where deflection is the angle on the target: one past the weapon's most counts as that most."""
    weapon = charts["weapons"][shot.weapon]
    most = weapon.whole("deflection")
    if not most < shot.deflection <= MOST_DEFLECTION:
        return to_hit(shot, charts)
    odds = to_hit(replace(shot, deflection=most), charts)
    return replace(odds, notes=(*odds.notes, f"{weapon.title} deflection counts as {most} at most."))


def with_decoy(shot: Shot, charts: Charts) -> Quote:
    return to_hit_as_tapped(replace(shot, decoy=True), charts)
