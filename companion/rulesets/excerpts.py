"""The part of a game's rules that a card or a mission pack prints."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.rules.charts import Chart


class Section(NamedTuple):
    """Plain text for the quick reference. Set `source.mark` after any figure that is not printed."""

    title: str
    lines: tuple[str, ...]
    numbered: bool = False


class Excerpt(NamedTuple):
    """An empty line, a section with no other, and a chart with no rows are left off the page."""

    sections: Sequence[Section]
    charts: Sequence[Chart]
    # The level of the rules, in a game that has several.
    level: str = ""
    # The house rules that mean nothing at this level.
    idle_switches: frozenset[str] = frozenset()


def only_if(used: object, line: str) -> str:
    return line if used else ""


def with_text(sections: Iterable[Section]) -> list[Section]:
    """The sections that say anything, without their empty lines."""
    trimmed = (section._replace(lines=tuple(filter(None, section.lines))) for section in sections)
    return [section for section in trimmed if section.lines]


def with_rows(chart: Chart, keys: Container[object]) -> Chart:
    return replace(chart, rows=tuple(row for row in chart if row.key in keys), check=None)


def without_rows(chart: Chart, keys: Container[str]) -> Chart:
    return with_rows(chart, {row.key for row in chart if row.key not in keys})


def with_columns(chart: Chart, keys: Container[str]) -> Chart:
    return replace(chart, columns=tuple(column for column in chart.columns if column.key in keys), check=None)
