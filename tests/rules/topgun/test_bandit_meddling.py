"""A player who plots at random, moves miniatures and overrules the radar never gets the bandit refused or stuck."""

from contextlib import suppress
from random import Random

import pytest

from companion.rules import engine
from companion.rules.engine import Command
from companion.rules.refusals import Refusal
from companion.rules.topgun import legal, sheet
from companion.rules.topgun.positions import findings, where
from tests.rules.topgun.bandit_games import Solo

EVERY_OPTION = ("skill", "bailing", "elevation", "terrain", "victim_chooses", "both_land", "printed_charts")
TURNS = 6


def meddling(view, luck):
    plane, other = luck.choices(view.planes, k=2)
    near = where.position_of(other) or where.mat_of(view).middle.facing(0)
    place = near.hex_at((0, 2 * luck.randint(-4, 4))).facing(near.facing + luck.choice((0, 0, 1, 3)))
    kind = luck.choice(list(findings.FINDINGS))
    finding = {"kind": kind, "holds": luck.random() < 0.7, "target": 0 if kind == sheet.CONTROL else other.number}
    return luck.choice(
        [
            Command("place", 0, {"target": plane.number, "at": str(place)}),
            Command("overrule", 0, {"subject": plane.number, **finding}),
            Command("mark-terrain", 0, {"at": str(place.hex), "height": luck.randint(1, 6)}),
            Command("appear", plane.number),
            Command("next", force=True),
        ]
    )


def fair_play(view, luck):
    """What the player owes or may do, and last the tap that moves the game on."""
    for debt in view.rulebook.owed(view):
        if debt.plane and view.controls(debt.plane):
            choices = {"control": {"cause": "collision"}, "recover": {"speed": 1}, "choose-damage": {"lose_r": True}}
            yield Command(debt.action, debt.plane.number, choices.get(debt.action, {}))
    yield from (Command("hint", plane.number) for plane in view.planes if view.controls(plane))
    for kind, commands in ((sheet.PLOT, legal.plots(view)), (sheet.SHOT, legal.shots(view))):
        open_now = [each for each in commands if not view.plane(each.plane).record(kind, view.turn)]
        yield from luck.sample(open_now, min(1, len(open_now)))
    yield Command("next")


def play_fair(game, seat, luck):
    for command in fair_play(engine.view(game.table, seat), luck):
        with suppress(Refusal):
            return game.step(seat, command)
    raise AssertionError(f"Nobody can act: {game.log[-500:]}")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("mission", "switches"),
    [("mission-2", ()), ("mission-4", ("victim_chooses",)), ("mission-5", ("skill",)), ("mission-6", EVERY_OPTION)],
)
def test_the_bandit_is_never_refused_and_never_holds_the_game_up(mission, switches, seed):
    luck, player = Random(f"{mission} {seed}"), 1 + seed % 2
    game = Solo(mission, *switches, grades={3 - player: luck.choice(["ace", "rookie"])}, secret=str(seed)).begin()
    while not game.answer().table.over and game.table.turn <= TURNS:
        if luck.random() < 0.4:
            with suppress(Refusal):
                game.step(player, meddling(engine.view(game.table, player), luck))
        else:
            play_fair(game, player, luck)
    assert game.did("plot")
    assert not any(command.force for command in game.done)
