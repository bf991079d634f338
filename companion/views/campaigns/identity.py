"""Which player is asking, as their personal link has told us."""

from django.http import HttpRequest

from companion.ledger.league import phones
from companion.models import Campaign, Player
from companion.views.access import COOKIE, phone


def players_asking(request: HttpRequest) -> list[Player]:
    """Who this phone is in each of its campaigns, the newest campaign first."""
    return list(phones.players_on(phone(request))) if COOKIE in request.COOKIES else []


def player_asking(request: HttpRequest, campaign: Campaign) -> Player | None:
    return phones.player_on(phone(request), campaign) if COOKIE in request.COOKIES else None
