"""Dates in their usual spellings. One that could be day-first or month-first is never guessed."""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress

from companion.ledger.names import plain_width, quoted, tidy
from companion.ledger.reports import FIRST_YEAR, LAST_YEAR, Fault
from companion.rules.refusals import Refusal

DAY_FIRST, MONTH_FIRST = ORDERS = ("day-first", "month-first")
_MONTHS = (
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
)
_CLOCK = r"\d{1,2}(?::\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)?| ?[ap]\.?m\.?)"
# A zone is words, an offset, or both: Z, CET, GMT+1, +01:00 [Europe/Paris], GMT-0500 (Eastern Standard Time).
_ZONE = r"[a-z_/ ]*(?:[+−-][\d:]+)?[a-z_/ ]*(?:[(\[].*[)\]])?"
# The day is taken as written, whatever the zone. Some programs put the year after the time.
_TIME = re.compile(rf"(?:t|,? (?:at )?){_CLOCK}{_ZONE}(?=(?: \d{{4}})?$)")
_FILLER = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the)\b|[年月日]")
# Where dates are written with dashes, a short year is as likely to come first as last.
_YEAR_AT_EITHER_END = re.compile(r"(?<!\d)\d\d-\d\d?-\d\d(?!\d)")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


class AmbiguousDate(Refusal):
    """Nothing in the file tells whether the day or the month comes first."""

    def __init__(self, line: int, text: str, readings: Mapping[str, datetime.date]) -> None:
        self.readings = {order: f"{day.day} {day:%B %Y}" for order, day in readings.items()}
        could_be = " or ".join(dict.fromkeys(self.readings.values()))
        otherwise = ", or start with its year, which must then be written in full" if _unsure_of_year(text) else ""
        super().__init__(f"Line {line}: the date {quoted(text)} could be {could_be}{otherwise}.")


def _unsure_of_year(text: str) -> bool:
    return bool(_YEAR_AT_EITHER_END.search(text))


def _date(year: str, month: str | int, day: str) -> datetime.date | None:
    with suppress(ValueError):
        full = int(year) if len(year) == 4 else FIRST_YEAR + (int(year) - FIRST_YEAR) % 100
        if len(year) in (2, 4) and FIRST_YEAR <= full <= LAST_YEAR and len(day) <= 2:
            return datetime.date(full, int(month), int(day))
    return None


def _month(word: str) -> int:
    return next((n for n, name in enumerate(_MONTHS, 1) if len(word) > 2 and name.startswith(word)), 0)


def _plain(text: str, parts: list[str]) -> datetime.date | None:
    """A date whose spelling leaves no doubt."""
    if re.fullmatch(r"[0-9]{5}(?:[.,][0-9]+)?", text):
        day = _SPREADSHEET_EPOCH + datetime.timedelta(int(text[:5]))
        return day if FIRST_YEAR <= day.year <= LAST_YEAR else None
    if re.fullmatch(r"[0-9]{8}", text):
        return _date(text[:4], text[4:6], text[6:])
    if len(parts) != 3:
        return None
    first, second, third = parts
    if first.isalpha():
        return _date(third, _month(first), second)
    month = _month(second) if second.isalpha() else second
    return _date(first, month, third) if len(first) == 4 else _date(third, month, first)


def readings(spelling: str) -> dict[str, datetime.date]:
    """The date under each order that can read it."""
    text = _FILLER.sub(" ", _TIME.sub("", tidy(plain_width(spelling[:100])).casefold())).strip()
    parts = re.findall(r"[0-9]+|[^\W0-9]+", text)
    if len(parts) != 3 or not all(map(str.isdigit, parts)) or len(parts[0]) > 2:
        found = dict.fromkeys(ORDERS, _plain(text, parts))
    else:
        one, other, year = parts
        found = {DAY_FIRST: _date(year, other, one), MONTH_FIRST: _date(year, one, other)}
    return {order: day for order, day in found.items() if day}


def settle(lines: Mapping[str, int], order: str = "") -> tuple[dict[str, datetime.date], list[Fault]]:
    """The date for each spelling, and a fault for each that has none. Raises AmbiguousDate.

    `lines` gives the line where each spelling first stands.
    """
    read = {text: readings(text) for text in lines}
    telling = next((text for text, found in read.items() if len(found) == 1 and not _unsure_of_year(text)), None)
    why = f"you chose {order}"
    if not order and telling:
        (order,) = read[telling]
        why = f"line {lines[telling]} is {order}"
    dates, faults = {}, []
    for text, found in read.items():
        if not found:
            advice = f"Write it like 2026-03-14, with a year from {FIRST_YEAR} to {LAST_YEAR}."
            faults.append(Fault(lines[text], f"The date {quoted(text)} cannot be read. {advice}"))
        elif not order and (len(set(found.values())) > 1 or _unsure_of_year(text)):
            raise AmbiguousDate(lines[text], text, found)
        elif (order or DAY_FIRST) in found:
            dates[text] = found[order or DAY_FIRST]
        else:
            faults.append(Fault(lines[text], f"The date {quoted(text)} is {next(iter(found))}, but {why}."))
    return dates, faults
