"""Writing what an import has planned. Each result's entry says from which file and line it came."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from types import MappingProxyType
from typing import NamedTuple

from companion.ledger import batches, recording
from companion.ledger.book import Book, read_book
from companion.ledger.former import versions_of
from companion.ledger.kinds import skills_of
from companion.ledger.recording import Kind
from companion.ledger.records import StoredResult
from companion.ledger.reports import Report, ReportedSortie
from companion.ledger.roster import Roster
from companion.ledger.skills import Skills
from companion.ledger.staging import reveal
from companion.models import Campaign, LedgerEntry, Result, Staging


class Import(NamedTuple):
    new: Sequence[Report]
    replacing: Sequence[tuple[Report, StoredResult]]
    by: str
    source: str
    # By a result's id, the fingerprint that it gains.
    recognised: Mapping[int, str] = MappingProxyType({})

    def added(self, report: Report, result: int) -> LedgerEntry:
        return LedgerEntry(result_id=result, kind=Kind.IMPORTED, by=self.by, reason=f"From {self._place(report)}.")

    def replaced(self, report: Report, stored: StoredResult, changes: Iterator[str]) -> LedgerEntry:
        reason, lines = f"Replaced from {self._place(report)}.", "\n".join(changes)
        return LedgerEntry(result_id=stored.id, kind=Kind.CORRECTED, by=self.by, reason=reason, changes=lines)

    def _place(self, report: Report) -> str:
        return f"{self.source}, line {report.line}" if report.line else self.source


def store_at_once(book: Book, games: Import) -> None:
    """Within `changing`, write a few games and all that follows from them."""
    added = [(report, Result()) for report in games.new]
    rows = book.campaign.results.in_bulk([stored.id for _, stored in games.replacing])
    recording.write(book, [*added, *((report, rows[stored.id]) for report, stored in games.replacing)])
    LedgerEntry.objects.bulk_create(games.added(report, result.pk) for report, result in added)
    batches.run(batches.updates(Result, "fingerprint", games.recognised))
    # Read back, since the ledger works out the points and levels that the file leaves empty.
    written = read_book(book.campaign) if games.replacing else book
    results = {stored.id: written.report(stored) for stored in written.results}
    LedgerEntry.objects.bulk_create(
        games.replaced(report, stored, recording.differences(book.report(stored), results[stored.id]))
        for report, stored in games.replacing
    )


def store_in_batches(staging: Staging, campaign: Campaign, book: Book, games: Import) -> None:
    """Write any number of games from which nothing else follows, out of sight, and then reveal them."""
    skills = skills_of(campaign)
    reports = [*games.new, *(report for report, _ in games.replacing)]
    roster = Roster(book, reports, store=partial(batches.insert_for_ids, staging))
    ids = batches.insert_for_ids(staging, (recording.filled_in(Result(), campaign, report) for report in games.new))
    added = list(zip(games.new, ids, strict=True))
    retold = ((report, stored.id) for report, stored in games.replacing)
    batches.insert(staging, recording.sortie_rows(chain(added, retold), roster, skills))
    batches.insert(staging, versions_of(book, (stored.id for _, stored in games.replacing), skills))
    batches.insert(staging, (games.added(report, result) for report, result in added))
    batches.insert(staging, _corrections(book, games, roster, skills))
    headings = [*_new_headings(games), *batches.updates(Result, "fingerprint", games.recognised)]
    with reveal(staging, campaign):
        batches.run(headings)


def _corrections(book: Book, games: Import, roster: Roster, skills: Skills) -> Iterator[LedgerEntry]:
    def as_stored(report: Report, sortie: ReportedSortie) -> ReportedSortie:
        player, pilot = roster.crew_of(sortie)
        return sortie._replace(
            player=player.name if player else "",
            pilot=pilot.name if pilot else "",
            skill_points=recording.skill_points(report, sortie, skills),
        )

    for report, stored in games.replacing:
        after = report.with_sorties(as_stored(report, sortie) for sortie in report.sorties)
        yield games.replaced(report, stored, recording.differences(book.report(stored), after))


def _new_headings(games: Import) -> Iterator[batches.Statement]:
    """A replaced result keeps its date and number, but may take other rules or another spelling of its title."""
    for column in ("title", "rules"):
        texts = {
            stored.id: getattr(report, column)
            for report, stored in games.replacing
            if getattr(report, column) != getattr(stored, column)
        }
        yield from batches.updates(Result, column, texts)
