"""A Flight Squadron record sheet: its boxes and markers, and what can be read from them."""

from dataclasses import dataclass

from companion.rules import checks
from companion.rules.pieces import Plane
from companion.rules.sources import Source
from companion.rules.squadron.aircraft import GROUND_LEVEL, flies
from companion.rules.squadron.charts import CLIMBS_ADD_UP
from companion.rules.squadron.flight import Attitude, Flight, Order, Pitch, Stunt, fly
from companion.rules.squadron.mounts import Mount, read_mounts
from companion.rules.table import Table

# Phases. A scorekeeper's turn has only the second.
ORDERS, FIRE = "orders", "fire"
# Tracks. DAMAGE counts the points that are left.
DAMAGE, LEVEL, BOMBS, TORPEDO = "damage", "level", "bombs", "torpedo"
# Records.
ORDER, FIRED = "order", "fired"
# Records of a move whose order stayed on paper: its level beforehand, and what attacks told of it.
START, RUN, GAPS_TOLD, ROLL_TOLD = "start", "run", "gaps-told", "roll-told"
# Markers.
CLIMBING, RUN_UP, INVERTED, STALLED, CLOUD = "climbing", "run-up", "inverted", "stalled", "cloud"
LAST_HIT, LOST = "last-hit", "lost"
# How a plane was lost.
SHOT, CRASHED = "shot", "crashed"
STARTING_LEVEL = 3
LABELS = {
    DAMAGE: "Damage left",
    LEVEL: "Level",
    BOMBS: "Bombs",
    TORPEDO: "Torpedo",
    CLIMBING: "climb under way",
    RUN_UP: "loop under way",
    INVERTED: "inverted",
    STALLED: "stall",
    CLOUD: "in cloud",
}


@dataclass(frozen=True)
class RunUp:
    """The details of a RUN_UP marker: the stunt that it leads to, and the hour that the aircraft will then face."""

    stunt: Stunt
    facing: int


def equip(table: Table, plane: Plane) -> Table:
    type, options = plane.type, plane.options
    rating = int(options.get("damage", type.whole("damage")))
    source = type.source("damage") if rating == type.whole("damage") else Source.CLUB
    table = table.add_track(plane, DAMAGE, rating, source)
    if not flies(type):
        return table
    table = table.add_track(plane, LEVEL, type.whole("ceiling"), type.source("ceiling"), int(options["level"]))
    load = str(options.get("load", 0))
    if load == TORPEDO:
        return table.add_track(plane, TORPEDO, 1)
    return table.add_track(plane, BOMBS, int(load), type.source("bombs")) if int(load) else table


def airborne(table: Table) -> list[Plane]:
    """The aircraft in play, which includes any that are waiting to take off."""
    return [plane for plane in table.flying if flies(plane.type)]


def damaged(plane: Plane) -> bool:
    return plane.count(DAMAGE) < plane.tracks[DAMAGE].capacity


def just_shot(table: Table, plane: Plane) -> bool:
    """Whether an attack destroyed it in this turn."""
    lost = plane.marker(LOST)
    return plane.destroyed and lost is not None and (lost.since, lost.text) == (table.turn, SHOT)


def may_attack(table: Table, plane: Plane) -> bool:
    """Whether this is its moment to attack. A turn's attacks are simultaneous, so what they destroy makes its own."""
    return not _why_not_attack(table, plane)


def _why_not_attack(table: Table, plane: Plane) -> str:
    if table.phase != FIRE:
        return "Attacks come after the orders are revealed."
    if not (plane.flying or just_shot(table, plane)):
        return f"{plane} is not in the fight."
    return f"{plane} must roll for its stall first." if plane.marker(STALLED) else ""


def check_not_over(table: Table) -> None:
    checks.require(not table.over, "The game is over.")


def check_may_attack(table: Table, plane: Plane) -> None:
    check_not_over(table)
    checks.require(may_attack(table, plane), _why_not_attack(table, plane))


def level(plane: Plane) -> int:
    return max(GROUND_LEVEL, plane.count(LEVEL))


def mounts(plane: Plane) -> list[Mount]:
    chosen = str(plane.options.get("gun", ""))
    return [mount.fitted(chosen) for mount in read_mounts(plane.type.text("guns"))] if flies(plane.type) else []


def aa_sites(plane: Plane) -> int:
    return int(plane.options.get("aa", 0))


def attitude(plane: Plane) -> Attitude:
    climbing, run_up, inverted = plane.marker(CLIMBING), plane.marker(RUN_UP), plane.marker(INVERTED)
    return Attitude(
        level=level(plane),
        climbs=climbing.value if climbing else 0,
        run_up=run_up.value if run_up else 0,
        inverted_for=inverted.value if inverted else None,
    )


def set_attitude(table: Table, plane: Plane, now: Attitude, order: Order | None = None) -> Table:
    """Write an attitude on the sheet. A run-up remembers its stunt, so that the next order can carry it on."""
    table = table.set_track(plane, LEVEL, now.level)
    for kind in (CLIMBING, RUN_UP, INVERTED):
        table = table.unmark(plane, kind)
    if now.climbs:
        table = table.mark(plane, CLIMBING, value=now.climbs)
    if now.run_up and order:
        table = table.mark(plane, RUN_UP, value=now.run_up, details=RunUp(order.stunt, order.facing))
    return table if now.inverted_for is None else table.mark(plane, INVERTED, value=now.inverted_for)


def standing_order(plane: Plane) -> Order:
    """What it does unless told otherwise: straight and level, carrying on with any loop."""
    if run_up := plane.detail(RunUp, RUN_UP):
        return Order(stunt=run_up.stunt, facing=run_up.facing)
    return Order(Pitch.WAIT if attitude(plane).grounded else Pitch.LEVEL)


def order_of(plane: Plane, turn: int) -> Order | None:
    """Its order for a turn. None if it has none, or one that this seat may not read."""
    record = plane.record(ORDER, turn)
    if not (record and record.data):
        return None
    data = record.data
    return Order(pitch=Pitch(data["pitch"]), turn=data["turn"], stunt=Stunt(data["stunt"]), facing=data["facing"])


def has_moved(table: Table, plane: Plane) -> bool:
    """Whether the app has flown this turn's order, and so knows the aircraft's level and attitude."""
    record = plane.record(ORDER, table.turn)
    return record is not None and "start" in record.data


def before_moving(table: Table, plane: Plane) -> Attitude:
    if has_moved(table, plane):
        return Attitude(**plane.records[table.turn, ORDER].data["start"])
    return attitude(plane)._replace(level=starting_level(plane, table.turn) or level(plane))


def starting_level(plane: Plane, turn: int) -> int | None:
    """Its level as a turn began. None unless an order or an attack told the app of that turn's move."""
    order, start = plane.record(ORDER, turn), plane.record(START, turn)
    if order and "start" in order.data:
        return int(order.data["start"]["level"])
    return int(start.data["level"]) if start else None


def flight_for(table: Table, plane: Plane, order: Order) -> Flight:
    return fly(plane.type, before_moving(table, plane), order, table.charts.on(CLIMBS_ADD_UP))


def flight_of(table: Table, plane: Plane) -> Flight | None:
    order = order_of(plane, table.turn)
    return flight_for(table, plane, order) if order else None


def fired(table: Table, plane: Plane) -> list[int]:
    """The mounts or AA sites that have fired this turn, counted from 1."""
    record = plane.record(FIRED, table.turn)
    return list(record.data["mounts"]) if record else []
