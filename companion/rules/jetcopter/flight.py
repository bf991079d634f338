"""Speed, altitude, and coming down. The rolls are lost, so the player names each outcome (rulings 5, 8 and 11)."""

from companion.rules import checks
from companion.rules.charts import Charts
from companion.rules.dice import Dice
from companion.rules.jetcopter import criticals, damage, gunnery, sheet
from companion.rules.jetcopter.charts import ALTITUDES, effect, signed
from companion.rules.jetcopter.gunnery import GROUND
from companion.rules.jetcopter.sheet import (
    CONTROL_ROLL,
    DESTROYED,
    ENGINE_OUT,
    FASTEST,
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
    plane = table.plane(plane)
    sheet.require_on_table(table, plane)
    checks.require(may_fly(table, plane), f"{plane} has reached the ground, and must settle its landing first.")
    altitude = checks.one_of("The altitude", altitude, ALTITUDES)
    speed = checks.whole_number("The speed", speed, 0, FASTEST)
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


def glide_altitudes(plane: Plane) -> dict[str, str]:
    """The title of each altitude at which a move with the engine out can end, by key. It cannot climb."""
    highest = gunnery.level(sheet.altitude(plane))
    return {key: title for key, title in ALTITUDES.items() if gunnery.level(key) <= highest}


def descend(table: Table, plane: Plane, dice: Dice, altitude: str) -> Table:
    """One move with the engine out, ending at the altitude that its test gave."""
    plane = table.plane(plane)
    checks.require(gliding(table, plane), f"{plane} is not gliding with its engine out.")
    altitude = checks.one_of("The altitude", altitude, glide_altitudes(plane))
    if plane.marker(CONTROL_ROLL):
        table = table.forbid(f"{plane} still owes the control roll for its last move.")
    speed = sheet.speed(plane) + effect(table.charts, "engine-speed").value
    return _move(table, plane, altitude, speed).mark(plane, CONTROL_ROLL)


def fall(table: Table, plane: Plane, dice: Dice) -> Table:
    """One move with no rotors, a level down."""
    plane = table.plane(plane)
    checks.require(falling(table, plane), f"{plane} is not falling.")
    below = gunnery.altitude_at(gunnery.level(sheet.altitude(plane)) - 1)
    return _move(table, plane, below, sheet.speed(plane))


def may_roll_control(table: Table, plane: Plane) -> bool:
    return plane.flying or bool(plane.marker(CONTROL_ROLL))


def control_modifier(charts: Charts, forced: bool) -> Modifier:
    return effect(charts, "engine-manoeuvre", "Control roll", times=1 if forced else 0)


def roll_control(table: Table, plane: Plane, dice: Dice, kept: bool, rotor_check: bool) -> Table:
    plane = table.plane(plane)
    checks.require(may_roll_control(table, plane), f"{plane} is not in the air, and owes no control roll.")
    kept = checks.yes_or_no("In control", kept)
    rotor_check = checks.yes_or_no("A rotor check called for", rotor_check)
    modifier = control_modifier(table.charts, bool(plane.marker(FORCED)))
    table = table.unmark(plane, CONTROL_ROLL).unmark(plane, FORCED)
    table = table.unmark(plane, OUT_OF_CONTROL) if kept else table.mark(plane, OUT_OF_CONTROL)
    added = f" at {signed(modifier)}" if modifier.value else ""
    table = table.announce(f"Control roll{added}: {plane} is {'in' if kept else 'out of'} control.")
    severe = sheet.state(plane, ROTORS) == SEVERE
    if severe or rotor_check:
        return criticals.roll_for_rotors(table, plane, dice, called=severe and rotor_check)
    return table


def must_land(table: Table, plane: Plane) -> bool:
    """Whether its landing is due. The last move's control roll comes first, since losing control rules one out."""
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
    plane = table.plane(plane)
    checks.require(plane.marker(TOUCHDOWN), f"{plane} has no landing to make.")
    checks.require(must_land(table, plane), f"{plane} must make its control roll before it lands.")
    outcome = checks.one_of("The outcome", outcome, (SAFE, CRASH, WRECK))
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


def may_leave(table: Table, plane: Plane) -> bool:
    return plane.flying


def leave(table: Table, plane: Plane, dice: Dice) -> Table:
    plane = table.plane(plane)
    checks.require(may_leave(table, plane), f"{plane} must be in the air to leave.")
    if sheet.rotors_gone(plane):
        table = table.forbid(f"{plane} has no rotors, and must come down.")
    if sheet.owes(plane):
        table = table.forbid(f"{plane} still has a critical or a roll to settle.")
    return table.update(plane, status=Status.LEFT).announce(f"{plane} leaves the fight.")
