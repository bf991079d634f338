"""Numbering the games that share a day and a name."""

import datetime
from itertools import count

from companion.ledger.former import remember
from companion.ledger.kinds import skills_of
from companion.ledger.records import Book
from companion.ledger.reports import HIGHEST_NUMBER, Report
from companion.models import LedgerEntry, Result


def free_number(book: Book, report: Report, result: Result) -> int:
    """Return the report's own number, or the lowest that is free if another result has that."""
    date, key, wanted = report.identity
    taken = set(book.campaign.results.filter(date=date, key=key).exclude(pk=result.pk).values_list("number", flat=True))
    return next(number for number in count(1) if number not in taken) if wanted in taken else wanted


def renumber(book: Book, date: datetime.date, key: str) -> None:
    """Number one day's games of one name in the order of entry, unless a file gave any of them its number."""
    results = book.campaign.results.filter(date=date, key=key).order_by("id")
    if results.filter(entries__kind=LedgerEntry.Kind.IMPORTED).exists():
        return
    wrong = {result.pk: place for place, result in enumerate(results, 1) if result.number != place}
    remember(book, wrong, skills_of(book.campaign))
    # Out of the way first, since no two may share a number even for a moment.
    for offset in (HIGHEST_NUMBER, 0):
        for number, place in wrong.items():
            results.filter(pk=number).update(number=place + offset)
