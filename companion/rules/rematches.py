"""The line-up and the seats that a rematch takes from the game before, as they were or changed."""

from collections.abc import Sequence
from dataclasses import replace

from companion.rules.charts import Charts
from companion.rules.lineup import has_default_name, named
from companion.rules.missions import Entry
from companion.rules.pieces import Plane, Seat
from companion.rules.table import Table
from companion.rules.umpire import is_replacement
from companion.rules.wording import capital


def _planes(table: Table) -> list[Plane]:
    return [plane for plane in table.planes if not is_replacement(plane)]


def line_up(table: Table) -> list[Entry]:
    return [Entry(p.side, p.type.key, p.name, p.marking, p.options) for p in _planes(table)]


def open_line_up(table: Table) -> list[Entry]:
    """The line-up for editing. Names that the app gave are blank again, so as to be lettered afresh."""
    forces = line_up(table)
    usual = named([replace(entry, name="") for entry in forces], table.charts)
    return [replace(own, name="") if own.name == given.name else own for own, given in zip(forces, usual, strict=True)]


def next_sides(table: Table) -> dict[str, str]:
    """The side that each side's players fly after a swap. Three or four sides each move one along."""
    seated = {seat.side for seat in table.seats}
    keys = [side.key for side in table.sides if side.key in seated or table.seats[0].scorekeeper]
    return dict(zip(keys, keys[1:] + keys[:1], strict=True))


def swap_in_words(table: Table) -> str:
    moves = [(table.the_side(old), table.the_side(new)) for old, new in next_sides(table).items()]
    if len(moves) == 2:
        return f"{capital(moves[0][0])} and {moves[0][1]} swap players."
    return "The players move along: " + ", ".join(f"{old} to {new}" for old, new in moves) + "."


def swapped_seats(table: Table) -> list[Seat]:
    """Each seat keeps its number, and so its phone or its bandit. One named after its side is renamed."""
    following, seats = next_sides(table), []
    for seat in table.seats:
        side, name = following.get(seat.side, seat.side), seat.name
        if side != seat.side and has_default_name(seat, table.sides):
            name = table.side_title(side) + name.removeprefix(table.side_title(seat.side))
        seats.append(seat._replace(side=side, name=name))
    return seats


def flown_by(table: Table, forces: Sequence[Entry], charts: Charts, seats: Sequence[Seat]) -> dict[int, int]:
    """The seat of each plane that stays with its player, by the plane's new number. The rest are left to be dealt."""
    changed_sides = {new.number for old, new in zip(table.seats, seats, strict=True) if old.side != new.side}
    kept = {}
    for side in table.sides:
        before = [plane for plane in _planes(table) if plane.side == side.key]
        now = [(number, entry) for number, entry in enumerate(named(forces, charts), 1) if entry.side == side.key]
        by_name = {plane.name: plane for plane in before}
        for place, (number, entry) in enumerate(now):
            plane = before[place] if len(now) == len(before) else by_name.get(entry.name)
            if plane and plane.seat not in changed_sides:
                kept[number] = plane.seat
    return kept
