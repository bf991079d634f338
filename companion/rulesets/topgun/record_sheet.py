"""Top Gun's record sheet: the plane's figures and boxes, over twenty turns of red and white dice."""

from functools import lru_cache
from typing import Any

from companion.rules.pieces import Plane, Shown, Status, Track
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.control_sheet import RESTRICTIONS
from companion.rules.topgun.maneuvers import FASTEST, School
from companion.rulesets.drawing import SHADE, box_rows, path, rectangle, svg, text
from companion.rulesets.topgun.card import LABELS, card

TURNS, ABREAST = 20, 10
_LEFT, _COLUMN, _NUMBERS, _DIE, _NOTE = 9.6, 7.7, 3.6, 6.6, 4.6
_STORES = ("missile", "ir", "rg", "bombs", "chaff", "flares")
_BLANK_STORES = {"ir": 4, "rg": 4, "chaff": 4, "flares": 4}
_FIGURES = {"acc": "Acc", "brake": "Brake", "climb": "Climb", "dive": "Dive", "locks": "Locks"}


def record_sheet(table: Table, plane: Plane | None) -> dict[str, Any]:
    if plane is None:
        return {
            "top_end": _top_end(Track(FASTEST, FASTEST)),
            "r_turns": box_rows(1),
            "figures": [(title, "", "") for title in (*_FIGURES.values(), "Skill")],
            "stores": [(LABELS[name], Track(count, count)) for name, count in _BLANK_STORES.items()],
            "fuel": _fuel(None),
            "dice": _dice(1, ("Red", "White", "Stack", "Climb"), ()),
        }
    on_deck = sheet.on_deck(table)
    restriction = plane.type.text("restriction") if on_deck else "none"
    limits = [RESTRICTIONS[restriction] + plane.type.source("restriction").mark] if restriction != "none" else []
    return {
        "top_end": _top_end(plane.tracks["top_end"]),
        "top_end_mark": plane.tracks["top_end"].source.mark,
        "r_turns": sheet.school(table) > School.FLIGHT and box_rows(1, not sheet.has_r(table, plane)),
        "r_mark": plane.type.source("r_turns").mark if on_deck else "",
        "figures": _figures(table, plane),
        "stores": [(LABELS[name], plane.tracks[name]) for name in _STORES if name in plane.tracks],
        "fuel": _fuel(_fuel_burnt(table, plane)) if "fuel" in plane.tracks or not plane.name else None,
        "notes": limits + [words for words, _ in card(table, plane)["flags"]],
        "dice": _flown(table, plane),
    }


def _top_end(track: Track) -> str:
    """The Top End boxes, crossed off from the top so that the first clear one is the plane's Top End."""
    return box_rows(track.capacity, track.capacity - track.value, size=5, labels=tuple(range(track.capacity, 0, -1)))


def _figures(table: Table, plane: Plane) -> list[tuple[str, object, str]]:
    """The plane's figures as (title, value, source). A sheet for a type serves any game, so it shows them all."""
    unused = () if table.charts.on("elevation") or not plane.name else ("climb", "dive")
    keys = [key for key in _FIGURES if key not in unused] if sheet.on_deck(table) else []
    figures: list[tuple[str, object, str]] = [(_FIGURES[k], plane.type.whole(k), plane.type.source(k)) for k in keys]
    if not plane.name:
        return [*figures, ("Skill", "", "")]
    held = [name for name in ("skill", "speed", "level") if name in plane.tracks]
    return figures + [(LABELS[name], plane.count(name) or ("0" if name == "skill" else ""), "") for name in held]


def _fuel_burnt(table: Table, plane: Plane) -> Track | None:
    """The fuel for the moves made so far. The app's count includes this turn from its start."""
    track, plot = plane.tracks.get("fuel"), plane.record(sheet.PLOT, table.turn)
    in_play = plane.status in (Status.FLYING, Status.RESERVE) and table.phase != sheet.LANDING
    if track and in_play and not (plot and plot.shown is Shown.OPEN):
        return track._replace(value=max(0, track.value - 1))
    return track


def _fuel(track: Track | None) -> tuple[str, str]:
    used, allowed, source = track or Track(0, TURNS, Source.PRINTED)
    caption = f"Combat Fuel: {allowed}{source.mark} turns" if track else "Combat Fuel: ____ turns"
    return caption, box_rows(allowed, used, TURNS, 4.3)


def _flown(table: Table, plane: Plane) -> str:
    """The Turn Record with the plots so far. Past turn 20 it starts again at 21."""
    first = (table.turn - 1) // TURNS * TURNS + 1
    levels = "level" in plane.tracks or not plane.name
    rows: tuple[str, ...] = ("Red", "White")
    if sheet.school(table) > School.FLIGHT:
        rows += ("Stack",)
    if levels:
        rows += ("Climb",)
    written = []
    for turn in range(first, table.turn + 1):
        if plot := sheet.plot_of(plane, turn):
            cells = (plot.red, plot.white, plot.stack, f"{plot.climb:+d}" if plot.climb else "")
            written += [(turn, row, str(cell)) for row, cell in enumerate(cells[: len(rows)])]
    return _dice(first, rows, tuple(written))


@lru_cache(maxsize=64)
def _dice(first: int, rows: tuple[str, ...], written: tuple[tuple[int, int, str], ...]) -> str:
    heights = [_DIE, _DIE, *[_NOTE] * (len(rows) - 2)]
    band = _NUMBERS + sum(heights) + 0.6

    def top(turn: int, row: int) -> float:
        return (turn - first) // ABREAST * band + _NUMBERS + sum(heights[:row])

    def middle(turn: int) -> float:
        return _LEFT + ((turn - first) % ABREAST + 0.5) * _COLUMN

    turns = range(first, first + TURNS)
    cells = [
        "".join(rectangle(middle(turn) - _DIE / 2, top(turn, row), _DIE, height) for turn in turns)
        for row, height in enumerate(heights)
    ]
    words = [text(middle(turn), top(turn, 0) - _NUMBERS / 2, turn, bold=True) for turn in turns]
    for turn in turns[::ABREAST]:
        words.append(text(0, top(turn, 0) - _NUMBERS / 2, "Turn", anchor="start", bold=True))
        words += [text(0, top(turn, row) + heights[row] / 2, name, anchor="start") for row, name in enumerate(rows)]
    words += [text(middle(t), top(t, row) + heights[row] / 2, cell, 12 if row < 2 else 9) for t, row, cell in written]
    boxes = path("".join(cells[2:]), 0.12), path(cells[0], 0.3, SHADE), path(cells[1], 0.3)
    return svg(_LEFT + ABREAST * _COLUMN, 2 * band - 0.6, *boxes, *words)
