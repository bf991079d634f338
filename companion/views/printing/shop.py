"""The print page: choose a document, see its first page, and follow a long job."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from companion.printing.document import PAPERS
from companion.printing.hex_mat import PRESETS
from companion.printing.order_forms import HexMat, Order, orders_for, orders_in_a_game
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.rulesets.aids import NUMBERED_MAT
from companion.rulesets.fields import Chips
from companion.views.access import keep_cookie, ruleset_or_404, sitting
from companion.views.printing.documents import asked, in_hand
from companion.views.printing.respond import PAPER_COOKIE, PROGRESS

HEX_MAT = "hex-mat"
# Marks an option that was chosen for another document, and counts only where it is on offer.
KEPT = "kept-"


@require_safe
def shop(request: HttpRequest) -> HttpResponse:
    rules = request.GET.get("game") or next(iter(RULESETS))
    games = {key: ruleset.title for key, ruleset in RULESETS.items()} | {HEX_MAT: HexMat.title}
    if rules == HEX_MAT:
        presets = {title: urlencode({"game": HEX_MAT, **sizes}) for title, sizes in PRESETS.items()}
        for key, each in RULESETS.items():
            if NUMBERED_MAT in orders_for(each):
                presets[f"{each.title}: by columns and rows"] = urlencode({"game": key, "what": NUMBERED_MAT})
        context: dict[str, Any] = {"games": games, "rules": rules, "presets": presets}
        return _page(request, _order(request, HexMat), _addresses("print-hex-mat"), context)
    ruleset = ruleset_or_404(rules)
    orders = orders_for(ruleset)
    name = _chosen(request, orders)
    order = _order(request, lambda data: orders[name]({"copies": ruleset.paper.per_page, **data}, ruleset))
    context = {"games": games, "rules": rules, "orders": _titles(orders), "name": name}
    return _page(request, order, _addresses("print-for-rules", rules, name), context)


@require_safe
def game_shop(request: HttpRequest, game_id: str) -> HttpResponse:
    seated = sitting(request, game_id, history=True)
    orders = orders_in_a_game(seated.ruleset, ready_for=seated.view)
    name = _chosen(request, orders)
    order = _order(request, lambda data: orders[name](data, seated.ruleset, in_hand(request, seated)))
    context = {"game_url": seated.url, "game_title": seated.game.title, "orders": _titles(orders), "name": name}
    return _page(request, order, _addresses("print-for-game", game_id, name), context)


@require_safe
def progress(request: HttpRequest, job: str) -> HttpResponse:
    return JsonResponse({"page": PROGRESS.get(job, 0)})


def _order(request: HttpRequest, make: Callable[[Mapping[str, str]], Order]) -> Order:
    """Return the order that was asked for, with those of the kept options that it offers."""
    data = asked(request)
    kept = {name.removeprefix(KEPT): value for name, value in data.items() if name.startswith(KEPT)}
    data = kept | data
    order = make(data)
    # Without kept options this is an address that somebody typed, and its mistakes are shown.
    while kept and (misfits := [name for name in order.errors if name in data and _is_chips(order, name)]):
        # One at a time, since a later row of chips may depend on it.
        del data[misfits[0]]
        order = make(data)
    return order


def _is_chips(order: Order, name: str) -> bool:
    return isinstance(order.fields.get(name), Chips)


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
        keep_cookie(response, PAPER_COOKIE, paper)
    return response


urlpatterns = [
    path("print/", shop, name="print"),
    path("print/progress/<slug:job>/", progress, name="print-progress"),
    path("games/<slug:game_id>/print/", game_shop, name="game-print"),
]
