"""Undo and redo: new log entries that put saved values back.

Whatever a bandit does, up to the next action of a player, is its answer to the one before, and goes with that.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, takewhile
from typing import Any, NamedTuple

from django.db.models import QuerySet

from companion.models import Game, LogEntry
from companion.models.game import new_token
from companion.models.log import BY_THE_BANDIT, LOG_FORMAT
from companion.play import clock, log, store
from companion.play.columns import Columns
from companion.play.perform import NotAllowed, already_done, check_open
from companion.play.rows import GAME, Changes, planes_in, reversed_changes, rows_of
from companion.play.writing import fetch, writing
from companion.rules import bandits
from companion.rules.dice import ATTEMPTS
from companion.rules.pieces import Seat
from companion.rules.refusals import Refusal
from companion.rules.table import EVERYONE, Line, Table, seat_audience
from companion.rules.view import seat_numbered, view_for

Kind = LogEntry.Kind
_PAGE = 20
_WEIGHED = Columns(
    LogEntry,
    without=["game_id", "kind", "seat", "action", "made", "lines", "audiences", "dice"],
)
_OWN_LATEST = f"""
    SELECT {_WEIGHED.row} FROM companion_logentry
    WHERE game_id = %s AND seat = %s AND kind = '{Kind.ACTION}' AND undone_by IS NULL AND asked <> '{BY_THE_BANDIT}'
    ORDER BY number DESC LIMIT 1
"""
_STANDING_AFTER = f"""
    SELECT {_WEIGHED.row} FROM companion_logentry
    WHERE game_id = %s AND kind = '{Kind.ACTION}' AND undone_by IS NULL AND number > %s
    ORDER BY number LIMIT {_PAGE} OFFSET %s
"""
_KNOWN_SINCE = f"""
    SELECT {_WEIGHED.row} FROM companion_logentry
    WHERE game_id = %s AND kind = '{Kind.ACTION}' AND undone_by IS NULL AND (public OR seat = %s) AND number > %s
    ORDER BY number DESC LIMIT {_PAGE} OFFSET %s
"""


class Step(NamedTuple):
    """An entry that a button can take back or repeat. Its label never holds a choice, so never a secret."""

    key: str
    label: str


def _standing(game: Game) -> QuerySet[LogEntry]:
    """Return the players' actions that have not been undone, newest first."""
    return game.log.filter(kind=Kind.ACTION, undone_by=None).exclude(asked=BY_THE_BANDIT).order_by("-number")


def next_undo(game: Game, seat: Seat) -> Step | None:
    """Return the seat's own latest action that has not been undone, or None."""
    entry = _own_latest(game, seat)
    return Step(entry.key, entry.label) if entry else None


def _own_latest(game: Game, seat: Seat) -> LogEntry | None:
    return next((_WEIGHED.instance(cell) for (cell,) in fetch(_OWN_LATEST, game.id, seat.number)), None)


def _known_since(game: Game, seat: Seat, entry: LogEntry) -> Iterator[LogEntry]:
    """Yield the later actions that stand and that the seat knows of, newest first."""
    return _paged(_KNOWN_SINCE, game.id, seat.number, entry.number)


def _paged(sql: str, *values: str | int) -> Iterator[LogEntry]:
    for skip in count(step=_PAGE):
        rows = fetch(sql, *values, skip)
        yield from (_WEIGHED.instance(cell) for (cell,) in rows)
        if len(rows) < _PAGE:
            return


def _answers(game: Game, table: Table, entry: LogEntry) -> list[LogEntry]:
    """Return what the bandits did in answer to an entry, oldest first."""
    if not bandits.have_flown(table):
        return []
    if entry.undone_by:
        return list(game.log.filter(undone_by=entry.undone_by, asked=BY_THE_BANDIT).order_by("number"))
    return list(takewhile(lambda later: later.asked == BY_THE_BANDIT, _paged(_STANDING_AFTER, game.id, entry.number)))


def hosts_undo(game: Game, seat: Seat) -> Step | None:
    """Return the latest action that the whole table saw, whoever took it, or None if the seat is not the host."""
    if not seat.host:
        return None
    latest = _standing(game).filter(public=True).values("key", "label").first()
    return Step(key=latest["key"], label=latest["label"]) if latest else None


def next_redo(game: Game, seat: Seat) -> Step | None:
    """Return what the seat last undid, or None if it has acted since."""
    mine = game.log.filter(seat=seat.number, kind=Kind.ACTION)
    acted = mine.order_by("-number").values_list("number", flat=True).first() or 0
    undos = game.log.filter(seat=seat.number, kind=Kind.UNDO, number__gt=acted).values("number")
    entry = game.log.filter(undone_by__isnull=False, undone_by__in=undos).order_by("-undone_by", "number").first()
    # Secret choices may have changed since a reveal was undone, so it must be made afresh and not from saved values.
    if entry is None or (entry.told_secret and not seat.scorekeeper):
        return None
    if game.log.filter(undone_by=entry.undone_by, asked=BY_THE_BANDIT, told_secret=True).exists():
        return None
    # The plane's player may have chosen again since, and a refusal would say so.
    if seat.umpire and not seat.sees_all and entry.planes and not _told_to_all(entry):
        return None
    return Step(entry.key, entry.label)


