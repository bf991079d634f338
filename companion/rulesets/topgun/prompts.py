"""What players forget, brought up at the right moment."""

from collections.abc import Iterator

from companion.rules import turns
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import combat, edges, hazards, landing, losses, radar, sequence, sheet, tailing, victory
from companion.rules.topgun.bandit.seat import reveals_for_the_player
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.plotting import next_to_plot
from companion.rules.topgun.positions import where
from companion.rules.topgun.sheet import (
    CHOICE,
    DECLARE,
    DECOYS,
    FLY,
    LANDING,
    LOCK,
    MAY_EJECT,
    PLOT,
    SET_UP,
    SHAKEN,
    TAIL,
)
from companion.rules.topgun.special_rules import Linger, StartsTailing
from companion.rules.turns import names
from companion.rulesets import dock
from companion.rulesets.base import Aside, Button, Cue, Prompt, Remark
from companion.rulesets.mission_prompts import END, mission_prompts, reminders_due
from companion.rulesets.topgun import bandit_prompts, radar_prompts
from companion.rulesets.topgun.card import fuel_left


def prompts(table: Table) -> Iterator[Prompt]:
    yield from radar_prompts.phase(table) or _phase(table)
    if table.phase == SET_UP:
        return
    yield from _missed_plots(table)
    yield from bandit_prompts.decoys_from_paper(table)
    for plane in table.planes:
        yield from _owed(table, plane)
    if table.phase == LANDING:
        return
    yield from radar_prompts.found(table)
    for plane in table.planes:
        if table.controls(plane):
            yield from _reminders(table, plane)
    for plane in sequence.last_shots(table):
        if where.tracked(table) and table.controls(plane):
            # The radar has offered the shot itself.
            continue
        yield Prompt(
            f"Fire is simultaneous: {plane} still has its shot this turn.", (Button("Fire", "fire", plane.number),)
        )
    # Once the radar has judged the moves, a tail matters only to the next plot.
    if not where.judged(table):
        yield from _tailing(table)
    yield from _mission(table)


def _phase(table: Table) -> Iterator[Prompt]:
    if table.phase == PLOT:
        late = sequence.unplotted(table)
        if plane := next_to_plot(table):
            yield Prompt("Your turn to plot, in secret.", (Button(f"Plot {plane}", "plot", plane.number),))
        elif late:
            yield Cue(f"Still plotting: {names(turns.seats_of(table, late))}.")
        elif reveals_for_the_player(table):
            yield Cue("All plots are in.")
        else:
            yield Cue("All plots are in. Reveal them when the table is ready.")
    elif sequence.everyone_readies(table):
        late_seats = turns.not_ready(table, sequence.in_the_fight(table))
        if table.me not in late_seats:
            yield Cue(f"Waiting for {names(late_seats)}." if late_seats else "Everyone is ready.")
        elif table.phase == DECLARE:
            yield Cue("Move. Then choose shots, and chaff or flares for planes in a missile arc. Tap Ready when done.")
        else:
            yield Cue("Move, then fire if you can. The turn ends when every seat has done.")
    elif keepers := sequence.not_ready(table):
        if turns.umpire_has_last_word(table):
            yield Cue("The umpire ends the fight, or brings a player back.")
        elif table.me in keepers:
            yield Cue("Enter any shots from paper. The turn waits for you to end it.")
        else:
            yield Cue(f"{names(keepers)} enters any shots from paper, and ends the turn.")
    elif table.scorekeeper and table.me and table.phase == FLY and _untouched(table):
        button = dock.label(table, (), victory.fight_is_over(table))
        yield Cue(f"Move the miniatures, fire any shots, then tap {button}.")


def _missed_plots(table: Table) -> Iterator[Prompt]:
    for plane in sequence.missed_the_reveal(table):
        text = f"{plane} missed the reveal, and has no move until it is plotted."
        yield Prompt(text, (Button("Plot", "plot", plane.number),))


