"""The record sheet: a jetcopter ringed by its armour, a row of damage to each threshold, and its criticals."""

from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from companion.rules.charts import Charts
from companion.rules.jetcopter import criticals, gunnery, ordnance, sheet
from companion.rules.jetcopter.charts import ALTITUDES, GEAR_RESULTS, ROTOR_RESULTS, SEATS, effect, signed
from companion.rules.jetcopter.gunnery import CARGO, FACES
from companion.rules.jetcopter.sheet import BOMBS, GEAR, MOST_STORES, PASSIVES, POINTS, ROTOR_HITS, ROTORS, SLOTS
from companion.rules.pieces import Plane, Track
from companion.rules.table import Table
from companion.rulesets.drawing import BOX, SHADE, box_rows, boxes_at, path, rectangle, svg, text
from companion.rulesets.jetcopter.card import bands

_ROW, _BLANK_BANDS, _BLANK_SHOTS, _ROTOR_BOXES = 11, 5, 12, 6
_HULL = "M13 17q2-7 11-7h11l4 3h11l3-5h2l-2 8H41l-6 5H17q-5 0-4-4z"
_FITTINGS = "M14 7.5h32M30 7.5V10M17 23.3h19M22 21v2.3M32 21v2.3"
# The top left corner of each armour box, and where its name stands from there.
_PLATES = {
    "front": (1.5, 13, (3.5, -1.8)),
    "side": (24, 12.6, (-4, 2.8)),
    "rear": (56, 13, (3.5, -1.8)),
    "roof": (26.5, 0, (-4, 2.8)),
    "floor": (24, 24.6, (-4.4, 2.8)),
}


class Weapon(NamedTuple):
    name: str = ""
    mount: str = ""
    figures: tuple[str, ...] = ("", "", "")
    shots: str = ""
    lost: bool = False


def record_sheet(table: Table, plane: Plane | None) -> dict[str, Any]:
    """The template's body. A sheet for a type has no name, and leaves blank whatever set-up would choose."""
    charts, own = table.charts, plane if plane and plane.name else None
    plates = [plane.tracks[sheet.armour_track(face)] for face in FACES] if plane else []
    losses = ", ".join(f"{loss.label.lower()} {signed(loss)}" for loss in gunnery.threshold_losses(1, charts))
    rotor_hits = own.count(ROTOR_HITS) if own else 0
    return {
        "armour": _armoured(tuple(f"{plate.value}{plate.source.mark}" for plate in plates)),
        "damage": _damage(plane),
        "points": f"{plane.tracks[POINTS].capacity}{plane.tracks[POINTS].source.mark}" if plane else "____",
        "losses": losses,
        "altitudes": [(title, bool(own and sheet.altitude(own) == key)) for key, title in ALTITUDES.items()],
        "speed": sheet.speed(own) if own else "",
        "weapons": _weapons(table, plane, own is not None),
        "stores": _stores(table, own),
        "criticals": _checklist([*_criticals(charts, own), _crew(plane, own)]),
        "rotor_wear": signed(effect(charts, "rotor-wear")),
        "rotor_hits": box_rows(max(_ROTOR_BOXES, rotor_hits), rotor_hits),
        "notes": _notes(table, own) if own else [],
    }


@lru_cache(maxsize=64)
def _armoured(values: tuple[str, ...]) -> str:
    parts = [path(_HULL, 0.3, SHADE), path(_FITTINGS, 0.5)]
    for face, value in zip(FACES, values or [""] * len(FACES), strict=True):
        x, y, (across, down) = _PLATES[face]
        parts += [path(rectangle(x, y, 7, 5.6), 0.3, "#fff"), text(x + 3.5, y + 2.8, value, 10, bold=True)]
        parts.append(text(x + across, y + down, face.title()))
    return svg(64, 30.4, *parts)


def _damage(plane: Plane | None) -> str:
    """The damage boxes as SVG. Each band ends on a threshold, so that crossing off its last box passes it."""
    if plane is None:
        parts = [boxes_at(0, row * (BOX + 1), _ROW, per_row=_ROW) for row in range(_BLANK_BANDS)]
        return svg(_ROW * BOX, _BLANK_BANDS * (BOX + 1), *parts)
    parts, top = [], 0.0
    for high, low in bands(plane.type):
        count = high - low + 1
        parts.append(boxes_at(0, top, count, high - plane.count(POINTS), _ROW, labels=range(high, low - 1, -1)))
        top += ceil(count / _ROW) * BOX + 1
    return svg(_ROW * BOX, top, *parts)


