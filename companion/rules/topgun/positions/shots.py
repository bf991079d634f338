"""Every shot that the positions allow."""

from typing import NamedTuple

from companion.rules.odds import Quote
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import aim, combat, sheet
from companion.rules.topgun.aim import Aim
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.positions import where


class Found(NamedTuple):
    """A target in a weapon's arc. The quote counts any decoy that has been shown."""

    aim: Aim
    quote: Quote
    # Why the rules forbid the shot; empty if they allow it.
    objection: str


def in_arc(table: Table, plane: Plane) -> list[Found]:
    """Each enemy in the arc of each of the plane's weapons, allowed or not, the likeliest hit first."""
    if not (where.judged(table) and sheet.fighting(table, plane)):
        return []
    found = []
    for target in sheet.quarry(table, plane):
        seen = where.sight_of(table, plane, target)
        for weapon in aim.weapons(table, plane) if seen and seen.arc_hex else ():
            if shot := aim.on_radar(table, plane, target, weapon):
                quote = combat.quote_for(table, plane, shot, weapon.decoy in combat.dropped(target, table.turn))
                found.append(Found(shot, quote, combat.objection(table, plane, shot)))
    return sorted(found, key=lambda each: -each.quote.chance)


def allowed(table: Table, plane: Plane) -> list[Found]:
    """The shots that the plane could fire or declare now, with only `target` and `weapon` as its choices."""
    if not (combat.may_fire(table, plane) or combat.may_declare(table, plane)):
        return []
    return [found for found in in_arc(table, plane) if not found.objection]


def missile_threats(table: Table, plane: Plane) -> list[tuple[Plane, Found]]:
    """The missiles that could be fired at a plane this turn, each with its firer. It rests on no secret."""
    threats = []
    for enemy in table.enemies(plane):
        for found in in_arc(table, enemy):
            if found.aim.target == plane.number and Weapon(found.aim.weapon).decoy and not found.objection:
                threats.append((enemy, found))
    return threats
