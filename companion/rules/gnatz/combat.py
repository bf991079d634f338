"""A shot: declared, answered by the defender, then rolled. Without a phone to wait for, all three are one action."""

from dataclasses import replace
from typing import NamedTuple

from companion.rules.dice import Dice
from companion.rules.gnatz import damage, gunnery, initiative, sheet
from companion.rules.gnatz.charts import ANY_SHOTS, WEAPONS
from companion.rules.gnatz.gunnery import Shot
from companion.rules.gnatz.sheet import ALTITUDE, DECLARATION, FIRED, PLOT
from companion.rules.odds import Quote
from companion.rules.pieces import Plane, Shown
from companion.rules.table import Table


class Aim(NamedTuple):
    """What the firer reads off the table. `decoy` is None until the defender has answered."""

    target: int
    weapon: str
    range: int
    deflection: int = 0
    altitude_gap: int = 0
    decoy: bool | None = None


class InFlight(NamedTuple):
    firer: Plane
    target: Plane
    aim: Aim

    @property
    def awaited(self) -> Plane:
        return self.target if self.aim.decoy is None else self.firer


def in_flight(table: Table) -> InFlight | None:
    """The missile that has been declared and not yet rolled. There is never more than one."""
    for plane in table.planes:
        if record := plane.record(DECLARATION, table.turn):
            aim = Aim(**record.data)
            return InFlight(plane, table.plane(aim.target), aim)
    return None


def altitude_gap(plane: Plane, target: Plane) -> int:
    return abs(plane.count(ALTITUDE) - target.count(ALTITUDE))


def altitudes_known(table: Table, *planes: Plane) -> bool:
    return all(plane.record(PLOT, table.turn) for plane in planes)


def decoy_for(table: Table, target: Plane, weapon: str) -> str:
    """The decoy that the target could drop against this weapon, if it has one left."""
    decoy = gunnery.decoy_against(weapon, table.charts)
    return decoy if target.count(decoy) else ""


def defender_answers(table: Table, target: Plane, weapon: str) -> bool:
    return table.on_phone(target) and bool(decoy_for(table, target, weapon))


def quote(table: Table, aim: Aim) -> Quote:
    """The shot's odds. Until the defender has answered, a note gives those against a decoy."""
    target = table.plane(aim.target)
    deflection = min(aim.deflection, table.charts["weapons"][aim.weapon].whole("deflection"))
    skill = sheet.skill_of(target)
    shot = Shot(aim.weapon, aim.range, aim.altitude_gap, deflection, target.count("ecm"), skill, bool(aim.decoy))
    odds = gunnery.to_hit(shot, table.charts)
    if aim.decoy is None and odds.chance and (decoy := decoy_for(table, target, aim.weapon)):
        fooled = gunnery.with_decoy(shot, table.charts)
        return replace(odds, notes=(*odds.notes, f"If {target} drops {decoy}: {fooled.percent}."))
    return odds


def is_armed(plane: Plane) -> bool:
    return any(map(plane.count, WEAPONS))


def is_free_to_act(table: Table, plane: Plane) -> bool:
    return initiative.has_the_move(table, plane) and not in_flight(table)


def may_fire(table: Table, plane: Plane) -> bool:
    return is_free_to_act(table, plane) and bool(table.enemies(plane))


def timing_objection(table: Table, plane: Plane) -> str:
    if plane.record(FIRED, table.turn) and not table.charts.on(ANY_SHOTS):
        return f"{plane} has had its one shot this move."
    return f"{plane} has finished its move." if initiative.has_moved(table, plane) else ""


def fire(table: Table, plane: Plane, dice: Dice, aim: Aim) -> Table:
    target, name = table.plane(aim.target), WEAPONS[aim.weapon]
    clear = quote(table, aim._replace(decoy=False))
    table = table.forbid(timing_objection(table, plane))
    table = table.forbid(None if plane.count(aim.weapon) else f"{plane} has no {name} left.")
    table = table.forbid(None if clear.chance else f"Out of reach: {clear.dice}D6 cannot make {clear.needs}.")
    table = initiative.pass_to(table, plane).spend(plane, aim.weapon).write(plane, FIRED, {}, Shown.OPEN)
    table = table.announce(f"{plane} fires {name} at {target}, range {aim.range}.")
    if defender_answers(table, target, aim.weapon):
        return table.write(plane, DECLARATION, aim._replace(decoy=None)._asdict(), Shown.OPEN)
    return _resolve(_drop_decoy(table, aim) if aim.decoy else table, plane, dice, aim)


def must_defend(table: Table, plane: Plane) -> bool:
    shot = in_flight(table)
    return shot is not None and shot.aim.decoy is None and shot.target.number == plane.number


def defend(table: Table, plane: Plane, dice: Dice, decoy: bool) -> Table:
    shot = in_flight(table)
    assert shot is not None
    aim = shot.aim._replace(decoy=decoy)
    table = _drop_decoy(table, aim) if decoy else table.announce(f"{plane} drops no decoy.")
    if not quote(table, aim).chance:
        return _resolve(table.erase(shot.firer, DECLARATION), shot.firer, dice, aim)
    return table.write(shot.firer, DECLARATION, aim._asdict(), Shown.OPEN)


def must_roll(table: Table, plane: Plane) -> bool:
    shot = in_flight(table)
    return shot is not None and shot.aim.decoy is not None and shot.firer.number == plane.number


def roll_shot(table: Table, plane: Plane, dice: Dice) -> Table:
    shot = in_flight(table)
    assert shot is not None
    return _resolve(table.erase(plane, DECLARATION), plane, dice, shot.aim)


def forget_lost_shot(table: Table) -> Table:
    """Adjust can take the firer or the target out of the sky while a missile waits."""
    shot = in_flight(table)
    if shot is None or (shot.firer.flying and shot.target.flying):
        return table
    return table.erase(shot.firer, DECLARATION).announce(f"The shot at {shot.target} is lost.")


def _drop_decoy(table: Table, aim: Aim) -> Table:
    decoy = gunnery.decoy_against(aim.weapon, table.charts)
    return table.spend(aim.target, decoy).announce(f"{table.plane(aim.target)} drops {decoy}.")


def _resolve(table: Table, firer: Plane, dice: Dice, aim: Aim) -> Table:
    odds = quote(table, aim)
    if not odds.chance:
        return table.announce(f"A miss: {odds.dice}D6 cannot make {odds.needs}.")
    roll, hit = dice.test("hit", "To hit", odds, by=firer)
    result = "a hit" if hit else "a miss"
    table = table.announce(f"Needs {odds.needs}{odds.mark} on {odds.dice}D6, rolls {roll}: {result}.")
    return damage.take_hit(table, dice, firer, table.plane(aim.target), aim.weapon) if hit else table


def may_drop_bomb(table: Table, plane: Plane) -> bool:
    return bool(plane.count("bombs")) and is_free_to_act(table, plane)


def drop_bomb(table: Table, plane: Plane, dice: Dice) -> Table:
    """The rulebook names bombs but gives them no rules, so they are only counted."""
    return table.spend(plane, "bombs").announce(f"{plane} drops a bomb, and has {plane.count('bombs') - 1} left.")
