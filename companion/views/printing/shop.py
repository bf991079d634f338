"""The print page: choose a document, see its first page, and follow a long job."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from companion.printing.document import PAPERS
from companion.printing.hex_mat import PRESETS
from companion.printing.order_forms import IN_A_GAME, HexMat, Order, orders_for
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.views.access import COOKIE_AGE, ruleset_or_404, sitting
from companion.views.printing.documents import asked, in_hand
from companion.views.printing.respond import PAPER_COOKIE, PROGRESS

HEX_MAT = "hex-mat"


@require_safe
def shop(request: HttpRequest) -> HttpResponse:
    rules = request.GET.get("game") or next(iter(RULESETS))
    games = {key: ruleset.title for key, ruleset in RULESETS.items()} | {HEX_MAT: HexMat.title}
    if rules == HEX_MAT:
        presets = {title: urlencode({"game": HEX_MAT, **sizes}) for title, sizes in PRESETS.items()}
        context: dict[str, Any] = {"games": games, "rules": rules, "presets": presets}
        return _page(request, HexMat(asked(request)), _addresses("print-hex-mat"), context)
    ruleset = ruleset_or_404(rules)
    orders = orders_for(ruleset)
    name = _chosen(request, orders)
    order = orders[name]({"copies": ruleset.paper.per_page, **asked(request)}, ruleset)
    context = {"games": games, "rules": rules, "orders": _titles(orders), "name": name}
    return _page(request, order, _addresses("print-for-rules", rules, name), context)


@require_safe
def game_shop(request: HttpRequest, game_id: str) -> HttpResponse:
    seated, name = sitting(request, game_id, history=True), _chosen(request, IN_A_GAME)
    order = IN_A_GAME[name](asked(request), seated.ruleset, in_hand(request, seated))
    context = {"game_url": seated.url, "game_title": seated.game.title, "orders": _titles(IN_A_GAME), "name": name}
    return _page(request, order, _addresses("print-for-game", game_id, name), context)


@require_safe
def progress(request: HttpRequest, job: str) -> HttpResponse:
    return JsonResponse({"page": PROGRESS.get(job, 0)})


def _addresses(route: str, *parts: str) -> dict[str, str]:
    """A document's address in each format."""
    return {format: reverse(route, args=[*parts, format]) for format in ("pdf", "html")}


def _titles(orders: Mapping[str, type[Order]]) -> dict[str, str]:
    return {name: order.title for name, order in orders.items()}


def _chosen(request: HttpRequest, orders: Mapping[str, type[Order]]) -> str:
    """The name of the document asked for, or else the first: one chosen for another game may not exist here."""
    name = request.GET.get("what", "")
    return name if name in orders else next(iter(orders))


def _page(request: HttpRequest, order: Order, addresses: Mapping[str, str], context: dict[str, Any]) -> HttpResponse:
    context |= {"order": order, "addresses": addresses}
    try:
        document = order.fill()
    except Refusal as refusal:
        context["refusal"] = str(refusal)
    else:
        preview = document.html(order.paper, for_browser=True, preview=True)
        context |= {"document": document, "page": document.page(order.paper), "preview": preview}
    response = render(request, "print/shop.html", context)
    if (paper := request.GET.get("paper", "")) in PAPERS:
        response.set_cookie(
            PAPER_COOKIE, paper, COOKIE_AGE, secure=settings.BEHIND_HTTPS, httponly=True, samesite="Lax"
        )
    return response


urlpatterns = [
    path("print/", shop, name="print"),
    path("print/progress/<slug:job>/", progress, name="print-progress"),
    path("games/<slug:game_id>/print/", game_shop, name="game-print"),
]
