"""The home page, joining by code, and the small addresses that machines ask for."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from companion.models import Game
from companion.play import seats
from companion.routes import is_served
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.rulesets.fields import Text
from companion.rulesets.forms import ChipForm
from companion.views.access import phone
from companion.views.connect import connecting, is_at_the_laptop
from companion.views.games import described
from companion.views.tonight_cards import cards_for

MOST_LISTED = 10
FINISHED_LISTED = 5


class CodeForm(ChipForm):
    code = Text("The code", 20, required=True)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _home(request)


def _listed(games: QuerySet[Game], most: int) -> list[dict[str, Any]]:
    rows = games.values("id", "title", "rules", "turn", "over", "started")[:most]
    return described(rows)


def _home(request: HttpRequest, refusal: str = "", status: int = 200) -> HttpResponse:
    mine = Game.objects.filter(phones__digest=phone(request)).order_by("-started")
    context: dict[str, object] = {
        "cards": cards_for(request),
        "rulesets": RULESETS.values(),
        "under_way": _listed(mine.filter(over=False), MOST_LISTED),
        "finished": _listed(mine.filter(over=True), FINISHED_LISTED),
        "refusal": refusal,
        "code": request.POST.get("code", "")[:20],
    }
    if is_served("connect") and is_at_the_laptop(request):
        context |= {"at_the_laptop": True, **connecting(request)}
    return render(request, "home.html", context, status=status)


@require_POST
def join(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST)
    if not form.is_valid():
        return _home(request, "Type the game's five-letter code.", 400)
    try:
        return redirect(seats.game_with_code(form.cleaned_data["code"], request.META.get("REMOTE_ADDR", "")))
    except Refusal as refusal:
        return _home(request, str(refusal), 429 if isinstance(refusal, seats.TooManyGuesses) else 404)


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", content_type="text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    app = {
        "name": "Kneeboard",
        "start_url": reverse("home"),
        "display": "standalone",
        "icons": [
            {"src": static("icon.svg"), "sizes": "any", "type": "image/svg+xml"},
            {"src": static("icon.png"), "sizes": "192x192", "type": "image/png"},
        ],
        "background_color": "#16212b",
        "theme_color": "#16212b",
    }
    return JsonResponse(app, content_type="application/manifest+json", headers={"Cache-Control": "max-age=86400"})


urlpatterns = [
    path("", home, name="home"),
    path("join/", join, name="join"),
    path("healthz", healthz, name="healthz"),
    path("manifest.webmanifest", manifest, name="manifest"),
]
