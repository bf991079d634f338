"""Flight Squadron's record sheet: how the type flies, its guns and boxes, and a line for each turn's order."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from companion.rules.charts import Row
from companion.rules.odds import Modifier
from companion.rules.pieces import Plane, Track
from companion.rules.squadron import rolls, sheet
from companion.rules.squadron.aircraft import SHIP, SIZES, flies, inches, turn_factor
from companion.rules.squadron.flight import STEERED, Pitch, speed, turn_points
from companion.rules.squadron.gunfire import firer_of
from companion.rules.squadron.losses import points
from companion.rules.squadron.mounts import read_mounts
from companion.rules.squadron.sheet import BOMBS, DAMAGE, TORPEDO
from companion.rules.table import Table
from companion.rulesets.drawing import SHADE, path, rectangle, svg, text
from companion.rulesets.squadron.card import carried_over

_FIGURES = ("Turn", "Loop", "Roll", "Climb turns", "Ceiling", "Level")
_ROW, _HEAD, _GAP = 5.6, 3.8, 1.4
_COLUMNS = (("Turn", 7.0), ("Order", 27.2), ("Level", 8.4))
_MOST_LINES = 9


def record_sheet(table: Table, plane: Plane | None) -> dict[str, Any]:
    if plane is None:
        return {
            "moves": [(pitch.title(), "", "") for pitch in STEERED],
            "figures": [(label, "", "") for label in _FIGURES],
            "tracks": [("Damage", Track(10, 10)), ("Bombs", Track(4, 4)), ("Torpedo", Track(1, 1))],
            "blank_guns": True,
            "orders": _order_lines(1, _MOST_LINES + 1, ()),
        }
    torpedo = f"Torpedo, {points(plane.type.whole('torpedo'))}{plane.type.source('torpedo').mark}"
    labels = {DAMAGE: "Damage", BOMBS: "Bombs", TORPEDO: torpedo}
    held = {**({} if plane.name else _every_store(plane.type)), **plane.tracks}
    tracks = [(label, held[name]) for name, label in labels.items() if name in held]
    if not flies(plane.type):
        # A spare sheet leaves the line to be written on, where a mission's says 0.
        sites = sheet.aa_sites(plane) or (0 if plane.name else "")
        return {"tracks": tracks, "target": list(_target_notes(table, plane)), "sites": sites}
    guns = list(_guns(table, plane))
    return {
        "moves": [(pitch.title(), _speed(plane.type, pitch), str(turn_points(plane.type, pitch))) for pitch in STEERED],
        "figures": _figures(plane),
        "tracks": tracks,
        "guns": guns,
        "notes": _size(plane.type) + [words for words, _ in carried_over(plane)],
        "orders": _orders(table, plane, _MOST_LINES - len(guns) // 2),
    }


def _every_store(type: Row) -> dict[str, Track]:
    """The boxes for a full load of bombs, since a sheet for a type serves any game."""
    bombs = type.whole("bombs")
    return {BOMBS: Track(bombs, bombs, type.source("bombs"))} if bombs else {}


def _speed(type: Row, pitch: Pitch) -> str:
    return inches(speed(type, pitch)) + type.source(pitch).mark


def _size(type: Row) -> list[str]:
    return [f"{SIZES[type.text('size')]} target{type.source('size').mark}"] if type.text("size") != "normal" else []


def _figures(plane: Plane) -> list[tuple[str, object, str]]:
    type = plane.type
    loop, roll = (inches(type.whole(key)) if type.whole("loop") else "No" for key in ("loop", "roll"))
    values = (inches(turn_factor(type)), loop, roll, type.whole("climb_turns"), type.whole("ceiling"))
    sources = map(type.source, ("turn", "loop", "roll", "climb_turns", "ceiling"))
    return [*zip(_FIGURES, values, sources, strict=False), ("Level", sheet.level(plane) if plane.name else "", "")]


def _needs(figure: Modifier) -> str:
    return f"{figure.value}+{figure.source.mark}"


def _guns(table: Table, plane: Plane) -> Iterator[tuple[str, str]]:
    mounts = sheet.mounts(plane) if plane.name else read_mounts(plane.type.text("guns"))
    for mount in mounts:
        needs = rolls.figure(table.charts, "firers", firer_of(plane, mount), "needs")
        where = f"{mount.field_of_fire}, turret" if mount.powered else mount.field_of_fire
        yield mount.armament + plane.type.source("guns").mark, f"{_needs(needs)}, {where}"


def _target_notes(table: Table, plane: Plane) -> Iterator[str]:
    charts = table.charts
    if sheet.aa_sites(plane) or not plane.name:
        hit, damage = _needs(rolls.figure(charts, "aa", "hit")), _needs(rolls.figure(charts, "aa", "damage"))
        yield f"Each AA site rolls {plane.options['aa_dice']} dice at {hit}, then each hit again at {damage}."
        yield rolls.aa_reach(charts)
    if plane.type.text("kind") == SHIP:
        results = (f"{roll} is ×{times}{source.mark}" for roll, ((times, source),) in charts["ship-hit"].for_reading())
        yield f"Roll a die for the damage of each bomb or torpedo that hits it: {', '.join(results)}."


def _orders(table: Table, plane: Plane, lines: int) -> str:
    """The grid of orders, as SVG. Once its lines are used up, it starts again with the next turn."""
    first = (table.turn - 1) // (2 * lines) * (2 * lines) + 1
    written = []
    for turn in range(first, table.turn + 1):
        if order := sheet.order_of(plane, turn):
            written.append((turn, str(order), _level_after(table, plane, turn)))
    return _order_lines(first, lines, tuple(written))


def _level_after(table: Table, plane: Plane, turn: int) -> str:
    """Its level at a turn's end, if known: where its next order began, since a stall may have come between."""
    if turn == table.turn:
        return str(sheet.level(plane)) if sheet.has_moved(table, plane) else ""
    if following := sheet.starting_level(plane, turn + 1):
        return str(following)
    return str(sheet.level(plane)) if turn + 1 == table.turn else ""


@lru_cache(maxsize=64)
def _order_lines(first: int, lines: int, written: tuple[tuple[int, str, str], ...]) -> str:
    entries = {turn: (order, level) for turn, order, level in written}
    shaded: list[str] = []
    clear: list[str] = []
    words, x = [], 0.0
    for block in range(2):
        for place, (heading, width) in enumerate(_COLUMNS):
            words.append(text(x + width / 2, _HEAD / 2, heading, bold=True))
            for line in range(lines):
                turn, y = first + block * lines + line, _HEAD + line * _ROW
                (clear if place else shaded).append(rectangle(x, y, width, _ROW))
                order, level = entries.get(turn, ("", ""))
                words.append(text(x + width / 2, y + _ROW / 2, (turn, order, level)[place]))
            x += width
        x += _GAP
    boxes = path("".join(shaded), 0.2, SHADE), path("".join(clear), 0.2)
    return svg(x - _GAP, _HEAD + lines * _ROW, *boxes, *words)