def _weapons(table: Table, plane: Plane | None, complete: bool) -> list[Weapon]:
    """A line for each weapon. Unless the sheet is `complete`, blank lines fill the other slots."""
    weapons = [_weapon(plane, gun, complete) for gun in sheet.guns(table, plane)] if plane else []
    if complete:
        return weapons
    blank = Weapon(shots=box_rows(_BLANK_SHOTS, 0, _BLANK_SHOTS))
    return weapons + [blank] * (len(SLOTS) - len(weapons))


def _weapon(plane: Plane, gun: sheet.Gun, complete: bool) -> Weapon:
    row, held = gun.row, plane.tracks.get(sheet.shots_track(gun.slot))
    forms = {"range": "d", "accuracy": "+d", "damage": "+d"}
    mark = "" if complete else sheet.chosen_source(plane, "weapon_1", "weapon").mark
    return Weapon(
        name=row.title + mark,
        mount=gun.mount if complete else "",
        figures=tuple(format(row.whole(key), form) + row.source(key).mark for key, form in forms.items()),
        shots=box_rows(held.capacity, held.capacity - held.value, _BLANK_SHOTS) if held else "No limit",
        lost=gun.lost,
    )


def _stores(table: Table, plane: Plane | None) -> list[tuple[str, Track]]:
    if plane is None:
        return [(label, Track(MOST_STORES, MOST_STORES)) for label in ("Bombs", "Passives")]
    stores = [(store.title(), plane.tracks[store]) for store in ordnance.carries(plane, (BOMBS, *PASSIVES))]
    if load := sheet.cargo_of(table, plane):
        label = f"Cargo: {load.title}, armour {load.whole('armour')}{load.source('armour').mark}. Points"
        stores.append((label, plane.tracks[CARGO]))
    return stores


def _criticals(charts: Charts, plane: Plane | None) -> list[tuple[str, list[tuple[str, bool]]]]:
    def has(kind: str, result: str = "") -> bool:
        return bool(plane and plane.marker(kind) and sheet.state(plane, kind) == result)

    def figure(kind: str, result: str, unit: str = "") -> str:
        return f" {signed(effect(charts, f'{kind}-{result}'))}{unit}" if result != sheet.DESTROYED else ""

    rotors = [(r.title() + figure("rotor", r, " mph"), has(ROTORS, r)) for r in list(ROTOR_RESULTS)[1:]]
    surfaces = [
        ("Climb, dive ×2", has(sheet.VERTICAL)),
        (f"Turns {signed(effect(charts, 'controls'))} mph", has(sheet.CONTROLS)),
    ]
    return [
        ("Rotors", rotors),
        ("Gear", [(r.title() + figure("gear", r), has(GEAR, r)) for r in GEAR_RESULTS]),
        ("Surfaces", surfaces),
        ("State", [(label, has(kind)) for kind, label in criticals.SWITCHES.items()]),
    ]


def _crew(plane: Plane | None, own: Plane | None) -> tuple[str, list[tuple[str, bool]]]:
    seats = [
        (SEATS[seat].replace("Gunner", "Gun"), bool(own and own.marker(sheet.seat_out(seat))))
        for seat in (sheet.crew(plane) if plane else SEATS)
    ]
    return "Crew" + (sheet.chosen_source(plane, "crew", "crew").mark if plane else ""), seats


def _checklist(rows: list[tuple[str, list[tuple[str, bool]]]]) -> str:
    """The rows as one SVG drawing, which prints far faster than an element for each box."""
    parts = []
    for line, (title, items) in enumerate(rows):
        top = 4.6 * line
        parts.append(text(0, top + 2, title, anchor="start", bold=True))
        lefts = (13, 43, 70) if line < len(rows) - 1 else range(13, 93, 16)
        for left, (label, crossed) in zip(lefts, items, strict=False):
            parts += [boxes_at(left, top, 1, crossed, size=4), text(left + 5, top + 2, label, anchor="start")]
    return svg(93, 4.6 * len(rows), *parts)


def _notes(table: Table, plane: Plane) -> list[str]:
    bombs = [f"Bomb lands {b.when(table.turn)}" for b in ordnance.bombs_falling(table, plane)]
    owed = [f"Owed: {kind}" for kind in (*sheet.OWED, sheet.FORCED) if plane.marker(kind)]
    return [*(note for _, note in sheet.notes(plane)), *bombs, *owed]
