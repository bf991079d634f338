"""Adding to a game's log, and reading it as one seat may."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from companion.models import Game, LogEntry
from companion.models.game import new_token
from companion.play import news
from companion.play.columns import Columns, places
from companion.play.writing import execute, fetch
from companion.rules.dice import Roll
from companion.rules.pieces import Seat
from companion.rules.table import EVERYONE, Line, Table
from companion.rules.view import audiences_of, view_for

_TOLD = Columns(LogEntry, only=["turn", "lines", "dice", "undone_by"])
_READABLE = f"""
    SELECT {_TOLD.row} FROM companion_logentry
    WHERE game_id = %s AND ({{}}) ORDER BY number DESC LIMIT %s OFFSET %s
"""
_ENTRY = Columns(LogEntry)
_NEW = Columns(LogEntry, without=["id"])
_WITH_KEY = f"SELECT {_ENTRY.row} FROM companion_logentry WHERE game_id = %s AND key = %s"
_LAST = "SELECT COALESCE(MAX(number), 0) FROM companion_logentry WHERE game_id = %s"
_RAISE_GAME = "UPDATE companion_game SET version = version + 1 WHERE id = %s"
_RAISE_SEATS = "UPDATE companion_seat SET version = version + 1 WHERE game_id = %s"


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
    if public:
        execute(_RAISE_GAME, game.id)
        execute(_RAISE_SEATS, game.id)
        news.tell(game.id)
    else:
        aware = [seat.number for seat in after.seats if seat.number == fields["seat"] or notices(seat)]
        if aware:
            execute(f"{_RAISE_SEATS} AND number IN {places(aware)}", game.id, *aware)
        news.tell(game.id, aware)
    ((last,),) = fetch(_LAST, game.id)
    # Bars on both sides of each audience let `read` find it with LIKE.
    fields.update(lines=said, audiences=f"|{'|'.join(sorted(audiences))}|", public=public)
    return _NEW.insert(LogEntry(game=game, number=last + 1, turn=after.turn, phase=after.phase, **fields))


def notice(game: Game, table: Table, text: str, seat: int = 0) -> LogEntry:
    """Tell everyone of something outside the rules, such as a change of seats. Call it inside `writing`.

    `seat` is the number of a seat that has been removed, which the log keeps so that it is never given out again.
    """
    lines = (Line(EVERYONE, text), *table.lines)
    table = replace(table, lines=())
    return append(game, table, table, lines, key=new_token(), kind=LogEntry.Kind.NOTICE, seat=seat)


def with_key(game: Game, key: str) -> LogEntry | None:
    """Return the entry that the request with this key made, if any."""
    return next((_ENTRY.instance(cell) for (cell,) in fetch(_WITH_KEY, game.id, key)), None)


def read(game: Game, view: Table, count: int, skip: int = 0) -> list[VisibleEntry]:
    """Return the latest entries that `view.me` may read, newest first."""
    mine = audiences_of(view, view.me)
    sql = _READABLE.format(" OR ".join(["audiences LIKE %s"] * len(mine)))
    rows = fetch(sql, game.id, *(f"%|{audience}|%" for audience in mine), count, skip)
    entries = (_TOLD.values(cell) for (cell,) in rows)
    return [
        VisibleEntry(
            turn=entry["turn"],
            lines=[text for audience, text in entry["lines"] if audience in mine],
            dice=[Roll(*roll) for roll in entry["dice"]],
            undone=entry["undone_by"] is not None,
        )
        for entry in entries
    ]
