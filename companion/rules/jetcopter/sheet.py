"""A jetcopter's record sheet: what is on it, and what follows from that (ruling 3)."""

from typing import NamedTuple

from companion.rules import checks
from companion.rules.charts import Charts, Row
from companion.rules.jetcopter import gunnery
from companion.rules.jetcopter.charts import MOST_ARMOUR, SEATS, UNLIMITED, effect
from companion.rules.jetcopter.gunnery import CARGO, FACES, GROUND
from companion.rules.odds import Modifier
from companion.rules.pieces import Marker, Plane, Side, Status
from companion.rules.sources import Source, weakest
from companion.rules.table import Table

NONE, UNLISTED = "none", 0
SLOTS = range(1, 5)
NOTES = tuple(f"note {number}" for number in range(1, 13))
PASSIVES = ("spikes", "mines", "oil", "smoke")
MOST_STORES, FASTEST = 6, 209
# Tracks
POINTS, BOMBS, ROTOR_HITS = "points", "bombs", "rotor hits"
MOST_ROTOR_HITS = 9
# Markers: where it is, what ails it, and what is still to be settled
ALTITUDE, SPEED, LAST_HIT, LOST = "altitude", "speed", "last hit", "lost"
ROTORS, GEAR, VERTICAL, CONTROLS = "rotors", "gear", "vertical", "controls"
ENGINE_OUT, NO_DRIVER, OUT_OF_CONTROL, FORCED = "engine out", "no driver", "out of control", "forced manoeuvre"
CRITICAL, CONTROL_ROLL, TOUCHDOWN = "critical", "control roll", "touchdown"
# Its value counts the hits entered so far.
CRASH_HITS = "crash hits"
# On a wreck whose driver was dead before it was destroyed.
DRIVER_DIED = "driver died"
DESTROYED, SEVERE = "destroyed", "severe"


def armour_track(face: str) -> str:
    return f"armour {face}"


def shots_track(slot: int) -> str:
    return f"shots {slot}"


def weapon_lost(slot: int) -> str:
    return f"weapon {slot} lost"


def seat_hit(seat: str) -> str:
    return f"{seat} hit"


def seat_out(seat: str) -> str:
    return NO_DRIVER if seat == "driver" else f"{seat} out"


OWED = (CRITICAL, *map(seat_hit, SEATS), CONTROL_ROLL, TOUCHDOWN, CRASH_HITS)


class Gun(NamedTuple):
    """A mounted weapon. `shots` is None where they are unlimited."""

    slot: int
    row: Row
    mount: str
    shots: int | None
    lost: bool


def guns(table: Table, plane: Plane) -> list[Gun]:
    return [
        Gun(
            slot=slot,
            row=table.charts["weapons"][str(key)],
            mount=table.charts["arcs"][str(plane.options[f"mount_{slot}"])].title,
            shots=plane.count(shots_track(slot)) if shots_track(slot) in plane.tracks else None,
            lost=plane.marker(weapon_lost(slot)) is not None,
        )
        for slot in SLOTS
        if (key := plane.options[f"weapon_{slot}"]) != NONE
    ]


def chosen_source(plane: Plane, option: str, column: str) -> Source:
    """The source of a figure chosen at set-up: the chart's, unless the players changed it."""
    figure = plane.type.figures[column]
    return figure.source if plane.options[option] == figure.value else Source.CLUB


def equip(table: Table, plane: Plane) -> Table:
    options = plane.options
    table = table.add_track(plane, POINTS, plane.type.whole("points"), plane.type.source("points"))
    for face in FACES:
        source = chosen_source(plane, f"armour_{face}", "armour")
        table = table.add_track(plane, armour_track(face), MOST_ARMOUR, source, int(options[f"armour_{face}"]))
    for gun in guns(table, plane):
        if gun.row.text("shots") != UNLIMITED:
            table = table.add_track(plane, shots_track(gun.slot), gun.row.whole("shots"), gun.row.source("shots"))
    for store in (BOMBS, *PASSIVES):
        if options[store]:
            table = table.add_track(plane, store, int(options[store]))
    if load := cargo_of(table, plane):
        table = table.add_track(plane, CARGO, load.whole("points"), load.source("points"))
    table = table.add_track(plane, ROTOR_HITS, MOST_ROTOR_HITS, value=0)
    return put_at(table, plane, str(options["altitude"]), int(options["speed"]))


