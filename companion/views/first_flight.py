"""The coached first flight. Whether a phone is coached in a game is in a cookie for that game's address alone."""

from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from companion.models import Game
from companion.play.setup import start_game
from companion.rules.bandits import ROOKIE
from companion.rules.lineup import deal_seats
from companion.rules.refusals import Refusal
from companion.views.access import check_may_start, form_page, game_or_404, keep_cookie, ruleset_or_404
from companion.views.setup import game_id_for, seat_the_host

COOKIE = "kneeboard-coach"
ON, SKIPPED = "on", "skipped"


@form_page
def first_flight(request: HttpRequest, rules: str) -> HttpResponse:
    ruleset = ruleset_or_404(rules)
    if ruleset.first_flight is None:
        raise Http404(f"{ruleset.title} has no coached flight. Its rules help explains the game.")
    check_may_start(request)
    mission, refusal = ruleset.mission[ruleset.first_flight.mission], None
    if request.method == "POST":
        seats = deal_seats(mission.sides, {})
        grades = {seat.number: ROOKIE for seat in seats if not seat.host}
        try:
            game_id = game_id_for(request, mission.key)
            # With no switches: the club's usual options would bring rules that the coach does not teach.
            game = start_game(ruleset, mission, switches=(), seats=seats, game_id=game_id, grades=grades)
        except IntegrityError:
            game = game_or_404(game_id)
        except Refusal as refused:
            refusal = refused
        if refusal is None:
            return _with_coach(seat_the_host(request, game), game, ON)
    context = {"ruleset": ruleset, "mission": mission, "refusal": refusal, "laying_out": f"{rules}/first_flight.html"}
    return render(request, "setup/first_flight.html", context, status=400 if refusal else 200)


@require_POST
def set_coach(request: HttpRequest, game_id: str) -> HttpResponse:
    """Skip the coaching, or bring it back. The game goes on as it was."""
    game = game_or_404(game_id)
    return _with_coach(redirect(game), game, ON if request.POST.get("coach") == ON else SKIPPED)


def coaching(request: HttpRequest) -> str:
    """Return ON or SKIPPED if this phone has had a coach in the game that the address names."""
    game_id = request.resolver_match and request.resolver_match.kwargs.get("game_id")
    return request.COOKIES.get(f"{COOKIE}-{game_id}", "")


def _with_coach(response: HttpResponse, game: Game, state: str) -> HttpResponse:
    keep_cookie(response, f"{COOKIE}-{game.id}", state, game.get_absolute_url())
    return response


urlpatterns = [
    path("first-flight/<slug:rules>/", first_flight, name="first-flight"),
    path("games/<slug:game_id>/coach/", set_coach, name="coach"),
]
