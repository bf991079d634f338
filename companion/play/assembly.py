"""Stored rows put into a Table: all of them into an empty one, or those that changed into the one before."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from companion.play.plain import read_details
from companion.play.rows import Values
from companion.rules.charts import AIRCRAFT
from companion.rules.dice import ATTEMPTS
from companion.rules.pieces import Attempts, Fate, Marker, Plane, Record, Score, Shown, Status, Track
from companion.rules.sources import Source
from companion.rules.table import Table

K = TypeVar("K")
V = TypeVar("V")
# Each row's columns by its key, or None for a row that has gone.
Rows = Mapping[str, Values | None]
MarkerKey = tuple[str, int]


def with_rows(table: Table, rows: Rows, since: int) -> Table:
    """Return the table with these rows in it, and no record from before the turn `since`. No plane can be removed."""
    # By plane, with 0 for the table's own; then by kind; then by the rest of the key.
    owned: dict[int, dict[str, dict[str, Values | None]]] = defaultdict(lambda: defaultdict(dict))
    for key, row in rows.items():
        kind, _, rest = key.partition("/")
        owner, _, name = rest.partition("/")
        owned[int(owner)][kind][name] = row

    own = owned.pop(0, defaultdict(dict))
    planes = {plane.number: plane for plane in table.planes}
    for number, its in owned.items():
        sheet = its["aircraft"].get("")
        plane = _plane(table, sheet, planes.get(number)) if sheet else planes[number]
        planes[number] = _with_pieces(table, plane, its)

    tried = {name: own["marker"].pop(name) for name in list(own["marker"]) if name.startswith(ATTEMPTS)}
    attempts = {
        _marker_key(name.removeprefix(ATTEMPTS)): Attempts(turn=row["since"], made=row["value"]) if row else None
        for name, row in tried.items()
    }
    scores = {key: _score(row) if row else None for key, row in own["score"].items()}
    return replace(
        table,
        planes=tuple(_without_records_before(planes[number], since) for number in sorted(planes)),
        markers=_markers(table.markers, own["marker"]),
        details=_details(table, table.details, own["marker"]),
        attempts=_in_order(_merged(table.attempts, attempts), _marker_name),
        scores=dict(sorted(_merged(table.scores, scores).items(), key=lambda pair: (pair[1].order, pair[0]))),
    )


def _plane(table: Table, row: Values, earlier: Plane | None) -> Plane:
    sheet = {
        "number": row["number"],
        "side": row["side"],
        "type": table.charts[AIRCRAFT][row["type"]],
        "name": row["name"],
        "marking": row["marking"],
        "seat": row["seat"],
        "status": Status(row["status"]),
        "fate": Fate(row["fate"]),
        "hidden": row["hidden"],
        "options": row["options"],
    }
    return replace(earlier, **sheet) if earlier else Plane(**sheet)


def _with_pieces(table: Table, plane: Plane, rows: Mapping[str, Rows]) -> Plane:
    tracks = {
        name: Track(row["value"], row["capacity"], Source(row["source"])) if row else None
        for name, row in rows["track"].items()
    }
    records = {
        _record_key(name): Record(row["turn"], row["kind"], row["data"], Shown(row["shown"])) if row else None
        for name, row in rows["record"].items()
    }
    return replace(
        plane,
        tracks=_merged(plane.tracks, tracks),
        markers=_markers(plane.markers, rows["marker"]),
        details=_details(table, plane.details, rows["marker"]),
        records=_in_order(_merged(plane.records, records), lambda key: key),
    )


def _without_records_before(plane: Plane, since: int) -> Plane:
    kept = {key: record for key, record in plane.records.items() if record.turn >= since}
    return plane if len(kept) == len(plane.records) else replace(plane, records=kept)


def _markers(held: Mapping[MarkerKey, Marker], rows: Rows) -> dict[MarkerKey, Marker]:
    markers = {
        _marker_key(name): Marker(*_marker_key(name), row["since"], row["value"], row["text"]) if row else None
        for name, row in rows.items()
    }
    return _in_order(_merged(held, markers), _marker_name)


def _details(table: Table, held: Mapping[MarkerKey, object], rows: Rows) -> dict[MarkerKey, object]:
    details = {
        _marker_key(name): read_details(row["details"], table.rulebook) if row and row["details"] else None
        for name, row in rows.items()
    }
    return _in_order(_merged(held, details), _marker_name)


def _score(row: Values) -> Score:
    return Score(
        key=row["key"],
        side=row["side"],
        plane=int(row["aircraft_id"].rpartition("/")[2]) if row["aircraft_id"] else 0,
        reason=row["reason"],
        vp=row["vp"],
        kills=row["kills"],
        skill_points=row["skill_points"],
        source=Source(row["source"]),
        order=row["order"],
    )


def _marker_key(name: str) -> MarkerKey:
    kind, _, target = name.rpartition("/")
    return kind, int(target)


def _marker_name(key: MarkerKey) -> str:
    return f"{key[0]}/{key[1]}"


def _record_key(name: str) -> tuple[int, str]:
    turn, _, kind = name.partition("/")
    return int(turn), kind


def _merged(held: Mapping[K, V], changed: Mapping[K, V | None]) -> dict[K, V]:
    return {key: piece for key, piece in {**held, **changed}.items() if piece is not None}


def _in_order(pieces: Mapping[K, V], place: Callable[[K], Any]) -> dict[K, V]:
    return {key: pieces[key] for key in sorted(pieces, key=place)}
