"""Top Gun on paper."""

from functools import partial

from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join

from companion.rules import scoring
from companion.rules.charts import Chart
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rules.topgun.charts import LADDERS
from companion.rules.topgun.maneuvers import CEILING, Plot, School
from companion.rules.topgun.paths import trace
from companion.rules.topgun.sheet import school
from companion.rules.topgun.special_rules import exit_bonuses_of
from companion.rulesets.paper import Paper, Token, chances_of
from companion.rulesets.topgun import art, excerpts, set_up_map, trails_map, true_size
from companion.rulesets.topgun.record_sheet import record_sheet
from companion.rulesets.topgun.reference import reference
from companion.rulesets.topgun.silhouettes import outline

# In mm to the drawing's unit. At 0.52 the words in a hex are just over 8pt.
_ARC_SCALE, _ZONE_SCALE, _PATH_SCALE, _ANGLE_SCALE = 0.7, 0.52, 0.35, 0.34
_SMALL_PATH_SCALE = 0.25
_SHEET_HEIGHTS = {School.FLIGHT: 82, School.TOP_GUN: 126, School.FLIGHT_DECK: 126}
# Where the target lies and how it faces, for each angle.
_ANGLES = {"0": ((0, 4), 0), "1": ((1, 3), 0), "3": ((0, 4), 1), "5": ((0, 4), 3)}


def _path(steps: str, scale: float) -> str:
    """A maneuver's picture. A club's path may be wider than any of ours, and is then drawn smaller."""
    columns = [right for right, _ in trace(steps).hexes]
    return art.path_picture(steps, scale=scale * min(1, 5 / (max(columns) - min(columns) + 1)))


def maneuver_chart(maneuvers: Chart, small: bool = False) -> str:
    scale = _SMALL_PATH_SCALE if small else _PATH_SCALE
    cells = [(row, Plot.read(row.key).special, _path(row.text("path"), scale)) for row in maneuvers]
    rows = [cells[start : start + 6] for start in range(0, len(cells), 6)]
    return render_to_string("topgun/paper_maneuvers.html", {"rows": rows})


def angle_indicator(angles: Chart) -> str:
    """The angles as a row of pictures. One that a club has reworded gets none, since ours may not show it."""
    rows = (
        (
            art.angle_picture(*_ANGLES[row.key], _ANGLE_SCALE) if row.source() is not Source.CLUB else "",
            row.title,
            row.text("when") + row.source().mark,
        )
        for row in angles
    )
    cells = format_html_join("", "<td><p>{}</p><b>{}</b><br>{}</td>", rows)
    return format_html('<table class="angles"><tr>{}</tr></table>', cells)


def ladders(table: Table) -> list[Chart]:
    """The mission's VP, with any figure that the club has typed over."""
    mission = table.terms
    rows = scoring.rows_in_play(table, exit_bonuses_of(mission))
    listed = table.charts.by_key.get(mission.scoring.chart)
    return [scoring.as_chart(mission.key, listed.title if listed else "Victory points", rows)] if rows else []


PAPER = Paper(
    sheet=record_sheet,
    per_page=4,
    outline=outline,
    reference=reference,
    tokens=(
        *(Token("Lock-on", str(turns), 8) for turns in (1, 2, 3)),
        *(Token("Guns on", str(turns)) for turns in (1, 2)),
        *(Token(word) for word in ("Spin", "Tailing", "Chaff", "Flare")),
        *(Token("Level", str(level)) for level in range(1, CEILING + 1)),
    ),
    ladders=ladders,
    chances=lambda table: chances_of(table, exit_bonuses_of(table.terms)),
    aids=(true_size.MAT, true_size.ARC),
    table_aids=(trails_map.TRAILS_MAP, set_up_map.SET_UP_MAP, true_size.GAMES_MAT, true_size.GAMES_ARC),
    set_up_map=set_up_map.for_pack,
    off_reference=frozenset(ladder.key for ladder in LADDERS),
    pictures={
        "maneuvers": maneuver_chart,
        "firing-arc": partial(art.arc_picture, scale=_ARC_SCALE),
        "angles": angle_indicator,
        "zones": partial(art.zones_picture, scale=_ZONE_SCALE),
        excerpts.PLAIN_ARC: partial(art.plain_arc_picture, scale=_ARC_SCALE),
    },
    small_pictures={
        "maneuvers": partial(maneuver_chart, small=True),
        "firing-arc": partial(art.arc_picture, scale=_ZONE_SCALE),
        excerpts.PLAIN_ARC: partial(art.plain_arc_picture, scale=_ZONE_SCALE),
    },
    excerpt=excerpts.for_mission,
    levels=excerpts.LEVELS,
    card=excerpts.for_card,
    sheet_height=lambda table: _SHEET_HEIGHTS[school(table)],
)
