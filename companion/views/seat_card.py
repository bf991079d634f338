"""Where a seat card's QR code leads. A card holds no key, so it opens its seat only while that is free."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from companion.printing.seat_cards import free_seats
from companion.rules.lineup import umpire_notice
from companion.rules.refusals import Refusal
from companion.rulesets.fields import Text
from companion.rulesets.forms import ChipForm
from companion.views import pilots
from companion.views.access import form_page, game_or_404, sit_down, sitting
from companion.views.board import page_context
from companion.views.naming import remember_name, remembered_name


class JoinForm(ChipForm):
    name = Text("Your name, if you like")


@form_page
def seat_card(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    seated = sitting(request, game_id)
    view = seated.view
    # One set of cards lasts through a day of rematches.
    if view.over and seated.game.rematch_id:
        return redirect("seat-card", _latest(seated.game.rematch_id), number)
    seat = next((seat for seat in free_seats(view) if seat.number == number), None)
    if view.me or seat is None:
        if not view.me:
            messages.warning(request, "That card's seat is not free. Pick another, or ask the host.")
        elif view.me.number != number:
            messages.warning(request, f"This phone already has a seat here: {view.me.name}.")
        return redirect(seated.game)
    form, refusal = JoinForm(request.POST or {"name": remembered_name(request)}), None
    if request.method == "POST" and form.is_valid():
        name = form.cleaned_data["name"]
        try:
            response = sit_down(request, seated.game, number, with_key=False, name=name)
            pilots.after_joining(request, game_id, response)
            if name:
                remember_name(response, name)
            return response
        except Refusal as refused:
            refusal = refused
    context = {
        "form": form,
        "refusal": refusal,
        "side": view.side_title(seat.side),
        "planes": [plane for plane in view.planes if plane.seat == number and not plane.destroyed],
        "umpire": umpire_notice(view.seats),
    }
    status = 400 if refusal or form.errors else 200
    return render(request, "table/seat_card.html", page_context(seated) | context, status=status)


def _latest(game_id: str) -> str:
    while following := game_or_404(game_id).rematch_id:
        game_id = following
    return game_id


urlpatterns = [path("games/<slug:game_id>/card/<int:number>/", seat_card, name="seat-card")]
