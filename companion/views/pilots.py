"""A player's own pilot in a game that has begun: on joining it, and on the page that changes one."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse

from companion.ledger.league import pilots, tonight
from companion.models import Player
from companion.rules import call_signs
from companion.rules.pieces import Plane, Seat
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rulesets.fields import Chips, Choice
from companion.rulesets.forms import ChipForm
from companion.views.access import Sitting, form_page, sitting
from companion.views.board import page_context
from companion.views.campaigns.common import refusals_on, sent
from companion.views.campaigns.identity import players_asking
from companion.views.errors import explain
from companion.views.pilot_fields import NO_PILOT, PilotFields


def players_for(request: HttpRequest, game_id: str) -> list[Player]:
    """Who this phone is in each season whose pilots could fly in the game."""
    return pilots.among(game_id, players_asking(request))


def plane_chips(planes: list[Plane]) -> list[Choice]:
    """The planes, with the usual one first."""
    lead = call_signs.lead_plane(planes)
    in_order = sorted(planes, key=lambda plane: plane is not lead)
    return [
        Choice(each.number, each.name, each.type.title if each.type.title != each.name else "") for each in in_order
    ]


class PilotForm(ChipForm):
    """A pilot for one of `planes`. It starts as the game has it."""

    def __init__(
        self, data: Mapping[str, Any], game_id: str, pilot: PilotFields, planes: list[Plane], initial: str = ""
    ) -> None:
        self.pilot_fields, self.planes, self.initial_pilot = pilot, planes, initial
        self.held = next((rows[0] for each in pilot.players if (rows := pilots.flying(game_id, each))), None)
        super().__init__(data)

    def build(self) -> None:
        held = self.held
        now = str(held.pilot_id or NO_PILOT) if held else ""
        self.pilot_fields.add_to(self, self.initial_pilot or now, plane_chips(self.planes), held.plane if held else 0)

    def clean(self) -> None:
        self.pilot_fields.check()


def _sides_open(seated: Sitting, me: Seat, players: list[Player]) -> list[str]:
    """The keys of the sides that this phone's player might be flying for."""
    if pairing := tonight.pairing_of(seated.game.id):
        drawn = tonight.sides_drawn(pairing, seated.view)
        return [side for side, player in drawn.items() if player in players and me.side in (side, "")]
    return [side.key for side in seated.view.sides if me.side in (side.key, "")]


def _own_planes(seated: Sitting, me: Seat, players: list[Player]) -> list[Plane]:
    """On one phone these leave out any side that another player has claimed."""
    planes, game = [], seated.game
    for side in _sides_open(seated, me, players):
        planes += pilots.planes_for(game.rules, seated.view, me.number, side)
    taken = pilots.planes_of_others(game.id, players) if me.scorekeeper else set()
    return [plane for plane in planes if plane.number not in taken]


@form_page
def my_pilot(request: HttpRequest, game_id: str) -> HttpResponse:
    seated, players = sitting(request, game_id), players_for(request, game_id)
    me = seated.view.me
    if me is None or not players:
        raise PermissionDenied("Only a seated player of this game's season has a pilot. Open your personal link first.")
    planes = _own_planes(seated, me, players)
    if not planes or seated.view.over:
        cause = pilots.SETTLED if seated.view.over else "Your seat has no plane for a pilot to fly."
        return explain(request, 409, "Your pilot", cause)
    fields = PilotFields(players, seated.game.rules)
    form = PilotForm(request.POST, game_id, fields, planes, request.GET.get("pilot", ""))
    if sent(request, form):
        with refusals_on(form):
            _save(game_id, form, me)
            return redirect(seated.game)
    is_settled = form.held and form.held.pilot_id and not pilots.may_change(seated.game)
    context = {"form": form, "settled": pilots.SETTLED if is_settled else ""}
    return render(request, "table/pilot.html", page_context(seated) | context, status=400 if form.errors else 200)


def _save(game_id: str, form: PilotForm, me: Seat) -> None:
    player, pick = form.pilot_fields.picked()
    plane = next((plane for plane in form.planes if plane.number == pick.plane), form.planes[0])
    if player is None and tonight.pairing_of(game_id):
        player = form.pilot_fields.players[0]
    if player:
        pilots.fly(game_id, player, me.number, plane.side, pick)
    elif form.held:
        pilots.stand_down(game_id, form.held.player)


def offer_on_joining(request: HttpRequest, game_id: str, rules: str, view: Table) -> Chips | None:
    """The pilots that go with Pick a seat. A game on one phone has no side to put one on."""
    players = [] if view.over or view.seats[0].scorekeeper else players_for(request, game_id)
    if not players or any(pilots.flying(game_id, player) for player in players):
        return None
    fields = PilotFields(players, rules)
    return Chips(fields.label, fields.choices, fields.last_flown or NO_PILOT)


def after_joining(request: HttpRequest, game_id: str, response: HttpResponse) -> None:
    """Put the chosen pilot, or else the last flown, into the seat just taken. A new one is named on the next page."""
    players = players_for(request, game_id)
    if not players or any(pilots.flying(game_id, player) for player in players):
        return
    seated = sitting(request, game_id)
    me = seated.view.me
    if me is None or me.scorekeeper or seated.view.over or not _own_planes(seated, me, players):
        return
    fields = PilotFields(players, seated.game.rules)
    chosen = request.POST.get("pilot") or fields.last_flown or NO_PILOT
    if chosen == NO_PILOT:
        return
    player, pilot = fields.meanings.get(chosen, (None, 0))
    if player and pilot:
        try:
            pilots.fly(game_id, player, me.number, me.side, pilots.Pick(pilot=pilot))
        except Refusal as refusal:
            messages.warning(request, f"You have the seat, but no pilot. {refusal}")
    elif player:
        response["Location"] = f"{reverse('my-pilot', args=[game_id])}?pilot={chosen}"
    else:
        messages.warning(request, "That pilot can no longer fly. Choose again.")
        response["Location"] = reverse("my-pilot", args=[game_id])


def after_leaving(request: HttpRequest, seated: Sitting) -> None:
    """A player who took the wrong seat takes their pilot out of it too."""
    if pilots.may_change(seated.game):
        for player in players_for(request, seated.game.id):
            if pilots.flying(seated.game.id, player):
                pilots.stand_down(seated.game.id, player)


urlpatterns = [path("games/<slug:game_id>/pilot/", my_pilot, name="my-pilot")]
