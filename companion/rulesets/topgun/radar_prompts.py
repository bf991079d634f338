"""What the radar has found, brought to the players: the set-up, missing plots, shots, locks, tails and threats."""

from collections.abc import Iterator

from django.utils.html import format_html

from companion.rules.charts import Value
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import combat, hazards, radar, sequence, sheet, tailing
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import findings, holds, moving, setting_up, shots, where
from companion.rules.topgun.positions.shots import Found
from companion.rules.topgun.sheet import DECOYS, FLY, PLOT, SET_UP, SHAKEN, TAIL
from companion.rules.turns import names
from companion.rulesets.base import IN_A_RUN, Aside, Button, Cue, Prompt
from companion.rulesets.topgun import radar_notes
from companion.rulesets.topgun.radar_notes import WEAPONS
from companion.rulesets.topgun.radar_shots import chance_in_words

# The rest are behind Fire on the plane's card.
MOST_SHOTS, MOST_OFFERS = 4, 3
_DROPS = {"chaff": "Drop chaff", "flares": "Drop a flare", "both": "Drop both"}


def phase(table: Table) -> list[Prompt]:
    """How the phase stands, where the radar has other words for that than the usual ones."""
    if table.phase == SET_UP:
        return list(_set_up(table))
    if missing := [plane for plane in where.unmoved(table) if plane not in sequence.missed_the_reveal(table)]:
        return [_missing_plots(table, missing)]
    if not where.judged(table):
        return []
    if table.phase == FLY or (sequence.everyone_readies(table) and table.me in sequence.not_ready(table)):
        return [Cue("Move the miniatures as shown.")]
    return []


def _set_up(table: Table) -> Iterator[Prompt]:
    late = sequence.not_ready(table)
    if table.me not in late and late:
        yield Cue(f"Waiting for {names(late)} to accept the places.")
    elif objections := setting_up.objections(table):
        yield Cue(" ".join(objections))
    elif setting_up.in_mid_game(table):
        yield Cue("Tap each plane on the radar, and move it to where its miniature stands.")
    else:
        yield Cue("Stand the miniatures as shown, or tap a plane to move it.")


def next_to_move(table: Table) -> Plane | None:
    """The seat's next plane whose plot the radar still needs, in tailing order."""
    tails = tailing.tails_at(table)
    own = [plane for plane in where.unmoved(table) if table.controls(plane)]
    return min(own, key=lambda plane: tailing.wave_of(plane.number, tails), default=None)


def _missing_plots(table: Table, missing: list[Plane]) -> Prompt:
    plane = next_to_move(table)
    if plane is None:
        whose = names(missing) if len(missing) <= MOST_OFFERS else f"{len(missing)} planes"
        return Cue(f"The radar is waiting for the {'plot' if len(missing) == 1 else 'plots'} of {whose}.")
    if any(each.record(where.MOVE, table.turn) for each in table.planes):
        text = f"The radar needs {'one more plot' if len(missing) == 1 else f'{len(missing)} more plots'}."
    else:
        text = "Once the dice are shown, enter each plot."
    return Prompt(text, (Button(f"Plot {plane}", "plot", plane.number, {IN_A_RUN: 1}),))


def control_words(table: Table, plane: Plane) -> str:
    """Why the plane must roll for control."""
    if not where.tracked(table):
        return f"{plane} was in the near collision too."
    hazard = findings.hazard_to(table, plane)
    if hazard is None or hazard[0] != hazards.cause_owed(plane):
        return f"{plane} must roll for a near collision."
    cause, other = hazard
    return (
        f"{plane} is in the jet wash of {other}." if cause == hazards.WASH else f"{plane} nearly collides with {other}."
    )


def found(table: Table) -> Iterator[Prompt]:
    """All that the positions offer to this seat's planes, or threaten them with."""
    own = [plane for plane in table.planes if table.controls(plane)]
    if table.phase == PLOT and where.tracked(table):
        for plane in own:
            yield from _risky_plot(table, plane)
            yield from _tails(table, plane)
    if not (own and where.judged(table)):
        return
    threats = _threats(table, own)
    for plane in own:
        yield from _shots(table, plane)
        yield from _decoys(table, plane, threats.get(plane.number, []))
        yield from _locks(table, plane)
        yield from _tails(table, plane)
    for plane in own if radar_notes.are_prompts(table) else ():
        # These are no Remarks, which would follow a plane's shots into the dock.
        if notes := radar_notes.notes(table, plane):
            yield Prompt(f"{plane}. {notes}")


def _risky_plot(table: Table, plane: Plane) -> Iterator[Prompt]:
    plot = sheet.plot_of(plane, table.turn)
    ahead = moving.outlook(table, plane, plot) if plot else None
    if ahead and (ahead.peak or ahead.edge):
        fate = f"into the terrain at {ahead.peak.hex}" if ahead.peak else "off the mat"
        yield Aside(f"Your plot takes {plane} {fate}.", (Button("Change it", "plot", plane.number),))


