"""The name that a phone's player goes by. The phone remembers it in a cookie, and offers it in each new game."""

from contextlib import suppress
from urllib.parse import quote, unquote

from django.http import HttpRequest, HttpResponseBase

from companion.rules.refusals import Refusal
from companion.rulesets.fields import Text
from companion.rulesets.forms import ChipForm
from companion.views.access import keep_cookie

COOKIE = "kneeboard-name"


class NameForm(ChipForm):
    name = Text("The name", required=True)


def checked_name(typed: str) -> str:
    """Return the name, tidied, or "" if there is none. Raises Refusal."""
    form = NameForm({"name": typed})
    if form.has_error("name", "required"):
        return ""
    if not form.is_valid():
        raise Refusal(form.complaints)
    return str(form.cleaned_data["name"])


def remembered_name(request: HttpRequest) -> str:
    with suppress(Refusal):
        return checked_name(unquote(request.COOKIES.get(COOKIE, "")))
    return ""


def remember_name(response: HttpResponseBase, name: str) -> None:
    keep_cookie(response, COOKIE, quote(name))
