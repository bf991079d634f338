"""The club aircraft types that a mission carries. They are laid over the charts for its games, and change nothing."""

from dataclasses import replace

from companion.rules.charts import AIRCRAFT, Charts, Figure, Row
from companion.rules.conditions import Planes
from companion.rules.missions import Entry, Mission, OwnType, parts_of
from companion.rules.scoring import Ladder
from companion.rules.sources import Source

# How the key of a club's type starts, so that no type that Kneeboard gains later can take it over.
PREFIX = "club-"


def charts_for(mission: Mission, charts: Charts) -> Charts:
    """The charts with the mission's own types, each in place of any with its key. Raises ChartError."""
    if not mission.types:
        return charts
    aircraft = charts[AIRCRAFT]
    rows = {row.key: row for row in aircraft}
    # A column that is newer than the mission is filled in, as it is for a frozen game.
    borrowed = {column: Figure(figure.value, Source.STAND_IN) for column, figure in aircraft.rows[0].figures.items()}
    for own in mission.types:
        given = {column: Figure(value, Source.CLUB) for column, value in own.figures.items()}
        rows[own.key] = Row(own.key, own.title, {column: given.get(column, old) for column, old in borrowed.items()})
    return charts.with_chart(replace(aircraft, rows=tuple(rows.values())))


def carrying(mission: Mission, charts: Charts) -> Mission:
    """The mission with a copy of each of the club's types that it names, and no other. A copy that it has stands."""
    named = {part.type for part in parts_of(mission) if isinstance(part, Entry | Planes | Ladder)}
    known = {
        row.key: OwnType(row.key, row.title, {column: figure.value for column, figure in row.figures.items()})
        for row in charts[AIRCRAFT]
        if row.key.startswith(PREFIX)
    }
    known |= {own.key: own for own in mission.types}
    # With no line-up, its types are there for the players to choose from.
    wanted = named | {own.key for own in mission.types if mission.free}
    return replace(mission, types=tuple(known[key] for key in sorted(wanted & known.keys())))
