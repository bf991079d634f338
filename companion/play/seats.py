"""Who sits where. Every change of seats is told to everyone in the log."""

import hashlib
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import DatabaseError
from django.utils import timezone

from companion.models import Game, JoinAttempt, Phone, Seat
from companion.models.game import new_token
from companion.play import log, store
from companion.play.writing import fetch, writing
from companion.rules.lineup import MOST_SEATS
from companion.rules.refusals import Refusal

# In seconds: how often a poll is written down, and how long a silence marks a seat as away.
SEEN_EVERY = 3
AWAY_AFTER = 10
MOST_GUESSES = 10
GUESS_WINDOW = timedelta(minutes=1)
_SEAT_OF_PHONE = """
    SELECT seat.number, seat.name, seat.version
    FROM companion_phone phone JOIN companion_seat seat ON seat.id = phone.seat_id
    WHERE phone.game_id = %s AND phone.digest = %s
"""
_PULSE = """
    SELECT phone.id, seat.key, seat.number, seat.version, seat.seen, seat.taken, seat.on_paper, game.version
    FROM companion_seat seat JOIN companion_game game ON game.id = seat.game_id
    LEFT JOIN companion_phone phone ON phone.digest = %s AND phone.game_id = game.id AND phone.seat_id = seat.id
    WHERE game.id = %s ORDER BY seat.number
"""
# The keys of the seats that have polled since the last write.
_heard: set[str] = set()
_noting = threading.Lock()


class TooManyGuesses(Refusal):
    pass


class PhoneSeat(NamedTuple):
    """The seat that a phone is in."""

    number: int
    name: str
    version: int


# Its name in release 0.1.0.
Held = PhoneSeat


class Pulse(NamedTuple):
    """The answer to a poll. A spectator's seat is 0, and `away` lists the seats whose phones have gone quiet."""

    version: int
    seat: int
    away: list[int]


def digest_of(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()


def seat_held(game_id: str, digest: str) -> PhoneSeat | None:
    """Return the phone's seat in the game, or None for a spectator."""
    rows = fetch(_SEAT_OF_PHONE, game_id, digest)
    if not rows:
        return None
    number, name, version = rows[0]
    return PhoneSeat(number=number, name=name, version=version)


def pulse(game_id: str, digest: str) -> Pulse | None:
    """Return the answer to a phone's poll, from one query, or None if there is no such game."""
    rows = fetch(_PULSE, digest, game_id)
    if not rows:
        return None
    now = int(time.time())
    # With one seat there is nobody to tell that it is away.
    shared = len(rows) > 1
    # Until a seat proves to be this phone's, it is a spectator and follows the game's own version.
    my_seat, version = 0, rows[0][-1]
    away = []
    for is_mine, key, number, seat_version, seen, taken, on_paper, _ in rows:
        if is_mine:
            my_seat, version = number, seat_version
            if shared:
                _heard.add(key)
                if now - seen >= SEEN_EVERY:
                    _note_heard(now)
        elif shared and taken and not on_paper and now - seen > AWAY_AFTER:
            away.append(number)
    return Pulse(version=version, seat=my_seat, away=away)


def _note_heard(now: int) -> None:
    """Write down all who have polled lately, so that a hall of phones costs one write every few seconds."""
    if not _noting.acquire(blocking=False):
        return
    try:
        keys = [_heard.pop() for _ in range(len(_heard))]
        # A full disk must not stop the phones from reading.
        with suppress(DatabaseError), writing():
            Seat.objects.filter(key__in=keys).update(seen=now)
    finally:
        _noting.release()


def game_with_code(code: str, address: str) -> Game:
    """Return the game with that code. Raises Refusal, and counts the wrong guess against the asker's IP address."""
    with writing():
        JoinAttempt.objects.filter(made__lt=timezone.now() - GUESS_WINDOW).delete()
        if JoinAttempt.objects.filter(address=address).count() >= MOST_GUESSES:
            raise TooManyGuesses("Too many wrong codes. Wait a minute, or scan the game's QR code.")
        if game := Game.objects.defer("frozen").filter(code="".join(code.upper().split())).first():
            return game
        JoinAttempt.objects.create(address=address)
    raise Refusal("No game has that code. It is under Menu, Players on any phone in the game.")


@contextmanager
def _changing(game_id: str, number: int) -> Iterator[tuple[Game, Seat]]:
    """Yield the locked game and one of its seats, inside a transaction."""
    with writing():
        game = store.find_game(game_id, lock=True)
        seat = game.seats.filter(number=number).first()
        if seat is None:
            raise Refusal("There is no such seat in this game.")
        yield game, seat


def _save_and_tell(game: Game, seat: Seat, text: str) -> None:
    seat.save()
    log.notice(game, store.load(game), text)


def take_seat(game_id: str, number: int, digest: str, with_key: bool = False, name: str = "") -> None:
    """Seat a phone. Without the seat's key it must be free, and the phone must have no other seat in the game."""
    with _changing(game_id, number) as (game, seat):
        current = seat_held(game_id, digest)
        if current and current.number == number:
            return
        if current and not with_key:
            raise Refusal(f"This phone already has a seat here: {current.name}.")
        if seat.taken and not with_key:
            raise Refusal(f"{seat.name} is taken. If it is your seat, ask the host to free it under Players.")
        if seat.on_paper and not with_key:
            raise Refusal(f"{seat.name} plays on paper. The host can put that seat back on a phone under Players.")
        Phone.objects.update_or_create(game=game, digest=digest, defaults={"seat": seat})
        text = f"{seat.name} is now on another phone too." if seat.taken else f"{name or seat.name} takes a seat."
        # A scorekeeper who sits down as the game starts is no news.
        quiet = not seat.side and not seat.taken and game.log.count() == 1
        seat.name = name or seat.name
        seat.taken = True
        seat.seen = int(time.time())
        if quiet:
            seat.save()
        else:
            _save_and_tell(game, seat, text)


def free_seat(game_id: str, number: int, by: str) -> None:
    """Turn out a seat's phones and void its key, so that its player can take it again from any phone."""
    with _changing(game_id, number) as (game, seat):
        seat.phones.all().delete()
        seat.taken = False
        seat.key = new_token()
        _save_and_tell(game, seat, f"{by} freed the seat of {seat.name}.")


def set_on_paper(game_id: str, number: int, on_paper: bool) -> None:
    with _changing(game_id, number) as (game, seat):
        if seat.host:
            raise Refusal("The host needs a phone, to keep the books of the seats on paper.")
        seat.on_paper = on_paper
        _save_and_tell(game, seat, f"{seat.name} now plays on {'paper' if on_paper else 'a phone'}.")


def rename_seat(game_id: str, number: int, name: str) -> None:
    with _changing(game_id, number) as (game, seat):
        old = seat.name
        seat.name = name
        _save_and_tell(game, seat, f"{old} is now called {name}.")


def add_seat(game_id: str, side: str) -> None:
    """Add a seat for a late joiner, with no planes until a teammate hands some over."""
    with writing():
        game = store.find_game(game_id, lock=True)
        table = store.load(game)
        if table.scorekeeper or side not in dict(table.sides):
            raise Refusal("Seats can be added only to a side of a game played on own phones.")
        if len(table.seats) >= MOST_SEATS:
            raise Refusal(f"A game has at most {MOST_SEATS} seats.")
        name = f"{table.side_title(side)} {1 + sum(seat.side == side for seat in table.seats)}"
        seat = Seat(game=game, number=len(table.seats) + 1, side=side, name=name)
        _save_and_tell(game, seat, f"A seat is added for a late joiner: {name}.")
