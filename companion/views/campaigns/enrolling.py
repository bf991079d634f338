"""Enrolling players, and handing out their personal links."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_safe

from companion.ledger.kinds import kind_of
from companion.ledger.league import enrolling
from companion.ledger.league.enrolling import MOST_ENROLLED
from companion.ledger.names import LONGEST_NAME
from companion.ledger.records import Book
from companion.models import Campaign, Enrolment
from companion.printing.player_cards import PlayerCard, player_cards
from companion.rules.alphabet import dictionary_order
from companion.rules.refusals import Refusal
from companion.rulesets.fields import Toggle
from companion.rulesets.forms import ChipForm
from companion.views.access import organisers_only, phones_url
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
from companion.views.errors import explain
from companion.views.printing.respond import printed

NOT_ENROLLED = "That player is not enrolled, so has no personal link."


class EnrolForm(ChipForm):
    def __init__(self, data: Mapping[str, Any], takes_names: bool, others: int) -> None:
        self.takes_names, self.others = takes_names, others
        super().__init__(data)

    def build(self) -> None:
        if self.takes_names:
            names = forms.CharField(
                label="Players",
                required=False,
                max_length=MOST_ENROLLED * (LONGEST_NAME + 2),
                help_text=f"One name to a line. A season takes up to {MOST_ENROLLED}.",
                widget=forms.Textarea({"rows": 6, "autocapitalize": "words", "spellcheck": "false"}),
            )
            self.add("names", names)
            self.add("team", Name("Their team, if any", among="teams"))
        if self.others:
            label = f"Enrol those who have played already ({self.others})"
            self.add("others", Toggle(label, not self.takes_names))

    def save(self, campaign: Campaign) -> None:
        names = [line for line in self.cleaned_data.get("names", "").splitlines() if line.strip()]
        if not names and not self.cleaned_data.get("others"):
            raise Refusal("Type at least one name." if self.takes_names else "There is nobody to enrol.")
        if names:
            enrolling.enrol(campaign, names, self.cleaned_data["team"])
        if self.cleaned_data.get("others"):
            enrolling.enrol_the_rest(campaign)


@organisers_form
def enrol(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    form = EnrolForm(request.POST, not kind_of(book.campaign).keeps_roster, len(enrolling.not_enrolled(book)))
    if sent(request, form):
        with refusals_on(form):
            form.save(book.campaign)
            late = " Add late joiners to a round under Rounds, or let the next draw take them." if book.rounds else ""
            messages.success(request, f"Enrolled. Hand each player their card, or show them their link.{late}")
            return redirect("roster", campaign_id)
    return page(request, "league/enrol", book.campaign, form=form, known=_known_teams(book))


def _known_teams(book: Book) -> dict[str, list[str]]:
    return suggestions(teams=(enrolment.team for enrolment in book.enrolments.values() if enrolment.team))


def _enrolment_or_404(campaign_id: int, player_id: int) -> Enrolment:
    found = Enrolment.objects.filter(player=player_id, player__campaign=campaign_id).select_related("player")
    if enrolment := found.first():
        return enrolment
    raise Http404(NOT_ENROLLED)


class TeamForm(ChipForm):
    def __init__(self, data: Mapping[str, Any], enrolment: Enrolment) -> None:
        self.enrolment = enrolment
        super().__init__(data)

    def build(self) -> None:
        self.add("team", Name("Team", self.enrolment.team, among="teams", help_text="Empty if they play singly."))


# By the button: what it does, and what is then said.
_CHANGES: dict[str, tuple[Callable[[Campaign, int], None], str]] = {
    "replace": (enrolling.replace_link, "{} has a new link. The old card no longer works, on any phone."),
    "come-back": (enrolling.come_back, "{} is back, and will be in the next draw."),
    "remove": (enrolling.remove, "{} is no longer enrolled."),
}


@organisers_form
def link(request: HttpRequest, campaign_id: int, player_id: int) -> HttpResponse:
    """A player's link, to scan from the organiser's screen, and all else about their enrolment."""
    book = book_or_404(campaign_id)
    enrolment, asked = _enrolment_or_404(campaign_id, player_id), request.POST.get("do", "")
    form = TeamForm(request.POST, enrolment)
    if asked in _CHANGES:
        change, said = _CHANGES[asked]
        with refusals_on(form):
            change(book.campaign, player_id)
            messages.success(request, said.format(enrolment.player))
            return redirect("roster", campaign_id) if asked == "remove" else redirect(request.path)
    elif sent(request, form) and not kind_of(book.campaign).teams:
        with refusals_on(form):
            enrolling.set_team(book.campaign, player_id, form.cleaned_data["team"])
            return redirect("roster", campaign_id)
    return page(
        request,
        "league/link",
        book.campaign,
        form=form,
        player=enrolment.player,
        enrolment=enrolment,
        address=phones_url(request, enrolment.get_absolute_url()),
        phones=enrolment.phones.count(),
        removable=enrolling.can_be_removed(book, player_id),
        known=_known_teams(book),
    )


@require_safe
@organisers_only
def print_cards(request: HttpRequest, campaign_id: int, format: str, player_id: int | None = None) -> HttpResponse:
    campaign = campaign_or_404(campaign_id)
    if player_id is None:
        playing = Enrolment.objects.filter(player__campaign=campaign, dropped_out=False).select_related("player")
        enrolments = sorted(playing, key=lambda enrolment: dictionary_order(enrolment.player.name))
    else:
        enrolments = [_enrolment_or_404(campaign_id, player_id)]
    if not enrolments:
        return explain(request, 409, "Nothing to print", "Nobody is enrolled yet. Enrol them under Players.")
    teams, root = kind_of(campaign).teams, phones_url(request, "")
    cards = [
        PlayerCard(each.player.name, teams.get(each.player.team, each.team), root + each.get_absolute_url())
        for each in enrolments
    ]
    return printed(request, player_cards(campaign.name, cards), format)


_PLAYER = "campaigns/<int:campaign_id>/players/<int:player_id>"
urlpatterns = [
    path("campaigns/<int:campaign_id>/enrol/", enrol, name="enrol"),
    path("campaigns/<int:campaign_id>/cards.<format:format>", print_cards, name="player-cards"),
    path(f"{_PLAYER}/link/", link, name="player-link"),
    path(f"{_PLAYER}/card.<format:format>", print_cards, name="player-card"),
]
