"""A jetcopter's card: its altitude, its damage track between thresholds, armour, stores and ailments."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from companion.rules.charts import Row
from companion.rules.jetcopter import criticals, flight, ordnance, sheet
from companion.rules.jetcopter.charts import ALTITUDES, GEAR_RESULTS, ROTOR_RESULTS, SEATS, signed, thresholds
from companion.rules.jetcopter.gunnery import CARGO, FACES
from companion.rules.jetcopter.labels import LABELS as LABELS
from companion.rules.jetcopter.sheet import BOMBS, GEAR, PASSIVES, POINTS, ROTOR_HITS, ROTORS
from companion.rules.pieces import Plane, Track
from companion.rules.sources import weakest
from companion.rules.table import Table
from companion.rulesets.jetcopter.sheet_forms import handicaps


def bands(type: Row) -> list[tuple[int, int]]:
    """The damage track cut at its thresholds, each part as (highest, lowest): losing the lowest passes one."""
    edges = [type.whole("points") + 1, *thresholds(type), 1]
    return [(high - 1, low) for high, low in pairwise(edges) if high > low]


def card(table: Table, plane: Plane) -> dict[str, Any]:
    points = plane.count(POINTS)
    armour = {face: plane.tracks[sheet.armour_track(face)] for face in FACES}
    return {
        "in_play": sheet.on_table(table, plane),
        "altitudes": [(title, key == sheet.altitude(plane)) for key, title in ALTITUDES.items()],
        "speed": sheet.speed(plane),
        "points": plane.tracks[POINTS],
        "bands": [(low, [n <= points for n in range(low, high + 1)]) for high, low in reversed(bands(plane.type))],
        "armour": _armour({face: track.value for face, track in armour.items()}),
        "armour_source": weakest(*(track.source for track in armour.values())),
        "crew": f"{len(sheet.fit_crew(plane))}/{len(sheet.crew(plane))}",
        "crew_source": sheet.chosen_source(plane, "crew", "crew"),
        "guns": [
            (f"{gun.row.title}, {gun.mount.lower()}", plane.tracks.get(sheet.shots_track(gun.slot)), gun)
            for gun in sheet.guns(table, plane)
        ],
        "stores": _stores(table, plane),
        "troubles": list(troubles(table, plane)),
        "notes": sheet.notes(plane),
    }


def _stores(table: Table, plane: Plane) -> list[tuple[str, Track]]:
    stores = [(LABELS[store], plane.tracks[store]) for store in ordnance.carries(plane, (BOMBS, *PASSIVES))]
    load = sheet.cargo_of(table, plane)
    if load and plane.count(CARGO):
        stores.append((f"Cargo: {load.title}", plane.tracks[CARGO]))
    return stores


def _armour(faces: dict[str, int]) -> str:
    if len(set(faces.values())) == 1:
        return str(faces[FACES[0]])
    return ", ".join(f"{face} {value}" for face, value in faces.items())


def troubles(table: Table, plane: Plane) -> Iterator[str]:
    charts = table.charts
    yield from (label for kind, label in criticals.SWITCHES.items() if plane.marker(kind))
    if rotors := sheet.state(plane, ROTORS):
        yield f"Rotors {ROTOR_RESULTS[rotors].lower()}"
    if not sheet.rotors_gone(plane):
        for modifier in criticals.rotor_modifiers(charts, plane.count(ROTOR_HITS), called=False):
            yield f"Rotor checks {signed(modifier)}"
    if gear := sheet.state(plane, GEAR):
        modifier = flight.landing_modifier(charts, gear)
        penalty = f": landing {signed(modifier)}" if modifier.value else ""
        yield f"Gear {GEAR_RESULTS[gear].lower()}{penalty}"
    if plane.marker(sheet.FORCED):
        yield f"Next control roll {signed(flight.control_modifier(charts, forced=True))}"
    yield from (f"{SEATS[seat]} out" for seat in sheet.crew(plane)[1:] if seat not in sheet.fit_crew(plane))
    yield from handicaps(table, plane)
