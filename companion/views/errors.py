"""Refusals and failures, each saying what happened and what to do next."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django_htmx.middleware import HtmxDetails

from companion.views.saving import may_have_saved

RESTORE_RETRY_SECONDS = 2


def from_htmx(request: HttpRequest) -> bool:
    """Return whether htmx sent the request."""
    # `request.htmx` is missing where an error stops a request before the middleware.
    return bool(HtmxDetails(request))


def explain(request: HttpRequest, status: int, heading: str, message: str) -> HttpResponse:
    """Return the message as a page, or for htmx as a fragment."""
    template = "parts/message.html" if from_htmx(request) else "error.html"
    # Rendered without the request, so that it needs no database or session.
    context = {"heading": heading, "message": message, "posted": request.method == "POST"}
    return HttpResponse(render_to_string(template, context), status=status)


def being_restored(request: HttpRequest) -> HttpResponse:
    """The answer to every request during a restore. A page asks again by itself, unless it was sent a form."""
    headers = {"Retry-After": str(RESTORE_RETRY_SECONDS), "Kneeboard-Restoring": "1"}
    if may_have_saved(request):
        message = "The club was being restored from a backup as that was saved. Look before you repeat it."
    elif request.method not in ("GET", "HEAD"):
        message = "That was not saved, because the club was being restored from a backup. Try again in a moment."
    elif from_htmx(request):
        message = "That did not open, because the club was being restored from a backup. Try again in a moment."
    else:
        message = "The club is being restored from a backup. This page will carry on by itself in a moment."
        headers["Refresh"] = str(RESTORE_RETRY_SECONDS)
    response = explain(request, 503, "Being restored", message)
    for name, value in headers.items():
        response[name] = value
    # Nothing has failed, so the terminal need not hear of every phone.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


def _own_words(exception: Exception | None) -> str:
    """Return the sentence that the exception was raised with, or an empty string if it has none."""
    said = exception.args[0] if exception and exception.args else None
    return said if isinstance(said, str) else ""


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "Scan the QR code on the laptop's own page, or set KNEEBOARD_URL to this address."
        return explain(request, 400, "Unknown address", f"Kneeboard does not go by this name. {advice}")
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return explain(request, 400, "Too large", "That form held far more than Kneeboard accepts. Nothing changed.")
    return explain(request, 400, "That did not make sense", _own_words(exception) or "Go back and try again.")


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return explain(request, 403, "Not allowed", _own_words(exception) or "You may not do that here.")


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return explain(request, 404, "Nothing here", _own_words(exception) or "No page has that address.")


def server_error(request: HttpRequest) -> HttpResponse:
    if may_have_saved(request):
        message = "Kneeboard failed part of the way through, and that may have been saved. Look before you repeat it."
    elif request.method == "POST":
        message = "Kneeboard failed, and that was not saved. Try again."
    else:
        message = "Kneeboard could not draw that page. Try again."
    return explain(request, 500, "Kneeboard failed", message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "This page is out of date or cookies are off, so nothing was changed. Reload it and try again."
    return explain(request, 403, "Reload the page", message)
