"""What players do: report a game, correct or withdraw their report, and confirm or dispute an opponent's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from companion.ledger import posting, recording
from companion.ledger.campaigns import changing
from companion.ledger.claims import storing
from companion.ledger.claims.cases import Case
from companion.ledger.claims.versions import (
    Version,
    combined,
    has_figures,
    in_words,
    opposed,
    outcomes,
    same_outcome,
)
from companion.ledger.kinds import kind_of
from companion.ledger.league.rounds import newest_result
from companion.ledger.league.schedule import Meeting, opposed_in, schedule_of
from companion.ledger.names import quoted
from companion.ledger.posting import Crew
from companion.ledger.recording import Signature
from companion.ledger.records import Book, StoredResult
from companion.ledger.reports import Faults, Report
from companion.models import Campaign, Claim, DismissedGame, Game, Player, Result
from companion.play import store
from companion.rules.refusals import Refusal

MOST_WAITING = 10
# A game that ends near midnight may be given either date.
DAYS_APART = 1


class Reported(NamedTuple):
    """What came of a player's word: a claim that waits, or a result."""

    claim: Claim | None = None
    result: Result | None = None


class MayBeCounted(Refusal):
    """The ledger has a result that may be this very game. Report it again with `another` if it is not."""

    def __init__(self, result: StoredResult) -> None:
        self.result = result
        day = f"{result.date.day} {result.date:%B}"
        super().__init__(f"The ledger already has {result.name} of {day} between you. Is this another game?")


def report_paper(
    campaign: Campaign, player_id: int, report: Report, pairing_id: int | None = None, another: bool = False
) -> Reported:
    """Report a game played on paper: a pairing's, a friendly, or a campaign's next mission."""
    with changing(campaign) as book:
        player = _enrolled(book, player_id)
        report = _admitted(book, player, report)
        meeting = schedule_of(book).meeting(pairing_id) if pairing_id else None
        if pairing_id and not (meeting and _is_between(meeting, report)):
            raise Refusal("The draw has changed, and that is no longer your game. Look at the home page again.")
        return _report(book, player, report, meeting, None, another)


def report_game(
    campaign: Campaign, player_id: int, game_id: str, crews: Mapping[int, Crew], stamp: str, another: bool = False
) -> Reported:
    """Offer a finished game to the campaign. `stamp` is the game's when its figures were shown to the player."""
    with changing(campaign) as book:
        player, game = _enrolled(book, player_id), store.find_game(game_id, lock=True)
        if game.posted:
            return Reported(result=posting.result_of(game_id))
        if not game.over:
            raise Refusal("Finish this game before reporting it.")
        if game.stamp != stamp:
            raise Refusal("The game has changed since you opened this page. Check the result, and report it again.")
        if (owner := posting.campaign_of(game_id)) and owner != book.campaign:
            raise Refusal(f"This game belongs to {owner.name}.")
        played, result = posting.as_played(book.campaign, game, crews), posting.result_of(game_id) or Result(game=game)
        report = _admitted(book, player, kind_of(book.campaign).placed(book, played, result))
        meeting = next((each for each in schedule_of(book).meetings if each.pairing.game_id == game_id), None)
        return _report(book, player, report, meeting, game, another)


def _enrolled(book: Book, player_id: int) -> Player:
    if player_id not in book.enrolments:
        raise Refusal("You are no longer enrolled in this campaign.")
    return book.players[player_id]


def _admitted(book: Book, player: Player, report: Report) -> Report:
    """The report with everybody spelt as the campaign spells them. A player's word brings no new player."""
    report = recording.admit(book.campaign, report, book.directory)
    sorties = []
    for sortie in report.sorties:
        known = book.directory.player(sortie.player) if sortie.player else None
        if sortie.player and known is None:
            raise Refusal(f"{quoted(sortie.player)} is not a player in {book.campaign.name}.")
        sorties.append(sortie._replace(player=known.name) if known else sortie)
    report = report.with_sorties(sorties)
    if player.name not in outcomes(report):
        raise Refusal("You can report only a game that you flew in.")
    if faults := list(kind_of(book.campaign).out_of_turn(book, [report])):
        raise Faults(faults)
    return report


def _is_between(meeting: Meeting, report: Report) -> bool:
    return frozenset(player.name for player in meeting.players) in opposed(report)


