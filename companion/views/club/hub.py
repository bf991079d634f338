"""The club's front page, and the list of its games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from companion.models import Game
from companion.play.stranded import stranded_seats
from companion.views.access import organisers_only
from companion.views.games import GAMES_TO_A_PAGE as GAMES_TO_A_PAGE
from companion.views.games import listing


@require_safe
def hub(request: HttpRequest) -> HttpResponse:
    return render(request, "club/hub.html", {"stranded": stranded_seats()})


@organisers_only
@require_safe
def games(request: HttpRequest) -> HttpResponse:
    return render(request, "club/games.html", listing(request, Game.objects.all()))


urlpatterns = [path("club/", hub, name="club"), path("club/games/", games, name="club-games")]
