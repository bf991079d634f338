"""Speed, altitude, and coming down. The rolls are lost, so the player names each outcome (rulings 5, 8 and 11)."""

from companion.rules.charts import Charts
from companion.rules.dice import Dice
from companion.rules.jetcopter import criticals, damage, gunnery, sheet
from companion.rules.jetcopter.charts import ALTITUDES, effect, signed
from companion.rules.jetcopter.gunnery import GROUND
from companion.rules.jetcopter.sheet import (
    CONTROL_ROLL,
    DESTROYED,
    ENGINE_OUT,
    FORCED,
    GEAR,
    NO_DRIVER,
    NONE,
    OUT_OF_CONTROL,
    ROTORS,
    SEVERE,
    TOUCHDOWN,
)
from companion.rules.odds import Modifier
from companion.rules.pieces import Plane, Status
from companion.rules.table import Table

SAFE, CRASH, WRECK = "safe", "crash", "wreck"


def falling(table: Table, plane: Plane) -> bool:
    return plane.flying and sheet.rotors_gone(plane)


def gliding(table: Table, plane: Plane) -> bool:
    return plane.flying and bool(plane.marker(ENGINE_OUT)) and not sheet.rotors_gone(plane)


def may_fly(table: Table, plane: Plane) -> bool:
    return sheet.on_table(table, plane) and not plane.marker(TOUCHDOWN)


def fly_objection(plane: Plane) -> str:
    if sheet.rotors_gone(plane):
        return f"{plane} has no rotors."
    return f"With its engine out, {plane} cannot manoeuvre." if plane.marker(ENGINE_OUT) else ""


def fly(table: Table, plane: Plane, dice: Dice, altitude: str, speed: int) -> Table:
    table = _move(table.forbid(fly_objection(plane)), plane, altitude, speed)
    if not gliding(table, plane):
        return table
    penalty = signed(effect(table.charts, "engine-manoeuvre"))
    return table.mark(plane, FORCED).announce(f"Its next control roll is at {penalty}.")


def _move(table: Table, plane: Plane, altitude: str, speed: int) -> Table:
    table = sheet.put_at(table, plane, altitude, speed)
    speed = sheet.speed(table.plane(plane))
    if altitude == GROUND and plane.flying:
        return table.mark(plane, TOUCHDOWN).announce(f"{plane} reaches the ground at {speed} mph.")
    return table.announce(f"{plane}: {ALTITUDES[altitude]}, {speed} mph.")


def descend(table: Table, plane: Plane, dice: Dice, altitude: str) -> Table:
    """One move with the engine out, ending at the altitude that its test gave."""
    if plane.marker(CONTROL_ROLL):
        table = table.forbid(f"{plane} still owes the control roll for its last move.")
    speed = sheet.speed(plane) + effect(table.charts, "engine-speed").value
    return _move(table, plane, altitude, speed).mark(plane, CONTROL_ROLL)


def fall(table: Table, plane: Plane, dice: Dice) -> Table:
    below = gunnery.altitude_at(gunnery.level(sheet.altitude(plane)) - 1)
    return _move(table, plane, below, sheet.speed(plane))


def may_roll_control(table: Table, plane: Plane) -> bool:
    return plane.flying or bool(plane.marker(CONTROL_ROLL))


def control_modifier(charts: Charts, forced: bool) -> Modifier:
    return effect(charts, "engine-manoeuvre", "Control roll", int(forced))


def roll_control(table: Table, plane: Plane, dice: Dice, kept: bool, rotor_check: bool) -> Table:
    modifier = control_modifier(table.charts, bool(plane.marker(FORCED)))
    table = table.unmark(plane, CONTROL_ROLL).unmark(plane, FORCED)
    table = table.unmark(plane, OUT_OF_CONTROL) if kept else table.mark(plane, OUT_OF_CONTROL)
    added = f" at {signed(modifier)}" if modifier.value else ""
    table = table.announce(f"Control roll{added}: {plane} is {'in' if kept else 'out of'} control.")
    severe = sheet.state(plane, ROTORS) == SEVERE
    return criticals.check_rotors(table, plane, dice, severe and rotor_check) if severe or rotor_check else table


def must_land(table: Table, plane: Plane) -> bool:
    """The last move's control roll comes first, since losing control rules a landing out."""
    return bool(plane.marker(TOUCHDOWN)) and not plane.marker(CONTROL_ROLL)


def landing_modifier(charts: Charts, gear: str) -> Modifier:
    if gear in ("", NONE, DESTROYED):
        return Modifier("Landing roll", 0)
    return effect(charts, f"gear-{gear}", "Landing roll")


def crash_reason(gear: str, rotors_gone: bool, engine_out: bool, helpless: bool) -> str:
    """Why no landing roll is allowed. `helpless` is out of control, or without a driver."""
    if rotors_gone:
        return "With no rotors, it rams the ground."
    if gear == DESTROYED:
        return "With its gear destroyed, it crashes."
    return "With the engine out, a landing needs a driver who is in control." if engine_out and helpless else ""


def crash_reason_of(plane: Plane) -> str:
    helpless = bool(plane.marker(NO_DRIVER) or plane.marker(OUT_OF_CONTROL))
    return crash_reason(sheet.state(plane, GEAR), sheet.rotors_gone(plane), bool(plane.marker(ENGINE_OUT)), helpless)


def land(table: Table, plane: Plane, dice: Dice, outcome: str) -> Table:
    table = table.forbid(crash_reason_of(plane) if outcome == SAFE else "")
    table = sheet.put_at(table, plane, GROUND, 0)
    for kind in (TOUCHDOWN, OUT_OF_CONTROL, FORCED):
        table = table.unmark(plane, kind)
    if outcome == SAFE:
        return table.announce(f"{plane} lands safely.")
    table = table.announce(f"{plane} crashes at {sheet.speed(plane)} mph.")
    if outcome == WRECK:
        return damage.lose(table, plane)
    return table.announce("Enter each hit from the crash with More, then Other damage.")


def leave(table: Table, plane: Plane, dice: Dice) -> Table:
    if sheet.rotors_gone(plane):
        table = table.forbid(f"{plane} has no rotors, and must come down.")
    if any(map(plane.marker, sheet.OWED)):
        table = table.forbid(f"{plane} still has a critical or a roll to settle.")
    return table.update(plane, status=Status.LEFT).announce(f"{plane} leaves the fight.")