def put_at(table: Table, plane: Plane, altitude: str, speed: int) -> Table:
    table = table.mark(plane, ALTITUDE, text=altitude).mark(plane, SPEED, value=max(0, speed))
    return table.update(plane, status=Status.LANDED if altitude == GROUND else Status.FLYING)


def state(plane: Plane, kind: str) -> str:
    """The word that a marker holds, or nothing if there is no such marker."""
    return (plane.marker(kind) or Marker(kind)).text


def altitude(plane: Plane) -> str:
    return state(plane, ALTITUDE)


def speed(plane: Plane) -> int:
    return plane.markers[SPEED, 0].value


def cargo_of(table: Table, plane: Plane) -> Row | None:
    key = str(plane.options["cargo"])
    return None if key == NONE else table.charts["cargo"][key]


def crew(plane: Plane) -> list[str]:
    return list(SEATS)[: int(plane.options["crew"])]


def fit_crew(plane: Plane) -> list[str]:
    return [seat for seat in crew(plane) if not plane.marker(seat_out(seat))]


def notes(plane: Plane) -> list[tuple[str, str]]:
    return [(kind, state(plane, kind)) for kind in NOTES if plane.marker(kind)]


def on_table(table: Table, plane: Plane) -> bool:
    """Whether it is flying or landed. On the ground it can still fire and be fired on."""
    return plane.status in (Status.FLYING, Status.LANDED)


def require_on_table(table: Table, plane: Plane) -> None:
    checks.require(on_table(table, plane), f"{plane} is not on the table.")


def foes(table: Table, plane: Plane) -> list[Plane]:
    return [other for other in table.planes if other.side != plane.side and on_table(table, other)]


def enemy_sides(table: Table, plane: Plane) -> list[Side]:
    return [side for side in table.sides if side.key != plane.side]


def owes(plane: Plane) -> bool:
    """Whether it has a critical, a wound, a roll or a crash to settle."""
    return any(plane.marker(kind) for kind in OWED)


def rotors_gone(plane: Plane) -> bool:
    return state(plane, ROTORS) == DESTROYED


def cannot_fly(plane: Plane) -> bool:
    return rotors_gone(plane) or bool(plane.marker(ENGINE_OUT) or plane.marker(NO_DRIVER))


def stranded(plane: Plane) -> bool:
    return plane.status is Status.LANDED and cannot_fly(plane)


def damaged(plane: Plane) -> bool:
    ailing = any(plane.marker(kind) for kind in (ROTORS, GEAR, VERTICAL, CONTROLS, ENGINE_OUT))
    return ailing or plane.count(POINTS) < plane.tracks[POINTS].capacity


def thresholds_passed(plane: Plane) -> int:
    return gunnery.thresholds_passed(plane.type, plane.count(POINTS))


def safe_speeds(charts: Charts, rotors: str, controls: bool) -> list[Modifier]:
    """What comes off the safe speed of any manoeuvre, and of a turn where that is more."""
    limits = []
    if rotors in ("damaged", SEVERE):
        limits.append(effect(charts, f"rotor-{rotors}", "Safe speeds"))
    if controls:
        parts = [*limits, effect(charts, "controls")]
        source = weakest(*(part.source for part in parts))
        limits.append(Modifier("Safe speed in turns", sum(part.value for part in parts), source))
    return limits


def safe_speeds_of(table: Table, plane: Plane) -> list[Modifier]:
    return safe_speeds(table.charts, state(plane, ROTORS), bool(plane.marker(CONTROLS)))
