"""Adding to a game's log, and reading it as one seat may."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import F

from companion import models
from companion.models import Game, LogEntry
from companion.models.game import new_token
from companion.play import news
from companion.play.writing import fetch
from companion.rules.dice import Roll
from companion.rules.pieces import Seat
from companion.rules.table import EVERYONE, Line, Table
from companion.rules.view import audiences_of, view_for

_READABLE = """
    SELECT id, turn, lines, dice, undone_by FROM companion_logentry
    WHERE game_id = %s AND ({}) ORDER BY number DESC LIMIT %s OFFSET %s
"""
_LAST = "SELECT COALESCE(MAX(number), 0) FROM companion_logentry WHERE game_id = %s"


class VisibleEntry(NamedTuple):
    """A log entry as one seat reads it."""

    turn: int
    lines: list[str]
    dice: list[Roll]
    undone: bool


# Its name in release 0.1.0.
Told = VisibleEntry


def append(game: Game, before: Table, after: Table, lines: Iterable[Line], **fields: Any) -> LogEntry:
    """Write and return an entry, and raise the version of, and wake, just those seats that can tell of it."""
    said = [list(line) for line in lines]
    audiences = {audience for audience, _ in said}

    def notices(seat: Seat | None) -> bool:
        return bool(audiences & audiences_of(after, seat)) or view_for(before, seat) != view_for(after, seat)

    public = notices(None)
    seats = models.Seat.objects.filter(game=game)
    if public:
        Game.objects.filter(pk=game.pk).update(version=F("version") + 1)
        news.tell(game.id)
    else:
        aware = [seat.number for seat in after.seats if seat.number == fields["seat"] or notices(seat)]
        seats = seats.filter(number__in=aware)
        news.tell(game.id, aware)
    seats.update(version=F("version") + 1)
    ((last,),) = fetch(_LAST, game.id)
    # Bars on both sides of each audience let `read` find it with LIKE.
    fields.update(lines=said, audiences=f"|{'|'.join(sorted(audiences))}|", public=public)
    return game.log.create(number=last + 1, turn=after.turn, phase=after.phase, **fields)


def notice(game: Game, table: Table, text: str, seat: int = 0) -> LogEntry:
    """Tell everyone of something outside the rules, such as a change of seats. Call it inside `writing`.

    `seat` is the number of a seat that has been removed, which the log keeps so that it is never given out again.
    """
    lines = (Line(EVERYONE, text), *table.lines)
    table = replace(table, lines=())
    return append(game, table, table, lines, key=new_token(), kind=LogEntry.Kind.NOTICE, seat=seat)


def read(game: Game, view: Table, count: int, skip: int = 0) -> list[VisibleEntry]:
    """Return the latest entries that `view.me` may read, newest first."""
    mine = audiences_of(view, view.me)
    sql = _READABLE.format(" OR ".join(["audiences LIKE %s"] * len(mine)))
    entries = LogEntry.objects.raw(sql, [game.id, *(f"%|{audience}|%" for audience in mine), count, skip])
    return [
        VisibleEntry(
            turn=entry.turn,
            lines=[text for audience, text in entry.lines if audience in mine],
            dice=[Roll(*roll) for roll in entry.dice],
            undone=entry.undone_by is not None,
        )
        for entry in entries
    ]
