"""The settings that make a campaign's table: points, tie-breaks and the number of rounds."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.text import capfirst

from companion.ledger.kinds import kind_of
from companion.ledger.league.points import MOST_POINTS, TIE_BREAKS, Points
from companion.ledger.league.rounds import MOST_ROUNDS
from companion.ledger.league.settings import set_points
from companion.models import Campaign
from companion.views.campaigns.common import campaign_or_404, organisers_form, page, refusals_on, sent
from companion.views.campaigns.desk_fields import DeskForm, Listed, Whole

_PLACES = ("First tie-break", "Second", "Third", "Fourth", "Fifth", "Sixth")
_OUTCOMES = ("win", "draw", "loss", "bye")


class PointsForm(DeskForm):
    def __init__(self, data: Mapping[str, Any], campaign: Campaign) -> None:
        self.campaign = campaign
        super().__init__(data)

    def build(self) -> None:
        points = Points.of(self.campaign)
        for outcome in _OUTCOMES:
            self.add(outcome, Whole(outcome.capitalize(), 0, MOST_POINTS, getattr(points, outcome)))
        choices = [*((key, capfirst(words)) for key, words in TIE_BREAKS.items()), ("", "None")]
        chosen = dict(enumerate(points.tie_breaks))
        for place, label in enumerate(_PLACES):
            self.add(f"tie_break_{place}", Listed(label, choices, chosen.get(place, "")))
        if not kind_of(self.campaign).keeps_roster:
            note = "The leader after the last is champion. With 0, only a round robin ends by itself."
            self.add("planned", Whole("Rounds in the season", 0, MOST_ROUNDS, self.campaign.rounds_planned, note))

    def points(self) -> Points:
        data = self.cleaned_data
        tie_breaks = filter(None, (data[f"tie_break_{place}"] for place in range(len(_PLACES))))
        return Points(data["win"], data["draw"], data["loss"], data["bye"], tuple(tie_breaks))


@organisers_form
def points(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_or_404(campaign_id)
    form = PointsForm(request.POST, campaign)
    if sent(request, form):
        with refusals_on(form):
            set_points(campaign, form.points(), form.cleaned_data.get("planned", 0))
            messages.success(request, "Saved. The standings follow, for earlier games too.")
            return redirect(campaign)
    return page(request, "league/points", campaign, form=form)


urlpatterns = [path("campaigns/<int:campaign_id>/points/", points, name="campaign-points")]
