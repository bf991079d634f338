"""Charts and the mission as JSON, so that a game keeps the figures and the terms that it began with."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from companion.play.plain import plain_mission, read_mission
from companion.rules.charts import AIRCRAFT, Chart, Charts, Figure, Row
from companion.rules.missions import Mission
from companion.rules.pieces import Side
from companion.rules.rulebook import Rulebook
from companion.rules.sources import Source
from companion.rules.table import Table

FORMAT = 1


def freeze_figures(figures: Mapping[str, Figure]) -> dict[str, list[Any]]:
    return {column: [value, str(source)] for column, (value, source) in figures.items()}


def thaw_figures(frozen: Mapping[str, Any]) -> dict[str, Figure]:
    return {column: Figure(value, Source(source)) for column, (value, source) in frozen.items()}


def with_types(aircraft: Chart, types: Iterable[Row]) -> Chart:
    """The aircraft chart with these rows replaced or added. A figure that a row lacks takes today's default."""
    rows = {row.key: row for row in aircraft}
    borrowed = {column: Figure(figure.value, Source.STAND_IN) for column, figure in aircraft.rows[0].figures.items()}
    for row in types:
        defaults = rows[row.key].figures if row.key in rows else borrowed
        rows[row.key] = replace(row, figures={key: row.figures.get(key, old) for key, old in defaults.items()})
    return replace(aircraft, rows=tuple(rows.values()))


def freeze(charts: Charts, sides: Iterable[Side]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "sides": [list(side) for side in sides],
        "switches": sorted(charts.switches),
        "types": [[row.key, row.title] for row in charts[AIRCRAFT]],
        "charts": {chart.key: {row.key: freeze_figures(row.figures) for row in chart} for chart in charts},
    }


def freeze_game(table: Table) -> dict[str, Any]:
    return {**freeze(table.charts, table.sides), "mission": plain_mission(table.terms, table.rulebook)}


def thaw_mission(frozen: Mapping[str, Any], rulebook: Rulebook, key: str) -> Mission:
    """The game's own mission. One that was stored without any has the built-in mission of its key."""
    built_in = rulebook.mission.get(key)
    # Sharing the built-in one keeps a hall full of games small in memory.
    if "mission" not in frozen or (built_in and frozen["mission"] == plain_mission(built_in, rulebook)):
        return rulebook.mission[key]
    return read_mission(frozen["mission"], rulebook)


def thaw(frozen: Mapping[str, Any], defaults: Charts) -> tuple[Charts, tuple[Side, ...]]:
    """The game's charts and sides. A chart, row or column that an older game lacks takes today's default."""
    charts = defaults.with_switches(*frozen["switches"])
    for chart in defaults:
        rows = {key: thaw_figures(figures) for key, figures in frozen["charts"].get(chart.key, {}).items()}
        if chart.key == AIRCRAFT:
            thawed = with_types(chart, (Row(key, title, rows[key]) for key, title in frozen["types"]))
        else:
            thawed = chart.with_figures({(key, c): figure for key, row in rows.items() for c, figure in row.items()})
        # Sharing the default keeps a hall full of games small in memory.
        charts = charts.with_chart(chart if thawed == chart else thawed)
    return charts, tuple(Side(*side) for side in frozen["sides"])
