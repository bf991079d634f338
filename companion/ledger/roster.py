"""Finding the players and pilots that reports name."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.ledger.kinds import kind_of
from companion.ledger.names import key_of
from companion.ledger.records import Book
from companion.ledger.reports import Report, ReportedSortie
from companion.models import Pilot, Player


def _create(people: Sequence[Any]) -> None:
    if people:
        type(people[0]).objects.bulk_create(people)


class Roster:
    """A campaign's players and pilots by their names. Making one stores those who are new in the reports."""

    def __init__(self, book: Book, reports: Sequence[Report], store: Callable[[Sequence[Any]], None] = _create) -> None:
        self.campaign, self.store = book.campaign, store
        self.has_stand_ins = kind_of(book.campaign).has_stand_ins
        self.players = {player.key: player for player in book.players.values()}
        self.pilots = {self._pilot_key(pilot.player_id, pilot.key): pilot for pilot in book.pilots.values()}
        self._add_players(reports)
        self._add_pilots(reports)

    def _pilot_key(self, player: int, call_sign: str) -> tuple[int, str]:
        # Two players may each have a Maverick, unless another's call sign means a stand-in.
        return 0 if self.has_stand_ins else player, call_sign

    def _add_players(self, reports: Sequence[Report]) -> None:
        for report in reports:
            for sortie in report.sorties:
                if sortie.player and (key := key_of(sortie.player)) not in self.players:
                    self.players[key] = Player(
                        campaign_id=self.campaign.pk, name=sortie.player, key=key, enlisted=False
                    )
        self.store([player for player in self.players.values() if not player.pk])

    def _add_pilots(self, reports: Sequence[Report]) -> None:
        for report in reports:
            for sortie in report.sorties:
                player, pilot = self.crew_of(sortie)
                if player and sortie.pilot and not pilot:
                    key = key_of(sortie.pilot)
                    pilot = Pilot(player_id=player.pk, call_sign=sortie.pilot, key=key, enlisted=False)
                    self.pilots[self._pilot_key(player.pk, key)] = pilot
        self.store([pilot for pilot in self.pilots.values() if not pilot.pk])

    def crew_of(self, sortie: ReportedSortie) -> tuple[Player | None, Pilot | None]:
        player = self.players.get(key_of(sortie.player))
        if not player or not sortie.pilot:
            return player, None
        return player, self.pilots.get(self._pilot_key(player.pk, key_of(sortie.pilot)))
