"""What the radar has to say of a plane that needs no answer: why it may not fire, and what it is about to lock."""

from functools import lru_cache

from companion.rules.pieces import Plane
from companion.rules.same import Same
from companion.rules.table import Table
from companion.rules.topgun import combat, sheet
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import holds, shots, where
from companion.rules.topgun.positions.shots import Barred, Found
from companion.rules.topgun.sheet import DRIVEN_OFF, LOCK, SHAKEN, SHOT
from companion.rules.turns import names

WEAPONS = {Weapon.GUN: "Gun", Weapon.MISSILE: "Missile", Weapon.IR: "IR", Weapon.RG: "RG"}
_IN_A_SENTENCE = WEAPONS | {Weapon.GUN: "gun", Weapon.MISSILE: "missile"}
# A seat with more planes than this reads their notes in the list of places, and not among the prompts.
FEW = 3


def survey(table: Table, plane: Plane) -> tuple[list[Found], list[Barred]]:
    """`shots.survey`, which the list of places and the prompts of one board both need."""
    return _survey(Same(table), plane.number)


@lru_cache(maxsize=64)
def _survey(view: Same[Table], number: int) -> tuple[list[Found], list[Barred]]:
    return shots.survey(view.value, view.value.plane(number))


def may_shoot(table: Table, plane: Plane) -> bool:
    """Whether the plane has yet to choose this turn's shot."""
    return not plane.record(SHOT, table.turn) and (combat.may_declare(table, plane) or combat.may_fire(table, plane))


def are_prompts(table: Table) -> bool:
    return sum(plane.flying and table.controls(plane) for plane in table.planes) <= FEW


def notes(table: Table, plane: Plane) -> str:
    if not (table.controls(plane) and where.judged(table)) or plane.marker(SHAKEN):
        return ""
    sentences = _refusals(table, plane) if may_shoot(table, plane) else []
    if taken := lock_offers(table, plane)[0]:
        sentences.append(f"It locks on to {names(taken)} as the turn ends, unless it fires a missile.")
    return " ".join(sentences)


def lock_offers(table: Table, plane: Plane) -> tuple[list[Plane], list[Plane]]:
    """The locks that the plane will take at the turn's end with no tap, and the others that it could."""
    return _lock_offers(Same(table), plane.number)


@lru_cache(maxsize=64)
def _lock_offers(view: Same[Table], number: int) -> tuple[list[Plane], list[Plane]]:
    table, plane = view.value, view.value.plane(number)
    offers = [enemy for enemy in holds.locks_on_offer(table, plane) if not enemy.marker(DRIVEN_OFF)]
    room = max(0, plane.type.whole("locks") - len(plane.marked(LOCK)))
    return offers[:room], offers[room:]


def _refusals(table: Table, plane: Plane) -> list[str]:
    """Why it may not fire at what is in its arc. Targets that share a weapon and a reason share a sentence."""
    refused: dict[tuple[Weapon, str], list[Plane]] = {}
    found, barred = survey(table, plane)
    for shot in found:
        if shot.objection:
            refused.setdefault((Weapon(shot.aim.weapon), _reason(shot)), []).append(table.plane(shot.aim.target))
    for target, weapon, reason in barred:
        if plane.count(weapon):
            refused.setdefault((weapon, reason[0].lower() + reason[1:]), []).append(target)
    in_school = sheet.school(table) is School.FLIGHT
    return [
        f"No {'shot' if in_school else _IN_A_SENTENCE[weapon]} at {names(targets)}: {reason}"
        for (weapon, reason), targets in refused.items()
    ]


def _reason(shot: Found) -> str:
    too_high = shot.objection == combat.hopeless(shot.quote) and not shot.quote.reason
    return "it would need more than 12." if too_high else shot.objection
