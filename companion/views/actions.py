"""The one action view for all five games, with undo, redo and the rematch."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from companion.ledger.league import pilots
from companion.models import LogEntry
from companion.models.game import new_token
from companion.play import bandit_seats, seats, undo
from companion.play.perform import (
    Command,
    KeyUsed,
    NotAllowed,
    NotFound,
    Stale,
    actions_for,
    is_request_key,
    key_is_used,
    moment_of,
    perform,
    subject_of,
)
from companion.rules import bandits
from companion.rules.dice import Dice, RollNeeded
from companion.rules.refusals import Forbidden, Refusal
from companion.rulesets.base import IN_A_RUN
from companion.rulesets.fields import Text
from companion.rulesets.forms import as_query
from companion.views.access import (
    Sitting,
    check_allowance,
    check_may_start,
    form_page,
    game_or_404,
    phone,
    sitting,
    whole_number,
)
from companion.views.board import page_context, table_context
from companion.views.errors import explain, from_htmx
from companion.views.rematch import BEGUN

ROLL = "roll-"
# The value of `preview` when a phone brings back a form that it had left half filled in.
DRAFT = "draft"


def _request_key(data: QueryDict) -> str:
    key = data.get("key") or new_token()
    if not is_request_key(key):
        raise BadRequest("This form's request key is damaged. Open the form again.")
    return key


def _command(action: str, data: QueryDict) -> Command:
    """Return the command that a form or an address describes."""
    command = Command(
        action=action,
        plane=whole_number(data.get("plane")),
        choices=data,
        key=_request_key(data),
        moment=data.get("moment", ""),
    )
    # After a tap on a chip, rolls and forcing are dropped: they belonged to the earlier choices.
    if "preview" in data and data["preview"] != DRAFT:
        return command
    rolls = {name.removeprefix(ROLL): whole_number(data.get(name), -1) for name in data if name.startswith(ROLL)}
    return replace(command, rolls=rolls, roll_for_me=data.get("auto") == "1", force=data.get("force") == "1")


def _seat(request: HttpRequest, game_id: str) -> int | None:
    """Return the number of this phone's seat, or None for a spectator. Raises Http404 if there is no such game."""
    if seat := seats.seat_held(game_id, phone(request)):
        return seat.number
    game_or_404(game_id)
    return None


@form_page
def act(request: HttpRequest, game_id: str, action: str) -> HttpResponse:
    posted = request.method == "POST"
    command = _command(action, request.POST if posted else request.GET)
    if request.POST.get("preview") == DRAFT and key_is_used(game_id, _seat(request, game_id), command.key):
        # It was saved, although its phone never heard so.
        return HttpResponse(status=204)
    if not posted or "preview" in request.POST:
        return _form(request, sitting(request, game_id), command)
    try:
        perform(game_id, _seat(request, game_id), command)
    except KeyUsed as refusal:
        return _form_afresh(request, sitting(request, game_id), command, refusal)
    except (NotFound, NotAllowed, Stale) as refusal:
        return _refused(request, refusal)
    except (Refusal, RollNeeded) as stop:
        return _form(request, sitting(request, game_id), command, stop)
    return _done(request, game_id, command)


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if isinstance(refusal, NotFound):
        status = 404
    elif isinstance(refusal, NotAllowed):
        status = 403
    else:
        status = 409
    return explain(request, status, "Nothing changed", str(refusal))


def _form_context(seated: Sitting, command: Command, stop: Exception | None = None) -> dict[str, Any]:
    """Return the context of a form and of what is drawn under it: a refusal, a dice pad or a button.

    `stop` is what ended a real attempt at the command. Without one, the rule is tried on the seat's view.
    """
    action, plane = subject_of(seated.game, seated.view, command)
    form = action.form(command.choices, seated.view, plane)
    ready = form.is_valid()
    to_choose = form.still_to_choose
    dice = Dice(command.rolls)
    if stop is None:
        form.forget_unchosen()
    outcome = stop
    if ready:
        try:
            action.apply(replace(seated.view, forcing=command.force), plane, dice, form.choices())
        except (Refusal, RollNeeded) as tried:
            outcome = stop or tried
    if form.is_typed and stop is None and isinstance(outcome, Refusal):
        # What is being typed has not been sent yet, so it is too soon to refuse it.
        outcome = None
    hidden = {"plane": command.plane, "key": command.key, "moment": moment_of(seated.view), **form.leaders}
    hidden |= {ROLL + roll.name: roll.result for roll in dice.rolls}
    if command.force:
        hidden["force"] = 1
    if IN_A_RUN in command.choices:
        hidden[IN_A_RUN] = 1
    if form.submitted_by in form.data:
        hidden[form.submitted_by] = form.data[form.submitted_by]
    seat = seated.view.me.number if seated.view.me else 0
    # Words stay good from turn to turn, and chips may not.
    only_words = all(isinstance(field, Text) for field in form.fields.values())
    lasts = "always" if action.any_time and only_words else moment_of(seated.view)
    return page_context(seated) | {
        "draft": f"{seat} {command.plane} {lasts}",
        "action_url": reverse("act", args=[seated.game.id, action.key]),
        "action_key": action.key,
        "heading": action.title(seated.view, plane),
        "plane": plane,
        "form": form,
        "hidden": hidden,
        "ready": ready,
        "to_choose": to_choose,
        "rolled": dice.rolls,
        "foregone": dice.foregone,
        "odds": form.odds() if ready and not isinstance(outcome, RollNeeded) and not dice.foregone else {},
        "ask": outcome.ask if isinstance(outcome, RollNeeded) else None,
        "refusal": outcome if ready and isinstance(outcome, Refusal) else None,
        "forcible": isinstance(outcome, Forbidden),
    }


