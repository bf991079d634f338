"""Writing results: entering, correcting, voiding and restoring them. Each change leaves a signed entry."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from companion.ledger import cowboys
from companion.ledger.book import Book, Played, read_book
from companion.ledger.campaigns import changing, forget_unused
from companion.ledger.names import NOBODY, counted, key_of
from companion.ledger.reports import Fault, Faults, Flight, Report, contradictions
from companion.models import Campaign, LedgerEntry, Pilot, Player, Result, Sortie
from companion.models.game import new_token
from companion.rules.refusals import Refusal

Kind, State = LedgerEntry.Kind, Result.State
BATCH = 250


class Signature(NamedTuple):
    by: str = ""
    reason: str = ""
    # The form's own key, so that a double tap enters a game once.
    key: str = ""


def admit(campaign: Campaign, report: Report) -> Report:
    """The report with each side spelt one way. Raises Faults if it contradicts itself or does not fit the campaign."""
    sides: dict[str, str] = {}
    flights = tuple(
        flight._replace(
            side=sides.setdefault(key_of(flight.side), flight.side),
            player="" if key_of(flight.player) in ("", NOBODY) else flight.player,
            pilot=flight.pilot if key_of(flight.pilot) else "",
        )
        for flight in report.flights
    )
    if not key_of(report.title) or "" in sides:
        raise Faults([Fault(report.line, "The game and each side need a name.")])
    report = replace(report, flights=flights, stage=0)
    report = cowboys.as_mission(report) if campaign.cowboys else report
    if faults := list(contradictions(report)):
        raise Faults(faults)
    return report


def _enrol(book: Book, flights: Sequence[Flight]) -> list[tuple[Player | None, Pilot | None]]:
    """Each flight's player and pilot, adding those who are new."""
    campaign, players = book.campaign, {player.key: player for player in book.players.values()}
    for flight in flights:
        if flight.player and (key := key_of(flight.player)) not in players:
            players[key] = Player(campaign=campaign, name=flight.player, key=key)
    Player.objects.bulk_create(player for player in players.values() if not player.pk)
    # In a season two players may each have a Maverick. In Cowboys another's call sign means a stand-in.
    pilots = {(0 if campaign.cowboys else pilot.player_id, pilot.key): pilot for pilot in book.pilots.values()}
    crews: list[tuple[Player | None, Pilot | None]] = []
    for flight in flights:
        player, pilot = players.get(key_of(flight.player)), None
        if player and flight.pilot:
            name = (0 if campaign.cowboys else player.pk, key_of(flight.pilot))
            if name not in pilots:
                pilots[name] = Pilot(player=player, call_sign=flight.pilot, key=name[1])
                if campaign.cowboys and not player.team:
                    player.team = cowboys.team_named(flight.side)
                    player.save()
            pilot = pilots[name]
        crews.append((player, pilot))
    Pilot.objects.bulk_create(pilot for pilot in pilots.values() if not pilot.pk)
    return crews


def write(book: Book, reports: Sequence[tuple[Report, Result]]) -> None:
    """Store admitted reports in these results, new or old, with a few statements however many are new."""
    old = [result for _, result in reports if result.pk]
    for report, result in reports:
        result.campaign, result.title, result.rules = book.campaign, report.title, report.rules
        (result.date, result.key, result.number), result.stage = report.identity, report.stage
    for result in old:
        result.sorties.all().delete()
        result.save()
    Result.objects.bulk_create(result for _, result in reports if not result.pk)
    flights = [(result, flight) for report, result in reports for flight in report.flights]
    crews, skills = _enrol(book, [flight for _, flight in flights]), cowboys.Skills(book.campaign)
    sorties = (_sortie(result, flight, *crew, skills) for (result, flight), crew in zip(flights, crews, strict=True))
    # Tens of thousands of model objects alive at once would keep the garbage collector busy.
    while batch := list(islice(sorties, BATCH)):
        Sortie.objects.bulk_create(batch)
    if old:
        forget_unused(book.campaign)
    if book.campaign.cowboys:
        cowboys.note_levels(read_book(book.campaign))


