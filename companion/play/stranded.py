"""Seats that were taken at an address which the server no longer has.

A browser shows its cookie only to the address that gave it, so at a new address such a seat's own phone is a stranger.
"""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Q
from django.http.request import validate_host

from companion.laptop.networks import is_network_address, on_a_network, own_networks
from companion.models import Game, Phone
from companion.play import seats


class Stranded(NamedTuple):
    addresses: list[str]
    games: list[str]


def stranded_seats() -> Stranded:
    """Return the lost addresses, and the ids of the unfinished games that have seats at them."""
    playing = Phone.objects.filter(game__over=False).exclude(address="")
    lost = _lost(set(playing.values_list("address", flat=True).distinct()))
    games = playing.filter(address__in=lost).values_list("game_id", flat=True).distinct()
    return Stranded(addresses=lost, games=list(games))


def _lost(addresses: set[str]) -> list[str]:
    numeric = set(filter(is_network_address, addresses))
    lost = {name for name in addresses - numeric if not validate_host(name, settings.ALLOWED_HOSTS)}
    numeric.discard(urlsplit(settings.KNEEBOARD_URL).hostname or "")
    networks = own_networks() if numeric else []
    # A laptop that is on no network has not moved yet, and may well get its old address back.
    if on_a_network(networks):
        lost |= numeric - {network.address for network in networks}
    return sorted(lost)


def free_stranded_seats(by: str) -> int:
    """Free them all, and return how many there were. Each game is a write of its own, so that play can go on."""
    stranded = stranded_seats()
    at_a_lost_address = Q(phones__address__in=stranded.addresses)
    freed = 0
    for game_id in stranded.games:
        # Its host may have deleted it meanwhile.
        with suppress(Game.DoesNotExist):
            freed += seats.free_seats(game_id, at_a_lost_address, by)
    return freed
