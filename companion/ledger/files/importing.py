"""Adding a results file to a campaign: all of it or none, and each game once."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from companion.ledger import recording
from companion.ledger.book import Book, read_book
from companion.ledger.campaigns import campaign_called, changing, new_campaign
from companion.ledger.files import skill_columns
from companion.ledger.files.matching import Matcher, identity_of, twins
from companion.ledger.files.reading import Contents
from companion.ledger.files.storing import Import, store_at_once, store_in_batches
from companion.ledger.former import former_versions
from companion.ledger.kinds import kind_of
from companion.ledger.names import CONTROL, LONGEST_TITLE, counted, key_of
from companion.ledger.recording import State
from companion.ledger.records import StoredResult
from companion.ledger.reports import HIGHEST_NUMBER, Fault, Faults, Report
from companion.ledger.staging import import_turn, staged
from companion.models import Campaign
from companion.rules.alphabet import alphabetical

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
    # By a result's id, the fingerprint of the game that it has turned out to be.
    recognised: dict[int, str] = field(default_factory=dict)

    @property
    def differences(self) -> list[str]:
        return _the_first_few(
            f"Line {report.line}: {stored.name} of {stored.date} differs from the ledger."
            for report, stored in self.differing
        )

    @property
    def may_be_rematches(self) -> bool:
        """Whether any game that differs could be another game altogether."""
        return any(not report.fingerprint for report, _ in self.differing)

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


def _the_first_few(lines: Iterable[str]) -> list[str]:
    every = list(lines)
    shown = every[:DIFFERENCES_SHOWN]
    if more := len(every) - len(shown):
        shown.append(f"And {more:,} more.")
    return shown


def plan_import(book: Book, contents: Contents) -> Plan:
    """What importing would do. Raises Faults, naming each bad row."""
    planner = _Planner(book)
    reports, faults = [], list(contents.faults)
    for told in contents.reports:
        try:
            admitted = recording.admit(book.campaign, told, book.directory)
            # Most are admitted as they were told, and a long file need not be held twice.
            reports.append(told if (admitted, admitted.teams) == (told, told.teams) else admitted)
        except Faults as found:
            faults += found.faults
    matches = planner.matcher.match(reports)
    for report, stored in zip(reports, matches, strict=True):
        if stored:
            planner.compare(report, stored)
        else:
            planner.plan.new.append(report)
    planner.plan.new = planner.matcher.numbered(planner.plan.new)
    if faults := faults or list(planner.faults()):
        raise Faults(faults)
    plan = planner.plan
    plan.notes = [*contents.notes, *planner.notes([stored for stored in matches if stored])]
    plan.newcomers = _newcomers(book, plan.new)
    return plan


def _moved(report: Report, stored: StoredResult) -> Iterator[str]:
    """A note that the ledger has the game under another heading. The number beside a fingerprint says nothing."""
    told, kept = f"Line {report.line}: {report.title} of {report.date}", f"{stored.name} of {stored.date}"
    if not report.fingerprint:
        advice = "If this is another game, give it another number."
        yield f"{told} has since been corrected to {kept}, and counts once. {advice}"
    elif report.identity[:2] != identity_of(stored)[:2]:
        yield f"{told} is the ledger's {kept}, and counts once. If this is another game, empty its fingerprint."


class _Planner:
    """Sorts a file's admitted games into a plan."""

    def __init__(self, book: Book) -> None:
        self.book, self.kind = book, kind_of(book.campaign)
        self.skills = self.kind.skills(book.campaign)
        self.versions = former_versions(book)
        self.matcher = Matcher(book, self.versions)
        self.plan = Plan(notes=[])
        self.moved: list[str] = []
        self.worked_out: list[str] = []

    def compare(self, report: Report, stored: StoredResult) -> None:
        """Add a game that the ledger has already."""
        in_ledger = self.book.report(stored)
        if report.fingerprint and report.fingerprint not in self.matcher.by_fingerprint:
            self.plan.recognised[stored.id] = report.fingerprint
        if report.identity != identity_of(stored):
            self.moved += _moved(report, stored)
            # The file is older than that correction, so even its version of the game leaves the correction standing.
            report = dataclasses.replace(
                report, date=stored.date, title=stored.title, number=stored.number, stage=stored.stage
            )
        if stored.state != State.COUNTED:
            self.plan.set_aside += 1
            return
        fresh = skill_columns.without_stale_points(report, in_ledger, self.versions.get(stored.id, ()), self.skills)
        self.worked_out += [
            f"Line {told.line}: {told.pilot}'s skill points were left from other kills or another fate, "
            "so they are worked out again."
            for told, kept in zip(report.sorties, fresh.sorties, strict=True)
            if told != kept
        ]
        if fresh.same_as(in_ledger) and skill_columns.same_skill(fresh, in_ledger):
            self.plan.known += 1
        else:
            self.plan.differing.append((fresh, stored))

    @property
    def to_write(self) -> list[Report]:
        return [*self.plan.new, *(report for report, _ in self.plan.differing)]

    def faults(self) -> Iterator[Fault]:
        yield from self.kind.out_of_turn(self.book, self.to_write, (stored.id for _, stored in self.plan.differing))
        for report in self.plan.new:
            if report.identity in self.matcher.present:
                cause = f"Another game in this file is the ledger's {report.title} of {report.date}."
                yield Fault(report.line, f"{cause} Give this one another number.")
            elif report.number > HIGHEST_NUMBER:
                yield Fault(report.line, f"One day holds at most {HIGHEST_NUMBER:,} games of one name.")

    def notes(self, matched: Sequence[StoredResult]) -> list[str]:
        alike = (
            f"Line {report.line}: this is a new game, but has just the players and figures of {stored.name} of "
            f"{stored.date}. If it is that game, correct its date or title in the ledger, and not in the file."
            for report, stored in twins(self.book, [new for new in self.plan.new if not new.fingerprint], matched)
        )
        entered = (
            f"Line {report.line}: this is a new game, but the ledger already has {stored.name} of {stored.date} "
            "between these players, from paper or a spreadsheet. If it is that game, void one of the two."
            for report, stored in self.matcher.maybe_entered(self.plan.new, matched)
        )
        odd = (warning for report in self.to_write for warning in skill_columns.odd_points(report, self.skills))
        return [line for lines in (self.moved, alike, entered, self.worked_out, odd) for line in _the_first_few(lines)]


