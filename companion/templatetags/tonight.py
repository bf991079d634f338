"""What a game's pages say about reserved seats and players' own pilots."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from companion.ledger.league import tonight
from companion.rules import bandits
from companion.rules.table import Table
from companion.views import pilots
from companion.views.campaigns.identity import players_asking

register = template.Library()


@register.simple_tag
def reservations(request: HttpRequest, game_id: str, view: Table) -> dict[str, Any]:
    """The game's reserved seats, and this phone's way to its own. A seated phone asks only while a seat is free."""
    free = [seat for seat in view.seats if bandits.is_free(view, seat)]
    pairing = tonight.pairing_of(game_id) if free or view.me is None else None
    if pairing is None:
        return {"seats": {}, "any_open": bool(free)}
    kept = tonight.reserved(pairing, view)
    drawn = tonight.sides_drawn(pairing, view)
    asking = [] if view.me or view.over else players_asking(request)
    own = [tonight.seat_for(view, side) for side, player in drawn.items() if player in asking]
    # Play would only send a player who watches the other keep the score back here.
    has_a_way_in = any(not (seat.scorekeeper and seat.taken) for seat in own)
    return {
        "seats": kept,
        "awaited": [player for seat in free for player in kept.get(seat.number, ())],
        "any_open": any(seat.number not in kept for seat in free),
        "play_url": reverse("play", args=[pairing.round.campaign_id, pairing.pk]) if has_a_way_in else "",
    }


register.simple_tag(pilots.offer_on_joining)


@register.filter
def may_have_a_pilot(request: HttpRequest, game_id: str) -> bool:
    return bool(pilots.players_for(request, game_id))
