"""A shot: declared, answered by the defender, then rolled. Without a phone to wait for, all three are one action."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from companion.rules import checks, conditions
from companion.rules.dice import Dice
from companion.rules.gnatz import damage, gunnery, initiative, sheet
from companion.rules.gnatz.charts import ANY_SHOTS, CEILING, MOST_DEFLECTION, WEAPONS
from companion.rules.gnatz.gunnery import Shot
from companion.rules.gnatz.sheet import ALTITUDE, DECLARATION, FIRED, GAPS_GIVEN, PLOT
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
        """The jet whose player must act next: the target to answer, and then the firer to roll."""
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


def usual_gap(table: Table, plane: Plane, target: Plane) -> int:
    """The altitude gap that the players gave for this pair earlier in the turn, or else the one on the sheets.

    An altitude holds for a whole turn. A given gap lapses when a sheet's altitude changes, or both jets have plotted.
    """
    given = _gaps_given(table, plane).get(str(target.number))
    sheets = [plane.count(ALTITUDE), target.count(ALTITUDE)]
    if given and given["sheets"] == sheets and not altitudes_known(table, plane, target):
        return int(given["gap"])
    return altitude_gap(plane, target)


def _gaps_given(table: Table, plane: Plane) -> Mapping[str, Any]:
    record = plane.record(GAPS_GIVEN, table.turn)
    return record.data if record else {}


def _keep_gap(table: Table, plane: Plane, target: Plane, gap: int) -> Table:
    if gap == usual_gap(table, plane, target):
        return table
    for one, other in ((plane, target), (target, plane)):
        given = {"gap": gap, "sheets": [one.count(ALTITUDE), other.count(ALTITUDE)]}
        table = table.write(one, GAPS_GIVEN, {**_gaps_given(table, one), str(other.number): given}, Shown.OPEN)
    return table


def decoy_for(table: Table, target: Plane, weapon: str) -> str:
    """The decoy that the target could drop against this weapon, or "" if none works or none is left."""
    decoy = gunnery.decoy_against(weapon, table.charts)
    return decoy if target.count(decoy) else ""


def defender_answers(table: Table, target: Plane, weapon: str) -> bool:
    return table.on_phone(target) and bool(decoy_for(table, target, weapon))


def decoy_entered_by_firer(table: Table, target: Plane, weapon: str) -> str:
    """The decoy that the shot itself may say is dropped, as the target has no phone to answer on; or else ""."""
    return "" if table.on_phone(target) else decoy_for(table, target, weapon)


def quote(table: Table, aim: Aim) -> Quote:
    """The shot's odds. Until the defender has answered, a note gives those against a decoy."""
    target = table.plane(aim.target)
    shot = Shot(
        weapon=aim.weapon,
        range=aim.range,
        altitude_gap=aim.altitude_gap,
        deflection=aim.deflection,
        ecm=target.count("ecm"),
        target_skill=sheet.skill_of(target),
        decoy=bool(aim.decoy),
    )
    odds = gunnery.to_hit_as_tapped(shot, table.charts)
    if aim.decoy is None and odds.chance and (decoy := decoy_for(table, target, aim.weapon)):
        fooled = gunnery.with_decoy(shot, table.charts)
        return replace(odds, notes=(*odds.notes, f"If {target} drops {decoy}: {fooled.percent}."))
    return odds


def is_armed(plane: Plane) -> bool:
    return any(map(plane.count, WEAPONS))


def is_free_to_act(table: Table, plane: Plane) -> bool:
    return initiative.has_the_move(table, plane) and not in_flight(table)


def require_free_to_act(table: Table, plane: Plane) -> None:
    sheet.require_game_on(table)
    checks.require(plane.flying, f"{plane} is not flying.")
    checks.require(not in_flight(table), "A missile is in the air. Finish that shot first.")
    checks.require(is_free_to_act(table, plane), f"It is not {plane}'s move.")


def may_fire(table: Table, plane: Plane) -> bool:
    return is_free_to_act(table, plane) and bool(table.enemies(plane))


def timing_objection(table: Table, plane: Plane) -> str:
    """Why a shot by this jet would have to be forced, or "" if it is in good time."""
    if plane.record(FIRED, table.turn) and not table.charts.on(ANY_SHOTS):
        return f"{plane} has had its one shot this move."
    return f"{plane} has finished its move." if initiative.has_moved(table, plane) else ""


def aim_and_fire(
    table: Table,
    plane: Plane,
    dice: Dice,
    target: int,
    weapon: str,
    range: int,
    deflection: int = 0,
    altitude_gap: int | None = None,
    decoy: bool = False,
) -> Table:
    """`fire`, with a command's choices. With no `altitude_gap`, it is the `usual_gap`."""
    plane = table.plane(plane)
    if altitude_gap is None:
        altitude_gap = usual_gap(table, plane, _checked_target(table, plane, target))
    aim = Aim(
        target=target,
        weapon=weapon,
        range=range,
        deflection=deflection,
        altitude_gap=altitude_gap,
        decoy=checks.yes_or_no("The decoy", decoy),
    )
    return fire(table, plane, dice, aim)


def _checked_target(table: Table, plane: Plane, target: int) -> Plane:
    """The enemy with this number. Refuses unless the jet may fire at it now."""
    require_free_to_act(table, plane)
    checks.require(may_fire(table, plane), f"{plane} has no enemy to fire at.")
    return checks.plane_among("The target", target, table.enemies(plane))


