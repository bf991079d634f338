"""The plot form with the radar on: where each choice ends, on its cell and on the picture above the chart."""

from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.maneuvers import Plot
from companion.rules.topgun.positions import holds, moving, where
from companion.rules.topgun.positions.moving import Outlook
from companion.rules.topgun.positions.words import place_in_words
from companion.rules.topgun.special_rules import EDGES
from companion.rulesets.fields import ChipRow, Choice
from companion.rulesets.topgun import mat_art, radar_picture
from companion.rulesets.topgun.silhouettes import outline

# In hexes. An enemy further off than this would make the picture too small to tap.
IN_PLAY = 13


class Ending(NamedTuple):
    """Where a choice would leave the plane, for its cell."""

    brief: str
    to: str
    # Whether the plane would be out of the fight.
    risky: bool
    # For the page's script: the path, and the transform of its end.
    line: str
    stand: str


def ending(ahead: Outlook) -> Ending:
    flight = ahead.flight
    if ahead.peak:
        brief, words = "Crash", f"into the terrain at {ahead.peak.hex}"
    elif ahead.edge:
        brief = "Exit" if ahead.edge_is_open else "Off mat"
        words = f"off the mat by {EDGES[ahead.edge]}" + ("" if ahead.edge_is_open else ", which the mission forbids")
    else:
        brief, words = f"{flight.end.hex} {flight.end.heading}", f"to {place_in_words(flight.end)}"
    line = mat_art.line_through([flight.start, *flight.hexes])
    return Ending(brief, words, bool(ahead.peak or ahead.edge), line, mat_art.standing_at(flight.end))


def _cell(choice: Choice, end: Ending | None) -> tuple[Choice, Ending | None]:
    return choice._replace(note=f"{choice.note}, {end.to}") if end else choice, end


class ChartOnRadar(ChipRow):
    """The chart's own widget, with the radar added only when it is drawn: reading a plot needs none of this."""

    def __init__(self, chart: ChipRow, table: Table, plane: Plane, stack: str, climb: int, level: int) -> None:
        super().__init__(chart.choices, chart.template_name, chart.context)
        self.table, self.plane, self.stack, self.climb, self.level = table, plane, stack, climb, level

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        allowed = [choice.value for choice in self.choices if not choice.forbidden]
        outlooks = {code: ahead for code in allowed if (ahead := self._outlook(code))}
        endings = {code: ending(ahead) for code, ahead in outlooks.items()}
        context = self.get_context(name, value, attrs) | {
            "radar": self._picture(list(outlooks.values())),
            "cells": [_cell(choice, endings.get(choice.value)) for choice in self.choices],
            "again_ending": endings.get(self.context["again"]),
        }
        return render_to_string(self.template_name, context)

    def _outlook(self, code: str) -> Outlook | None:
        return moving.outlook(self.table, self.plane, Plot.read(code + self.stack, self.climb), self.level)

    def _picture(self, outlooks: list[Outlook]) -> SafeString:
        """It holds the plane, all that it can reach, and the nearest enemy unless that is far off."""
        table, plane, places = self.table, self.plane, where.on_mat(self.table)
        start = where.plots_from(table, plane) or places[plane.number]
        enemies = [places[enemy.number] for enemy in holds.by_range(table, plane, sheet.quarry(table, plane))]
        nearest = [place for place in enemies[:1] if place.hex.range_to(start.hex) <= IN_PLAY]
        ends = [ahead.flight.end for ahead in outlooks]
        frame = radar_picture.frame_about(table, [start, *ends, *nearest], 1.2)
        safe = dict.fromkeys(ahead.flight.end.hex for ahead in outlooks if not (ahead.peak or ahead.edge))
        under = mat_art.cells(safe, "open") + mat_art.cells([start.hex], "chosen") + radar_picture.cone(table)
        scale = radar_picture.jet_size(frame) * mat_art.HEX / 16
        ghost = f'<g><path d="{outline(plane.type)}" transform="scale({scale:.2f})"/></g>'
        over = f'<g class="trial"><path class="line"/>{ghost}</g>'
        return radar_picture.picture(table, frame, under, over, label=f"Where {plane} can go", small=True)
