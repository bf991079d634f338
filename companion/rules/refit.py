"""Changing the choices made for a plane at set-up, in mid-game. What it has spent or lost since stays so."""

from collections.abc import Mapping
from dataclasses import replace

from companion.rules import checks
from companion.rules.arrivals import RESERVE
from companion.rules.charts import Value
from companion.rules.pieces import Plane, Track
from companion.rules.refusals import Refusal
from companion.rules.table import Table

_SET_BY_THE_MISSION = (RESERVE, "hidden")


def open_options(table: Table, plane: Plane) -> list[str]:
    """The names of the set-up options that can still be changed."""
    fixed = (*_SET_BY_THE_MISSION, *table.rulebook.adjuster.fixed_options(table, plane))
    usual = table.rulebook.options(table.charts, table.terms, plane.type, {})
    return [name for name in usual if name not in fixed]


def refit(table: Table, plane: Plane, changes: object) -> Table:
    if not isinstance(changes, Mapping):
        raise Refusal("The set-up choices must be given by name.")
    checks.some_of("A set-up choice", list(changes), open_options(table, plane))
    options = table.rulebook.options(table.charts, table.terms, plane.type, {**plane.options, **changes})
    checks.require(options != plane.options, "Change one of the choices first.")

    old, new = _fresh_sheet(table, plane, plane.options), _fresh_sheet(table, plane, options)
    table = table.update(plane, options=options).report(plane, f"Adjusted {plane}: its set-up choices.")
    for name in {**old.tracks, **new.tracks}:
        if old.tracks.get(name) != new.tracks.get(name):
            table = _refit_track(table, table.plane(plane), name, old.tracks.get(name), new.tracks.get(name))
    for kind, target in old.markers.keys() - new.markers.keys():
        table = table.unmark(plane, kind, target)
    for key, marker in new.markers.items():
        if (marker, new.details.get(key)) != (old.markers.get(key), old.details.get(key)):
            table = table.mark(plane, marker.kind, marker.target, marker.value, marker.text, 1, new.details.get(key))
    return table


def _fresh_sheet(table: Table, plane: Plane, options: Mapping[str, Value]) -> Plane:
    """The plane as it would have begun the game with those options."""
    blank = Plane(plane.number, plane.side, plane.type, plane.name, seat=plane.seat, options=options)
    others = tuple(each for each in table.planes if each.number != plane.number)
    return table.rulebook.equip(replace(table, turn=1, planes=(*others, blank)), blank).plane(plane)


def _refit_track(table: Table, plane: Plane, name: str, old: Track | None, new: Track | None) -> Table:
    tracks, label = dict(plane.tracks), table.rulebook.labels.get(name)
    if new is None:
        tracks.pop(name, None)
        words = "none"
    else:
        moved = plane.count(name) - old.value if old and name in tracks else 0
        tracks[name] = new._replace(value=max(0, new.value + moved))
        words = f"{tracks[name].value} of {new.capacity}{new.source.mark}"
    table = table.update(plane, tracks=tracks)
    return table.report(plane, f"{label}: {words}.") if label else table
