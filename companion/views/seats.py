"""Taking a seat, and the Players page where the host looks after them."""

from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from companion.play import bandit_seats, seats
from companion.play.perform import actions_for
from companion.printing.seat_cards import free_seats
from companion.rules import bandits, own_phones
from companion.rules.lineup import has_default_name, umpire_notice
from companion.rules.pieces import LONGEST_NAME, Plane, Seat
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.view import seat_numbered
from companion.views import pilots
from companion.views.access import (
    Sitting,
    form_page,
    is_organiser,
    phones_url,
    sit_down,
    sitting,
    whole_number,
)
from companion.views.board import page_context, seating
from companion.views.lineup import GRADES
from companion.views.naming import NameForm as NameForm
from companion.views.naming import checked_name, remember_name, remembered_name


class Listed(NamedTuple):
    """A seat as the Players page lists it."""

    seat: Seat
    side: str
    planes: list[Plane]
    # Told only to its own side: to anyone else, a seat with a hidden plane must look the same as one with none.
    needs_a_plane: bool
    spare: bool


@form_page
def use_key(request: HttpRequest, game_id: str, key: str) -> HttpResponse:
    """Move a seat to the phone that opens its link. A phone that would lose another seat by it is asked first."""
    seated = sitting(request, game_id)
    seat, me = seated.game.seats.filter(key=key).first(), seated.view.me
    if seat is None or bandits.grade_of(seated.view, seat.number):
        raise Http404("This seat link no longer works. Open the game and pick your seat, or ask the host to free it.")
    if me and me.number != seat.number and request.method != "POST":
        context = {"name": seat.name, "on_a_phone": seat.phones.exists()}
        return render(request, "table/swap_seat.html", page_context(seated) | context)
    if request.method == "HEAD":
        # Whatever only checks a link must not turn its player out.
        return redirect(seated.game)
    return sit_down(request, seated.game, seat.number, with_key=True)


@require_POST
def sit(request: HttpRequest, game_id: str) -> HttpResponse:
    seated, number = sitting(request, game_id), whole_number(request.POST.get("seat"))
    name = ""
    try:
        name = checked_name(request.POST.get("name", ""))
        new_name = "" if _keeps_its_name(seated.view, number, name != remembered_name(request)) else name
        response = sit_down(request, seated.game, number, with_key=False, name=new_name)
        pilots.after_joining(request, game_id, response)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        response = redirect(seated.game)
    if name:
        remember_name(response, name)
    return response


def _keeps_its_name(view: Table, number: int, just_typed: bool) -> bool:
    """A seat that is called after its player is not renamed by a name that a phone merely remembers."""
    seat = seat_numbered(view, number)
    return seat is None or seat.scorekeeper or not (just_typed or has_default_name(seat, view.sides))


@form_page
def players(request: HttpRequest, game_id: str) -> HttpResponse:
    seated = sitting(request, game_id)
    game, view, me = seated.game, seated.view, seated.view.me
    verb, _, subject = request.POST.get("do", "").partition(" ")
    refusal = None
    if request.method == "POST":
        try:
            response = redirect(_change_seats(request, seated, verb, subject), game_id)
            if verb == "rename" and me and _seat_meant(me, subject) == me.number:
                remember_name(response, _typed_name(request))
            # A change of seats can end a wait, or begin a bandit's flight.
            bandit_seats.answer_if_quick(game_id, sitting(request, game_id).view)
            return response
        except Refusal as refused:
            refusal = refused
    meant = seat_numbered(view, _seat_meant(me, subject))
    context = {
        "refusal": refusal,
        "version": seated.version,
        # A name that was refused stays in its box, to be corrected.
        "renaming": meant.number if meant and verb == "rename" else 0,
        "typed": request.POST.get("name", ""),
        "longest_name": LONGEST_NAME,
        "join_url": phones_url(request, seated.url),
        "own_url": phones_url(request, game.seats.get(number=me.number).get_absolute_url()) if me else "",
        "in_charge": _in_charge(request, me),
        "others_seated": sum(seat.taken and seat != me for seat in view.seats),
        "next_host": seats.next_host(view),
        "umpire_notice": umpire_notice(view.seats),
        "may_move": me and me.host and own_phones.may_move(view),
        "has_cards": me and me.host and free_seats(view),
        "rematch_id": game.rematch_id,
        "seats": [_listed(view, seat, planes) for seat, planes in seating(view)],
        **_bandit_context(seated),
    }
    return render(request, "table/players.html", page_context(seated) | context, status=400 if refusal else 200)


