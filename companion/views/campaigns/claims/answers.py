"""A waiting report's page, and what its players can do there: confirm, disagree, correct and withdraw."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from companion.ledger.claims import queue, reporting
from companion.ledger.claims.cases import Case
from companion.ledger.claims.versions import is_from_the_table
from companion.ledger.records import Book
from companion.ledger.reports import Report
from companion.models import Player
from companion.rules.refusals import Refusal
from companion.views.access import form_page, is_organiser
from companion.views.campaigns.claims.common import about_a_claim, id_sent, say_what_came_of
from companion.views.campaigns.claims.telling import form_for, tell
from companion.views.campaigns.claims.version_form import Asked
from companion.views.campaigns.common import page

CLAIM = "campaigns/<int:campaign_id>/reports/<int:claim_id>/"
WORDS = "What is wrong, in a few words"


def asked_about(case: Case, words: str = "") -> Asked:
    """What a second telling of the game may change. A round, a campaign or a table may have fixed what was played."""
    claim = case.claim
    is_fixed = claim.stage or claim.game_id or (claim.pairing and claim.pairing.round.rules)
    return Asked(rules=not is_fixed, absences=bool(claim.stage and not claim.game_id), words=words)


def _one_of_its(case: Case, player: Player | None) -> Player:
    if player is None or not case.has(player):
        raise PermissionDenied("Only a player of this game can do that, on a phone that has opened their link.")
    return player


@require_safe
@about_a_claim
def claim(request: HttpRequest, book: Book, case: Case, player: Player | None) -> HttpResponse:
    mine = case.version_of(player)
    in_it = player is not None and case.has(player)
    confirmable = case.confirmable_by(player) if player else None
    is_own_word = is_organiser(request) and case.is_own_word(player)
    context = {
        "case": case,
        "mine": mine,
        "in_it": in_it,
        "confirmable": confirmable,
        "may_disagree": player and case.may_answer(player) and not case.is_stale,
        "correct_url": _correct_url(case, player) if player and mine and not case.is_stale else "",
        # An opponent who is also an organiser answers as a player, until a ruling is needed.
        "rules_on_it": is_organiser(request) and not is_own_word and (case.is_disputed or not confirmable),
        "is_own_word": is_own_word,
        "seen": queue.seen(case),
    }
    return page(request, "claims/claim", book.campaign, **context)


def _correct_url(case: Case, player: Player) -> str:
    """A game's own figures are put right at its table, so whoever offered it can change only who flew."""
    claim = case.claim
    if case.first.player == player and is_from_the_table(case.first.report) and not case.is_disputed:
        return f"{reverse('report-game', args=[claim.game_id])}?again"
    return reverse("correct-claim", args=[claim.campaign_id, claim.pk])


@require_POST
@about_a_claim
def confirm(request: HttpRequest, book: Book, case: Case, player: Player | None) -> HttpResponse:
    player = _one_of_its(case, player)
    if not (case.is_disputed and case.version_of(player)) and not case.may_answer(player):
        raise PermissionDenied(f"That is not yours to confirm. {case.standing}")
    try:
        result = reporting.confirm(book.campaign, player.pk, case.claim.pk, id_sent(request, "version"))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(case.url)
    messages.success(request, "Confirmed. The game is in the ledger.")
    return redirect(result)


@form_page
@about_a_claim
def disagree(request: HttpRequest, book: Book, case: Case, player: Player | None) -> HttpResponse:
    me = _one_of_its(case, player)
    other = case.other_than(me)
    if other is None or not other.is_opposed_by(me):
        raise PermissionDenied(f"That is not yours to dispute. {case.standing}")
    if case.is_disputed and request.method != "POST":
        return redirect(case.url)

    def save(report: Report, words: str) -> HttpResponse:
        version = id_sent(request, "version")
        return say_what_came_of(
            request, reporting.disagree(book.campaign, me.pk, case.claim.pk, version, report, words)
        )

    form = form_for(request, other.report, me.name, asked_about(case, WORDS))
    lead = f"{other.player} reported: {other.verdict}. Change what is wrong, or say it in words."
    context = {"heading": "Disagree", "lead": lead, "verb": "Send my version", "version": other.id, "case": case}
    return tell(request, book, form, save, **context)


@form_page
@about_a_claim
def correct(request: HttpRequest, book: Book, case: Case, player: Player | None) -> HttpResponse:
    me = _one_of_its(case, player)
    own, other = case.version_of(me), case.other_than(me)
    if own is None:
        raise PermissionDenied("Only whoever made a report can correct it.")

    def save(report: Report, words: str) -> HttpResponse:
        if other and not own.report.sorties:
            reported = reporting.disagree(book.campaign, me.pk, case.claim.pk, other.id, report, words)
        else:
            reported = reporting.correct(book.campaign, me.pk, case.claim.pk, report, words)
        return say_what_came_of(request, reported)

    start = own.report if own.report.sorties else case.first.report
    form = form_for(request, start, me.name, asked_about(case, WORDS if other else ""), own.words)
    context = {"heading": "Correct your report", "lead": case.occasion, "verb": "Save my report", "case": case}
    return tell(request, book, form, save, **context)


@require_POST
@about_a_claim
def withdraw(request: HttpRequest, book: Book, case: Case, player: Player | None) -> HttpResponse:
    player = _one_of_its(case, player)
    if case.version_of(player) is None:
        raise PermissionDenied("Only whoever made a report can withdraw it. You have none of this game.")
    try:
        reporting.withdraw(book.campaign, player.pk, case.claim.pk)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(case.url)
    messages.success(request, "Your report is withdrawn.")
    return redirect("home")


urlpatterns = [
    path(CLAIM, claim, name="claim"),
    path(f"{CLAIM}confirm/", confirm, name="confirm-claim"),
    path(f"{CLAIM}disagree/", disagree, name="dispute-claim"),
    path(f"{CLAIM}correct/", correct, name="correct-claim"),
    path(f"{CLAIM}withdraw/", withdraw, name="withdraw-claim"),
]
