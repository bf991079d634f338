"""The aircraft chart for paper: the figures that every type has, then a note for each rule that only some have."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.template.loader import render_to_string

from companion.rules.charts import Chart, Column

IN_THE_TABLE = ("crew", "guns", "ammo", "dive", "size", "engines", "fuselage", "wing", "tail")


def aircraft_table(chart: Chart) -> str:
    shown = replace(chart, columns=tuple(column for column in chart.columns if column.key in IN_THE_TABLE))
    notes = [note for column in chart.columns if column.key not in IN_THE_TABLE for note in _notes(chart, column)]
    return render_to_string("reich/aircraft_table.html", {"chart": shown, "notes": notes})


def _notes(chart: Chart, column: Column) -> Iterator[tuple[str, str]]:
    holders = defaultdict(list)
    for row in chart:
        value, source = row.figures[column.key]
        if value and value != "fighter":
            shown = "" if value is True else f" {column.show(value)}"
            holders[f"{column.title}{shown}{source.mark}"].append(row.title)
    for heading, titles in holders.items():
        yield heading.removeprefix("Class "), "all" if len(titles) == len(chart.rows) else ", ".join(titles)
