"""The one way in which an action changes a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from companion.models import Game, LogEntry
from companion.models.game import new_token
from companion.play import log, store
from companion.play.rows import changes_between, planes_in
from companion.play.secrets import seat_numbered, view_for
from companion.play.writing import writing
from companion.rules.dice import Dice
from companion.rules.pieces import Plane
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rulesets import RULESETS
from companion.rulesets.base import Action
from companion.rulesets.common import actions_of
from companion.rulesets.forms import ActionForm


class NotFound(Refusal):
    """No such action or plane. A hidden plane gets exactly this answer too."""


class NotAllowed(Refusal):
    """The seat may not do this, now or for that plane."""


class Stale(Refusal):
    """The form was drawn for another turn or phase."""


class Invalid(Refusal):
    def __init__(self, form: ActionForm) -> None:
        super().__init__(" ".join(str(message) for messages in form.errors.values() for message in messages))


@dataclass(frozen=True)
class Command:
    """What a seat asks for. `rolls` are the players' own dice; with `roll_for_me` the app rolls any others."""

    action: str
    plane: int = 0
    choices: Mapping[str, Any] = field(default_factory=dict)
    rolls: Mapping[str, int] = field(default_factory=dict)
    roll_for_me: bool = False
    force: bool = False
    key: str = field(default_factory=new_token)
    # The moment for which the form was drawn; empty skips the check.
    moment: str = ""


def moment_of(table: Table) -> str:
    """Turn and phase, not a count of actions: two players plotting at once must not refuse each other."""
    return f"{table.turn}.{table.phase}"


@cache
def actions_for(rules: str) -> Mapping[str, Action]:
    return actions_of(RULESETS[rules])


def subject_of(game: Game, view: Table, command: Command) -> tuple[Action, Plane | None]:
    """The action and plane that a command names, if `view.me` may take that action now."""
    action = actions_for(game.rules).get(command.action)
    plane = next((plane for plane in view.planes if plane.number == command.plane), None)
    if action is None or (plane is None and (command.plane or action.for_plane)):
        raise NotFound("There is no such action or plane in this game.")
    check_open(game, view)
    if command.moment not in ("", moment_of(view)) and not action.any_time:
        raise Stale(f"The game has moved on, and is now in turn {view.turn}. Nothing was changed.")
    if plane and not view.controls(plane):
        raise NotAllowed(f"{plane} is flown by {view.seat_of(plane).name}.")
    if not action.open_to(view, plane):
        raise NotAllowed("The game is over." if view.over else "That cannot be done just now.")
    return action, plane


def check_open(game: Game, view: Table) -> None:
    if view.me is None:
        raise NotAllowed("You are watching this game. Take a seat to play.")
    if game.posted:
        raise NotAllowed("This game is in the ledger. An organiser must reopen it before it can change.")


def perform(game_id: str, seat: int | None, command: Command) -> LogEntry:
    """Do what a seat asks, wholly or not at all. Raises Refusal, or RollNeeded while dice are missing."""
    with writing():
        game = store.find_game(game_id, lock=True)
        # Before validating: the retry of a last missile would otherwise be refused for having none left.
        if earlier := already_done(game, seat, command.key, command.action):
            return earlier
        before = store.load(game)
        view = view_for(before, seat_numbered(before, seat))
        action, plane = subject_of(game, view, command)
        form = action.form(command.choices, view, plane)
        if not form.is_valid():
            raise Invalid(form)

        dice = Dice(command.rolls, game.secret if command.roll_for_me else "", before, command.plane)
        after = action.apply(replace(before, me=view.me, forcing=command.force), plane, dice, form.choices())
        after = dice.counted(after if after.over else RULESETS[game.rules].settle(after))
        changes = changes_between(before, after)
        store.write(game, changes)
        target = form.cleaned_data.get("target")
        return log.append(
            *(game, before, after, after.lines),
            key=command.key,
            kind=LogEntry.Kind.ACTION,
            seat=seat,
            action=action.key,
            label=action.title(view, plane) + (f" ({plane})" if plane else ""),
            dice=[list(roll) for roll in dice.rolls],
            changes=changes,
            planes=sorted(planes_in(changes) | {command.plane, target if isinstance(target, int) else 0} - {0}),
            told_secret=after.secret_told,
        )


def already_done(game: Game, seat: int | None, key: str, action: str = "") -> LogEntry | None:
    for earlier in game.log.filter(key=key):
        if (earlier.seat, earlier.action) != (seat, action):
            raise NotAllowed("That request's key has been used for something else. Open the form again.")
        return earlier
    return None
