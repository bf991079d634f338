"""The organisers' one queue, of every report that waits and every finished game never posted, and their rulings."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from companion.ledger.campaigns import changing
from companion.ledger.claims import storing
from companion.ledger.claims.cases import Case, read_cases
from companion.ledger.names import counted
from companion.ledger.recording import Signature
from companion.ledger.reports import Report
from companion.models import Campaign, Claim, DismissedGame, Game, Player, Result
from companion.play.writing import writing
from companion.rules.refusals import Refusal

OWN_WORD = "You flew on the side that reported this game, so an opponent or another organiser must confirm it."


class Tally(NamedTuple):
    disputes: int
    reports: int
    games: int

    @property
    def total(self) -> int:
        return self.disputes + self.reports + self.games

    def __str__(self) -> str:
        nouns = zip(self, ("dispute", "report", "finished game"), strict=True)
        return ", ".join(counted(number, noun) for number, noun in nouns if number)


def waiting() -> list[Case]:
    """Every campaign's claims: first those that only an organiser can end, then the oldest first."""
    cases = [case for case in read_cases(Claim.objects.all()) if not case.is_closed]
    return sorted(cases, key=lambda case: (not case.is_disputed, not case.twin))


def unposted() -> QuerySet[Game]:
    """The finished games that are not in the ledger, reported or dismissed, the newest first."""
    games = Game.objects.filter(over=True, posted=False)
    for model in (Claim, DismissedGame):
        games = games.exclude(Exists(model.objects.filter(game=OuterRef("pk"))))
    return games.order_by("-started", "id")


def tally() -> Tally:
    cases = waiting()
    disputes = sum(case.is_disputed for case in cases)
    return Tally(disputes, len(cases) - disputes, unposted().count())


def dismiss_games(game_ids: Iterable[str]) -> int:
    """Take finished games off the queue, and return how many were on it."""
    with writing():
        found = list(unposted().filter(pk__in=list(game_ids)).values_list("pk", flat=True))
        DismissedGame.objects.bulk_create((DismissedGame(game_id=game) for game in found), ignore_conflicts=True)
    return len(found)


class Ruling(NamedTuple):
    """Who settles a claim, and what they were shown of it."""

    organiser: str
    # Whom the organiser's phone plays as in this campaign, if anyone.
    player: Player | None
    # From `seen`.
    seen: str


def seen(case: Case) -> str:
    """All that a ruling rests on, so that one made from an old page is refused."""
    return "-".join(map(str, (case.twin.id if case.twin else 0, *(version.id for version in case.versions))))


def _check(case: Case, ruling: Ruling) -> None:
    if ruling.seen != seen(case):
        raise Refusal(storing.CHANGED)


def settle(campaign: Campaign, claim_id: int, ruling: Ruling, version_id: int = 0, own: Report | None = None) -> Result:
    """Make one of the claim's versions count, or else the organiser's `own`."""
    with changing(campaign) as book:
        case = storing.open_case(book, claim_id)
        _check(case, ruling)
        if case.is_own_word(ruling.player):
            raise Refusal(OWN_WORD)
        version = case.numbered(version_id)
        report = own or (version.report if version else None)
        if report is None or not report.sorties:
            raise Refusal("Choose the version that is to count.")
        signature = Signature(ruling.organiser, _reason(case, None if own else version_id))
        notes = [f"The organiser, {ruling.player}, flew in it."] if ruling.player and case.has(ruling.player) else []
        return storing.count(book, case, report, signature, notes)


def _reason(case: Case, version_id: int | None) -> str:
    reporter = case.first.player
    if not case.is_disputed:
        return f"Reported by {reporter}, and {'confirmed' if version_id else 'corrected'} by an organiser."
    if version_id is None:
        return f"Disputed between {reporter} and {case.versions[1].player}. An organiser gave the result."
    chosen, other = sorted(case.versions, key=lambda version: version.id != version_id)
    return f"Reported by {chosen.player}, disputed by {other.player}, and upheld by an organiser."


def dismiss(campaign: Campaign, claim_id: int, ruling: Ruling) -> None:
    """Throw a claim out, so that nothing counts. Its players may report the game again."""
    with changing(campaign) as book:
        case = storing.open_case(book, claim_id)
        _check(case, ruling)
        storing.tell_the_table(case.claim, "An organiser has dismissed the report of this game.")
        if case.claim.game_id and not case.is_stale:
            DismissedGame.objects.get_or_create(game_id=case.claim.game_id)
        case.claim.delete()
