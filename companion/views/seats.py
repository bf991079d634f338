"""Taking a seat, and the Players page where the host looks after them."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_GET, require_POST

from companion.play import seats
from companion.rules.refusals import Refusal
from companion.rulesets.fields import Text
from companion.rulesets.forms import ChipForm
from companion.views.access import (
    Sitting,
    form_page,
    game_or_404,
    is_organiser,
    phones_url,
    sit_down,
    sitting,
    whole_number,
)
from companion.views.board import page_context, seating


class NameForm(ChipForm):
    name = Text("Your name", required=True)


@require_GET
def use_key(request: HttpRequest, game_id: str, key: str) -> HttpResponse:
    game = game_or_404(game_id)
    seat = game.seats.filter(key=key).first()
    if seat is None:
        raise Http404("This seat link no longer works. Open the game and pick your seat, or ask the host to free it.")
    return sit_down(request, game, seat.number, with_key=True)


@require_POST
def sit(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    try:
        return sit_down(request, game, whole_number(request.POST.get("seat")), with_key=False)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(game)


@form_page
def players(request: HttpRequest, game_id: str) -> HttpResponse:
    seated = sitting(request, game_id)
    me = seated.view.me
    refusal = None
    if request.method == "POST":
        try:
            _change_seats(request, seated)
            return redirect("players", game_id)
        except Refusal as refused:
            refusal = refused
    context = {
        "refusal": refusal,
        "name": request.POST.get("name", me.name if me else ""),
        "join_url": phones_url(request, seated.url),
        "own_url": phones_url(request, seated.game.seats.get(number=me.number).get_absolute_url()) if me else "",
        "in_charge": (me and me.host) or is_organiser(request),
        "seats": seating(seated.view),
    }
    return render(request, "table/players.html", page_context(seated) | context, status=400 if refusal else 200)


def _change_seats(request: HttpRequest, seated: Sitting) -> None:
    me, game_id = seated.view.me, seated.game.id
    verb, _, subject = request.POST.get("do", "").partition(" ")
    if verb == "rename" and me:
        form = NameForm(request.POST)
        if not form.is_valid():
            raise Refusal(f"Your name: {form.errors['name'][0]}")
        seats.rename_seat(game_id, me.number, form.cleaned_data["name"])
    elif not (me and me.host) and not is_organiser(request):
        raise PermissionDenied("Only the host or an organiser can change the seats.")
    elif verb == "free":
        seats.free_seat(game_id, whole_number(subject), me.name if me and me.host else "An organiser")
    elif verb in ("paper", "phone"):
        seats.set_on_paper(game_id, whole_number(subject), verb == "paper")
    elif verb == "add":
        seats.add_seat(game_id, subject)
    else:
        raise Refusal("Nothing was chosen. Use one of the buttons on this page.")


urlpatterns = [
    path("games/<slug:game_id>/seat/<slug:key>/", use_key, name="seat-key"),
    path("games/<slug:game_id>/sit/", sit, name="sit"),
    path("games/<slug:game_id>/players/", players, name="players"),
]
