"""A season's rounds: reading and printing them, drawing them, and changing a draw."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_safe

from companion.ledger.kinds import kind_of
from companion.ledger.league import honours, rounds, seating
from companion.ledger.league.rounds import Occasion
from companion.ledger.league.schedule import DrawnRound, schedule_of
from companion.ledger.records import Book
from companion.views.campaigns.common import book_or_404, organisers_form, page, refusals_on, sent
from companion.views.campaigns.identity import player_asking
from companion.views.campaigns.pages import print_page
from companion.views.campaigns.round_forms import DrawForm, RoundForm, TableForm


def _season_or_404(campaign_id: int) -> Book:
    book = book_or_404(campaign_id)
    if kind_of(book.campaign).keeps_roster:
        raise Http404("In this campaign two teams fly set missions, so it has no rounds.")
    return book


def _round_or_404(book: Book, number: int) -> DrawnRound:
    if drawn := schedule_of(book).numbered(number):
        return drawn
    raise Http404("This season has no such round. Its draw may have been changed.")


@require_safe
def show(request: HttpRequest, campaign_id: int, round_number: int | None = None) -> HttpResponse:
    """One round, with a way to each of the others. By default it is the one being played, or else the last."""
    book = _season_or_404(campaign_id)
    schedule = schedule_of(book)
    in_play = schedule.current or next(reversed(schedule.rounds), None)
    drawn = in_play if round_number is None else _round_or_404(book, round_number)
    return page(
        request,
        "league/round",
        book.campaign,
        schedule=schedule,
        drawn=drawn,
        left_out=seating.left_out(book, drawn) if drawn and drawn is in_play else [],
        me=player_asking(request, book.campaign),
        champions=honours.champions(book),
        enough=len(book.enrolments or book.players) > 1,
    )


@require_safe
def print_rounds(request: HttpRequest, campaign_id: int, format: str, round_number: int | None = None) -> HttpResponse:
    book = _season_or_404(campaign_id)
    listed = schedule_of(book).rounds if round_number is None else [_round_or_404(book, round_number)]
    title = f"{book.campaign.name}: {'the draw' if round_number is None else f'round {round_number}'}"
    lines = sum(len(drawn.meetings) for drawn in listed)
    return print_page(request, format, title, "rounds", lines, rounds=listed)


@organisers_form
def draw(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = _season_or_404(campaign_id)
    form = DrawForm(request.POST, book)
    if sent(request, form):
        with refusals_on(form):
            first, *others = form.draw()
            if others:
                messages.success(request, f"Rounds {first.number} to {others[-1].number} are drawn.")
            elif first.method == rounds.Method.BY_HAND:
                return redirect("add-table", campaign_id, first.number)
            else:
                messages.success(request, f"{first} is drawn. Players see their tables on their phones.")
            return redirect("round", campaign_id, first.number)
    return page(request, "league/draw_form", book.campaign, form=form, number=len(book.rounds) + 1)


@organisers_form
def change_round(request: HttpRequest, campaign_id: int, round_number: int) -> HttpResponse:
    book = _season_or_404(campaign_id)
    drawn = _round_or_404(book, round_number)
    form = RoundForm(request.POST, drawn.round)
    if request.POST.get("do") == "delete":
        with refusals_on(form):
            rounds.delete_from(book.campaign, round_number)
            messages.success(request, "Deleted. You can draw again.")
            return redirect("rounds", campaign_id)
    elif sent(request, form):
        with refusals_on(form):
            occasion = Occasion(form.cleaned_data["date"]) if form.keeps_mission else form.occasion()
            rounds.change_round(book.campaign, round_number, occasion, form.keeps_mission)
            return redirect("round", campaign_id, round_number)
    context = {"drawn": drawn, "stays": rounds.why_it_stays(book, round_number), "last": len(book.rounds)}
    return page(request, "league/round_form", book.campaign, form=form, **context)


@organisers_form
def add_table(request: HttpRequest, campaign_id: int, round_number: int) -> HttpResponse:
    book = _season_or_404(campaign_id)
    drawn = _round_or_404(book, round_number)
    form = TableForm(request.POST, book, drawn)
    if sent(request, form):
        with refusals_on(form):
            seats = form.seating()
            seating.add_table(book.campaign, round_number, seats)
            more = any(player.pk not in seats[:2] for player in seating.left_out(book, drawn))
            return redirect("add-table" if more else "round", campaign_id, round_number)
    return page(request, "league/table_form", book.campaign, form=form, drawn=drawn)


@organisers_form
def change_table(request: HttpRequest, campaign_id: int, pairing_id: int) -> HttpResponse:
    book = _season_or_404(campaign_id)
    meeting = schedule_of(book).meeting(pairing_id)
    if meeting is None:
        raise Http404("That table is no longer in the draw.")
    drawn = _round_or_404(book, meeting.round.number)
    form, back = TableForm(request.POST, book, drawn, meeting), redirect("round", campaign_id, drawn.round.number)
    if request.POST.get("do") == "remove":
        with refusals_on(form):
            seating.remove_table(book.campaign, pairing_id)
            return back
    elif sent(request, form):
        with refusals_on(form):
            seats = form.seating()
            if request.POST.get("do") == "swap" and seats.opponent:
                seats = seats._replace(player=seats.opponent, opponent=seats.player)
            seating.change_table(book.campaign, pairing_id, seats, form.walkover(seats))
            return back
    return page(request, "league/table_form", book.campaign, form=form, drawn=drawn, meeting=meeting)


_ROUND = "campaigns/<int:campaign_id>/rounds/<int:round_number>"
urlpatterns = [
    path("campaigns/<int:campaign_id>/rounds/", show, name="rounds"),
    path("campaigns/<int:campaign_id>/rounds.<format:format>", print_rounds, name="print-rounds"),
    path("campaigns/<int:campaign_id>/rounds/new/", draw, name="draw"),
    path(f"{_ROUND}/", show, name="round"),
    path(f"{_ROUND}/draw.<format:format>", print_rounds, name="print-round"),
    path(f"{_ROUND}/change/", change_round, name="change-round"),
    path(f"{_ROUND}/tables/new/", add_table, name="add-table"),
    path("campaigns/<int:campaign_id>/tables/<int:pairing_id>/change/", change_table, name="change-table"),
]
