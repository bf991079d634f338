"""A Table as flat, keyed rows of plain JSON. The difference between two of them is what an action changed."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from companion.play.plain import plain_details
from companion.rules.dice import ATTEMPTS
from companion.rules.pieces import Marker, Plane
from companion.rules.table import Table

Values = dict[str, Any]
# Row key to [before, after]; None where the row is absent.
Changes = Mapping[str, list[Any]]
GAME = "game"
GAME_FIELDS = ("turn", "phase", "over", "winner", "verdict")
PLANE_FIELDS = ("number", "side", "name", "marking", "seat", "status", "fate", "hidden", "options")


def rows_of(table: Table, planes: Iterable[Plane] | None = None) -> dict[str, Values]:
    rows = {GAME: {name: getattr(table, name) for name in GAME_FIELDS}}
    rows.update(_marker_rows(0, table.markers.values(), table.details))
    rows.update(_marker_rows(0, _attempts_as_markers(table), {}))
    for score in table.scores.values():
        values = score._asdict()
        rows[f"score/0/{score.key}"] = {"aircraft": values.pop("plane"), **values}
    for plane in table.planes if planes is None else planes:
        rows.update(_plane_rows(plane))
    return rows


def _plane_rows(plane: Plane) -> Iterator[tuple[str, Values]]:
    number = plane.number
    yield f"aircraft/{number}", {"type": plane.type.key, **{name: getattr(plane, name) for name in PLANE_FIELDS}}
    for name, track in plane.tracks.items():
        yield f"track/{number}/{name}", {"aircraft": number, "name": name, **track._asdict()}
    yield from _marker_rows(number, plane.markers.values(), plane.details)
    for record in plane.records.values():
        yield f"record/{number}/{record.turn}/{record.kind}", {"aircraft": number, **record._asdict()}


def _marker_rows(
    number: int, markers: Iterable[Marker], details: Mapping[tuple[str, int], object]
) -> Iterator[tuple[str, Values]]:
    for marker in markers:
        values = {"aircraft": number, **marker._asdict()}
        # Only where there are any, since undo compares these rows with those in the log.
        if (marker.kind, marker.target) in details:
            values["details"] = plain_details(details[marker.kind, marker.target])
        yield f"marker/{number}/{marker.kind}/{marker.target}", values


def _attempts_as_markers(table: Table) -> Iterator[Marker]:
    for (purpose, plane), attempts in table.attempts.items():
        yield Marker(ATTEMPTS + purpose, target=plane, since=attempts.turn, value=attempts.made)


def changes_between(before: Table, after: Table) -> dict[str, list[Any]]:
    shared = set(map(id, before.planes)) & set(map(id, after.planes))
    old, new = (rows_of(table, (p for p in table.planes if id(p) not in shared)) for table in (before, after))
    return {key: [old.get(key), new.get(key)] for key in sorted(old | new) if old.get(key) != new.get(key)}


def reversed_changes(changes: Changes) -> dict[str, list[Any]]:
    return {key: [after, before] for key, (before, after) in changes.items()}


def planes_in(changes: Changes) -> set[int]:
    """The planes whose rows these are."""
    return {int(key.split("/")[1]) for key in changes if key != GAME} - {0}
