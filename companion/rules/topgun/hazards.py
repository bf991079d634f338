"""Jet wash, near collisions, spins and terrain (ruling 10)."""

from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Shown
from companion.rules.table import Table
from companion.rules.topgun import losses, radar, rolls, sheet
from companion.rules.topgun.sheet import CONTROL, SHAKEN, SPIN

RECOVERED = "recovered"
SPIN_DROP, FASTEST_RECOVERY = 2, 3


def may_lose_control(table: Table, plane: Plane) -> bool:
    rolled = plane.record(CONTROL, table.turn)
    return sheet.on_deck(table) and sheet.free_to_move(table, plane) and not plane.marker(SPIN) and not rolled


def keep_control(table: Table, plane: Plane, dice: Dice, cause: str, other: int = 0) -> Table:
    """`other` is the second plane in a near collision, which is reminded to roll too."""
    quote = rolls.plain_roll(table.charts, cause)
    title = table.charts["rolls"][cause].title
    roll, steady = dice.test("control", title, quote)
    table = table.unmark(plane, SHAKEN).write(plane, CONTROL, {}, Shown.OPEN)
    if other:
        table = table.mark(other, SHAKEN)
    if steady:
        return table.announce(f"{title}: {plane} rolls {roll} and keeps control.")
    facing = dice.roll("facing", "Facing, on the map's Direction Diagram", 1)
    table = radar.shake_off(table, plane).mark(plane, SPIN, value=facing)
    return table.announce(f"{title}: {plane} rolls {roll} and spins, facing direction {facing}.")


def must_recover(table: Table, plane: Plane) -> bool:
    spin = plane.marker(SPIN)
    return bool(
        spin and spin.since < table.turn and sheet.on_map(table, plane) and not plane.record(CONTROL, table.turn)
    )


def recover(table: Table, plane: Plane, dice: Dice, speed: int, level: int = 0) -> Table:
    """Recovery takes the whole turn, so the spin's marker stays until the turn ends."""
    roll, recovered = dice.test("recovery", "Recover", rolls.plain_roll(table.charts, "recovery"))
    spin = plane.marked(SPIN)[0]
    table = table.write(plane, CONTROL, {}, Shown.OPEN)
    level = level or plane.count("level")
    table = table.set_track(plane, "level", level) if level else table
    if recovered:
        table = table.mark(plane, SPIN, value=spin.value, text=RECOVERED, since=spin.since)
        return table.set_track(plane, "speed", speed).announce(f"{plane} rolls {roll} and recovers at speed {speed}.")
    table = table.announce(f"{plane} rolls {roll} and cannot recover.")
    if level > SPIN_DROP:
        return table.spend(plane, "level", SPIN_DROP).announce(f"It spins down to level {level - SPIN_DROP}.")
    return losses.lose(table, plane, losses.CRASH)


def hit_terrain(table: Table, plane: Plane, dice: Dice) -> Table:
    return losses.lose(table.announce(f"{plane} flies into the terrain."), plane, losses.CRASH)
