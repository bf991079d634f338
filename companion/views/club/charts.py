"""The club's charts: what is still a stand-in, default switches, and exchanging figures with other clubs."""

import json
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import path
from django.views.decorators.http import require_safe

from companion.club import chart_edits, chart_files
from companion.play.club_charts import club_charts
from companion.rules.charts import Chart, Charts
from companion.rules.refusals import Refusal
from companion.rules.sources import Source
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet
from companion.rulesets.fields import Toggle
from companion.rulesets.forms import ChipForm
from companion.views.access import form_page, organisers_only, ruleset_or_404


class Tally(NamedTuple):
    figures: int
    stand_ins: int
    club: int


def tally(*charts: Chart) -> Tally:
    sources = [figure.source for chart in charts for row in chart for figure in row.figures.values()]
    return Tally(len(sources), sources.count(Source.STAND_IN), sources.count(Source.CLUB))


class SwitchesForm(ChipForm):
    def __init__(self, data: Any, ruleset: RuleSet, charts: Charts) -> None:
        self.ruleset, self.charts = ruleset, charts
        super().__init__(data)

    def build(self) -> None:
        for switch in self.ruleset.switches:
            on = self.charts.on(switch.key)
            first = f" Kneeboard comes with it {'off' if on else 'on'}." if on != switch.default else ""
            self.add(switch.key, Toggle(switch.title, on, switch.help + first))


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    games = [(ruleset, tally(*club_charts(ruleset))) for ruleset in RULESETS.values()]
    return render(request, "club/charts.html", {"games": games, "edited": any(count.club for _, count in games)})


@require_safe
def stand_ins(request: HttpRequest) -> HttpResponse:
    games = []
    for ruleset in RULESETS.values():
        charts = club_charts(ruleset)
        listed = [(chart, tally(chart), rows) for chart in charts if (rows := _stand_in_rows(chart))]
        games.append((ruleset, tally(*charts), listed))
    total = sum(count.stand_ins for _, count, _ in games)
    return render(request, "club/stand_ins.html", {"games": games, "total": total})


def _stand_in_rows(chart: Chart) -> list[tuple[str, str, str]]:
    listed = []
    for row in chart:
        columns = [column for column in chart.columns if row.figures[column.key].source is Source.STAND_IN]
        if columns:
            figures = (f"{column.title}: {column.show(row.figures[column.key].value) or 'none'}" for column in columns)
            listed.append((row.key, row.title, " · ".join(figures)))
    return listed


@organisers_only
@form_page
def game_charts(request: HttpRequest, rules: str) -> HttpResponse:
    ruleset = ruleset_or_404(rules)
    charts = club_charts(ruleset)
    form = SwitchesForm(request.POST, ruleset, charts)
    if request.method == "POST" and form.is_valid():
        with chart_edits.editing(ruleset):
            chart_edits.save_switches(ruleset, charts.with_switches(*(k for k, on in form.cleaned_data.items() if on)))
        messages.success(request, "Saved. New games start with these switches.")
        return redirect("club-game-charts", rules)
    context = {"ruleset": ruleset, "form": form, "charts": [(chart, tally(chart)) for chart in charts]}
    return render(request, "club/game_charts.html", context, status=400 if form.errors else 200)


@require_safe
def export(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="kneeboard-charts.json"'}
    return HttpResponse(chart_files.export_charts(), content_type="application/json", headers=headers)


@organisers_only
@form_page
def import_file(request: HttpRequest) -> HttpResponse:
    """An upload is only previewed. The preview's form sends it again as `content`, which imports it."""
    context: dict[str, Any] = {}
    try:
        if "content" in request.POST:
            changed = len(chart_files.import_charts(chart_files.read_charts(request.POST["content"].encode())))
            messages.success(request, f"Imported, with {changed} change{pluralize(changed)}.")
            return redirect("club-charts")
        if upload := request.FILES.get("file"):
            document = chart_files.read_charts(upload.read(chart_files.LARGEST + 1))
            changes = chart_files.import_charts(document, preview=True)
            replaced = sum(change.replaces_ours for change in changes)
            context = {"changes": changes, "replaced": replaced, "content": json.dumps(document, separators=(",", ":"))}
        elif request.method == "POST":
            raise Refusal("Choose a charts file first.")
    except Refusal as refusal:
        context["refusal"] = refusal
    return render(request, "club/import_charts.html", context, status=400 if "refusal" in context else 200)


urlpatterns = [
    path("club/charts/", index, name="club-charts"),
    path("club/charts.json", export, name="export-charts"),
    path("club/import-charts/", import_file, name="import-charts"),
    path("club/stand-ins/", stand_ins, name="stand-ins"),
    path("club/charts/<slug:rules>/", game_charts, name="club-game-charts"),
]
