"""The one editor for every chart of every game."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from companion.club import chart_edits as edits
from companion.play.club_charts import club_charts
from companion.rules.charts import AIRCRAFT, Chart, ChartError, Row
from companion.rules.sources import Source
from companion.rulesets.base import RuleSet
from companion.views.access import form_page, organisers_only, ruleset_or_404
from companion.views.club.cells import CellsForm
from companion.views.club.charts import tally

# A chart opens whole if it is short, and otherwise a row at a time. Django takes 1,000 fields, three to a cell.
SHORT_CHART, MOST_CELLS = 48, 300


@organisers_only
@form_page
def edit(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    """`?row=` opens one row, `?all=1` every row, and `?copy=` a new aircraft type that starts as that one."""
    ruleset, refusal = ruleset_or_404(rules), ""
    charts = club_charts(ruleset)
    if key not in charts.by_key:
        raise Http404(f"{ruleset.title} has no such chart.")
    chart = charts[key]
    adding = key == AIRCRAFT and "copy" in request.GET
    row = _row_or_404(chart, request.GET.get("copy" if adding else "row"))
    own = row is not None and (adding or row.key not in ruleset.charts[key])
    form = CellsForm(ruleset, chart, [row] if row else _opened_whole(request, chart), request.POST.dict())
    if request.method == "POST":
        try:
            messages.success(request, _save(request, ruleset, key, form, row if own else None, adding))
            following = _following(chart, row) if request.POST.get("do") == "next" else None
            query = {"row": following.key} if following else {}
            return redirect(reverse("edit-chart", args=[rules, key], query=query))
        except ChartError as error:
            refusal = f"{error} Nothing was saved."
    context = {
        "ruleset": ruleset,
        "chart": chart,
        "count": tally(chart),
        "form": form,
        "refusal": refusal,
        "row": row,
        "following": None if own else _following(chart, row),
        "own": own,
        "adding": adding,
        "name": request.POST.get("name", row.title if row and not adding else ""),
        "is_aircraft": key == AIRCRAFT,
        "can_open_whole": tally(chart).figures <= MOST_CELLS,
        "can_reset": any(name in ruleset.charts[key] for name, _ in edits.cells_from(chart, Source.CLUB)),
        "helps": list(dict.fromkeys(column.help for column in chart.columns if column.help)),
        "table": [(row, _figures(chart, row)) for row in chart],
        **_hex_map(chart),
    }
    return render(request, "club/editor.html", context, status=400 if refusal else 200)


def _row_or_404(chart: Chart, key: str | None) -> Row | None:
    if key is not None and key not in chart:
        raise Http404(f"{chart.title} has no such row. Another organiser may have removed it.")
    return None if key is None else chart[key]


def _opened_whole(request: HttpRequest, chart: Chart) -> tuple[Row, ...]:
    """The chart's rows if it opens whole; otherwise none."""
    by_row = chart.hexes or chart.key == AIRCRAFT
    most = 0 if by_row else SHORT_CHART
    if "all" in request.GET:
        most = MOST_CELLS
    return chart.rows if tally(chart).figures <= most else ()


def _following(chart: Chart, row: Row | None) -> Row | None:
    return next(iter(chart.rows[chart.rows.index(row) + 1 :]), None) if row else None


def _save(request: HttpRequest, ruleset: RuleSet, key: str, form: CellsForm, own: Row | None, adding: bool) -> str:
    verb, said = request.POST.get("do"), "Saved."
    with edits.editing(ruleset) as charts:
        chart = charts[key]
        if verb == "reset":
            after = edits.with_edits(ruleset, chart, {}, edits.cells_from(chart, Source.CLUB))
            said = f"{chart.title} is reset."
        elif own and verb == "remove":
            after, said = edits.without_own_type(ruleset, chart, own.key), f"{own.title} is removed."
        elif own:
            values = {column: value for (_, column), value in form.values(every=True).items()}
            after = edits.with_own_type(ruleset, chart, request.POST.get("name", ""), values, "" if adding else own.key)
        else:
            after = edits.with_edits(ruleset, chart, form.values(confirm_stand_ins=verb == "confirm"), form.resets())
        edits.save_chart(ruleset, after)
    return "Nothing was changed." if after == chart else f"{said} Games already begun keep their own figures."


def _figures(chart: Chart, row: Row) -> list[tuple[str, Source]]:
    return [(column.show(row.figures[column.key].value), row.figures[column.key].source) for column in chart.columns]


def _hex_map(chart: Chart) -> dict[str, Any]:
    """Each hex by its column and its half-hexes down from the top, the plane's own hex among them."""
    if not chart.hexes:
        return {}
    rights, aheads = zip((0, 0), *chart.hexes.values(), strict=True)
    left, top = min(rights), max(aheads)
    hexes = [
        {"row": row, "x": chart.hexes[row.key][0] - left, "y": top - chart.hexes[row.key][1], **_hex_labels(chart, row)}
        for row in chart
        if row.key in chart.hexes
    ]
    size = {"columns": max(rights) - left + 1, "depth": top - min(aheads) + 2}
    return {"hexes": hexes, "plane": {"x": -left, "y": top}, **size}


def _hex_labels(chart: Chart, row: Row) -> dict[str, Any]:
    """A few letters for each figure; a nought or "none" leaves its hex bare."""
    labels, spoken = [], []
    for column, (shown, source) in zip(chart.columns, _figures(chart, row), strict=True):
        spoken.append(f"{column.title} {shown}, {source}")
        value = row.figures[column.key].value
        if value and value != "none":
            short = column.title[0] + shown if column.kind is int else shown.split()[-1][:7]
            labels.append((short, source.mark))
    return {"labels": labels, "spoken": "; ".join(spoken), "mark": row.source().mark}


urlpatterns = [path("club/charts/<slug:rules>/<slug:key>/", edit, name="edit-chart")]
