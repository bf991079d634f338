"""Every shot that the positions allow."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.rules.odds import Quote
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import aim, combat, sheet
from companion.rules.topgun.aim import Aim
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import where
from companion.rules.topgun.positions.sight import Sight


class Found(NamedTuple):
    """A target in a weapon's arc. The quote counts any decoy that has been shown."""

    aim: Aim
    quote: Quote
    # Why the rules forbid the shot; empty if they allow it.
    objection: str


class Barred(NamedTuple):
    """A target in the arc of a missile that cannot be fired at it, whatever the odds."""

    target: Plane
    weapon: Weapon
    reason: str


def _sighted(table: Table, plane: Plane) -> Iterator[tuple[Plane, Weapon, Sight]]:
    if not (sheet.fighting(table, plane) and where.judged(table)):
        return
    weapons, in_school = aim.weapons(table, plane), sheet.school(table) is School.FLIGHT
    for target in sheet.quarry(table, plane):
        seen = where.sight_of(table, plane, target)
        for weapon in weapons if seen and seen.arc_hex else ():
            if seen and (in_school or (seen.gun if weapon is Weapon.GUN else seen.missile)):
                yield target, weapon, seen


def _found(table: Table, plane: Plane, target: Plane, weapon: Weapon) -> Found:
    shot = aim.on_radar(table, plane, target, weapon)
    assert shot is not None
    quote = combat.quote_for(table, plane, shot, weapon.decoy in combat.dropped(target, table.turn))
    return Found(shot, quote, combat.objection(table, plane, shot))


def _likeliest_first(found: Iterable[Found]) -> list[Found]:
    return sorted(found, key=lambda each: -each.quote.chance)


def in_arc(table: Table, plane: Plane) -> list[Found]:
    """Each enemy in the arc of each of the plane's weapons, allowed or not, the likeliest hit first."""
    return _likeliest_first(_found(table, plane, target, weapon) for target, weapon, _ in _sighted(table, plane))


def survey(table: Table, plane: Plane, guns: bool = True) -> tuple[list[Found], list[Barred]]:
    """As `in_arc`, but quicker: most missiles are barred, and their odds are not worked out."""
    found, barred = [], []
    for target, weapon, seen in _sighted(table, plane):
        reason = combat.weapon_objection(table, plane, weapon, target.number)
        if not reason and weapon is Weapon.IR and not seen.ir_zone:
            reason = "Not in the IR zone."
        if reason:
            barred.append(Barred(target, weapon, reason))
        elif guns or weapon is not Weapon.GUN:
            found.append(_found(table, plane, target, weapon))
    return _likeliest_first(found), barred


def allowed(table: Table, plane: Plane) -> list[Found]:
    """The shots that the plane could fire or declare now, with only `target` and `weapon` as its choices."""
    if not (combat.may_fire(table, plane) or combat.may_declare(table, plane)):
        return []
    return [found for found in survey(table, plane)[0] if not found.objection]


def missile_threats(table: Table, plane: Plane) -> list[tuple[Plane, Found]]:
    """The missiles that could be fired at a plane this turn, each with its firer. It rests on no secret."""
    threats = []
    for enemy in table.enemies(plane):
        for found in survey(table, enemy, guns=False)[0]:
            if found.aim.target == plane.number and not found.objection:
                threats.append((enemy, found))
    return threats
