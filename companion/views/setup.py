"""Choosing a mission and setting it up."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, Generic, TypeVar

from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_safe

from companion.ledger.campaigns import changing
from companion.ledger.league import pilots
from companion.models import Game, Player
from companion.models.game import new_token
from companion.play import bandit_seats, library
from companion.play.club_charts import club_charts
from companion.play.setup import start_game
from companion.routes import is_served
from companion.rules import own_types
from companion.rules.charts import AIRCRAFT, Charts, Row
from companion.rules.lineup import MOST_PLANES, named, sides_in_play
from companion.rules.missions import Entry, Mission
from companion.rules.names import namesake
from companion.rules.pieces import Side
from companion.rules.refusals import Refusal
from companion.rulesets.base import RuleSet
from companion.rulesets.forms import ChipForm, EntryForm
from companion.views.access import (
    check_allowance,
    check_may_start,
    form_page,
    game_or_404,
    mission_or_404,
    owner,
    ruleset_or_404,
    sit_down,
    sitting,
    whole_number,
)
from companion.views.campaigns.identity import players_asking
from companion.views.lineup import ONE_PHONE, NamingForm, StartForm, check_names_differ, left_out, pack, unpack
from companion.views.naming import remembered_name
from companion.views.pilot_fields import PilotFields

# Sets the fields of the aircraft being edited apart from the rest of the form.
OWN = "plane-"
Form = TypeVar("Form", bound=ChipForm)


@dataclass(frozen=True)
class Occasion(Generic[Form]):
    """What differs between setting up a new game and a rematch."""

    template: str
    # Makes the form for all but the line-up.
    form: Callable[[Charts, list[Entry]], Form]
    start: Callable[[list[Entry], Form], HttpResponse]
    # The packed line-up that the page opens with, if it is not the mission's own.
    packed: str | None = None
    context: Mapping[str, Any] = field(default_factory=dict)


class _StartForm(StartForm):
    """On a player's phone it also asks for their pilot."""

    def __init__(
        self,
        pilot: PilotFields | None,
        data: Mapping[str, Any],
        ruleset: RuleSet,
        mission: Mission,
        charts: Charts,
        forces: list[Entry],
    ) -> None:
        self.pilot_fields = pilot
        super().__init__(data, ruleset, mission, charts, sides_in_play(mission, forces), forces)

    def build(self) -> None:
        super().build()
        if self.pilot_fields:
            self.pilot_fields.add_to(self)

    def clean(self) -> None:
        super().clean()
        if self.pilot_fields:
            self.pilot_fields.check()

    def picked(self) -> tuple[Player | None, pilots.Pick]:
        """Return the host's pilot and whose that is. An umpire flies none."""
        flies = self.cleaned_data["my_side"] in dict(self.sides)
        return self.pilot_fields.picked() if self.pilot_fields and flies else (None, pilots.Pick())


@require_safe
def missions(request: HttpRequest, rules: str) -> HttpResponse:
    ruleset = ruleset_or_404(rules)
    kept = "The club's missions" if is_served("club") else "In the library"
    own = {"Your designs": library.designs(owner(request), ruleset), kept: library.kept(ruleset)}
    groups = [(name, [library.mission_of(each) for each in stored if each.sound]) for name, stored in own.items()]
    groups = [(name, playable) for name, playable in groups if playable]
    groups += [(name, list(listed)) for name, listed in groupby(ruleset.missions, lambda mission: mission.group)]
    return render(request, "setup/missions.html", {"ruleset": ruleset, "groups": groups})


