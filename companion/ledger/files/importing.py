"""Adding a results file to a campaign: all of it or none, and each game once."""

from dataclasses import dataclass, field

from companion.ledger import cowboys, recording
from companion.ledger.book import Book, Played
from companion.ledger.campaigns import changing
from companion.ledger.files.reading import Contents
from companion.ledger.names import counted, key_of
from companion.ledger.recording import Kind, Signature, State
from companion.ledger.reports import Faults, Report
from companion.models import Campaign, LedgerEntry, Result

DIFFERENCES_SHOWN = 20


@dataclass
class Plan:
    """What importing would do."""

    notes: list[str]
    new: list[Report] = field(default_factory=list)
    # Games that the ledger tells differently. They are replaced only on request.
    differing: list[tuple[Report, Played]] = field(default_factory=list)
    known: int = 0
    # Games that an organiser took out, which a file does not bring back.
    set_aside: int = 0
    newcomers: list[str] = field(default_factory=list)

    @property
    def differences(self) -> list[str]:
        shown = self.differing[:DIFFERENCES_SHOWN]
        lines = [
            f"Line {report.line}: {played.name} of {played.date} differs from the ledger." for report, played in shown
        ]
        return lines + [f"And {len(self.differing) - len(shown):,} more."] * (len(self.differing) > len(shown))

    def summary(self, replaced: bool) -> str:
        rows, differing = sum(len(report.flights) for report in self.new), counted(len(self.differing), "game")
        parts = [
            f"Imported {counted(len(self.new), 'game')} ({counted(rows, 'row')}).",
            f"{self.known:,} already in the ledger." * bool(self.known),
            f"{self.set_aside:,} left void or reopened." * bool(self.set_aside),
            (f"Corrected {differing}." if replaced else f"Left {differing} unchanged.") * bool(self.differing),
        ]
        return " ".join(filter(None, parts))


def plan_import(book: Book, contents: Contents) -> Plan:
    """Raises Faults, naming each bad row."""
    plan, faults = Plan(contents.notes), list(contents.faults)
    stored = {(played.date, key_of(played.title), played.number): played for played in book.results}
    for told in contents.reports:
        try:
            report = recording.admit(book.campaign, told)
        except Faults as found:
            faults += found.faults
            continue
        played = stored.get(report.identity)
        if played is None:
            plan.new.append(report)
        elif played.state != State.COUNTED:
            plan.set_aside += 1
        elif report.same_as(book.report(played)):
            plan.known += 1
        else:
            plan.differing.append((report, played))
    if book.campaign.cowboys and not faults:
        reports = [*plan.new, *(report for report, _ in plan.differing)]
        faults += cowboys.out_of_turn(book, reports, (played.id for _, played in plan.differing))
    if faults:
        raise Faults(faults)
    names = {key_of(flight.player): flight.player for report in plan.new[::-1] for flight in report.flights[::-1]}
    plan.newcomers = sorted(names[key] for key in names.keys() - {"", *(p.key for p in book.players.values())})
    return plan


def import_results(campaign: Campaign, contents: Contents, by: str = "", replace: bool = False) -> Plan:
    with changing(campaign) as book:
        plan = plan_import(book, contents)
        added = [(report, Result()) for report in plan.new]
        differing = plan.differing if replace else []
        stored = book.campaign.results.in_bulk([played.id for _, played in differing])
        recording.write(book, [*added, *((report, stored[played.id]) for report, played in differing)])
        LedgerEntry.objects.bulk_create(LedgerEntry(result=result, kind=Kind.IMPORTED, by=by) for _, result in added)
        for report, played in differing:
            changes = recording.differences(book.report(played), report)
            recording.sign(stored[played.id], Kind.CORRECTED, Signature(by, "Replaced from a results file."), changes)
    return plan
