"""The aircraft chart for reading. As one table it would be fifteen columns wide, and mostly noughts for a ship."""

from collections.abc import Iterable, Sequence

from django.template.loader import render_to_string

from companion.rules.charts import Chart, Row
from companion.rules.squadron.aircraft import flies

_FLYING = ("level", "climb", "climb_turns", "dive", "turn", "loop", "roll", "damage", "ceiling")
_ARMS = ("kind", "size", "bombs", "torpedo", "guns")
_TARGETS = ("kind", "damage", "aa")


def _table(types: Chart, heading: str, rows: Iterable[Row], keys: Sequence[str]) -> dict[str, object]:
    columns = [column for key in keys for column in types.columns if column.key == key]

    def cells(row: Row) -> list[str]:
        figures = ((column, *row.figures[column.key]) for column in columns)
        return [(column.show(value) if value else "–") + source.mark for column, value, source in figures]

    return {"heading": heading, "columns": columns, "rows": [(row.title, cells(row)) for row in rows]}


def types_table(types: Chart) -> str:
    aircraft = list(filter(flies, types))
    tables = (
        _table(types, "Aircraft", aircraft, _FLYING),
        _table(types, "Armament", aircraft, _ARMS),
        _table(types, "Target", (row for row in types if not flies(row)), _TARGETS),
    )
    return render_to_string("squadron/types.html", {"tables": [table for table in tables if table["rows"]]})
