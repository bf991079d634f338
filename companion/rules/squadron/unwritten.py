"""The move of an aircraft whose order stayed on paper: where it can have gone, and what attacks have told of it."""

from collections.abc import Iterator
from itertools import product

from companion.rules import turns
from companion.rules.pieces import Plane, Shown
from companion.rules.squadron import sheet
from companion.rules.squadron.aircraft import GROUND_LEVEL
from companion.rules.squadron.flight import STEERED, Attitude, Order, Pitch, Stunt, speed
from companion.rules.squadron.sheet import GAPS_TOLD, LEVEL, ROLL_TOLD, RUN, START
from companion.rules.table import Table


def level_is_known(table: Table, plane: Plane) -> bool:
    """Whether an order or a run has given its level after this turn's move."""
    return sheet.has_moved(table, plane) or has_made_a_run(table, plane)


def has_made_a_run(table: Table, plane: Plane) -> bool:
    """Whether it has bombed or launched this turn with no order entered."""
    return plane.record(RUN, table.turn) is not None


def dived_on_its_run(table: Table, plane: Plane) -> bool:
    run = plane.record(RUN, table.turn)
    return run is not None and bool(run.data["diving"])


def possible_levels(table: Table, plane: Plane) -> set[int]:
    """The levels at which it can be after this turn's move, short of a stall or a landing."""
    levels = {sheet.level(plane)}
    if level_is_known(table, plane):
        return levels
    flights = (sheet.flight_for(table, plane, Order(pitch, stunt=stunt)) for pitch, stunt in product(STEERED, Stunt))
    return levels | {flight.end.level for flight in flights if not flight.objection}


def _move_to(table: Table, plane: Plane, level: int, start: int) -> Table:
    """Put it at a level. Its start is kept, so that an order entered afterwards is not flown on top of this move."""
    was = sheet.level(plane)
    if level == was and start == sheet.before_moving(table, plane).level:
        return table
    table = table.write(plane, START, {"level": start}, Shown.OPEN).set_track(plane, LEVEL, level)
    if level == was:
        return table
    # A seat that was ready may have a shot at it after all.
    return turns.unready(table).announce(f"{plane} is {'up' if level > was else 'down'} to level {level}.")


def keep_run(table: Table, plane: Plane, level: int, diving: bool) -> Table:
    """Keep the level at which a run was made, and whether it was a dive."""
    if level_is_known(table, plane):
        return table
    start = sheet.before_moving(table, plane).level
    # A run is level or a dive. Any other difference is from an earlier order that was not entered either.
    if diving or level != start - 1:
        start = min(level + 1 if diving else level, plane.type.whole("ceiling"))
    table = _move_to(table, plane, level, start).write(plane, RUN, {"diving": diving}, Shown.OPEN)
    return follow_gaps(table)


def keep_gap(table: Table, plane: Plane, target: Plane, gap: int) -> Table:
    """Keep how many levels higher a shot found its target."""
    told = plane.record(GAPS_TOLD, table.turn)
    gaps = {**(told.data if told else {}), str(target.number): gap}
    if back := target.record(GAPS_TOLD, table.turn):
        # The later word stands.
        others = {number: each for number, each in back.data.items() if number != str(plane.number)}
        table = table.write(target, GAPS_TOLD, others, Shown.OPEN)
    return follow_gaps(table.write(plane, GAPS_TOLD, gaps, Shown.OPEN))


def forget_gaps(table: Table, plane: Plane) -> Table:
    """Drop this turn's gaps to and from a plane whose level the players have since set themselves."""
    for firer in table.planes:
        if told := firer.record(GAPS_TOLD, table.turn):
            kept = {number: gap for number, gap in told.data.items() if plane.number not in (firer.number, int(number))}
            table = table.write(firer, GAPS_TOLD, kept, Shown.OPEN)
    return table


def _gaps_told(table: Table) -> Iterator[tuple[Plane, Plane, int]]:
    """This turn's gaps as (firer, target, gap), and each again as the target sees it."""
    for plane in table.planes:
        if told := plane.record(GAPS_TOLD, table.turn):
            for number, gap in told.data.items():
                yield plane, table.plane(int(number)), gap
                yield table.plane(int(number)), plane, -gap


def gap_told(table: Table, plane: Plane, target: Plane) -> int | None:
    """The gap given for a shot between the two this turn, where it differed from their sheets."""
    pair = (plane.number, target.number)
    return next((gap for one, other, gap in _gaps_told(table) if (one.number, other.number) == pair), None)


def follow_gaps(table: Table) -> Table:
    """Where a gap was told and one of the two levels is known, put the other on its sheet."""
    for known, other, gap in list(_gaps_told(table)):
        other, level = table.plane(other), sheet.level(known) + gap
        can_be_there = GROUND_LEVEL < level <= other.type.whole("ceiling")
        if can_be_there and level_is_known(table, known) and not level_is_known(table, other):
            table = _move_to(table, other, level, sheet.before_moving(table, other).level)
    return table


def unexplained_gaps(table: Table) -> Iterator[tuple[Plane, Plane]]:
    """The pairs in flight of which one has changed level, by a shot's gap, with nothing to tell which."""
    for one, other, gap in _gaps_told(table):
        in_doubt = all(plane.flying and not level_is_known(table, plane) for plane in (one, other))
        if one.number < other.number and in_doubt and sheet.level(other) - sheet.level(one) != gap:
            yield one, other


def keep_roll(table: Table, plane: Plane, inverted: bool) -> Table:
    """Keep whether a shot found it still inverted."""
    return table.write(plane, ROLL_TOLD, {"inverted": inverted}, Shown.OPEN)


def _likely_pitch(table: Table, plane: Plane) -> Pitch:
    start, level = sheet.before_moving(table, plane), sheet.level(plane)
    if level != start.level:
        return Pitch.CLIMB if level > start.level else Pitch.DIVE
    return Pitch.WAIT if start.grounded else Pitch.LEVEL


def attitude_after(table: Table, plane: Plane) -> Attitude:
    """How its move ends. Whatever no attack has told is as after a straight move with no loop."""
    flight = sheet.flight_for(table, plane, Order(_likely_pitch(table, plane)))
    level, start = sheet.level(plane), flight.start
    end = flight.end._replace(level=level, climbs=0 if level > start.level else flight.end.climbs)
    told = plane.record(ROLL_TOLD, table.turn)
    if told is None or start.inverted_for is None or told.data["inverted"] == end.inverted:
        return end
    if end.inverted:
        return end._replace(inverted_for=None)
    # Only a climb is slow enough to have left it short of its roll.
    flown = start.inverted_for + speed(plane.type, Pitch.CLIMB)
    return end._replace(inverted_for=min(flown, plane.type.whole("roll") - 1))
