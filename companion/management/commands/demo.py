"""Made-up games and a made-up campaign, played through the real rules by the autopilot."""

import random
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from django.urls import reverse

from companion.ledger import campaigns, fixtures, posting
from companion.management.base import ClubCommand
from companion.models import Campaign, Game
from companion.models.game import new_token
from companion.play import autopilot, store, undo
from companion.play.perform import Command as Order
from companion.play.perform import perform
from companion.play.setup import start_game
from companion.play.writing import writing
from companion.rules.lineup import deal_seats
from companion.rules.topgun.missions import US, USSR
from companion.rulesets import RULESETS
from companion.rulesets.topgun import TOP_GUN
from companion.rulesets.topgun.campaign import COWBOYS

NAME = "Sample campaign (made up)"
PLAYERS = (
    ("Player A", US, "Cowboy"),
    ("Player B", US, "Jinx"),
    ("Player C", USSR, "Anvil"),
    ("Player D", USSR, "Sable"),
)
SHOWN_IN_TURN, FOUGHT_TO_TURN, MISSIONS_PLAYED = 3, 12, 3
# Left to itself the autopilot would wander off the map, or give the hidden MiG away.
STAY = {"leave", "appear"}


def play_to(game: Game, turn: int, avoid: Container[str] = (), seed: int = 1) -> Game:
    """Play until the given turn begins, stopping short of the game's end. The same seed gives the same game."""
    rng = random.Random(seed)
    with writing():
        Game.objects.filter(pk=game.pk).update(secret=f"sample {seed}")
        while store.find_game(game.pk).turn < turn:
            entry = autopilot.step(game.pk, rng, avoid)
            if store.find_game(game.pk).over:
                undo.undo(game.pk, 1, entry.key)
                break
        Game.objects.filter(pk=game.pk).update(secret=new_token())
    return game


def finish(game: Game) -> None:
    rng = random.Random(0)
    with writing():
        perform(game.pk, 1, Order("end"))
        while not store.find_game(game.pk).over:
            autopilot.step(game.pk, rng)


def seat_path(game: Game, number: int = 1) -> str:
    return game.seats.get(number=number).get_absolute_url()


def sample_games() -> Iterator[tuple[str, str]]:
    mission = TOP_GUN.mission["mission-5"]
    forces = [replace(entry, name="Ghost") if entry.options.get("hidden") else entry for entry in mission.forces]
    game = start_game(TOP_GUN, mission, forces, seats=deal_seats(mission.sides, {}))
    play_to(game, SHOWN_IN_TURN, {*STAY, "declare", "tail"})
    yield "topgun american", seat_path(game, 1)
    yield "topgun soviet", seat_path(game, 2)

    big = play_to(start_game(TOP_GUN, TOP_GUN.mission["cowboys-4"]), SHOWN_IN_TURN, STAY)
    yield "topgun big", seat_path(big)
    yield "topgun big sheets", reverse("print-for-game", args=[big.pk, "sheets", "pdf"])

    for key, ruleset in RULESETS.items():
        for starter in [mission for mission in ruleset.missions if mission.ours and ruleset is not TOP_GUN][:1]:
            yield key, seat_path(play_to(start_game(ruleset, starter), SHOWN_IN_TURN, STAY))


def sample_campaign() -> Campaign:
    names = (NAME if n == 1 else f"{NAME} {n}" for n in count(1))
    name = next(name for name in names if not campaigns.campaign_called(name))
    campaign = campaigns.create_campaign(name, COWBOYS.key)
    for player in PLAYERS:
        campaigns.enlist(campaign, *player)
    for seed in range(MISSIONS_PLAYED):
        game = play_to(
            fixtures.open_next_mission(campaign),
            FOUGHT_TO_TURN,
            {"leave", "plot", "control", "lock", "track", "tail", "drop-decoys"},
            seed,
        )
        finish(game)
        posting.post_game(game.pk, by="The demo")
    return campaign


class Command(ClubCommand):
    help = "Add made-up games and a played campaign, and print a label and a path for each."

    def handle(self, *args: Any, **options: Any) -> None:
        for label, path in [*sample_games(), ("campaign", sample_campaign().get_absolute_url())]:
            self.stdout.write(f"{label}\t{path}")
