"""One result: its debrief, entering it from paper, and correcting, voiding or restoring it."""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_safe

from companion.ledger import recording, request_keys, write_ups
from companion.ledger.book import Book
from companion.ledger.fixtures import chain_kind, muster, under_way
from companion.ledger.kinds import kind_of, skills_of
from companion.ledger.plans.places import aircraft_by_team, resting
from companion.ledger.records import StoredResult
from companion.ledger.reports import Report, ReportedSortie
from companion.models import Campaign, LedgerEntry, Phone, Result, Sortie
from companion.models.staging import shown
from companion.play import library, store
from companion.play.club_charts import club_charts
from companion.play.writing import reading
from companion.rules.charts import AIRCRAFT
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet
from companion.views.access import is_organiser, phone, ruleset_or_404, whole_number
from companion.views.campaigns import common, story
from companion.views.campaigns.common import (
    book_or_404,
    organisers_form,
    page,
    played_or_404,
    refusals_on,
    sent,
    signature,
    unheeded,
)
from companion.views.campaigns.merging import offer_mergers
from companion.views.campaigns.result_form import ResultForm, filled_in


@require_safe
def debrief(request: HttpRequest, campaign_id: int, result_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    result = played_or_404(book, result_id)
    kind = kind_of(book.campaign)
    doubts = kind.doubts(book)
    # Unless skill carries over or missions are set, a doubt bears only on the games that its pilot flew in.
    if not (kind.carried_skill or kind.missions):
        pilots = {sortie.pilot_id for sortie in result.sorties}
        doubts = [doubt for doubt in doubts if doubt.pilot in pilots]
    entries = _entries(result_id)
    context = story.result_context(book, result, entries) | {
        "entries": entries,
        "doubts": common.worded(doubts),
        "write_up": write_ups.write_up_of(result_id),
        "may_write": story.writer_asking(request, book.campaign).may_write(result),
        "may_open_game": _may_open_game(request, result),
    }
    return page(request, "result", book.campaign, **context)


def _may_open_game(request: HttpRequest, result: StoredResult) -> bool:
    """Whether this phone may be told the game's address."""
    if result.game_id is None:
        return False
    return is_organiser(request) or Phone.objects.filter(game=result.game_id, digest=phone(request)).exists()


def _entries(result_id: int) -> list[LedgerEntry]:
    with reading():
        return list(shown(LedgerEntry.objects.filter(result=result_id).order_by("id")))


def foreseen(book: Book, ruleset: RuleSet) -> Report:
    """Today's game as far as it can be foreseen. With set missions, that is the next one and its pilots."""
    kind = kind_of(book.campaign)
    progress = kind.progress(book)
    if progress is None:
        sides = tuple(ReportedSortie(side.title, "") for side in ruleset.missions[0].sides[:2])
        return Report(timezone.localdate(), "", ruleset.key, sides)
    stage = progress.next or progress.stages[-1]
    sorties = _as_dealt(book, stage.number) or tuple(_as_foreseen(book, stage.number))
    return Report(timezone.localdate(), stage.mission.title, ruleset.key, sorties, stage=stage.number)


def _as_foreseen(book: Book, stage: int) -> Iterator[ReportedSortie]:
    """Each team's pilots in their planes. Where losses are carried forward, its wingmen have rows too."""
    kind, members = chain_kind(book.campaign), muster(book, stage)
    out = resting(book, stage, members)
    for team, planes in aircraft_by_team(book, stage).items():
        own = [member for member in members if member.player.team == team and member.player.pk not in out]
        rows = [
            ReportedSortie(kind.teams[team], "", player=member.player.name, pilot=member.call_sign, aircraft=plane)
            for member, plane in zip(own, planes, strict=False)
        ]
        if kind.plan.carries_losses:
            leaders = cycle([row.player for row in rows] or [""])
            rows += [
                ReportedSortie(kind.teams[team], "", next(leaders), aircraft=plane) for plane in planes[len(rows) :]
            ]
        yield from rows or [ReportedSortie(kind.teams[team], "")]


def _as_dealt(book: Book, stage: int) -> tuple[ReportedSortie, ...]:
    """The pilots of the mission's game with their fliers and planes, if it has been started to print its sheets."""
    kind = chain_kind(book.campaign)
    fixture = next((fixture for fixture in under_way(book.campaign) if kind.stage_started(fixture) == stage), None)
    if fixture is None:
        return ()
    table = store.load(store.find_game(fixture.game_id))
    planes = {plane.number: plane for plane in table.planes if kind.plan.ruleset.crewed(plane.type)}
    teams = {side: kind.teams[team] for team, side in kind.plan.sides(stage).items()}
    dealt = fixture.assignments.order_by("plane").values_list("plane", "player__name", "pilot__call_sign")
    sorties = tuple(
        ReportedSortie(teams[planes[plane].side], "", player, pilot or "", aircraft=planes[plane].type.title)
        for plane, player, pilot in dealt
        if plane in planes and (pilot or kind.plan.carries_losses)
    )
    return sorties if {sortie.side for sortie in sorties} == set(teams.values()) else ()


def _form_page(request: HttpRequest, book: Book, form: ResultForm, **context: Any) -> HttpResponse:
    ruleset = RULESETS.get(form.game)
    known = common.suggestions(
        players=(player.name for player in book.players.values()),
        pilots=(pilot.call_sign for pilot in book.pilots.values()),
        aircraft=(row.title for row in club_charts(ruleset)[AIRCRAFT]) if ruleset else (),
        titles=library.titles(ruleset) if ruleset else (),
    )
    # A key that has done its work is spent, so the page draws a fresh one.
    key = "" if request_keys.last_use(signature(request).key) else signature(request).key
    context |= {"known": known, "key": key, "unfinished": form.growing}
    return page(request, "result_form", book.campaign, form=form, **context)


@organisers_form
def enter(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    kind = kind_of(book.campaign)
    if kind.club_made and not kind.missions:
        messages.warning(request, "This campaign has no missions yet. Add them to its plan first.")
        return redirect("plan", campaign_id)
    only_game = kind.ruleset
    if request.method == "POST":
        form = ResultForm(request.POST, book.campaign)
    elif only_game or request.GET.get("rules"):
        blank = foreseen(book, only_game or ruleset_or_404(request.GET["rules"]))
        form = ResultForm(filled_in(blank, skills_of(book.campaign)), book.campaign)
    else:
        return page(request, "which_rules", book.campaign, rulesets=RULESETS.values())
    cautions = None
    if not form.growing and sent(request, form):
        with refusals_on(form):
            report, signed = form.report(), signature(request)
            if earlier := recording.entered_before(book.campaign, report, signed):
                messages.success(request, "This game is in the ledger already. For a rematch, start a new form.")
                return redirect(earlier)
            if not (cautions := unheeded(request, [*_reused(signed), *_cautions(book, report)])):
                result = recording.enter(book.campaign, report, signed)
                _say_entered(request, book, report, result)
                return redirect(result)
    return _form_page(request, book, form, cautions=cautions)


def _reused(signed: recording.Signature) -> list[str]:
    """A caution if the browser has gone back to a form that was saved, for another game or else to mend that one."""
    earlier = request_keys.last_use(signed.key)
    if earlier is None:
        return []
    saved = f"{earlier.title} of {earlier.date.day} {earlier.date:%B %Y}"
    return [f"This form has already entered {saved}. Saving adds another game. To change that one, correct it instead."]


def _cautions(book: Book, report: Report, before: Report | None = None) -> list[str]:
    """What looks like a slip in the report, and was not so before. Raises Faults if it cannot be saved at all."""
    kind = kind_of(book.campaign)
    accepted = kind.cautions(book, before) if before else []
    found = kind.cautions(book, recording.admit(book.campaign, report, book.directory))
    return [line for line in found if line not in accepted]


def _say_entered(request: HttpRequest, book: Book, report: Report, result: Result) -> None:
    messages.success(request, "The game is in the ledger.")
    if result.number > 1:
        note = f"It is game {result.number} of that name on that day. If it was the same game again, void it."
        messages.warning(request, note)
    _say_who_was_meant(request, book, report, result.pk)


def _say_who_was_meant(request: HttpRequest, book: Book, report: Report, result: int) -> None:
    meant: dict[str, str] = {}
    for typed, present in zip(report.sorties, book.directory.with_present_names(report).sorties, strict=True):
        meant |= {typed.player: present.player, typed.pilot: present.pilot}
    if notes := [f"{typed} is an earlier name of {name}." for typed, name in meant.items() if typed != name]:
        messages.info(request, " ".join(notes))
    offer_mergers(request, book, result)


@organisers_form
def correct(request: HttpRequest, campaign_id: int, result_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    result = played_or_404(book, result_id)
    before = book.report(result)
    data = request.POST if request.method == "POST" else filled_in(_as_told(book, result), skills_of(book.campaign))
    form = ResultForm(data, book.campaign, before)
    seen = whole_number(request.POST.get("seen"), len(_entries(result_id)))
    cautions = None
    if not form.growing and sent(request, form):
        with refusals_on(form):
            report, signed = form.report(), signature(request, form.cleaned_data["reason"])
            if not (cautions := unheeded(request, _cautions(book, report, before))):
                recording.correct(book.campaign, result_id, report, signed, seen)
                messages.success(request, "Corrected. Every total has been worked out again.")
                _say_who_was_meant(request, book, report, result_id)
                return redirect("result", campaign_id, result_id)
    return _form_page(request, book, form, result=result, seen=seen, cautions=cautions)


def _as_told(book: Book, result: StoredResult) -> Report:
    """The result without the levels that the ledger worked out, so that they follow a correction."""
    derived = set(Sortie.objects.filter(result=result.id, level_derived=True).values_list("pilot", flat=True))
    sorties = [sortie._replace(level=None) if sortie.pilot_id in derived else sortie for sortie in result.sorties]
    return book.report(result._replace(sorties=sorties))


@organisers_form
def change_state(
    request: HttpRequest,
    campaign_id: int,
    result_id: int,
    verb: str,
    change: Callable[[Campaign, int, recording.Signature], None],
) -> HttpResponse:
    book, form = book_or_404(campaign_id), common.ReasonForm(request.POST)
    result = played_or_404(book, result_id)
    if sent(request, form):
        with refusals_on(form):
            change(book.campaign, result_id, signature(request, form.cleaned_data["reason"]))
            messages.success(request, "Done. Every total has been worked out again.")
            return redirect("result", campaign_id, result_id)
    return page(request, "reason", book.campaign, form=form, result=result, verb=verb)


_RESULT = "campaigns/<int:campaign_id>/results/<int:result_id>/"
urlpatterns = [
    path("campaigns/<int:campaign_id>/results/new/", enter, name="enter-result"),
    path(_RESULT, debrief, name="result"),
    path(f"{_RESULT}correct/", correct, name="correct-result"),
    path(f"{_RESULT}void/", change_state, {"verb": "Void", "change": recording.void}, name="void-result"),
    path(f"{_RESULT}restore/", change_state, {"verb": "Restore", "change": recording.restore}, name="restore-result"),
]
