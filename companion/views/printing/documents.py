"""The addresses of the printable documents."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from companion.play.club_charts import club_charts
from companion.printing import sheets
from companion.views.access import phones_url, ruleset_or_404, sitting
from companion.views.printing.respond import printed


def sheet(request: HttpRequest, rules: str, format: str) -> HttpResponse:
    ruleset = ruleset_or_404(rules)
    one = sheets.spare_sheet(ruleset, club_charts(ruleset), request.GET.get("aircraft", ""))
    copies = [one] * int(request.GET.get("copies", 1))
    return printed(request, sheets.sheets_document(ruleset, ruleset.title, copies, "large" in request.GET), format)


def game_sheets(request: HttpRequest, game_id: str, format: str) -> HttpResponse:
    game, ruleset, view, _ = sitting(request, game_id, history=True)
    filled = sheets.sheets_of(ruleset, view, view.planes, phones_url(request, game.get_absolute_url()))
    return printed(request, sheets.sheets_document(ruleset, game.title, filled, "large" in request.GET), format)


urlpatterns = [
    path("print/<slug:rules>/sheet.<format:format>", sheet),
    path("games/<slug:game_id>/sheets.<format:format>", game_sheets),
]