def _newcomers(book: Book, reports: list[Report]) -> list[str]:
    """The players whom the campaign lacks, each as first spelt."""
    names: dict[str, str] = {}
    for report in reports:
        for sortie in report.sorties:
            names.setdefault(key_of(sortie.player), sortie.player)
    known = {"", *(player.key for player in book.players.values())}
    return alphabetical(name for key, name in names.items() if key not in known)


def import_results(
    campaign: Campaign, contents: Contents, by: str = "", replace: bool = False, file_name: str = ""
) -> Plan:
    """Carry out the plan, and return it. Call it outside any transaction, so that others can write meanwhile."""
    with import_turn():
        return _import(campaign, contents, by, replace, file_name)


def import_by_name(name: str, contents: Contents, replace: bool = False, file_name: str = "") -> Plan:
    """Import into the campaign of this name. If there is none, an open season comes with the results, or not at all."""
    with import_turn():
        return _import(campaign_called(name) or new_campaign(name), contents, "", replace, file_name)


def _import(campaign: Campaign, contents: Contents, by: str, replace: bool, file_name: str) -> Plan:
    source = CONTROL.sub("?", file_name[:LONGEST_TITLE]) or "a results file"

    def games_of(plan: Plan) -> Import:
        return Import(plan.new, plan.differing if replace else [], by, source, plan.recognised)

    kind = kind_of(campaign)
    if kind.keeps_roster or kind.carried_skill:
        # Teams and levels follow from each result, so all is one write. Set missions are few: a long file is refused
        # by this first plan, before the lock is taken.
        plan_import(read_book(campaign), contents)
        with changing(campaign) as book:
            plan = plan_import(book, contents)
            store_at_once(book, games_of(plan))
    else:
        with staged(campaign) as staging:
            book = read_book(staging.campaign)
            plan = plan_import(book, contents)
            store_in_batches(staging, campaign, book, games_of(plan))
    return plan
