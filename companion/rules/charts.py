"""Charts: typed tables of sourced figures. One shape serves play, lookups, paper and the club's editor."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from companion.rules.sources import Source, weakest

Value = int | bool | str
AIRCRAFT = "aircraft"
LONGEST_TEXT = 300


class ChartError(ValueError):
    """A figure that its chart cannot hold, worded for whoever typed it."""


class Figure(NamedTuple):
    value: Value
    source: Source


@dataclass(frozen=True)
class Column:
    """A column of whole numbers, yes-or-no flags, choices or text. Make one with the four functions below."""

    key: str
    title: str
    kind: type
    low: int = 0
    high: int = 999
    choices: Mapping[str, str] = field(default_factory=dict)
    check: Callable[[str], object] | None = None
    help: str = ""

    def validate(self, value: object) -> None:
        if self.kind is int and not (type(value) is int and self.low <= value <= self.high):
            raise ChartError(f"{self.title} must be a whole number from {self.low} to {self.high}.")
        if self.kind is bool and not isinstance(value, bool):
            raise ChartError(f"{self.title} must be yes or no.")
        if self.kind is str:
            if not isinstance(value, str) or len(value) > LONGEST_TEXT or not value.isprintable():
                raise ChartError(f"{self.title} must be one line of at most {LONGEST_TEXT} characters.")
            if self.choices and value not in self.choices:
                raise ChartError(f"{self.title} must be one of: {', '.join(self.choices)}.")
            if self.check:
                self.check(value)

    def show(self, value: Value) -> str:
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if isinstance(value, int):
            return f"{value:+d}" if self.low < 0 and value else str(value)
        return self.choices.get(value, value)


def whole(key: str, title: str, low: int = 0, high: int = 99, help: str = "") -> Column:
    return Column(key, title, int, low, high, help=help)


def flag(key: str, title: str) -> Column:
    return Column(key, title, bool)


def choice(key: str, title: str, choices: Mapping[str, str]) -> Column:
    return Column(key, title, str, choices=choices)


def text(key: str, title: str, check: Callable[[str], object] | None = None, help: str = "") -> Column:
    """A column of text. `check` raises ChartError for text that the rules could not read."""
    return Column(key, title, str, check=check, help=help)


@dataclass(frozen=True)
class Row:
    key: str
    title: str
    figures: Mapping[str, Figure]

    def whole(self, column: str) -> int:
        return int(self.figures[column].value)

    def flag(self, column: str) -> bool:
        return bool(self.figures[column].value)

    def text(self, column: str) -> str:
        return str(self.figures[column].value)

    def source(self, *columns: str) -> Source:
        """The source of these columns' figures, or of the whole row."""
        return weakest(*(self.figures[column].source for column in columns or self.figures))


@dataclass(frozen=True)
class Chart:
    key: str
    title: str
    heading: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    note: str = ""
    # Raises ChartError where figures that are each valid contradict one another.
    check: Callable[[Chart], None] | None = None
    # For a chart that is a picture: each row's hex as (columns to the right, half-hexes ahead).
    hexes: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    by_roll: bool = False

    def __post_init__(self) -> None:
        if len(self._index) != len(self.rows):
            raise ChartError(f"{self.title} has a row twice.")
        for row in self.rows:
            for column in self.columns:
                try:
                    column.validate(row.figures[column.key].value)
                except ChartError as error:
                    raise ChartError(f"{self.title}, {row.title}: {error}") from None
        if self.check:
            self.check(self)

    @cached_property
    def _index(self) -> dict[str, Row]:
        return {row.key: row for row in self.rows}

    def __getitem__(self, key: str) -> Row:
        return self._index[key]

    def __contains__(self, key: object) -> bool:
        return key in self._index

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def at(self, roll: int) -> Row:
        """The row for a roll. A modified roll past either end reads that end."""
        return self[str(min(max(roll, int(self.rows[0].key)), int(self.rows[-1].key)))]

    def with_figures(self, figures: Mapping[tuple[str, str], Figure]) -> Chart:
        """This chart with some cells, keyed (row, column), replaced. Cells that it lacks are ignored."""
        rows = tuple(
            replace(row, figures={key: figures.get((row.key, key), old) for key, old in row.figures.items()})
            for row in self.rows
        )
        return replace(self, rows=rows)

    def for_reading(self) -> list[tuple[str, list[Figure]]]:
        """Each row's title and its figures as text, with equal neighbouring rolls joined as "6–8"."""
        runs = groupby(self.rows, key=lambda row: row.figures if self.by_roll else row.key)
        return [self._readable(list(rows)) for _, rows in runs]

    def _readable(self, rows: list[Row]) -> tuple[str, list[Figure]]:
        title = rows[0].title if len(rows) == 1 else f"{rows[0].title}–{rows[-1].title}"
        figures = [(column, rows[0].figures[column.key]) for column in self.columns]
        return title, [Figure(column.show(value), source) for column, (value, source) in figures]


