"""Switching the radar on and off, the mat and its terrain, and accepting the starting places."""

from dataclasses import replace

from companion.rules import bandits, checks, turns
from companion.rules.dice import Dice
from companion.rules.rulebook import Need
from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.maneuvers import CEILING
from companion.rules.topgun.positions import choices, history, holds, starting, where
from companion.rules.topgun.positions.mat import LARGEST, MOST_PEAKS, SMALLEST, Mat, Peak
from companion.rules.topgun.sheet import FLY, LANDING, PLOT, SET_UP, SHAKEN, TAIL
from companion.rules.topgun.special_rules import StartsTailing

# The marker that holds the phase which a set-up in mid-game has interrupted.
RESUME = "resume"


def lay_out(table: Table, mat: Mat) -> Table:
    """Open the set-up, with every plane at its usual place."""
    table = table.note(where.MAT, details=mat).at(SET_UP)
    for number, position in starting.usual_places(table).items():
        table = where.put(table, number, position)
    return table


def keep_mat(table: Table, finished: Table) -> Table:
    """Lay a rematch out on the mat of the game before, with its terrain."""
    return lay_out(table, where.mat_of(finished)) if where.tracked(table) else table


def may_start_radar(table: Table) -> bool:
    return not where.tracked(table) and table.phase in (FLY, PLOT)


def start_radar(table: Table, dice: Dice) -> Table:
    """In mid-game: the players put each plane where it stood before this turn's move, and play goes on."""
    checks.require(may_start_radar(table), "The radar can be switched on only at the start of a turn.")
    flown = [plane for plane in table.planes if table.phase == FLY and plane.record(PLOT, table.turn)]
    checks.require(not flown, "Planes have moved this turn. Switch the radar on when the next begins.")
    table = lay_out(table.note(RESUME, text=table.phase), history.mat_of(table))
    return table.announce("The radar is on. Put each plane where its miniature stands.")


def in_mid_game(table: Table) -> bool:
    return table.marker(RESUME) is not None


def may_drop_radar(table: Table) -> bool:
    return where.tracked(table) and table.phase != LANDING


def drop_radar(table: Table) -> Table:
    """Stop tracking. Locks, tracking and tails stand, and the players are asked about them again."""
    checks.require(may_drop_radar(table), "The radar is not on.")
    checks.require(not bandits.seats(table), "The bandit flies by the radar. Give its seat to a player first.")
    for plane in table.planes:
        table = table.unmark(plane, where.PLACE).unmark(plane, SHAKEN)
    if table.phase != SET_UP:
        table = table.note(where.FORMER_MAT, details=where.mat_of(table))
    return table.unnote(where.MAT).unnote(where.JUDGED).announce("The radar is off.")


def bandit_needs(table: Table) -> Need | None:
    if table.charts.on("battletech"):
        return Need("The bandit does not fly in the BattleTech crossover.")
    if table.scorekeeper:
        return Need("The bandit plots in secret, so it cannot fly while one phone keeps the score.")
    if not where.tracked(table):
        return Need("The bandit flies by the radar, which can be switched on at the start of a turn.", "start-radar")
    return None


def may_size_mat(table: Table) -> bool:
    return table.phase == SET_UP


def size_mat(table: Table, dice: Dice, columns: int, rows: int) -> Table:
    """The planes go back to their usual places, and terrain that is off the new mat is forgotten."""
    checks.require(may_size_mat(table), "The mat's size can be changed only during the set-up.")
    mat = Mat(
        columns=checks.whole_number("The number of columns", columns, SMALLEST, LARGEST),
        rows=checks.whole_number("The number of rows", rows, SMALLEST, LARGEST),
    )
    mat = replace(mat, peaks=tuple(peak for peak in where.mat_of(table).peaks if mat.holds(peak.hex)))
    return turns.unready(lay_out(table, mat)).announce(f"The mat has {columns} columns and {rows} rows.")


def may_mark_terrain(table: Table) -> bool:
    return where.tracked(table) and table.charts.on("terrain") and table.phase != LANDING


def mark_terrain(table: Table, dice: Dice, at: str, height: int = CEILING) -> Table:
    """Give a hex a peak, or with a height of 0 take it away. Without elevation, any height stops every plane."""
    checks.require(may_mark_terrain(table), "Terrain needs both the radar and the Terrain option.")
    mat = where.mat_of(table)
    place, height = choices.hex_on(mat, at), checks.whole_number("The height", height, 0, CEILING)
    peaks = [peak for peak in mat.peaks if peak.hex != place] + ([Peak(place, height)] if height else [])
    checks.require(len(peaks) <= MOST_PEAKS, f"A mat may have at most {MOST_PEAKS} terrain hexes.")
    table = where.judge_again(table.note(where.MAT, details=replace(mat, peaks=tuple(sorted(peaks)))))
    if not height:
        return table.announce(f"Hex {place} is clear.")
    reach = f", up to level {height}" if table.charts.on("elevation") else ""
    return table.announce(f"Hex {place} is terrain{reach}.")


def objections(table: Table) -> list[str]:
    """How the places break the mission's set-up. In mid-game they may be anywhere."""
    return [] if in_mid_game(table) else list(starting.objections(table))


def resume(table: Table, first_phase: str) -> Table:
    """Close the set-up."""
    interrupted = table.marker(RESUME)
    return turns.unready(table).unnote(RESUME).at(interrupted.text if interrupted else first_phase)


def accept(table: Table, first_phase: str) -> Table:
    at_the_start = not in_mid_game(table)
    table = resume(table, first_phase).announce("The planes are placed.")
    if not at_the_start:
        return table
    for plane in table.planes:
        if sheet.in_control(table, plane):
            table = holds.judge_tails_of(table, plane)
    return _start_on_tails(table)


def _start_on_tails(table: Table) -> Table:
    """The mission's word holds even from beyond the tailing zone, whose depth is our guess."""
    places = where.on_mat(table)
    for rule in table.terms.rules_of(StartsTailing):
        for plane in table.planes_of(rule.side):
            enemies = sheet.quarry(table, plane)
            if enemies and plane.number in places and not plane.marked(TAIL):
                nearest = holds.by_range(table, plane, enemies)[0]
                table = table.mark(plane, TAIL, nearest).announce(f"{plane} is tailing {nearest}.")
    return table
