"""Following the miniatures: flying a plot on the mat, and putting a plane where it really is (rulings 35 and 43)."""

from typing import NamedTuple

from companion.rules import bandits, checks, loss, scoring, turns
from companion.rules.dice import Dice
from companion.rules.pieces import Fate, Plane, Shown, Status
from companion.rules.table import Table
from companion.rules.topgun import edges, losses, sheet
from companion.rules.topgun.maneuvers import CEILING, Plot
from companion.rules.topgun.positions import choices, holds, starting, where
from companion.rules.topgun.positions.flight import Flight, fly
from companion.rules.topgun.positions.hexes import Position
from companion.rules.topgun.positions.mat import Peak
from companion.rules.topgun.positions.words import place_in_words
from companion.rules.topgun.sheet import CONTROL, GONE, LANDING, MAY_EJECT, PLOT, SET_UP, SPIN, WATCHED
from companion.rules.topgun.special_rules import EDGES


class Outlook(NamedTuple):
    """What a plot would come to."""

    flight: Flight
    level: int
    # The edge that it leaves by, as the mission speaks of it; empty if it stays on the mat.
    edge: str
    edge_is_open: bool
    peak: Peak | None


def outlook(table: Table, plane: Plane, plot: Plot, from_level: int = 0) -> Outlook | None:
    """None unless the radar has the plane. `from_level` is for a plane whose level is unknown."""
    start = where.plots_from(table, plane)
    if start is None or not where.tracked(table):
        return None
    if "level" in plane.tracks:
        from_level = from_level or sheet.handling(table, plane).level
    mat, flight = where.mat_of(table), fly(start, plot, table.charts)
    level = min(from_level + plot.climb, CEILING)
    mat_edge = mat.edge_left_by(flight.hexes)
    edge = where.edge_for(table, plane.side, mat_edge) if mat_edge else ""
    return Outlook(
        flight=flight,
        level=level,
        edge=edge,
        edge_is_open=bool(edge) and edge in edges.open_edges(table, plane),
        peak=mat.peak_met(flight.hexes, level),
    )


def follow_plot(table: Table, plane: Plane) -> Table:
    """Move a plane by this turn's plot, which has been shown. It may leave the mat, or meet terrain."""
    plot = sheet.plot_of(plane, table.turn)
    ahead = outlook(table, plane, plot) if plot else None
    if ahead is None:
        return table
    table = where.judge_again(where.write_move(table, plane, ahead.flight))
    if not table.plane(plane).flying:
        return table
    if ahead.peak:
        table = where.put(table, plane, ahead.peak.hex.facing(ahead.flight.end.facing))
        return losses.lose(table.announce(f"{plane} flies into the terrain at {ahead.peak.hex}."), plane, losses.CRASH)
    if ahead.edge:
        closed = "" if ahead.edge_is_open else ", which the mission does not allow"
        table = edges.take_off_map(table, plane, ahead.edge, table.turn)
        return scoring.recount(table.announce(f"{plane} leaves the map by {EDGES[ahead.edge]}{closed}."), plane)
    return table


def stay_put(table: Table, plane: Plane) -> Table:
    """Count a plane as moved, where it stands."""
    position = where.position_of(table.plane(plane))
    assert position is not None
    return where.judge_again(where.write_move(table, plane, Flight(position, (), position), placed=True))


def turn_in_spin(table: Table, plane: Plane, direction: int) -> Table:
    """Face a spinning plane as its die says. Direction 1 is north."""
    position, trail = where.position_of(plane), where.trail_of(plane, table.turn)
    if position is None or not where.tracked(table):
        return table
    end = position.hex.facing(direction - 1)
    table = table.write(plane, CONTROL, {"spinning": True, "faced": position.facing}, Shown.OPEN)
    if trail is None:
        return where.put(table, plane, end)
    return where.write_move(table, plane, trail.flight._replace(end=end), trail.placed)


