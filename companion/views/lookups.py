"""The one lookup view for all five games, and their charts as pages. None needs a game or a sign-in."""

import re

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from companion.play.club_charts import club_charts
from companion.rules.odds import Quote
from companion.views.access import ruleset_or_404
from companion.views.errors import from_htmx

# Names the game from whose menu the lookups were opened, so that ‹ leads back to it.
FROM_GAME = "from_game"


def _way_back(request: HttpRequest) -> dict[str, str]:
    """Return the context for ‹, and for links that must remember the game. It is empty outside a game."""
    game_id = request.GET.get(FROM_GAME, "")
    if not re.fullmatch(r"[0-9a-f]{12}", game_id):
        return {}
    return {"from_game": game_id, "from_query": f"?{FROM_GAME}={game_id}"}


@require_safe
def index(request: HttpRequest, rules: str) -> HttpResponse:
    return render(request, "lookups/index.html", {"ruleset": ruleset_or_404(rules), **_way_back(request)})


@require_safe
def charts(request: HttpRequest, rules: str) -> HttpResponse:
    ruleset = ruleset_or_404(rules)
    context = {"ruleset": ruleset, "charts": list(club_charts(ruleset)), **_way_back(request)}
    return render(request, "lookups/charts.html", context)


@require_safe
@vary_on_headers("Accept", "HX-Request")
def look_up(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    ruleset = ruleset_or_404(rules)
    if key not in ruleset.lookup:
        raise Http404(f"{ruleset.title} has no such lookup. It has: {', '.join(ruleset.lookup)}.")
    lookup = ruleset.lookup[key]
    club = club_charts(ruleset)
    as_json = request.get_preferred_type(["text/html", "application/json"]) == "application/json"
    form_class = lookup.form if as_json else lookup.page_form or lookup.form
    form = form_class(request.GET, club)
    work_out = lookup.answer if as_json else lookup.page_answer or lookup.answer
    answer = work_out(club, **form.cleaned_data) if form.is_valid() else None
    if as_json:
        return JsonResponse(answer.as_json()) if answer else JsonResponse({"errors": form.errors}, status=400)

    fragment = from_htmx(request)
    to_choose = form.still_to_choose
    asked = request.GET.keys() - {FROM_GAME}
    if fragment or not asked:
        form.forget_unchosen()
    context = {"ruleset": ruleset, "lookup": lookup, "form": form, "to_choose": to_choose, "fragment": fragment}
    context["quote" if isinstance(answer, Quote) else "reading"] = answer
    context |= _way_back(request)
    status = 200 if answer or not asked else 400
    return render(request, "lookups/answer.html" if fragment else "lookups/lookup.html", context, status=status)


urlpatterns = [
    path("rules/<slug:rules>/", index, name="lookups"),
    path("rules/<slug:rules>/charts/", charts, name="charts"),
    path("rules/<slug:rules>/<slug:key>/", look_up, name="lookup"),
]
