"""The seats that the app flies in a stored game: their turn to act, their dice, and handing a seat to them.

A bandit thinks with no lock held. What it decides is written only if the game has not changed meanwhile.
"""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from companion.models import Game, LogEntry
from companion.models.game import new_token
from companion.models.log import BY_THE_BANDIT
from companion.play import log, seats, store
from companion.play.perform import Applied, Stale, actions_for, already_done, check_open, commit, label_of
from companion.play.rows import changes_between
from companion.play.writing import writing
from companion.rules import bandits, engine
from companion.rules.command import Command
from companion.rules.dice import Dice, RollNeeded
from companion.rules.refusals import Refusal
from companion.rules.table import Table

# The commands of one request, which are enough for the whole answer of a few planes.
MOST_AT_A_TIME = 6
# More planes than this think only when nudged, in a lane that gives way to other tables' taps.
MOST_PLANES_IN_A_TAP = 3
AWAIT_DICE, ROLL = "await-dice", "bandit-roll"
logger = logging.getLogger(__name__)


@dataclass
class _Thought:
    """Whether this process has found that the bandits have nothing to do."""

    at_rest: bool = False


@lru_cache(maxsize=256)
def _thought(game_id: str, stamp: str, seated: object) -> _Thought:
    """Seats change without a new stamp, and a bandit waits for some kinds of seat and not for others."""
    return _Thought()


def answer_if_quick(game_id: str, view: Table) -> bool:
    """Answer within a player's own request, if the bandits have few planes. Return whether they were asked."""
    numbers = bandits.grades(view)
    if not numbers or sum(plane.seat in numbers for plane in view.flying) > MOST_PLANES_IN_A_TAP:
        return False
    answer(game_id)
    return True


def answer(game_id: str) -> bool:
    """Let the game's bandits act, a few commands at most, and return whether they may have more to do.

    It is safe to call at any time, from any number of requests at once.
    """
    for _ in range(MOST_AT_A_TIME):
        game, table, *_ = store.visit(game_id, "")
        thought = _thought(game.id, game.stamp, table.seats)
        if thought.at_rest or game.posted or not _act(game, table):
            thought.at_rest = True
            return False
    return True


def _act(game: Game, table: Table) -> bool:
    """Take the bandits' next step, and return whether there was one."""
    seat, command = _next_command(game, table) or (0, None)
    if command is None:
        return _await_dice(game, table, seat, "")
    try:
        result = _play(game, table, seat, command, Dice(secret="" if bandits.players_roll(table) else game.secret))
    except RollNeeded:
        return _await_dice(game, table, seat, _as_told(game, table, seat, command))
    except Refusal:
        # The host can still go on without it.
        logger.exception("The bandit's %s was refused in game %s.", command.action, game.id)
        return False
    _write_if_unchanged(game, table, result, seat, command.action, command.plane)
    return True


def _next_command(game: Game, table: Table) -> tuple[int, Command] | None:
    return bandits.next_command(bandits.await_dice(table, ""), game.secret)


def _target_of(command: Command) -> int:
    target = command.choices.get("target")
    return target if isinstance(target, int) else 0


def _as_told(game: Game, table: Table, seat: int, command: Command) -> str:
    """Return what the players are asked to roll for, such as "MiG A: Fire at Maverick"."""
    view = engine.view(table, seat)
    plane, target = view.find_plane(command.plane), view.find_plane(_target_of(command))
    words = actions_for(game.rules)[command.action].title(view, plane) + (f" at {target}" if target else "")
    return f"{plane}: {words}" if plane else words


def _play(game: Game, table: Table, seat: int, command: Command, dice: Dice) -> Applied:
    after = engine.step(bandits.await_dice(table, ""), seat, command, dice)
    view = engine.view(table, seat)
    label = label_of(actions_for(game.rules)[command.action], view, view.find_plane(command.plane))
    return Applied(table=after, rolls=dice.rolls, label=label, target=_target_of(command))


