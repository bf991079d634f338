"""Writing results: entering, correcting, voiding and restoring them. Each change leaves a signed entry."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from companion.ledger import rematches, request_keys
from companion.ledger.aliases import Directory
from companion.ledger.book import Book, read_directory, read_report
from companion.ledger.campaigns import changing
from companion.ledger.former import remember
from companion.ledger.kinds import kind_of
from companion.ledger.names import NOBODY, counted, key_of
from companion.ledger.records import StoredResult
from companion.ledger.renaming import take_spellings
from companion.ledger.reports import Fault, Faults, Report, ReportedSortie, contradictions
from companion.ledger.roster import Roster
from companion.ledger.settling import retire_replaced, settle
from companion.ledger.skills import Skills
from companion.models import Campaign, LedgerEntry, Result, Sortie
from companion.models.game import new_token
from companion.rules.refusals import Refusal

Kind, State = LedgerEntry.Kind, Result.State
BATCH = 250
# The most that a sortie's column of skill points holds.
_MOST_STORED = 32_767


class Signature(NamedTuple):
    by: str = ""
    reason: str = ""
    # The form's own key, so that a double tap enters a game once.
    key: str = ""


def admit(campaign: Campaign, report: Report, directory: Directory | None = None) -> Report:
    """The report in the campaign's own terms: each side spelt one way, and everybody by their present name.

    Every report comes in through here. Raises Faults if it contradicts itself or does not fit the campaign.
    Whoever holds a book passes its directory, which saves reading it.
    """
    sides: dict[str, str] = {}
    report = report.with_sorties(
        sortie._replace(
            side=sides.setdefault(key_of(sortie.side), sortie.side),
            player="" if key_of(sortie.player) in ("", NOBODY) else sortie.player,
            pilot=sortie.pilot if key_of(sortie.pilot) else "",
        )
        for sortie in report.sorties
    )
    if not key_of(report.title) or "" in sides:
        raise Faults([Fault(report.line, "The game and each side need a name.")])
    report = (directory or read_directory(campaign)).with_present_names(report)
    report = kind_of(campaign).admit(report)
    _check(contradictions(report))
    return report


def write(book: Book, reports: Sequence[tuple[Report, Result]]) -> None:
    """Store admitted reports in these results, new or old, with a few statements however many are new."""
    kind = kind_of(book.campaign)
    old = [result for _, result in reports if result.pk]
    skills = kind.skills(book.campaign)
    remember(book, (result.pk for result in old), skills)
    if kind.carried_skill:
        reports = [(_without_derived_levels(book, report, result), result) for report, result in reports]
    for report, result in reports:
        filled_in(result, book.campaign, report)
    for result in old:
        result.sorties.all().delete()
        result.save()
    Result.objects.bulk_create(result for _, result in reports if not result.pk)
    stored = ((report, result.pk) for report, result in reports)
    rows = sortie_rows(stored, Roster(book, [report for report, _ in reports]), skills)
    # Tens of thousands of model objects alive at once would keep the garbage collector busy.
    while batch := list(islice(rows, BATCH)):
        Sortie.objects.bulk_create(batch)
    retire_replaced(book, (result.pk for result in old))
    if old or kind.keeps_roster:
        settle(book.campaign)


def filled_in(result: Result, campaign: Campaign, report: Report) -> Result:
    """The result, with all but its sorties taken from the admitted report."""
    result.campaign_id = campaign.pk
    result.title = report.title
    result.rules = report.rules
    result.stage = report.stage
    result.fingerprint = report.fingerprint or result.fingerprint
    result.date, result.key, result.number = report.identity
    return result


def _without_derived_levels(book: Book, report: Report, result: Result) -> Report:
    """A level that the ledger worked out, and that comes back unchanged, is still nobody's word."""
    if not result.pk:
        return report
    derived = dict(result.sorties.filter(level_derived=True).values_list("pilot", "level"))
    stated = set(result.sorties.filter(level_derived=False).values_list("pilot", flat=True))
    sorties = []
    for sortie in report.sorties:
        _, pilot = book.directory.crew_of(sortie)
        if pilot and pilot.pk in stated:
            was = []
        elif pilot and pilot.pk in derived:
            was = [derived[pilot.pk]]
        else:
            # A row whose call sign is corrected brings the level of the pilot who was there before.
            was = list(derived.values())
        sorties.append(sortie._replace(level=None) if sortie.level in was else sortie)
    return report.with_sorties(sorties)


def sortie_rows(reports: Iterable[tuple[Report, int]], roster: Roster, skills: Skills) -> Iterator[Sortie]:
    """The unsaved sorties of these reports, each of which comes with its result's id."""
    for report, result in reports:
        for sortie in report.sorties:
            player, pilot = roster.crew_of(sortie)
            yield Sortie(
                result_id=result,
                side=sortie.side,
                team=report.teams.get(sortie.side, ""),
                outcome=sortie.outcome,
                player_id=player.id if player else None,
                pilot_id=pilot.id if pilot else None,
                aircraft=sortie.aircraft,
                kills=sortie.kills,
                vp=sortie.vp,
                fate=sortie.fate,
                skill_points=skill_points(report, sortie, skills),
                level=sortie.level,
                plane=sortie.plane,
            )


