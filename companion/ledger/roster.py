"""Finding the players and pilots that reports name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from companion.ledger.kinds import kind_of
from companion.ledger.names import key_of
from companion.ledger.records import Book
from companion.ledger.reports import Report, ReportedSortie
from companion.models import Pilot, Player

# Stores new rows of one model, and returns their ids in order.
Store = Callable[[Iterable[Any]], list[int]]


class Member(NamedTuple):
    """A player or a pilot. A file can name 100,000, whose model objects would take too much memory."""

    id: int
    name: str


def _create(people: Iterable[Any]) -> list[int]:
    rows = list(people)
    return [row.pk for row in type(rows[0]).objects.bulk_create(rows)] if rows else []


class Roster:
    """A campaign's players and pilots by their names. Making one stores those who are new in the reports."""

    def __init__(self, book: Book, reports: Sequence[Report], store: Store = _create) -> None:
        self.campaign, self.store = book.campaign, store
        self.has_stand_ins = kind_of(book.campaign).has_stand_ins
        self.players = {player.key: Member(player.pk, player.name) for player in book.players.values()}
        self.pilots = {
            self._pilot_key(pilot.player_id, pilot.key): Member(pilot.pk, pilot.call_sign)
            for pilot in book.pilots.values()
        }
        self._add_players(reports)
        self._add_pilots(reports)

    def _pilot_key(self, player: int, call_sign: str) -> tuple[int, str]:
        # Two players may each have a Maverick, unless another's call sign means a stand-in.
        return 0 if self.has_stand_ins else player, call_sign

    def _add_players(self, reports: Sequence[Report]) -> None:
        new: dict[str, str] = {}
        for sortie in _sorties(reports):
            if sortie.player and (key := key_of(sortie.player)) not in self.players:
                new.setdefault(key, sortie.player)
        rows = (Player(campaign=self.campaign, name=name, key=key, enlisted=False) for key, name in new.items())
        self.players.update(zip(new, map(Member, self.store(rows), new.values()), strict=True))

    def _add_pilots(self, reports: Sequence[Report]) -> None:
        new: dict[tuple[int, str], tuple[int, str]] = {}
        for sortie in _sorties(reports):
            player, pilot = self.crew_of(sortie)
            if player and sortie.pilot and not pilot:
                new.setdefault(self._pilot_key(player.id, key_of(sortie.pilot)), (player.id, sortie.pilot))
        rows = (
            Pilot(player_id=owner, call_sign=name, key=key_of(name), enlisted=False) for owner, name in new.values()
        )
        for number, (key, (_, name)) in zip(self.store(rows), new.items(), strict=True):
            self.pilots[key] = Member(number, name)

    def crew_of(self, sortie: ReportedSortie) -> tuple[Member | None, Member | None]:
        player = self.players.get(key_of(sortie.player))
        if not player or not sortie.pilot:
            return player, None
        return player, self.pilots.get(self._pilot_key(player.id, key_of(sortie.pilot)))


def _sorties(reports: Sequence[Report]) -> Iterator[ReportedSortie]:
    return (sortie for report in reports for sortie in report.sorties)
