"""Planes that wait in reserve. In every game they come on at one moment: the start of a turn, before any plot."""

from dataclasses import dataclass

from companion.rules.conditions import Condition, Planes
from companion.rules.pieces import Plane, Status
from companion.rules.table import Table

# The set-up options that hold a plane back, and that keep it from the other sides' sight.
RESERVE, HIDDEN = "reserve", "hidden"


@dataclass(frozen=True)
class Arrival:
    """Such planes as are in reserve enter at `place`, in the first turn that starts with `when` holding."""

    title: str
    planes: Planes
    when: Condition
    place: str

    def waiting(self, table: Table) -> list[Plane]:
        held = [plane for plane in self.planes.on(table) if plane.status is Status.RESERVE]
        # An ambush comes when its player chooses.
        return [plane for plane in held if not (table.rulebook.ambushes and plane.options.get(HIDDEN))]


def on_their_way(table: Table) -> list[tuple[Arrival, int]]:
    """The arrivals that are sure to come, each with the turn in which it will."""
    expected = []
    for arrival in table.terms.arrivals:
        due = arrival.when.due(table)
        if due is not None and arrival.waiting(table):
            expected.append((arrival, max(due, table.turn + 1)))
    return expected


def is_on_its_way(table: Table, plane: Plane) -> bool:
    return any(plane in arrival.waiting(table) for arrival, _ in on_their_way(table))


def yet_to_arrive(table: Table, plane: Plane) -> bool:
    """Whether the plane is in reserve until one of the mission's arrivals brings it on."""
    return any(plane in arrival.waiting(table) for arrival in table.terms.arrivals)


def may_never_come(table: Table, plane: Plane) -> bool:
    """Whether it waits on an arrival that is in doubt, and so keeps no fight going."""
    return yet_to_arrive(table, plane) and not is_on_its_way(table, plane)


def bring_on(table: Table) -> Table:
    for arrival in table.terms.arrivals:
        if not arrival.when.holds(table):
            continue
        for plane in arrival.waiting(table):
            table = table.update(plane, status=Status.FLYING)
            table = table.report(plane, f"{arrival.title}: {plane} enters at {arrival.place}.")
    return table
