"""A mission's test flight: starting and stopping it, its progress and findings, and its sample replay."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from companion.rules.missions import Mission
from companion.rules.refusals import Refusal
from companion.rules.simulation import LAST_TURN
from companion.test_flights import tower
from companion.test_flights.logbook import Orders
from companion.test_flights.plan import HIGHEST_SEED, USUAL_GAMES, USUAL_SEED, Plan
from companion.test_flights.planning import plan_for
from companion.test_flights.report import Report
from companion.views.access import form_page, is_organiser, mission_or_404, owner, ruleset_or_404
from companion.views.debrief import scene_asked
from companion.views.errors import from_htmx


def _asked(rules: str, key: str) -> tuple[Mission, Plan]:
    ruleset = ruleset_or_404(rules)
    mission = mission_or_404(ruleset, key)
    try:
        return mission, plan_for(ruleset, mission)
    except Refusal as refused:
        raise Http404(str(refused)) from None


def _may_fly(request: HttpRequest) -> bool:
    return is_organiser(request) or not settings.KNEEBOARD_ORGANISERS_ONLY


def _may_stop(request: HttpRequest, flight: tower.Airborne) -> bool:
    return is_organiser(request) or (_may_fly(request) and flight.phone == owner(request).phone)


@form_page
@never_cache
def flight(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    mission, plan = _asked(rules, key)
    if request.method == "POST":
        _take_off(request, plan)
        return redirect("test-flight", rules, key)
    context = {"ruleset": plan.ruleset, "mission": mission, **_standing(request, plan)}
    if not from_htmx(request):
        return render(request, "test_flights/flight.html", context)
    # Only the bar moves while the same flight is in the air, so that no button is swapped from under a finger.
    if context["sky"] == request.GET.get("sky"):
        return render(request, "test_flights/progress.html", context)
    return HttpResponse(headers={"HX-Refresh": "true"})


def _take_off(request: HttpRequest, plan: Plan) -> None:
    """`after` is the seed of the flight to be flown afresh, so a second tap does not start a third."""
    if not _may_fly(request):
        raise PermissionDenied("Only an organiser can start a test flight here. Sign in under Club.")
    earlier = tower.logbook_of(plan.digest).orders
    seed = earlier.seed if earlier else USUAL_SEED
    if earlier and request.POST.get("after") == str(seed):
        seed = seed % HIGHEST_SEED + 1
    try:
        tower.take_off(Orders(plan, seed, USUAL_GAMES), owner(request).phone)
    except Refusal as refused:
        messages.error(request, f"Not started. {refused}")


def _standing(request: HttpRequest, plan: Plan) -> dict[str, Any]:
    # Asked first: a flight that lands just afterwards is then shown as flying, and not as cut short.
    airborne = tower.airborne()
    logbook = tower.logbook_of(plan.digest)
    orders, tally = logbook.orders, logbook.tally()
    standing = {
        "may_fly": _may_fly(request),
        "sky": airborne.digest[:8] if airborne else "",
        "orders": orders,
        "usual_games": USUAL_GAMES,
        "last_turn": LAST_TURN,
        "tally": tally,
        "finished": orders and tally.games == orders.games,
        "trouble": logbook.trouble(),
    }
    if airborne:
        standing |= {
            "flying": airborne.digest == plan.digest,
            "may_stop": _may_stop(request, airborne),
            "flown": tower.logbook_of(airborne.digest).tally().games,
        }
    if orders and tally.games and not standing.get("flying"):
        standing["report"] = Report(plan, orders.seed, tally)
    return standing


@require_POST
def stop(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    airborne = tower.airborne()
    if airborne and request.POST.get("sky") == airborne.digest[:8]:
        if not _may_stop(request, airborne):
            raise PermissionDenied("Only the phone that started this test flight, or an organiser, can stop it.")
        tower.stop(airborne)
    return redirect("test-flight", rules, key)


@require_safe
@vary_on_headers("HX-Request")
def sample_replay(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    mission, plan = _asked(rules, key)
    sample = tower.logbook_of(plan.digest).sample()
    if sample is None:
        raise Http404("This mission has not been test flown as it now stands, so there is no sample to replay.")
    context = {"ruleset": plan.ruleset, "mission": mission, "here": request.path, "sample": sample}
    if sample.scenes:
        context |= scene_asked(request, list(sample.scenes))
        context |= {"last_turn": sample.scenes[-1].turn, "ending": sample.ending}
    return render(request, "table/scene.html" if from_htmx(request) else "test_flights/replay.html", context)


urlpatterns = [
    path("test-flight/<slug:rules>/<slug:key>/", flight, name="test-flight"),
    path("test-flight/<slug:rules>/<slug:key>/stop/", stop, name="stop-test-flight"),
    path("test-flight/<slug:rules>/<slug:key>/replay/", sample_replay, name="test-flight-replay"),
]
