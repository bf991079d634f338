"""A player's own page, which anyone may read, and their dropping out."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_safe

from companion.ledger import standings
from companion.ledger.kinds import kind_of
from companion.ledger.league import enrolling
from companion.ledger.league.members import Record, record_of
from companion.ledger.records import Book
from companion.rulesets.forms import ChipForm
from companion.views.access import form_page, is_organiser
from companion.views.campaigns.common import book_or_404, page, refusals_on, sent
from companion.views.campaigns.identity import player_asking
from companion.views.campaigns.pages import paged

MOST_LISTED = 50


def _record_or_404(book: Book, player_id: int) -> Record:
    if player_id not in book.players:
        raise Http404("This campaign has no such player.")
    return record_of(book, player_id)


@require_safe
def member(request: HttpRequest, campaign_id: int, player_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    record = _record_or_404(book, player_id)
    return page(
        request,
        "league/member",
        book.campaign,
        book=book,
        record=record,
        player=record.player,
        team=kind_of(book.campaign).teams.get(record.player.team) or (record.enrolment and record.enrolment.team),
        table=book.figure(standings.league, ""),
        games=paged(request, record.games),
        pilots=record.pilots[:MOST_LISTED],
        opponents=record.opponents[:MOST_LISTED],
        is_mine=player_asking(request, book.campaign) == record.player,
    )


@form_page
def drop_out(request: HttpRequest, campaign_id: int, player_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    record, form = _record_or_404(book, player_id), ChipForm(request.POST)
    if not is_organiser(request) and player_asking(request, book.campaign) != record.player:
        raise PermissionDenied(f"Only {record.player}, on their own phone, or an organiser can do that.")
    if kind_of(book.campaign).keeps_roster:
        raise Http404("This campaign has no draws to drop out of. An organiser changes its teams under Players.")
    if sent(request, form):
        with refusals_on(form):
            enrolling.drop_out(book.campaign, player_id)
            messages.success(request, f"{record.player} has dropped out.")
            return redirect("member", campaign_id, player_id)
    opponents = [other for meeting, other in record.meetings if meeting.is_open and not meeting.reported]
    return page(request, "league/drop_out", book.campaign, form=form, player=record.player, opponents=opponents)


urlpatterns = [
    path("campaigns/<int:campaign_id>/members/<int:player_id>/", member, name="member"),
    path("campaigns/<int:campaign_id>/members/<int:player_id>/drop-out/", drop_out, name="drop-out"),
]
