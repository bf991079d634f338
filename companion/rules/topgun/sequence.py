"""The sequence of play, from the first plot to the last landing."""

from collections.abc import Iterator

from companion.rules import bandits, checks, debts, turns
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Seat
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.topgun import combat, edges, hazards, landing, losses, owing, plotting, radar, sheet, victory
from companion.rules.topgun.default_plot import default_plot
from companion.rules.topgun.positions import findings, holds, setting_up, where
from companion.rules.topgun.sheet import (
    COMBAT,
    DECLARE,
    FLY,
    LANDING,
    MAY_EJECT,
    PLOT,
    SET_UP,
    SHAKEN,
    SPIN,
    UNFLOWN,
    WATCHED,
)
from companion.rules.topgun.special_rules import mat_for


def first_phase(table: Table) -> str:
    if table.scorekeeper:
        return FLY
    return PLOT if plotting.plots_ahead(table) else _after_plots(table)


def _after_plots(table: Table) -> str:
    return DECLARE if sheet.on_deck(table) else COMBAT


def begin(table: Table) -> Table:
    if table.charts.on("radar") or bandits.seats(table):
        return setting_up.lay_out(table, mat_for(table.terms))
    return table.at(first_phase(table))


def opening_phase(table: Table) -> str:
    return SET_UP if table.phase == SET_UP and not setting_up.in_mid_game(table) else first_phase(table)


def can_be_joined(table: Table) -> bool:
    return table.phase != LANDING


def drop_radar(table: Table, dice: Dice) -> Table:
    table = setting_up.drop_radar(table)
    return setting_up.resume(table, first_phase(table)) if table.phase == SET_UP else table


def in_the_fight(table: Table) -> list[Plane]:
    if table.phase == SET_UP:
        return [plane for plane in table.flying if not plane.hidden]
    return [plane for plane in table.planes if sheet.on_map(table, plane) or sheet.just_shot_down(table, plane)]


def unplotted(table: Table) -> list[Plane]:
    return turns.yet_to_write(table, PLOT, (plane for plane in table.planes if sheet.in_control(table, plane)))


def everyone_readies(table: Table) -> bool:
    """Whether each seat must say that it has done. Otherwise the app can tell, and anyone may move the game on."""
    return table.phase in (SET_UP, DECLARE) or (table.phase == COMBAT and not sheet.on_deck(table))


def not_ready(table: Table) -> list[Seat]:
    """The seats whose tap the phase waits for."""
    if everyone_readies(table):
        return turns.not_ready(table, in_the_fight(table))
    return turns.keeper_of(table, in_the_fight(table)) if table.phase == COMBAT else []


def waits_for_others(table: Table) -> bool:
    """Whether the acting seat could go on only by overruling a wait."""
    return bool(unplotted(table)) if table.phase == PLOT else turns.waits_for_others(table, not_ready(table))


def may_go_on(table: Table) -> bool:
    return table.phase != LANDING and turns.may_go_on(table, waits_for_others(table))


def go_on(table: Table, dice: Dice) -> Table:
    checks.require(table.phase != LANDING, "The fight is over, and there is no next turn.")
    if table.phase == PLOT:
        return _reveal(table)
    if table.phase == SET_UP:
        # The places are the players' business, and the bandit takes them as they are.
        if not (table.me and bandits.grade_of(table, table.me.number)):
            table = table.forbid(" ".join(setting_up.objections(table)))
        return turns.once_all_ready(table, in_the_fight(table), _accept_places)
    if where.unmoved(table):
        # Only the host can overrule this, and the turn then waits for whatever the radar finds.
        return debts.insist_on(table, list(owing.moves(table)))
    if everyone_readies(table):
        return turns.once_all_ready(table, in_the_fight(table), _show_shots if table.phase == DECLARE else _end_turn)
    return _end_turn(turns.hold_for_keeper(table, in_the_fight(table)))


def _accept_places(table: Table) -> Table:
    return setting_up.accept(table, first_phase(table))


