"""The page on which a scorekeeper moves a game to the players' own phones."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from companion.ledger.league import pilots
from companion.ledger.posting import campaign_of
from companion.play.own_phones import move_to_own_phones
from companion.play.writing import writing
from companion.rules import own_phones
from companion.rules.lineup import deal_seats
from companion.rules.pieces import Seat
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rulesets.fields import Chips, Choice, Number
from companion.rulesets.forms import ChipForm
from companion.views.access import form_page, sitting
from companion.views.board import page_context
from companion.views.campaigns.identity import player_asking
from companion.views.errors import explain
from companion.views.lineup import MOST_PLAYERS_A_SIDE, UMPIRES, seats_as_chosen


class OwnSide(NamedTuple):
    """What a season knows of the sides of a game on one phone."""

    # The key of the side that this phone's player flies for, if any.
    key: str = ""
    # The name of each side's player, by its key.
    names: Mapping[str, str] = MappingProxyType({})


def _own_side(request: HttpRequest, game_id: str, view: Table) -> OwnSide:
    campaign = pilots.season_of(game_id)
    if campaign is None or not pilots.is_season(campaign):
        return OwnSide()
    flying, me = pilots.sides_flown(game_id, view), player_asking(request, campaign)
    key = next((side for side, player in flying.items() if player == me), "")
    return OwnSide(key, {side: player.name for side, player in flying.items()})


class MoveForm(ChipForm):
    def __init__(self, data: Mapping[str, Any], view: Table, own: OwnSide | None = None) -> None:
        self.view, self.own = view, own or OwnSide()
        super().__init__(data)

    def build(self) -> None:
        view = self.view
        own = [side for side in view.sides if side.key == self.own.key]
        places = [*(own or view.sides), *(() if own else UMPIRES)]
        self.add("my_side", Chips("Your side", places, self.own.key or view.sides[0].key))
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
        names = dict(self.own.names)
        # Each player whom the season knows has the first seat of their side.
        seats = [seat._replace(name=names.pop(seat.side, seat.name)) for seat in deal_seats(sides, players, mine)]
        return seats_as_chosen(seats, mine)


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
    own = _own_side(request, game_id, view)
    form, refusal = MoveForm(request.POST, view, own), None
    if request.method == "POST" and "preview" not in request.POST and form.is_valid():
        try:
            seats, this_turn = form.seats(), form.cleaned_data.get("this_turn", False)
            no_new_planes = seats[0].umpire and campaign_of(game_id) is not None
            with writing():
                move_to_own_phones(game_id, seats, this_turn, no_new_planes)
                if own.names:
                    pilots.follow_seats(game_id)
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
