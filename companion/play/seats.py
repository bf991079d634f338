"""Who sits where. Every change of seats is told to everyone in the log."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from itertools import count
from typing import NamedTuple

from django.db.models import Max, Q
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.text import get_text_list

from companion.models import Game, JoinAttempt, Phone, Seat
from companion.models.game import new_token
from companion.play import log, store
from companion.play.presence import AWAY_AFTER as AWAY_AFTER
from companion.play.presence import SEEN_EVERY as SEEN_EVERY
from companion.play.presence import Pulse as Pulse
from companion.play.presence import pulse as pulse
from companion.play.rows import changes_between
from companion.play.writing import fetch, writing
from companion.rules import bandits, corrections, names, pieces
from companion.rules.dice import Dice
from companion.rules.lineup import MOST_SEATS, UMPIRE_NAME
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.wording import player_as_subject, player_in_a_sentence

MOST_GUESSES = 10
GUESS_WINDOW = timedelta(minutes=1)
# A campaign names its seats after its players, whose names may be longer than those typed at the table.
_LONGEST_NAME = 60
_SEAT_OF_PHONE = """
    SELECT seat.number, seat.name, seat.version
    FROM companion_phone phone JOIN companion_seat seat ON seat.id = phone.seat_id
    WHERE phone.game_id = %s AND phone.digest = %s
"""


class TooManyGuesses(Refusal):
    pass


class PhoneSeat(NamedTuple):
    """The seat that a phone is in."""

    number: int
    name: str
    version: int


# Its name in release 0.1.0.
Held = PhoneSeat


def digest_of(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()


def seat_held(game_id: str, digest: str) -> PhoneSeat | None:
    """Return the phone's seat in the game, or None for a spectator."""
    rows = fetch(_SEAT_OF_PHONE, game_id, digest)
    if not rows:
        return None
    number, name, version = rows[0]
    return PhoneSeat(number=number, name=name, version=version)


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
def changing(game_id: str, number: int) -> Iterator[tuple[Game, Seat]]:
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


def vacate(seat: Seat) -> None:
    """Turn out the seat's phone and void its key, so that it can be taken from any phone."""
    seat.phones.all().delete()
    seat.taken = False
    seat.key = new_token()
    seat.save()


def _give_host(game: Game, seat: Seat) -> None:
    game.seats.update(host=False)
    seat.host = True
    seat.save()


def _who(game: Game, name: str) -> str:
    """Return a seat's name as a sentence begins with it."""
    return player_as_subject(name, store.load(game).sides)


def _arrival(game: Game, seat: Seat) -> str:
    """What the log says of a phone that is about to take this seat."""
    umpires = seat.side in (pieces.UMPIRE, pieces.ALL_SEEING_UMPIRE)
    who = "The umpire" if umpires and seat.name == UMPIRE_NAME else _who(game, seat.name)
    if seat.phones.exists():
        return f"{who} moves to another phone."
    return f"{who} takes charge of the game." if umpires else f"{who} takes a seat."


def _has_umpire(game: Game) -> bool:
    """Return whether the host's role is tied to an umpire's seat."""
    return game.seats.filter(side__in=(pieces.UMPIRE, pieces.ALL_SEEING_UMPIRE)).exists()


def _own_name(game: Game, seat: Seat, name: str) -> str:
    """Return the name, tidied. Refuses one that another seat has: the ledger would take the two for one player."""
    others = game.seats.exclude(pk=seat.pk)
    table = store.load(game)
    waiting = [other.name for other in table.seats if other.number != seat.number and bandits.is_free(table, other)]
    if free := names.namesake(name, waiting):
        raise Refusal(f"A free seat is called {free}. Choose another name, or ask the host to rename that seat.")
    return names.distinct_name("The name", name, _LONGEST_NAME, others.values_list("name", flat=True))


