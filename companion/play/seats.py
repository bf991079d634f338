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
from companion.play.setup import MOST_SEATS
from companion.play.writing import fetch, writing
from companion.rules.refusals import Refusal

SEEN_EVERY, AWAY_AFTER = 3, 10
MOST_GUESSES, GUESS_WINDOW = 10, timedelta(minutes=1)
_HELD = """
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
_heard: set[str] = set()
_noting = threading.Lock()


class TooManyGuesses(Refusal):
    pass


class Held(NamedTuple):
    number: int
    name: str
    version: int


class Pulse(NamedTuple):
    version: int
    seat: int
    away: list[int]


def digest_of(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()


def seat_held(game_id: str, digest: str) -> Held | None:
    return next((Held(*row) for row in fetch(_HELD, game_id, digest)), None)


def pulse(game_id: str, digest: str) -> Pulse | None:
    """What a poll needs, in one query: this phone's version and seat, and the seats whose phones have gone quiet."""
    rows = fetch(_PULSE, digest, game_id)
    if not rows:
        return None
    now, version, me, away = int(time.time()), rows[0][-1], 0, []
    for mine, key, number, own_version, seen, taken, on_paper, _ in rows:
        if mine:
            version, me = own_version, number
            if len(rows) > 1:
                _heard.add(key)
                if now - seen >= SEEN_EVERY:
                    _note_heard(now)
        elif len(rows) > 1 and taken and not on_paper and now - seen > AWAY_AFTER:
            away.append(number)
    return Pulse(version, me, away)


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
    with writing():
        game = store.find_game(game_id, lock=True)
        seat = game.seats.filter(number=number).first()
        if seat is None:
            raise Refusal("There is no such seat in this game.")
        yield game, seat


def _tell(game: Game, seat: Seat, text: str) -> None:
    seat.save()
    log.notice(game, store.load(game), text)


def take_seat(game_id: str, number: int, digest: str, with_key: bool = False, name: str = "") -> None:
    """Seat a phone. Without the seat's key it must be free, and the phone must have no other seat in the game."""
    with _changing(game_id, number) as (game, seat):
        held = seat_held(game_id, digest)
        if held and held.number == number:
            return
        if held and not with_key:
            raise Refusal(f"This phone already has a seat here: {held.name}.")
        if seat.taken and not with_key:
            raise Refusal(f"{seat.name} is taken. If it is your seat, ask the host to free it under Players.")
        if seat.on_paper and not with_key:
            raise Refusal(f"{seat.name} plays on paper. The host can put that seat back on a phone under Players.")
        Phone.objects.update_or_create(game=game, digest=digest, defaults={"seat": seat})
        text = f"{seat.name} is now on another phone too." if seat.taken else f"{name or seat.name} takes a seat."
        quiet = not seat.side and not seat.taken and game.log.count() == 1
        seat.name, seat.taken, seat.seen = name or seat.name, True, int(time.time())
        if quiet:
            seat.save()
        else:
            _tell(game, seat, text)


def free_seat(game_id: str, number: int, by: str) -> None:
    """Turn out a seat's phones and void its key, so that its player can take it again from any phone."""
    with _changing(game_id, number) as (game, seat):
        seat.phones.all().delete()
        seat.taken, seat.key = False, new_token()
        _tell(game, seat, f"{by} freed the seat of {seat.name}.")


def set_on_paper(game_id: str, number: int, on_paper: bool) -> None:
    with _changing(game_id, number) as (game, seat):
        if seat.host:
            raise Refusal("The host needs a phone, to keep the books of the seats on paper.")
        seat.on_paper = on_paper
        _tell(game, seat, f"{seat.name} now plays on {'paper' if on_paper else 'a phone'}.")


def rename_seat(game_id: str, number: int, name: str) -> None:
    with _changing(game_id, number) as (game, seat):
        old, seat.name = seat.name, name
        _tell(game, seat, f"{old} is now called {name}.")


def add_seat(game_id: str, side: str) -> None:
    """A seat for a late joiner, with no planes until a teammate hands some over."""
    with writing():
        game = store.find_game(game_id, lock=True)
        table = store.load(game)
        if table.scorekeeper or side not in dict(table.sides):
            raise Refusal("Seats can be added only to a side of a game played on own phones.")
        if len(table.seats) >= MOST_SEATS:
            raise Refusal(f"A game has at most {MOST_SEATS} seats.")
        name = f"{table.side_title(side)} {1 + sum(seat.side == side for seat in table.seats)}"
        seat = Seat(game=game, number=len(table.seats) + 1, side=side, name=name)
        _tell(game, seat, f"A seat is added for a late joiner: {name}.")
