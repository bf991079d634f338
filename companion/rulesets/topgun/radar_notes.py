"""What the radar has to say of a plane that needs no answer: why it may not fire, and what it is about to lock."""

from dataclasses import dataclass
from functools import lru_cache

from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import combat, sheet
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import holds, shots, where
from companion.rules.topgun.positions.shots import Found
from companion.rules.topgun.sheet import DRIVEN_OFF, LOCK, SHAKEN, SHOT
from companion.rules.turns import names

WEAPONS = {Weapon.GUN: "Gun", Weapon.MISSILE: "Missile", Weapon.IR: "IR", Weapon.RG: "RG"}
_IN_A_SENTENCE = WEAPONS | {Weapon.GUN: "gun", Weapon.MISSILE: "missile"}
# A seat with more planes than this reads their notes in the list of places, and not among the prompts.
FEW = 3


@dataclass(frozen=True, eq=False)
class _View:
    """A view as a cache's key: that very one, and no other that is equal to it."""

    table: Table

    def __hash__(self) -> int:
        return id(self.table)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _View) and other.table is self.table


def in_arc(table: Table, plane: Plane) -> list[Found]:
    """`shots.in_arc`, which the picture and the prompts of one board both need."""
    return _in_arc(_View(table), plane.number)


@lru_cache(maxsize=64)
def _in_arc(view: _View, number: int) -> list[Found]:
    return shots.in_arc(view.table, view.table.plane(number))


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
    offers = [enemy for enemy in holds.locks_on_offer(table, plane) if not enemy.marker(DRIVEN_OFF)]
    room = max(0, plane.type.whole("locks") - len(plane.marked(LOCK)))
    return offers[:room], offers[room:]


def _refusals(table: Table, plane: Plane) -> list[str]:
    """Why it may not fire at what is in its arc. Targets that share a weapon and a reason share a sentence."""
    refused: dict[tuple[Weapon, str], list[Plane]] = {}
    for shot in in_arc(table, plane):
        weapon = Weapon(shot.aim.weapon)
        if shot.objection and (weapon is Weapon.GUN or plane.count(weapon)):
            refused.setdefault((weapon, _reason(plane, shot)), []).append(table.plane(shot.aim.target))
    in_school = sheet.school(table) is School.FLIGHT
    return [
        f"No {'shot' if in_school else _IN_A_SENTENCE[weapon]} at {names(targets)}: {reason}"
        for (weapon, reason), targets in refused.items()
    ]


def _reason(plane: Plane, shot: Found) -> str:
    """The rules' objection, without the names that the sentence already has."""
    if shot.objection.startswith(f"{plane} is not in the IR zone"):
        return "not in the IR zone."
    if shot.objection == combat.hopeless(shot.quote) and not shot.quote.reason:
        return "it would need more than 12."
    reason = shot.objection.removeprefix(f"{Weapon(shot.aim.weapon).label}: ")
    return reason if reason == shot.objection else reason[0].lower() + reason[1:]
