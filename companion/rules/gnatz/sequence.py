"""The sequence of play: plots, initiative, then jet by jet, until the fight is over."""

from companion.rules import checks, debts, outcomes, turns
from companion.rules.dice import Dice
from companion.rules.gnatz import combat, damage, initiative, plotting, sheet, victory
from companion.rules.gnatz.sheet import INITIATIVE, MOVE, MOVED, PLOT, SCRAMBLE
from companion.rules.pieces import Plane, Seat, Shown, Status
from companion.rules.table import Table


def first_phase(table: Table) -> str:
    """The phase that opens each turn. A scorekeeper has no plot phase, as the players plot with pins."""
    return INITIATIVE if table.scorekeeper else PLOT


def begin(table: Table) -> Table:
    return table.at(SCRAMBLE if sheet.unrolled(table) else first_phase(table))


def opening_phase(table: Table) -> str:
    return SCRAMBLE if table.phase == SCRAMBLE else first_phase(table)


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
    """Whether the sky is empty until a reserve comes on, so that there is no initiative to roll."""
    return not table.flying and any(plane.status is Status.RESERVE for plane in table.planes)


def keeper_awaited(table: Table) -> list[Seat]:
    """The host's seat, if the turn cannot end without it: it enters the shots of the jets on paper."""
    return [seat for seat in turns.keeper_of(table, table.flying) if seat != table.me]


def may_go_on(table: Table) -> bool:
    if table.phase == SCRAMBLE or awaited(table) or combat.in_flight(table):
        return False
    if table.phase == MOVE and keeper_awaited(table):
        return False
    return table.scorekeeper or table.phase != INITIATIVE or only_reserves_left(table)


def go_on(table: Table, dice: Dice) -> Table:
    """Reveal the plots, or else end the turn."""
    sheet.require_game_on(table)
    checks.require(table.phase != SCRAMBLE, "Skills and altitudes must be rolled first.")
    checks.require(not combat.in_flight(table), "A missile is in the air. Finish that shot first.")
    late = awaited(table)
    checks.require(not late, f"Still waiting for {turns.names(late)}.")
    if table.phase == MOVE:
        table = turns.hold_for_keeper(table, table.flying)
    checks.require(may_go_on(table), "Initiative must be rolled first.")
    return plotting.reveal(table) if table.phase == PLOT else _end_turn(table)


def _end_turn(table: Table) -> Table:
    if outcomes.fight_is_over(table):
        return conclude(table)
    return turns.start_next_turn(debts.before_turn_ends(table), first_phase)


def may_skip(table: Table) -> bool:
    late = awaited(table)
    return bool(late) and not any(map(table.controls, late))


def skip(table: Table, dice: Dice) -> Table:
    """The host goes on without a player who does not answer."""
    sheet.require_game_on(table)
    checks.require(may_skip(table), "The game is not waiting for another player.")
    late, shot = awaited(table), combat.in_flight(table)
    table = turns.hold(table, f"Still waiting for {turns.names(late)}. Otherwise {_if_skipped(table, late)}.")
    if table.phase == SCRAMBLE:
        return sheet.roll_up(table, dice, late)
    if table.phase == PLOT:
        return plotting.reveal(table)
    if shot is None:
        return end_move(table, late[0], dice)
    if shot.aim.decoy is None:
        return combat.defend(table, shot.target, dice, decoy=False)
    return combat.roll_shot(table, shot.firer, dice)


def _if_skipped(table: Table, late: list[Plane]) -> str:
    """What Skip will do, as a clause."""
    jets, shot = turns.names(late), combat.in_flight(table)
    if table.phase == SCRAMBLE:
        return f"the host rolls for {jets}"
    if table.phase == PLOT:
        return f"the other plots are revealed, and {jets} must plot in the open"
    if shot is None:
        return f"the move of {jets} is over"
    return f"{jets} drops no decoy" if shot.aim.decoy is None else f"the host rolls the shot of {jets}"


def may_end_move(table: Table, plane: Plane) -> bool:
    return table.phase == MOVE and combat.is_free_to_act(table, plane) and not initiative.has_moved(table, plane)


def end_move(table: Table, plane: Plane, dice: Dice) -> Table:
    plane = table.plane(plane)
    combat.require_free_to_act(table, plane)
    checks.require(table.phase == MOVE, "Initiative must be rolled first.")
    checks.require(may_end_move(table, plane), f"{plane} has finished its move.")
    table = initiative.pass_to(table, plane).write(plane, MOVED, {}, Shown.OPEN).announce(f"{plane} has moved.")
    return table if initiative.yet_to_move(table) or keeper_awaited(table) else _end_turn(table)


def leave(table: Table, plane: Plane, dice: Dice) -> Table:
    combat.require_free_to_act(table, table.plane(plane))
    return table.update(plane, status=Status.LEFT).announce(f"{plane} leaves the fight.")


def conclude(table: Table) -> Table:
    """End the game, at the players' wish or by the mission's terms."""
    return outcomes.finish(debts.before_ending(table))


def settle(table: Table) -> Table:
    """Draw the consequences of any action. A game that is fought out ends at once, even in the middle of a turn."""
    table = combat.forget_lost_shot(damage.follow_adjustments(table))
    if table.phase == SCRAMBLE and not sheet.unrolled(table):
        table = table.at(first_phase(table))
    return victory.end_if_fought_out(table)
