"""Posting a finished game, and reopening it."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from companion.ledger import posting
from companion.ledger.campaigns import campaign_called, create_campaign
from companion.ledger.claims.offers import settled_from_paper
from companion.ledger.kinds import kind_of
from companion.ledger.names import LONGEST_CAMPAIGN
from companion.ledger.shelf import shared_book
from companion.ledger.staging import clear_leftovers
from companion.models import Campaign, Claim, Game, LedgerEntry, Pairing, Pilot, Player
from companion.models.staging import shown
from companion.play.writing import reading, writing
from companion.rulesets.fields import Chips
from companion.rulesets.forms import ChipForm, as_query
from companion.views.access import form_page, game_or_404, is_organiser, organisers_only
from companion.views.campaigns import common
from companion.views.campaigns.common import Day, Name, organisers_form, page, refusals_on, sent, signature
from companion.views.crews import CrewForm

NEW, CAMPAIGNS_OFFERED = 0, 12


def _offered(game: Game) -> list[Campaign]:
    """Where the game could go, likeliest first."""
    with reading():
        every = list(shown(Campaign.objects.all()))
        last = dict(shown(LedgerEntry.objects.all()).values_list("result__campaign").annotate(last=Max("made")))
    campaigns = [campaign for campaign in every if kind_of(campaign).takes(game.rules, game.mission)]
    recent = sorted(campaigns, key=lambda campaign: last.get(campaign.pk, campaign.made), reverse=True)[
        :CAMPAIGNS_OFFERED
    ]
    # Any game of a library mission fits a club's plan, but one that the campaign did not start is seldom meant for it.
    recent.sort(key=lambda campaign: kind_of(campaign).club_made)
    own = posting.campaign_of(game.id)
    return list(dict.fromkeys([own, *recent] if own else recent))


class PostForm(CrewForm):
    def __init__(self, data: Mapping[str, Any], game: Game) -> None:
        self.campaigns = _offered(game)
        query, before = as_query(data), posting.result_of(game.id)
        query.setdefault("date", (before.date if before else posting.day_of(game)).isoformat())
        super().__init__(query, game)

    def build(self) -> None:
        choices = {campaign.pk: campaign.name for campaign in self.campaigns} | {NEW: "A new season"}
        self.add("campaign", Chips("Post it to", choices, next(iter(choices))))
        self.add("season", Name("The new season's name", longest=LONGEST_CAMPAIGN))
        self.add("date", Day())
        super().build()

    def clean(self) -> None:
        if self.cleaned_data.get("campaign") == NEW and self.cleaned_data.get("season") == "":
            self.add_error("season", "Name the new season.")

    def known_campaign(self) -> Campaign | None:
        chosen = next((campaign for campaign in self.campaigns if campaign.pk == self.cleaned_data["campaign"]), None)
        return chosen or campaign_called(self.cleaned_data["season"])

    def campaign(self) -> Campaign:
        return self.known_campaign() or create_campaign(self.cleaned_data["season"])


@form_page
def post(request: HttpRequest, game_id: str) -> Any:
    """The form that posts a game or, for anyone who cannot post it, where it stands with the ledger."""
    game = game_or_404(game_id)
    if request.method == "POST" or (is_organiser(request) and game.over and not game.posted):
        return _confirm(request, game=game)
    return _standing(request, game)


def _standing(request: HttpRequest, game: Game) -> HttpResponse:
    result = posting.result_of(game.id) if game.posted else None
    return page(request, "posted", result.campaign if result else None, game=game, result=result)


@organisers_only
def _confirm(request: HttpRequest, game: Game) -> HttpResponse:
    if game.posted or not game.over:
        return redirect("post", game.id)
    form = PostForm(request.POST, game)
    cautions = common.unheeded(request, _counted_already(game, form)) if sent(request, form) else None
    if sent(request, form) and not cautions:
        clear_leftovers()
        # A new season must not outlast a refusal. Any other campaign is read before the lock is taken.
        with refusals_on(form), nullcontext() if form.known_campaign() else writing():
            by, date = request.user.get_username(), form.cleaned_data["date"]
            campaign = form.campaign()
            result = posting.post_game(game.id, campaign, form.crews(campaign), by, date)
            messages.success(request, "The game is in the ledger.")
            return redirect(result)
    with reading():
        players = shown(Player.objects.filter(campaign__in=form.campaigns).order_by("-id"))
        pilots = shown(Pilot.objects.filter(player__campaign__in=form.campaigns).order_by("-id"))
        known = common.suggestions(
            players=players.values_list("name", flat=True)[: common.MOST_SUGGESTIONS],
            pilots=pilots.values_list("call_sign", flat=True)[: common.MOST_SUGGESTIONS],
        )
    table = form.table
    outcome = f"Victory: {table.side_title(table.winner)}" if table.winner else "A draw"
    context = {"verdict": f"{outcome}. {table.verdict}", "known": known, "cautions": cautions}
    claim = Claim.objects.filter(game=game).first()
    return page(request, "post", None, form=form, game=game, claim=claim, **context)


def _counted_already(game: Game, form: PostForm) -> list[str]:
    """A caution if the game was opened for a pairing that has since had its result from paper."""
    campaign = form.known_campaign()
    if campaign is None or not Pairing.objects.filter(game=game, round__campaign=campaign).exists():
        return []
    result = settled_from_paper(shared_book(campaign)).get(game.id)
    return [f"Its pairing already has a result, {result.name}. Posting this counts a second game."] if result else []


class ReopenForm(ChipForm):
    reason = common.reason_field(required=False)


@organisers_form
def reopen(request: HttpRequest, game_id: str) -> HttpResponse:
    game, form = game_or_404(game_id), ReopenForm(request.POST)
    if not game.posted:
        return redirect(game)
    if sent(request, form):
        with refusals_on(form):
            posting.reopen(game.id, signature(request, form.cleaned_data["reason"]))
            return redirect(game)
    return page(request, "reopen", None, form=form, game=game)


urlpatterns = [
    path("games/<slug:game_id>/post/", post, name="post"),
    path("games/<slug:game_id>/reopen/", reopen, name="reopen"),
]
