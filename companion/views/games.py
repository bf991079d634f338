"""Finding a game again, and deleting one."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_safe

from companion.ledger import deleting, matchups, posting
from companion.ledger.league import pilots, tonight
from companion.models import Assignment, Claim, Game, Phone, Seat, Sortie
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.views.access import form_page, is_organiser, phone, sitting, whole_number
from companion.views.board import page_context
from companion.views.errors import explain

GAMES_TO_A_PAGE = 30
LONGEST_SEARCH = 60


def _mentions(text: str) -> Q:
    rules = [key for key, ruleset in RULESETS.items() if text.casefold() in ruleset.title.casefold()]
    played = (
        Exists(Seat.objects.filter(game=OuterRef("pk"), name__icontains=text))
        | Exists(Assignment.objects.filter(fixture__game=OuterRef("pk"), player__name__icontains=text))
        | Exists(Sortie.objects.filter(result__game=OuterRef("pk"), player__name__icontains=text))
    )
    return Q(title__icontains=text) | Q(code=text.upper()) | Q(rules__in=rules) | Q(played)


def described(games: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Return rows of games as a list shows them, with the title of their rules and who played whom."""
    rows = list(games)
    players = matchups.of_games([game["id"] for game in rows])
    return [{**game, "rules": RULESETS[game["rules"]].title, "players": players[game["id"]]} for game in rows]


def listing(request: HttpRequest, games: QuerySet[Game]) -> dict[str, Any]:
    """Return the page of those games that the address asks for, the newest first."""
    search = " ".join(request.GET.get("find", "").replace("\0", " ").split())[:LONGEST_SEARCH]
    if search:
        whole = games.filter(_mentions(search))
        # Its words may come from several places, as in "Top Gun Ann". A number belongs to the word before it.
        words = re.findall(r"\S+(?: \d+\b)?", search)
        games = whole if whole.exists() else games.filter(*map(_mentions, words))
    hosted = Exists(Phone.objects.filter(game=OuterRef("pk"), digest=phone(request), seat__host=True))
    columns = ("id", "code", "title", "rules", "turn", "over", "posted", "started")
    listed = games.order_by("-started", "id").values(*columns, hosted=hosted, bound=deleting.belongs_to_a_campaign())
    page = Paginator(listed, GAMES_TO_A_PAGE).get_page(max(1, whole_number(request.GET.get("page"), 1)))
    return {"page": page, "games": described(page), "search": search, "longest_search": LONGEST_SEARCH}


@require_safe
def your_games(request: HttpRequest) -> HttpResponse:
    return render(request, "games.html", listing(request, Game.objects.filter(phones__digest=phone(request))))


@form_page
def delete(request: HttpRequest, game_id: str) -> HttpResponse:
    seated, organiser = sitting(request, game_id), is_organiser(request)
    game, me = seated.game, seated.view.me
    if not organiser and not (me and me.host):
        raise PermissionDenied("Only the host or an organiser can delete a game.")
    if reason := deleting.why_kept(game, organiser):
        return explain(request, 409, "Not deleted", reason)
    if request.method != "POST":
        campaign = posting.campaign_of(game_id)
        context = {
            "rules": seated.ruleset.title,
            "started": game.started,
            "campaign": campaign,
            "is_paired": tonight.pairing_of(game_id) is not None,
            "is_set_mission": bool(campaign and not pilots.is_season(campaign)),
            "is_reported": Claim.objects.filter(game=game_id).exists(),
            "has_result": posting.result_of(game_id) is not None,
        }
        return render(request, "table/delete.html", page_context(seated) | context)
    try:
        deleting.delete_game(game_id, request.user.get_username())
    except Refusal as refusal:
        return explain(request, 409, "Not deleted", str(refusal))
    messages.success(request, f"{game.title} is deleted.")
    return redirect("your-games" if me else "club-games")


urlpatterns = [
    path("games/", your_games, name="your-games"),
    path("games/<slug:game_id>/delete/", delete, name="delete-game"),
]
