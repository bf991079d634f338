"""Between the database's rows and a Table."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import connection

from companion import models
from companion.models.game import new_token
from companion.play.assembly import Rows, with_rows
from companion.play.columns import Columns
from companion.play.frozen import thaw, thaw_mission
from companion.play.rows import GAME, GAME_FIELDS, Changes, Values
from companion.play.writing import execute, fetch, reading
from companion.rules.charts import Charts
from companion.rules.missions import Mission
from companion.rules.pieces import Seat, Side
from companion.rules.table import Table
from companion.rulesets import RULESETS

_KINDS: dict[str, Columns[Any]] = {
    "aircraft": Columns(models.Aircraft),
    "track": Columns(models.Track),
    "marker": Columns(models.Marker),
    "record": Columns(models.TurnRecord),
    "score": Columns(models.Score),
}
_GAME = Columns(models.Game, without=["frozen"])
_SEATS = Columns(models.Seat, only=Seat._fields)
_GAME_ROW = f"SELECT {_GAME.row} FROM companion_game WHERE id = %s"
_SEAT_ROWS = f"SELECT {_SEATS.rows} FROM companion_seat WHERE game_id = %s"
_VISIT = f"""
    SELECT {_GAME.row}, ({_SEAT_ROWS}), mine.number, COALESCE(mine.version, companion_game.version)
    FROM companion_game
    LEFT JOIN companion_phone phone ON phone.game_id = companion_game.id AND phone.digest = %s
    LEFT JOIN companion_seat mine ON mine.id = phone.seat_id
    WHERE companion_game.id = %s
"""


def find_game(game_id: str, lock: bool = False) -> models.Game:
    """The game's row, or raises Game.DoesNotExist. With `lock`, its other writers wait for this transaction."""
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    for (cell,) in fetch(_GAME_ROW + locking, game_id):
        return _GAME.instance(cell)
    raise models.Game.DoesNotExist


class _Frozen(NamedTuple):
    charts: Charts
    sides: tuple[Side, ...]
    mission: Mission


@lru_cache(maxsize=128)
def _frozen(game_id: str, rules: str, mission: str, secret: str) -> _Frozen:
    """What never changes for a game. The secret is in the key because a restored backup could reuse an id."""
    stored, rulebook = models.Game.objects.values_list("frozen", flat=True).get(pk=game_id), RULESETS[rules].rulebook
    charts, sides = thaw(stored, rulebook.charts)
    return _Frozen(charts, sides, thaw_mission(stored, rulebook, mission))


@dataclass
class _Kept:
    """The table of one stamp, with no seats, once this process has read or written it."""

    table: Table | None = None


@lru_cache(maxsize=128)
def _kept(game_id: str, stamp: str, secret: str) -> _Kept:
    """Shared by all the game's phones. The stamp is random, so neither a rollback nor another process can reuse it."""
    return _Kept()


def load(game: models.Game, history: bool = False) -> Table:
    """The whole table, secrets included. Records go back one turn, or with `history` to the start."""
    ((seats,),) = fetch(_SEAT_ROWS, game.id)
    return _seated(_unseated(game, history), seats)


class Visit(NamedTuple):
    """A game at one instant, with the number of a phone's seat, if it has one, and the version that it follows."""

    game: models.Game
    table: Table
    seat: int | None
    version: int


def visit(game_id: str, digest: str, history: bool = False) -> Visit:
    """All that a phone's page is made from, in one query if the table is kept. Raises Game.DoesNotExist."""
    game, seats, seat, version = _look(game_id, digest)
    table = None if history else _kept(game.id, game.stamp, game.secret).table
    if table is None:
        with reading():
            game, seats, seat, version = _look(game_id, digest)
            table = _unseated(game, history)
    return Visit(game=game, table=_seated(table, seats), seat=seat, version=version)


def _look(game_id: str, digest: str) -> tuple[models.Game, str, int | None, int]:
    for game, seats, seat, version in fetch(_VISIT, game_id, digest, game_id):
        return _GAME.instance(game), seats, seat, version
    raise models.Game.DoesNotExist


def _seated(table: Table, seats: str) -> Table:
    return replace(table, seats=tuple(sorted(Seat(**row) for row in _SEATS.unpack(seats))))


def _unseated(game: models.Game, history: bool) -> Table:
    if history:
        return _read(game, since=0)
    kept = _kept(game.id, game.stamp, game.secret)
    if kept.table is None:
        kept.table = _read(game, since=game.turn - 1)
    return kept.table


