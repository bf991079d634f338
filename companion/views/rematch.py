"""Changing the set-up for a rematch. The mission and the players stay."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from companion.ledger.league import pilots
from companion.play import setup, store
from companion.rules import bandits, rematches
from companion.rules.missions import Entry
from companion.rules.table import Table
from companion.rulesets.base import RuleSet
from companion.rulesets.fields import Chips, Toggle
from companion.rulesets.forms import ChipForm
from companion.views.access import check_allowance, check_may_start, form_page, sitting
from companion.views.errors import explain
from companion.views.lineup import GRADES, pack
from companion.views.setup import Occasion, arrange

BEGUN = "The rematch had already begun, so you have joined it as it is."


class RematchForm(ChipForm):
    """Everything starts as the game before had it."""

    def __init__(self, data: Mapping[str, Any], ruleset: RuleSet, finished: Table) -> None:
        self.finished, self.lead_switch = finished, ruleset.lead_switch
        self.switches, self.old_grades = ruleset.switches_for(finished.terms), bandits.grades(finished)
        super().__init__(data)

    def build(self) -> None:
        table = self.finished
        self.add("swap", Toggle("Swap sides", note=rematches.swap_in_words(table)))
        for seat in bandits.seats(table):
            label = "The bandit's grade" + (f" for {seat.name}" if len(self.old_grades) > 1 else "")
            self.add(f"grade_{seat.number}", Chips(label, GRADES, self.old_grades[seat.number]))
        if self.old_grades:
            self.add("players_roll", Toggle("Roll the bandit's dice yourself", bandits.players_roll(table)))
        for switch in self.switches:
            # The bandit cannot fly without the lead switch.
            if not (self.old_grades and switch.key == self.lead_switch):
                self.add(switch.key, Toggle(switch.title, table.charts.on(switch.key), switch.help))

    def groups(self) -> dict[str, list[Any]]:
        """Return the fields under each of the page's headings."""
        offered = [switch for switch in self.switches if switch.key in self.fields]
        return {
            "grades": [self[f"grade_{number}"] for number in self.old_grades],
            "options": [self[switch.key] for switch in offered if not switch.house_rule],
            "house_rules": [self[switch.key] for switch in offered if switch.house_rule],
        }

    def changes(self, forces: list[Entry]) -> setup.Changes:
        chosen = self.cleaned_data
        return setup.Changes(
            forces=forces,
            switches=[s.key for s in self.switches if chosen.get(s.key, self.finished.charts.on(s.key))],
            grades={number: chosen[f"grade_{number}"] for number in self.old_grades},
            players_roll=chosen.get("players_roll", False),
        )


@form_page
def change_set_up(request: HttpRequest, game_id: str) -> HttpResponse:
    seated = sitting(request, game_id)
    if seated.view.me is None:
        raise PermissionDenied("Only a player in this game can start its rematch.")
    check_may_start(request)
    if seated.game.rematch_id:
        return _join(request, seated.game.rematch_id)
    if not seated.view.over:
        return explain(request, 409, "Not yet", "Finish this game before starting a rematch.")
    table = store.load(seated.game)
    # A side that nobody sits for could not fly what was added to it.
    mission = table.terms if table.seats[0].scorekeeper else replace(table.terms, sides=table.sides)

    def start(forces: list[Entry], form: RematchForm) -> HttpResponse:
        check_allowance(request)
        return redirect(pilots.rematch(game_id, swap=form.cleaned_data["swap"], changes=form.changes(forces)))

    occasion: Occasion[RematchForm] = Occasion(
        template="setup/rematch.html",
        form=lambda charts, forces: RematchForm(request.POST, seated.ruleset, table),
        start=start,
        packed=pack(mission, rematches.open_line_up(table), table.charts),
        context={"game_id": game_id},
    )
    return arrange(request, seated.ruleset, mission, occasion)


def _join(request: HttpRequest, rematch_id: str) -> HttpResponse:
    messages.info(request, BEGUN)
    response = redirect("table", rematch_id)
    if request.headers.get("HX-Request"):
        # A tap in the line-up would otherwise draw the table in its place.
        return HttpResponse(headers={"HX-Redirect": response["Location"]})
    return response


urlpatterns = [path("games/<slug:game_id>/rematch/set-up/", change_set_up, name="rematch-set-up")]