def _bandit_context(seated: Sitting) -> dict[str, Any]:
    """Return what the host needs in order to hand a seat to the bandit, or nothing if that cannot be done."""
    view = seated.view
    if view.rulebook.bandit is None or seated.game.posted:
        return {}
    need = view.rulebook.bandit_needs(view)
    context: dict[str, Any] = {"grades": GRADES, "bandit_need": need, "players_roll": bandits.players_roll(view)}
    mend = actions_for(seated.game.rules).get(need.action) if need else None
    if mend and mend.open_to(view, None):
        context |= {"mend_url": reverse("act", args=[seated.game.id, mend.key]), "mend_label": mend.title(view, None)}
    return context


def _listed(view: Table, seat: Seat, planes: list[Plane]) -> Listed:
    own_side = view.me is not None and view.me.side == seat.side
    return Listed(
        seat=seat,
        side="" if seat.scorekeeper or seat.umpire else view.side_title(seat.side),
        planes=planes,
        needs_a_plane=own_side and not planes and not seat.umpire,
        spare=not planes and not seats.why_kept(view, seat),
    )


def _in_charge(request: HttpRequest, me: Seat | None) -> bool:
    return (me is not None and me.host) or is_organiser(request)


def _seat_meant(me: Seat | None, subject: str) -> int:
    """Return the number of the seat that a button names, or of the phone's own if it names none."""
    return whole_number(subject, me.number if me else 0)


def _change_seats(request: HttpRequest, seated: Sitting, verb: str, subject: str) -> str:
    """Do what the tapped button says, and return the name of the page to go to. Raises Refusal."""
    me, game_id = seated.view.me, seated.game.id
    number = _seat_meant(me, subject)
    own_seat = me is not None and number == me.number
    if verb == "leave":
        # A second tap finds the phone already out of its seat.
        if me:
            pilots.after_leaving(request, seated)
            seats.leave_seat(game_id, me.number)
        return "table"
    if not (own_seat and verb in ("rename", "phone")) and not _in_charge(request, me):
        raise PermissionDenied("Only the host or an organiser can change the seats.")
    by = me.name if me and me.host else "An organiser"
    if verb == "rename":
        seats.rename_seat(game_id, number, _typed_name(request))
    elif verb == "free":
        seats.free_seat(game_id, whole_number(subject), by)
    elif verb == "free-all":
        seats.free_seats(game_id, ~Q(number=me.number if me else 0), by)
    elif verb in ("paper", "phone"):
        seats.set_on_paper(game_id, number, verb == "paper")
    elif verb == "host":
        seats.make_host(game_id, number)
    elif verb == "bandit":
        bandit_seats.hand_over(game_id, number, request.POST.get("grade", ""))
    elif verb == "dice":
        bandit_seats.let_players_roll(game_id, subject == "players")
    elif verb == "add":
        seats.add_seat(game_id, subject)
    elif verb == "remove":
        seats.remove_seat(game_id, number)
    else:
        raise Refusal("Nothing was chosen. Use one of the buttons on this page.")
    return "table" if own_seat and verb == "phone" else "players"


def _typed_name(request: HttpRequest) -> str:
    if name := checked_name(request.POST.get("name", "")):
        return name
    raise Refusal("The name cannot be empty.")


urlpatterns = [
    path("games/<slug:game_id>/seat/<slug:key>/", use_key, name="seat-key"),
    path("games/<slug:game_id>/sit/", sit, name="sit"),
    path("games/<slug:game_id>/players/", players, name="players"),
]
