"""Made-up games, a made-up campaign and a made-up league, played through the real rules by the autopilot."""

import random
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from django.core.management import CommandParser
from django.urls import reverse
from django.utils import timezone

from companion.ledger import campaigns, fixtures, posting
from companion.ledger.book import read_book
from companion.ledger.league import enrolling, rounds, tonight
from companion.ledger.league.pilots import Pick
from companion.ledger.league.schedule import schedule_of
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
LEAGUE = "Sample league (made up)"
CALL_SIGNS = {"Ann": "Duchess", "Bo": "Bear", "Cy": "Sparks", "Dee": "Frost", "Ewa": "Comet"}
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


def _unused(name: str) -> str:
    names = (name if n == 1 else f"{name} {n}" for n in count(1))
    return next(each for each in names if not campaigns.campaign_called(each))


def _fight(game: Game, seed: int) -> None:
    play_to(game, FOUGHT_TO_TURN, {"leave", "plot", "control", "lock", "track", "tail", "drop-decoys"}, seed)
    finish(game)
    posting.post_game(game.pk, by="The demo")


def sample_campaign() -> Campaign:
    campaign = campaigns.create_campaign(_unused(NAME), COWBOYS.key)
    for player in PLAYERS:
        campaigns.enlist(campaign, *player)
    for seed in range(MISSIONS_PLAYED):
        _fight(fixtures.open_next_mission(campaign), seed)
    return campaign


def sample_league() -> Iterator[tuple[str, str]]:
    """A Swiss season with its first round played and its second drawn. Yields its path, and the personal links."""
    season = campaigns.create_campaign(_unused(LEAGUE))
    players = enrolling.enrol(season, CALL_SIGNS)
    picks = {player.pk: Pick(call_sign=CALL_SIGNS[player.name]) for player in players}
    mission = TOP_GUN.mission["mission-7"]
    occasion = rounds.Occasion(timezone.localdate(), TOP_GUN.key, mission)
    rounds.draw_swiss(season, occasion)
    for seed, meeting in enumerate(schedule_of(read_book(season)).meetings):
        if meeting.is_open:
            opening = tonight.Opening(TOP_GUN, mission, mission.forces, (), meeting.player.pk, picks, one_phone=True)
            game, _ = tonight.open_game(season, meeting, opening)
            _fight(game, seed)
    rounds.draw_swiss(season, occasion)
    yield "league", season.get_absolute_url()
    for player in players:
        yield f"league {player.name}", player.enrolment.get_absolute_url()


class Command(ClubCommand):
    help = "Add made-up games and a played campaign, and print a label and a path for each."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--league", action="store_true", help="Add a made-up league instead, with personal links.")

    def handle(self, *args: Any, league: bool = False, **options: Any) -> None:
        paths = sample_league() if league else [*sample_games(), ("campaign", sample_campaign().get_absolute_url())]
        for label, path in paths:
            self.stdout.write(f"{label}\t{path}")
