"""The organisers' queue, and their rulings on what is in it."""

import re

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from companion.ledger.claims import queue
from companion.ledger.claims.cases import Case
from companion.ledger.claims.versions import listed
from companion.ledger.names import counted, rules_title
from companion.ledger.records import Book
from companion.ledger.reports import Report
from companion.models import Assignment, Fixture, Player, Result, Seat
from companion.rules.refusals import Refusal
from companion.views.access import organisers_only, whole_number
from companion.views.campaigns.claims.answers import CLAIM, asked_about
from companion.views.campaigns.claims.common import about_a_claim, id_sent
from companion.views.campaigns.claims.telling import form_for, tell
from companion.views.campaigns.common import organisers_form, page
from companion.views.campaigns.identity import players_asking

GAMES_TO_A_PAGE = 30


@require_safe
@organisers_only
def waiting(request: HttpRequest) -> HttpResponse:
    mine = {player.campaign_id: player for player in players_asking(request)}
    rows = [
        {
            "case": case,
            "seen": queue.seen(case),
            "is_plain": not case.trouble,
            "is_own_word": case.is_own_word(mine.get(case.claim.campaign_id)),
        }
        for case in queue.waiting()
    ]
    games = queue.unposted().values(
        "id",
        "title",
        "rules",
        "started",
        dealt_by=Subquery(Fixture.objects.filter(game=OuterRef("pk")).values("campaign__name")),
        reopened_from=Subquery(Result.objects.filter(game=OuterRef("pk")).values("campaign__name")),
    )
    pages = Paginator(games, GAMES_TO_A_PAGE).get_page(max(1, whole_number(request.GET.get("page"), 1)))
    names = _names_in([game["id"] for game in pages])
    shown = [{**game, "rules": rules_title(game["rules"]), "names": names[game["id"]]} for game in pages]
    return page(request, "claims/queue", None, rows=rows, games=shown, game_ids=" ".join(names), pages=pages)


def _names_in(game_ids: list[str]) -> dict[str, str]:
    """Whom a campaign dealt into each game, or else what its seats are called. It only helps to tell games apart."""
    dealt = Assignment.objects.filter(fixture__game__in=game_ids).values_list("fixture__game", "player__name")
    seated = Seat.objects.filter(game__in=game_ids).exclude(side="").values_list("game", "name")
    names: dict[str, list[str]] = {game: [] for game in game_ids}
    for rows in (dealt.order_by("plane"), seated):
        unnamed = {game for game in game_ids if not names[game]}
        for game, name in rows:
            if game in unnamed and name not in names[game]:
                names[game].append(name)
    return {game: listed(own) for game, own in names.items()}


@require_POST
@organisers_only
def dismiss_games(request: HttpRequest) -> HttpResponse:
    sent = " ".join(request.POST.getlist("games")).split()[:GAMES_TO_A_PAGE]
    if number := queue.dismiss_games(game for game in sent if re.fullmatch("[0-9a-f]{12}", game)):
        messages.success(request, f"{counted(number, 'game')} dismissed. Any can still be posted from Club, Games.")
    return redirect("queue")


def _ruling(request: HttpRequest, player: Player | None) -> queue.Ruling:
    return queue.Ruling(request.user.get_username(), player, request.POST.get("seen", ""))


@require_POST
@organisers_only
@about_a_claim
def uphold(request: HttpRequest, book: Book, case: Case, player: Player | None) -> HttpResponse:
    try:
        result = queue.settle(book.campaign, case.claim.pk, _ruling(request, player), id_sent(request, "version"))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(case.url)
    messages.success(request, f"{result.title} is in the ledger, under {book.campaign.name}.")
    return redirect("queue")


@organisers_form
@about_a_claim
def settle(request: HttpRequest, book: Book, case: Case, player: Player | None) -> HttpResponse:
    def save(report: Report, words: str) -> HttpResponse:
        result = queue.settle(book.campaign, case.claim.pk, _ruling(request, player), own=report)
        messages.success(request, f"{result.title} is in the ledger, under {book.campaign.name}.")
        return redirect("queue")

    form = form_for(request, case.first.report, "", asked_about(case))
    lead = f"{case.occasion}. This starts from {case.first.player}'s version, and counts as soon as you save it."
    context = {"heading": "Give the result", "lead": lead, "verb": "Count this result", "case": case}
    return tell(request, book, form, save, seen=queue.seen(case), **context)


@require_POST
@organisers_only
@about_a_claim
def dismiss(request: HttpRequest, book: Book, case: Case, player: Player | None) -> HttpResponse:
    try:
        queue.dismiss(book.campaign, case.claim.pk, _ruling(request, player))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(case.url)
    messages.success(request, "The report is dismissed, and nothing counts. Its players can report the game again.")
    return redirect("queue")


urlpatterns = [
    path("club/queue/", waiting, name="queue"),
    path("club/queue/dismiss/", dismiss_games, name="dismiss-games"),
    path(f"{CLAIM}uphold/", uphold, name="uphold-claim"),
    path(f"{CLAIM}settle/", settle, name="settle-claim"),
    path(f"{CLAIM}dismiss/", dismiss, name="dismiss-claim"),
]
