"""From a results file to reports of games, or to a list of what is wrong with it."""

import datetime
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from companion.ledger import reports
from companion.ledger.files import dates, sheets
from companion.ledger.files.columns import COLUMNS, REQUIRED, likeness, places
from companion.ledger.files.writing import unguarded
from companion.ledger.names import (
    CONTROL,
    LONGEST_NAME,
    LONGEST_TITLE,
    Hangar,
    key_of,
    plain_width,
    quoted,
    rules_named,
    tidy,
)
from companion.ledger.reports import DRAW, LOSS, WIN, Fault, Faults, Report, ReportedSortie
from companion.rules.pieces import Fate
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS

_OUTCOMES = {
    WIN: ("w", "won", "winner", "victory"),
    DRAW: ("d", "drew", "drawn", "tie", "tied"),
    LOSS: ("l", "lost", "lose", "defeat"),
}
_FATES = {
    Fate.RETURNED.value: ("", "-", "–", "ok", "safe", "landed", "survived"),
    Fate.DAMAGED.value: (),
    Fate.EJECTED.value: ("bailed", "bailed out", "baled out"),
    Fate.KILLED.value: ("kia", "dead", "died"),
}
# Three places after the mark could as well be thousands, so 1.000 is not read.
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:[.,][0-9]{1,2}|(?:[.,][0-9]{1,9})?[eE]\+?[0-9]{1,2})?")
_GROUPED = re.compile(r"[+-]?[0-9]{1,3}(?:[ '][0-9]{3})+")
_FURNITURE = re.compile(r"#|```|[(\[].*[)\]]$|(grand |sub-?)?totals?\b|sum\b")
_BLANKS = ("", "-", "–", "—")

Cells = dict[str, str]


class Contents(NamedTuple):
    reports: list[Report]
    notes: list[str]
    # What is wrong with single rows, which are left out of `reports`.
    faults: list[Fault]


def read_results(data: bytes, order: str = "", encoding: str = "") -> Contents:
    """The games in a file. Raises Refusal for one that cannot be read at all, and AmbiguousDate."""
    sheet = sheets.read_sheet(data, encoding)
    faults: list[Fault] = []
    start, where = _headings(sheet.rows)
    rows = list(_records(sheet.rows[start:], where, faults))
    if len(rows) > sheets.MOST_ROWS:
        raise Refusal(sheets.TOO_LONG)
    spellings: dict[str, int] = {}
    for line, cells in rows:
        spellings.setdefault(cells["date"], line)
    spellings.pop("", None)
    days, bad_dates = dates.settle(spellings, order)
    games = _Games(days)
    for line, cells in rows:
        try:
            games.add(line, cells)
        except Refusal as refusal:
            faults.append(Fault(line, str(refusal)))
    notes = [*sheet.notes, *_unread(sheet.rows[start][1], where), *games.notes()]
    return Contents(games.reports(), notes, [*bad_dates, *faults])


def _headings(rows: list[sheets.Row]) -> tuple[int, dict[str, int]]:
    """Which row holds the headings, and where each column stands."""
    if not rows:
        raise Refusal("The file is empty.")
    start = max(range(min(len(rows), sheets.PREAMBLE)), key=lambda n: likeness(rows[n][1][: sheets.MOST_COLUMNS]))
    line, found = rows[start][0], places(rows[start][1][: sheets.MOST_COLUMNS])
    if missing := [column for column in REQUIRED if column not in found]:
        needed = f"A results file is CSV or XLSX, with the columns {', '.join(REQUIRED)}."
        raise Faults([Fault(line, f"There is no column headed {' or '.join(missing)}. {needed}")])
    if twice := [column for column, where in found.items() if len(where) > 1]:
        raise Faults([Fault(line, f"Two columns are headed {twice[0]}. Rename or remove one.")])
    return start, {column: where[0] for column, where in found.items()}


def _unread(headings: list[str], where: Mapping[str, int]) -> list[str]:
    """A note of the columns that were not read. A misspelt heading would otherwise pass for a column of noughts."""
    others = [
        quoted(cell.strip()) for place, cell in enumerate(headings) if cell.strip() and place not in where.values()
    ]
    return [f"These columns were not read: {', '.join(others[:10])}."] if others else []


def _records(rows: list[sheets.Row], where: Mapping[str, int], faults: list[Fault]) -> Iterator[tuple[int, Cells]]:
    headings = rows[0][1]
    for line, row in rows[1:]:
        cells = dict.fromkeys(COLUMNS, "")
        cells.update((column, unguarded(tidy(row[place]))) for column, place in where.items() if place < len(row))
        if _is_furniture(row, cells):
            continue
        if any(map(str.strip, row[len(headings) :])):
            faults.append(Fault(line, "This row has more cells than there are headings. Is there a stray separator?"))
        else:
            yield line, cells


