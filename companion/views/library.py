"""The mission library: what the club keeps, what is offered to it, and files in and out."""

from collections.abc import Callable, Iterable
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from companion.club import mission_files
from companion.models import ClubMission
from companion.play import library
from companion.play.club_charts import club_charts
from companion.rules import own_types
from companion.rules.arrivals import RESERVE
from companion.rules.charts import AIRCRAFT
from companion.rules.lineup import named
from companion.rules.missions import Entry, Mission
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet
from companion.rulesets.design.beginnings import is_untitled
from companion.rulesets.design.warnings import warnings
from companion.rulesets.design.words import Words
from companion.views.access import (
    check_may_design,
    form_page,
    is_organiser,
    mission_or_404,
    organisers_only,
    owner,
    ruleset_or_404,
)

_OLDEST_SHOWN = 50


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    organiser = is_organiser(request)
    context = {
        "offers": _listed(library.offers()) if organiser else [],
        "designs": _listed(library.designs(owner(request))),
        "kept": _listed(library.kept()),
        "oldest": _listed(library.players_designs().order_by("changed")[:_OLDEST_SHOWN]) if organiser else [],
        "rulesets": RULESETS.values(),
        "may_design": _may_design(request),
    }
    return render(request, "library/index.html", context)


def _gone() -> str:
    return f"That mission is no longer here. It may have been deleted, or {library.kept_in_words()} at a new address."


def _may_design(request: HttpRequest) -> bool:
    return is_organiser(request) or not settings.KNEEBOARD_ORGANISERS_ONLY


def _listed(rows: Iterable[ClubMission]) -> list[tuple[ClubMission, RuleSet]]:
    return [(stored, RULESETS[stored.rules]) for stored in rows]


def _stored(ruleset: RuleSet, key: str) -> ClubMission | None:
    return None if key in ruleset.mission else ClubMission.objects.filter(rules=ruleset.key, key=key).first()


def _is_mine(request: HttpRequest, stored: ClubMission) -> bool:
    return library.designs(owner(request)).filter(pk=stored.pk).exists()


