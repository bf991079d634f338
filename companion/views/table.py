"""The table and the pages around it. Nothing here changes a game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from companion.ledger import deleting
from companion.play import log, undo
from companion.play.club_charts import club_revision
from companion.routes import is_served
from companion.rules import own_phones
from companion.rulesets.base import Place
from companion.views.access import is_organiser, phones_url, sitting, whole_number
from companion.views.board import attack_label, attackers, buttons_at, page_context, table_context, teams
from companion.views.errors import from_htmx
from companion.views.poll import poll
from companion.views.screen import screen_context

LOG_PAGE = 100
SCREEN_ENTRIES = 6


def _board_or_page(request: HttpRequest, board: str = "table/board.html") -> tuple[str, dict[str, str]]:
    """Return the template to draw and its own context. Call it before reading the game, in case of a restore."""
    if from_htmx(request):
        return board, {}
    return "table/table.html", {"revision": club_revision(), "board_template": board}


@require_safe
def table(request: HttpRequest, game_id: str) -> HttpResponse:
    template, page = _board_or_page(request)
    return render(request, template, table_context(sitting(request, game_id)) | page)


@require_safe
def screen(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table for a laptop or TV that everyone can see. It is a spectator's view, whoever opened it."""
    template, page = _board_or_page(request, "table/screen.html")
    seated = sitting(request, game_id, spectator=True)
    if seated.view.over and seated.game.rematch_id:
        address = reverse("screen", args=[seated.game.rematch_id])
        return HttpResponseClientRedirect(address) if from_htmx(request) else redirect(address)
    context = table_context(seated, SCREEN_ENTRIES)
    context |= {"screen": True, "join_url": phones_url(request, seated.url)}
    context |= screen_context(seated, context["teams"], context["latest"])
    return render(request, template, context | page)


@require_safe
def menu(request: HttpRequest, game_id: str) -> HttpResponse:
    seated = sitting(request, game_id)
    context = page_context(seated) | {"buttons": buttons_at(seated, Place.MENU)}
    host = seated.view.me is not None and seated.view.me.host
    context["may_move"] = host and is_served("own-phones") and own_phones.may_move(seated.view)
    organiser = is_organiser(request)
    context["may_delete"] = (host or organiser) and not deleting.why_kept(seated.game, organiser)
    if (me := seated.view.me) and not seated.game.posted:
        game, view = seated.game, seated.view
        own, as_host = undo.next_undo(game, me), undo.hosts_undo(game, me)
        context["no_undo"] = undo.why_not(game, view, own) if own else ""
        context["hosts_undo"] = undo.on_offer(game, view, as_host) if as_host != own else None
        context["redo"] = undo.on_offer(game, view, undo.next_redo(game, me))
    return render(request, "table/menu.html", context)


@require_safe
def more(request: HttpRequest, game_id: str) -> HttpResponse:
    seated = sitting(request, game_id)
    number = whole_number(request.GET.get("plane"))
    plane = next((plane for plane in seated.view.planes if plane.number == number), None)
    if plane is None:
        raise Http404("There is no such plane in this game.")
    buttons = buttons_at(seated, Place.MORE, plane)
    if not seated.view.controls(plane):
        # An umpire is not given a player's reminders, so their buttons are here.
        buttons = [*buttons_at(seated, Place.PROMPT, plane), *buttons]
    context = {"plane": plane, "buttons": buttons}
    return render(request, "table/more.html", page_context(seated) | context)


@require_safe
def attack(request: HttpRequest, game_id: str) -> HttpResponse:
    """The seat's planes that can attack now, for a dock that has room for only one button."""
    seated = sitting(request, game_id)
    able = list(attackers(seated, teams(seated)))
    context = {"attackers": able, "label": attack_label(button for _, _, buttons in able for button in buttons)}
    return render(request, "table/attack.html", page_context(seated) | context)


@require_safe
def read_log(request: HttpRequest, game_id: str) -> HttpResponse:
    seated = sitting(request, game_id)
    page = max(1, whole_number(request.GET.get("page"), 1))
    entries = log.read(seated.game, seated.view, count=LOG_PAGE + 1, skip=(page - 1) * LOG_PAGE)
    context = {"entries": entries[:LOG_PAGE], "older": page + 1 if len(entries) > LOG_PAGE else None}
    return render(request, "table/log.html", page_context(seated) | context)


@require_safe
def briefing(request: HttpRequest, game_id: str) -> HttpResponse:
    seated = sitting(request, game_id)
    switches = [switch for switch in seated.ruleset.switches if seated.view.charts.on(switch.key)]
    context = {"mission": seated.view.terms, "switches": switches, "charts": list(seated.view.charts)}
    return render(request, "table/briefing.html", page_context(seated) | context)


urlpatterns = [
    path("games/<slug:game_id>/", table, name="table"),
    path("games/<slug:game_id>/poll/", poll, name="poll"),
    path("games/<slug:game_id>/screen/", screen, name="screen"),
    path("games/<slug:game_id>/menu/", menu, name="menu"),
    path("games/<slug:game_id>/more/", more, name="more"),
    path("games/<slug:game_id>/attack/", attack, name="attack"),
    path("games/<slug:game_id>/log/", read_log, name="log"),
    path("games/<slug:game_id>/briefing/", briefing, name="briefing"),
]
