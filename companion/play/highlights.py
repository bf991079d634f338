"""The hits and kills that a seat has just seen, read from the rows that the log's latest entries changed."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.models import Game, LogEntry
from companion.play.columns import Columns
from companion.play.rows import GAME
from companion.play.writing import fetch
from companion.rules.pieces import Plane, Status
from companion.rules.table import Table

LOOKED_AT = 8
MOST_SHOWN = 2
_SEEN = Columns(LogEntry, only=["number", "seat", "action", "turn", "changes"])
# Another seat's secret choice is left out, or it could be told by pushing a highlight off the end.
_LATEST = f"""
    SELECT {_SEEN.rows} FROM (
        SELECT {", ".join(_SEEN.names)} FROM companion_logentry
        WHERE game_id = %s AND kind = '{LogEntry.Kind.ACTION}' AND undone_by IS NULL AND (public OR seat = %s)
        ORDER BY number DESC LIMIT {LOOKED_AT}
    ) AS companion_logentry
"""


class Deed(NamedTuple):
    """What is read of an action's log entry. Every board reads several, and a model is slow to build."""

    number: int
    seat: int
    action: str
    turn: int
    changes: dict[str, Any]


@dataclass(frozen=True)
class Highlight:
    plane: Plane
    destroyed: bool


def latest_actions(game: Game, view: Table) -> list[Deed]:
    """Return the actions that are still news to the seat, newest first: this turn's, and all since its own last."""
    me = view.me.number if view.me else 0
    entries: list[Deed] = []
    ((cell,),) = fetch(_LATEST, game.id, me)
    for entry in sorted((Deed(**row) for row in _SEEN.unpack(cell)), reverse=True):
        age = view.turn - _turn_of(entry)
        if age > 1 or (age == 1 and any(later.seat == me for later in entries)):
            break
        entries.append(entry)
    return entries


def _turn_of(entry: Deed) -> int:
    """Return the turn in which the action was taken. The last shot of a turn can also begin the next."""
    return entry.changes[GAME][0]["turn"] if GAME in entry.changes else entry.turn


def highlights(view: Table, entries: list[Deed], wounds: Container[str]) -> list[Highlight]:
    """Return the newest few, one to a plane, with the seat's own planes first. A correction is no highlight."""
    found: dict[int, Highlight] = {}
    fresh = _fresh(view, entries)
    for place, entry in enumerate(entries):
        if entry.action == "adjust":
            continue
        for number, destroyed in _struck(entry, wounds):
            plane = view.find_plane(number)
            if plane is None or plane.destroyed != destroyed:
                continue
            # A player may have been busy in a form when their own plane was hit, so that stays for the turn.
            if place < fresh or (view.controls(plane) and view.on_phone(plane)):
                found.setdefault(number, Highlight(plane, destroyed))
    mine_first = sorted(found.values(), key=lambda highlight: not view.controls(highlight.plane))
    return mine_first[:MOST_SHOWN]


def _fresh(view: Table, entries: list[Deed]) -> int:
    """Return how many of the entries go back to the seat's own last. One who only watches is shown the newest."""
    if view.me is None:
        return 1
    return next((count for count, entry in enumerate(entries, 1) if entry.seat == view.me.number), len(entries))


def _struck(entry: Deed, wounds: Container[str]) -> Iterator[tuple[int, bool]]:
    """Yield the number of each plane that the action harmed, with whether that destroyed it."""
    for key, (before, after) in entry.changes.items():
        if after is None:
            continue
        if key.startswith("aircraft/"):
            if before and before["status"] != after["status"] == Status.DESTROYED:
                yield after["number"], True
        elif f"aircraft/{after.get('aircraft')}" in entry.changes and _came_on(entry, after["aircraft"]):
            continue
        elif key.startswith(("track/", "marker/")) and after.get("name", after.get("kind")) in wounds:
            yield after["aircraft"], False


def _came_on(entry: Deed, number: int) -> bool:
    """Return whether the action gave the plane a fresh sheet, whose boxes are no damage."""
    before, _ = entry.changes[f"aircraft/{number}"]
    return before is None or before["status"] == Status.DESTROYED
