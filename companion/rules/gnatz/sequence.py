"""The sequence of play: plots, initiative, then jet by jet, until the fight is over."""

from companion.rules import checks, debts, outcomes, turns
from companion.rules.dice import Dice
from companion.rules.gnatz import combat, damage, initiative, plotting, sheet, victory
from companion.rules.gnatz.sheet import INITIATIVE, MOVE, MOVED, PLOT, SCRAMBLE
from companion.rules.pieces import Plane, Shown, Status
from companion.rules.table import Table


def first_phase(table: Table) -> str:
    """The phase that opens each turn. A scorekeeper has no plot phase, as the players plot with pins."""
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
    elif table.phase == MOVE:
        planes = [plane for plane in initiative.yet_to_move(table) if table.on_phone(plane)][:1]
    else:
        planes = []
    return [plane for plane in planes if table.on_phone(plane)]


def only_reserves_left(table: Table) -> bool:
    """Whether the sky is empty until the mission's arrivals come, so that there is no initiative to roll."""
    return not table.flying and any(arrival.waiting(table) for arrival in table.terms.arrivals)


def may_go_on(table: Table) -> bool:
    if table.phase == SCRAMBLE or awaited(table) or combat.in_flight(table):
        return False
    return table.scorekeeper or table.phase != INITIATIVE or only_reserves_left(table)


def go_on(table: Table, dice: Dice) -> Table:
    """Reveal the plots, or else end the turn."""
    sheet.require_game_on(table)
    checks.require(table.phase != SCRAMBLE, "Skills and altitudes must be rolled first.")
    checks.require(not combat.in_flight(table), "A missile is in the air. Finish that shot first.")
    late = awaited(table)
    checks.require(not late, f"Still waiting for {turns.names(late)}.")
    checks.require(may_go_on(table), "Initiative must be rolled first.")
    return plotting.reveal(table) if table.phase == PLOT else _end_turn(table)


def _end_turn(table: Table) -> Table:
    if outcomes.fight_is_over(table):
        return outcomes.finish(table)
    return turns.start_next_turn(table, first_phase)


def may_skip(table: Table) -> bool:
    late = awaited(table)
    return bool(late) and not any(map(table.controls, late))


def skip(table: Table, dice: Dice) -> Table:
    """The host goes on without a player who does not answer."""
    sheet.require_game_on(table)
    checks.require(may_skip(table), "The game is not waiting for another player.")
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
    plane = table.plane(plane)
    combat.require_free_to_act(table, plane)
    checks.require(table.phase == MOVE, "Initiative must be rolled first.")
    checks.require(may_end_move(table, plane), f"{plane} has finished its move.")
    table = initiative.pass_to(table, plane).write(plane, MOVED, {}, Shown.OPEN).announce(f"{plane} has moved.")
    return table if initiative.yet_to_move(table) else _end_turn(table)


def leave(table: Table, plane: Plane, dice: Dice) -> Table:
    combat.require_free_to_act(table, table.plane(plane))
    return table.update(plane, status=Status.LEFT).announce(f"{plane} leaves the fight.")


def conclude(table: Table) -> Table:
    """The players end the game."""
    shot = combat.in_flight(table)
    owed = [f"{shot.firer} has a missile in the air"] if shot else []
    return outcomes.finish(debts.hold_for(table, owed))


def settle(table: Table) -> Table:
    """Draw the consequences of any action. A game that is fought out ends at once, even in the middle of a turn."""
    table = combat.forget_lost_shot(damage.follow_adjustments(table))
    if table.phase == SCRAMBLE and not sheet.unrolled(table):
        table = table.at(first_phase(table))
    return outcomes.finish(table) if victory.fought_out(table) else table