def _untouched(table: Table) -> bool:
    """Whether nothing has been entered yet, so that a newcomer may wonder how to begin."""
    return table.turn == 1 and not any(plane.records or plane.marked(LOCK) for plane in table.planes)


def _owed(table: Table, plane: Plane) -> Iterator[Prompt]:
    """Rolls and choices that the whole table waits for."""
    number = plane.number
    if combat.must_roll(table, plane) and (aim := combat.aim_of(table, plane)):
        text = f"{plane} fires at {table.plane(aim.target)}: {Weapon(aim.weapon).label}."
        yield Prompt(text, (Button("Roll", "roll-shot", number),))
    if choice := plane.marker(CHOICE):
        ways = ((f"{choice.value} and R turns", True), (f"{choice.value + 1} Top End", False))
        buttons = (Button(label, "choose-damage", number, {"lose_r": lose_r}, True) for label, lose_r in ways)
        yield Prompt(f"{plane} chooses what to lose.", tuple(buttons))
    if plane.marker(SHAKEN) and hazards.may_lose_control(table, plane):
        yield Prompt(radar_prompts.control_words(table, plane), (Button("Roll", "control", number),))
    if hazards.must_recover(table, plane):
        yield Prompt(f"{plane} is spinning.", (Button("Recover", "recover", number), Button("Eject", "eject", number)))
    if plane.marker(MAY_EJECT):
        quote = losses.eject_quote(table, plane)
        yield Prompt(f"The pilot of {plane} may get out.", (Button(f"Eject {quote.percent}", "eject", number),))
    if landing.must_land(table, plane):
        land, eject = landing.landing_quote(table, plane, landing.weather_at(table)), losses.eject_quote(table, plane)
        buttons_ = (Button(f"Land {land.percent}", "land", number), Button(f"Eject {eject.percent}", "eject", number))
        yield Prompt(f"{plane} needs {land.needs}+{land.mark} to land.{_fuel_words(plane)}", buttons_)


def _fuel_words(plane: Plane) -> str:
    if over := sheet.turns_over_fuel(plane):
        return f" It is {over} over Combat Fuel."
    left = fuel_left(plane)
    return f" Fuel left: {left.value} of {left.capacity} turns." if left else ""


def _reminders(table: Table, plane: Plane) -> Iterator[Prompt]:
    number = plane.number
    for held in radar.unconfirmed(table, plane):
        enemy, arc = table.plane(held.target), "missile arc (lock-on)" if held.kind == LOCK else "gun arc"
        answers = (
            Button(label, "still-in-arc", number, {"kind": held.kind, "target": held.target, "kept": kept}, True)
            for label, kept in (("Yes", True), ("No", False))
        )
        reach = radar.out_of_reach(table, plane, enemy)
        yield Prompt(f"{plane}: is {enemy} still in your {arc}? {reach}", tuple(answers))
    if combat.may_commit_decoys(table, plane) and not plane.record(DECOYS, table.turn) and not where.tracked(table):
        lockers = [enemy for enemy in table.enemies(plane) if enemy.marker(LOCK, number)]
        if lockers:
            yield Aside(f"{plane} is locked by {names(lockers)}.", (Button("Decoys", "decoys", number),))
    if table.phase == DECLARE and (aim := combat.aim_of(table, plane)):
        text = f"{plane} will fire at {table.plane(aim.target)}: {Weapon(aim.weapon).label}."
        yield Aside(text, (Button("Hold fire", "hold-fire", number),))
    if aim := combat.standing_ready(table, plane):
        yield Remark.on(plane, f"{plane} fires at {table.plane(aim.target)} only if the enemy fires this turn.")
    if why := edges.must_leave(table, plane):
        text = f"{plane}. {why}."
        yield Remark.on(plane, text) if where.tracked(table) else Aside(text, (Button("It has left", "leave", number),))
    if edges.may_appear(table, plane):
        alone = edges.only_hidden_left(table, plane.side)
        when = (
            "With no friend left, it appears now, anywhere." if alone else "It may appear in a friend's tailing zone."
        )
        yield (Prompt if alone else Aside)(f"{plane} is hidden. {when}", (Button("Appear", "appear", number),))


