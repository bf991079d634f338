"""Which of the ledger's addresses a site has, and the file of each. A name is made of fixed words and numbers."""

from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from django.urls import Resolver404, resolve

from companion.rulesets import RULESETS

FRONT_PAGE, PLAYERS, MAPS = "index.html", "players.html", "maps.html"
# By the route's name. No other address is ever published.
_STEMS = {
    "campaign": "index",
    "plan": "plan",
    "rounds": "rounds",
    "round": "round-{round_number}",
    "results": "games",
    "result": "game-{result_id}",
    "result-replay": "replay-{result_id}",
    "member": "player-{player_id}",
    "aces": "aces",
    "pilot": "pilot-{pilot_id}",
    "memorial": "memorial",
}


def page_file(address: str, campaign_id: int) -> str | None:
    """Return the file of a page of this campaign, or None if the site does not have that page."""
    parts = urlsplit(address)
    if parts.scheme or parts.netloc:
        return None
    try:
        route = resolve(parts.path)
    except Resolver404:
        return None
    if route.view_name not in _STEMS or route.kwargs["campaign_id"] != campaign_id:
        return None
    stem = _STEMS[route.view_name].format(**route.kwargs)
    match parse_qsl(parts.query):
        case [] | [("page", "1")]:
            return f"{stem}.html"
        case [("page" | "turn" as unit, number)]:
            return f"{stem}-{unit}-{int(number)}.html"
        case [("rules", rules)] if rules in RULESETS:
            return f"standings-{rules}.html"
    return None


def static_name(address: str) -> str | None:
    """Return the name under static/ of a stylesheet or a picture, or None for any other address."""
    path = urlsplit(address).path
    return path.removeprefix(settings.STATIC_URL) if address.startswith(settings.STATIC_URL) else None


def static_file(name: str) -> str:
    return f"kneeboard-{name.removeprefix('css/').replace('/', '-')}"
