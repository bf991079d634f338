"""What the app notes of the flying done on the table: tailing, formation, manoeuvres, fires and leaving."""

from companion.rules.charts import Row
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Status
from companion.rules.reich import sheet
from companion.rules.reich.aircraft import is_bomber, read_manoeuvres
from companion.rules.reich.sheet import CHITS, ON_FIRE, QUALITY, STRAGGLER, TAILING
from companion.rules.table import Table

FLEW = "flew"


def can_tail(type: Row, quality: int, target: Row, target_quality: int) -> bool:
    return not target.flag("high_roll") or type.flag("high_roll") or quality > target_quality


def tailing_objection(plane: Plane, target: Plane) -> str:
    if can_tail(plane.type, plane.count(QUALITY), target.type, target.count(QUALITY)):
        return ""
    return f"{target} has a high roll rate: only a better pilot, or a plane that rolls as fast, can tail it."


def may_tail(table: Table, plane: Plane) -> bool:
    return plane.flying and not is_bomber(plane.type) and bool(table.enemies(plane))


def tail(table: Table, plane: Plane, dice: Dice, target: int) -> Table:
    enemy = table.plane(target)
    table = table.forbid(tailing_objection(plane, enemy))
    return table.unmark(plane, TAILING).mark(plane, TAILING, enemy).announce(f"{plane} is tailing {enemy}.")


def tailed_by(table: Table, plane: Plane) -> Plane | None:
    """The enemy on whose tail this plane sits."""
    enemies = (table.plane(marker.target) for marker in plane.marked(TAILING))
    return next((enemy for enemy in enemies if plane.flying and enemy.flying), None)


def break_off(table: Table, plane: Plane, dice: Dice) -> Table:
    return table.unmark(plane, TAILING).announce(f"{plane} is no longer tailing.")


def change_formation(table: Table, plane: Plane, dice: Dice) -> Table:
    if sheet.in_formation(plane):
        return table.mark(plane, STRAGGLER).announce(f"{plane} drops out of formation.")
    return table.unmark(plane, STRAGGLER).announce(f"{plane} rejoins the formation.")


def unrepeatable(plane: Plane) -> list[int]:
    return read_manoeuvres(plane.type.text("no_repeat"))


def barred_manoeuvre(table: Table, plane: Plane) -> int | None:
    flew = plane.marker(FLEW)
    return flew.value if flew and flew.since == table.turn - 1 else None


def manoeuvre_objection(table: Table, plane: Plane, manoeuvre: int) -> str:
    return f"{plane} flew {manoeuvre} last turn." if manoeuvre == barred_manoeuvre(table, plane) else ""


def note_manoeuvre(table: Table, plane: Plane, dice: Dice, manoeuvre: int) -> Table:
    table = table.forbid(manoeuvre_objection(table, plane, manoeuvre)).mark(plane, FLEW, value=manoeuvre)
    return table.announce(f"{plane} flies manoeuvre {manoeuvre}, and may not repeat it next turn.")


def burning(table: Table, plane: Plane) -> bool:
    return plane.flying and bool(plane.marker(ON_FIRE))


def put_out_fire(table: Table, plane: Plane, dice: Dice) -> Table:
    return table.unmark(plane, ON_FIRE).announce(f"The fire aboard {plane} is out.")


def chits_objection(plane: Plane) -> str:
    return f"{plane} must first take the damage from its chits." if plane.marked(CHITS) else ""


def leave(table: Table, plane: Plane, dice: Dice) -> Table:
    return table.forbid(chits_objection(plane)).update(plane, status=Status.LEFT).announce(f"{plane} leaves the map.")
