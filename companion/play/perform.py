"""The one way in which an action changes a stored game: the engine's step, inside a lock, with its log entry."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from companion.models import Game, LogEntry
from companion.models.game import new_token
from companion.play import clock, log, seats, store
from companion.play.rows import changes_between, planes_in
from companion.play.writing import writing
from companion.rules import engine
from companion.rules.dice import Dice, Roll
from companion.rules.pieces import Plane
from companion.rules.refusals import NotAllowed as NotAllowed
from companion.rules.refusals import NotFound as NotFound
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rulesets import RULESETS
from companion.rulesets.base import Action
from companion.rulesets.common import actions_of
from companion.rulesets.forms import ActionForm, as_query

# What a form posts besides its choices. These may differ between a request and its repeat.
_ENVELOPE = ("csrfmiddlewaretoken", "was-")


class KeyUsed(NotAllowed):
    """The request's key has already saved something else."""


class Stale(Refusal):
    """The form was drawn for another turn or phase."""


class Invalid(Refusal):
    def __init__(self, form: ActionForm) -> None:
        super().__init__(form.complaints)


@dataclass(frozen=True)
class Command:
    """What a phone asks for, with `choices` as its form posts them.

    `rolls` are the players' own dice; with `roll_for_me` the app rolls any others.
    """

    action: str
    plane: int = 0
    choices: Mapping[str, Any] = field(default_factory=dict)
    rolls: Mapping[str, int] = field(default_factory=dict)
    roll_for_me: bool = False
    force: bool = False
    key: str = field(default_factory=new_token)
    # The moment for which the form was drawn; empty skips the check.
    moment: str = ""


def _digest_of(command: Command) -> str:
    """Return a digest of all that the command asks for, by which a repeat is told from another use of its key."""
    choices = {name: values for name, values in as_query(command.choices).lists() if not name.startswith(_ENVELOPE)}
    asked = [command.plane, choices, dict(command.rolls), command.roll_for_me, command.force, command.moment]
    return hashlib.sha256(json.dumps(asked, sort_keys=True, default=str).encode()).hexdigest()


def moment_of(table: Table) -> str:
    """The turn and phase as text. A count of actions would make two players plotting at once refuse each other."""
    return f"{table.turn}.{table.phase}"


@cache
def actions_for(rules: str) -> Mapping[str, Action]:
    return actions_of(RULESETS[rules])


def subject_of(game: Game, view: Table, command: Command) -> tuple[Action, Plane | None]:
    """The action and plane that a command names, if `view.me` may take that action now."""
    return _subject_of(game.rules, view, command, game.posted)


def _subject_of(rules: str, view: Table, command: Command, posted: bool) -> tuple[Action, Plane | None]:
    rule, plane = engine.find_rule(view, command.action, command.plane)
    _check_open(view, posted)
    if command.moment not in ("", moment_of(view)) and not rule.any_time:
        raise Stale(f"The game has moved on, and is now in turn {view.turn}. Nothing was changed.")
    engine.check_allowed(view, rule, plane)
    return actions_for(rules)[rule.key], plane


def check_open(game: Game, view: Table) -> None:
    _check_open(view, game.posted)


def _check_open(view: Table, posted: bool) -> None:
    engine.check_seated(view)
    if posted:
        raise NotAllowed("This game is in the ledger. An organiser must reopen it before it can change.")


class Applied(NamedTuple):
    """What a command did. `label` names the action without its choices, and `target` is a plane's number or 0."""

    table: Table
    rolls: list[Roll]
    label: str
    target: int


def play_command(
    rules: str, table: Table, seat: int | None, command: Command, secret: str, posted: bool = False
) -> Applied:
    """Read a phone's command with its form, and step the engine. Nothing is stored."""
    view = engine.view(table, seat)
    action, plane = _subject_of(rules, view, command, posted)
    form = action.form(command.choices, view, plane)
    if not form.is_valid():
        raise Invalid(form)
    dice = Dice(command.rolls, secret if command.roll_for_me else "")
    after = engine.step(table, seat, engine.Command(action.key, command.plane, form.choices(), command.force), dice)
    target = form.cleaned_data.get("target")
    return Applied(
        table=after,
        rolls=dice.rolls,
        label=label_of(action, view, plane),
        target=target if isinstance(target, int) else 0,
    )


def label_of(action: Action, view: Table, plane: Plane | None) -> str:
    return action.title(view, plane) + (f" ({plane})" if plane else "")


def perform(game_id: str, seat: int | None, command: Command) -> LogEntry:
    """Do what a seat asks, wholly or not at all. Raises Refusal, or RollNeeded while dice are missing."""
    asked = _digest_of(command)
    with writing():
        game = store.find_game(game_id, lock=True)
        # Before validating: the retry of a last missile would otherwise be refused for having none left.
        if earlier := already_done(game, seat, command.key, command.action, asked):
            return earlier
        before = store.load(game)
        result = play_command(game.rules, before, seat, command, game.secret, game.posted)
        return commit(
            game, before, result, seat=seat, action=command.action, plane=command.plane, key=command.key, asked=asked
        )


def commit(
    game: Game,
    before: Table,
    result: Applied,
    *,
    seat: int | None,
    action: str,
    key: str,
    plane: int = 0,
    asked: str = "",
) -> LogEntry:
    """Write the rows and the entry of a step that was taken from `before`. Call it with the game locked."""
    result = result._replace(table=seats.seat_newcomers(game, result.table))
    changes = changes_between(before, result.table)
    store.write(game, changes)
    clock.follow(game, before, result.table)
    return log.append(
        game=game,
        before=before,
        after=result.table,
        lines=result.table.lines,
        key=key,
        asked=asked,
        kind=LogEntry.Kind.ACTION,
        seat=seat,
        action=action,
        label=result.label,
        dice=[list(roll) for roll in result.rolls],
        changes=changes,
        planes=sorted(planes_in(changes) | {plane, result.target} - {0}),
        told_secret=result.table.secret_told,
    )


def already_done(game: Game, seat: int | None, key: str, action: str = "", asked: str = "") -> LogEntry | None:
    """Return the entry that this very request has already made, if any. Raises KeyUsed if its key made another."""
    if earlier := log.with_key(game, key):
        if (earlier.seat, earlier.action) != (seat, action):
            raise KeyUsed("That request's key has been used for something else. Open the form again.")
        # Entries from release 0.1.0 have no digest.
        if asked and earlier.asked and asked != earlier.asked:
            raise KeyUsed("This form was sent before with other choices, and those were saved. These were not.")
        return earlier
    return None


def is_request_key(text: str) -> bool:
    return bool(re.fullmatch(r"[\w-]{1,64}", text, re.ASCII))


def key_is_used(game_id: str, seat: int | None, key: str) -> bool:
    """Return whether a request from this seat with this key has been saved."""
    return seat is not None and LogEntry.objects.filter(game=game_id, seat=seat, key=key).exists()
