"""The club's front page, and the list of its games."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from companion.models import Game
from companion.play.stranded import stranded_seats
from companion.rulesets import RULESETS
from companion.views.access import organisers_only

GAMES_TO_A_PAGE = 30


@require_safe
def hub(request: HttpRequest) -> HttpResponse:
    return render(request, "club/hub.html", {"stranded": stranded_seats()})


@organisers_only
@require_safe
def games(request: HttpRequest) -> HttpResponse:
    listed = Game.objects.order_by("-started", "id").values("id", "code", "title", "rules", "turn", "over", "started")
    page = Paginator(listed, GAMES_TO_A_PAGE).get_page(request.GET.get("page"))
    rows = [{**game, "rules": RULESETS[game["rules"]].title} for game in page]
    return render(request, "club/games.html", {"page": page, "games": rows})


urlpatterns = [path("club/", hub, name="club"), path("club/games/", games, name="club-games")]
