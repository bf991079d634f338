"""Speed, altitude, and coming down. The rolls are lost, so the player names each outcome (rulings 5, 8, 11, 17, 18)."""

from companion.rules import checks
from companion.rules.charts import Charts
from companion.rules.dice import Dice
from companion.rules.jetcopter import criticals, damage, gunnery, sheet
from companion.rules.jetcopter.charts import ALTITUDES, effect, signed
from companion.rules.jetcopter.gunnery import GROUND
from companion.rules.jetcopter.sheet import (
    CONTROL_ROLL,
    CRASH_HITS,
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


def drifting(table: Table, plane: Plane) -> bool:
    """Whether it is in the air with its engine and rotors, but with no driver."""
    return plane.flying and bool(plane.marker(NO_DRIVER)) and not (gliding(table, plane) or falling(table, plane))


def tests_altitude(table: Table, plane: Plane) -> bool:
    """Whether each of its moves needs an altitude test."""
    return gliding(table, plane) or drifting(table, plane)


def may_fly(table: Table, plane: Plane) -> bool:
    return sheet.on_table(table, plane) and not plane.marker(TOUCHDOWN)


def fly_objection(plane: Plane) -> str:
    if sheet.rotors_gone(plane):
        return f"{plane} has no rotors."
    if plane.marker(ENGINE_OUT):
        return f"With its engine out, {plane} cannot manoeuvre."
    if plane.marker(NO_DRIVER):
        return f"{plane} has no driver."
    return f"{plane} still has hits to take from its crash." if plane.marker(CRASH_HITS) else ""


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
    """The title of each altitude at which a move with no engine or no driver can end, by key. It cannot climb."""
    highest = gunnery.level(sheet.altitude(plane))
    return {key: title for key, title in ALTITUDES.items() if gunnery.level(key) <= highest}


def descend(table: Table, plane: Plane, dice: Dice, altitude: str, speed: int | None = None) -> Table:
    """One move with no engine or no driver, ending at the altitude that its test gave.

    Only while the engine runs do the players give the `speed`, which Dark Future decides.
    """
    plane = table.plane(plane)
    checks.require(tests_altitude(table, plane), f"{plane} is not gliding with its engine out, or without a driver.")
    altitude = checks.one_of("The altitude", altitude, glide_altitudes(plane))
    if drifting(table, plane):
        speed = checks.whole_number("The speed", sheet.speed(plane) if speed is None else speed, 0, FASTEST)
        return _move(table, plane, altitude, speed)
    checks.left_alone("The speed", speed, None)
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


def crash_reason(gear: str, rotors_gone: bool, engine_out: bool, helpless: bool, no_crew: bool = False) -> str:
    """Why no landing roll is allowed. `helpless` is out of control, or without a driver."""
    if rotors_gone:
        return "With no rotors, it rams the ground."
    if gear == DESTROYED:
        return "With its gear destroyed, it crashes."
    if no_crew:
        return "With nobody fit to land it, it crashes."
    return "With the engine out, a landing needs a driver who is in control." if engine_out and helpless else ""


def crash_reason_of(plane: Plane) -> str:
    return crash_reason(
        gear=sheet.state(plane, GEAR),
        rotors_gone=sheet.rotors_gone(plane),
        engine_out=bool(plane.marker(ENGINE_OUT)),
        helpless=bool(plane.marker(NO_DRIVER) or plane.marker(OUT_OF_CONTROL)),
        no_crew=not sheet.fit_crew(plane),
    )


def land(table: Table, plane: Plane, dice: Dice, outcome: str) -> Table:
    plane = table.plane(plane)
    checks.require(plane.marker(TOUCHDOWN), f"{plane} has no landing to make.")
    checks.require(must_land(table, plane), f"{plane} must make its control roll before it lands.")
    outcome = checks.one_of("The outcome", outcome, (SAFE, CRASH, WRECK))
    if outcome == SAFE:
        return land_safely(table.forbid(crash_reason_of(plane)), plane)
    table = _come_to_rest(table, plane).announce(f"{plane} crashes at {sheet.speed(plane)} mph.")
    if outcome == WRECK:
        return damage.lose(table, plane)
    return table.mark(plane, CRASH_HITS)


def land_safely(table: Table, plane: Plane) -> Table:
    return _come_to_rest(table, plane).announce(f"{plane} lands safely.")


def _come_to_rest(table: Table, plane: Plane) -> Table:
    table = sheet.put_at(table, plane, GROUND, 0)
    for kind in (TOUCHDOWN, OUT_OF_CONTROL, FORCED):
        table = table.unmark(plane, kind)
    return table


def crashing(table: Table, plane: Plane) -> bool:
    """Whether hits from its crash are still to be entered."""
    return plane.marker(CRASH_HITS) is not None


def count_crash_hit(table: Table, plane: Plane, more: bool) -> Table:
    """Count one hit of a crash. Unless `more` follow, the crash is settled."""
    if not more:
        return table.unmark(plane, CRASH_HITS)
    return table.mark(plane, CRASH_HITS, value=plane.markers[CRASH_HITS, 0].value + 1)


def end_crash(table: Table, plane: Plane, dice: Dice) -> Table:
    plane = table.plane(plane)
    checks.require(crashing(table, plane), f"{plane} has no crash to settle.")
    return table.unmark(plane, CRASH_HITS).announce(f"{plane} takes no more hits from its crash.")


def may_leave(table: Table, plane: Plane) -> bool:
    return plane.flying


def leave(table: Table, plane: Plane, dice: Dice) -> Table:
    plane = table.plane(plane)
    checks.require(may_leave(table, plane), f"{plane} must be in the air to leave.")
    if sheet.rotors_gone(plane):
        table = table.forbid(f"{plane} has no rotors, and must come down.")
    elif plane.marker(NO_DRIVER):
        table = table.forbid(f"{plane} has no driver, and must come down.")
    if sheet.owes(plane):
        table = table.forbid(f"{plane} still has a critical or a roll to settle, which leaving would skip.")
    return table.update(plane, status=Status.LEFT).announce(f"{plane} leaves the fight.")