def _report(
    book: Book, player: Player, report: Report, meeting: Meeting | None, game: Game | None, another: bool
) -> Reported:
    if meeting and meeting.result:
        raise Refusal(f"Your game in {meeting.round} is in the ledger already. If it is wrong, tell an organiser.")
    cases = storing.open_cases(book)
    case = _same_game(cases, report, meeting, game)
    if case is None and meeting is None:
        if not another and (result := _counted_alike(book, report, game)):
            raise MayBeCounted(result)
        meeting = _settled_by(book, report, cases)
    if case and case.is_stale and game:
        # Nothing that was said of the game as it was still holds.
        case.claim.delete()
        return _report(book, player, report, meeting, game, another=True)
    if case:
        return _add_to(book, case, player, report, game)
    if sum(each.first.player == player for each in cases) >= MOST_WAITING:
        raise Refusal(f"You have {MOST_WAITING} reports waiting. Have some confirmed, or withdraw one, first.")
    claim = book.campaign.claims.create(
        game=game,
        pairing_id=meeting.pairing.pk if meeting else None,
        stage=report.stage,
        after_result=newest_result(book),
        after_round=max((row.pk for row in book.rounds), default=0),
    )
    storing.add_version(book, claim, player, report, game)
    DismissedGame.objects.filter(game=game).delete()
    storing.tell_the_table(claim, f"{player} has reported this game to {book.campaign.name}.")
    return Reported(claim)


def _same_game(cases: list[Case], report: Report, meeting: Meeting | None, game: Game | None) -> Case | None:
    """The waiting claim that is about this very game, if any. Two games played on phones are never one."""
    if own := next((case for case in cases if game and case.claim.game_id == game.id), None):
        return own
    for case in cases:
        claim, earlier = case.claim, case.first.report
        if report.stage and claim.stage == report.stage and game and claim.game_id:
            raise Refusal(f"{case.first.player} has already reported another game of {report.title}.")
        if game and claim.game_id:
            continue
        if report.stage:
            is_same = claim.stage == report.stage
        elif meeting:
            is_same = claim.pairing_id == meeting.pairing.pk
        else:
            is_same = _is_alike(earlier, report) and bool(opposed(earlier) & opposed(report))
        if is_same:
            return case
    return None


def _is_alike(one: Report | StoredResult, other: Report) -> bool:
    return one.rules == other.rules and abs((one.date - other.date).days) <= DAYS_APART


def _counted_alike(book: Book, report: Report, game: Game | None) -> StoredResult | None:
    """The latest result of that day and game between these players."""
    if report.stage:
        return None
    pairs = opposed(report)
    for result in reversed(book.counted):
        if _is_alike(result, report) and not (game and result.game_id):
            names = (frozenset(book.players[number].name for number in pair) for pair in opposed_in(result))
            if pairs.intersection(names):
                return result
    return None


def _settled_by(book: Book, report: Report, cases: list[Case]) -> Meeting | None:
    """The pairing that the report would settle, though its player did not name one. Any result between two does."""
    taken = {case.claim.pairing_id for case in cases}
    meetings = (each for each in schedule_of(book).meetings if not each.result and each.pairing.pk not in taken)
    between = [meeting for meeting in meetings if _is_between(meeting, report)]
    return min(between, key=lambda meeting: not meeting.is_open, default=None)


def _add_to(book: Book, case: Case, player: Player, report: Report, game: Game | None) -> Reported:
    """A second report of a game that waits. From an opponent, it agrees or disputes."""
    own = case.version_of(player)
    if own and own.report.same_as(report):
        return Reported(case.claim)
    if own and not game:
        raise Refusal("You have already reported this game. Correct that report, or have it confirmed first.")
    # One who agrees but cannot confirm has nothing to add, and is in no dispute.
    agrees = same_outcome(case.first.report, report, (player, case.first.player))
    if not own and (not case.may_answer(player) or (agrees and not case.confirmable_by(player) and not case.is_stale)):
        raise Refusal(f"{case.first.player} has already reported this game. {case.standing}")
    if game and not case.claim.game_id:
        case.claim.game = game
        case.claim.save(update_fields=["game"])
        case.claim.versions.update(stamp=game.stamp)
    return _give_version(book, case, player, report, "", outcome_is_enough=True)


