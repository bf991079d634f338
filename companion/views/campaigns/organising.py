"""Making a campaign, and keeping its settings and roster."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from companion.ledger import campaigns
from companion.ledger.book import Book
from companion.ledger.games import SKILL_RULES
from companion.ledger.kinds import KINDS, kind_of, own
from companion.ledger.league import pilots
from companion.ledger.league.enrolling import not_enrolled
from companion.ledger.names import LONGEST_CAMPAIGN, key_of
from companion.ledger.plans import editing
from companion.ledger.renaming import NameTaken, Person
from companion.models import Campaign, PilotAlias, Player, PlayerAlias
from companion.models.staging import shown
from companion.rules.alphabet import dictionary_order
from companion.rules.refusals import Refusal
from companion.rules.sources import Source
from companion.rulesets import RULESETS
from companion.rulesets.campaigns import SkillRules
from companion.rulesets.fields import Chips, Choice, ManyChips, Toggle
from companion.rulesets.forms import ChipForm
from companion.views.campaigns.common import (
    Name,
    book_or_404,
    campaign_or_404,
    organisers_form,
    page,
    refusals_on,
    sent,
    unheeded,
)
from companion.views.campaigns.merging import merge_url
from companion.views.campaigns.plans import game_field, team_field

MOST_RENAMED = 200


def _start_at_zero(skill: SkillRules, initial: bool = False) -> Toggle:
    note = f"House rule. Otherwise they start with the points of level {skill.first_level} ({Source.RULING.meaning})."
    return Toggle("Pilots start with 0 skill points", initial, note)


class NewCampaignForm(ChipForm):
    def build(self) -> None:
        kinds = [Choice(kind.key, kind.title, kind.blurb) for kind in KINDS.values()]
        self.add("name", Name("Name", required=True, longest=LONGEST_CAMPAIGN))
        self.add("kind", Chips("Kind", [*kinds, Choice(own.KEY, own.TITLE, own.BLURB)], kinds[0].value))
        # Shown only for the club's own campaign, so a browser must not insist on them.
        self.add("rules", game_field(next(iter(RULESETS))))
        self.add("first", team_field("First team", required=False))
        self.add("second", team_field("Second team", required=False))
        if skills := [kind.carried_skill for kind in KINDS.values() if kind.carried_skill]:
            self.add("start_at_zero", _start_at_zero(skills[0]))


@organisers_form
def create(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST)
    if sent(request, form):
        with refusals_on(form):
            data = form.cleaned_data
            if data["kind"] == own.KEY:
                campaign = editing.create(data["name"], RULESETS[data["rules"]], data["first"], data["second"])
                return redirect("plan", campaign.pk)
            campaign = campaigns.create_campaign(data["name"], data["kind"], bool(data.get("start_at_zero")))
            return redirect("roster", campaign.pk) if kind_of(campaign).keeps_roster else redirect(campaign)
    return page(request, "new", None, form=form)


class SettingsForm(ChipForm):
    def __init__(self, data: Mapping[str, Any], campaign: Campaign) -> None:
        self.campaign = campaign
        super().__init__(data)

    def build(self) -> None:
        self.add("name", Name("Name", self.campaign.name, required=True, longest=LONGEST_CAMPAIGN))
        if skill := kind_of(self.campaign).carried_skill:
            self.add("start_at_zero", _start_at_zero(skill, self.campaign.start_at_zero))
        if pilots.is_season(self.campaign):
            games = " and ".join(rules.ruleset.title for rules in SKILL_RULES.values())
            note = f"In {games}, each player's pilot flies at the level that they have earned in this season."
            self.add("applies_skill", Toggle("Skill levels apply by themselves", self.campaign.applies_skill, note))


@organisers_form
def settings(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_or_404(campaign_id)
    form = SettingsForm(request.POST, campaign)
    if sent(request, form):
        with refusals_on(form):
            campaigns.change_settings(campaign, form.cleaned_data["name"], bool(form.cleaned_data.get("start_at_zero")))
            pilots.set_applies_skill(campaign, bool(form.cleaned_data.get("applies_skill")))
            messages.success(request, "Saved.")
            return redirect(campaign)
    return page(request, "settings", campaign, form=form)


class DeleteForm(ChipForm):
    name = Name("Type its name to confirm", required=True, longest=LONGEST_CAMPAIGN)


@organisers_form
def delete(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, form = campaign_or_404(campaign_id), DeleteForm(request.POST)
    if sent(request, form):
        with refusals_on(form):
            if key_of(form.cleaned_data["name"]) != campaign.key:
                raise Refusal("That is not this campaign's name, so nothing was deleted.")
            campaigns.delete_campaign(campaign)
            messages.success(request, f"{campaign.name} is deleted.")
            return redirect("campaigns")
    return page(request, "delete", campaign, form=form, results=shown(campaign.results.all()).count())


def _passing_on(name: str, holder: Person | None) -> list[str]:
    """A caution if this is an earlier name of `holder`, who would lose it to somebody else."""
    if holder is None or holder.key == key_of(name):
        return []
    return [f"{name} is an earlier name of {holder}. If you save this, it will not mean {holder} any more."]


class EnlistForm(ChipForm):
    """Given no teams, it offers those of every kind of campaign."""

    def __init__(self, data: Mapping[str, Any], teams: Mapping[str, str] | None = None) -> None:
        self.teams = teams or {key: title for kind in KINDS.values() for key, title in kind.teams.items()}
        super().__init__(data)

    def build(self) -> None:
        self.add("name", Name("Player", required=True))
        self.add("call_sign", Name("Their pilot's call sign", required=True))
        self.add("team", Chips("Team", self.teams))

    def cautions(self, book: Book) -> list[str]:
        name, call_sign = self.cleaned_data["name"], self.cleaned_data["call_sign"]
        player, pilot = book.directory.player(name), book.directory.pilot(call_sign)
        guest = player if player and not player.team else None
        theirs = guest and pilot and pilot.player_id == guest.pk
        return [*_passing_on(name, None if guest else player), *_passing_on(call_sign, None if theirs else pilot)]


@organisers_form
def roster(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    kind = kind_of(book.campaign)
    form = EnlistForm(request.POST, kind.teams) if kind.keeps_roster else None
    cautions = None
    if form and sent(request, form) and not (cautions := unheeded(request, form.cautions(book))):
        with refusals_on(form):
            campaigns.enlist(book.campaign, **form.cleaned_data)
            return redirect("roster", campaign_id)
    call_signs: dict[int, list[str]] = {number: [] for number in book.players}
    for pilot in sorted(book.pilots.values(), key=lambda pilot: dictionary_order(pilot.call_sign)):
        call_signs[pilot.player_id].append(pilot.call_sign)
    titles = {**kind.teams, "": "Guests" if kind.teams else "Players"}
    players = sorted(book.players.values(), key=lambda player: dictionary_order(player.name))
    rows = [(player, call_signs[player.pk], book.enrolments.get(player.pk)) for player in players]
    teams = [(title, [row for row in rows if row[0].team == team]) for team, title in titles.items()]
    ready = bool(kind.missions) and {player.team for player in players} >= kind.teams.keys()
    context = {"teams": teams, "anyone": bool(players), "ready": ready, "cautions": cautions}
    context |= {"enrolled": book.enrolments, "unenrolled": not_enrolled(book), "is_drawn": bool(book.rounds)}
    return page(request, "roster", book.campaign, form=form, **context)


class PlayerForm(ChipForm):
    def __init__(self, data: Mapping[str, Any], book: Book, player: Player) -> None:
        self.teams, self.player = kind_of(book.campaign).teams, player
        latest = [pilot for pilot in book.pilots.values() if pilot.player_id == player.pk][-MOST_RENAMED:]
        self.pilots = sorted(latest, key=lambda pilot: dictionary_order(pilot.call_sign))
        self.aliases: dict[str, PlayerAlias | PilotAlias] = {
            **{f"player-{alias.pk}": alias for alias in player.aliases.all()},
            **{f"pilot-{alias.pk}": alias for alias in PilotAlias.objects.filter(pilot__player=player)},
        }
        super().__init__(data)

    def build(self) -> None:
        self.add("name", Name("Name", self.player.name, required=True))
        if self.teams:
            teams = {**self.teams, "none": "None: a guest, or has left"}
            self.add("team", Chips("Team", teams, self.player.team or "none"))
        for pilot in self.pilots:
            self.add(f"pilot_{pilot.pk}", Name("Call sign", pilot.call_sign, required=True))
        if self.aliases:
            names = sorted(self.aliases.items(), key=lambda pair: dictionary_order(pair[1].name))
            note = "These still reach this player and their pilots from files and forms. Tap any that should not."
            self.add("forget", ManyChips("Forget earlier names", [(key, each.name) for key, each in names], (), note))

    def forgotten(self) -> list[PlayerAlias | PilotAlias]:
        return [self.aliases[key] for key in self.cleaned_data.get("forget", ())]

    def cautions(self, book: Book) -> list[str]:
        name, _, call_signs = self.choices()
        player = book.directory.player(name)
        found = _passing_on(name, None if player == self.player else player)
        for number, call_sign in call_signs.items():
            pilot = book.directory.pilot(call_sign, self.player)
            found += _passing_on(call_sign, None if pilot == book.pilots[number] else pilot)
        return found

    def choices(self) -> tuple[str, str, dict[int, str]]:
        """The name, the team's key, and each pilot's call sign by id."""
        data = self.cleaned_data
        team = data["team"] if data.get("team") in self.teams else ""
        return data["name"], team, {pilot.pk: data[f"pilot_{pilot.pk}"] for pilot in self.pilots}


@organisers_form
def player(request: HttpRequest, campaign_id: int, player_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    if player_id not in book.players:
        raise Http404("This campaign has no such player.")
    form = PlayerForm(request.POST, book, book.players[player_id])
    context: dict[str, Any] = {"player": form.player}
    if sent(request, form):
        context["cautions"] = unheeded(request, form.cautions(book))
        try:
            if not context["cautions"]:
                campaigns.change_player(book.campaign, player_id, *form.choices(), forget=form.forgotten())
                return redirect("roster", campaign_id)
        except NameTaken as clash:
            form.add_error(None, str(clash))
            context |= {"clash": clash, "merge_url": merge_url(book, clash.person, clash.holder)}
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return page(request, "player", book.campaign, form=form, **context)


urlpatterns = [
    path("campaigns/new/", create, name="new-campaign"),
    path("campaigns/<int:campaign_id>/settings/", settings, name="campaign-settings"),
    path("campaigns/<int:campaign_id>/delete/", delete, name="delete-campaign"),
    path("campaigns/<int:campaign_id>/players/", roster, name="roster"),
    path("campaigns/<int:campaign_id>/players/<int:player_id>/", player, name="campaign-player"),
]