def before_any_spin(table: Table, plane: Plane) -> Position | None:
    """How the plane stood when its move ended. All rolls for control are owed from that moment."""
    position, rolled = where.position_of(plane), plane.record(CONTROL, table.turn)
    if position and rolled and "faced" in rolled.data and plane.marker(SPIN):
        return position.hex.facing(rolled.data["faced"])
    return position


def _taken_out_by_its_move(table: Table, plane: Plane) -> bool:
    if not plane.record(where.MOVE, table.turn):
        return False
    gone, lost = plane.marker(GONE), loss.of(table, plane)
    if plane.status is Status.LEFT:
        return gone is not None and gone.since == table.turn
    # One that has rolled for control came down in a spin.
    crashed = lost is not None and (lost.turn, lost.how) == (table.turn, losses.CRASH)
    return crashed and not plane.record(CONTROL, table.turn)


def placeable(table: Table) -> list[Plane]:
    """The miniatures on the mat, and those that this turn's move took off it. Any player may correct any of them."""
    if not where.tracked(table) or table.phase == LANDING:
        return []
    standing = where.on_mat(table)
    return [plane for plane in table.planes if plane.number in standing or _taken_out_by_its_move(table, plane)]


def place(table: Table, dice: Dice, target: int, at: str, level: int = 0) -> Table:
    """Put a plane where its miniature is. Once moves are being shown, that counts as its move."""
    plane = checks.plane_among("The plane", target, placeable(table))
    position = choices.position_on(where.mat_of(table), at)
    if "level" in plane.tracks:
        level = checks.whole_number("The level", level or plane.count("level"), 1, CEILING)
        table = table.set_track(plane, "level", level)
    else:
        checks.left_alone("A level", level, 0)
    table = table.announce(f"{plane} is put at {place_in_words(position)}{f', level {level}' if level else ''}.")
    if _taken_out_by_its_move(table, plane):
        table = _bring_back(table, plane)
    return come_to(table, table.plane(plane), position)


def _bring_back(table: Table, plane: Plane) -> Table:
    after = loss.forget(table, plane).unmark(plane, GONE).unmark(plane, MAY_EJECT)
    after = after.update(plane, status=Status.FLYING, fate=Fate.DAMAGED if sheet.damaged(plane) else Fate.RETURNED)
    return scoring.follow(table, after.announce(f"{plane} is still in the fight."), plane)


def come_to(table: Table, plane: Plane, position: Position) -> Table:
    """Stand a plane at a position that no plot has brought it to."""
    if table.phase == SET_UP:
        return where.put(table, plane, position)
    if table.phase == PLOT:
        table = _let_bandits_think_again(where.put(table, plane, position))
        return holds.judge_tails_of(table, table.plane(plane))
    trail = where.trail_of(plane, table.turn)
    flown = trail.flight if trail else Flight(where.position_of(plane) or position, (), position)
    table = where.write_move(table, plane, flown._replace(end=position), placed=True)
    # Other shots may have opened, so every seat is asked again.
    return turns.unready(where.judge_again(table))


def _let_bandits_think_again(table: Table) -> Table:
    for plane in table.planes:
        if bandits.grade_of(table, plane.seat) and not plane.marker(WATCHED):
            table = table.erase(plane, PLOT)
    return table


def follow_levels(table: Table) -> Table:
    """Make each sealed plot start from its plane's level, which may have been corrected since."""
    for plane in table.planes if table.phase == PLOT else ():
        plot, level = plane.record(PLOT, table.turn), plane.count("level")
        if plot and plot.data and level and plot.data["from_level"] != level:
            table = table.write(plane, PLOT, {**plot.data, "from_level": level}, plot.shown)
    return table


def place_newcomers(table: Table) -> Table:
    """Stand any flying plane that has no place on the mat at its own edge, or where it left."""
    mat = where.mat_of(table)
    for plane in table.flying:
        last = where.position_of(plane)
        if plane.hidden or (last and mat.holds(last.hex)):
            continue
        position = mat.nearest(last.hex).facing(last.facing) if last else starting.entry_place(table, plane)
        table = where.judge_again(where.put(table, plane, position))
        table = table.announce(f"{plane} stands at {place_in_words(position)}.")
    return table
