"""What became of slung cargo: wrecked on its sling, or brought down with its jetcopter (ruling 19)."""

from companion.rules import checks, scoring
from companion.rules.dice import Dice
from companion.rules.jetcopter.gunnery import CARGO
from companion.rules.pieces import Plane
from companion.rules.table import Table

# Markers. The first names the side and the jetcopter that took its last point, and the second holds one of FALLS.
GONE, FELL = "cargo gone", "cargo fell"
WRECKED, SURVIVED = "wrecked", "survived"
FALLS = {WRECKED: "It is wrecked", SURVIVED: "It survives"}


def note_gone(table: Table, plane: Plane, side: str = "", by: int = 0) -> Table:
    """Note who wrecked it on its sling. With no `side`, nobody did."""
    return table.mark(plane, GONE, value=by, text=side)


def went_down(plane: Plane) -> bool:
    """Whether it was still on the sling when its jetcopter was destroyed."""
    return plane.destroyed and plane.count(CARGO) > 0


def undecided(table: Table, plane: Plane) -> bool:
    return went_down(plane) and not plane.marker(FELL)


def settle_fall(table: Table, plane: Plane, dice: Dice, outcome: str) -> Table:
    plane = table.plane(plane)
    checks.require(undecided(table, plane), f"{plane} has no fallen cargo to settle.")
    return scoring.recount(note_fall(table, plane, checks.one_of("The outcome", outcome, FALLS)), plane)


def note_fall(table: Table, plane: Plane, outcome: str) -> Table:
    table = table.mark(plane, FELL, text=outcome)
    if outcome == WRECKED:
        return table.announce(f"The cargo of {plane} is wrecked in the fall.")
    return table.announce(f"The cargo of {plane} survives the fall. It had {plane.count(CARGO)} damage points left.")


def follow(table: Table, plane: Plane) -> Table:
    """Forget whichever of the two facts a correction has made untrue."""
    if plane.marker(GONE) and (plane.count(CARGO) or CARGO not in plane.tracks):
        table = table.unmark(plane, GONE)
    return table.unmark(plane, FELL) if plane.marker(FELL) and not went_down(plane) else table
