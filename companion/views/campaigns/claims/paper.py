"""Reporting a game played on paper: a pairing's, a friendly, or a campaign's next mission."""

from dataclasses import replace

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils import timezone

from companion.ledger.claims import cases, reporting
from companion.ledger.claims.versions import outcomes
from companion.ledger.fixtures import muster, under_way
from companion.ledger.kinds import kind_of
from companion.ledger.league import pilots
from companion.ledger.league.schedule import Meeting, schedule_of
from companion.ledger.records import Book
from companion.ledger.reports import Report, ReportedSortie
from companion.models import Game, Player
from companion.rules.alphabet import dictionary_order
from companion.rules.pieces import Fate
from companion.rulesets import RULESETS
from companion.rulesets.fields import Choice
from companion.views.access import form_page
from companion.views.campaigns.claims.common import for_a_player, is_another_game, say_what_came_of
from companion.views.campaigns.claims.telling import form_for, tell
from companion.views.campaigns.claims.version_form import ABSENT, SOMEBODY, Asked
from companion.views.campaigns.results import foreseen

FRIENDLY = "Friendly"


def _usual_rules(book: Book) -> str:
    """The game that the campaign played last."""
    played = (result.rules for result in reversed(book.counted) if result.rules in RULESETS)
    return next(played, next(iter(RULESETS)))


def _turned_away(request: HttpRequest, reason: str) -> HttpResponse:
    messages.warning(request, reason)
    return redirect("home")


def _ask(
    request: HttpRequest, book: Book, player: Player, start: Report, asked: Asked, lead: str, pairing_id: int | None
) -> HttpResponse:
    def save(report: Report, words: str) -> HttpResponse:
        reported = reporting.report_paper(book.campaign, player.pk, report, pairing_id, is_another_game(request))
        return say_what_came_of(request, reported)

    form = form_for(request, start, player.name, asked)
    return tell(request, book, form, save, heading="Report a paper game", lead=lead, verb="Report it")


@form_page
@for_a_player
def report_pairing(request: HttpRequest, book: Book, player: Player, pairing_id: int) -> HttpResponse:
    meeting = schedule_of(book).meeting(pairing_id)
    if meeting is None or meeting.opponent is None:
        return _turned_away(request, "The draw has changed, and that game is no longer in it.")
    if not meeting.has(player.pk):
        raise PermissionDenied("Only its two players can report a pairing's game.")
    if meeting.result:
        messages.info(request, f"Your game in {meeting.round} is in the ledger already.")
        return redirect("result", book.campaign.pk, meeting.result.id)
    if request.method != "POST":
        if case := next((case for case in cases.waiting_in(book) if case.claim.pairing_id == pairing_id), None):
            return redirect(case.url)
        if Game.objects.filter(pk=meeting.game_id, over=True, posted=False).exists():
            return redirect("report-game", meeting.game_id)
    lead = f"{meeting.round}: you against {meeting.against(player.pk)}"
    asked = Asked(rules=not meeting.round.rules)
    return _ask(request, book, player, _paired(book, meeting), asked, lead, pairing_id)


def _sortie(book: Book, player: Player, side: str) -> ReportedSortie:
    """The player with the pilot that they flew last. With no mission to name it, a side goes by its player's name."""
    call_sign = next((career.pilot.call_sign for career in pilots.living(book, player.pk)), "")
    return ReportedSortie(side or player.name, "", player.name, call_sign)


def _paired(book: Book, meeting: Meeting) -> Report:
    row = meeting.round
    sorties = tuple(_sortie(book, each, meeting.side_of(each.pk)) for each in meeting.players)
    return Report(timezone.localdate(), row.title or str(row), row.rules or _usual_rules(book), sorties)


@form_page
@for_a_player
def report_paper(request: HttpRequest, book: Book, player: Player) -> HttpResponse:
    if kind_of(book.campaign).missions:
        return _report_mission(request, book, player)
    opponents = _opponents(book, player)
    if not opponents:
        return _turned_away(request, f"Nobody else is enrolled in {book.campaign.name} yet.")
    other = SOMEBODY if player.name != SOMEBODY else "The other player"
    sorties = (_sortie(book, player, ""), ReportedSortie(other, "", other))
    start = Report(timezone.localdate(), FRIENDLY, _usual_rules(book), sorties)
    return _ask(request, book, player, start, Asked(opponents, rules=True), book.campaign.name, None)


def _opponents(book: Book, player: Player) -> tuple[Choice, ...]:
    """Everybody else who is enrolled. A game against one whom the player is due to meet counts as that round's."""
    due: dict[Player | None, str] = {}
    unplayed = (each for each in schedule_of(book).meetings_of(player.pk) if not each.result and not each.reported)
    for meeting in sorted(unplayed, key=lambda each: not each.is_open):
        effect = "counts for" if meeting.is_open else "replaces the walkover in"
        due.setdefault(meeting.against(player.pk), f"{effect} {meeting.round}")
    others = (book.players[number] for number in book.enrolments if number != player.pk)
    in_order = sorted(others, key=lambda other: dictionary_order(other.name))
    return tuple(Choice(other.pk, other.name, due.get(other, "")) for other in in_order)


def _report_mission(request: HttpRequest, book: Book, player: Player) -> HttpResponse:
    kind = kind_of(book.campaign)
    progress = kind.progress(book)
    if progress is None or progress.next is None or kind.ruleset is None:
        return _turned_away(request, f"{book.campaign.name} has no mission left to report.")
    stage = progress.next.number
    if request.method != "POST":
        waiting = next((case for case in cases.waiting_in(book) if case.claim.stage == stage), None)
        if waiting and waiting.has(player):
            return redirect(waiting.url)
    start = _with_everybody(book, replace(foreseen(book, kind.ruleset), mission=kind.missions[stage].key), player)
    if player.name not in outcomes(start):
        return _turned_away(request, f"You are not flying in {start.title}, so one of its players must report it.")
    return _ask(request, book, player, start, Asked(absences=True), start.title, None)


def _with_everybody(book: Book, start: Report, me: Player) -> Report:
    """Unless the mission has been dealt, each member for whom it has no aircraft gets a row, as one who did not fly."""
    if under_way(book.campaign):
        return start
    teams, listed = kind_of(book.campaign).teams, outcomes(start)
    more = [
        ReportedSortie(teams[player.team], "", player.name, call_sign, fate=Fate.RETURNED if player == me else ABSENT)
        for player, _, call_sign, _ in muster(book, start.stage)
        if player.name not in listed
    ]
    return start.with_sorties([*start.sorties, *more])


urlpatterns = [
    path("campaigns/<int:campaign_id>/report/", report_paper, name="report-paper"),
    path("campaigns/<int:campaign_id>/report/<int:pairing_id>/", report_pairing, name="report-pairing"),
]
