"""A campaign as it is read from the database. Every table and page is worked out from these."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from companion.ledger.aliases import Directory
from companion.ledger.figures import Figure, Figures
from companion.ledger.names import rules_title
from companion.ledger.reports import DRAW, WIN, Report, ReportedSortie
from companion.models import Campaign, Enrolment, Pairing, Pilot, Player, Result, Round
from companion.rules.sources import Source


class StoredSortie(NamedTuple):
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
    sorties: list[StoredSortie]


class StoredResult(NamedTuple):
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
    sorties: list[StoredSortie]

    @property
    def name(self) -> str:
        return f"{self.title} ({self.number})" if self.number > 1 else self.title

    @property
    def rules_title(self) -> str:
        return rules_title(self.rules)

    @property
    def parties(self) -> list[Party]:
        sides: dict[str, list[StoredSortie]] = defaultdict(list)
        for sortie in self.sorties:
            sides[sortie.side].append(sortie)
        return [Party(side, own[0].outcome, sum(sortie.vp for sortie in own), own) for side, own in sides.items()]

    @property
    def headline(self) -> str:
        """Who won and the score, such as "Victory: Blue, 12–6 VP"."""
        parties = sorted(self.parties, key=lambda party: party.outcome != WIN)
        if winners := " and ".join(party.side for party in parties if party.outcome == WIN):
            verdict = f"Victory: {winners}"
        elif any(party.outcome == DRAW for party in parties):
            verdict = "A draw"
        else:
            verdict = "No winner"
        score = "–".join(str(party.vp) for party in parties)
        return f"{verdict}, {score} VP" if any(party.vp for party in parties) else verdict


@dataclass(frozen=True)
class Book:
    campaign: Campaign
    players: dict[int, Player]
    pilots: dict[int, Pilot]
    # In the order of play, with those that do not count.
    results: list[StoredResult]
    # Each team's key, by the title that its sorties carry here. Empty in a campaign with no teams.
    teams: Mapping[str, str] = field(default_factory=dict)
    # By a result's id, the VP that each team scored in it, by the team's key.
    team_vp: Mapping[int, Counter[str]] = field(default_factory=dict)
    directory: Directory = field(default_factory=lambda: Directory({}, {}), compare=False)
    # By the player's id, in the order of enrolment, and without the keys of their links.
    enrolments: Mapping[int, Enrolment] = field(default_factory=dict)
    # Both in the order of the rounds. `league.schedule` says what came of them.
    rounds: Sequence[Round] = ()
    pairings: Sequence[Pairing] = ()
    # By a pairing's id, how many versions its waiting report has. Two make a dispute.
    versions_waiting: Mapping[int, int] = field(default_factory=dict)
    # By a result's id, the fingerprint that its results file gave it, if any.
    fingerprints: Mapping[int, str] = field(default_factory=dict)
    _figures: Figures = field(default_factory=Figures, init=False, compare=False, repr=False)

    def figure(self, work_out: Callable[..., Figure], *arguments: Hashable) -> Figure:
        """Return `work_out(book, *arguments)`, called once for this book. All share the answer: never change it.

        It must rest on the book alone: not on the club's charts, a game under way, or who is asking.
        """
        return self._figures.once((work_out, arguments), lambda: work_out(self, *arguments))

    @cached_property
    def counted(self) -> list[StoredResult]:
        return [result for result in self.results if result.state == Result.State.COUNTED]

    @cached_property
    def rules(self) -> list[str]:
        """The keys of the games that have been played, in the order of their titles."""
        return sorted({result.rules for result in self.counted}, key=rules_title)

    @cached_property
    def playing(self) -> dict[int, Enrolment]:
        """The enrolments of those who have not dropped out."""
        return {number: enrolment for number, enrolment in self.enrolments.items() if not enrolment.dropped_out}

    @cached_property
    def first_sorties(self) -> dict[int, StoredSortie]:
        """Each pilot's first sortie in a set mission, by the pilot's id, in the order of play.

        A result that does not count is passed over once its mission has one that does.
        """
        taken = {result.stage for result in self.counted}
        found: dict[int, StoredSortie] = {}
        for result in self.results:
            if result.stage and (result.state == Result.State.COUNTED or result.stage not in taken):
                for sortie in result.sorties:
                    if sortie.pilot_id:
                        found.setdefault(sortie.pilot_id, sortie)
        return found

    def with_names(self, sortie: StoredSortie) -> ReportedSortie:
        """The sortie with its player's name and its pilot's call sign in place of their ids."""
        return ReportedSortie(
            side=sortie.side,
            outcome=sortie.outcome,
            player=self.players[sortie.player_id].name if sortie.player_id else "",
            pilot=self.pilots[sortie.pilot_id].call_sign if sortie.pilot_id else "",
            aircraft=sortie.aircraft,
            kills=sortie.kills,
            vp=sortie.vp,
            fate=sortie.fate,
            skill_points=sortie.skill_points,
            level=sortie.level,
            plane=sortie.plane,
        )

    # Its released name.
    flight = with_names

    def report(self, played: StoredResult) -> Report:
        sorties = tuple(map(self.with_names, played.sorties))
        return Report(
            played.date, played.title, played.rules, sorties, number=played.number, stage=played.stage, teams=self.teams
        )

    def find(self, result: int) -> StoredResult | None:
        return next((stored for stored in self.results if stored.id == result), None)
