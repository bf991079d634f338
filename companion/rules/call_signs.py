"""Putting a player's own pilot into a plane of a game that has been set up, and taking them out again."""

from collections.abc import Iterable
from itertools import count

from companion.rules.conditions import Planes
from companion.rules.lineup import named
from companion.rules.missions import Entry, Mission, parts_of
from companion.rules.names import namesake
from companion.rules.pieces import LONGEST_NAME, Plane
from companion.rules.table import Table


def listed_entry(table: Table, plane: Plane) -> Entry | None:
    """The mission's own entry for the plane, unless the line-up has been changed at that place."""
    entries = list(named(table.terms.forces, table.charts))
    entry = entries[plane.number - 1] if plane.number <= len(entries) else None
    return entry if entry and (entry.side, entry.type) == (plane.side, plane.type.key) else None


def _goes_by_name(mission: Mission, plane: Plane) -> bool:
    """Whether the mission's terms would lose sight of the plane under another name."""
    parts = () if mission.forces_fixed else parts_of(mission)
    return any(isinstance(part, Planes) and part.name == plane.name for part in parts)


def _free_name(table: Table, plane: Plane, wanted: str) -> str:
    # A hidden enemy's name must not show through the choice.
    in_sight = (other for other in table.planes if other.side == plane.side or not other.hidden)
    taken = [other.name for other in in_sight if other.number != plane.number]
    name, numbers = wanted[:LONGEST_NAME].strip(), count(2)
    while namesake(name, taken):
        name = f"{wanted[: LONGEST_NAME - 3].strip()} {next(numbers)}"
    return name


def _note(words: str) -> str:
    return words[:LONGEST_NAME].strip()


def put_aboard(table: Table, plane: Plane, call_sign: str) -> Table:
    """The plane takes the call sign. If the briefing has another name for it, its marking keeps that."""
    if _goes_by_name(table.terms, plane):
        return table.update(plane, marking=plane.marking or _note(f"flown by {call_sign}"))
    name = _free_name(table, plane, call_sign)
    in_briefing = name != plane.name and any(entry.name == plane.name for entry in table.terms.forces)
    return table.update(plane, name=name, marking=plane.marking or (_note(f"as {plane.name}") if in_briefing else ""))


def put_ashore(table: Table, plane: Plane, call_sign: str) -> Table:
    """The plane is called as its mission calls it, or else after its type."""
    entry = listed_entry(table, plane)
    briefed = {_note(f"as {each.name}"): each.name for each in table.terms.forces if each.name}
    ours = plane.marking in briefed or plane.marking == _note(f"flown by {call_sign}")
    marking = "" if ours else plane.marking
    if _goes_by_name(table.terms, plane):
        return table.update(plane, marking=marking)
    usual = briefed.get(plane.marking) or (entry.name if entry else plane.type.title.split()[0])
    return table.update(plane, name=_free_name(table, plane, usual), marking=marking)


def lead_plane(planes: Iterable[Plane]) -> Plane | None:
    """The plane that a pilot takes unless another is chosen: the first that is in the fight and in plain sight."""
    return min(planes, key=lambda plane: (not plane.flying, plane.hidden), default=None)
