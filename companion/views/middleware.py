"""What every response needs: compression, a content security policy, and plain words when the disk fails."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.middleware.gzip import GZipMiddleware

from companion import right_to_left
from companion.laptop.networks import is_network_address
from companion.machine import own_addresses
from companion.models.game import Game, new_token
from companion.play.restoring import BeingRestored, is_restoring
from companion.routes import is_served
from companion.views.access import COOKIE, name_phone, no_game
from companion.views.errors import being_restored, explain
from companion.views.saving import may_have_saved

POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
logger = logging.getLogger(__name__)


class AllowNewAddresses:
    """A laptop may join a network after Kneeboard has started. It must come before anything that checks the host."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        host, _ = split_domain_port(request.META.get("HTTP_HOST", ""))
        if host not in settings.ALLOWED_HOSTS and is_network_address(host) and host in own_addresses():
            settings.ALLOWED_HOSTS.append(host)
        return self.get_response(request)


class Compress(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        kind = response.get("Content-Type", "")
        if response.status_code == 206 or not (kind.startswith("text/") or "json" in kind or "svg" in kind):
            return response
        return super().process_response(request, response)


class IsolateNames:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        is_a_page = not response.streaming and response.get("Content-Type", "").startswith("text/html")
        if is_a_page and right_to_left.occurs_in(response.content):
            response.content = right_to_left.isolate(response.content.decode(response.charset))
        return response


class NamePhones:
    """Gives a phone its cookie with its first form, so that it has its seat even if the answer to that form is lost."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        has_a_form = request.method == "GET" and settings.CSRF_COOKIE_NAME in response.cookies
        if has_a_form and COOKIE not in request.COOKIES and COOKIE not in response.cookies:
            name_phone(response, new_token())
        return response


def _restoring() -> bool:
    try:
        return is_restoring()
    except (OperationalError, InterfaceError):
        # If the page needs the database, it will meet the same failure and explain it.
        return False


class Guard:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # PostgreSQL cannot even be asked about text that holds a NUL.
        if "\0" in request.path:
            return explain(request, 404, "Nothing here", "No page has that address.")
        # A supervisor that found the server unwell would restart it, in the midst of the restore.
        turned_away = request.path_info != "/healthz" and _restoring()
        response = being_restored(request) if turned_away else self.get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # Pages hold secrets and request keys, so Back must never show an old one.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Game.DoesNotExist):
            # It was deleted while this request was on its way.
            return explain(request, 404, "Nothing here", no_game())
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        if isinstance(error, BeingRestored) or _restoring():
            return being_restored(request)
        logger.error("The database failed: %s", error)
        cause = str(error).strip().partition("\n")[0]
        advice = "Check that the disk of the machine running Kneeboard has room and can be written to, then try again."
        if not is_served("connect"):
            advice = "Check that this phone has room, then try again."
        if may_have_saved(request):
            doubt = "That may have been saved, so look before you repeat it."
            return explain(request, 503, "Not sure yet", f"The database said “{cause}”. {doubt} {advice}")
        return explain(request, 503, "Not saved", f"The database said “{cause}”. Nothing was changed. {advice}")
