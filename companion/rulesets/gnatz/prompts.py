"""What this seat should do now, or whom it is waiting for."""

from collections.abc import Iterator

from companion.rules import ambush, arrivals, outcomes, turns
from companion.rules.gnatz import combat, initiative, plotting, sequence, sheet
from companion.rules.gnatz.charts import WEAPONS
from companion.rules.gnatz.combat import InFlight
from companion.rules.gnatz.sheet import ALTITUDE, INITIATIVE, PLOT, SCRAMBLE
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.turns import names
from companion.rulesets.base import Button, Cue, Prompt
from companion.rulesets.gnatz.forms import answers
from companion.rulesets.mission_prompts import END, mission_prompts

SKIP = (Button("Skip", "skip"),)


def prompts(table: Table) -> Iterator[Prompt]:
    if table.phase == SCRAMBLE:
        yield _scramble(table)
    elif table.phase == PLOT:
        yield _plots(table)
    elif sequence.only_reserves_left(table):
        yield _empty_sky(table)
    elif table.phase == INITIATIVE:
        text = "Plot on the sheets, then roll initiative." if table.scorekeeper else "Roll initiative for every jet."
        yield Prompt(text, _either_dice("initiative"))
    elif shot := combat.in_flight(table):
        yield _missile(table, shot)
    else:
        yield _move(table)
    yield from _missed_plots(table)
    if table.flying and not any(map(combat.is_armed, table.flying)) and not arrivals.on_their_way(table):
        yield Prompt("No jet has anything left to fire.", (END,))
    yield from mission_prompts(table)


def _either_dice(action: str) -> tuple[Button, ...]:
    return Button("Real dice", action), Button("Roll for me", action, choices={"auto": 1}, at_once=True)


def _waiting(table: Table) -> str:
    return names(turns.seats_of(table, sequence.awaited(table)))


def _scramble(table: Table) -> Prompt:
    if table.me and (mine := sheet.mine_to_roll(table)):
        return Prompt(
            f"Roll what the line-up left open, skill or altitude, for {names(mine)}.", _either_dice("scramble")
        )
    return Cue(f"Still rolling for skill and altitude: {_waiting(table) or names(sheet.unrolled(table))}.", SKIP)


def _plots(table: Table) -> Prompt:
    if plane := plotting.next_to_plot(table):
        return Prompt("Your turn to plot, in secret.", (Button(f"Plot {plane}", "plot", plane.number),))
    if late := _waiting(table):
        return Cue(f"Still plotting: {late}.", SKIP)
    if not table.flying:
        return Cue("No jet is flying, so there is nothing to plot. Tap Reveal to go on.")
    return Cue("All plots are in. Reveal them when the table is ready.")


def _missed_plots(table: Table) -> Iterator[Prompt]:
    if table.phase in (SCRAMBLE, PLOT):
        return
    for plane in plotting.unplotted(table):
        if table.controls(plane) and not initiative.has_moved(table, plane):
            text = f"{plane} has no plot. Make one now, in the open, or it stays at altitude {plane.count(ALTITUDE)}."
            yield Prompt(text, (Button(f"Plot {plane}", "plot", plane.number),))


def _going_on(table: Table) -> str:
    return "End the fight." if outcomes.fight_is_over(table) else "Go on to the next turn."


def _empty_sky(table: Table) -> Prompt:
    if ambush.sighted(table) or any(arrivals.yet_to_arrive(table, plane) for plane in table.planes):
        return Cue(f"No jet is flying. {_going_on(table)}")
    return Cue("No jet is flying. To bring one on from reserve, Adjust its status to Flying.", (END,))


def _missile(table: Table, shot: InFlight) -> Prompt:
    firer, target, aim = shot
    text = f"{firer} fires {WEAPONS[aim.weapon]} at {target}."
    if not table.controls(shot.awaited):
        task = "answer" if aim.decoy is None else "roll"
        return Cue(f"{text} Waiting for {table.seat_of(shot.awaited).name} to {task}.", SKIP)
    odds = combat.quote(table, aim)
    needs = "It cannot miss" if odds.certain else f"It needs {odds.needs} on {odds.dice}D6"
    if aim.decoy is None:
        buttons = (
            Button(f"{way.label}: {way.note}", "defend", target.number, {"decoy": way.value}, at_once=True)
            for way in answers(table, shot)
        )
        return Prompt(f"{text} {needs}. Drop a decoy?", tuple(buttons))
    text += f" {needs}." if odds.certain else f" {needs}: {odds.percent}."
    return Prompt(text, (Button("Roll", "roll-shot", firer.number),))


def _move(table: Table) -> Prompt:
    plane = initiative.active(table)
    keeper = names(sequence.keeper_awaited(table))
    if turns.umpire_has_last_word(table) and not sequence.awaited(table):
        return Cue("The umpire ends the fight, or brings a player back.")
    if keeper and not sequence.awaited(table):
        return Cue(f"Waiting for {keeper} to enter any shots by the jets on paper, and end the turn.")
    if plane is None:
        return Cue(f"Every jet has moved. {_going_on(table)}")
    if table.controls(plane):
        return _own_move(table, plane, f"{plane} moves now")
    for later in sequence.awaited(table):
        if table.controls(later):
            return _own_move(table, later, f"After {names(initiative.ahead_of(table, later))} on paper, {later} moves")
    # A jet on paper is not waited for, and stays at the head of the list until the host has done with it.
    plane = next(iter(sequence.awaited(table)), plane)
    return Cue(f"{plane} is moving. Waiting for {table.seat_of(plane).name}.", SKIP)


def _own_move(table: Table, plane: Plane, text: str) -> Prompt:
    plot, moved = plotting.plot_of(plane, table.turn), Button("Moved", "moved", plane.number)
    text += f": {plot}." if plot else "."
    if combat.is_armed(plane) and not combat.timing_objection(table, plane):
        return Prompt(f"{text} It may fire on the way.", (Button("Fire", "fire", plane.number), moved))
    return Prompt(f"{text} Tap Moved when it has finished.", (moved,))
