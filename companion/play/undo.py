"""Undo and redo: new log entries that put saved values back."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import QuerySet

from companion.models import Game, LogEntry
from companion.models.game import new_token
from companion.models.log import LOG_FORMAT
from companion.play import log, store
from companion.play.perform import NotAllowed, already_done, check_open
from companion.play.rows import GAME, Changes, planes_in, reversed_changes, rows_of
from companion.play.secrets import seat_numbered, view_for
from companion.play.writing import fetch, writing
from companion.rules.pieces import Seat
from companion.rules.refusals import Refusal
from companion.rules.table import EVERYONE, Line, Table, seat_audience

Kind = LogEntry.Kind
_OWN_LATEST = f"""
    SELECT key, label FROM companion_logentry
    WHERE game_id = %s AND seat = %s AND kind = '{Kind.ACTION}' AND undone_by IS NULL ORDER BY number DESC LIMIT 1
"""


class Step(NamedTuple):
    """An entry that a button can take back or repeat. Its label never holds a choice, so never a secret."""

    key: str
    label: str


def _standing(game: Game) -> QuerySet[LogEntry]:
    return game.log.filter(kind=Kind.ACTION, undone_by=None).order_by("-number")


def next_undo(game: Game, seat: Seat) -> Step | None:
    """The seat's own latest action."""
    return next((Step(*row) for row in fetch(_OWN_LATEST, game.id, seat.number)), None)


def hosts_undo(game: Game, seat: Seat) -> Step | None:
    """The latest action that the whole table saw, which the host may take back whoever made it."""
    latest = _standing(game).filter(public=True).values_list("key", "label").first() if seat.host else None
    return Step(*latest) if latest else None


def next_redo(game: Game, seat: Seat) -> Step | None:
    """What the seat last undid, unless it has acted since."""
    mine = game.log.filter(seat=seat.number, kind=Kind.ACTION)
    acted = mine.order_by("-number").values_list("number", flat=True).first() or 0
    undos = game.log.filter(seat=seat.number, kind=Kind.UNDO, number__gt=acted).values("number")
    entry = game.log.filter(undone_by__isnull=False, undone_by__in=undos).order_by("-undone_by").first()
    # Secret choices may have changed since a reveal was undone, so it must be made afresh and not from saved values.
    if entry is None or (entry.told_secret and not seat.scorekeeper):
        return None
    return Step(entry.key, entry.label)


def undo(game_id: str, seat: int | None, entry_key: str = "", key: str = "") -> LogEntry:
    """Take back the entry that the button named, or else the seat's latest."""
    return _turn_back(Kind.UNDO, game_id, seat, entry_key, key or new_token())


def redo(game_id: str, seat: int | None, entry_key: str = "", key: str = "") -> LogEntry:
    return _turn_back(Kind.REDO, game_id, seat, entry_key, key or new_token())


def _turn_back(kind: Kind, game_id: str, number: int | None, entry_key: str, key: str) -> LogEntry:
    with writing():
        game = store.find_game(game_id, lock=True)
        if earlier := already_done(game, number, key):
            return earlier
        before = store.load(game)
        seat = seat_numbered(before, number)
        check_open(game, view_for(before, seat))
        assert seat is not None
        steps = [next_undo(game, seat), hosts_undo(game, seat)] if kind is Kind.UNDO else [next_redo(game, seat)]
        wanted = entry_key or (steps[0] and steps[0].key)
        if wanted not in [step.key for step in steps if step]:
            raise Refusal(f"There is nothing to {kind}." if not entry_key else f"That is no longer the one to {kind}.")
        entry = game.log.get(key=wanted)
        changes = reversed_changes(entry.changes) if kind is Kind.UNDO else entry.changes
        _check_fair(game, before, seat, entry, changes)

        store.write(game, changes)
        after = store.load(game)
        told = entry.told_secret and not before.scorekeeper
        text = f"{seat.name} {'undid' if kind is Kind.UNDO else 'redid'}: {entry.label}."
        text += " Its secrets had been shown." if told and kind is Kind.UNDO else ""
        # A plot is noticed by all but told to one seat, and so is its undoing.
        heard = EVERYONE if told or f"|{EVERYONE}|" in entry.audiences or entry.seat != seat.number else None
        line = Line(heard or seat_audience(seat.number), text)
        made = log.append(game, before, after, [line], key=key, kind=kind, seat=seat.number, changes=changes)
        entry.undone_by = made.number if kind is Kind.UNDO else None
        entry.save(update_fields=["undone_by"])
        return made


def _check_fair(game: Game, table: Table, seat: Seat, entry: LogEntry, changes: Changes) -> None:
    if entry.format != LOG_FORMAT:
        raise Refusal("That was done before Kneeboard was upgraded. Use Adjust instead.")
    if entry.told_secret and not seat.host:
        raise NotAllowed(f"“{entry.label}” showed a secret, so only the host may take it back.")
    changed = planes_in(changes)
    for later in _standing(game).filter(number__gt=entry.number).iterator():
        # Another seat's secret choice never blocks: the refusal would give it away.
        known = later.public or later.seat == seat.number
        relied = GAME in changes or GAME in later.changes or not changed.isdisjoint(later.planes)
        # What a kill is worth can depend on those before it.
        relied = relied or (_scores(changes) and _scores(later.changes))
        if known and (relied or later.changes.keys() & changes.keys()):
            raise Refusal(f"“{later.label}” came after “{entry.label}” and depends on it. That must be undone first.")
    rows = rows_of(table)
    moved_on = GAME not in changes and (entry.turn, entry.phase) != (table.turn, table.phase)
    if moved_on or any(rows.get(key) != now for key, (now, _) in changes.items() if _is_loaded(key, rows)):
        raise Refusal(f"The game has changed since “{entry.label}”. Use Adjust instead.")


def _scores(changes: Changes) -> bool:
    return any(key.startswith("score/") for key in changes)


def _is_loaded(key: str, rows: Mapping[str, object]) -> bool:
    """A Table holds every row but the records of older turns."""
    return key in rows or not key.startswith("record/")