def _await_dice(game: Game, table: Table, seat: int, label: str) -> bool:
    """Put on the table what the bandit waits to roll for, or that it waits no more. Return whether that is news."""
    if bandits.dice_awaited(table) == label:
        return False
    result = Applied(table=bandits.await_dice(table, label), rolls=[], label="The bandit's dice", target=0)
    _write_if_unchanged(game, table, result, seat, AWAIT_DICE)
    return True


def _write_if_unchanged(seen: Game, before: Table, result: Applied, seat: int, action: str, plane: int = 0) -> None:
    with writing():
        game = store.find_game(seen.id, lock=True)
        if game.stamp == seen.stamp and store.load(game).seats == before.seats:
            commit(game, before, result, seat=seat, action=action, plane=plane, key=new_token(), asked=BY_THE_BANDIT)


def try_dice(game_id: str, seat: int | None, dice: Dice) -> tuple[Game, Table, Applied]:
    """Return the game and table as they stand, and what the awaited command does with these dice. Nothing is stored.

    Raises RollNeeded while any are missing.
    """
    game, table, *_ = store.visit(game_id, "")
    check_open(game, engine.view(table, seat))
    due = _next_command(game, table) if bandits.dice_awaited(table) else None
    # Its name is all that the players have been told, so no other command may be tried.
    if due is None or _as_told(game, table, *due) != bandits.dice_awaited(table):
        raise Stale("The bandit is not waiting for any dice. Nothing was changed.")
    return game, table, _play(game, table, *due, dice)


def roll(game_id: str, seat: int | None, rolls: Mapping[str, int], roll_for_me: bool, key: str, awaited: str) -> None:
    """Roll for the bandit. It is the player's own action in the log, so a mistaken total can be undone by itself.

    `awaited` names the command for which the dice pad was drawn. Raises Refusal, or RollNeeded.
    """
    game = store.find_game(game_id)
    if already_done(game, seat, key, ROLL):
        return
    game, before, result = try_dice(game_id, seat, Dice(rolls, game.secret if roll_for_me else ""))
    with writing():
        locked = store.find_game(game_id, lock=True)
        if already_done(locked, seat, key, ROLL):
            return
        if locked.stamp != game.stamp or awaited != bandits.dice_awaited(before):
            raise Stale("The game has moved on since those dice were asked for. Nothing was changed.")
        commit(locked, before, result._replace(label="The bandit's dice"), seat=seat, action=ROLL, key=key)


def hand_over(game_id: str, number: int, grade: str) -> None:
    """Give a seat to the bandit, turning out its phone, or with no grade free it for a player again."""
    with seats.changing(game_id, number) as (game, row):
        before = store.load(game)
        if grade == bandits.grade_of(before, number):
            return
        if game.posted:
            raise Refusal("This game is in the ledger. An organiser must reopen it before it can change.")
        if grade and row.host:
            raise Refusal("The host's seat needs a player. Make another player the host first.")
        after = bandits.hand_over(bandits.await_dice(before, ""), Dice(), number, grade)
        row.on_paper = False
        seats.vacate(row)
        _write_and_tell(game, before, after)


def let_players_roll(game_id: str, wanted: bool) -> None:
    with writing():
        game = store.find_game(game_id, lock=True)
        before = store.load(game)
        if wanted != bandits.players_roll(before) and not game.posted:
            text = f"The {'players roll' if wanted else 'app rolls'} the bandit's dice."
            _write_and_tell(game, before, bandits.let_players_roll(before, wanted).announce(text))


def _write_and_tell(game: Game, before: Table, after: Table) -> LogEntry:
    """Like any change of seats, it is not part of play and Undo passes over it."""
    store.write(game, changes_between(before, after))
    told, *others = after.lines
    return log.notice(game, replace(store.load(game), lines=tuple(others)), told.text)
