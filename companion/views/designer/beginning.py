"""Starting a draft."""

from dataclasses import replace

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.play import library
from companion.play.club_charts import club_charts
from companion.rules import own_types
from companion.rules.missions import Mission
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet
from companion.rulesets.design import beginnings
from companion.rulesets.fields import Toggle
from companion.views.access import (
    check_may_design,
    form_page,
    is_organiser,
    mission_or_404,
    owner,
    ruleset_or_404,
    sitting,
)
from companion.views.lineup import unpack


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    check_may_design(request)
    return render(request, "designer/choose.html", {"rulesets": RULESETS.values()})


@form_page
def begin(request: HttpRequest, rules: str) -> HttpResponse:
    """From nothing, or from the mission named by `copy`, by `edit`, or by `set-up` with the set-up page's fields."""
    check_may_design(request)
    ruleset, asked = ruleset_or_404(rules), request.POST
    if request.method != "POST":
        context = {
            "ruleset": ruleset,
            "designs": library.designs(owner(request), ruleset),
            "missions": [*(each for each in ruleset.missions if each.forces), *library.kept(ruleset)],
        }
        return render(request, "designer/begin.html", context)
    if "edit" in asked:
        return _edit_kept(request, ruleset, asked["edit"])
    if "copy" in asked:
        return _open(request, ruleset, beginnings.copy_of(ruleset, mission_or_404(ruleset, asked["copy"])))
    if "set-up" in asked:
        mission = mission_or_404(ruleset, asked["set-up"])
        forces = unpack(mission, own_types.charts_for(mission, club_charts(ruleset)), asked.get("forces"))
        switches = [switch.key for switch in ruleset.switches if asked.get(switch.key) in Toggle.YES]
        return _open(request, ruleset, beginnings.from_line_up(ruleset, mission, forces, switches))
    return _open(request, ruleset, beginnings.from_nothing(ruleset))


@require_POST
def from_game(request: HttpRequest, game_id: str) -> HttpResponse:
    check_may_design(request)
    seated = sitting(request, game_id)
    try:
        mission = beginnings.from_table(seated.ruleset, seated.view)
    except Refusal as refusal:
        raise PermissionDenied(str(refusal)) from None
    return _open(request, seated.ruleset, mission)


def _edit_kept(request: HttpRequest, ruleset: RuleSet, key: str) -> HttpResponse:
    if not is_organiser(request):
        raise PermissionDenied("Only an organiser can edit the club's missions. Choose Copy and edit instead.")
    mission = mission_or_404(ruleset, key)
    if not library.kept(ruleset).filter(key=key).exists():
        raise PermissionDenied("Only a mission that the club keeps can be edited. Choose Copy and edit instead.")
    if begun := library.designs(owner(request), ruleset).filter(replaces=key).first():
        return redirect("design", ruleset.key, begun.key)
    return _open(request, ruleset, beginnings.for_editing(ruleset, mission), replaces=key)


def _open(request: HttpRequest, ruleset: RuleSet, mission: Mission, replaces: str = "") -> HttpResponse:
    # A second tap, or a second look, finds the first one's draft and leaves no litter.
    for draft in library.designs(owner(request), ruleset).filter(title=mission.title, replaces=replaces):
        if library.mission_of(draft) == replace(mission, key=draft.key, club=True):
            return redirect("design", ruleset.key, draft.key)
    try:
        draft = library.new_draft(ruleset, mission, owner(request), replaces)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("library")
    return redirect("design", ruleset.key, draft.key)
