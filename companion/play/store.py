"""Between the database's rows and a Table."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.db import connection

from companion import models
from companion.models.aircraft import GameRow
from companion.models.game import new_token
from companion.play.frozen import thaw
from companion.play.rows import GAME, GAME_FIELDS, Changes, Values
from companion.play.writing import fetch
from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.pieces import Fate, Marker, Plane, Record, Score, Seat, Shown, Side, Status, Track
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rulesets import RULESETS

_MODELS: dict[str, type[GameRow]] = {
    "aircraft": models.Aircraft,
    "track": models.Track,
    "marker": models.Marker,
    "record": models.TurnRecord,
    "score": models.Score,
}
# Written out, like those given to `fetch`, because every action and every redraw makes them.
_GAME_COLUMNS = [field.attname for field in models.Game._meta.fields if field.name != "frozen"]
_GAME = f"SELECT {', '.join(f'game.{column}' for column in _GAME_COLUMNS)} FROM companion_game game WHERE id = %s"
_SEATS = f"SELECT {', '.join(Seat._fields)} FROM companion_seat WHERE game_id = %s ORDER BY number"


def find_game(game_id: str, lock: bool = False) -> models.Game:
    """Raises Game.DoesNotExist. With `lock`, other writers to this game wait until the transaction ends."""
    locking = " FOR UPDATE" * (lock and connection.features.has_select_for_update)
    for game in models.Game.objects.raw(_GAME + locking, [game_id]):
        return game
    raise models.Game.DoesNotExist


@lru_cache(maxsize=128)
def _frozen(game_id: str, rules: str, secret: str) -> tuple[Charts, tuple[Side, ...]]:
    """Never changes for a game. The secret is in the key because a restored backup could reuse an id."""
    return thaw(models.Game.objects.values_list("frozen", flat=True).get(pk=game_id), RULESETS[rules].charts)


def load(game: models.Game, history: bool = False) -> Table:
    """The whole table, secrets included. Records go back one turn, or with `history` to the start."""
    table = _read(game, since=0) if history else _at_stamp(game, game.stamp, game.secret)
    seats = tuple(Seat(*row[:3], *map(bool, row[3:])) for row in fetch(_SEATS, game.id))
    return replace(table, seats=seats)


@lru_cache(maxsize=64)
def _at_stamp(game: models.Game, stamp: str, secret: str) -> Table:
    """One change is read by every phone at the table. The stamp is random, so a rollback cannot reuse it."""
    return _read(game, since=game.turn - 1)


def _read(game: models.Game, since: int) -> Table:
    charts, sides = _frozen(game.id, game.rules, game.secret)

    def read(model: type[GameRow], *fields: str, **where: Any) -> Any:
        return model._default_manager.filter(game_id=game.id, **where).values_list(*fields)

    tracks: dict[str, dict[str, Track]] = defaultdict(dict)
    for owner, name, value, capacity, source in read(models.Track, "aircraft", "name", *Track._fields):
        tracks[owner][name] = Track(value, capacity, Source(source))
    markers: dict[str | None, dict[tuple[str, int], Marker]] = defaultdict(dict)
    for owner, kind, target, *rest in read(models.Marker, "aircraft", *Marker._fields).order_by("id"):
        markers[owner][kind, _number(target)] = Marker(kind, _number(target), *rest)
    records: dict[str, dict[tuple[int, str], Record]] = defaultdict(dict)
    for owner, turn, kind, data, shown in read(models.TurnRecord, "aircraft", *Record._fields, turn__gte=since):
        records[owner][turn, kind] = Record(turn, kind, data, Shown(shown))
    scores = {
        key: Score(key, side, _number(plane), reason, vp, kills, skill, Source(source), order)
        for key, side, plane, reason, vp, kills, skill, source, order in read(
            models.Score, "key", "side", "aircraft", *Score._fields[3:]
        ).order_by("order")
    }
    planes = tuple(
        Plane(
            *(row.number, row.side, charts[AIRCRAFT][row.type], row.name, row.marking, row.seat),
            *(Status(row.status), Fate(row.fate), row.hidden, row.options),
            *(tracks[row.id], markers[row.id], records[row.id]),
        )
        for row in models.Aircraft.objects.filter(game_id=game.id).order_by("number")
    )
    state = {name: getattr(game, name) for name in GAME_FIELDS}
    return Table(game.mission, charts, sides, (), planes, markers=markers[None], scores=scores, **state)


def write(game: models.Game, changes: Changes) -> None:
    """Give each changed row its later value: a few statements, however many planes there are."""
    state = {"stamp": new_token(), **(changes[GAME][1] if GAME in changes else {})}
    for name, value in state.items():
        setattr(game, name, value)
    game.save(update_fields=state)
    for kind, model in _MODELS.items():
        rows = {f"{game.id}/{key}": after for key, (_, after) in changes.items() if key.startswith(f"{kind}/")}
        if gone := [key for key, values in rows.items() if values is None]:
            model._default_manager.filter(pk__in=gone).delete()
        if kept := [model(key, game_id=game.id, **_columns(game, values)) for key, values in rows.items() if values]:
            fields = [field.name for field in model._meta.fields if not field.primary_key]
            model._default_manager.bulk_create(kept, update_conflicts=True, unique_fields=["id"], update_fields=fields)


def aircraft_id(game: models.Game, number: int) -> str:
    return f"{game.id}/aircraft/{number}"


def _columns(game: models.Game, values: Values) -> Values:
    columns = dict(values)
    for name in columns.keys() & {"aircraft", "target"}:
        number = columns.pop(name)
        columns[f"{name}_id"] = aircraft_id(game, number) if number else None
    return columns


def _number(aircraft: str | None) -> int:
    return int(aircraft.rpartition("/")[2]) if aircraft else 0