@form_page
def set_up(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    ruleset = ruleset_or_404(rules)
    mission = mission_or_404(ruleset, key)
    check_may_start(request)
    # A link may choose the way of playing.
    chosen = request.POST or {"phones": request.GET.get("phones") or ONE_PHONE}
    players = [player for player in players_asking(request) if pilots.is_season(player.campaign)]
    pilot = PilotFields(players, ruleset.key) if players else None
    occasion: Occasion[_StartForm] = Occasion(
        template="setup/setup.html",
        form=lambda charts, forces: _StartForm(pilot, chosen, ruleset, mission, charts, forces),
        start=lambda forces, form: _start(request, ruleset, mission, forces, form),
    )
    return arrange(request, ruleset, mission, occasion)


def arrange(request: HttpRequest, ruleset: RuleSet, mission: Mission, occasion: Occasion[Form]) -> HttpResponse:
    """One form with several buttons: `do` says which was tapped. With `preview` and no button it is only drawn."""
    charts = own_types.charts_for(mission, club_charts(ruleset))
    packed = request.POST.get("forces", occasion.packed)
    forces, removed = unpack(mission, charts, packed), left_out(mission, charts, packed)
    usual = "start" if request.method == "POST" and "preview" not in request.POST else ""
    verb, _, subject = request.POST.get("do", usual).partition(" ")
    open_place = subject if verb == "keep" else request.POST.get("editing", "")
    editor, refusal = None, None
    if removed:
        # The tap was aimed at a line-up that has changed, so it waits until that has been seen.
        verb, open_place, refusal = "", _place_without(removed, open_place), _removal(removed)
    try:
        if open_place and (verb, subject) != ("remove", open_place):
            editor = _editor(ruleset, mission, charts, forces, open_place, typed=request.POST)
        # Any tap keeps what was typed for the open aircraft. If that is wrong, the tap waits.
        if editor and verb and editor.is_valid():
            forces[editor.place], editor = editor.entry(), None
        if verb == "add" and not editor:
            _add(mission, charts, forces, subject)
        elif verb == "remove" and not editor:
            _remove(mission, forces, subject)
        elif verb == "edit" and not editor:
            editor = _editor(ruleset, mission, charts, forces, subject)
    except Refusal as refused:
        refusal = refused
    form = occasion.form(charts, forces)
    if verb == "start" and not editor and not refusal and form.is_valid():
        try:
            check_names_differ(forces, charts)
            return occasion.start(forces, form)
        except Refusal as refused:
            refusal = refused
    failed = refusal or form.errors or (editor and not editor.is_valid())
    context = {
        "ruleset": ruleset,
        "mission": mission,
        "form": form,
        "refusal": refusal,
        "editing": editor,
        "packed": pack(mission, forces, charts),
        "types": charts[AIRCRAFT].rows,
        "adding_to": subject.partition(" ")[0] if verb == "add" else "",
        "sides": _lineup(mission, charts, forces),
    }
    return render(request, occasion.template, {**context, **occasion.context}, status=400 if failed else 200)


def _start(
    request: HttpRequest, ruleset: RuleSet, mission: Mission, forces: list[Entry], form: _StartForm
) -> HttpResponse:
    """Start the game and seat its host. A repeat of the request makes the same id, and so finds the same game."""
    switches, sides = form.chosen_switches(), [side.key for side in form.sides]
    player, pick = form.picked()
    if player:
        switches = sorted({*switches, *pilots.skill_switches(player.campaign, ruleset, mission)})
    asked = (forces, switches, form.seats(), sides, form.grades(), form.players_roll(), pick)
    game_id = game_id_for(request, asked)
    try:
        # One transaction, so that a pilot who is refused leaves no game behind.
        with changing(player.campaign) if player else nullcontext() as book:
            game = start_game(
                ruleset,
                mission,
                forces,
                switches,
                form.seats(),
                also_playing=sides,
                game_id=game_id,
                grades=form.grades(),
                players_roll=form.players_roll(),
            )
            if book and player:
                pilots.put_in_host(book, game.id, player.pk, form.cleaned_data["my_side"], pick)
    except IntegrityError:
        game = game_or_404(game_id)
    return seat_the_host(request, game)


def game_id_for(request: HttpRequest, asked: object) -> str:
    """Return the id of the game that this request starts. Raises Refusal if its phone may start no more just now."""
    unique = repr((request.POST.get("key") or new_token(), request.path, asked))
    game_id = salted_hmac("game id", unique).hexdigest()[:12]
    if not Game.objects.filter(pk=game_id).exists():
        check_allowance(request)
    return game_id


def seat_the_host(request: HttpRequest, game: Game) -> HttpResponse:
    """Send the phone that started a game to its table, under the name that it remembers."""
    host = game.seats.get(host=True)
    if host.taken:
        return redirect(game)
    # A seat that is called after its player keeps that name.
    is_nameless = host.side and pilots.season_of(game.id) is None
    name = remembered_name(request) if is_nameless else ""
    if namesake(name, game.seats.values_list("name", flat=True)):
        name = ""
    response = sit_down(request, game, host.number, with_key=True, name=name)
    bandit_seats.answer_if_quick(game.id, sitting(request, game.id, spectator=True).view)
    return response


def _removal(removed: Mapping[int, str]) -> Refusal:
    types = " and the ".join(dict.fromkeys(removed.values()))
    return Refusal(f"An organiser has removed the {types} from the club's types. Check the line-up that is left.")


def _place_without(removed: Mapping[int, str], subject: str) -> str:
    """Return the place that an aircraft has once others are removed, or "" if it is one of them."""
    place = whole_number(subject, -1)
    if place < 0 or place in removed:
        return ""
    return str(place - sum(gone < place for gone in removed))


def _lineup(mission: Mission, charts: Charts, forces: list[Entry]) -> list[tuple[Side, list[tuple[int, Entry, Row]]]]:
    """Return each side with its aircraft, each as its place in `forces`, its entry and its type."""
    entries = [(place, entry, charts[AIRCRAFT][entry.type]) for place, entry in enumerate(named(forces, charts))]
    return [
        (side, [(place, entry, kind) for place, entry, kind in entries if entry.side == side.key])
        for side in mission.sides
    ]


def _add(mission: Mission, charts: Charts, forces: list[Entry], subject: str) -> None:
    side, _, kind = subject.partition(" ")
    if mission.forces_fixed or side not in dict(mission.sides) or kind not in charts[AIRCRAFT]:
        raise Refusal("That aircraft cannot be added to this game.")
    if len(forces) >= MOST_PLANES:
        raise Refusal(f"A game holds at most {MOST_PLANES} aircraft.")
    forces.append(Entry(side, kind))


def _remove(mission: Mission, forces: list[Entry], subject: str) -> None:
    if mission.forces_fixed:
        raise Refusal("This mission's forces are fixed. Choose a free game to fly others.")
    del forces[_place(forces, subject)]


def _place(forces: list[Entry], subject: str) -> int:
    place = whole_number(subject, -1)
    if not 0 <= place < len(forces):
        raise Refusal("That aircraft is no longer in the line-up.")
    return place


@dataclass(frozen=True)
class _Editor:
    """The forms of the one aircraft that is open."""

    place: int
    before: Entry
    naming: NamingForm
    options: EntryForm

    def is_valid(self) -> bool:
        return self.naming.is_valid() and self.options.is_valid()

    def entry(self) -> Entry:
        """Return the entry as its valid forms have it."""
        options = {**self.before.options, **self.options.cleaned_data}
        return replace(self.before, **self.naming.cleaned_data, options=options)

    @property
    def forms(self) -> tuple[NamingForm, EntryForm]:
        return self.naming, self.options


def _editor(
    ruleset: RuleSet,
    mission: Mission,
    charts: Charts,
    forces: list[Entry],
    subject: str,
    typed: QueryDict | None = None,
) -> _Editor:
    """Return one aircraft's forms, holding what was `typed` into them or else the aircraft as it stands."""
    place = _place(forces, subject)
    entry = forces[place]
    data: dict[str, Any] = {"name": entry.name, "marking": entry.marking, **entry.options}
    if typed is not None:
        data = {name.removeprefix(OWN): values for name, values in typed.lists() if name.startswith(OWN)}
    others = [other.name for at, other in enumerate(named(forces, charts)) if at != place]
    options = ruleset.entry_form(data, charts, mission, charts[AIRCRAFT][entry.type])
    editor = _Editor(place=place, before=entry, naming=NamingForm(data, others), options=options)
    for form in editor.forms:
        form.prefixed(OWN)
        # Ids of its own keep late typing out of the next aircraft's boxes.
        form.auto_id = f"id_{place}_%s"
    # The button that was tapped may be far below the mistake.
    for name in list(editor.naming.errors)[:1]:
        editor.naming.fields[name].widget.attrs["autofocus"] = True
    return editor


urlpatterns = [
    path("new/<slug:rules>/", missions, name="missions"),
    path("new/<slug:rules>/<slug:key>/", set_up, name="set-up"),
]