def _tailing(table: Table) -> Iterator[Prompt]:
    tails = tailing.tails_at(table)
    if tails and (table.scorekeeper or table.phase == PLOT):
        flying = [plane.number for plane in table.planes if sheet.in_control(table, plane)]
        first, *later = tailing.plotting_order(flying, tails)
        waves = [names(map(table.plane, first)) if len(first) <= 4 else "all others"]
        waves += [names(map(table.plane, wave)) for wave in later]
        yield Prompt(f"Plotting order: {', then '.join(waves)}." if later else "The tails form a loop: all plot blind.")
    for plane in map(table.plane, tails):
        target = table.plane(plane.marked(TAIL)[0].target)
        if table.controls(plane):
            buttons = (Button("Get the hint", "hint", plane.number), Button("Lost it", "break-off", plane.number))
            yield (Prompt if tailing.hint_is_ready(table, plane) else Aside)(_tail_words(table, plane, target), buttons)
        elif table.phase == PLOT and table.controls(target) and not table.on_phone(plane):
            words = tailing.hint_words(table, plane, target)
            yield Prompt(f"{plane} is tailing {target}. " + (f"Tell its player: {words}." if words else "Plot first."))


def _tail_words(table: Table, plane: Plane, target: Plane) -> str:
    text = f"{plane} is tailing {target}"
    if not tailing.watching(table, plane):
        return f"{text}."
    if tailing.awaits_hint(table, plane):
        return f"{text}, which has {'plotted' if target.record(PLOT, table.turn) else 'yet to plot'}."
    if table.phase == PLOT and (hint := plane.record(sheet.HINT, table.turn)) and hint.data:
        return f"{text}, which is going {hint.data['words']}."
    if table.on_phone(target):
        return f"{text}."
    told = "left, right or straight" + ("; up, down or level" if table.charts.on("elevation") else "")
    return f"{text}, and is told first: {told}{'; and its speed' if tailing.reads_speed(table, plane) else ''}."


def _mission(table: Table) -> Iterator[Prompt]:
    for order in combat.orders_to_hold_fire(table):
        yield Prompt(f"{order.who} hold fire until they are fired on.")
    yield from mission_prompts(table)
    for plane in table.planes:
        yield from _special_rules(table, plane)
    if victory.fight_is_over(table) or any(reminder.offers_end for reminder in reminders_due(table)):
        return
    if victory.sky_cleared(table):
        if earners := victory.with_bonus_to_earn(table):
            buttons = tuple(Button(f"{plane} has left", "leave", plane.number) for plane in earners)
            buttons = () if where.tracked(table) else buttons
            yield Aside(f"The enemy is gone. Fly on until {names(earners)} can leave the map for VP.", buttons)
    elif victory.beyond_winning(table):
        yield Aside("Neither side can win now. Fight on for honour, or stop.", (END,))
    elif any(edges.only_hidden_left(table, side.key) for side in table.sides):
        yield Aside("One side has only hidden planes left. The fight goes on when they appear.", (END,))


def _special_rules(table: Table, plane: Plane) -> Iterator[Prompt]:
    for start in table.terms.rules_of(StartsTailing):
        unasked = table.turn == 1 and not (plane.marked(TAIL) or plane.records)
        if start.side == plane.side and unasked and tailing.may_tail(table, plane):
            yield Prompt(f"{plane} starts on {start.whom}'s tail.", (Button("Whose?", "tail", plane.number),))
    lingers = any(rule.side == plane.side for rule in table.terms.rules_of(Linger))
    if lingers and plane.flying and (due := edges.may_leave_from(table, plane)):
        yield Remark.on(
            plane, f"{plane} has fired. Leaving counts {f'from turn {due}' if due > table.turn else 'now'}."
        )
