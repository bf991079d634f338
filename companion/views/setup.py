"""Choosing a mission and setting it up."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from companion.play.club_charts import club_charts
from companion.play.setup import start_game
from companion.rules.charts import AIRCRAFT, Charts, Row
from companion.rules.lineup import MOST_PLANES, named, sides_in_play
from companion.rules.missions import Entry, Mission
from companion.rules.pieces import Side
from companion.rules.refusals import Refusal
from companion.rulesets.base import RuleSet
from companion.views.access import check_may_start, form_page, ruleset_or_404, sit_down, whole_number
from companion.views.lineup import NamingForm, StartForm, pack, unpack

# Sets the fields of the aircraft being edited apart from the rest of the form.
OWN = "plane-"


@require_safe
def missions(request: HttpRequest, rules: str) -> HttpResponse:
    ruleset = ruleset_or_404(rules)
    groups = [(name, list(listed)) for name, listed in groupby(ruleset.missions, lambda mission: mission.group)]
    return render(request, "setup/missions.html", {"ruleset": ruleset, "groups": groups})


@form_page
def set_up(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    """One form with several buttons: `do` says which was tapped."""
    ruleset = ruleset_or_404(rules)
    if key not in ruleset.mission:
        raise Http404(f"{ruleset.title} has no such mission.")
    check_may_start(request)
    mission, charts = ruleset.mission[key], club_charts(ruleset)
    forces = unpack(mission, charts, request.POST.get("forces"))
    verb, _, subject = request.POST.get("do", "start" if request.method == "POST" else "").partition(" ")
    context: dict[str, Any] = {}
    try:
        if verb == "add":
            _add(mission, charts, forces, subject)
        elif verb == "remove":
            _remove(mission, forces, subject)
        elif verb in ("edit", "keep"):
            context["editing"] = _edit(request, ruleset, mission, charts, forces, subject, keep=verb == "keep")
        elif verb == "start" and (editing := request.POST.get("editing")):
            context["editing"] = _edit(request, ruleset, mission, charts, forces, editing, keep=True)
    except Refusal as refusal:
        context["refusal"] = refusal
    form = StartForm(request.POST, ruleset, mission, charts, sides_in_play(mission, forces), forces)
    if verb == "start" and not any(context.values()) and form.is_valid():
        try:
            sides = [side.key for side in form.sides]
            game = start_game(ruleset, mission, forces, form.chosen_switches(), form.seats(), also_playing=sides)
            return sit_down(request, game, game.seats.get(host=True).number, with_key=True)
        except Refusal as refusal:
            context["refusal"] = refusal
    context |= {
        "ruleset": ruleset,
        "mission": mission,
        "form": form,
        "packed": pack(mission, forces),
        "types": charts[AIRCRAFT].rows,
        "adding_to": subject.partition(" ")[0] if verb == "add" else "",
        "sides": _lineup(mission, charts, forces),
    }
    failed = "refusal" in context or form.errors or (verb in ("keep", "start") and context.get("editing"))
    return render(request, "setup/setup.html", context, status=400 if failed else 200)


def _lineup(mission: Mission, charts: Charts, forces: list[Entry]) -> list[tuple[Side, list[tuple[int, Entry, Row]]]]:
    """Return each side with its aircraft, each as its place in `forces`, its entry and its type."""
    entries = [(place, entry, charts[AIRCRAFT][entry.type]) for place, entry in enumerate(named(forces, charts))]
    return [
        (side, [(place, entry, kind) for place, entry, kind in entries if entry.side == side.key])
        for side in mission.sides
    ]


def _add(mission: Mission, charts: Charts, forces: list[Entry], subject: str) -> None:
    side, _, kind = subject.partition(" ")
    if mission.forces_fixed or side not in dict(mission.sides) or kind not in charts[AIRCRAFT]:
        raise Refusal("That aircraft cannot be added to this game.")
    if len(forces) >= MOST_PLANES:
        raise Refusal(f"A game holds at most {MOST_PLANES} aircraft.")
    forces.append(Entry(side, kind))


def _remove(mission: Mission, forces: list[Entry], subject: str) -> None:
    if mission.forces_fixed:
        raise Refusal("This mission's forces are fixed. Choose a free game to fly others.")
    del forces[_place(forces, subject)]


def _place(forces: list[Entry], subject: str) -> int:
    place = whole_number(subject, -1)
    if not 0 <= place < len(forces):
        raise Refusal("That aircraft is no longer in the line-up.")
    return place


def _edit(
    request: HttpRequest,
    ruleset: RuleSet,
    mission: Mission,
    charts: Charts,
    forces: list[Entry],
    subject: str,
    keep: bool,
) -> dict[str, Any] | None:
    """Return one aircraft's place and forms. If `keep` finds them valid, change `forces` and return None."""
    place = _place(forces, subject)
    entry = forces[place]
    data: dict[str, Any] = {"name": entry.name, "marking": entry.marking, **entry.options}
    if keep:
        data = {name.removeprefix(OWN): values for name, values in request.POST.lists() if name.startswith(OWN)}
    naming = NamingForm(data)
    options = ruleset.entry_form(data, charts, mission, charts[AIRCRAFT][entry.type])
    if keep and naming.is_valid() and options.is_valid():
        forces[place] = replace(entry, **naming.cleaned_data, options={**entry.options, **options.cleaned_data})
        return None
    return {"place": place, "forms": [form.prefixed(OWN) for form in (naming, options)]}


urlpatterns = [
    path("new/<slug:rules>/", missions, name="missions"),
    path("new/<slug:rules>/<slug:key>/", set_up, name="set-up"),
]