def _checked_aim(table: Table, plane: Plane, aim: Aim) -> Aim:
    """The aim, less a decoy that could not matter. Refuses any choice that is not open."""
    target = _checked_target(table, plane, aim.target)
    checks.one_of("The weapon", aim.weapon, WEAPONS)
    checks.whole_number("The range", aim.range, 0, checks.MOST)
    checks.whole_number("The deflection", aim.deflection, 0, MOST_DEFLECTION)
    checks.whole_number("The altitude gap", aim.altitude_gap, 0, CEILING)
    if altitudes_known(table, plane, target):
        gap = altitude_gap(plane, target)
        checks.require(aim.altitude_gap == gap, f"Both jets have plotted, so the altitude gap is {gap}.")
    dropped = aim.decoy is not None and checks.yes_or_no("The decoy", aim.decoy)
    if not dropped or not gunnery.decoy_against(aim.weapon, table.charts):
        return aim._replace(decoy=None)
    _require_decoy(table, target, aim.weapon)
    checks.require(decoy_entered_by_firer(table, target, aim.weapon), f"{target}'s own player chooses its decoy.")
    return aim


def _require_decoy(table: Table, target: Plane, weapon: str) -> None:
    decoy = gunnery.decoy_against(weapon, table.charts)
    checks.require(decoy_for(table, target, weapon), f"{target} has no {decoy} left.")


def fire(table: Table, plane: Plane, dice: Dice, aim: Aim) -> Table:
    plane = table.plane(plane)
    aim = _checked_aim(table, plane, aim)
    target, name = table.plane(aim.target), WEAPONS[aim.weapon]
    clear = quote(table, aim._replace(decoy=False))
    table = table.forbid(timing_objection(table, plane))
    table = table.forbid(None if plane.count(aim.weapon) else f"{plane} has no {name} left.")
    table = table.forbid(None if clear.chance else f"Out of reach: {clear.dice}D6 cannot make {clear.needs}.")

    table = initiative.pass_to(table, plane).spend(plane, aim.weapon).write(plane, FIRED, {}, Shown.OPEN)
    table = conditions.note_fire(_keep_gap(table, plane, target, aim.altitude_gap), plane)
    table = table.announce(f"{plane} fires {name} at {target}, range {aim.range}.")
    if defender_answers(table, target, aim.weapon):
        return table.write(plane, DECLARATION, aim._asdict(), Shown.OPEN)
    if aim.decoy:
        table = _drop_decoy(table, aim)
    return _resolve(table, plane, dice, aim)


def must_defend(table: Table, plane: Plane) -> bool:
    shot = in_flight(table)
    return shot is not None and shot.aim.decoy is None and shot.target.number == plane.number


def defend(table: Table, plane: Plane, dice: Dice, decoy: bool) -> Table:
    sheet.require_game_on(table)
    checks.require(must_defend(table, plane), f"{plane} has no missile to answer.")
    shot = in_flight(table)
    assert shot is not None
    if checks.yes_or_no("The decoy", decoy):
        _require_decoy(table, shot.target, shot.aim.weapon)

    aim = shot.aim._replace(decoy=decoy)
    table = _drop_decoy(table, aim) if decoy else table.announce(f"{plane} drops no decoy.")
    if not quote(table, aim).chance:
        return _resolve(table.erase(shot.firer, DECLARATION), shot.firer, dice, aim)
    return table.write(shot.firer, DECLARATION, aim._asdict(), Shown.OPEN)


def must_roll(table: Table, plane: Plane) -> bool:
    shot = in_flight(table)
    return shot is not None and shot.aim.decoy is not None and shot.firer.number == plane.number


def roll_shot(table: Table, plane: Plane, dice: Dice) -> Table:
    sheet.require_game_on(table)
    checks.require(must_roll(table, plane), f"{plane} has no answered shot to roll.")
    shot = in_flight(table)
    assert shot is not None
    return _resolve(table.erase(plane, DECLARATION), plane, dice, shot.aim)


def forget_lost_shot(table: Table) -> Table:
    """Take a waiting missile off the table if Adjust has taken its firer or its target out of the sky."""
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
    roll, hit = dice.to_hit("hit", odds, by=firer)
    rolled = f"Needs {odds.needs}{odds.mark} on {odds.dice}D6, rolls {roll}"
    table = table.announce(f"{f'It cannot miss{odds.mark}' if odds.certain else rolled}: a {'hit' if hit else 'miss'}.")
    return damage.take_hit(table, dice, firer, table.plane(aim.target), aim.weapon) if hit else table


def may_drop_bomb(table: Table, plane: Plane) -> bool:
    return bool(plane.count("bombs")) and is_free_to_act(table, plane)


def drop_bomb(table: Table, plane: Plane, dice: Dice) -> Table:
    """The rulebook names bombs but gives them no rules, so they are only counted."""
    plane = table.plane(plane)
    require_free_to_act(table, plane)
    checks.require(may_drop_bomb(table, plane), f"{plane} has no bombs left.")
    table = conditions.note_fire(table, plane)
    return table.spend(plane, "bombs").announce(f"{plane} drops a bomb, and has {plane.count('bombs') - 1} left.")