def _give_version(
    book: Book, case: Case, player: Player, report: Report, words: str, outcome_is_enough: bool
) -> Reported:
    """Store the player's version, unless it agrees with their opponent's: then the game counts."""
    game, other = storing.unchanged_game(case), case.other_than(player)
    if other and case.confirmable_by(player) and report.sorties:
        by_outcome = outcome_is_enough and same_outcome(other.report, report, (player, other.player))
        if by_outcome or other.report.same_as(report):
            return Reported(result=_count_agreed(book, case, game, other, player, report))
    if other and not other.report.sorties:
        # Those words were about the version that this replaces.
        case.claim.versions.filter(pk=other.id).delete()
        other = None
    storing.add_version(book, case.claim, player, report, game, words)
    notice = f"{player} disputes {other.player}'s report." if other else f"{player} has corrected their report."
    storing.tell_the_table(case.claim, notice)
    return Reported(case.claim)


def _count_agreed(book: Book, case: Case, game: Game | None, other: Version, player: Player, report: Report) -> Result:
    """A game's own figures come before any that were typed."""
    as_played = (each for each in (other.report, report) if game and storing.is_as_played(book, game, each))
    agreed = next(as_played, None) or combined(other.report, report, player)
    kept = set(map(in_words, agreed.sorties))
    notes = [
        f"Not counted, from {who}'s report: {in_words(sortie)}."
        for who, told in ((other.player, other.report), (player, report))
        for sortie in told.sorties
        if has_figures(sortie) and in_words(sortie) not in kept
    ]
    return storing.count(book, case, agreed, Signature(reason=f"Reported by both {other.player} and {player}."), notes)


def confirm(campaign: Campaign, player_id: int, claim_id: int, version_id: int) -> Result:
    """Make an opponent's version count. `version_id` is that of the one that the player was shown."""
    with changing(campaign) as book:
        player, case = _enrolled(book, player_id), storing.open_case(book, claim_id)
        storing.unchanged_game(case)
        if case.numbered(version_id) is None:
            raise Refusal(storing.CHANGED)
        version = case.confirmable_by(player)
        if version is None or version.id != version_id:
            raise Refusal(f"That is not yours to confirm. {case.standing}")
        reason = f"Reported by {version.player}, and confirmed by {player}."
        return storing.count(book, case, version.report, Signature(reason=reason))


def disagree(
    campaign: Campaign, player_id: int, claim_id: int, version_id: int, report: Report | None, words: str = ""
) -> Reported:
    """Dispute an opponent's version, with the player's own, a few words, or both. It replaces their earlier one."""
    with changing(campaign) as book:
        player, case = _enrolled(book, player_id), storing.open_case(book, claim_id)
        other, own = case.other_than(player), case.version_of(player)
        if other is None or not other.report.sorties or not (own or case.may_answer(player)):
            raise Refusal(f"That is not yours to dispute. {case.standing}")
        if other.id != version_id:
            raise Refusal(storing.CHANGED)
        report = _admitted(book, player, report) if report else other.report
        if _says_the_same(other.report, report):
            if not words:
                raise Refusal(f"That is just what {other.player} reported. Change it, or say what is wrong.")
            report = other.report.with_sorties(())
        if own and (own.report, own.words) == (report, words):
            return Reported(case.claim)
        return _give_version(book, case, player, report, words, outcome_is_enough=False)


def _says_the_same(one: Report, other: Report) -> bool:
    return one.same_as(other) and (one.date, one.title) == (other.date, other.title)


def correct(campaign: Campaign, player_id: int, claim_id: int, report: Report, words: str = "") -> Reported:
    """Replace the player's own version. Coming round to the opponent's outcome ends a dispute."""
    with changing(campaign) as book:
        player, case = _enrolled(book, player_id), storing.open_case(book, claim_id)
        own, other = case.version_of(player), case.other_than(player)
        if own is None:
            raise Refusal("You have no report of this game to correct.")
        report = _admitted(book, player, replace(report, stage=case.claim.stage))
        if _says_the_same(own.report, report) and own.words == words:
            return Reported(case.claim)
        # Two who always agreed on the outcome were disputing the figures, so those must agree too.
        over_outcome = other is not None and not same_outcome(own.report, other.report, (player, other.player))
        return _give_version(book, case, player, report, words, outcome_is_enough=over_outcome)


def withdraw(campaign: Campaign, player_id: int, claim_id: int) -> None:
    """Take back the player's version. An opponent's stays, and waits to be confirmed, unless it was only words."""
    with changing(campaign) as book:
        player, case = _enrolled(book, player_id), storing.open_case(book, claim_id)
        own, other = case.version_of(player), case.other_than(player)
        if own is None:
            raise Refusal("You have no report of this game to withdraw.")
        storing.tell_the_table(case.claim, f"{player} has withdrawn their report.")
        if other and other.report.sorties:
            case.claim.versions.filter(pk=own.id).delete()
        else:
            case.claim.delete()
