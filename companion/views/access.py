"""Who is asking. A player needs no account: a cookie names the phone, and the phone holds seats."""

import re
from collections.abc import Callable
from functools import wraps
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.http.request import split_domain_port
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from companion.laptop.networks import is_network_address
from companion.ledger.league import phones, tonight
from companion.machine import own_addresses
from companion.models import Game
from companion.models.game import new_token
from companion.play import allowance, library, seats, store
from companion.routes import is_served
from companion.rules.missions import Mission
from companion.rules.table import Table
from companion.rules.view import seat_numbered, view_for
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet

COOKIE = "kneeboard-phone"
COOKIE_AGE = 400 * 24 * 3600
NO_GAME = (
    "There is no game at this address. It may have been deleted. Check the link, or join by code from the home page."
)
# For a view that shows a form and takes it back.
form_page = require_http_methods(["GET", "HEAD", "POST"])


class Sitting(NamedTuple):
    """One game as the asking phone may see it. `version` rises whenever `view` or its log changes."""

    game: Game
    ruleset: RuleSet
    view: Table
    version: int

    @property
    def url(self) -> str:
        return self.game.get_absolute_url()


def phone(request: HttpRequest) -> str:
    """Return the digest of this phone's cookie, by which it holds its seats."""
    return seats.digest_of(request.COOKIES.get(COOKIE, ""))


def cookie_of(request: HttpRequest) -> str:
    """Return this phone's cookie, or a new one for `name_phone` to give it."""
    cookie = request.COOKIES.get(COOKIE, "")
    return cookie if re.fullmatch(r"[0-9a-f]{32}", cookie) else new_token()


def asked_host(request: HttpRequest) -> str:
    """Return the name or address by which this request reached the server. Cookies belong to it, whatever the port."""
    return split_domain_port(request.get_host())[0]


def sit_down(request: HttpRequest, game: Game, seat: int, with_key: bool, name: str = "") -> HttpResponseRedirect:
    """Put this phone in a seat and send it to the table. Raises Refusal."""
    cookie = cookie_of(request)
    if not with_key:
        tonight.check_may_sit(game, seat, phones.players_on(seats.digest_of(cookie)))
    seats.take_seat(game.id, seat, seats.digest_of(cookie), with_key, name, address=asked_host(request))
    response = HttpResponseRedirect(game.get_absolute_url())
    name_phone(response, cookie)
    return response


def name_phone(response: HttpResponseBase, cookie: str) -> None:
    keep_cookie(response, COOKIE, cookie)


def keep_cookie(response: HttpResponseBase, name: str, value: str, path: str = "") -> None:
    """Set a lasting cookie that no script can read, for the addresses under `path` or else for the whole site."""
    secure = settings.BEHIND_HTTPS
    response.set_cookie(
        name, value, COOKIE_AGE, path=path or reverse("home"), secure=secure, httponly=True, samesite="Lax"
    )


def no_game() -> str:
    return NO_GAME if is_served("join") else "There is no such game on this phone. It may have been deleted."


def game_or_404(game_id: str) -> Game:
    try:
        return store.find_game(game_id)
    except Game.DoesNotExist:
        raise Http404(no_game()) from None


def ruleset_or_404(key: str) -> RuleSet:
    if key not in RULESETS:
        raise Http404(f"There is no such game. Kneeboard has: {', '.join(RULESETS)}.")
    return RULESETS[key]


def mission_or_404(ruleset: RuleSet, key: str) -> Mission:
    if mission := library.find(ruleset, key):
        return mission
    whose = "the club's" if is_served("club") else "your own"
    raise Http404(f"{ruleset.title} has no such mission. If it was {whose}, it may be deleted or unfinished.")


def sitting(request: HttpRequest, game_id: str, history: bool = False, spectator: bool = False) -> Sitting:
    """Return the game as this phone's seat sees it, or as a spectator does if it has none. Raises Http404."""
    try:
        game, table, seat, version = store.visit(game_id, "" if spectator else phone(request), history)
    except Game.DoesNotExist:
        raise Http404(no_game()) from None
    view = view_for(table, seat_numbered(table, seat))
    return Sitting(game=game, ruleset=RULESETS[game.rules], view=view, version=version)


def is_organiser(request: HttpRequest) -> bool:
    """Return whether anyone is signed in: only organisers have accounts."""
    return request.user.is_authenticated


def organisers_only(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Keep a view for organisers. Anyone else is sent to sign in, or refused if they tried to change something."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: object) -> HttpResponseBase:
        if is_organiser(request):
            return view(request, **kwargs)
        if request.method not in ("GET", "HEAD"):
            raise PermissionDenied("Only an organiser can change that. Sign in under Club, then try again.")
        return redirect_to_login(request.get_full_path(), reverse("sign-in"))

    return guarded


def check_may_start(request: HttpRequest) -> None:
    if settings.KNEEBOARD_ORGANISERS_ONLY and not is_organiser(request):
        raise PermissionDenied("Only an organiser can start a game here. Ask one for a game code, or sign in.")


def check_may_design(request: HttpRequest) -> None:
    if settings.KNEEBOARD_ORGANISERS_ONLY and not is_organiser(request):
        raise PermissionDenied("Only an organiser can design a mission here. Sign in under Club.")


def owner(request: HttpRequest) -> library.Owner:
    """Return whose designs this request may work on."""
    return library.Owner(
        phone=phone(request) if request.COOKIES.get(COOKIE) else "",
        organiser=request.user.get_username() if is_organiser(request) else "",
    )


def check_allowance(request: HttpRequest) -> None:
    """Raise Refusal if this phone has started as many games as it may for now. Organisers have no limit."""
    if not is_organiser(request):
        allowance.check_room_for_a_game(phone(request))


def phones_url(request: HttpRequest, path: str = "/") -> str:
    """Return a full address that other phones can reach, even if this request came from the server's own browser."""
    if not is_served("connect"):
        # There are no other phones, and no networks to ask about.
        return request.build_absolute_uri(path)
    if settings.KNEEBOARD_URL:
        return f"{settings.KNEEBOARD_URL}{path}"
    # An address that has just worked for one phone is better than any guess.
    host = asked_host(request)
    return url_at(request, host if is_network_address(host) else own_addresses()[0], path)


def url_at(request: HttpRequest, address: str, path: str = "/") -> str:
    """Return a page's full address at one of this machine's network addresses, on the port that the request used."""
    port = split_domain_port(request.get_host())[1] or request.get_port()
    return f"http://{address}:{port}{path}"


def whole_number(text: str | None, default: int = 0) -> int:
    """Return the number of up to four digits in `text`, `default` if it is empty, or else -1, which names nothing."""
    if not text:
        return default
    return int(text) if re.fullmatch(r"[0-9]{1,4}", text) else -1
