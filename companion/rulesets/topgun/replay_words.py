"""A replayed turn in words, for the screen and for paper."""

from collections.abc import Iterator

from companion.rules.loss import Loss
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import losses, sheet
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import history
from companion.rules.topgun.positions.history import Fired, Leg, Turn
from companion.rules.topgun.positions.words import move_in_words, place_in_words
from companion.rules.topgun.special_rules import EDGES

_FELL = {sheet.SHOT: "is shot down", losses.CRASH: "crashes", losses.ABANDONED: "is abandoned"}


def move(table: Table, leg: Leg, turn: Turn) -> str:
    """What a plane did, without its name: "flies 5-4 (forward 4) to 1006 facing N"."""
    flight, plot = leg.flight, sheet.plot_of(leg.plane, turn.number)
    end = place_in_words(flight.end) + (f", level {leg.level}" if leg.level else "")
    clauses = []
    if leg.was is None and any(other.was for other in turn.legs.values()):
        clauses.append(f"comes on at {place_in_words(flight.start)}")
    elif leg.was and leg.was != flight.start:
        clauses.append(f"is put at {place_in_words(flight.start)}")
    if flight.hexes and plot:
        flown = f"flies {plot} ({move_in_words(plot, table.charts)})"
        if leg.placed:
            clauses += [flown, f"is put at {end}"]
        else:
            clauses.append(
                f"{flown} to {end}" if history.mat_of(table).holds(flight.end.hex) else f"{flown} off the mat"
            )
    elif flight.start != flight.end:
        clauses.append(f"is put at {end}")
    if clauses:
        return ", then ".join(clauses)
    return f"stays at {end}" if leg.placed or leg.was_spinning else f"has no move on the radar, and was last at {end}"


def shot(table: Table, fired: Fired) -> str:
    weapon = "" if sheet.school(table) is School.FLIGHT else f" ({fired.weapon.label})"
    outcome = {True: " and hits", False: " and misses", None: ""}[fired.hit]
    return f"{fired.firer} fires at {fired.target}{weapon}{outcome}."


def downfall(table: Table, plane: Plane, fact: Loss, turn: Turn) -> str:
    """Without its name or a full stop."""
    victor, leg = table.find_plane(fact.by), turn.legs.get(plane.number)
    place = f" at {leg.flight.end.hex}" if leg and history.mat_of(table).holds(leg.flight.end.hex) else ""
    credit = (f" by {victor}" if fact.how == sheet.SHOT else f", a kill for {victor}") if victor else ""
    return f"{_FELL.get(fact.how, 'is lost')}{place}{credit}"


def leaving(edge: str) -> str:
    return f"leaves by {EDGES[edge]}" if edge in EDGES else "leaves the map"


def events(table: Table, turn: Turn, misses: bool = True) -> Iterator[str]:
    """Spins, exits and shots."""
    for leg in turn.legs.values():
        if leg.spinning:
            yield f"{leg.plane} {'is still spinning' if leg.was_spinning else 'spins'}."
        elif leg.was_spinning:
            yield f"{leg.plane} recovers from its spin."
    for plane, edge in turn.left:
        yield f"{plane} {leaving(edge)}."
    yield from (shot(table, fired) for fired in turn.shots if misses or fired.hit)


def downfalls(table: Table, turn: Turn) -> list[str]:
    return [f"{plane} {downfall(table, plane, fact, turn)}." for plane, fact in turn.lost]
