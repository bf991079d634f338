"""The one action view for all five games, with undo, redo and the rematch."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from companion.models import LogEntry
from companion.models.game import new_token
from companion.play import seats, setup, undo
from companion.play.perform import (
    Command,
    NotAllowed,
    NotFound,
    Stale,
    actions_for,
    moment_of,
    perform,
    subject_of,
)
from companion.rules.dice import Dice, RollNeeded
from companion.rules.refusals import Forbidden, Refusal
from companion.rulesets.forms import as_query
from companion.views.access import Sitting, check_may_start, form_page, game_or_404, phone, sitting, whole_number
from companion.views.board import page_context, table_context
from companion.views.errors import explain, from_htmx

ROLL = "roll-"


def _request_key(data: QueryDict) -> str:
    key = data.get("key") or new_token()
    if not re.fullmatch(r"[\w-]{1,64}", key, re.ASCII):
        raise BadRequest("This form's request key is damaged. Open the form again.")
    return key


def _command(action: str, data: QueryDict) -> Command:
    """After a tap on a chip (`preview`), rolls and forcing are dropped: they belonged to the earlier choices."""
    command = Command(
        action, whole_number(data.get("plane")), data, key=_request_key(data), moment=data.get("moment", "")
    )
    if "preview" in data:
        return command
    rolls = {name.removeprefix(ROLL): whole_number(data.get(name), -1) for name in data if name.startswith(ROLL)}
    return replace(command, rolls=rolls, roll_for_me=data.get("auto") == "1", force=data.get("force") == "1")


def _seat(request: HttpRequest, game_id: str) -> int | None:
    seat = seats.seat_held(game_id, phone(request))
    if seat is None:
        game_or_404(game_id)
    return seat.number if seat else None


@form_page
def act(request: HttpRequest, game_id: str, action: str) -> HttpResponse:
    posted = request.method == "POST"
    command = _command(action, request.POST if posted else request.GET)
    if not posted or "preview" in request.POST:
        return _form(request, sitting(request, game_id), command)
    try:
        perform(game_id, _seat(request, game_id), command)
    except (NotFound, NotAllowed, Stale) as refusal:
        return _refused(request, refusal)
    except (Refusal, RollNeeded) as stop:
        return _form(request, sitting(request, game_id), command, stop)
    return _done(request, game_id, command)


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = 404 if isinstance(refusal, NotFound) else 403 if isinstance(refusal, NotAllowed) else 409
    return explain(request, status, "Nothing changed", str(refusal))


def _form_context(sat: Sitting, command: Command, stop: Exception | None = None) -> dict[str, Any]:
    """The form with whatever comes next: a refusal, a dice pad or a button. `stop` is what ended a real attempt."""
    action, plane = subject_of(sat.game, sat.view, command)
    form = action.form(command.choices, sat.view, plane)
    ready, dice, to_choose = form.is_valid(), Dice(command.rolls), form.still_to_choose
    if stop is None:
        form.forget_unchosen()
    outcome = stop
    if ready:
        try:
            action.apply(replace(sat.view, forcing=command.force), plane, dice, form.choices())
        except (Refusal, RollNeeded) as tried:
            outcome = stop or tried
    hidden = {"plane": command.plane, "key": command.key, "moment": moment_of(sat.view), **form.leaders}
    hidden |= {ROLL + roll.name: roll.result for roll in dice.rolls} | ({"force": 1} if command.force else {})
    if form.submitted_by in form.data:
        hidden[form.submitted_by] = form.data[form.submitted_by]
    return page_context(sat) | {
        "action_url": f"{sat.url}do/{action.key}/",
        "heading": action.title(sat.view, plane),
        "plane": plane,
        "form": form,
        "hidden": hidden,
        "ready": ready,
        "to_choose": to_choose,
        "rolled": dice.rolls,
        "odds": form.odds() if ready and not isinstance(outcome, RollNeeded) else {},
        "ask": outcome.ask if isinstance(outcome, RollNeeded) else None,
        "refusal": outcome if ready and isinstance(outcome, Refusal) else None,
        "forcible": isinstance(outcome, Forbidden),
    }


def _form(request: HttpRequest, sat: Sitting, command: Command, stop: Exception | None = None) -> HttpResponse:
    try:
        context = _form_context(sat, command, stop)
    except Refusal as refusal:
        return _refused(request, refusal)
    template = "table/action.html" if from_htmx(request) else "table/action_page.html"
    return render(request, template, context, status=400 if isinstance(stop, Refusal) else 200)


def _done(request: HttpRequest, game_id: str, command: Command | None = None) -> HttpResponse:
    """The table as it now stands, and the form that follows on, if any."""
    if not from_htmx(request):
        return redirect("table", game_id)
    sat = sitting(request, game_id)
    context = table_context(sat)
    action = actions_for(sat.game.rules).get(command.action) if command else None
    # A repeated request may arrive after its action was undone or built upon, and then has no sequel.
    latest = context["undo"] and command and context["undo"].key == command.key
    if command and latest and action and action.then and not sat.view.over:
        plane = next((plane for plane in sat.view.planes if plane.number == command.plane), None)
        if following := action.then(sat.view, plane):
            # The action is saved, whether or not its sequel can be taken yet.
            with suppress(Refusal):
                context |= _form_context(sat, Command(following.action, following.plane, as_query(following.choices)))
    return render(request, "table/done.html", context)


def _turn_back(
    request: HttpRequest, game_id: str, step: Callable[[str, int | None, str, str], LogEntry]
) -> HttpResponse:
    try:
        step(game_id, _seat(request, game_id), request.POST.get("entry", ""), _request_key(request.POST))
    except Refusal as refusal:
        return _refused(request, refusal)
    return _done(request, game_id)


@require_POST
def undo_last(request: HttpRequest, game_id: str) -> HttpResponse:
    return _turn_back(request, game_id, undo.undo)


@require_POST
def redo_last(request: HttpRequest, game_id: str) -> HttpResponse:
    return _turn_back(request, game_id, undo.redo)


@require_POST
def rematch(request: HttpRequest, game_id: str) -> HttpResponse:
    if _seat(request, game_id) is None:
        return _refused(request, NotAllowed("Only a player in this game can start its rematch."))
    check_may_start(request)
    try:
        return redirect(setup.rematch(game_id))
    except Refusal as refusal:
        return _refused(request, refusal)


urlpatterns = [
    path("games/<slug:game_id>/do/<slug:action>/", act, name="act"),
    path("games/<slug:game_id>/undo/", undo_last, name="undo"),
    path("games/<slug:game_id>/redo/", redo_last, name="redo"),
    path("games/<slug:game_id>/rematch/", rematch, name="rematch"),
]