def _sortie(
    result: Result, flight: Flight, player: Player | None, pilot: Pilot | None, skills: cowboys.Skills
) -> Sortie:
    figures = {name: getattr(flight, name) for name in ("side", "outcome", "aircraft", "kills", "vp", "fate", "plane")}
    points = min(32_767, skills.earned_by(result.rules, flight)) if flight.skill_points is None else flight.skill_points
    return Sortie(result=result, player=player, pilot=pilot, skill_points=points, level=flight.level, **figures)


def sign(result: Result, kind: str, signature: Signature, changes: Iterable[str] = ()) -> None:
    by, reason, key = signature
    result.entries.create(kind=kind, by=by, reason=reason, key=key or new_token(), changes="\n".join(changes))


def _done_before(signature: Signature) -> Result | None:
    return Result.objects.filter(entries__key=signature.key).first() if signature.key else None


def put(book: Book, report: Report, result: Result) -> Report:
    """Check and store one report, numbering it if it is a rematch."""
    report = admit(book.campaign, report)
    if book.campaign.cowboys and result.state == State.COUNTED:
        _check(cowboys.out_of_turn(book, [report], [result.pk]))
    date, key, _ = report.identity
    taken = set(book.campaign.results.filter(date=date, key=key).exclude(pk=result.pk).values_list("number", flat=True))
    if report.number in taken:
        report = replace(report, number=next(number for number in count(1) if number not in taken))
    write(book, [(report, result)])
    return report


def _check(faults: Iterable[Fault]) -> None:
    if found := list(faults):
        raise Faults(found)


def enter(campaign: Campaign, report: Report, signature: Signature) -> Result:
    """Add a game played on paper."""
    with changing(campaign) as book:
        if not (result := _done_before(signature)):
            put(book, report, result := Result())
            sign(result, Kind.ENTERED, signature)
    return result


def _found(book: Book, number: int, signature: Signature) -> tuple[Played, Result]:
    played = book.find(number)
    if played is None:
        raise Refusal("That result is no longer in this campaign.")
    if not signature.reason:
        raise Refusal("Give a reason. It is shown beside the result.")
    return played, book.campaign.results.get(pk=number)


def correct(campaign: Campaign, number: int, report: Report, signature: Signature, seen: int | None = None) -> None:
    """Replace a result. `seen` is how many entries it had when the form was drawn."""
    with changing(campaign) as book:
        if _done_before(signature):
            return
        played, result = _found(book, number, signature)
        if seen is not None and seen != result.entries.count():
            raise Refusal("Someone has changed this result since you opened it. Open it again to see how it stands.")
        if played.state == State.REOPENED:
            raise Refusal("This game has been reopened. Change it at the table, then post it again.")
        put(book, replace(report, number=played.number), result)
        after = read_book(book.campaign)
        changes = list(differences(book.report(played), after.report(after.find(number) or played)))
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
        played, result = _found(book, number, signature)
        if result.game and not result.game.posted:
            raise Refusal("This game has been reopened. Post it again to make it count.")
        if result.state == State.VOID:
            _check(cowboys.out_of_turn(book, [book.report(played)]) if campaign.cowboys else ())
            set_state(result, State.COUNTED, Kind.RESTORED, signature)


def set_state(result: Result, state: str, kind: str, signature: Signature) -> None:
    result.state = state
    result.save()
    sign(result, kind, signature._replace(key=""))


def differences(old: Report, new: Report) -> Iterator[str]:
    for label in ("date", "title", "rules"):
        if getattr(old, label) != getattr(new, label):
            yield f"{label.capitalize()}: was {getattr(old, label)}, now {getattr(new, label)}."
    before, after = (Counter(map(_told, report.flights)) for report in (old, new))
    yield from (f"Was: {line}" for line in (before - after).elements())
    yield from (f"Now: {line}" for line in (after - before).elements())


def _told(flight: Flight) -> str:
    parts = (
        *(flight.player, flight.pilot, flight.aircraft, f"{flight.side} {flight.outcome}"),
        *(counted(flight.kills, "kill"), f"{flight.vp} VP", flight.fate),
        counted(flight.skill_points, "skill point") if flight.skill_points else "",
    )
    return ", ".join(filter(None, parts)) + "."
