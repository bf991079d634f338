"""Adding a results file to a campaign: all of it or none, and each game once."""

from dataclasses import dataclass, field

from companion.ledger import recording
from companion.ledger.book import Book
from companion.ledger.campaigns import changing
from companion.ledger.files.reading import Contents
from companion.ledger.kinds import kind_of
from companion.ledger.names import counted, key_of
from companion.ledger.recording import Kind, Signature, State
from companion.ledger.records import StoredResult
from companion.ledger.reports import Faults, Report, result_key
from companion.models import Campaign, LedgerEntry, Result

DIFFERENCES_SHOWN = 20


@dataclass
class Plan:
    """What importing would do."""

    notes: list[str]
    new: list[Report] = field(default_factory=list)
    # Games that the ledger tells differently. They are replaced only on request.
    differing: list[tuple[Report, StoredResult]] = field(default_factory=list)
    known: int = 0
    # Games that an organiser took out, which a file does not bring back.
    set_aside: int = 0
    newcomers: list[str] = field(default_factory=list)

    @property
    def differences(self) -> list[str]:
        shown = self.differing[:DIFFERENCES_SHOWN]
        lines = [
            f"Line {report.line}: {stored.name} of {stored.date} differs from the ledger." for report, stored in shown
        ]
        if more := len(self.differing) - len(shown):
            lines.append(f"And {more:,} more.")
        return lines

    def summary(self, replaced: bool) -> str:
        rows = sum(len(report.sorties) for report in self.new)
        parts = [f"Imported {counted(len(self.new), 'game')} ({counted(rows, 'row')})."]
        if self.known:
            parts.append(f"{self.known:,} already in the ledger.")
        if self.set_aside:
            parts.append(f"{self.set_aside:,} left void or reopened.")
        if self.differing:
            differing = counted(len(self.differing), "game")
            parts.append(f"Corrected {differing}." if replaced else f"Left {differing} unchanged.")
        return " ".join(parts)


def plan_import(book: Book, contents: Contents) -> Plan:
    """What importing would do. Raises Faults, naming each bad row."""
    plan, faults = Plan(contents.notes), list(contents.faults)
    in_ledger = {
        (stored.date, result_key(stored.title, stored.stage), stored.number): stored for stored in book.results
    }
    for told in contents.reports:
        try:
            report = recording.admit(book.campaign, told, book.directory)
        except Faults as found:
            faults += found.faults
            continue
        stored = in_ledger.get(report.identity)
        if stored is None:
            plan.new.append(report)
        elif stored.state != State.COUNTED:
            plan.set_aside += 1
        elif report.same_as(book.report(stored)):
            plan.known += 1
        else:
            plan.differing.append((report, stored))
    if not faults:
        reports = [*plan.new, *(report for report, _ in plan.differing)]
        faults += kind_of(book.campaign).out_of_turn(book, reports, (stored.id for _, stored in plan.differing))
    if faults:
        raise Faults(faults)
    plan.newcomers = _newcomers(book, plan.new)
    return plan


def _newcomers(book: Book, reports: list[Report]) -> list[str]:
    """The players whom the campaign lacks, each as first spelt."""
    names: dict[str, str] = {}
    for report in reports:
        for sortie in report.sorties:
            names.setdefault(key_of(sortie.player), sortie.player)
    known = {"", *(player.key for player in book.players.values())}
    return sorted(name for key, name in names.items() if key not in known)


def import_results(campaign: Campaign, contents: Contents, by: str = "", replace: bool = False) -> Plan:
    with changing(campaign) as book:
        plan = plan_import(book, contents)
        added = [(report, Result()) for report in plan.new]
        differing = plan.differing if replace else []
        rows = book.campaign.results.in_bulk([stored.id for _, stored in differing])
        recording.write(book, [*added, *((report, rows[stored.id]) for report, stored in differing)])
        LedgerEntry.objects.bulk_create(LedgerEntry(result=result, kind=Kind.IMPORTED, by=by) for _, result in added)
        for report, stored in differing:
            changes = recording.differences(book.report(stored), report)
            recording.sign(rows[stored.id], Kind.CORRECTED, Signature(by, "Replaced from a results file."), changes)
    return plan
