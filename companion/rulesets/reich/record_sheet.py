"""The record sheet: an aircraft seen from above, with each part's damage boxes on that part."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from companion.rules.pieces import Plane, Track
from companion.rules.reich import damage, flying, sheet
from companion.rules.reich.aircraft import is_bomber
from companion.rules.reich.rolls import SPECIAL_WEAPONS
from companion.rules.reich.sheet import AIRFRAME, AMMO, QUALITIES, QUALITY
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rulesets.drawing import box_rows, boxes_at, path, svg, text
from companion.rulesets.reich import card

_WIDTH, _BOX, _LABEL, _RIM, _SKIN = 86, 4.2, 3.6, 1.2, "#e6e6e6"
_MIDDLE, _TICKS_AT, _TICK_PITCH = _WIDTH / 2, 56.5, 4.7
_PLOTS = box_rows(14, per_row=14, size=6.1)
_FIGURES = {"crew": "Crew", "guns": "Guns", "size": "Size", "stability": "Stability"}


class Boxes(NamedTuple):
    label: str
    track: Track

    def rows(self, per_row: int) -> int:
        return ceil(self.track.capacity / per_row)

    def drawn(self, x: float, y: float, per_row: int) -> str:
        value, capacity, _ = self.track
        return boxes_at(x, y, capacity, capacity - value, per_row, _BOX)

    def centred(self, middle: float, y: float, per_row: int) -> str:
        return self.drawn(middle - per_row * _BOX / 2, y, per_row)


def record_sheet(table: Table, plane: Plane | None) -> dict[str, Any]:
    if plane is None:
        return _blank()

    def boxes(*names: str) -> list[Boxes]:
        held = [(card.LABELS[name], plane.tracks[name]) for name in names if name in plane.tracks]
        return [Boxes(label + track.source.mark, track) for label, track in held]

    type, lasting = plane.type, damage.special_results(plane).items()
    figures = [(label, type.text(key), type.source(key)) for key, label in _FIGURES.items()]
    if not is_bomber(type):
        # A sheet for a type has no call sign, and leaves the pilot and the rockets to its player.
        quality = QUALITIES[plane.count(QUALITY)].capitalize() if plane.name else ""
        figures.append(("Quality", quality, Source.STAND_IN))
    stores = boxes(AMMO, *SPECIAL_WEAPONS) if plane.name else boxes(AMMO) + _stores_allowed(plane)
    ticks = [(label, bool(plane.marker(kind))) for kind, label in lasting if kind in damage.LASTING_RESULTS]
    if is_bomber(type):
        ticks.append(("Out of formation", not sheet.in_formation(plane)))
    return {
        "figures": figures,
        "drawing": _drawing(boxes(*sheet.engines(plane)), boxes(*AIRFRAME), stores, ticks),
        "plots": "" if is_bomber(type) else _PLOTS,
        "notes": _notes(table, plane, [label for label, _ in ticks]),
    }


def _stores_allowed(plane: Plane) -> list[Boxes]:
    """Boxes for the most of each special weapon that the type may carry."""
    stores = []
    for weapon in SPECIAL_WEAPONS:
        if most := plane.type.whole(weapon):
            label = weapon.label + plane.type.source(weapon).mark
            stores.append(Boxes(label if weapon in plane.tracks else f"{label}, if fitted", Track(most, most)))
    return stores


def _notes(table: Table, plane: Plane, ticked: Sequence[str]) -> list[str]:
    notes = list(card.traits(plane.type))
    if sheet.loaded(plane):
        notes.append("Loaded")
    notes += [words for words in card.conditions(table, plane) if words not in ticked]
    if enemy := flying.tailed_by(table, plane):
        notes.append(f"Tailing {enemy}")
    return notes + [f"To draw: {damage.hit_words(table, hit)}" for hit in damage.hits_owed(plane)]


def _blank() -> dict[str, Any]:
    """Boxes enough for any printed fighter."""

    def boxes(*counts: tuple[str, int]) -> list[Boxes]:
        return [Boxes(label, Track(count, count)) for label, count in counts]

    drawing = _drawing(
        boxes(("Engine 1", 8), ("Engine 2", 8)),
        boxes(("Fuselage", 28), ("Wing", 28), ("Tail", 9)),
        boxes(("Ammo", 30), ("BK5", 7), ("Rockets", 4)),
        [(label, False) for label in damage.LASTING_RESULTS.values()],
    )
    figures = [(label, "", "") for label in (*_FIGURES.values(), "Quality")]
    return {
        "figures": figures,
        "drawing": drawing,
        "plots": _PLOTS,
        "hint": "Black out the boxes that this type lacks.",
    }


def _drawing(
    engines: Sequence[Boxes], airframe: Sequence[Boxes], stores: Sequence[Boxes], ticks: Sequence[tuple[str, bool]]
) -> str:
    fuselage, wing, tail = airframe
    nose, wing_at = _engines(engines)
    wings, waist = _wing(wing, wing_at)
    abreast = 4 if fuselage.track.capacity <= 28 else 5
    left, left_ends = _stores(stores, waist + 1)
    right, right_ends = _ticks(ticks, waist + 2)
    tail_at = max(waist + _LABEL + fuselage.rows(abreast) * _BOX + _RIM, left_ends, right_ends) + 0.6
    tailplane, height = _tail(tail, tail_at)
    half = abreast * _BOX / 2 + _RIM
    outline = f"M{_MIDDLE - half} {waist - 2}V{tail_at + 1}h{2 * half}V{waist - 2}z"
    if len(engines) == 2:
        # With an engine on each wing, the nose shows between them.
        outline += f"M{_MIDDLE - 6} {wing_at + 1}C{_MIDDLE - 6} -2 {_MIDDLE + 6} -2 {_MIDDLE + 6} {wing_at + 1}z"
    label = text(_MIDDLE, waist + _LABEL / 2, fuselage.label, bold=True)
    marked = label + fuselage.centred(_MIDDLE, waist + _LABEL, abreast)
    return svg(_WIDTH, height, path(outline, fill=_SKIN), nose, wings, marked, tailplane, left, right)


def _engines(engines: Sequence[Boxes]) -> tuple[str, float]:
    """The drawing, and how far down it ends. Each part below returns the same two."""
    per_row = min(4, ceil(max(engine.track.capacity for engine in engines) / 2))
    bottom = _LABEL + _RIM + max(engine.rows(per_row) for engine in engines) * _BOX + 0.4
    half, parts = max(per_row, 3.4) * _BOX / 2 + _RIM, []
    for place, engine in enumerate(engines):
        middle = _MIDDLE + (place - (len(engines) - 1) / 2) * (36 if len(engines) == 2 else 20)
        cowling = f"M{middle - half} {bottom + 4}V2.5q0-2.5 2.5-2.5h{2 * half - 5}q2.5 0 2.5 2.5V{bottom + 4}z"
        parts += [path(cowling, fill=_SKIN), text(middle, 0.4 + _LABEL / 2, engine.label, bold=True)]
        parts.append(engine.centred(middle, _LABEL + 0.4, per_row))
    return "".join(parts), bottom


def _wing(wing: Boxes, top: float) -> tuple[str, float]:
    return _surface(wing, top, _MIDDLE, ceil(wing.track.capacity / max(2, wing.rows(14))))


def _tail(tail: Boxes, top: float) -> tuple[str, float]:
    per_row = min(12, tail.track.capacity)
    return _surface(tail, top, per_row * _BOX / 2 + 11, per_row)


def _surface(boxes: Boxes, top: float, half_span: float, per_row: int) -> tuple[str, float]:
    chord = boxes.rows(per_row) * _BOX + 2 * _RIM
    tip, straight = chord / 2, 2 * half_span - 16
    outline = (
        f"M{_MIDDLE - half_span + 8} {top}h{straight}a8 {tip} 0 0 1 0 {chord}h{-straight}a8 {tip} 0 0 1 0 {-chord}z"
    )
    label = text(_MIDDLE - per_row * _BOX / 2 - 1, top + tip, boxes.label, anchor="end", bold=True)
    return path(outline, fill=_SKIN) + label + boxes.centred(_MIDDLE, top + _RIM, per_row), top + chord


def _stores(stores: Sequence[Boxes], y: float) -> tuple[str, float]:
    parts = []
    for store in stores:
        parts += [text(0, y + _LABEL / 2, store.label, anchor="start"), store.drawn(0, y + _LABEL, 7)]
        y += _LABEL + store.rows(7) * _BOX + 0.4
    return "".join(parts), y


def _ticks(ticks: Sequence[tuple[str, bool]], y: float) -> tuple[str, float]:
    parts = []
    for label, ticked in ticks:
        parts += [
            boxes_at(_TICKS_AT, y, 1, ticked, 1, _BOX),
            text(_TICKS_AT + 5.2, y + _BOX / 2, label, anchor="start"),
        ]
        y += _TICK_PITCH
    return "".join(parts), y
