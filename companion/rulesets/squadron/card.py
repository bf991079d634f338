"""What the table shows of a Flight Squadron game: each card, and the moves to make."""

from collections.abc import Iterator
from typing import Any

from companion.rules.pieces import Plane
from companion.rules.squadron import gunfire, sheet
from companion.rules.squadron.aircraft import flies, inches, turn_factor
from companion.rules.squadron.sheet import BOMBS, CLOUD, DAMAGE, FIRE, ORDER, STALLED, TORPEDO
from companion.rules.squadron.sheet import LABELS as LABELS
from companion.rules.table import Table
from companion.rulesets.base import Move
from companion.rulesets.squadron.art import flight_picture


def card(table: Table, plane: Plane) -> dict[str, Any]:
    return {
        "boxes": [(LABELS[name], plane.tracks[name]) for name in (DAMAGE, BOMBS, TORPEDO) if name in plane.tracks],
        "facts": list(_facts(plane)),
        "flags": list(flags(table, plane)),
        "guns": "; ".join(f"{mount.armament} {mount.title.lower()}" for mount in sheet.mounts(plane)),
    }


def _facts(plane: Plane) -> Iterator[tuple[str, object, str]]:
    type = plane.type
    if flies(type):
        yield "Level", f"{sheet.level(plane)}/{type.whole('ceiling')}", type.source("ceiling")
        yield "Speed", inches(type.whole("level")), type.source("level")
        yield "Turn", inches(turn_factor(type)), type.source("turn")
    elif sites := sheet.aa_sites(plane):
        yield "AA sites", sites, ""


def flags(table: Table, plane: Plane) -> Iterator[tuple[str, bool]]:
    """The card's flags, each as (words, whether it is trouble)."""
    if order := sheet.order_of(plane, table.turn):
        yield f"{'Flew' if sheet.has_moved(table, plane) else 'Ordered'} {order}", False
    elif plane.record(ORDER, table.turn):
        yield "Ordered", False
    yield from carried_over(plane)
    if plane.marker(CLOUD):
        yield "In cloud", False
    if fired := sheet.fired(table, plane):
        left = len(gunfire.unfired(table, plane))
        yield f"Fired {len(fired)} of {len(fired) + left}" if left else "Fired", False


def carried_over(plane: Plane) -> Iterator[tuple[str, bool]]:
    """The flags for what lasts from one turn to the next."""
    type, now = plane.type, sheet.attitude(plane)
    if flies(type) and now.grounded:
        yield "On the ground", False
    if now.climbs:
        yield f"Climb {now.climbs} of {type.whole('climb_turns')}", False
    if now.run_up:
        yield f"{sheet.standing_order(plane).stunt.label} in {inches(type.whole('loop') - now.run_up)}", False
    if now.inverted_for is not None:
        yield f"Inverted for {inches(type.whole('roll') - now.inverted_for)}", True
    if plane.marker(STALLED):
        yield "Stalled", True


def moves(table: Table) -> Iterator[Move]:
    for plane in table.planes if table.phase == FIRE else ():
        if flight := sheet.flight_of(table, plane):
            yield Move(plane, str(flight.order), flight.words, flight_picture(flight))