@require_safe
def mission_page(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    ruleset = ruleset_or_404(rules)
    stored = _stored(ruleset, key)
    if not stored and key not in ruleset.mission:
        if kept := library.known_as(ruleset, key):
            messages.success(request, f"{kept.title} has been {library.kept_in_words()}.")
            return redirect("library-mission", kept.rules, kept.key)
        raise Http404(_gone())
    mission = library.mission_of(stored) if stored else ruleset.mission[key]
    playable = not stored or stored.sound
    faults = library.faults(ruleset, mission) if stored else []
    context = {
        **(_about(ruleset, mission) if playable else {"ruleset": ruleset, "mission": mission}),
        "stored": stored,
        "playable": playable,
        "faults": faults,
        "warnings": _warnings(ruleset, mission) if stored and stored.state != library.KEPT and not faults else [],
        "untitled": is_untitled(mission.title),
        "mine": stored and _is_mine(request, stored),
        "may_design": _may_design(request),
        "replaces": stored and library.kept(ruleset).filter(key=stored.replaces).first(),
    }
    return render(request, "library/mission.html", context)


def _warnings(ruleset: RuleSet, mission: Mission) -> list[str]:
    """The designer's, for whoever is about to offer, keep or import the mission."""
    return list(warnings(Words(ruleset, mission, own_types.charts_for(mission, club_charts(ruleset)))))


def _about(ruleset: RuleSet, mission: Mission) -> dict[str, Any]:
    """The context of library/about.html."""
    charts = own_types.charts_for(mission, club_charts(ruleset))
    aircraft, entries = charts[AIRCRAFT], list(named(mission.forces, charts))
    forces = [
        (side, [(entry, aircraft[entry.type], _waits(entry)) for entry in entries if entry.side == side.key])
        for side in mission.sides
    ]
    types = [
        (
            own.title,
            [(column.title, column.show(aircraft[own.key].figures[column.key].value)) for column in aircraft.columns],
        )
        for own in mission.types
    ]
    switches = [switch.title for switch in ruleset.switches if switch.key in mission.switches_on]
    return {"ruleset": ruleset, "mission": mission, "forces": forces, "types": types, "switches": switches}


def _waits(entry: Entry) -> str:
    return "in reserve" if entry.options.get(RESERVE) else "hidden" if entry.options.get("hidden") else ""


@require_safe
def export(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    ruleset = ruleset_or_404(rules)
    mission = mission_files.for_sharing(ruleset, mission_or_404(ruleset, key))
    headers = {"Content-Disposition": content_disposition_header(True, f"{ruleset.key}-{mission.key}.json")}
    return HttpResponse(mission_files.export_mission(ruleset, mission), "application/json", headers=headers)


def _change(
    request: HttpRequest, rules: str, key: str, change: Callable[[ClubMission], ClubMission | None]
) -> HttpResponse:
    """Make a change, and go to the page of the mission that it returns, or else to the library."""
    stored = _stored(ruleset_or_404(rules), key)
    if stored is None:
        # Most likely a second tap, so the first one's message is still to be read.
        messages.warning(request, _gone())
        return redirect("library")
    try:
        shown = change(stored)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        shown = _stored(RULESETS[rules], key)
    return redirect("library-mission", shown.rules, shown.key) if shown else redirect("library")


@require_POST
def offer(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    """With `back`, the offer is taken back."""
    check_may_design(request)

    def change(draft: ClubMission) -> ClubMission:
        if not _is_mine(request, draft):
            raise PermissionDenied("Only its designer can offer a mission, from the phone that it was designed on.")
        if "back" in request.POST:
            library.take_back(draft)
        else:
            library.offer(draft)
        return draft

    return _change(request, rules, key, change)


@require_POST
@organisers_only
def keep(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    def change(design: ClubMission) -> ClubMission:
        if design.state == library.DRAFT and not _is_mine(request, design):
            raise Refusal("Its designer is still working on it. It can be kept once it is offered.")
        kept = library.keep(design)
        messages.success(request, f"{kept.title} is {library.kept_in_words()}.")
        return kept

    return _change(request, rules, key, change)


@require_POST
@organisers_only
def decline(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    def change(offered: ClubMission) -> None:
        if offered.state == library.KEPT:
            raise Refusal("It has been kept already. Delete it if the club does not want it.")
        library.take_back(offered, declined=True)
        messages.success(request, f"{offered.title} goes back to its designer, who can still play it.")

    return _change(request, rules, key, change)


@form_page
def delete(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    ruleset = ruleset_or_404(rules)
    stored = _stored(ruleset, key)
    if key in ruleset.mission:
        raise PermissionDenied("A built-in mission cannot be deleted.")
    if stored and not (is_organiser(request) or _is_mine(request, stored)):
        raise PermissionDenied("Only an organiser can delete the club's missions, or another player's design.")
    if stored and request.method != "POST":
        return render(request, "library/delete.html", {"stored": stored})

    def change(doomed: ClubMission) -> None:
        library.delete(doomed)
        messages.success(request, f"{doomed.title or 'The draft'} is deleted.")

    return _change(request, rules, key, change)


@organisers_only
@form_page
def import_file(request: HttpRequest) -> HttpResponse:
    """An upload is only previewed. The preview's form sends it again as `content`, which imports it."""
    try:
        if "content" in request.POST:
            return _import(request)
        if upload := request.FILES.get("file"):
            return render(request, "library/preview.html", _preview(upload.read(mission_files.LARGEST + 1)))
        if request.method == "POST":
            raise Refusal("Choose a mission file first.")
    except Refusal as refusal:
        return render(request, "library/import.html", {"refusal": refusal}, status=400)
    return render(request, "library/import.html")


def _preview(content: bytes) -> dict[str, Any]:
    ruleset, mission = mission_files.read_file(content)
    try:
        replaces, key_is_held = library.replaced_by(ruleset, mission), False
    except Refusal:
        replaces, key_is_held = None, True
    file = mission_files.export_mission(ruleset, mission)
    return _about(ruleset, mission) | {
        "replaces": replaces,
        "key_is_held": key_is_held,
        "content": file,
        "warnings": _warnings(ruleset, mission),
    }


def _import(request: HttpRequest) -> HttpResponse:
    ruleset, mission = mission_files.read_file(request.POST["content"].encode())
    way = request.POST.get("do")
    # A second tap finds the first one's mission, and adds no other.
    stored = library.kept_already(ruleset, mission, under_any_key=way == "copy")
    if stored is None and way == "copy":
        stored = library.add_copy(ruleset, mission)
    elif stored is None:
        stored = library.add(ruleset, mission, replacing=way == "replace")
    messages.success(request, f"{stored.title} is in the library.")
    return redirect("library-mission", stored.rules, stored.key)


urlpatterns = [
    path("library/", index, name="library"),
    path("library/import/", import_file, name="import-mission"),
    path("library/<slug:rules>/<slug:key>/", mission_page, name="library-mission"),
    path("library/<slug:rules>/<slug:key>/mission.json", export, name="export-mission"),
    path("library/<slug:rules>/<slug:key>/offer/", offer, name="library-offer"),
    path("library/<slug:rules>/<slug:key>/keep/", keep, name="library-keep"),
    path("library/<slug:rules>/<slug:key>/decline/", decline, name="library-decline"),
    path("library/<slug:rules>/<slug:key>/delete/", delete, name="library-delete"),
]
