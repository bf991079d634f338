"""The books that this process has read, each kept until its campaign changes.

A kept book is shared among threads, so nothing in it may be changed. A writer takes a `draft`.
"""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import NamedTuple

from django.db import connection

from companion.ledger.book import read_book, with_own_people
from companion.ledger.records import Book
from companion.models import Campaign
from companion.play.writing import fetch

# About 25 MB with their figures. The latest book is kept whatever it weighs.
MOST_WEIGHT = 80_000
# In sorties.
WEIGHT_OF_A_PERSON, WEIGHT_OF_A_BOOK = 4, 500


class Kept(NamedTuple):
    stamp: Hashable
    book: Book

    def is_current(self) -> bool:
        return self.stamp is not None and self.stamp == _stamp(self.book.campaign.pk)


# By the campaign's id, the least lately used first.
_KEPT: OrderedDict[int, Kept] = OrderedDict()
_ARRANGING = threading.Lock()
# Those who miss together wait for one reading.
_READING = threading.Lock()


def shared_book(campaign: Campaign) -> Book:
    """The campaign as it stands, for reading only."""
    kept = _fetch(campaign)
    return kept.book if kept else read_book(campaign)


def draft(campaign: Campaign) -> Kept | None:
    """A book whose people are the caller's to change. Take it before the write lock, and ask `is_current` under it.

    Returns None where a book could not be shown to be current.
    """
    kept = _fetch(campaign)
    return kept._replace(book=with_own_people(kept.book)) if kept and kept.stamp else None


def _fetch(campaign: Campaign) -> Kept | None:
    if kept := _current(campaign.pk):
        return kept
    if connection.in_atomic_block:
        # A transaction sees what others may never see, and should wait for nobody.
        return None
    with _READING:
        return _current(campaign.pk) or _read(campaign)


def _current(number: int) -> Kept | None:
    kept = _KEPT.get(number)
    if kept is None or not kept.is_current():
        return None
    with _ARRANGING:
        if number in _KEPT:
            _KEPT.move_to_end(number)
    return kept


def _read(campaign: Campaign) -> Kept:
    with _ARRANGING:
        _KEPT.pop(campaign.pk, None)
    # Stamped first: a change during the reading then leaves a book that nobody takes for current.
    stamp = _stamp(campaign.pk)
    kept = Kept(stamp, read_book(Campaign.objects.filter(pk=campaign.pk).first() or campaign))
    if stamp is not None:
        with _ARRANGING:
            _KEPT[campaign.pk] = kept
            while len(_KEPT) > 1 and sum(_weight(each.book) for each in _KEPT.values()) > MOST_WEIGHT:
                _KEPT.popitem(last=False)
    return kept


def _weight(book: Book) -> int:
    people = len(book.players) + len(book.pilots) + len(book.enrolments) + len(book.pairings)
    return WEIGHT_OF_A_BOOK + WEIGHT_OF_A_PERSON * people + sum(1 + len(result.sorties) for result in book.results)


def _stamp(number: int) -> Hashable:
    """A value that changes with anything in the campaign's book; None if the campaign has no revision.

    A reopened game's scores still change in play. They are asked for, since a trigger would cost every tap.
    """
    rows = fetch(
        "SELECT '', token FROM companion_ledgerrevision WHERE campaign = %s"
        " UNION SELECT score.game_id, score.source FROM companion_score AS score"
        " WHERE score.vp <> 0 AND score.game_id IN"
        " (SELECT game_id FROM companion_result WHERE campaign_id = %s AND state <> 'counted')",
        number,
        number,
    )
    return frozenset(rows) if any(not game for game, _ in rows) else None
