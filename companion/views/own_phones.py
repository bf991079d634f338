"""The page on which a scorekeeper moves a game to the players' own phones."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from companion.ledger.posting import campaign_of
from companion.play.own_phones import move_to_own_phones
from companion.rules import own_phones
from companion.rules.lineup import deal_seats
from companion.rules.pieces import Seat
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rulesets.fields import Chips, Choice, Number
from companion.rulesets.forms import ChipForm
from companion.views.access import form_page, sitting
from companion.views.board import page_context
from companion.views.errors import explain
from companion.views.lineup import MOST_PLAYERS_A_SIDE, UMPIRES, seats_as_chosen


class MoveForm(ChipForm):
    def __init__(self, data: Mapping[str, Any], view: Table) -> None:
        self.view = view
        super().__init__(data)

    def build(self) -> None:
        view = self.view
        self.add("my_side", Chips("Your side", [*view.sides, *UMPIRES], view.sides[0].key))
        for side in view.sides:
            self.add(f"players_{side.key}", Number(f"Players: {side.title}", 1, MOST_PLAYERS_A_SIDE, 1))
        if own_phones.turn_is_untouched(view):
            turns = [
                Choice(True, "This turn", "nobody has plotted"),
                Choice(False, "Next turn", "finish this here"),
            ]
            self.add("this_turn", Chips("Plot on the phones from", turns, True))

    def seats(self) -> tuple[Seat, ...]:
        sides, mine = self.view.sides, self.cleaned_data["my_side"]
        players = {side.key: self.cleaned_data[f"players_{side.key}"] for side in sides}
        return seats_as_chosen(deal_seats(sides, players, mine), mine)


@form_page
def move(request: HttpRequest, game_id: str) -> HttpResponse:
    seated = sitting(request, game_id)
    view = seated.view
    if not (view.me and view.me.host):
        raise PermissionDenied("Only the scorekeeper can move the game to own phones.")
    if len(view.seats) > 1:
        # It has moved already, as after a second tap.
        return redirect("players", game_id)
    if not own_phones.may_move(view):
        return explain(request, 409, "Nothing changed", "The game is over.")
    form, refusal = MoveForm(request.POST, view), None
    if request.method == "POST" and "preview" not in request.POST and form.is_valid():
        try:
            seats, this_turn = form.seats(), form.cleaned_data.get("this_turn", False)
            no_new_planes = seats[0].umpire and campaign_of(game_id) is not None
            move_to_own_phones(game_id, seats, this_turn, no_new_planes)
            return redirect("players", game_id)
        except Refusal as refused:
            refusal = refused
    context = {
        "form": form,
        "refusal": refusal,
        "finishes_here": view.rulebook.plotting and not own_phones.turn_is_untouched(view),
        "hidden_planes": any(plane.hidden for plane in view.planes),
    }
    status = 400 if refusal or form.errors else 200
    return render(request, "table/own_phones.html", page_context(seated) | context, status=status)


urlpatterns = [path("games/<slug:game_id>/own-phones/", move, name="own-phones")]
