"""From a sheet to its rows of results, each with its cells by column. Titles, totals and comments are left out."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from companion.ledger.files.columns import ALL_COLUMNS, REQUIRED, likeness, places
from companion.ledger.files.grid import MOST_COLUMNS, MOST_ROWS, PREAMBLE, TOO_LONG, Grid, Row, Uncalculated
from companion.ledger.files.writing import unguarded
from companion.ledger.names import LONGEST_TITLE, NOBODY, key_of, quoted, tidy
from companion.ledger.reports import Fault, Faults
from companion.rules.refusals import Refusal

BLANKS = ("", "-", "–", "—")
# These are added up, so a cell merged over several rows counts once.
_SUMMED = ("kills", "vp", "skill_points")
# In the columns that are carried down, these say the same as an empty cell.
_CARRIED, _DITTO_MARKS = ("date", "game", "number", "rules", "fingerprint"), ('"', "''", "”", "〃")
_TOTAL = re.compile(r"(grand |sub-?)?totals?\b|sum\b")
_REMARK = re.compile(r"#|```|[(\[].*[)\]]$")
_ERROR = re.compile(r"#(N/A|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?)|Err:\d{3}")

Cells = dict[str, str]


@dataclass(slots=True)
class ResultRow:
    line: int
    cells: Cells
    # Whether the game's name is written on this very row, and not merged or carried down to it.
    names_game: bool
    # Why it cannot be read, if it cannot.
    fault: str = ""


class ResultsTable:
    """The part of a sheet from its headings down. Raises Refusal if there are none.

    It uses up the grid's rows, so that a long file is not held twice.
    """

    def __init__(self, grid: Grid) -> None:
        start, self.places = _headings(grid.rows)
        self.heading_line, self.headings = grid.rows[start]
        self.body = grid.rows
        del self.body[: start + 1]
        self.notes = _unread(self.headings, self.places)
        self.rows = list(self._rows(self._covered(grid)))
        if len(self.rows) > MOST_ROWS:
            raise Refusal(TOO_LONG)

    def heading(self, column: str) -> str:
        """The column's heading as the file spells it."""
        return self.headings[self.places[column]].strip()

    def _covered(self, grid: Grid) -> dict[int, Cells]:
        """What the cells that lie under a merged cell stand for, by line."""
        lines = [line for line, _ in self.body]
        columns = {place: column for column, place in self.places.items()}
        covered: dict[int, Cells] = defaultdict(dict)
        summed = []
        for area in grid.merged:
            column = columns.get(area.left)
            first, last = bisect_left(lines, area.top), bisect_right(lines, area.bottom)
            if not column or last - first < 2 or lines[first] != area.top:
                continue
            text = _cell(self.body[first][1], area.left)
            if column in _SUMMED and text:
                summed.append((area.top, column))
            for line in lines[first + 1 : last]:
                if column in covered[line]:
                    raise Refusal(f"Line {line}: two merged cells overlap. Unmerge them, and save the file again.")
                covered[line][column] = "" if column in _SUMMED else text
        if summed:
            line, column = min(summed)
            self.notes.append(f"Line {line}: {column} merged over several rows count once, for the first of them.")
        return covered

    def _rows(self, covered: Mapping[int, Cells]) -> Iterator[ResultRow]:
        self.body.reverse()
        while self.body:
            line, row = self.body.pop()
            own = dict.fromkeys(ALL_COLUMNS, "")
            own.update((column, _cell(row, place)) for column, place in self.places.items())
            own.update((column, "") for column in _CARRIED if own[column] in _DITTO_MARKS)
            merged = covered.get(line, {})
            cells = own | merged
            if not _is_furniture(row, own, cells):
                fault = _unreadable(cells)
                if any(map(str.strip, row[len(self.headings) :])):
                    fault = "This row has more cells than there are headings. Is there a stray separator?"
                yield ResultRow(line, cells, names_game=bool(own["game"]) and "game" not in merged, fault=fault)


def _headings(rows: list[Row]) -> tuple[int, dict[str, int]]:
    """Which row holds the headings, and where each column stands."""
    if not rows:
        raise Refusal("The file is empty.")
    start = max(range(min(len(rows), PREAMBLE)), key=lambda n: likeness(rows[n][1][:MOST_COLUMNS]))
    line, found = rows[start][0], places(rows[start][1][:MOST_COLUMNS])
    if missing := [column for column in REQUIRED if column not in found]:
        needed = f"A results file is CSV, XLSX, XLS or ODS, with the columns {', '.join(REQUIRED)}."
        raise Faults([Fault(line, f"There is no column headed {' or '.join(missing)}. {needed}")])
    if twice := [column for column, where in found.items() if len(where) > 1]:
        raise Faults([Fault(line, f"Two columns are headed {twice[0]}. Rename or remove one.")])
    return start, {column: where[0] for column, where in found.items()}


def _unread(headings: list[str], where: Mapping[str, int]) -> list[str]:
    """A note of the columns that were not read. A misspelt heading would otherwise pass for a column of noughts."""
    others = [cell.strip() for place, cell in enumerate(headings) if cell.strip() and place not in where.values()]
    return [f"These columns were not read: {', '.join(map(quoted, others[:10]))}."] if others else []


def _cell(row: list[str], place: int) -> str:
    text = row[place] if place < len(row) else ""
    if not text or isinstance(text, Uncalculated):
        return text
    return _read(text) if len(text) <= LONGEST_TITLE else _read.__wrapped__(text)


@lru_cache(maxsize=1000)
def _read(text: str) -> str:
    """Most cells repeat one above, and so share its text and the work."""
    return unguarded(tidy(text))


def _is_furniture(row: list[str], own: Cells, cells: Cells) -> bool:
    """Whether a row is a total, a comment, units, a note in a column of the club's own, or the headings again.

    `own` has what is written on the row, and `cells` also what is merged down to it.
    """
    if own["result"] and own["player"]:
        return not own["date"][:1].isdigit() and likeness(row[:MOST_COLUMNS]) == len(REQUIRED)
    # Formulas alone are a total, or a row made ready for a later game, unless one is to give the player.
    if not isinstance(own["player"], Uncalculated) and all(
        cell in BLANKS or isinstance(cell, Uncalculated) for cell in own.values()
    ):
        return True
    first = next(cell for cell in row if cell.strip()).strip().casefold()
    if own["rules"] or key_of(own["player"]) == NOBODY:
        return False
    return bool(_TOTAL.match(first) or (_REMARK.match(first) and not (cells["result"] and cells["player"])))


def _unreadable(cells: Cells) -> str:
    """Why a cell that a spreadsheet failed to fill cannot be read; empty if the row has none."""
    for column, text in cells.items():
        if isinstance(text, Uncalculated):
            advice = "Open the file in a spreadsheet, and save it again."
            return f"The column {column} holds {quoted(text)}, a formula with no saved value. {advice}"
        if text.startswith(("#", "Err:")) and _ERROR.fullmatch(text):
            return f"The column {column} holds {quoted(text)}, the error of a formula. Mend it, or type the value."
    return ""
