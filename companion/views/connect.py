"""Getting phones onto Kneeboard: the QR code, the other addresses, and what a change of address has stranded."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from companion.laptop.networks import LOOPBACK_NAMES, is_network_address, on_a_network, own_networks
from companion.play.stranded import free_stranded_seats, stranded_seats
from companion.views.access import asked_host, organisers_only, phones_url, url_at


def is_at_the_laptop(request: HttpRequest) -> bool:
    """Return whether the page was asked for by a loopback name. Anyone can claim that, so it must grant nothing."""
    return asked_host(request) in LOOPBACK_NAMES


def connecting(request: HttpRequest) -> dict[str, Any]:
    """Return what the templates in `connect/` show."""
    url = phones_url(request)
    host = urlsplit(url).hostname or ""
    networks = [network for network in own_networks() if network.reachable]
    # A server that was given its address keeps its others to itself: it may be on the internet.
    listed = [] if settings.KNEEBOARD_URL else networks
    offline = not (settings.KNEEBOARD_URL or on_a_network(networks) or is_network_address(asked_host(request)))
    return {
        "url": url,
        "hosted": settings.BEHIND_HTTPS,
        "offline": offline,
        "loopback_only": bool(settings.KNEEBOARD_URL) and host in LOOPBACK_NAMES,
        "not_its_own": is_network_address(host) and host not in [network.address for network in networks],
        "others": [
            (url_at(request, network.address), network) for network in listed if offline or network.address != host
        ],
        "stranded": stranded_seats(),
    }


@require_safe
def connect(request: HttpRequest) -> HttpResponse:
    return render(request, "connect/page.html", connecting(request))


@organisers_only
@require_POST
def free_stranded(request: HttpRequest) -> HttpResponse:
    if freed := free_stranded_seats("An organiser"):
        advice = "Players join again by their game's code, below, or by its QR code, under Players."
        messages.success(request, f"{freed} {pluralize(freed, 'seat is,seats are')} free. {advice}")
    else:
        messages.success(request, "No seat is held at an old address any more.")
    return redirect("club-games")


urlpatterns = [
    path("connect/", connect, name="connect"),
    path("club/free-seats/", free_stranded, name="free-stranded"),
]
