"""Rows that count as one game, because nothing numbers them, but read like two."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import NamedTuple

from companion.ledger.files.rows import BLANKS, ResultRow
from companion.ledger.names import key_of
from companion.ledger.reports import LOSS, WIN, Report, ReportedSortie

WARNINGS_SHOWN = 20

Sorties = Sequence[ReportedSortie]


class Rematch(NamedTuple):
    report: Report
    # The sorties of each game that it may hold.
    games: list[Sorties]

    @property
    def line(self) -> int:
        return self.report.line

    @property
    def starts(self) -> str:
        """Where its games start, such as "lines 2, 4 and 6"."""
        *first, last = (str(game[0].line) for game in self.games)
        return f"lines {', '.join(first)} and {last}"

    @property
    def warning(self) -> str:
        games = "two" if len(self.games) == 2 else len(self.games)
        return (
            f"Line {self.line}: {self.report.title} of {self.report.date} counts as one game, but may be {games} "
            f"games, from {self.starts}. A column headed number parts them."
        )


def find(reports: Iterable[Report], rows: Sequence[ResultRow]) -> list[Rematch]:
    """The reports that may each be several games. One with a number or a fingerprint is as its writer meant it."""
    by_line = {row.line: row for row in rows}
    found = []
    for report in reports:
        own = [by_line[sortie.line] for sortie in report.sorties]
        if not report.fingerprint and all(row.cells["number"] in BLANKS for row in own):
            games = _by_titles(report.sorties, own) or _by_sides(report.sorties)
            if len(games) > 1:
                found.append(Rematch(report, games))
    return found


def warnings(rematches: Sequence[Rematch]) -> list[str]:
    lines = [rematch.warning for rematch in rematches[:WARNINGS_SHOWN]]
    if more := len(rematches) - len(lines):
        lines.append(f"And {more:,} more may each be several games.")
    return lines


def part(reports: Sequence[Report], rematches: Iterable[Rematch]) -> list[Report]:
    """The reports, with each of these in place as several, under the lowest numbers that the file leaves free."""
    chosen = {rematch.line: rematch for rematch in rematches}
    taken = defaultdict(set)
    for report in reports:
        if report.line not in chosen:
            taken[report.date, key_of(report.title)].add(report.number)
    parted = []
    for report in reports:
        if report.line in chosen:
            free = (number for number in count(1) if number not in taken[report.date, key_of(report.title)])
            parted += [replace(report.with_sorties(game), number=next(free)) for game in chosen[report.line].games]
        else:
            parted.append(report)
    return parted


def _sides(sorties: Sorties) -> set[str]:
    return {key_of(sortie.side) for sortie in sorties}


def _by_titles(sorties: Sorties, rows: Sequence[ResultRow]) -> list[Sorties]:
    """The games that start wherever the title is written; none if that would leave a side on its own."""
    starts = [place for place, row in enumerate(rows) if not place or row.names_game]
    games = [sorties[start:end] for start, end in pairwise([*starts, len(sorties)])]
    return games if all(len(_sides(game)) > 1 for game in games) else []


def _by_sides(sorties: Sorties) -> list[Sorties]:
    """The games that start wherever the list of sides starts again."""
    games = [_Game()]
    for sortie in sorties:
        if not games[-1].takes(sortie):
            games.append(_Game())
        games[-1].add(sortie)
    parts: list[Sorties] = [game.sorties for game in games]
    if len(parts) > 1 and len(games[-1].outcomes) == 1:
        *parts, before, last = parts
        # Blue, Red, Red, Blue is two games, and Blue, Red, Blue is one.
        start = len(before) - len(last)
        if start > 1 and len(_sides(before[:start])) > 1 and len(_sides([*before[start:], *last])) > 1:
            parts += [before[:start], [*before[start:], *last]]
        else:
            parts.append([*before, *last])
    return parts


class _Game:
    """A run of rows that reads as one game."""

    def __init__(self) -> None:
        self.sorties: list[ReportedSortie] = []
        self.outcomes: dict[str, str] = {}
        self.sides_of_players: dict[str, str] = {}
        self.pilots: set[tuple[str, str]] = set()

    def add(self, sortie: ReportedSortie) -> None:
        side, player = key_of(sortie.side), key_of(sortie.player)
        self.sorties.append(sortie)
        self.outcomes[side] = sortie.outcome
        self.sides_of_players[player] = side
        if sortie.pilot:
            self.pilots.add((player, key_of(sortie.pilot)))

    def takes(self, sortie: ReportedSortie) -> bool:
        """Whether the row goes on with this game. Any row does until there are two sides."""
        side, player = key_of(sortie.side), key_of(sortie.player)
        if len(self.outcomes) < 2:
            return True
        if self.sides_of_players.get(player, side) != side or (player, key_of(sortie.pilot)) in self.pilots:
            return False
        if side in self.outcomes:
            return side == key_of(self.sorties[-1].side) and sortie.outcome == self.outcomes[side]
        return sortie.outcome != WIN or not {WIN, LOSS} <= set(self.outcomes.values())