Cell = Value | Figure


def _row(key: str, title: str, columns: Sequence[Column], cells: Sequence[Cell], source: Source) -> Row:
    figures = (cell if isinstance(cell, Figure) else Figure(cell, source) for cell in cells)
    return Row(key, title, {column.key: figure for column, figure in zip(columns, figures, strict=True)})


def chart(
    key: str,
    title: str,
    heading: str,
    columns: Sequence[Column],
    rows: Iterable[Sequence[Cell]],
    source: Source,
    note: str = "",
    check: Callable[[Chart], None] | None = None,
) -> Chart:
    """A chart whose rows are each (key, title, *cells). A bare cell takes `source`; a Figure brings its own."""
    made = tuple(_row(str(row[0]), str(row[1]), columns, row[2:], source) for row in rows)
    return Chart(key, title, heading, tuple(columns), made, note, check)


def roll_chart(
    key: str,
    title: str,
    dice: int,
    columns: Sequence[Column],
    spans: Iterable[tuple[int, int, Sequence[Cell]]],
    source: Source,
    note: str = "",
) -> Chart:
    """A chart read by a roll. Its spans, each (lowest roll, highest roll, cells), must cover every total once."""
    cells = [(roll, row) for low, high, row in spans for roll in range(low, high + 1)]
    rolls = [roll for roll, _ in cells]
    for roll in sorted({*rolls, *range(dice, 6 * dice + 1)}):
        if rolls.count(roll) != 1:
            raise ChartError(f"{title} has {'an overlap' if roll in rolls else 'a gap'} at {roll}.")
    rows = tuple(_row(str(roll), str(roll), columns, row, source) for roll, row in sorted(cells, key=lambda c: c[0]))
    return Chart(key, title, f"{dice}D6" if dice > 1 else "D6", tuple(columns), rows, note, by_roll=True)


@dataclass(frozen=True)
class Switch:
    """An optional rule or a house rule: on or off for a whole game."""

    key: str
    title: str
    help: str = ""
    default: bool = False
    house_rule: bool = True


@dataclass(frozen=True)
class Charts:
    """All that a game is played by: its charts, the one keyed "aircraft" among them, and the switches that are on."""

    by_key: Mapping[str, Chart]
    switches: frozenset[str] = frozenset()

    @classmethod
    def of(cls, *charts: Chart) -> Charts:
        return cls({chart.key: chart for chart in charts})

    def __getitem__(self, key: str) -> Chart:
        return self.by_key[key]

    def __iter__(self) -> Iterator[Chart]:
        return iter(self.by_key.values())

    def on(self, switch: str) -> bool:
        return switch in self.switches

    def with_switches(self, *switches: str) -> Charts:
        return replace(self, switches=frozenset(switches))

    def with_chart(self, chart: Chart) -> Charts:
        return replace(self, by_key={**self.by_key, chart.key: chart})