def _told_to_all(entry: LogEntry) -> bool:
    return f"|{EVERYONE}|" in entry.audiences


def why_not(game: Game, view: Table, step: Step) -> str:
    """Return why `view.me` would be refused the undoing of a step, or its redoing if it is undone, or else "".

    It goes by what the seat may know, so a button's absence gives no secret away.
    """
    return _objection(game, view, game.log.get(key=step.key))


def _objection(game: Game, view: Table, entry: LogEntry) -> str:
    assert view.me is not None
    known = [answer for answer in _answers(game, view, entry) if answer.public]
    changes = _changes_to_turn_back([entry, *known])
    try:
        _check_fair(game, view, view.me, entry, changes, known)
        _check_unchanged(view, entry, {key: change for key, change in changes.items() if _is_in_view(key, view)})
    except Refusal as refusal:
        return str(refusal)
    return ""


def on_offer(game: Game, view: Table, step: Step | None) -> Step | None:
    """Return the step, or None if its button could only bring a refusal."""
    return step if step and not why_not(game, view, step) else None


def undo_on_offer(game: Game, view: Table) -> Step | None:
    """Return the step for the board's Undo button: `on_offer` of `next_undo`, with a query less."""
    entry = _own_latest(game, view.me) if view.me else None
    return Step(entry.key, entry.label) if entry and not _objection(game, view, entry) else None


def undo(game_id: str, seat: int | None, entry_key: str = "", key: str = "") -> LogEntry:
    """Take back the entry named by `entry_key`, or else the seat's latest, and return the entry that says so."""
    return _turn_back(Kind.UNDO, game_id, seat, entry_key, key or new_token())


def redo(game_id: str, seat: int | None, entry_key: str = "", key: str = "") -> LogEntry:
    """Repeat what the seat last undid, and return the entry that says so."""
    return _turn_back(Kind.REDO, game_id, seat, entry_key, key or new_token())


def _turn_back(kind: Kind, game_id: str, number: int | None, entry_key: str, key: str) -> LogEntry:
    asked = f"{kind} {entry_key}"[:64]
    with writing():
        game = store.find_game(game_id, lock=True)
        if earlier := already_done(game, number, key, asked=asked):
            return earlier
        before = store.load(game)
        seat = seat_numbered(before, number)
        check_open(game, view_for(before, seat))
        assert seat is not None
        entry = _entry_to_turn_back(kind, game, seat, entry_key)
        answers = _answers(game, before, entry)
        known = [answer for answer in answers if answer.public]
        _check_fair(game, before, seat, entry, _changes_to_turn_back([entry, *known]), known)
        entries = sorted({entry, *answers, *_secret_amendments(game, seat, entry)}, key=lambda each: each.number)
        changes = _changes_to_turn_back(entries)
        _check_unchanged(before, entry, changes)
        # An umpire may have taken back the adding of its plane.
        if not all(map(before.find_plane, planes_in(changes) - _planes_added(changes))):
            raise _game_changed(entry)

        store.write(game, changes)
        after = bandits.check_can_fly(store.load(game))
        clock.follow(game, before, after)
        lines = _announcement(kind, before, seat, entry, known)
        made = log.append(
            game, before, after, lines, key=key, asked=asked, kind=kind, seat=seat.number, changes=changes
        )
        undone_by = made.number if kind is Kind.UNDO else None
        game.log.filter(pk__in=[each.pk for each in entries]).update(undone_by=undone_by)
        return made


def _secret_amendments(game: Game, seat: Seat, entry: LogEntry) -> list[LogEntry]:
    """Return the later changes of mind, such as a plot made again, that only the entry's own seat knows of.

    They are undone and redone with it. If they stood in the host's way instead, that would tell of them.
    """
    later = game.log.filter(kind=Kind.ACTION, number__gt=entry.number, undone_by=entry.undone_by)
    secret = later.filter(public=False, told_secret=False).order_by("number")
    # Under an umpire, two seats make choices for one plane.
    if not seat.umpire:
        secret = secret.filter(seat=entry.seat)
    added = _planes_added(entry.changes)
    return [each for each in secret if each.changes.keys() & entry.changes.keys() or added & planes_in(each.changes)]


def _planes_added(changes: Changes) -> set[int]:
    return planes_in({key: row for key, row in changes.items() if key.startswith("aircraft/") and row[0] is None})


