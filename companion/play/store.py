"""Between the database's rows and a Table."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from django.db import connection

from companion import models
from companion.models.aircraft import GameRow
from companion.models.game import new_token
from companion.play.frozen import thaw, thaw_mission
from companion.play.plain import read_details
from companion.play.rows import GAME, Changes, Values
from companion.play.writing import fetch
from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.dice import ATTEMPTS
from companion.rules.missions import Mission
from companion.rules.pieces import Attempts, Fate, Marker, Plane, Record, Score, Seat, Shown, Side, Status, Track
from companion.rules.rulebook import Rulebook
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
    """The game's row, or raises Game.DoesNotExist. With `lock`, its other writers wait for this transaction."""
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    for game in models.Game.objects.raw(_GAME + locking, [game_id]):
        return game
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


def load(game: models.Game, history: bool = False) -> Table:
    """The whole table, secrets included. Records go back one turn, or with `history` to the start."""
    table = _read(game, since=0) if history else _at_stamp(game, game.stamp, game.secret)
    seats = tuple(
        Seat(number, side, name, host=bool(host), on_paper=bool(on_paper), taken=bool(taken))
        for number, side, name, host, on_paper, taken in fetch(_SEATS, game.id)
    )
    return replace(table, seats=seats)


@lru_cache(maxsize=64)
def _at_stamp(game: models.Game, stamp: str, secret: str) -> Table:
    """The table, read once for all its phones after each change. The stamp is random, so a rollback cannot reuse it."""
    return _read(game, since=game.turn - 1)


def _read(game: models.Game, since: int) -> Table:
    rulebook = RULESETS[game.rules].rulebook
    frozen = _frozen(game.id, game.rules, game.mission, game.secret)
    tracks, records = _read_tracks(game), _read_records(game, since)
    markers, details, attempts = _read_markers(game, rulebook)
    planes = tuple(
        Plane(
            number=row.number,
            side=row.side,
            type=frozen.charts[AIRCRAFT][row.type],
            name=row.name,
            marking=row.marking,
            seat=row.seat,
            status=Status(row.status),
            fate=Fate(row.fate),
            hidden=row.hidden,
            options=row.options,
            tracks=tracks[row.number],
            markers=markers[row.number],
            records=records[row.number],
            details=details[row.number],
        )
        for row in models.Aircraft.objects.filter(game_id=game.id).order_by("number")
    )
    return Table(
        mission=game.mission,
        charts=frozen.charts,
        sides=frozen.sides,
        seats=(),
        planes=planes,
        turn=game.turn,
        phase=game.phase,
        over=game.over,
        winner=game.winner,
        verdict=game.verdict,
        markers=markers[0],
        scores=_read_scores(game),
        details=details[0],
        attempts=attempts,
        own_rulebook=rulebook,
        own_mission=frozen.mission,
    )


def _read_tracks(game: models.Game) -> dict[int, dict[str, Track]]:
    """Each plane's tracks, by its number."""
    tracks: dict[int, dict[str, Track]] = defaultdict(dict)
    rows = models.Track.objects.filter(game_id=game.id).values_list("aircraft", "name", "value", "capacity", "source")
    for owner, name, value, capacity, source in rows:
        tracks[_number(owner)][name] = Track(value, capacity, Source(source))
    return tracks


def _read_records(game: models.Game, since: int) -> dict[int, dict[tuple[int, str], Record]]:
    """Each plane's records from that turn on, by its number."""
    records: dict[int, dict[tuple[int, str], Record]] = defaultdict(dict)
    rows = models.TurnRecord.objects.filter(game_id=game.id, turn__gte=since)
    for owner, turn, kind, data, shown in rows.values_list("aircraft", "turn", "kind", "data", "shown"):
        records[_number(owner)][turn, kind] = Record(turn, kind, data, Shown(shown))
    return records


class _Markers(NamedTuple):
    """What the table of markers holds. The first two are by plane, with 0 for the table's own."""

    markers: dict[int, dict[tuple[str, int], Marker]]
    details: dict[int, dict[tuple[str, int], object]]
    attempts: dict[tuple[str, int], Attempts]


def _read_markers(game: models.Game, rulebook: Rulebook) -> _Markers:
    found = _Markers(markers=defaultdict(dict), details=defaultdict(dict), attempts={})
    rows = models.Marker.objects.filter(game_id=game.id).order_by("id")
    for owner, kind, aimed_at, since, value, text, details in rows.values_list("aircraft", *Marker._fields, "details"):
        target = _number(aimed_at)
        if kind.startswith(ATTEMPTS):
            found.attempts[kind.removeprefix(ATTEMPTS), target] = Attempts(turn=since, made=value)
            continue
        found.markers[_number(owner)][kind, target] = Marker(kind, target, since, value, text)
        if details:
            found.details[_number(owner)][kind, target] = read_details(details, rulebook)
    return found


def _read_scores(game: models.Game) -> dict[str, Score]:
    return {
        row.key: Score(
            key=row.key,
            side=row.side,
            plane=_number(row.aircraft_id),
            reason=row.reason,
            vp=row.vp,
            kills=row.kills,
            skill_points=row.skill_points,
            source=Source(row.source),
            order=row.order,
        )
        for row in models.Score.objects.filter(game_id=game.id).order_by("order")
    }


def write(game: models.Game, changes: Changes) -> None:
    """Give each changed row its later value: a few statements, however many planes there are."""
    state = {"stamp": new_token()}
    if GAME in changes:
        state |= changes[GAME][1]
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
