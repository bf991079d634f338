"""A random player that obeys the rules. It plays the demo's games, and exercises every game in tests and benchmarks."""

import random
from collections.abc import Container, Iterator
from typing import Any

from companion.models import LogEntry
from companion.play import store
from companion.play.perform import Command, actions_for, perform
from companion.rules import engine
from companion.rules.bandits import grade_of
from companion.rules.dice import Dice, RollNeeded
from companion.rules.pieces import Plane
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.view import view_for
from companion.rulesets.base import Action
from companion.rulesets.fields import Chips, ManyChips, Text, Toggle

TRIES = 300
KEEP_DEFAULT = 0.7


class Stuck(Exception):
    """No seat can do anything, yet the game is not over."""


def offers(rules: str, view: Table) -> Iterator[tuple[Action, Plane | None]]:
    for rule, plane in engine.offers(view):
        yield actions_for(rules)[rule.key], plane


def fill_in(action: Action, view: Table, plane: Plane | None, rng: random.Random) -> dict[str, Any]:
    """Random choices for a form, made field by field as a player would, since each tap may bring further fields."""
    choices: dict[str, Any] = {}
    while True:
        fields = action.form(choices, view, plane).fields
        name = next((name for name in fields if name not in choices), None)
        if name is None:
            return choices
        choices[name] = choose_value(fields[name], rng)


def choose_value(field: Any, rng: random.Random) -> Any:
    if isinstance(field, Text):
        return field.initial or "a note"
    if field.initial is not None and rng.random() < KEEP_DEFAULT:
        return field.initial
    if isinstance(field, Toggle):
        return rng.random() < 0.5
    assert isinstance(field, Chips)
    allowed = [choice.value for choice in field.choices if not choice.forbidden]
    if isinstance(field, ManyChips):
        return rng.sample(allowed, rng.randint(min(1, len(allowed)), len(allowed)))
    return rng.choice(allowed) if allowed else ""


def choose(rules: str, table: Table, rng: random.Random, avoid: Container[str] = ()) -> tuple[int, Command]:
    """A seat and a command that the rules will accept from it, other than the actions in `avoid`."""
    views = [view_for(table, seat) for seat in table.seats if not (seat.on_paper or grade_of(table, seat.number))]
    offered = ((view, action, plane) for view in views for action, plane in offers(rules, view))
    open_now = [(view, action, plane) for view, action, plane in offered if action.weight and action.key not in avoid]
    weights = [action.weight for _, action, _ in open_now]
    for _ in range(TRIES if open_now else 0):
        (place,) = rng.choices(range(len(open_now)), weights)
        view, action, plane = open_now[place]
        # If it is refused, the rarer actions get their chance.
        weights[place] /= 2
        choices = fill_in(action, view, plane, rng)
        form = action.form(choices, view, plane)
        if not form.is_valid():
            continue
        try:
            action.apply(view, plane, Dice(), form.choices())
        except Refusal:
            continue
        except RollNeeded:
            pass
        assert view.me is not None
        return view.me.number, Command(action.key, plane.number if plane else 0, choices, roll_for_me=True)
    raise Stuck(f"Nothing can be done in turn {table.turn}, phase {table.phase!r}.")


def step(game_id: str, rng: random.Random, avoid: Container[str] = ()) -> LogEntry:
    """Take one action. The dice follow from the game's secret: fix that too for a repeatable game."""
    game = store.find_game(game_id)
    return perform(game_id, *choose(game.rules, store.load(game), rng, avoid))
