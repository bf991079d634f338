"""Writing a claim's rows, and turning one of its versions into a result. Call all of it inside `changing`."""

from collections import Counter
from collections.abc import Iterable

from companion.ledger import posting, recording
from companion.ledger.claims.cases import Case, cases_in
from companion.ledger.claims.versions import opposed
from companion.ledger.league.rounds import newest_result
from companion.ledger.league.schedule import schedule_of
from companion.ledger.recording import Signature
from companion.ledger.records import Book
from companion.ledger.reports import Report
from companion.models import Claim, ClaimedSortie, DismissedGame, Game, LedgerEntry, Pairing, Player, Result
from companion.play import log, store
from companion.rules.refusals import Refusal

GONE = "That report is no longer waiting. It has been confirmed, withdrawn or dismissed."
CHANGED = "That report has been changed since you saw it. Look at it again."
STALE = "The game has changed since it was reported, so those figures cannot count. Report it again from its debrief."


def open_cases(book: Book) -> list[Case]:
    """The campaign's waiting claims, once those whose games have reached the ledger by other means are deleted."""
    cases = cases_in(book)
    if closed := [case.claim for case in cases if case.is_closed]:
        # Their games are in the ledger, though not as themselves, so they do not wait to be posted.
        games = (DismissedGame(game_id=claim.game_id) for claim in closed if claim.game_id)
        DismissedGame.objects.bulk_create(games, ignore_conflicts=True)
        Claim.objects.filter(pk__in=[claim.pk for claim in closed]).delete()
        # The results that closed them must not go on to close others.
        untouched = [case.claim.pk for case in cases if not case.twin]
        Claim.objects.filter(pk__in=untouched).update(after_result=newest_result(book))
    return [case for case in cases if not case.is_closed]


def open_case(book: Book, claim_id: int) -> Case:
    for case in open_cases(book):
        if case.claim.pk == claim_id:
            return case
    raise Refusal(GONE)


def unchanged_game(case: Case) -> Game | None:
    """The claim's game, if it has one, locked. Raises Refusal if it has changed since it was reported."""
    if not case.claim.game_id:
        return None
    game = store.find_game(case.claim.game_id, lock=True)
    if case.claim.versions.exclude(stamp=game.stamp).exists():
        raise Refusal(STALE)
    return game


def add_version(book: Book, claim: Claim, player: Player, report: Report, game: Game | None, words: str = "") -> None:
    """Store an admitted report as the player's version, in place of any earlier one of theirs."""
    claim.versions.filter(player=player).delete()
    version = claim.versions.create(
        player=player,
        date=report.date,
        title=report.title,
        rules=report.rules,
        mission=report.mission,
        stamp=game.stamp if game else "",
        words=words,
    )
    ClaimedSortie.objects.bulk_create(
        ClaimedSortie(
            version=version,
            side=sortie.side,
            team=report.teams.get(sortie.side, ""),
            outcome=sortie.outcome,
            player=book.directory.player(sortie.player) if sortie.player else None,
            pilot=sortie.pilot,
            aircraft=sortie.aircraft,
            kills=sortie.kills,
            vp=sortie.vp,
            fate=sortie.fate,
            skill_points=sortie.skill_points,
            level=sortie.level,
            plane=sortie.plane,
        )
        for sortie in report.sorties
    )


def count(book: Book, case: Case, report: Report, signature: Signature, notes: Iterable[str] = ()) -> Result:
    """Put the report in the ledger as the claim's result, and delete the claim."""
    game = unchanged_game(case)
    case.claim.delete()
    if game is None:
        recording.put(book, report, result := Result())
        recording.sign(result, LedgerEntry.Kind.CONFIRMED, signature, notes)
        _keep_out_of_later_rounds(book, case, result)
        return result
    result = posting.post_within(book, game, report, LedgerEntry.Kind.CONFIRMED, signature, notes)
    if not is_as_played(book, game, report):
        reason = "The version that counts is not the one that the game's own log gives."
        recording.sign(result, LedgerEntry.Kind.CORRECTED, signature._replace(reason=reason))
    _keep_out_of_later_rounds(book, case, result)
    return result


def is_as_played(book: Book, game: Game, report: Report) -> bool:
    """Whether the report has the game's own outcome and figures, whoever it says flew."""
    return _figures(report) == _figures(posting.as_played(book.campaign, game, {}))


def _keep_out_of_later_rounds(book: Book, case: Case, result: Result) -> None:
    """A friendly settles no pairing that was drawn after it was reported, however late it is confirmed."""
    if case.claim.pairing_id:
        return
    pairs = opposed(case.first.report)
    later = [
        meeting.pairing.pk
        for meeting in schedule_of(book).meetings
        if meeting.round.pk > case.claim.after_round
        and meeting.result is None
        and frozenset(player.name for player in meeting.players) in pairs
    ]
    Pairing.objects.filter(pk__in=later, after_result__lt=result.pk).update(after_result=result.pk)


def _figures(report: Report) -> Counter[tuple[object, ...]]:
    return Counter((each.plane, each.outcome, each.kills, each.vp, each.fate) for each in report.sorties)


def tell_the_table(claim: Claim, notice: str) -> None:
    """A line in the game's log, which also redraws the debrief on its phones."""
    if claim.game_id:
        game = store.find_game(claim.game_id, lock=True)
        log.notice(game, store.load(game), notice)
