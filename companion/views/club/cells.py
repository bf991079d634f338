"""The chart editor's form: some rows of any chart, cell by cell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.club.chart_edits import Place, original, read_figure
from companion.rules.charts import Chart, ChartError, Column, Figure, Row, Value
from companion.rules.sources import Source
from companion.rulesets.base import RuleSet

MOST_OPTIONS = 31


def _as_posted(value: Value) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


@dataclass
class Cell:
    row: Row
    column: Column
    first: Figure | None
    # As the form came back: what it showed, what it holds now, and its tick ("confirm" or "reset").
    was: str = ""
    typed: str = ""
    ticked: str = ""
    error: str = ""

    @property
    def name(self) -> str:
        return f"{self.row.key}.{self.column.key}"

    @property
    def id(self) -> str:
        return "cell-" + self.name.replace(" ", "_")

    @property
    def place(self) -> Place:
        return self.row.key, self.column.key

    @property
    def source(self) -> Source:
        return self.row.figures[self.column.key].source

    @property
    def options(self) -> list[tuple[str, str]]:
        """The choices as (value, label); none for a figure that is typed."""
        column = self.column
        values: Sequence[Value] = list(column.choices)
        if column.kind is bool:
            values = (True, False)
        elif column.kind is int and column.high - column.low < MOST_OPTIONS:
            values = range(column.low, column.high + 1)
        return [(_as_posted(value), column.show(value) or "None") for value in values]

    @property
    def numeric(self) -> bool:
        """Whether a phone's number pad will do. It has no minus."""
        return self.column.kind is int and self.column.low >= 0

    @property
    def tick(self) -> tuple[str, str, str] | None:
        """What else can be done with the figure, as (value, label, note)."""
        if self.first is None or self.source is Source.PRINTED:
            return None
        if self.source is Source.CLUB:
            return "reset", "Reset", f"to {self.column.show(self.first.value) or 'none'}{self.first.source.mark}"
        return "confirm", "Confirm", ""


class CellsForm:
    def __init__(self, ruleset: RuleSet, chart: Chart, rows: Sequence[Row], data: Mapping[str, str]) -> None:
        self.rows = [
            (row, [Cell(row, column, original(ruleset, chart.key, (row.key, column.key))) for column in chart.columns])
            for row in rows
        ]
        self.cells = [cell for _, cells in self.rows for cell in cells]
        for cell in self.cells:
            now = _as_posted(cell.row.figures[cell.column.key].value)
            cell.was = data.get(f"was.{cell.name}", now)
            cell.typed = data.get(cell.name, cell.was)
            cell.ticked = data.get(f"tick.{cell.name}", "")

    @property
    def has_stand_ins(self) -> bool:
        return any(cell.source is Source.STAND_IN for cell in self.cells)

    def resets(self) -> list[Place]:
        return [cell.place for cell in self.cells if cell.ticked == "reset"]

    def values(self, every: bool = False, confirm_stand_ins: bool = False) -> dict[Place, Value]:
        """The figures that were changed or confirmed, so that two organisers do not undo each other's work."""
        values = {}
        for cell in self.cells:
            confirmed = cell.ticked == "confirm" or (confirm_stand_ins and cell.source is Source.STAND_IN)
            if cell.ticked != "reset" and (every or confirmed or cell.typed != cell.was):
                try:
                    values[cell.place] = read_figure(cell.column, cell.typed)
                except ChartError as error:
                    cell.error = str(error)
        if wrong := [cell for cell in self.cells if cell.error]:
            raise ChartError(f"{wrong[0].row.title}: {wrong[0].error}")
        return values
