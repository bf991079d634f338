"""What a plane's card shows."""

from collections.abc import Iterator
from typing import Any

from companion.rules.charts import Row
from companion.rules.pieces import Plane
from companion.rules.reich import combat, damage, jet, sheet, sturmbock
from companion.rules.reich.aircraft import is_bomber, is_sturmbock
from companion.rules.reich.labels import LABELS as LABELS
from companion.rules.reich.rolls import SPECIAL_WEAPONS, Weapon
from companion.rules.reich.sheet import AIRFRAME, AMMO, BK5_JAMMED, QUALITIES, QUALITY
from companion.rules.table import Table


def card(table: Table, plane: Plane) -> dict[str, Any]:
    def boxes(*names: str) -> list[tuple[str, Any]]:
        return [(LABELS[name], plane.tracks[name]) for name in names if name in plane.tracks]

    pilot = plane.tracks.get(QUALITY)
    quality = [f"{QUALITIES[pilot.value].capitalize()} pilot{pilot.source.mark}"] if pilot else []
    figures = [
        f"{column.capitalize()} {plane.type.text(column)}{plane.type.source(column).mark}"
        for column in ("guns", "crew", "size")
        if plane.type.text(column)
    ]
    if plane.type.text("guns") == "O":
        # Alone, the observer's letter reads as a zero.
        figures[0] = f"Defensive guns{plane.type.source('guns').mark}"
    return {
        "airframe": boxes(*AIRFRAME),
        "boxes": boxes(AMMO, *SPECIAL_WEAPONS, *sheet.engines(plane)),
        "traits": [*quality, *figures, *traits(plane.type)],
        "flags": sorted(_flags(table, plane), key=lambda flag: not flag[1]),
        "weakest": _weakest(plane),
    }


def _weakest(plane: Plane) -> tuple[str, int] | None:
    """The part of a damaged airframe that has the fewest points left, and how many. Any one at 0 downs the plane."""
    parts = {name: plane.tracks[name] for name in AIRFRAME if name in plane.tracks}
    if not plane.flying or all(track.value >= track.capacity for track in parts.values()):
        return None
    name = min(parts, key=lambda name: parts[name].value)
    return name, parts[name].value


def traits(type: Row) -> Iterator[str]:
    """A type's special rules, each with its source's mark."""
    said = {
        "heavy_cannon": "Heavy cannon" if type.flag("heavy_cannon") else "",
        "class": "Sturmbock armour" if is_sturmbock(type) else "",
        "high_roll": "High roll rate" if type.flag("high_roll") else "",
        "dive": "Dive bonus" if type.flag("dive") else "",
        "no_repeat": f"Never repeats {type.text('no_repeat')}" if type.text("no_repeat") else "",
    }
    return (f"{words}{type.source(column).mark}" for column, words in said.items() if words)


def _flags(table: Table, plane: Plane) -> Iterator[tuple[str, bool]]:
    """The badges on the card, each as (words, whether it is trouble)."""
    if is_bomber(plane.type) and plane.flying:
        yield ("In formation", False) if sheet.in_formation(plane) else ("Out of formation", True)
    if sheet.loaded(plane):
        yield "Loaded", False
    if sturmbock.faces_court_martial(table, plane) and not table.over:
        yield "Owes a bomber", False
    if used := [combat.weapon_name(plane, weapon) for weapon in Weapon if combat.has_fired(table, plane, weapon)]:
        yield f"Fired: {', '.join(used)}", False
    for words in conditions(table, plane):
        yield words, True


def conditions(table: Table, plane: Plane) -> Iterator[str]:
    """Whatever is wrong with the plane that its tracks do not show."""
    yield from (label for kind, label in damage.special_results(plane).items() if plane.marker(kind))
    if plane.marker(BK5_JAMMED):
        yield "BK5 jammed"
    if limit := jet.speed_limit(table.charts, plane):
        yield f"One engine: Speed {limit} at most"
    if sheet.gliding(plane):
        yield "Gliding‡"
