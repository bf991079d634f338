"""The sequence of play: plots, initiative, then jet by jet, until one side is left."""

from companion.rules import debts, turns
from companion.rules.dice import Dice
from companion.rules.gnatz import combat, damage, initiative, plotting, sheet
from companion.rules.gnatz.sheet import INITIATIVE, MOVE, MOVED, PLOT, SCRAMBLE
from companion.rules.pieces import Plane, Shown, Status
from companion.rules.table import Table


def first_phase(table: Table) -> str:
    """A scorekeeper's players plot with pins on their own sheets."""
    return INITIATIVE if table.scorekeeper else PLOT


def begin(table: Table) -> Table:
    return table.at(SCRAMBLE if sheet.unrolled(table) else first_phase(table))


def awaited(table: Table) -> list[Plane]:
    """The jets without whose players' phones the game cannot go on."""
    if table.phase == PLOT:
        return plotting.unplotted(table)
    if table.phase == SCRAMBLE:
        planes = sheet.unrolled(table)
    elif shot := combat.in_flight(table):
        planes = [shot.awaited]
    else:
        planes = [plane for plane in initiative.yet_to_move(table) if table.phase == MOVE and table.on_phone(plane)][:1]
    return [plane for plane in planes if table.on_phone(plane)]


def may_go_on(table: Table) -> bool:
    if table.phase == SCRAMBLE or awaited(table) or combat.in_flight(table):
        return False
    return table.scorekeeper or table.phase != INITIATIVE


def go_on(table: Table, dice: Dice) -> Table:
    return plotting.reveal(table) if table.phase == PLOT else table.next_turn(first_phase(table))


def may_skip(table: Table) -> bool:
    late = awaited(table)
    return bool(late) and not any(map(table.controls, late))


def skip(table: Table, dice: Dice) -> Table:
    """The host goes on without a player who does not answer."""
    late, shot = awaited(table), combat.in_flight(table)
    table = turns.hold_for(table, late)
    if table.phase == SCRAMBLE:
        return sheet.roll_up(table, dice, late)
    if table.phase == PLOT:
        return plotting.reveal(table)
    if shot is None:
        return end_move(table, late[0], dice)
    if shot.aim.decoy is None:
        return combat.defend(table, shot.target, dice, decoy=False)
    return combat.roll_shot(table, shot.firer, dice)


def may_end_move(table: Table, plane: Plane) -> bool:
    return table.phase == MOVE and combat.is_free_to_act(table, plane) and not initiative.has_moved(table, plane)


def end_move(table: Table, plane: Plane, dice: Dice) -> Table:
    table = initiative.pass_to(table, plane).write(plane, MOVED, {}, Shown.OPEN).announce(f"{plane} has moved.")
    return table if initiative.yet_to_move(table) else table.next_turn(first_phase(table))


def leave(table: Table, plane: Plane, dice: Dice) -> Table:
    return table.update(plane, status=Status.LEFT).announce(f"{plane} leaves the fight.")


def conclude(table: Table) -> Table:
    shot = combat.in_flight(table)
    owed = [f"{shot.firer} has a missile in the air"] if shot else []
    return debts.hold_for(table, owed).finish_on_points()


def settle(table: Table) -> Table:
    table = combat.forget_lost_shot(damage.follow_adjustments(table))
    if table.phase == SCRAMBLE and not sheet.unrolled(table):
        table = table.at(first_phase(table))
    fielded = {plane.side for plane in table.planes}
    left = {plane.side for plane in table.planes if plane.status in (Status.FLYING, Status.RESERVE)}
    if not left:
        return table.finish_on_points()
    if len(left) == 1 < len(fielded):
        return table.finish(left.pop(), "The last side flying.")
    return table
