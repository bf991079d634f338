"""From a results file to reports of games, or to a list of what is wrong with it."""

import datetime
import re
from collections.abc import Container, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from companion.ledger import fingerprints, reports
from companion.ledger.files import dates, rematches, sheets
from companion.ledger.files.carrying import carry_down, listed
from companion.ledger.files.columns import REQUIRED, is_timestamp
from companion.ledger.files.rematches import Rematch
from companion.ledger.files.rows import BLANKS, ResultRow, ResultsTable
from companion.ledger.files.rows import Cells as Cells
from companion.ledger.names import (
    CONTROL,
    LONGEST_NAME,
    LONGEST_TITLE,
    Hangar,
    key_of,
    plain_width,
    quoted,
    rules_named,
)
from companion.ledger.reports import DRAW, LOSS, WIN, Fault, Report, ReportedSortie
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
_MISTYPED = "If the rows beside it are the same game, give them all one date and name."
_SENT_LATE = (
    "Each row is dated by when the form was sent, so if the other side answered on another day, "
    "add a column headed date."
)


class Contents(NamedTuple):
    reports: list[Report]
    notes: list[str]
    # What is wrong with single rows, which are left out of `reports`.
    faults: list[Fault]


class Reading(NamedTuple):
    """A file as it is written, before anyone has said which of its games are really two."""

    contents: Contents
    rematches: list[Rematch]

    def parted(self, lines: Container[int]) -> Contents:
        """The contents, with the rematches that start on these lines parted, and a warning of the others."""
        chosen = [rematch for rematch in self.rematches if rematch.line in lines]
        others = [rematch for rematch in self.rematches if rematch.line not in lines]
        games, notes, faults = self.contents
        return Contents(rematches.part(games, chosen), [*notes, *rematches.warnings(others)], faults)


def read_results(data: bytes, order: str = "", encoding: str = "") -> Contents:
    """The games in a file. Raises Refusal for one that cannot be read at all, and AmbiguousDate."""
    return read_file(data, order, encoding).parted(())


def read_file(data: bytes, order: str = "", encoding: str = "") -> Reading:
    """The games in a file, and those of them that may each be several. Raises as `read_results` does."""
    grid = sheets.read_grid(data, encoding)
    table = ResultsTable(grid)
    spellings: dict[str, int] = {}
    for row in table.rows:
        if row.cells["date"] and not row.fault:
            spellings.setdefault(row.cells["date"], row.line)
    days, faults = dates.settle(spellings, order)
    notes = [*grid.notes, *table.notes, *carry_down(table.rows, days)]
    games = _Games(days)
    for row in table.rows:
        try:
            games.add(row)
        except Refusal as refusal:
            faults.append(Fault(row.line, str(refusal)))
    found = games.reports()
    faults += _told_twice(found)
    notes += [*games.notes(), *_unmerged_fates(table.rows)]
    notes += _one_sided(found, is_timestamp(table.heading("date")))
    return Reading(Contents(found, notes, faults), rematches.find(found, table.rows))


