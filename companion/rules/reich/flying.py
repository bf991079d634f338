"""What the app notes of the flying done on the table: tailing, formation, manoeuvres, fires and leaving."""

from companion.rules import checks
from companion.rules.charts import Row
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Status
from companion.rules.reich import sheet
from companion.rules.reich.aircraft import is_bomber, read_manoeuvres
from companion.rules.reich.sheet import CHITS, ON_FIRE, QUALITY, STRAGGLER, TAILING
from companion.rules.table import Table

FLEW = "flew"


def on_the_map(table: Table, plane: Plane) -> bool:
    return plane.flying


def require_on_the_map(table: Table, plane: Plane) -> None:
    checks.require(on_the_map(table, plane), f"{plane} is not on the map.")


def can_tail(type: Row, quality: int, target: Row, target_quality: int) -> bool:
    return not target.flag("high_roll") or type.flag("high_roll") or quality > target_quality


def tailing_objection(plane: Plane, target: Plane) -> str:
    if can_tail(plane.type, plane.count(QUALITY), target.type, target.count(QUALITY)):
        return ""
    return f"{target} has a high roll rate: only a better pilot, or a plane that rolls as fast, can tail it."


def may_tail(table: Table, plane: Plane) -> bool:
    return plane.flying and not is_bomber(plane.type) and bool(table.enemies(plane))


def tail(table: Table, plane: Plane, dice: Dice, target: int) -> Table:
    checks.require(may_tail(table, plane), f"{plane} cannot tail: that takes a flying fighter and an enemy on the map.")
    return start_tailing(table, plane, checks.plane_among("The target", target, table.enemies(plane)))


def start_tailing(table: Table, plane: Plane, enemy: Plane) -> Table:
    """The part of `tail` that a shot shares, even the last shot of a plane that is going down."""
    table = table.forbid(tailing_objection(plane, enemy))
    return table.unmark(plane, TAILING).mark(plane, TAILING, enemy).announce(f"{plane} is tailing {enemy}.")


def tailed_by(table: Table, plane: Plane) -> Plane | None:
    """The enemy on whose tail this plane sits."""
    enemies = (table.plane(marker.target) for marker in plane.marked(TAILING))
    return next((enemy for enemy in enemies if plane.flying and enemy.flying), None)


def break_off(table: Table, plane: Plane, dice: Dice) -> Table:
    checks.require(tailed_by(table, plane), f"{plane} is not tailing anyone.")
    return table.unmark(plane, TAILING).announce(f"{plane} is no longer tailing.")


def may_change_formation(table: Table, plane: Plane) -> bool:
    return plane.flying and is_bomber(plane.type) and not sheet.gliding(plane)


def change_formation(table: Table, plane: Plane, dice: Dice) -> Table:
    checks.require(not sheet.gliding(plane), f"{plane} has no engine, and cannot keep formation.")
    checks.require(may_change_formation(table, plane), f"{plane} is not a heavy bomber on the map.")
    if sheet.in_formation(plane):
        return table.mark(plane, STRAGGLER).announce(f"{plane} drops out of formation.")
    return table.unmark(plane, STRAGGLER).announce(f"{plane} rejoins the formation.")


def unrepeatable(plane: Plane) -> list[int]:
    return read_manoeuvres(plane.type.text("no_repeat"))


def barred_manoeuvre(table: Table, plane: Plane) -> int | None:
    """The non-repeatable manoeuvre that it flew last turn, if any."""
    flew = plane.marker(FLEW)
    return flew.value if flew and flew.since == table.turn - 1 else None


def manoeuvre_objection(table: Table, plane: Plane, manoeuvre: int) -> str:
    return f"{plane} flew {manoeuvre} last turn." if manoeuvre == barred_manoeuvre(table, plane) else ""


def may_note_manoeuvre(table: Table, plane: Plane) -> bool:
    return plane.flying and bool(unrepeatable(plane))


def note_manoeuvre(table: Table, plane: Plane, dice: Dice, manoeuvre: int) -> Table:
    require_on_the_map(table, plane)
    checks.require(may_note_manoeuvre(table, plane), f"{plane} may repeat any manoeuvre.")
    manoeuvre = checks.one_of("The manoeuvre", manoeuvre, unrepeatable(plane))
    table = table.forbid(manoeuvre_objection(table, plane, manoeuvre)).mark(plane, FLEW, value=manoeuvre)
    return table.announce(f"{plane} flies manoeuvre {manoeuvre}, and may not repeat it next turn.")


def burning(table: Table, plane: Plane) -> bool:
    return plane.flying and bool(plane.marker(ON_FIRE))


def put_out_fire(table: Table, plane: Plane, dice: Dice) -> Table:
    require_on_the_map(table, plane)
    checks.require(burning(table, plane), f"{plane} is not on fire.")
    return table.unmark(plane, ON_FIRE).announce(f"The fire aboard {plane} is out.")


def chits_objection(plane: Plane) -> str:
    return f"{plane} must first take the damage from its chits." if plane.marked(CHITS) else ""


def leave(table: Table, plane: Plane, dice: Dice) -> Table:
    require_on_the_map(table, plane)
    return table.forbid(chits_objection(plane)).update(plane, status=Status.LEFT).announce(f"{plane} leaves the map.")
