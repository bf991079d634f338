"""Which result in the ledger each game of a file is, though the result may have been corrected since."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

from companion.ledger.fingerprints import fingerprint_of
from companion.ledger.former import players_in
from companion.ledger.records import Book, StoredResult
from companion.ledger.reports import Report, result_key
from companion.models import FormerVersion, Game, Result

Identity = tuple[datetime.date, str, int]


def identity_of(result: StoredResult | FormerVersion) -> Identity:
    return result.date, result_key(result.title, result.stage), result.number


class Matcher:
    """A file names a game by its date, title and number: those that its result has, or had before a correction.

    A game with a fingerprint goes by that instead, since whoever saved its file knew nothing of the ledger's numbers.
    """

    def __init__(self, book: Book, versions: Mapping[int, Sequence[FormerVersion]]) -> None:
        self.book, self.versions = book, versions
        self.present = {identity_of(stored): stored for stored in book.results}
        self.former: dict[Identity, dict[int, StoredResult]] = defaultdict(dict)
        for stored in book.results:
            for version in versions.get(stored.id, ()):
                self.former[identity_of(version)][stored.id] = stored

    def match(self, reports: Sequence[Report]) -> list[StoredResult | None]:
        """The result for each admitted report, or None for a new one. No result is given twice."""
        matches: list[StoredResult | None] = [None] * len(reports)
        taken: set[int] = set()
        # The surest matches go first, since another game may have moved to the date and title that one has left.
        tests: list[tuple[Callable[[Report], Iterator[StoredResult]], Callable[[Report, StoredResult], bool]]] = [
            (self._fingerprinted_so, lambda report, stored: True),
            (self._named_so, self._agrees),
            (self._once_named_so, self._agrees),
            (self._named_so, self._shares_a_player),
            (self._once_named_so, self._shares_a_player),
            (self._named_so, lambda report, stored: True),
            (self._might_be, self._agrees),
        ]
        for candidates, fits in tests:
            for place, report in enumerate(reports):
                if matches[place] is None:
                    found = (stored for stored in candidates(report) if stored.id not in taken and fits(report, stored))
                    if stored := next(found, None):
                        matches[place] = stored
                        taken.add(stored.id)
        return matches

    @cached_property
    def by_fingerprint(self) -> dict[str, StoredResult]:
        """The results that came with a fingerprint, and those of games that were played here."""
        games = Game.objects.filter(pk__in=self.book.campaign.results.values("game")).values_list("id", "secret")
        posted = {game: fingerprint_of(game, secret) for game, secret in games}
        found = {}
        for stored in self.book.results:
            if fingerprint := self.book.fingerprints.get(stored.id) or posted.get(stored.game_id or ""):
                found[fingerprint] = stored
        return found

    @cached_property
    def _untraced(self) -> dict[tuple[datetime.date, str, frozenset[str]], list[StoredResult]]:
        """The results that could be any game, such as those from paper, by their date, key and players."""
        found = defaultdict(list)
        for stored in self.book.results:
            if not stored.game_id and stored.id not in self.book.fingerprints:
                found[_occasion(self.book.report(stored))].append(stored)
        return dict(found)

    def maybe_entered(
        self, new: Sequence[Report], matched: Sequence[StoredResult]
    ) -> Iterator[tuple[Report, StoredResult]]:
        """Each new game with a fingerprint that somebody may have entered already, with other figures."""
        in_file = {stored.id for stored in matched}
        for report in new:
            left_out = (stored for stored in self._might_be(report) if stored.id not in in_file)
            if stored := next((each for each in left_out if each.state == Result.State.COUNTED), None):
                yield report, stored

    def numbered(self, new: Sequence[Report]) -> list[Report]:
        """The new games, of which any with a fingerprint takes the lowest free number if its own is taken."""
        taken = {*self.present, *(report.identity for report in new if not report.fingerprint)}
        numbers: dict[tuple[datetime.date, str], Iterator[int]] = defaultdict(lambda: count(1))
        found = []
        for report in new:
            date, key, number = report.identity
            while report.fingerprint and (date, key, number) in taken:
                number = next(numbers[date, key])
            taken.add((date, key, number))
            found.append(report if number == report.number else replace(report, number=number))
        return found

    def _fingerprinted_so(self, report: Report) -> Iterator[StoredResult]:
        if report.fingerprint and (stored := self.by_fingerprint.get(report.fingerprint)):
            yield stored

    def _might_be(self, report: Report) -> Iterator[StoredResult]:
        if report.fingerprint:
            yield from self._untraced.get(_occasion(report), ())

    def _named_so(self, report: Report) -> Iterator[StoredResult]:
        if not report.fingerprint and (stored := self.present.get(report.identity)):
            yield stored

    def _once_named_so(self, report: Report) -> Iterator[StoredResult]:
        if not report.fingerprint:
            yield from self.former.get(report.identity, {}).values()

    def _agrees(self, report: Report, stored: StoredResult) -> bool:
        return report.same_as(self.book.report(stored))

    def _shares_a_player(self, report: Report, stored: StoredResult) -> bool:
        players = players_in(self.book.report(stored))
        for version in self.versions.get(stored.id, ()):
            for key in version.players:
                player = self.book.directory.player(key)
                players.add(player.key if player else key)
        return bool(players & players_in(report))


def _occasion(report: Report) -> tuple[datetime.date, str, frozenset[str]]:
    date, key, _ = report.identity
    return date, key, frozenset(players_in(report))


def twins(book: Book, new: Sequence[Report], matched: Sequence[StoredResult]) -> Iterator[tuple[Report, StoredResult]]:
    """Each new game that looks like a result which the file leaves out, as if its date or title was changed there."""
    in_file = {stored.id for stored in matched}
    left_out = defaultdict(list)
    for stored in book.counted if new else ():
        if stored.id not in in_file:
            left_out[_figures(book.report(stored))].append(stored)
    for report in new:
        date, key, _ = report.identity
        # In a file of one night, the same winner with no figures to compare is more likely next week's game.
        telling = bool(matched) or any(sortie.kills or sortie.vp for sortie in report.sorties)
        alike = left_out.get(_figures(report), [])
        for stored in alike:
            its_date, its_key, _ = identity_of(stored)
            if (its_date == date and its_key != key) or (its_key == key and its_date != date and telling):
                alike.remove(stored)
                yield report, stored
                break


def _figures(report: Report) -> tuple[object, ...]:
    return report.rules, *sorted(sortie.facts for sortie in report.sorties)