def _told_twice(games: list[Report]) -> Iterator[Fault]:
    """A fault for each game with a fingerprint whose rows start again, as when its file is pasted in twice."""
    for game in games:
        if game.fingerprint:
            crews = [(sortie.side, sortie.player, sortie.aircraft) for sortie in game.sorties[: reports.MOST_FLIGHTS]]
            for length in range(2, len(crews) // 2 + 1):
                if crews[0][0] != crews[length - 1][0] and crews[:length] == crews[length : 2 * length]:
                    cause = f"The game of line {game.line} is here again. Keep only one copy of its rows."
                    yield Fault(game.sorties[length].line, cause)
                    break


def _unmerged_fates(rows: list[ResultRow]) -> list[str]:
    """A note of empty fates that look merged. Saved as CSV, a merged cell fills only its first row."""
    returned = (Fate.RETURNED.value, *_FATES[Fate.RETURNED.value])
    if not any(row.cells["fate"] and row.cells["fate"].casefold() in returned for row in rows):
        return []
    lines = [
        row.line
        for above, row in pairwise(rows)
        if not row.cells["fate"] and above.cells["fate"].casefold() not in returned
    ]
    doubt = "A row with no fate was counted as returned, and not given the fate above it"
    return [f"{doubt}: {listed(lines)}."] if lines else []


def _one_sided(games: list[Report], by_timestamp: bool) -> list[str]:
    """A note of the first game with one side, beside one of the same day or name that may hold its other rows."""
    for pair in pairwise(games):
        one, other = pair
        if (one.date == other.date) == (key_of(one.title) == key_of(other.title)):
            continue
        for game in pair:
            if len({key_of(sortie.side) for sortie in game.sorties}) == 1:
                advice = _SENT_LATE if by_timestamp and one.date != other.date else _MISTYPED
                return [f"Line {game.line}: {game.title} of {game.date} has only one side. {advice}"]
    return []


def _text(cells: Cells, column: str, longest: int = LONGEST_NAME) -> str:
    text = cells[column]
    if len(text) > longest:
        raise Refusal(f"The {column} {quoted(text)} is longer than {longest} characters.")
    if CONTROL.search(text) or "\ufffd" in text:
        raise Refusal(f"The {column} {quoted(text)} holds a control or damaged character. Type it again.")
    return "" if text in BLANKS and column not in REQUIRED else text


def _whole(cells: Cells, column: str, low: int, high: int) -> int | None:
    text = plain_width(cells[column]).replace("−", "-")
    if text in BLANKS:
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


def _fingerprint(cells: Cells) -> str:
    text = cells["fingerprint"]
    if text in BLANKS:
        return ""
    if not fingerprints.PATTERN.fullmatch(text.upper()):
        raise Refusal(
            f"The fingerprint {quoted(text)} is not one that Kneeboard wrote. Put it back, or empty the cell."
        )
    return text.upper()


# A game's date, the key of its title, its number and its fingerprint.
_Heading = tuple[datetime.date, str, int, str]


class _Games:
    """Gathers rows into games."""

    def __init__(self, days: Mapping[str, datetime.date]) -> None:
        self.days, self.hangar = days, Hangar()
        self.games: dict[_Heading, tuple[str, str, list[ReportedSortie]]] = {}
        self.fingerprinted: dict[str, tuple[_Heading, int]] = {}
        self.rules: dict[str, str | None] = {}
        self.strangers: dict[str, None] = {}

    def add(self, row: ResultRow) -> None:
        line, cells = row.line, row.cells
        if row.fault:
            raise Refusal(row.fault)
        if empty := [column for column in REQUIRED if not cells[column]]:
            raise Refusal(f"This row has no {', no '.join(empty)}.")
        title, number = _text(cells, "game", LONGEST_TITLE), _whole(cells, "number", 1, reports.HIGHEST_NUMBER) or 1
        rules = self._rules(cells["rules"])
        sortie, fingerprint = self._sortie(line, cells, rules), _fingerprint(cells)
        if day := self.days.get(cells["date"]):
            heading = (day, key_of(title), number, fingerprint)
            owner, start = self.fingerprinted.setdefault(fingerprint, (heading, line))
            if fingerprint and owner != heading:
                cause = f"Line {start} has this fingerprint too, with another date, game or number."
                raise Refusal(f"{cause} If this is another game, empty its fingerprint.")
            _, first, sorties = self.games.setdefault(heading, (title, rules, []))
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
        return [
            Report(day, title, rules, tuple(own), number, fingerprint=fingerprint)
            for (day, _, number, fingerprint), (title, rules, own) in self.games.items()
        ]

    def notes(self) -> list[str]:
        names = ", ".join(list(self.strangers)[:10])
        if len(self.strangers) > 10:
            names += ", …"
        return [f"These match no one aircraft in the club's charts, and are kept as typed: {names}."] if names else []
