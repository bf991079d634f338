"""What is known of whether a request was saved, so that neither an error page nor a draft has to guess."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

SAVED_COOKIE = "kneeboard-saved"
_WRITES = "kneeboard.writes"


@dataclass
class _Writes:
    """Watches a request's statements."""

    begun: bool = False
    committed: bool = False

    def __call__(self, execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        if not sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            return execute(sql, *details)
        self.begun = True
        done = execute(sql, *details)
        if not self.committed:
            transaction.on_commit(self._note_commit)
        return done

    def _note_commit(self) -> None:
        self.committed = True


def may_have_saved(request: HttpRequest) -> bool:
    """Return whether a request that has failed may have changed something first."""
    writes: _Writes = request.META.get(_WRITES) or _Writes()
    # A connection that broke may have done so just after the database took its commit.
    return writes.committed or (writes.begun and not connection.is_usable())


class WatchSaves:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return self.get_response(request)
        request.META[_WRITES] = _Writes()
        with connection.execute_wrapper(request.META[_WRITES]):
            response = self.get_response(request)
        # Every form that is saved answers with a redirect. The cookie tells the page's script to drop its draft.
        if response.status_code == 302 and re.fullmatch(r"[0-9a-f]{32}", draft := request.POST.get("draft", "")):
            response.set_cookie(SAVED_COOKIE, draft, path=reverse("home"), secure=settings.BEHIND_HTTPS, samesite="Lax")
        return response
