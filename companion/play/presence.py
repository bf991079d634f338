"""The answer to a phone's poll, and the record of which phones are still there."""

import threading
import time
from contextlib import suppress
from typing import NamedTuple

from django.db import DatabaseError

from companion.models import Seat
from companion.play.writing import fetch, writing

# In seconds: how often a poll is written down, and how long a silence marks a seat as away.
SEEN_EVERY = 3
AWAY_AFTER = 10
_PULSE = """
    SELECT phone.id, seat.key, seat.number, seat.version, seat.seen, seat.taken, seat.on_paper,
        game.clock_ends, game.version
    FROM companion_seat seat JOIN companion_game game ON game.id = seat.game_id
    LEFT JOIN companion_phone phone ON phone.digest = %s AND phone.game_id = game.id AND phone.seat_id = seat.id
    WHERE game.id = %s ORDER BY seat.number
"""
# The keys of the seats that have polled since the last write.
_heard: set[str] = set()
_noting = threading.Lock()
_noted_at = 0


class Pulse(NamedTuple):
    """The answer to a poll. A spectator's seat is 0, and `away` lists the seats whose phones have gone quiet."""

    version: int
    seat: int
    away: list[int]


def pulse(game_id: str, digest: str) -> Pulse | None:
    """Return the answer to a phone's poll, from one query, or None if there is no such game."""
    return pulse_and_clock(game_id, digest)[0]


def pulse_and_clock(game_id: str, digest: str) -> tuple[Pulse | None, int]:
    """Return the same, and when the plotting clock ends."""
    rows = fetch(_PULSE, digest, game_id)
    if not rows:
        return None, 0
    now = int(time.time())
    # With one seat there is nobody to tell that it is away.
    shared = len(rows) > 1
    # Until a seat proves to be this phone's, it is a spectator and follows the game's own version.
    my_seat, version = 0, rows[0][-1]
    away = []
    for is_mine, key, number, seat_version, seen, taken, on_paper, *_ in rows:
        if is_mine:
            my_seat, version = number, seat_version
            if shared:
                _heard.add(key)
                if now - seen >= SEEN_EVERY:
                    _note_heard(now)
        elif shared and taken and not on_paper and now - seen > AWAY_AFTER and key not in _heard:
            away.append(number)
    return Pulse(version=version, seat=my_seat, away=away), rows[0][-2]


def _note_heard(now: int) -> None:
    """Write down all who have polled lately, so that a hall of phones costs at most one write a second."""
    global _noted_at
    if now == _noted_at or not _noting.acquire(blocking=False):
        return
    try:
        _noted_at = now
        keys = [_heard.pop() for _ in range(len(_heard))]
        # A full disk must not stop the phones from reading.
        with suppress(DatabaseError), writing():
            # A seat that an action has locked is left for its next poll: waiting for it could be a deadlock.
            unlocked = Seat.objects.filter(key__in=keys).select_for_update(skip_locked=True)
            Seat.objects.filter(pk__in=list(unlocked.values_list("pk", flat=True))).update(seen=now)
    finally:
        _noting.release()