def run_out(table: Table, dice: Dice) -> Table:
    """Give each plane that has no plot its default, and reveal them all."""
    for plane in unplotted(table):
        handling = sheet.handling(table, plane)
        # Only its player knows its level, so it is plotted in the open.
        if not plotting.needs_level(handling):
            table = plotting.write_plot(table, plane, handling, default_plot(table, plane))
            table = table.announce(f"{plane} has no plot, and flies on.")
    return _reveal_as_they_stand(table)


def _reveal(table: Table) -> Table:
    return _reveal_as_they_stand(turns.hold_for(table, unplotted(table)))


def _reveal_as_they_stand(table: Table) -> Table:
    late = unplotted(table)
    table = plotting.reveal_plots(table)
    if late:
        table = table.announce(f"Still to be plotted, now in the open: {turns.names(late)}.")
    return table.at(_after_plots(table))


def missed_the_reveal(table: Table) -> list[Plane]:
    """Planes with a phone that have no move yet in a turn whose plots have been revealed."""
    late = unplotted(table) if plotting.plots_ahead(table) and table.phase != PLOT else []
    return [plane for plane in late if not plane.record(where.MOVE, table.turn)]


def _show_shots(table: Table) -> Table:
    table = debts.insist_on(table, list(owing.collision_rolls(table)))
    table = combat.reveal_declarations(table).at(COMBAT)
    if debts.holding_turn(table) or any(combat.may_fire(table, plane) for plane in table.planes):
        return table.announce("Chaff, flares and shots are shown.")
    return _end_turn(table)


def owed(table: Table) -> Iterator[str]:
    """A clause for each thing that must be done before the turn can end."""
    return (debt.clause for debt in debts.holding_turn(table))


def last_shots(table: Table) -> list[Plane]:
    """Planes shot down this turn that have yet to fire."""
    return owing.last_shots(table)


def _end_turn(table: Table) -> Table:
    on_paper = [plane for plane in last_shots(table) if not table.on_phone(plane)]
    if on_paper and not (table.me and table.me.host):
        raise Refusal(f"{turns.names(on_paper)} may still fire. The host enters that shot, or ends the turn.")
    table = combat.let_answers_lapse(debts.before_turn_ends(table))
    table = holds.take_free_locks(holds.move_on(table))
    for plane in table.planes:
        table = _tidy(holds.tidy(table, plane), plane)
    if victory.fight_is_over(table):
        return _end_fight(table)
    table = turns.start_next_turn(table, first_phase)
    for plane in table.flying:
        if "fuel" in plane.tracks:
            table = table.set_track(plane, "fuel", plane.count("fuel") + 1)
    return table


def _tidy(table: Table, plane: Plane) -> Table:
    spin = plane.marker(SPIN)
    if spin and spin.text == hazards.RECOVERED:
        table = table.unmark(plane, SPIN)
    for kind in (WATCHED, SHAKEN, UNFLOWN):
        if plane.marker(kind):
            table = table.unmark(plane, kind)
    if not table.plane(plane).flying:
        return radar.shake_off(table, plane)
    if not (spin or plane.hidden or plane.record(PLOT, table.turn)):
        # It moved without telling the app, so its speed is no longer known, nor its level unless it was placed.
        for name in ("speed",) if where.tracked(table) else ("speed", "level"):
            table = table.spend(plane, name, plane.count(name)) if plane.count(name) else table
    return table


def conclude(table: Table) -> Table:
    """End the game at the players' wish. During the landings, that skips those that are left."""
    if table.phase == LANDING:
        return victory.finish(debts.before_ending(table))
    return _end_fight(debts.before_ending(table, later=("eject",)))


def _end_fight(table: Table) -> Table:
    table = table.at(LANDING)
    for plane in table.planes:
        if plane.hidden:
            table = table.update(plane, hidden=False).told_secret()
        if plane.flying:
            table = edges.credit_damaged_return(table, plane)
    return settle(table.announce("The fight is over."))


def settle(table: Table) -> Table:
    table = plotting.fly_missed_plots(edges.follow_adjustments(losses.follow_adjustments(table)))
    table = findings.follow(table)
    waiting = any(landing.must_land(table, plane) or plane.marker(MAY_EJECT) for plane in table.planes)
    return victory.finish(table) if table.phase == LANDING and not waiting else table