def take_seat(
    game_id: str, number: int, digest: str, with_key: bool = False, name: str = "", address: str = ""
) -> None:
    """Seat a phone. Without the seat's key it must be free, and the phone must have no other seat in the game.

    With the key, the seat's old phone becomes a spectator, and any other seat that this phone had is left free.
    `address` is the host by which the phone reached the server.
    """
    with changing(game_id, number) as (game, seat):
        current = game.seats.filter(phones__digest=digest).first()
        if current == seat:
            return
        _check_not_the_bandits(game, seat)
        if not with_key:
            _check_free(seat, current)
        seat.name = _own_name(game, seat, name) if name else seat.name
        said = [_arrival(game, seat)]
        if current:
            vacate(current)
            said.insert(0, f"{_who(game, current.name)} leaves their seat.")
        if current and current.host and not _has_umpire(game):
            # The role goes with the person, or nobody would be left to look after the game.
            seat.on_paper = False
            _give_host(game, seat)
            said.append(f"{_who(game, seat.name)} is now the host.")
        seat.phones.all().delete()
        Phone.objects.create(game=game, seat=seat, digest=digest, address=address)
        # A scorekeeper who sits down as the game starts is no news.
        quiet = not seat.side and not seat.taken and game.log.count() == 1
        seat.taken = True
        seat.seen = int(time.time())
        if quiet:
            seat.save()
        else:
            _save_and_tell(game, seat, " ".join(said))


def _check_not_the_bandits(game: Game, seat: Seat) -> None:
    if bandits.grade_of(store.load(game), seat.number):
        raise Refusal(f"The bandit flies for {seat.name}. The host can give that seat back to a player under Players.")


def _check_free(seat: Seat, current: Seat | None) -> None:
    if current:
        raise Refusal(f"This phone already has a seat here: {current.name}. Leave it first, under Players.")
    if seat.taken:
        raise Refusal(f"{seat.name} is taken. If it is your seat, ask the host to free it under Players.")
    if seat.on_paper:
        raise Refusal(f"{seat.name} plays on paper. The host can put that seat back on a phone under Players.")


def free_seat(game_id: str, number: int, by: str) -> None:
    """Turn out a seat's phone and void its key, so that its player can take it again from any phone."""
    with changing(game_id, number) as (game, seat):
        vacate(seat)
        _save_and_tell(game, seat, _freeing(game, by, [seat]))


def free_seats(game_id: str, which: Q, by: str) -> int:
    """Free those of the game's taken seats that match, and return how many there were."""
    with writing():
        game = store.find_game(game_id, lock=True)
        freed = list(game.seats.filter(which, taken=True).distinct())
        for seat in freed:
            vacate(seat)
        if freed:
            log.notice(game, store.load(game), _freeing(game, by, freed))
    return len(freed)


def _freeing(game: Game, by: str, freed: list[Seat]) -> str:
    sides = store.load(game).sides
    whose = get_text_list([player_in_a_sentence(seat.name, sides) for seat in freed], "and")
    return f"{_who(game, by)} freed the seat{pluralize(freed)} of {whose}."


def next_host(table: Table) -> str:
    """Return the name of the player who becomes the host if the host leaves, or "" if nobody else is on a phone."""
    return next((seat.name for seat in table.seats if _may_succeed(seat) and not table.umpire), "")


def _may_succeed(seat: Seat | pieces.Seat) -> bool:
    return seat.taken and not seat.on_paper and not seat.host


def leave_seat(game_id: str, number: int) -> None:
    """Make a seat's phone a spectator. A host's role goes to another player, or else waits with the free seat."""
    with changing(game_id, number) as (game, seat):
        vacate(seat)
        text = f"{_who(game, seat.name)} leaves their seat."
        successor = next(filter(_may_succeed, game.seats.all()), None)
        if seat.host and successor and not _has_umpire(game):
            _give_host(game, successor)
            text += f" {_who(game, successor.name)} is now the host."
        log.notice(game, store.load(game), text)


def make_host(game_id: str, number: int) -> None:
    with changing(game_id, number) as (game, seat):
        if seat.host:
            return
        if _has_umpire(game):
            raise Refusal("The umpire is always the host. To change umpire, move that seat to the other phone.")
        if not _may_succeed(seat):
            raise Refusal(f"{seat.name} is not on a phone, and the host needs one.")
        _give_host(game, seat)
        _save_and_tell(game, seat, f"{_who(game, seat.name)} is now the host.")