def skill_points(report: Report, sortie: ReportedSortie, skills: Skills) -> int:
    """The points to store: those given, or else those earned."""
    if sortie.skill_points is None:
        return min(_MOST_STORED, skills.earned_by(report.rules, sortie))
    return sortie.skill_points


def sign(result: Result, kind: str, signature: Signature, changes: Iterable[str] = ()) -> None:
    by, reason, key = signature
    result.entries.create(kind=kind, by=by, reason=reason, key=key or new_token(), changes="\n".join(changes))


def put(book: Book, report: Report, result: Result) -> Report:
    """Check and store one report. Returns it as admitted, and numbered if it is a rematch."""
    report = admit(book.campaign, kind_of(book.campaign).placed(book, report, result), book.directory)
    if result.state == State.COUNTED:
        _check(kind_of(book.campaign).out_of_turn(book, [report], [result.pk]))
    report = replace(report, number=rematches.free_number(book, report, result))
    was_among = (result.date, result.key) if result.pk else None
    write(book, [(report, result)])
    if was_among and was_among != (result.date, result.key):
        rematches.renumber(book, *was_among)
        rematches.renumber(book, result.date, result.key)
        result.refresh_from_db(fields=["number"])
    return replace(report, number=result.number)


def _check(faults: Iterable[Fault]) -> None:
    if found := list(faults):
        raise Faults(found)


def enter(campaign: Campaign, report: Report, signature: Signature) -> Result:
    """Add a game played on paper. The same key with the same game returns the result that it made before."""
    with changing(campaign) as book:
        if not (result := entered_before(campaign, report, signature)):
            put(book, report, result := Result())
            key = request_keys.entry_key(signature.key, report, campaign.pk)
            sign(result, Kind.ENTERED, signature._replace(key=key))
    return result


def entered_before(campaign: Campaign, report: Report, signature: Signature) -> Result | None:
    """The result that this very game has already made with this key, if any."""
    return request_keys.repeated(request_keys.entry_key(signature.key, report, campaign.pk))


def _found(book: Book, number: int, signature: Signature) -> tuple[StoredResult, Result]:
    stored = book.find(number)
    if stored is None:
        raise Refusal("That result is no longer in this campaign.")
    if not signature.reason:
        raise Refusal("Give a reason. It is shown beside the result.")
    return stored, book.campaign.results.get(pk=number)


def correct(campaign: Campaign, number: int, report: Report, signature: Signature, seen: int | None = None) -> None:
    """Replace a result. `seen` is how many entries it had when the form was drawn."""
    signature = signature._replace(key=request_keys.entry_key(signature.key, report, number, signature.reason))
    with changing(campaign) as book:
        if request_keys.repeated(signature.key):
            return
        stored, result = _found(book, number, signature)
        if seen is not None and seen != result.entries.count():
            raise Refusal("This result has been changed since you opened it. Open it again to see how it stands.")
        if stored.state == State.REOPENED:
            raise Refusal("This game has been reopened. Change it at the table, then post it again.")
        before = book.report(stored)
        take_spellings(book, stored, report)
        put(book, replace(report, number=stored.number), result)
        changes = changes_to(before, result)
        if not changes:
            raise Refusal("Nothing differs from the result as it stands.")
        sign(result, Kind.CORRECTED, signature, changes)


def void(campaign: Campaign, number: int, signature: Signature) -> None:
    with changing(campaign) as book:
        _, result = _found(book, number, signature)
        if result.state != State.VOID:
            set_state(result, State.VOID, Kind.VOIDED, signature)


def restore(campaign: Campaign, number: int, signature: Signature) -> None:
    with changing(campaign) as book:
        stored, result = _found(book, number, signature)
        if result.game and not result.game.posted:
            raise Refusal("This game has been reopened. Post it again to make it count.")
        if result.state == State.VOID:
            _check(kind_of(book.campaign).out_of_turn(book, [book.report(stored)]))
            set_state(result, State.COUNTED, Kind.RESTORED, signature)


def set_state(result: Result, state: str, kind: str, signature: Signature) -> None:
    result.state = state
    result.save()
    sign(result, kind, signature._replace(key=""))
    settle(result.campaign)


def changes_to(before: Report, result: Result) -> list[str]:
    """A line for each way in which the result, as it has just been stored, differs from what it was."""
    return list(differences(before, read_report(result)))


def differences(old: Report, new: Report) -> Iterator[str]:
    """A line for each thing that a correction changes."""
    for label in ("date", "title", "rules"):
        if getattr(old, label) != getattr(new, label):
            yield f"{label.capitalize()}: was {getattr(old, label)}, now {getattr(new, label)}."
    before, after = (Counter(map(_in_words, report.sorties)) for report in (old, new))
    yield from (f"Was: {line}" for line in (before - after).elements())
    yield from (f"Now: {line}" for line in (after - before).elements())


def _in_words(sortie: ReportedSortie) -> str:
    parts = (
        sortie.player,
        sortie.pilot,
        sortie.aircraft,
        f"{sortie.side} {sortie.outcome}",
        counted(sortie.kills, "kill"),
        f"{sortie.vp} VP",
        sortie.fate,
        counted(sortie.skill_points, "skill point") if sortie.skill_points else "",
        "" if sortie.level is None else f"level {sortie.level}",
    )
    return ", ".join(filter(None, parts)) + "."
