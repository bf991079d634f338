"""Changing the club's charts. A change builds its whole chart first, so nothing that the rules reject is kept."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from django.utils.text import slugify

from companion.models import AircraftType, ChartEdit, Club, SwitchDefault
from companion.play.club_charts import charts_changed, club_charts, stored_figures
from companion.play.writing import writing
from companion.rules.charts import AIRCRAFT, Chart, ChartError, Charts, Column, Figure, Row, Value
from companion.rules.sources import Source
from companion.rulesets.base import RuleSet

Place = tuple[str, str]  # a cell, as (row, column)
MOST_OWN_TYPES, LONGEST_TITLE = 50, 40
_FLAGS = dict.fromkeys(("yes", "true", "on", "1"), True) | dict.fromkeys(("no", "false", "off", "0"), False)


def read_figure(column: Column, given: object) -> Value:
    """The value of a figure that someone typed. Raises ChartError."""
    value = given
    if isinstance(given, str | int | float):
        typed = " ".join(str(given).split())
        if column.kind is bool:
            value = _FLAGS.get(typed.lower(), given)
        elif column.kind is int:
            number = re.fullmatch(r"([+-]?[0-9]{1,9})(\.0)?", re.sub("[−–]", "-", typed))
            value = int(number[1]) if number else given
        elif hidden := [letter for letter in typed if not letter.isprintable()]:
            raise ChartError(f"{column.title} holds an invisible character, U+{ord(hidden[0]):04X}. Type it again.")
        elif not isinstance(given, bool):
            value = next((key for key in column.choices if key.lower() == typed.lower()), typed)
    column.validate(value)
    assert isinstance(value, Value)
    return value


def original(ruleset: RuleSet, chart: str, place: Place) -> Figure | None:
    """The figure that Kneeboard came with; None in an aircraft type of the club's own."""
    row, column = place
    return ruleset.charts[chart][row].figures[column] if row in ruleset.charts[chart] else None


def cells_from(chart: Chart, source: Source) -> list[Place]:
    return [(row.key, c.key) for row in chart for c in chart.columns if row.figures[c.key].source is source]


def own_types(ruleset: RuleSet, aircraft: Chart) -> list[Row]:
    return [row for row in aircraft if row.key not in ruleset.charts[AIRCRAFT]]


def with_edits(ruleset: RuleSet, chart: Chart, values: Mapping[Place, Value], resets: Iterable[Place] = ()) -> Chart:
    """The chart with `values` as the club's figures, and the cells in `resets` as they first were."""
    figures = {}
    for place, value in values.items():
        first = original(ruleset, chart.key, place)
        figures[place] = first if first and first == (value, Source.PRINTED) else Figure(value, Source.CLUB)
    figures |= {place: first for place in resets if (first := original(ruleset, chart.key, place))}
    return chart.with_figures(figures)


def with_own_type(ruleset: RuleSet, aircraft: Chart, title: str, values: Mapping[str, Value], key: str = "") -> Chart:
    """The aircraft chart with a type of the club's own added, or with the one keyed `key` replaced."""
    title = " ".join(title.split())
    if not (0 < len(title) <= LONGEST_TITLE and title.isprintable()):
        raise ChartError(f"An aircraft type needs a name of 1 to {LONGEST_TITLE} characters.")
    others = [row for row in aircraft if row.key != key]
    if any(row.title.casefold() == title.casefold() for row in others):
        raise ChartError(f"{ruleset.title} already has a type called {title}. Choose another name.")
    if not key and len(own_types(ruleset, aircraft)) >= MOST_OWN_TYPES:
        raise ChartError(f"A club can add {MOST_OWN_TYPES} types to each game. Remove one first.")
    figures = {column.key: Figure(values[column.key], Source.CLUB) for column in aircraft.columns}
    return replace(aircraft, rows=(*others, Row(key or _new_key(aircraft, title), title, figures)))


def _new_key(aircraft: Chart, title: str) -> str:
    """A free key for a club's type. Its prefix keeps any type that Kneeboard gains later from taking it over."""
    stem = f"club-{slugify(title)[:LONGEST_TITLE] or 'type'}"
    return next(key for n in count(1) if (key := stem if n == 1 else f"{stem}-{n}") not in aircraft)


def without_own_type(ruleset: RuleSet, aircraft: Chart, key: str) -> Chart:
    if key in ruleset.charts[AIRCRAFT]:
        raise ChartError("Only a type that the club added can be removed.")
    return replace(aircraft, rows=tuple(row for row in aircraft if row.key != key))


@contextmanager
def editing(ruleset: RuleSet) -> Iterator[Charts]:
    """The transaction in which to call `save_chart` and `save_switches`. Gives the charts as they stand."""
    with writing():
        Club.objects.select_for_update().get_or_create(pk=1)
        yield club_charts(ruleset)
        charts_changed()


def save_chart(ruleset: RuleSet, chart: Chart) -> None:
    if chart.key == AIRCRAFT:
        _save_types(ruleset, chart)
        return
    ChartEdit.objects.filter(rules=ruleset.key, chart=chart.key).delete()
    ChartEdit.objects.bulk_create(
        ChartEdit(rules=ruleset.key, chart=chart.key, row=row, column=column, value=chart[row].figures[column].value)
        for row, column in cells_from(chart, Source.CLUB)
    )


def _save_types(ruleset: RuleSet, aircraft: Chart) -> None:
    AircraftType.objects.filter(rules=ruleset.key).exclude(key__in=[row.key for row in aircraft]).delete()
    own = own_types(ruleset, aircraft)
    types = [
        AircraftType(rules=ruleset.key, key=row.key, title=row.title, own=row in own, figures=stored_figures(row))
        for row in aircraft
    ]
    AircraftType.objects.bulk_create(
        types, update_conflicts=True, unique_fields=["rules", "key"], update_fields=["title", "figures"]
    )


def changed_switches(ruleset: RuleSet, charts: Charts) -> dict[str, bool]:
    return {s.key: charts.on(s.key) for s in ruleset.switches if charts.on(s.key) != s.default}


def save_switches(ruleset: RuleSet, charts: Charts) -> None:
    SwitchDefault.objects.filter(rules=ruleset.key).delete()
    SwitchDefault.objects.bulk_create(
        SwitchDefault(rules=ruleset.key, switch=key, on=on) for key, on in changed_switches(ruleset, charts).items()
    )
