"""The club's own figures as a file that another club can import."""

import json
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from companion.club import chart_edits as edits
from companion.club import json_files
from companion.play.club_charts import club_charts
from companion.play.writing import writing
from companion.rules.charts import AIRCRAFT, Chart, ChartError, Charts, Value, flag
from companion.rules.refusals import Refusal
from companion.rules.sources import Source
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet

FORMAT = 1
LARGEST = json_files.LARGEST
_NOT_OURS = "That is not a Kneeboard charts file. Export one under Club, Club charts."


class Change(NamedTuple):
    game: str
    what: str
    before: str
    after: str
    replaces_ours: bool = False


def export_charts() -> str:
    games = {key: own for key, ruleset in RULESETS.items() if (own := _own_figures(ruleset))}
    return json.dumps({"kneeboard": "charts", "format": FORMAT, "games": games}, indent=2, ensure_ascii=False) + "\n"


def has_own_figures() -> bool:
    return any(map(_own_figures, RULESETS.values()))


def _own_figures(ruleset: RuleSet) -> dict[str, Any]:
    charts = club_charts(ruleset)
    figures: dict[str, dict[str, dict[str, Value]]] = {}
    for chart in charts:
        for row, column in edits.cells_from(chart, Source.CLUB):
            if row in ruleset.charts[chart.key]:
                figures.setdefault(chart.key, {}).setdefault(row, {})[column] = chart[row].figures[column].value
    types = {
        row.title: {column: figure.value for column, figure in row.figures.items()}
        for row in sorted(edits.own_types(ruleset, charts[AIRCRAFT]), key=lambda row: row.title)
    }
    parts = {"figures": figures, "types": types, "switches": edits.changed_switches(ruleset, charts)}
    return {name: part for name, part in parts.items() if part}


def read_charts(content: bytes) -> dict[str, Any]:
    """The file's content, not yet checked against the charts. Raises Refusal."""
    document = json_files.read(content, "charts", FORMAT, _NOT_OURS)
    if "games" not in document:
        raise Refusal(_NOT_OURS)
    return document


def import_charts(document: Mapping[str, Any], preview: bool = False) -> list[Change]:
    """Lay a file's figures over the club's: all of them, or with a Refusal none. Returns what changed."""
    try:
        # Worked out before the lock is taken, since a long file would keep every table waiting.
        games = [_merger(RULESETS[rules], given) for rules, given in _entries(document["games"], "game", RULESETS)]
        if not preview:
            with writing():
                games = [_save(game) for game in games]
    except ChartError as error:
        raise Refusal(f"{error} Nothing was imported.") from None
    return [change for game in games for change in _changes(game.ruleset, game.before, game.after)]


class _Merger(NamedTuple):
    ruleset: RuleSet
    given: object
    before: Charts
    after: Charts


def _merger(ruleset: RuleSet, given: object) -> _Merger:
    before = club_charts(ruleset)
    return _Merger(ruleset, given, before, _merged(ruleset, before, given))


def _save(game: _Merger) -> _Merger:
    with edits.editing(game.ruleset) as before:
        if before != game.before:
            game = _merger(game.ruleset, game.given)
        for chart in game.after:
            if chart != before[chart.key]:
                edits.save_chart(game.ruleset, chart)
        edits.save_switches(game.ruleset, game.after)
    return game


def _entries(given: object, what: str, known: Collection[str] | None = None) -> list[tuple[str, Any]]:
    if not isinstance(given, dict):
        raise ChartError(f"Each {what} must be given by name, between {{ and }}.")
    for name in given:
        if known is not None and name not in known:
            raise ChartError(f"There is no {what} called {name[:60]!r}. Is the file from a newer Kneeboard?")
    return list(given.items())


def _merged(ruleset: RuleSet, charts: Charts, given: object) -> Charts:
    try:
        parts = dict(_entries(given, "section", ("figures", "types", "switches")))
        for key, rows in _entries(parts.get("figures", {}), "chart", charts.by_key):
            charts = charts.with_chart(_with_rows(ruleset, charts[key], rows))
        for title, cells in _entries(parts.get("types", {}), "aircraft type"):
            charts = charts.with_chart(_with_type(ruleset, charts[AIRCRAFT], title, cells))
        switches = {switch.key: flag(switch.key, switch.title) for switch in ruleset.switches}
        chosen = _entries(parts.get("switches", {}), "switch", switches)
        on = dict.fromkeys(charts.switches, True) | {key: edits.read_figure(switches[key], v) for key, v in chosen}
        return charts.with_switches(*(key for key in on if on[key]))
    except ChartError as error:
        raise ChartError(f"{ruleset.title}: {error}") from None


def _read_cells(chart: Chart, title: str, cells: object) -> dict[str, Value]:
    columns = {column.key: column for column in chart.columns}
    try:
        return {key: edits.read_figure(columns[key], value) for key, value in _entries(cells, "column", columns)}
    except ChartError as error:
        raise ChartError(f"{chart.title}, {title}: {error}") from None


def _with_rows(ruleset: RuleSet, chart: Chart, rows: object) -> Chart:
    values = {
        (row, column): value
        for row, cells in _entries(rows, f"row of {chart.title}", [row.key for row in ruleset.charts[chart.key]])
        for column, value in _read_cells(chart, chart[row].title, cells).items()
    }
    return edits.with_edits(ruleset, chart, values)


def _with_type(ruleset: RuleSet, aircraft: Chart, title: str, cells: object) -> Chart:
    """The aircraft chart with this type added. Clubs know their types by name, so one of that name is replaced."""
    name = repr(title[:60])
    values = _read_cells(aircraft, name, cells)
    if missing := [column.key for column in aircraft.columns if column.key not in values]:
        raise ChartError(f"The type {name} has no figure for {', '.join(missing)}.")
    known = {row.title.casefold(): row.key for row in edits.own_types(ruleset, aircraft)}
    return edits.with_own_type(ruleset, aircraft, title, values, known.get(" ".join(title.split()).casefold(), ""))


def _changes(ruleset: RuleSet, before: Charts, after: Charts) -> Iterator[Change]:
    for chart in after:
        for row in chart:
            if row.key not in before[chart.key]:
                yield Change(ruleset.title, f"{chart.title}, {row.title}", "not there", "added")
                continue
            for column in chart.columns:
                old, new = before[chart.key][row.key].figures[column.key], row.figures[column.key]
                if old != new:
                    what = f"{chart.title}, {row.title}, {column.title}"
                    shown = column.show(old.value), column.show(new.value)
                    yield Change(ruleset.title, what, *shown, old.source is Source.CLUB)
    for switch in ruleset.switches:
        if (was := before.on(switch.key)) != after.on(switch.key):
            shown = ("on", "off") if was else ("off", "on")
            yield Change(ruleset.title, switch.title, *shown, was != switch.default)