def _read(game: models.Game, since: int) -> Table:
    frozen = _frozen(game.id, game.rules, game.mission, game.secret)
    empty = Table(
        mission=game.mission,
        charts=frozen.charts,
        sides=frozen.sides,
        seats=(),
        own_rulebook=RULESETS[game.rules].rulebook,
        own_mission=frozen.mission,
        **{name: getattr(game, name) for name in GAME_FIELDS},
    )
    return with_rows(empty, _read_rows(game, since), since)


def _read_rows(game: models.Game, since: int) -> Rows:
    queries = []
    for kind, columns in _KINDS.items():
        recent = f" AND turn >= {since:d}" if kind == "record" else ""
        queries.append(f"(SELECT {columns.rows} FROM {columns.table} WHERE game_id = %s{recent})")
    (cells,) = fetch(f"SELECT {', '.join(queries)}", *[game.id] * len(queries))
    rows = (row for columns, cell in zip(_KINDS.values(), cells, strict=True) for row in columns.unpack(cell))
    return {_key_of(row): row for row in rows}


def write(game: models.Game, changes: Changes) -> None:
    """Give each changed row its later value: a few statements, however many planes there are."""
    earlier = _kept(game.id, game.stamp, game.secret).table
    state = changes[GAME][1] if GAME in changes else {}
    was_current = _restamp(game, state)
    rows = _write_rows(game, changes)
    if earlier and was_current and _can_follow(earlier, game, rows):
        moved_on = replace(earlier, **{name: getattr(game, name) for name in state})
        _kept(game.id, game.stamp, game.secret).table = with_rows(moved_on, rows, since=game.turn - 1)


def _restamp(game: models.Game, state: Values) -> bool:
    """Save the game's own fields under a new stamp. Return whether its rows had stood as its old stamp says."""
    old_stamp, state = game.stamp, {**state, "stamp": new_token()}
    for name, value in state.items():
        # As the database will give it back: a member of a StrEnum is stored as its text.
        setattr(game, name, str(value) if isinstance(value, str) else value)
    assignments = ", ".join(f'"{name}" = %s' for name in state)
    sql = f"UPDATE companion_game SET {assignments} WHERE id = %s"
    values = [*(getattr(game, name) for name in state), game.id]
    if execute(f"{sql} AND stamp = %s", *values, old_stamp):
        return True
    execute(sql, *values)
    return False


def _write_rows(game: models.Game, changes: Changes) -> Rows:
    """Return the rows as they now stand."""
    written: dict[str, Values | None] = {}
    for kind, columns in _KINDS.items():
        rows = {key: after for key, (_, after) in changes.items() if key.startswith(f"{kind}/")}
        if gone := [key for key, values in rows.items() if values is None]:
            _delete(kind, [f"{game.id}/{key}" for key in gone])
            written |= dict.fromkeys(gone)
        if kept := [_columns(game, key, values) for key, values in rows.items() if values]:
            written |= {_key_of(row): row for row in columns.save(kept)}
    return written


def _delete(kind: str, ids: list[str]) -> None:
    if kind == "aircraft":
        # Only the ORM takes with it the rows that point to a plane.
        models.Aircraft.objects.filter(pk__in=ids).delete()
    else:
        _KINDS[kind].delete(ids)


def _can_follow(earlier: Table, game: models.Game, rows: Rows) -> bool:
    """Return whether the earlier table with these rows in it is exactly what reading the game again would give."""
    # PostgreSQL reorders both the keys of JSON and the rows that it updates.
    if connection.vendor != "sqlite":
        return False
    needs_older_records = game.turn < earlier.turn
    plane_removed = any(row is None and key.startswith("aircraft/") for key, row in rows.items())
    return not needs_older_records and not plane_removed


def aircraft_id(game: models.Game, number: int) -> str:
    return f"{game.id}/aircraft/{number}"


def _columns(game: models.Game, key: str, values: Values) -> Values:
    columns = {"id": f"{game.id}/{key}", "game_id": game.id, **values}
    for name in columns.keys() & {"aircraft", "target"}:
        number = columns.pop(name)
        columns[f"{name}_id"] = aircraft_id(game, number) if number else None
    return columns


def _key_of(row: Values) -> str:
    row_id: str = row["id"]
    return row_id.partition("/")[2]
