"""The radar on the board: its picture, the same in words, and where to put each miniature."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from companion.rules.charts import Chart
from companion.rules.pieces import Plane
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.positions import findings, moving, setting_up, where
from companion.rules.topgun.positions.flight import Flight
from companion.rules.topgun.positions.words import move_in_words, place_in_words
from companion.rules.topgun.sheet import COMBAT, GONE, LANDING, SET_UP
from companion.rules.topgun.special_rules import EDGES
from companion.rulesets.base import IN_A_RUN, Button, Move, Panel
from companion.rulesets.topgun import mat_art, radar_notes, radar_picture
from companion.rulesets.topgun.mat_art import Frame
from companion.rulesets.topgun.silhouettes import outline

# The charts that the radar reads.
CHARTS = ("maneuvers", "firing-arc", "zones", "angle-by-facing")


class Listed(NamedTuple):
    """A line of the list of places."""

    number: int
    side: int
    name: str
    place: str
    notes: str


def panel(table: Table) -> Panel | None:
    if not where.tracked(table) or table.phase == LANDING:
        return None
    guessed = guessed_charts(table)
    planes = sorted(moving.placeable(table), key=lambda plane: not table.controls(plane))
    body = {
        "picture": radar_picture.picture(table, under=radar_picture.cone(table)),
        "home": 180 * radar_picture.upside_down(table),
        "places": [_listed(table, plane) for plane in planes],
        "tools": list(_tools(table)),
        "setting_up": table.phase == SET_UP,
        "set_up_words": "" if setting_up.in_mid_game(table) else dict(table.terms.briefing).get("Set-up", ""),
        "sources": [Source.STAND_IN] if guessed else [Source.PRINTED],
        "untyped": guessed if table.charts.on("printed_charts") else [],
    }
    return Panel("topgun/radar.html", body)


def guessed_charts(table: Table) -> list[Chart]:
    """Those of the radar's charts that still hold stand-ins."""
    charts = (table.charts[key] for key in CHARTS)
    return [chart for chart in charts if any(row.source() is Source.STAND_IN for row in chart)]


def _listed(table: Table, plane: Plane) -> Listed:
    level = f", level {plane.count('level')}" if plane.count("level") else ""
    position = where.position_of(plane)
    assert position is not None
    place = place_in_words(position) + level if plane.flying else _end_of(plane)
    notes = radar_notes.notes(table, plane)
    return Listed(plane.number, table.side_place(plane.side), plane.name, place, notes)


def _end_of(plane: Plane) -> str:
    """Where a plane went out of the fight."""
    if gone := plane.marker(GONE):
        return f"off the mat by {EDGES.get(gone.text, 'an edge')}"
    position = where.position_of(plane)
    return f"down at {position.hex}" if position else "down"


def _tools(table: Table) -> Iterator[Button]:
    if table.me is None:
        return
    if table.me.host and setting_up.may_size_mat(table):
        mat = where.mat_of(table)
        yield Button(f"Mat: {mat.columns} × {mat.rows}", "size-mat")
    if setting_up.may_mark_terrain(table):
        yield Button("Mark terrain", "mark-terrain", choices={IN_A_RUN: 1})
    if findings.subjects(table):
        yield Button("Overrule a finding", "overrule")


def moves(table: Table) -> Iterator[Move]:
    """Each move of this turn, until the shots are shown."""
    if not where.moves_are_shown(table) or (table.phase == COMBAT and sheet.on_deck(table)):
        return
    turned = radar_picture.upside_down(table)
    for plane in table.planes:
        plot, trail = sheet.plot_of(plane, table.turn), where.trail_of(plane, table.turn)
        if plot is None or trail is None:
            continue
        steps = move_in_words(plot, table.charts)
        steps = f"{plot.name}: {steps}" if plot.name else steps.capitalize()
        words = format_html("{}{}", steps, _arrival(table, plane, trail))
        if why := sheet.why_of(plane, table.turn):
            words = format_html('{} <q class="reason">{}</q>', words, why)
        side = table.side_place(plane.side)
        yield Move(plane, str(plot), words, _move_picture(trail.flight, outline(plane.type), side, turned))


def _arrival(table: Table, plane: Plane, trail: where.Trail) -> SafeString:
    if not (plane.flying or sheet.just_shot_down(table, plane)):
        return format_html(": {}", _end_of(plane))
    level = f", level {trail.level}" if trail.level else ""
    lead = "; then put at" if trail.placed else ", to"
    return format_html('{} <b class="arrival">{}</b>{}', lead, place_in_words(trail.flight.end), level)


@lru_cache(maxsize=1024)
def _move_picture(flight: Flight, shape: str, side: int, upside_down: bool) -> SafeString:
    """The move as it lies on the table, and not nose up as on the chart."""
    hexes = [flight.start.hex, *flight.hexes]
    frame = Frame.about([*hexes, flight.end], margin=0.65, least=3).squared()
    parts = (
        mat_art.cells(hexes, "flown"),
        mat_art.trail(flight, side, width=6),
        mat_art.jet(flight.end, shape, side, 1.3),
    )
    label = f"From {place_in_words(flight.start)}"
    return mat_art.picture(frame, *parts, label=label, upside_down=upside_down)
