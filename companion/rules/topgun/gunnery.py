"""To hit and damage (rulings 13 to 16, 19 and 20). A shot in play and its lookup both come here."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from companion.rules.charts import Charts
from companion.rules.odds import Modifier, Quote, total
from companion.rules.sources import Source, weakest
from companion.rules.topgun.charts import EFFECTS

PITCHES = {"level": 0, "climb": 1, "dive": -1}
ELUSIVE_FROM = 4


class Weapon(StrEnum):
    GUN = "gun"
    MISSILE = "missile"
    IR = "ir"
    RG = "rg"

    @property
    def label(self) -> str:
        return {"gun": "Gun", "missile": "Missile"}.get(self, f"{self.upper()} missile")

    @property
    def shot(self) -> str:
        """A shot with it, as a sentence says that."""
        return f"an {self.label} shot" if self in (Weapon.IR, Weapon.RG) else f"a {self} shot"

    @property
    def chart(self) -> str:
        """Its column of the firing arc, and its damage table."""
        return "gun" if self is Weapon.GUN else "missile"

    @property
    def decoy(self) -> str:
        """The track of the decoy that works against it, if any."""
        return {"ir": "flares", "rg": "chaff"}.get(self, "")


@dataclass(frozen=True)
class Shot:
    weapon: Weapon
    base: int
    angle: int = 0
    skill: int = 0
    target_skill: int = 0
    turns_in_arc: int = 1
    afterburner: bool = False
    decoy: bool = False
    pitch: str = "level"
    target_level: int = 0
    base_source: Source = Source.PRINTED
    angle_source: Source = Source.PRINTED


def halved(number: int) -> int:
    return (number + 1) // 2


def gun_base(hex_number: int, turns_in_arc: int) -> int:
    """Each further turn on target halves the number, rounding halves up."""
    for _ in range(turns_in_arc - 1):
        hex_number = halved(hex_number)
    return hex_number


def levels_off_aim(pitch: str, target_level: int) -> int:
    return abs(target_level - PITCHES[pitch])


def _base(shot: Shot, charts: Charts) -> Modifier:
    if shot.weapon is Weapon.RG:
        return Modifier(f"Hex {shot.base} halved by lock-on:", halved(shot.base), shot.base_source)
    if shot.weapon is Weapon.GUN and shot.turns_in_arc > 1:
        turns = 2 if charts.on("halve_once") else shot.turns_in_arc
        source = weakest(shot.base_source, Source.RULING if shot.turns_in_arc > 2 else Source.PRINTED)
        return Modifier(f"Hex {shot.base}, turn {shot.turns_in_arc} in arc:", gun_base(shot.base, turns), source)
    return Modifier("Hex", shot.base, shot.base_source)


def to_hit(shot: Shot, charts: Charts) -> Quote:
    off = levels_off_aim(shot.pitch, shot.target_level)
    if off > 1:
        return Quote.forbidden("The target is out of the arc: more than one level from where the plane is aiming.")

    def modifier(key: str, label: str, times: int) -> Modifier:
        row = charts["to-hit"][key]
        return Modifier(label, row.whole("value") * times, row.source())

    base = _base(shot, charts)
    modifiers = [
        Modifier("Head-on" if shot.angle == 5 else "Angle", shot.angle, shot.angle_source),
        modifier("afterburner", "Afterburner", shot.afterburner and shot.weapon is Weapon.IR),
        modifier("decoy", "Chaff" if shot.weapon is Weapon.RG else "Flare", shot.decoy and bool(shot.weapon.decoy)),
        modifier("level", "One level off", off),
        modifier("skill", "Skill", shot.skill),
        modifier("elusive", "Target's skill", shot.target_skill >= ELUSIVE_FROM),
    ]
    return Quote.of(base.value + total(modifiers), 2, base, modifiers)


class Damage(NamedTuple):
    result: str
    top_end_lost: int = 0
    loses_r: bool = False
    destroyed: bool = False
    may_eject: bool = True
    source: Source = Source.PRINTED


def damage(table: str, roll: int, has_r: bool, charts: Charts) -> Damage:
    row = charts[f"{table}-damage"].at(roll)
    effect, lost, source = row.text("effect"), row.whole("lost"), row.source()
    if effect in ("engine", "pilot", "explodes"):
        return Damage(EFFECTS[effect], destroyed=True, may_eject=effect == "explodes", source=source)
    if effect == "lose-r":
        source = weakest(source, Source.RULING)
        if has_r:
            return Damage(f"Lose {lost} Top End and R turns", lost, loses_r=True, source=source)
        lost += 1
    elif effect != "lose":
        return Damage(EFFECTS[effect], source=source)
    return Damage(f"Lose {lost} Top End", lost, source=source)
