"""What players forget, brought up at the right moment."""

from collections.abc import Iterator

from companion.rules import turns
from companion.rules.pieces import Plane
from companion.rules.squadron import orders, owing, sequence, sheet, unwritten, victory
from companion.rules.squadron.aircraft import inches
from companion.rules.squadron.flight import Pitch
from companion.rules.squadron.sheet import FIRE, ORDERS
from companion.rules.table import Table
from companion.rules.turns import names
from companion.rulesets.base import Button, Cue, Prompt
from companion.rulesets.mission_prompts import mission_prompts

_ATTACKS = {"fire": "Fire", "aa": "Fire AA", "bomb": "Bomb", "torpedo": "Torpedo"}


def prompts(table: Table) -> Iterator[Prompt]:
    yield from _phase(table)
    for plane in table.planes:
        if orders.must_stall(table, plane):
            yield Prompt(
                f"{plane} has stalled at level {sheet.level(plane)}.", (Button("Roll", "stall", plane.number),)
            )
        elif plane.destroyed:
            yield from _last_attacks(table, plane)
        elif table.phase == FIRE and orders.in_play(table, plane) and not sheet.has_moved(table, plane):
            yield from _unfinished(table, plane)
    for one, other in unwritten.unexplained_gaps(table):
        buttons = tuple(Button(f"Order {plane}", "order", plane.number) for plane in (one, other))
        yield Prompt(f"{one} or {other} has changed level. Enter the order of either, and the other follows.", buttons)
    yield from mission_prompts(table)
    if sequence.fight_is_over(table):
        if victory.fought_out(table):
            yield Prompt("No aircraft has anything left to attack, so the fight ends with this turn.")
        else:
            yield Prompt("The fight ends with this turn.")


def _phase(table: Table) -> Iterator[Prompt]:
    if table.phase == ORDERS:
        if plane := orders.next_to_order(table):
            yield Prompt("Write your orders, in secret.", (Button(f"Order {plane}", "order", plane.number),))
        elif late := sequence.unordered(table):
            yield Cue(f"Still writing orders: {names(turns.seats_of(table, late))}.")
        else:
            yield Cue("All orders are in. Reveal them when the table is ready.")
    elif late_seats := sequence.not_ready(table):
        on_paper = [plane for plane in sequence.in_the_fight(table) if table.seat_of(plane).on_paper]
        if table.me not in late_seats:
            yield Cue(f"Waiting for {names(late_seats)}.")
        elif kept := [plane for plane in on_paper if table.controls(plane)]:
            yield Cue(f"Move, then attack if you can. The turn waits while you enter what {names(kept)} did.")
        elif len(late_seats) > 1:
            yield Cue("Move, then attack if you can. Tap Ready when done.")
        else:
            yield Cue("Move, then attack if you can. No one else is awaited.")
    elif table.scorekeeper and table.turn == 1 and not any(plane.records for plane in table.planes):
        yield Cue("Write orders on paper and show them. Enter any that climb, dive or loop; the rest need no tap.")


def _last_attacks(table: Table, plane: Plane) -> Iterator[Prompt]:
    if buttons := tuple(Button(_ATTACKS[action], action, plane.number) for action in owing.open_attacks(table, plane)):
        yield Prompt(f"Fire is simultaneous: {plane} may still attack this turn.", buttons)


def _unfinished(table: Table, plane: Plane) -> Iterator[Prompt]:
    """The prompt for an aircraft with no order: one that missed the reveal, or has a climb or a loop under way."""
    type, now, usual = plane.type, sheet.attitude(plane), sheet.standing_order(plane)
    start = sheet.before_moving(table, plane)
    if now.run_up:
        text = f"{plane} is {inches(type.whole('loop') - now.run_up)} short of its {usual.stunt.label}."
        quick = Button("Flew on level", "order", plane.number, usual._asdict(), at_once=True)
    elif now.climbs and sheet.level(plane) == start.level and not unwritten.has_made_a_run(table, plane):
        text = f"{plane} has had {now.climbs} of {type.whole('climb_turns')} climb orders."
        quick = Button("Climbed straight", "order", plane.number, {"pitch": Pitch.CLIMB, "turn": 0}, at_once=True)
    else:
        if table.on_phone(plane) and not unwritten.level_is_known(table, plane):
            default = "stays on the ground" if start.grounded else "flies straight and level"
            button = Button(f"Order {plane}", "order", plane.number)
            yield Prompt(f"{plane} had no order at the reveal. Unless it is given one, it {default}.", (button,))
        return
    yield Prompt(text, (quick, Button("Other order", "order", plane.number)))
