"""The table and the pages around it. Nothing here changes a game."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from companion.play import log, seats, undo
from companion.rulesets.base import Place
from companion.views.access import NO_GAME, phone, phones_url, sitting, whole_number
from companion.views.board import buttons_at, page_context, table_context
from companion.views.errors import from_htmx

LOG_PAGE, SCREEN_ENTRIES = 100, 6


@require_safe
def table(request: HttpRequest, game_id: str) -> HttpResponse:
    template = "table/board.html" if from_htmx(request) else "table/table.html"
    return render(request, template, table_context(sitting(request, game_id)))


@require_safe
def screen(request: HttpRequest, game_id: str) -> HttpResponse:
    """For a laptop or TV that everyone can see, so always a spectator's view, whoever opened it."""
    sat = sitting(request, game_id, spectator=True)
    context = table_context(sat, SCREEN_ENTRIES) | {"screen": True, "join_url": phones_url(request, sat.url)}
    return render(request, "table/board.html" if from_htmx(request) else "table/table.html", context)


@require_safe
def poll(request: HttpRequest, game_id: str) -> HttpResponse:
    """Always a 200, since waitress closes the connection after a 204."""
    pulse = seats.pulse(game_id, "" if "screen" in request.GET else phone(request))
    if pulse is None:
        raise Http404(NO_GAME)
    return JsonResponse(pulse._asdict())


@require_safe
def menu(request: HttpRequest, game_id: str) -> HttpResponse:
    sat = sitting(request, game_id)
    context = page_context(sat) | {"buttons": buttons_at(sat, Place.MENU)}
    if (me := sat.view.me) and not sat.game.posted:
        theirs = undo.hosts_undo(sat.game, me)
        context["hosts_undo"] = theirs if theirs != undo.next_undo(sat.game, me) else None
        context["redo"] = undo.next_redo(sat.game, me)
    return render(request, "table/menu.html", context)


@require_safe
def more(request: HttpRequest, game_id: str) -> HttpResponse:
    sat = sitting(request, game_id)
    number = whole_number(request.GET.get("plane"))
    plane = next((plane for plane in sat.view.planes if plane.number == number), None)
    if plane is None:
        raise Http404("There is no such plane in this game.")
    context = {"plane": plane, "buttons": buttons_at(sat, Place.MORE, plane)}
    return render(request, "table/more.html", page_context(sat) | context)


@require_safe
def read_log(request: HttpRequest, game_id: str) -> HttpResponse:
    sat = sitting(request, game_id)
    page = max(1, whole_number(request.GET.get("page"), 1))
    entries = log.read(sat.game, sat.view, LOG_PAGE + 1, (page - 1) * LOG_PAGE)
    context = {"entries": entries[:LOG_PAGE], "older": page + 1 if len(entries) > LOG_PAGE else None}
    return render(request, "table/log.html", page_context(sat) | context)


@require_safe
def briefing(request: HttpRequest, game_id: str) -> HttpResponse:
    sat = sitting(request, game_id)
    switches = [switch for switch in sat.ruleset.switches if sat.view.charts.on(switch.key)]
    context = {"mission": sat.view.terms, "switches": switches, "charts": list(sat.view.charts)}
    return render(request, "table/briefing.html", page_context(sat) | context)


urlpatterns = [
    path("games/<slug:game_id>/", table, name="table"),
    path("games/<slug:game_id>/poll/", poll, name="poll"),
    path("games/<slug:game_id>/screen/", screen, name="screen"),
    path("games/<slug:game_id>/menu/", menu, name="menu"),
    path("games/<slug:game_id>/more/", more, name="more"),
    path("games/<slug:game_id>/log/", read_log, name="log"),
    path("games/<slug:game_id>/briefing/", briefing, name="briefing"),
]
