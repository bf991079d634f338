"""Jet wash, near collisions, spins and terrain (ruling 10)."""

from companion.rules import checks
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Shown
from companion.rules.table import Table
from companion.rules.topgun import losses, radar, rolls, sheet
from companion.rules.topgun.maneuvers import CEILING
from companion.rules.topgun.positions import moving, where
from companion.rules.topgun.sheet import CONTROL, SHAKEN, SPIN

RECOVERED = "recovered"
WASH, COLLISION = "wash", "collision"
SPIN_DROP, FASTEST_RECOVERY = 2, 3


def may_lose_control(table: Table, plane: Plane) -> bool:
    rolled = plane.record(CONTROL, table.turn)
    return sheet.on_deck(table) and sheet.free_to_move(table, plane) and not plane.marker(SPIN) and not rolled


def cause_owed(plane: Plane) -> str:
    """What the plane has been told to roll for, or nothing."""
    shaken = plane.marker(SHAKEN)
    return (shaken.text or COLLISION) if shaken else ""


def may_collide_with(table: Table, plane: Plane) -> list[Plane]:
    """The planes that could still be reminded to roll for a near collision with this one."""
    if plane.marker(SHAKEN):
        return []
    return [other for other in table.planes if other.number != plane.number and may_lose_control(table, other)]


def _note_roll(table: Table, plane: Plane, spinning: bool) -> Table:
    """With the radar, how it came out is kept for the debrief's replay."""
    return table.write(plane, CONTROL, {"spinning": spinning} if where.tracked(table) else {}, Shown.OPEN)


def keep_control(table: Table, plane: Plane, dice: Dice, cause: str, other: int = 0) -> Table:
    """Roll to avoid a spin. `other` is the second plane in a near collision, which is reminded to roll too."""
    checks.require(may_lose_control(table, plane), f"{plane} has no roll for control to make.")
    cause = checks.one_of("The cause", cause, (WASH, COLLISION))
    if other != 0:
        checks.plane_among("The other plane", other, may_collide_with(table, plane) if cause == COLLISION else [])
    quote = rolls.plain_roll(table.charts, cause)
    title = table.charts["rolls"][cause].title
    roll, steady = dice.test("control", title, quote)
    table = table.unmark(plane, SHAKEN)
    table = _note_roll(table, plane, spinning=not steady)
    if other:
        table = table.mark(other, SHAKEN)
    if steady:
        return table.announce(f"{title}: {plane} rolls {roll} and keeps control.")
    facing = dice.roll("facing", "Facing, on the map's Direction Diagram", 1)
    table = moving.turn_in_spin(radar.shake_off(table, plane).mark(plane, SPIN, value=facing), plane, facing)
    return table.announce(f"{title}: {plane} rolls {roll} and spins, facing direction {facing}.")


def must_recover(table: Table, plane: Plane) -> bool:
    spin = plane.marker(SPIN)
    return bool(
        spin and spin.since < table.turn and sheet.on_map(table, plane) and not plane.record(CONTROL, table.turn)
    )


def fastest_recovery(table: Table, plane: Plane) -> int:
    return min(FASTEST_RECOVERY, sheet.handling(table, plane).usable)


def level_unknown(table: Table, plane: Plane) -> bool:
    return table.charts.on("elevation") and not plane.count("level")


def recover(table: Table, plane: Plane, dice: Dice, speed: int, level: int = 0) -> Table:
    """Roll to come out of a spin. That takes the whole turn, so the spin's marker stays until the turn ends."""
    checks.require(must_recover(table, plane), f"{plane} has no spin to recover from just now.")
    speed = checks.whole_number("The speed", speed, 1, fastest_recovery(table, plane))
    if level_unknown(table, plane):
        level = checks.whole_number("The level", level, 1, CEILING)
    else:
        level = checks.one_of("The level", level, {0, plane.count("level")}) or plane.count("level")
    roll, recovered = dice.test("recovery", "Recover", rolls.plain_roll(table.charts, "recovery"))
    spin = plane.marked(SPIN)[0]
    table = _note_roll(table, plane, spinning=not recovered)
    table = table.set_track(plane, "level", level) if level else table
    if recovered:
        table = table.mark(plane, SPIN, value=spin.value, text=RECOVERED, since=spin.since)
        return table.set_track(plane, "speed", speed).announce(f"{plane} rolls {roll} and recovers at speed {speed}.")
    table = table.announce(f"{plane} rolls {roll} and cannot recover.")
    if level > SPIN_DROP and not _ground_reaches(table, plane, level - SPIN_DROP):
        return table.spend(plane, "level", SPIN_DROP).announce(f"It spins down to level {level - SPIN_DROP}.")
    return losses.lose(table, plane, losses.CRASH)


def _ground_reaches(table: Table, plane: Plane, level: int) -> bool:
    position = where.position_of(plane)
    return position is not None and where.mat_of(table).peak_met([position.hex], level) is not None


def may_hit_terrain(table: Table, plane: Plane) -> bool:
    return table.charts.on("terrain") and sheet.free_to_move(table, plane)


def hit_terrain(table: Table, plane: Plane, dice: Dice) -> Table:
    checks.require(may_hit_terrain(table, plane), f"{plane} cannot fly into terrain just now.")
    return losses.lose(table.announce(f"{plane} flies into the terrain."), plane, losses.CRASH)
