"""Play the next mission: who is here, and on which phones."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from companion.ledger import fixtures
from companion.ledger.book import Book
from companion.ledger.fixtures import Attendance
from companion.ledger.plans.places import resting
from companion.ledger.plans.wording import sides_in
from companion.ledger.progress import Stage
from companion.play.club_charts import club_charts
from companion.play.setup import default_switches
from companion.rules.refusals import Refusal
from companion.rulesets.fields import Chips, Choice, Toggle
from companion.rulesets.forms import ChipForm
from companion.views.access import game_or_404, sit_down
from companion.views.campaigns.common import (
    Name,
    book_or_404,
    campaign_or_404,
    organisers_form,
    page,
    refusals_on,
    sent,
    suggestions,
)
from companion.views.lineup import ONE_PHONE, OWN_PHONES, UMPIRES

HERE, ABSENT, STAND_IN = "here", "absent", "stand-in"


class MissionForm(ChipForm):
    def __init__(self, data: Mapping[str, Any], book: Book, stage: Stage) -> None:
        kind, members = fixtures.chain_kind(book.campaign), fixtures.muster(book, stage.number)
        self.stage, self.members = stage.number, fixtures.by_name(members)
        self.ruleset, self.teams = kind.chain.ruleset, kind.teams
        self.mission, self.losses = kind.strength(book, stage.number)
        self.resting = resting(book, stage.number, members)
        self.sides = sides_in(kind.plan, stage.number) if kind.club_made else ""
        switches = self.ruleset.switches_for(stage.mission)
        self.switches = [switch for switch in switches if switch.key not in kind.chain.always_on]
        super().__init__(data)

    def build(self) -> None:
        ways = {HERE: "Here", ABSENT: "Absent", STAND_IN: "Stand-in"}
        for player, career, call_sign, _ in self.members:
            self.add(f"attends_{player.pk}", Chips(player.name, ways, ABSENT if player.pk in self.resting else HERE))
            self.add(f"stand_in_{player.pk}", Name(f"Who stands in for {player.name}?", among="players"))
            if not career:
                self.add(f"call_sign_{player.pk}", Name("The new pilot's call sign", call_sign, required=True))
        phones = [Choice(ONE_PHONE, "One phone", "keeps the score"), Choice(OWN_PHONES, "Own phones", "secret plots")]
        self.add("phones", Chips("Play on", phones, ONE_PHONE))
        players = [Choice(member.player.pk, member.player.name) for member in self.members]
        hosts = [*players, *UMPIRES, Choice(0, "Nobody's")]
        self.add("host", Chips("Whose phone is this?", hosts, 0, "They host the game. The others scan its QR code."))
        on = default_switches(self.ruleset, self.mission, club_charts(self.ruleset))
        for switch in self.switches:
            self.add(switch.key, Toggle(switch.title, switch.key in on, switch.help))

    def clean(self) -> None:
        for player, *_ in self.members:
            named = self.cleaned_data.get(f"stand_in_{player.pk}")
            if self.cleaned_data.get(f"attends_{player.pk}") == STAND_IN and named == "":
                self.add_error(f"stand_in_{player.pk}", f"Name whoever flies {player.name}'s pilot.")

    def crews(self) -> list[tuple[str, fixtures.Member, list[Any]]]:
        """Each member with their team's title and their three fields, of which one may be None."""

        def fields(number: int) -> list[Any]:
            names = (f"attends_{number}", f"stand_in_{number}", f"call_sign_{number}")
            return [self[name] if name in self.fields else None for name in names]

        return [(self.teams[member.player.team], member, fields(member.player.pk)) for member in self.members]

    def options(self) -> list[Any]:
        return [self[switch.key] for switch in self.switches]

    def attendance(self) -> dict[int, Attendance]:
        data = self.cleaned_data

        def of(number: int) -> Attendance:
            way = data[f"attends_{number}"]
            stand_in = data[f"stand_in_{number}"] if way == STAND_IN else ""
            return Attendance(way == ABSENT, stand_in, data.get(f"call_sign_{number}", ""))

        return {member.player.pk: of(member.player.pk) for member in self.members}


@organisers_form
def next_mission(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    try:
        form = MissionForm(request.POST, book, fixtures.next_stage(book))
    except Refusal as refusal:
        messages.warning(request, str(refusal))
        return redirect(book.campaign)
    if request.POST.get("stage", str(form.stage)) != str(form.stage):
        messages.warning(request, f"The next mission is now {form.mission.title}, so nothing was started.")
        return redirect("next-mission", campaign_id)
    if sent(request, form):
        with refusals_on(form):
            return _start(request, book, form)
    known = suggestions(players=(player.name for player in book.players.values()))
    # An organiser may be playing too, so each side's own briefing waits for the game.
    mission = form.mission.briefing_only("")
    return page(request, "mission", book.campaign, form=form, ruleset=form.ruleset, mission=mission, known=known)


def _start(request: HttpRequest, book: Book, form: MissionForm) -> HttpResponse:
    own_phones, host = form.cleaned_data["phones"] == OWN_PHONES, form.cleaned_data["host"]
    switches = [switch.key for switch in form.switches if form.cleaned_data[switch.key]]
    player, umpire = (0, host) if isinstance(host, str) else (host, "")
    game = fixtures.open_next_mission(book.campaign, form.attendance(), own_phones, player, switches, umpire)
    if own_phones and not host:
        return redirect("players", game.id)
    return sit_down(request, game, game.seats.get(host=True).number, with_key=True)


@organisers_form
def call_off(request: HttpRequest, campaign_id: int, game_id: str) -> HttpResponse:
    campaign, game = campaign_or_404(campaign_id), game_or_404(game_id)
    if not campaign.fixtures.filter(game=game, game__posted=False).exists():
        messages.warning(request, f"{game.title} is not under way in this campaign, so there is nothing to call off.")
        return redirect(campaign)
    if request.method != "POST":
        return page(request, "call_off", campaign, game=game)
    fixtures.call_off(campaign, game.id)
    messages.success(request, f"{game.title} is called off. The game itself is kept, under Club, Games.")
    return redirect(campaign)


urlpatterns = [
    path("campaigns/<int:campaign_id>/next/", next_mission, name="next-mission"),
    path("campaigns/<int:campaign_id>/call-off/<slug:game_id>/", call_off, name="call-off"),
]
