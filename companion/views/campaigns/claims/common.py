"""What the pages of players' reports share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from companion.ledger.claims import cases, storing
from companion.ledger.claims.reporting import MayBeCounted, Reported
from companion.ledger.shelf import shared_book
from companion.models import Campaign, Player
from companion.views.access import is_organiser
from companion.views.campaigns.common import Cautions, book_or_404, campaign_or_404
from companion.views.campaigns.identity import player_asking

NOBODYS = "This phone is nobody's in {}. Open your personal link, or ask an organiser for your card."


def player_or_403(request: HttpRequest, campaign: Campaign) -> Player:
    if player := player_asking(request, campaign):
        return player
    raise PermissionDenied(NOBODYS.format(campaign.name))


def for_a_player(view: Callable[..., HttpResponse]) -> Any:
    """Hand the view the campaign's book and the player who is asking."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponse:
        campaign = campaign_or_404(campaign_id)
        player = player_or_403(request, campaign)
        return view(request, shared_book(campaign), player, **kwargs)

    return guarded


def about_a_claim(view: Callable[..., HttpResponse]) -> Any:
    """Hand the view a book, a waiting case and whoever is asking. Only its players and organisers are let in."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign_id: int, claim_id: int) -> HttpResponse:
        book = book_or_404(campaign_id)
        organiser = is_organiser(request)
        player = player_asking(request, book.campaign) if organiser else player_or_403(request, book.campaign)
        case = cases.find(book, claim_id)
        if case is None:
            messages.info(request, storing.GONE)
            return redirect("queue" if organiser and not player else "home")
        if not organiser and not (player and case.has(player)):
            raise PermissionDenied("Only the players of a game and the organisers see its report until it counts.")
        return view(request, book, case, player)

    return guarded


def id_sent(request: HttpRequest, name: str) -> int:
    """The id that a form sent under this name; 0, which names nothing, if it is not one."""
    text = request.POST.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else 0


def is_another_game(request: HttpRequest) -> bool:
    return request.POST.get("anyway") == "another"


def asking_if_another(doubt: MayBeCounted) -> Cautions:
    return Cautions([str(doubt)], "another")


def say_what_came_of(request: HttpRequest, reported: Reported) -> HttpResponse:
    if reported.result:
        messages.success(request, "The game is in the ledger.")
        return redirect(reported.result)
    assert reported.claim is not None, "a report that does not count waits"
    messages.success(request, "Your report is saved.")
    return redirect(reported.claim)
