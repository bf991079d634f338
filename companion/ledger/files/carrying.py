"""A game's own columns, carried down to the rows that leave them empty."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from companion.ledger.files.rows import BLANKS, ResultRow
from companion.ledger.names import key_of

LINES_SHOWN = 10

Days = Mapping[str, datetime.date]


def carry_down(rows: Sequence[ResultRow], days: Days) -> list[str]:
    """Fill in the rows' date, game, rules, number and fingerprint. Returns a note of each doubtful kind of gap.

    `days` has the date for each spelling.
    """
    doubts = {
        "A new game with no date was given that of the game above": _carry_dates(rows, days),
        "A row with no game, under rows that each name theirs, was counted in that game": _carry_titles(rows, days),
        "A new game with no rules was given those of the game above": _carry_rules(rows, days),
    }
    carried, left = _carry_numbers(rows, days)
    doubts["A row with no number was counted in the numbered game above, and not in game 1"] = carried
    doubts["A row with no number was counted in game 1, and not in the numbered game above"] = left
    doubts["A row with no fingerprint was counted in the game above, which has one"] = _carry_fingerprints(rows, days)
    return [f"{doubt}: {listed(lines)}." for doubt, lines in doubts.items() if lines]


def listed(lines: Sequence[int]) -> str:
    shown = ", ".join(map(str, lines[:LINES_SHOWN]))
    if len(lines) > LINES_SHOWN:
        shown += f" and {len(lines) - LINES_SHOWN:,} more"
    return f"line {shown}" if len(lines) == 1 else f"lines {shown}"


def _day(row: ResultRow, days: Days) -> datetime.date | str:
    """The row's day, or the spelling of one that cannot be read."""
    return days.get(row.cells["date"], row.cells["date"])


def _meeting(row: ResultRow, days: Days) -> tuple[datetime.date | str, str]:
    """What a game shares with its rematches."""
    return _day(row, days), key_of(row.cells["game"])


def _carry_dates(rows: Sequence[ResultRow], days: Days) -> list[int]:
    doubtful, title = [], ""
    for place, row in enumerate(rows):
        title_above, title = title, key_of(row.cells["game"]) or title
        if not place or row.cells["date"]:
            continue
        above = rows[place - 1]
        if title != title_above:
            # If the game's next row has another date, this one's was forgotten.
            below = rows[min(place + 1, len(rows) - 1)]
            if key_of(below.cells["game"]) == title and _day(below, days) not in ("", _day(above, days)):
                continue
            doubtful.append(row.line)
        row.cells["date"] = above.cells["date"]
    return doubtful


def _carry_titles(rows: Sequence[ResultRow], days: Days) -> list[int]:
    doubtful, named_twice = [], False
    for above, row in pairwise(rows):
        if not row.cells["game"] and _day(row, days) == _day(above, days):
            row.cells["game"] = above.cells["game"]
            if named_twice:
                doubtful.append(row.line)
        named_twice = row.names_game and above.names_game and _meeting(row, days) == _meeting(above, days)
    return doubtful


def _carry_rules(rows: Sequence[ResultRow], days: Days) -> list[int]:
    doubtful = []
    for above, row in pairwise(rows):
        if not row.cells["rules"]:
            row.cells["rules"] = above.cells["rules"]
            if _meeting(row, days) != _meeting(above, days):
                doubtful.append(row.line)
    return doubtful


def _carry_numbers(rows: Sequence[ResultRow], days: Days) -> tuple[list[int], list[int]]:
    """The doubtful lines to which a number was carried, and those to which it was not.

    An empty number also means 1, in a file that numbers every row of a rematch and leaves the first game alone. So a
    row that names its game takes the number above only if that number is written once.
    """
    written = Counter((_meeting(row, days), row.cells["number"]) for row in rows)
    carried, left = [], []
    for above, row in pairwise(rows):
        meeting, number = _meeting(above, days), above.cells["number"]
        if row.cells["number"] not in BLANKS or number in BLANKS or _meeting(row, days) != meeting:
            continue
        if not row.names_game or number == "1":
            row.cells["number"] = number
        elif written[meeting, number] == 1:
            row.cells["number"] = number
            if not written[meeting, "1"]:
                carried.append(row.line)
        else:
            left.append(row.line)
    return carried, left


def _carry_fingerprints(rows: Sequence[ResultRow], days: Days) -> list[int]:
    doubtful = []
    for above, row in pairwise(rows):
        if row.cells["fingerprint"] not in BLANKS or above.cells["fingerprint"] in BLANKS:
            continue
        if (_meeting(row, days), row.cells["number"]) == (_meeting(above, days), above.cells["number"]):
            row.cells["fingerprint"] = above.cells["fingerprint"]
            if row.names_game:
                doubtful.append(row.line)
    return doubtful
