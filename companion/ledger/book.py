"""A whole campaign read at once, in five queries whatever its size. Every table and page is worked out from this."""

import datetime
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.ledger.names import rules_title
from companion.ledger.reports import DRAW, WIN, Flight, Report
from companion.models import Campaign, Pilot, Player, Result, Score, Sortie
from companion.play.writing import reading
from companion.rules.sources import Source, weakest


class Flown(NamedTuple):
    side: str
    outcome: str
    player_id: int | None
    pilot_id: int | None
    aircraft: str
    kills: int
    vp: int
    fate: str
    skill_points: int
    level: int | None
    plane: int


class Party(NamedTuple):
    """One side's part in a game."""

    side: str
    outcome: str
    vp: int
    sorties: list[Flown]


class Played(NamedTuple):
    id: int
    date: datetime.date
    title: str
    number: int
    rules: str
    stage: int
    state: str
    game_id: str | None
    # The weakest source among a posted game's VP.
    source: Source
    sorties: list[Flown]

    @property
    def name(self) -> str:
        return f"{self.title} ({self.number})" if self.number > 1 else self.title

    @property
    def rules_title(self) -> str:
        return rules_title(self.rules)

    @property
    def parties(self) -> list[Party]:
        sides: dict[str, list[Flown]] = defaultdict(list)
        for sortie in self.sorties:
            sides[sortie.side].append(sortie)
        return [Party(side, own[0].outcome, sum(sortie.vp for sortie in own), own) for side, own in sides.items()]

    @property
    def headline(self) -> str:
        parties = sorted(self.parties, key=lambda party: party.outcome != WIN)
        winners = " and ".join(party.side for party in parties if party.outcome == WIN)
        drawn = any(party.outcome == DRAW for party in parties)
        score = "–".join(str(party.vp) for party in parties) if any(party.vp for party in parties) else ""
        verdict = f"Victory: {winners}" if winners else "A draw" if drawn else "No winner"
        return f"{verdict}, {score} VP" if score else verdict


@dataclass(frozen=True)
class Book:
    campaign: Campaign
    players: dict[int, Player]
    pilots: dict[int, Pilot]
    # In the order of play, with those that do not count.
    results: list[Played]

    @cached_property
    def counted(self) -> list[Played]:
        return [played for played in self.results if played.state == Result.State.COUNTED]

    @cached_property
    def rules(self) -> list[str]:
        """The games that have been played."""
        return sorted({played.rules for played in self.counted}, key=rules_title)

    def flight(self, sortie: Flown) -> Flight:
        player = self.players[sortie.player_id].name if sortie.player_id else ""
        pilot = self.pilots[sortie.pilot_id].call_sign if sortie.pilot_id else ""
        return Flight(sortie.side, sortie.outcome, player, pilot, *sortie[4:])

    def report(self, played: Played) -> Report:
        flights = tuple(map(self.flight, played.sorties))
        return Report(played.date, played.title, played.rules, flights, played.number, played.stage)

    def find(self, result: int) -> Played | None:
        return next((played for played in self.results if played.id == result), None)


def read_book(campaign: Campaign) -> Book:
    with reading():
        players = {player.pk: player for player in campaign.players.order_by("id")}
        pilots = {pilot.pk: pilot for pilot in Pilot.objects.filter(player__campaign=campaign).order_by("id")}
        rows = Sortie.objects.filter(result__campaign=campaign).order_by("id").values_list("result", *Flown._fields)
        sorties: dict[int, list[Flown]] = defaultdict(list)
        for row in rows:
            sorties[row[0]].append(Flown._make(row[1:]))
        results = campaign.results.order_by("stage", "date", "id").values_list(*Played._fields[:-2])
        sources = _sources(campaign)
        games = [Played._make((*row, sources[row[-1]], sorties[row[0]])) for row in results]
    return Book(campaign, players, pilots, games)


def _sources(campaign: Campaign) -> dict[str, Source]:
    sources: dict[str, Source] = defaultdict(lambda: Source.PRINTED)
    scores = Score.objects.filter(game__in=campaign.results.exclude(game=None).values("game")).exclude(vp=0)
    for game, source in scores.values_list("game", "source").distinct():
        sources[game] = weakest(sources[game], Source(source))
    return sources
