"""The addresses of the printable documents."""

from collections.abc import Mapping

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from companion.printing.order_forms import GameInHand, HexMat, Order, RulesOrder, orders_for, orders_in_a_game
from companion.rules.refusals import Refusal
from companion.views.access import Sitting, phones_url, ruleset_or_404, sitting
from companion.views.printing.respond import paper_asked, printed


def asked(request: HttpRequest) -> dict[str, str]:
    return {**{name: request.GET.get(name, "") for name in request.GET}, "paper": paper_asked(request)}


def in_hand(request: HttpRequest, seated: Sitting) -> GameInHand:
    return GameInHand(seated.view, phones_url(request, seated.url))


@require_safe
def for_rules(request: HttpRequest, rules: str, name: str, format: str) -> HttpResponse:
    ruleset = ruleset_or_404(rules)
    return _fill(request, _named(orders_for(ruleset), name)(asked(request), ruleset), format)


@require_safe
def for_game(request: HttpRequest, game_id: str, name: str, format: str) -> HttpResponse:
    seated = sitting(request, game_id, history=True)
    order = _named(orders_in_a_game(seated.ruleset), name)
    return _fill(request, order(asked(request), seated.ruleset, in_hand(request, seated)), format)


@require_safe
def hex_mat(request: HttpRequest, format: str) -> HttpResponse:
    return _fill(request, HexMat(asked(request)), format)


def _named(orders: Mapping[str, type[RulesOrder]], name: str) -> type[RulesOrder]:
    if name not in orders:
        raise Http404(f"There is no such document. Here there are: {', '.join(orders)}.")
    return orders[name]


def _fill(request: HttpRequest, order: Order, format: str) -> HttpResponse:
    try:
        document = order.fill()
    except Refusal as refusal:
        raise BadRequest(str(refusal)) from None
    return printed(request, document, format)


urlpatterns = [
    path("print/hex-mat.<format:format>", hex_mat, name="print-hex-mat"),
    path("print/<slug:rules>/<slug:name>.<format:format>", for_rules, name="print-for-rules"),
    path("games/<slug:game_id>/<slug:name>.<format:format>", for_game, name="print-for-game"),
]
