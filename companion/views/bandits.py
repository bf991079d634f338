"""Asking the bandit to go on."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.http import require_POST

from companion.play import bandit_seats
from companion.views.access import sitting


@require_POST
def nudge(request: HttpRequest, game_id: str) -> HttpResponse:
    """Let the bandits do what an action's own request left undone, because it was a lot or because the request died."""
    if sitting(request, game_id).view.me is None:
        raise PermissionDenied("You are watching this game. Take a seat to play.")
    return JsonResponse({"more": bandit_seats.answer(game_id)})


urlpatterns = [path("games/<slug:game_id>/bandit/", nudge, name="nudge-bandit")]