def _shots(table: Table, plane: Plane) -> Iterator[Prompt]:
    if not radar_notes.may_shoot(table, plane):
        return
    declares = combat.may_declare(table, plane)
    if allowed := [each for each in radar_notes.survey(table, plane)[0] if not each.objection]:
        buttons = tuple(_shot_button(table, plane, each, declares) for each in allowed[:MOST_SHOTS])
        if plane.destroyed:
            yield Prompt(f"Fire is simultaneous: {plane} still has its shot.", buttons)
        elif order := combat.order_to_hold_fire(table, plane):
            yield Prompt(f"{plane} can stand ready, and fire if a {order.enemy} does.", buttons)
        else:
            yield Prompt(f"{plane} has a shot.", buttons)


def _shot_button(table: Table, plane: Plane, shot: Found, declares: bool) -> Button:
    choices: dict[str, Value] = {"target": shot.aim.target}
    weapon = "Fire"
    if sheet.school(table) > School.FLIGHT:
        choices["weapon"], weapon = str(shot.aim.weapon), WEAPONS[Weapon(shot.aim.weapon)]
    target, decoy, odds = table.plane(shot.aim.target), Weapon(shot.aim.weapon).decoy, chance_in_words(shot.quote)
    if shot.quote.chance == 1 and decoy and target.count(decoy) and not target.record(DECOYS, table.turn):
        odds += f", but for {combat.DECOY_WORDS[decoy]}"
    label = format_html("{} at {} <small>{}</small>", weapon, target.name, odds)
    return Button(label, "declare" if declares else "fire", plane.number, choices, at_once=declares)


def _threats(table: Table, own: list[Plane]) -> dict[int, list[tuple[Plane, Found]]]:
    """The missiles that could be fired at each plane, while decoys can still be chosen against them."""
    threats: dict[int, list[tuple[Plane, Found]]] = {}
    sides = {plane.side for plane in own if combat.may_commit_decoys(table, plane)}
    for enemy in table.planes:
        for shot in shots.survey(table, enemy, guns=False)[0] if sides - {enemy.side} else ():
            if not shot.objection:
                threats.setdefault(shot.aim.target, []).append((enemy, shot))
    return threats


def _decoys(table: Table, plane: Plane, threats: list[tuple[Plane, Found]]) -> Iterator[Prompt]:
    if not combat.may_commit_decoys(table, plane):
        return
    if record := plane.record(DECOYS, table.turn):
        keep = Button("Keep it", "decoys", plane.number, {"decoys": "none"}, True)
        yield Aside(f"{plane} will drop {combat.DECOY_WORDS[record.data['choice']]}.", (keep,))
        return
    wanted = {Weapon(shot.aim.weapon).decoy for _, shot in threats}
    useful = [choice for choice in combat.decoy_choices(plane) if choice in _DROPS]
    useful = [choice for choice in useful if wanted >= set(combat.DECOY_CHOICES[choice])]
    if useful:
        worst = sorted(threats, key=lambda threat: -threat[1].quote.chance)[:MOST_OFFERS]
        missiles = [f"{enemy}'s {WEAPONS[Weapon(shot.aim.weapon)]} ({shot.quote.percent})" for enemy, shot in worst]
        buttons = (Button(_DROPS[choice], "decoys", plane.number, {"decoys": choice}, True) for choice in useful)
        yield Prompt(f"{plane} is open to {names(missiles)}.", tuple(buttons))


def _locks(table: Table, plane: Plane) -> Iterator[Prompt]:
    """Locks that there is room for are taken at the turn's end, so a tap is needed only to choose otherwise."""
    taken, others = radar_notes.lock_offers(table, plane)
    if not others or plane.marker(SHAKEN):
        return
    held = radar.locks_to_give_up(table, plane)
    # With two locks, the form asks which to give up.
    drop: dict[str, Value] = {"drop": held[0].number} if len(held) == 1 else {}
    buttons = tuple(
        Button(f"Lock {enemy}", "lock", plane.number, {"target": enemy.number, **drop}, at_once=len(held) < 2)
        for enemy in others[:MOST_OFFERS]
    )
    text = f"{plane} could lock on to another." if taken else f"{plane} could give up a lock for another."
    yield Aside(text, buttons)


def _tails(table: Table, plane: Plane) -> Iterator[Prompt]:
    if plane.marked(TAIL) and (others := holds.tails_on_offer(table, plane)[:MOST_OFFERS]):
        buttons = (Button(f"Tail {enemy}", "tail", plane.number, {"target": enemy.number}, True) for enemy in others)
        yield Aside(f"{plane} could tail another.", tuple(buttons))