def _form(request: HttpRequest, seated: Sitting, command: Command, stop: Exception | None = None) -> HttpResponse:
    try:
        context = _form_context(seated, command, stop)
    except Refusal as refusal:
        return _refused(request, refusal)
    return _draw_form(request, context, status=400 if isinstance(stop, Refusal) else 200)


def _form_afresh(request: HttpRequest, seated: Sitting, command: Command, refusal: KeyUsed) -> HttpResponse:
    """Refuse a used key. The choices come back under a new one, if the action can be taken again."""
    try:
        context = _form_context(seated, replace(command, key=new_token(), rolls={}))
    except Refusal:
        return _refused(request, refusal)
    return _draw_form(request, context | {"sent_before": refusal}, status=403)


def _draw_form(request: HttpRequest, context: dict[str, Any], status: int) -> HttpResponse:
    template = "table/action.html" if from_htmx(request) else "table/action_page.html"
    return render(request, template, context, status=status)


def _done(request: HttpRequest, game_id: str, command: Command | None = None) -> HttpResponse:
    """Return the board once any bandit has answered, with the form that follows on from `command` if there is one."""
    seated = sitting(request, game_id)
    if bandit_seats.answer_if_quick(game_id, seated.view):
        seated = sitting(request, game_id)
    if not from_htmx(request):
        return redirect("table", game_id)
    context = table_context(seated)
    if command and seated.view.me:
        latest = context["undo"] or undo.next_undo(seated.game, seated.view.me)
        context |= _follow_on_form(seated, command, latest)
    response = render(request, "table/done.html", context)
    if command:
        response["Kneeboard-Saved"] = command.key
    return response


def _follow_on_form(seated: Sitting, command: Command, latest: undo.Step | None) -> dict[str, Any]:
    """Return the context of the form that opens by itself after `command`, or an empty one if none does."""
    # A repeated request may arrive after its action was undone or built upon.
    if latest is None or latest.key != command.key:
        return {}
    action = actions_for(seated.game.rules).get(command.action)
    if action is None or action.then is None or seated.view.over:
        return {}
    run = {IN_A_RUN: 1} if IN_A_RUN in command.choices else {}
    # One phone keeps everybody's books, so the next form may not be the next thing at the table.
    if seated.view.scorekeeper and not run:
        return {}
    plane = next((plane for plane in seated.view.planes if plane.number == command.plane), None)
    following = action.then(seated.view, plane)
    if not following:
        return {}
    try:
        choices = as_query({**following.choices, **run})
        return _form_context(seated, Command(following.action, following.plane, choices))
    except Refusal:
        # The action is saved, whether or not the next can be taken yet.
        return {}


@form_page
def roll_for_the_bandit(request: HttpRequest, game_id: str) -> HttpResponse:
    command, seat = _command(bandit_seats.ROLL, request.POST), _seat(request, game_id)
    if "preview" in request.POST and key_is_used(game_id, seat, command.key):
        return HttpResponse(status=204)
    dice = Dice(command.rolls)
    try:
        if request.method == "POST" and "preview" not in request.POST:
            with suppress(RollNeeded):
                awaited = request.POST.get("awaited", "")
                bandit_seats.roll(game_id, seat, command.rolls, command.roll_for_me, command.key, awaited)
                return _done(request, game_id, command)
        bandit_seats.try_dice(game_id, seat, dice)
    except RollNeeded as needed:
        return _bandits_pad(request, sitting(request, game_id), command.key, dice, needed)
    except Refusal as refusal:
        return _refused(request, refusal)
    return _done(request, game_id)


def _bandits_pad(request: HttpRequest, seated: Sitting, key: str, dice: Dice, needed: RollNeeded) -> HttpResponse:
    if not from_htmx(request):
        return redirect(seated.game)
    hidden: dict[str, Any] = {
        "key": key,
        "moment": moment_of(seated.view),
        "awaited": bandits.dice_awaited(seated.view),
    }
    hidden |= {ROLL + roll.name: roll.result for roll in dice.rolls}
    context = {"action_url": request.path, "hidden": hidden, "rolled": dice.rolls, "ask": needed.ask}
    return render(request, "table/bandit_dice.html", page_context(seated) | context)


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
        swap = "swap" in request.POST
        if not game_or_404(game_id).rematch_id:
            check_allowance(request)
        elif swap:
            messages.info(request, BEGUN)
        return redirect(pilots.rematch(game_id, swap=swap))
    except Refusal as refusal:
        return _refused(request, refusal)


urlpatterns = [
    path("games/<slug:game_id>/do/<slug:action>/", act, name="act"),
    path("games/<slug:game_id>/bandit/dice/", roll_for_the_bandit, name="bandit-dice"),
    path("games/<slug:game_id>/undo/", undo_last, name="undo"),
    path("games/<slug:game_id>/redo/", redo_last, name="redo"),
    path("games/<slug:game_id>/rematch/", rematch, name="rematch"),
]
