"""One page for every use of the form in which a game is told: reporting, correcting, disputing and settling."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from companion.ledger.claims.reporting import MayBeCounted
from companion.ledger.claims.versions import outcomes
from companion.ledger.records import Book
from companion.ledger.reports import Report
from companion.views.campaigns import common
from companion.views.campaigns.claims.common import asking_if_another
from companion.views.campaigns.claims.version_form import Asked, VersionForm
from companion.views.campaigns.common import page, refusals_on, sent

OVERTAKEN = "The game or its players changed while that form was open, so it was not saved. Here is how it stands."


def form_for(request: HttpRequest, start: Report, me: str, asked: Asked, words: str = "") -> VersionForm:
    return VersionForm(request.POST if request.method == "POST" else None, start, me, asked, words)


def tell(
    request: HttpRequest, book: Book, form: VersionForm, save: Callable[[Report, str], HttpResponse], **context: Any
) -> HttpResponse:
    """Show the form, or hand `save` its report and its words. A refusal brings the form back."""
    if request.method == "POST" and request.POST.get("basis") != form.basis:
        messages.warning(request, OVERTAKEN)
        return redirect(request.path)
    cautions = None
    if not form.growing and sent(request, form):
        with refusals_on(form):
            try:
                return save(form.report(), form.cleaned_data.get("words", ""))
            except MayBeCounted as doubt:
                cautions = asking_if_another(doubt)
    names = outcomes(form.start)
    fliers = {player.pk for player in book.players.values() if form.asked.opponents or player.name in names}
    known = common.suggestions(pilots=(pilot.call_sign for pilot in book.pilots.values() if pilot.player_id in fliers))
    context |= {"form": form, "cautions": cautions, "known": known, "unfinished": form.growing}
    return page(request, "claims/tell", book.campaign, **context)