def set_on_paper(game_id: str, number: int, on_paper: bool) -> None:
    with changing(game_id, number) as (game, seat):
        if seat.host:
            raise Refusal("The host needs a phone, to keep the books of the seats on paper.")
        _check_not_the_bandits(game, seat)
        if seat.on_paper != on_paper:
            seat.on_paper = on_paper
            _save_and_tell(game, seat, f"{_who(game, seat.name)} now plays on {'paper' if on_paper else 'a phone'}.")


def rename_seat(game_id: str, number: int, name: str) -> None:
    with changing(game_id, number) as (game, seat):
        if names.tidy(name) != seat.name:
            old, seat.name = seat.name, _own_name(game, seat, name)
            _save_and_tell(game, seat, f"{_who(game, old)} is now called {seat.name}.")


def add_seat(game_id: str, side: str) -> None:
    """Add a seat for a late joiner, with no planes until a teammate hands some over."""
    with writing():
        game = store.find_game(game_id, lock=True)
        table = store.load(game)
        if table.seats[0].scorekeeper or side not in dict(table.sides):
            raise Refusal("Seats can be added only to a side of a game played on own phones.")
        seat = _new_seat(game, table, side)
        _save_and_tell(game, seat, f"A seat is added for a late joiner: {seat.name}.")


def seat_newcomers(game: Game, table: Table) -> Table:
    """Make a free seat for each plane that an umpire has added for a new player. Call it inside `writing`."""
    umpire = table.umpire
    for plane in table.planes if umpire else ():
        if table.seat_of(plane) == umpire:
            row = _new_seat(game, table, plane.side)
            row.save()
            seat = pieces.Seat(row.number, row.side, row.name, taken=False)
            table = replace(table, seats=(*table.seats, seat)).update(plane, seat=seat.number)
            table = table.announce(f"Its seat is free to take: {seat.name}.")
    return table


def _new_seat(game: Game, table: Table, side: str) -> Seat:
    if len(table.seats) >= MOST_SEATS:
        raise Refusal(f"A game has at most {MOST_SEATS} seats.")
    places = count(1 + sum(seat.side == side for seat in table.seats))
    candidates = (f"{table.side_title(side)} {place}" for place in places)
    in_use = [seat.name for seat in table.seats]
    name = next(name for name in candidates if not names.namesake(name, in_use))
    return Seat(game=game, number=_unused_number(game, table), side=side, name=name)


def _unused_number(game: Game, table: Table) -> int:
    """Return a number that no seat of the game has ever had. A removed seat's would open its secrets in the log."""
    in_log = game.log.aggregate(highest=Max("seat"))["highest"] or 0
    return 1 + max(in_log, table.seats[-1].number)


def why_kept(table: Table, seat: pieces.Seat) -> str:
    """Return why a seat cannot be removed, or "" if it is spare. A hidden plane is no reason: that would tell of it."""
    if seat.host:
        return "The host's seat cannot be removed."
    if seat.taken:
        return f"{seat.name} is in use. Free the seat first."
    if any(plane.seat == seat.number and not plane.hidden for plane in table.planes):
        return f"{seat.name} has planes. Hand them over first."
    if not any(other.side == seat.side and other != seat for other in table.seats):
        return f"{seat.name} is the last seat of its side."
    return ""


def remove_seat(game_id: str, number: int) -> None:
    """Remove a spare seat. Any hidden planes that it has pass to a teammate, and only their side is told."""
    with changing(game_id, number) as (game, row):
        before = store.load(game)
        seat = next(seat for seat in before.seats if seat.number == number)
        if reason := why_kept(before, seat):
            raise Refusal(reason)
        after = before
        for plane in before.planes:
            if plane.seat == number:
                heir = max(corrections.teammates(before, plane), key=lambda teammate: teammate.taken)
                after = corrections.hand_over(after, plane, Dice(), heir.number)
        store.write(game, changes_between(before, after))
        row.delete()
        table = replace(store.load(game), lines=after.lines)
        log.notice(game, table, f"The spare seat {seat.name} is removed.", seat=number)