def _is_furniture(row: list[str], cells: Cells) -> bool:
    """Whether a row is a total, a comment, units, a note in a column of the club's own, or the headings again."""
    if cells["result"] and cells["player"]:
        return not cells["date"][:1].isdigit() and likeness(row[: sheets.MOST_COLUMNS]) == len(REQUIRED)
    first = next(cell for cell in row if cell.strip()).strip().casefold()
    return all(cell in _BLANKS for cell in cells.values()) or bool(_FURNITURE.match(first) and not cells["rules"])


def _text(cells: Cells, column: str, longest: int = LONGEST_NAME) -> str:
    text = cells[column]
    if len(text) > longest:
        raise Refusal(f"The {column} {quoted(text)} is longer than {longest} characters.")
    if CONTROL.search(text) or "\ufffd" in text:
        raise Refusal(f"The {column} {quoted(text)} holds a control or damaged character. Type it again.")
    return "" if text in _BLANKS and column not in REQUIRED else text


def _whole(cells: Cells, column: str, low: int, high: int) -> int | None:
    text = plain_width(cells[column]).replace("−", "-")
    if text in _BLANKS:
        return None
    digits = re.sub("[ ']", "", text) if _GROUPED.fullmatch(text) else text
    number = float(digits.replace(",", ".")) if _NUMBER.fullmatch(digits) else None
    if number is None or not number.is_integer() or not low <= number <= high:
        raise Refusal(f"The column {column} holds {quoted(text)}. It takes a whole number from {low} to {high}.")
    return int(number)


def _word(cells: Cells, column: str, words: Mapping[str, tuple[str, ...]]) -> str:
    typed = cells[column].casefold()
    for word, others in words.items():
        if typed == word or typed in others:
            return word
    raise Refusal(f"The {column} {quoted(cells[column])} is not one of: {', '.join(words)}.")


class _Games:
    """Gathers rows into games."""

    def __init__(self, days: Mapping[str, datetime.date]) -> None:
        self.days, self.hangar = days, Hangar()
        self.games: dict[tuple[datetime.date, str, int], tuple[str, str, list[ReportedSortie]]] = {}
        self.rules: dict[str, str | None] = {}
        self.strangers: dict[str, None] = {}

    def add(self, line: int, cells: Cells) -> None:
        if empty := [column for column in REQUIRED if not cells[column]]:
            raise Refusal(f"This row has no {', no '.join(empty)}.")
        title, number = _text(cells, "game", LONGEST_TITLE), _whole(cells, "number", 1, reports.HIGHEST_NUMBER) or 1
        rules = self._rules(cells["rules"])
        sortie = self._sortie(line, cells, rules)
        if day := self.days.get(cells["date"]):
            _, first, sorties = self.games.setdefault((day, key_of(title), number), (title, rules, []))
            if first != rules:
                raise Refusal(f"Line {sorties[0].line} gives this game's rules as {RULESETS[first].title}.")
            sorties.append(sortie)

    def _rules(self, name: str) -> str:
        if name not in self.rules:
            self.rules[name] = rules_named(name[:LONGEST_TITLE])
        if rules := self.rules[name]:
            return rules
        raise Refusal(f"The rules {quoted(name)} are not one of: {', '.join(r.title for r in RULESETS.values())}.")

    def _sortie(self, line: int, cells: Cells, rules: str) -> ReportedSortie:
        typed = _text(cells, "aircraft")
        aircraft = typed and self.hangar.title(rules, typed)
        if aircraft is None:
            self.strangers[typed] = None
        return ReportedSortie(
            side=_text(cells, "side"),
            outcome=_word(cells, "result", _OUTCOMES),
            player=_text(cells, "player"),
            pilot=_text(cells, "pilot"),
            aircraft=aircraft or typed,
            kills=_whole(cells, "kills", 0, reports.MOST_KILLS) or 0,
            vp=_whole(cells, "vp", -reports.MOST_VP, reports.MOST_VP) or 0,
            fate=_word(cells, "fate", _FATES),
            skill_points=_whole(cells, "skill_points", 0, reports.MOST_SKILL_POINTS),
            level=_whole(cells, "level", 0, reports.HIGHEST_LEVEL),
            line=line,
        )

    def reports(self) -> list[Report]:
        games = self.games.items()
        return [Report(day, title, rules, tuple(own), number) for (day, _, number), (title, rules, own) in games]

    def notes(self) -> list[str]:
        names = ", ".join(list(self.strangers)[:10])
        if len(self.strangers) > 10:
            names += ", …"
        return [f"These match no one aircraft in the club's charts, and are kept as typed: {names}."] if names else []