def _changes_to_turn_back(entries: Sequence[LogEntry]) -> Changes:
    """Return the changes that undo these entries together, or that redo them if they are undone. Oldest comes first."""
    made: dict[str, list[Any]] = {}
    for entry in entries:
        for key, (before, after) in entry.changes.items():
            made[key] = [made[key][0] if key in made else before, after]
    return made if entries[0].undone_by else reversed_changes(made)


def _entry_to_turn_back(kind: Kind, game: Game, seat: Seat, entry_key: str) -> LogEntry:
    """Return the entry named by `entry_key`, or else the seat's own next. Raises Refusal if it is not on offer."""
    if kind is Kind.UNDO:
        own, as_host = next_undo(game, seat), hosts_undo(game, seat)
    else:
        own, as_host = next_redo(game, seat), None
    if not entry_key:
        if own is None:
            raise Refusal(f"There is nothing to {kind}.")
        return game.log.get(key=own.key)
    if entry_key not in [step.key for step in (own, as_host) if step]:
        raise Refusal(f"That is no longer the one to {kind}.")
    return game.log.get(key=entry_key)


def _announcement(kind: Kind, table: Table, seat: Seat, entry: LogEntry, answers: Sequence[LogEntry]) -> list[Line]:
    """Return the lines that the log gets for an undo or a redo."""
    showed_secrets = any(each.told_secret for each in (entry, *answers)) and not table.scorekeeper
    verb = "undid" if kind is Kind.UNDO else "redid"
    answered = ", with the bandit's answer" if answers else ""
    text = f"{seat.name} {verb}: {entry.label}{answered}."
    if showed_secrets and kind is Kind.UNDO:
        text += " Its secrets had been shown."
    # A plot is noticed by all but told to one seat, and so is its undoing.
    public = showed_secrets or answers or _told_to_all(entry) or entry.seat != seat.number
    if seat.umpire and not public:
        # Whoever was told of it is told of this.
        return [Line(audience, text) for audience in entry.audiences.strip("|").split("|")]
    return [Line(EVERYONE if public else seat_audience(seat.number), text)]


def _check_fair(
    game: Game, table: Table, seat: Seat, entry: LogEntry, changes: Changes, answers: Sequence[LogEntry]
) -> None:
    """Raise Refusal unless this seat may make the changes, and nothing later depends on the entry or its answers."""
    if entry.format != LOG_FORMAT:
        raise Refusal("That was done before Kneeboard was upgraded. Use Adjust instead.")
    if any(each.told_secret for each in (entry, *answers)) and not seat.host:
        raise NotAllowed(f"“{entry.label}” showed a secret, so only the host may take it back.")
    changed = planes_in(changes)
    if seat.umpire:
        # A choice that happened to match its player's secret one changed nothing, and must be no easier to undo.
        changed |= set(entry.planes)
    # Another seat's secret choice never blocks: the refusal would give it away.
    for later in _known_since(game, seat, entry):
        if later in answers:
            continue
        relied = GAME in changes or GAME in later.changes or not changed.isdisjoint(later.planes)
        # What a kill is worth can depend on those before it.
        relied = relied or (_changes_a_score(changes) and _changes_a_score(later.changes))
        if relied or later.changes.keys() & changes.keys():
            raise Refusal(f"“{later.label}” came after “{entry.label}” and depends on it. That must be undone first.")
    if GAME not in changes and (entry.turn, entry.phase) != (table.turn, table.phase):
        raise _game_changed(entry)
    flown_from = {after["seat"] for key, (_, after) in changes.items() if after and key.startswith("aircraft/")}
    if not flown_from <= {each.number for each in table.seats}:
        raise Refusal(f"“{entry.label}” needs a seat that has been removed.")


def _check_unchanged(table: Table, entry: LogEntry, changes: Changes) -> None:
    """Raise Refusal unless each row stands as the changes expect to find it."""
    changed = planes_in(changes)
    rows = rows_of(table, (plane for plane in table.planes if plane.number in changed))
    if any(rows.get(key) != now for key, (now, _) in changes.items() if _is_loaded(key, rows)):
        raise _game_changed(entry)


def _game_changed(entry: LogEntry) -> Refusal:
    return Refusal(f"The game has changed since “{entry.label}”. Use Adjust instead.")


def _is_in_view(key: str, view: Table) -> bool:
    """Return whether a view holds this row as the whole table does."""
    if key == GAME:
        return True
    kind, number, *rest = key.split("/")
    if number == "0":
        return not rest[0].startswith(ATTEMPTS)
    plane = view.find_plane(int(number))
    return plane is not None and (kind != "record" or view.seat_of(plane) == view.me)


def _changes_a_score(changes: Changes) -> bool:
    return any(key.startswith("score/") for key in changes)


def _is_loaded(key: str, rows: Mapping[str, object]) -> bool:
    """Return whether a Table would hold this row. It holds all but the records of older turns."""
    return key in rows or not key.startswith("record/")
