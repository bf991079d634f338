"""One result: its debrief, entering it from paper, and correcting, voiding or restoring it."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_safe

from companion.ledger import cowboys, recording
from companion.ledger.book import Book
from companion.ledger.fixtures import muster
from companion.ledger.reports import Flight, Report
from companion.models import Campaign, LedgerEntry
from companion.play.club_charts import club_charts
from companion.rules.charts import AIRCRAFT
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet
from companion.views.access import ruleset_or_404, whole_number
from companion.views.campaigns import common
from companion.views.campaigns.common import (
    book_or_404,
    organisers_form,
    page,
    played_or_404,
    refusals_on,
    sent,
    signature,
)
from companion.views.campaigns.result_form import ResultForm, filled_in


@require_safe
def debrief(request: HttpRequest, campaign_id: int, result_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    played = played_or_404(book, result_id)
    pilots = {sortie.pilot_id for sortie in played.sorties}
    context = {
        "played": played,
        "parties": [(party, [(s.pilot_id, book.flight(s)) for s in party.sorties]) for party in played.parties],
        "entries": list(LedgerEntry.objects.filter(result=result_id).order_by("id")),
        "doubts": common.worded([d for d in cowboys.doubts(book) if book.campaign.cowboys or d.pilot in pilots]),
    }
    return page(request, "result", book.campaign, **context)


def _blank(book: Book, ruleset: RuleSet) -> Report:
    """Today's game as far as it can be foreseen: in Cowboys, the next mission and its pilots."""
    if not book.campaign.cowboys:
        flights = tuple(Flight(side.title, "") for side in ruleset.missions[0].sides[:2])
        return Report(timezone.localdate(), "", ruleset.key, flights)
    progress, types = cowboys.progress(book), club_charts(ruleset)[AIRCRAFT]
    stage = progress.next or progress.stages[-1]
    members, rows = muster(book, stage.number), []
    for team, title in cowboys.TEAMS.items():
        planes = [types[entry.type].title for entry in stage.mission.forces if entry.side == team]
        crews = zip((member for member in members if member.player.team == team), planes, strict=False)
        rows += [Flight(title, "", m.player.name, m.call_sign, plane) for m, plane in crews] or [Flight(title, "")]
    return Report(timezone.localdate(), stage.mission.title, ruleset.key, tuple(rows))


def _form_page(request: HttpRequest, book: Book, form: ResultForm, **context: Any) -> HttpResponse:
    ruleset = RULESETS.get(form.game)
    known = common.suggestions(
        players=(player.name for player in book.players.values()),
        pilots=(pilot.call_sign for pilot in book.pilots.values()),
        aircraft=(row.title for row in club_charts(ruleset)[AIRCRAFT]) if ruleset else (),
        titles=(mission.title for mission in ruleset.missions) if ruleset else (),
    )
    context |= {"known": known, "key": signature(request).key, "unfinished": form.growing}
    return page(request, "result_form", book.campaign, form=form, **context)


@organisers_form
def enter(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    if request.method == "POST":
        form = ResultForm(request.POST, book.campaign)
    elif rules := cowboys.RULESET.key if book.campaign.cowboys else request.GET.get("rules"):
        form = ResultForm(filled_in(_blank(book, ruleset_or_404(rules)), cowboys.Skills(book.campaign)), book.campaign)
    else:
        return page(request, "which_rules", book.campaign, rulesets=RULESETS.values())
    if not form.growing and sent(request, form):
        with refusals_on(form):
            result = recording.enter(book.campaign, form.report(), signature(request))
            messages.success(request, "The game is in the ledger.")
            return redirect(result)
    return _form_page(request, book, form)


@organisers_form
def correct(request: HttpRequest, campaign_id: int, result_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    before = book.report(played := played_or_404(book, result_id))
    data = request.POST if request.method == "POST" else filled_in(before, cowboys.Skills(book.campaign))
    form = ResultForm(data, book.campaign, before)
    seen = whole_number(request.POST.get("seen"), LedgerEntry.objects.filter(result=result_id).count())
    if not form.growing and sent(request, form):
        with refusals_on(form):
            recording.correct(
                book.campaign, result_id, form.report(), signature(request, form.cleaned_data["reason"]), seen
            )
            messages.success(request, "Corrected. Every total has been worked out again.")
            return redirect("result", campaign_id, result_id)
    return _form_page(request, book, form, played=played, seen=seen)


@organisers_form
def change_state(
    request: HttpRequest,
    campaign_id: int,
    result_id: int,
    verb: str,
    change: Callable[[Campaign, int, recording.Signature], None],
) -> HttpResponse:
    book, form = book_or_404(campaign_id), common.ReasonForm(request.POST)
    played = played_or_404(book, result_id)
    if sent(request, form):
        with refusals_on(form):
            change(book.campaign, result_id, signature(request, form.cleaned_data["reason"]))
            messages.success(request, "Done. Every total has been worked out again.")
            return redirect("result", campaign_id, result_id)
    return page(request, "reason", book.campaign, form=form, played=played, verb=verb)


_RESULT = "campaigns/<int:campaign_id>/results/<int:result_id>/"
urlpatterns = [
    path("campaigns/<int:campaign_id>/results/new/", enter),
    path(_RESULT, debrief, name="result"),
    path(f"{_RESULT}correct/", correct),
    path(f"{_RESULT}void/", change_state, {"verb": "Void", "change": recording.void}),
    path(f"{_RESULT}restore/", change_state, {"verb": "Restore", "change": recording.restore}),
]
