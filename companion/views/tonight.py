"""Play: from a player's pairing to their seat in its game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from companion.ledger.league import pilots, tonight
from companion.ledger.league.schedule import Meeting, schedule_of
from companion.ledger.records import Book
from companion.models import Game, Player, PlayerPhone
from companion.play import library, store
from companion.play.setup import default_switches
from companion.rules.arrivals import RESERVE
from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.lineup import named, sides_in_play
from companion.rules.missions import Entry, Mission
from companion.rules.pieces import Seat
from companion.rules.table import Table
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet
from companion.rulesets.fields import Chips, Choice, Toggle
from companion.rulesets.forms import ChipForm
from companion.views.access import form_page, game_or_404, phone, ruleset_or_404, sit_down
from companion.views.campaigns.common import book_or_404, page, refusals_on, sent
from companion.views.campaigns.identity import player_asking
from companion.views.errors import from_htmx
from companion.views.lineup import ONE_PHONE, OWN_PHONES
from companion.views.pilot_fields import NEW, PilotFields
from companion.views.pilots import PilotForm
from companion.views.setup import Occasion, arrange

ON_PAPER = "paper"
NOT_YOURS = (
    "This phone is neither player's at that table. If the draw has changed, the home page has your game. "
    "On a new phone, open your personal link first."
)


@dataclass(frozen=True)
class Match:
    """An open pairing, as one of its players comes to it."""

    book: Book
    meeting: Meeting
    me: Player
    opponent: Player

    @property
    def context(self) -> dict[str, Any]:
        return {"meeting": self.meeting, "opponent": self.opponent, "drawn": tonight.as_drawn(self.meeting)}


class PlayForm(ChipForm):
    """All that is left to choose. With `own_line_up`, the players also choose the aircraft."""

    def __init__(
        self,
        data: Mapping[str, Any],
        match: Match,
        ruleset: RuleSet,
        mission: Mission,
        charts: Charts,
        forces: Sequence[Entry],
        own_line_up: bool,
    ) -> None:
        self.match, self.ruleset, self.charts = match, ruleset, charts
        self.forces, self.own_line_up = forces, own_line_up
        self.sides = dict(zip(match.meeting.players, sides_in_play(mission, forces), strict=False))
        self.my_side, self.their_side = self.sides[match.me], self.sides[match.opponent]
        self.always_on = pilots.skill_switches(match.book.campaign, ruleset, mission)
        self.switches = [switch for switch in ruleset.switches_for(mission) if switch.key not in self.always_on]
        self.on = default_switches(ruleset, mission, charts)
        self.mine = PilotFields([match.me], ruleset.key)
        self.theirs = PilotFields([match.opponent], ruleset.key, f"{match.opponent}'s pilot", "their_pilot")
        super().__init__(data)

    def build(self) -> None:
        ways = [
            Choice(OWN_PHONES, "Own phones", "one each"),
            Choice(ONE_PHONE, "One phone", "keeps the score"),
            Choice(ON_PAPER, "Phone and paper", f"{self.match.opponent} on paper"),
        ]
        self.add("phones", Chips("How will you play?", ways, OWN_PHONES))
        for fields in (self.mine, self.theirs):
            [player] = fields.players
            fields.add_to(self, fields.last_flown or f"{NEW}{player.pk}", self.planes_of(player))
        for switch in self.switches:
            self.add(switch.key, Toggle(switch.title, switch.key in self.on, switch.help))

    def planes_of(self, player: Player) -> list[Choice]:
        """The planes to choose from, the usual one first; none while the line-up can change under the choice."""
        if self.own_line_up:
            return []
        types, side = self.charts[AIRCRAFT], self.sides[player].key
        own = [
            (number, entry)
            for number, entry in enumerate(named(self.forces, self.charts), 1)
            if entry.side == side and self.ruleset.crewed(types[entry.type])
        ]
        own.sort(key=lambda each: (bool(each[1].options.get(RESERVE)), bool(each[1].options.get("hidden"))))
        return [Choice(number, entry.name, types[entry.type].title) for number, entry in own]

    def clean(self) -> None:
        self.mine.check()
        self.theirs.check()

    def groups(self) -> dict[str, list[Any]]:
        """Return the fields under each of the page's headings."""
        lead = self.ruleset.lead_switch
        return {
            "lead": [self[switch.key] for switch in self.switches if switch.key == lead],
            "options": [self[each.key] for each in self.switches if not each.house_rule and each.key != lead],
            "house_rules": [self[switch.key] for switch in self.switches if switch.house_rule],
        }

    def opening(self, mission: Mission, forces: Sequence[Entry]) -> tonight.Opening:
        chosen, match = self.cleaned_data, self.match
        return tonight.Opening(
            ruleset=self.ruleset,
            mission=mission,
            forces=forces,
            switches=[switch.key for switch in self.switches if chosen[switch.key]],
            host=match.me.pk,
            picks={match.me.pk: self.mine.picked()[1], match.opponent.pk: self.theirs.picked()[1]},
            one_phone=chosen["phones"] == ONE_PHONE,
            opponent_on_paper=chosen["phones"] == ON_PAPER,
        )


@form_page
def play(request: HttpRequest, campaign_id: int, pairing_id: int, rules: str = "", key: str = "") -> HttpResponse:
    """Set the pairing's game up, or join it. `rules` and `key` name a mission that the players have chosen."""
    book = book_or_404(campaign_id)
    me, meeting = player_asking(request, book.campaign), schedule_of(book).meeting(pairing_id)
    if me is None:
        raise PermissionDenied(NOT_YOURS)
    if meeting is None:
        return _home(request, tonight.REDRAWN)
    if not meeting.has(me.pk):
        raise PermissionDenied(NOT_YOURS)
    opponent = meeting.against(me.pk)
    if opponent is None or tonight.why_closed(book, meeting):
        return _home(request, tonight.why_closed(book, meeting))
    match = Match(book, meeting, me, opponent)
    if meeting.game_id:
        if from_htmx(request):
            return _go(request, redirect("play", campaign_id, pairing_id))
        return _join(request, match, game_or_404(meeting.game_id))
    # A draft from before the draw changed is only drawn, or it would bar the way to the new game.
    if (
        request.method == "POST"
        and "preview" not in request.POST
        and request.POST.get("drawn") != tonight.as_drawn(meeting)
    ):
        return _home(request, tonight.REDRAWN)
    if request.method == "POST" and "joining" in request.POST:
        return _again(request, match, "That game has been deleted. Here is a new one.")
    return _set_up(request, match, rules, key)


def _go(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """A tap in the line-up would otherwise draw the other page in its place."""
    return HttpResponse(headers={"HX-Redirect": response["Location"]}) if from_htmx(request) else response


def _home(request: HttpRequest, warning: str) -> HttpResponse:
    messages.warning(request, warning)
    return _go(request, redirect("home"))


def _again(request: HttpRequest, match: Match, warning: str = "") -> HttpResponse:
    if warning:
        messages.warning(request, warning)
    return _go(request, redirect("play", match.book.campaign.pk, match.meeting.pairing.pk))


def _set_up(request: HttpRequest, match: Match, rules: str, key: str) -> HttpResponse:
    drawn = tonight.mission_of(match.meeting)
    if drawn and rules:
        return _again(request, match)
    if not drawn and not rules:
        return _again(request, match) if request.method == "POST" else _choose(request, match)
    ruleset = drawn[0] if drawn else ruleset_or_404(rules)
    found = drawn[1] if drawn else library.find(ruleset, key)
    if found is None or len(found.sides) < 2:
        return _again(request, match, "That mission can no longer be played. Choose another.")
    # In a free game, a third side would have nobody to fly it.
    mission = replace(found, sides=found.sides[:2]) if found.free else found
    own_line_up = mission.free or not (drawn or mission.forces_fixed)

    def start(forces: list[Entry], form: PlayForm) -> HttpResponse:
        return _start(request, match, form.opening(mission, forces if own_line_up else mission.forces))

    occasion: Occasion[PlayForm] = Occasion(
        template="campaigns/league/play.html",
        form=lambda charts, forces: PlayForm(request.POST, match, ruleset, mission, charts, forces, own_line_up),
        start=start,
        context={**match.context, "campaign": match.book.campaign, "chosen": not drawn},
    )
    return arrange(request, ruleset, mission, occasion)


def _choose(request: HttpRequest, match: Match) -> HttpResponse:
    games = []
    kept = [stored for stored in library.kept() if stored.sound]
    for ruleset in RULESETS.values():
        missions = [*(library.mission_of(each) for each in kept if each.rules == ruleset.key), *ruleset.missions]
        games.append((ruleset, [mission for mission in missions if len(mission.sides) > 1]))
    return page(request, "league/choose_mission", match.book.campaign, games=games, **match.context)


def _start(request: HttpRequest, match: Match, opening: tonight.Opening) -> HttpResponse:
    try:
        game, is_new = tonight.open_game(match.book.campaign, match.meeting, opening)
    except tonight.Overtaken as overtaken:
        return _home(request, str(overtaken))
    if not is_new:
        return _join(request, match, game)
    return sit_down(request, game, game.seats.get(host=True).number, with_key=True)


def _join(request: HttpRequest, match: Match, game: Game) -> HttpResponse:
    """The player's way into a game that exists. A form that was meant to start it joins it, with the same pilot."""
    table, digest = store.load(game), phone(request)
    side = table.sides[match.meeting.players.index(match.me)].key
    seat = tonight.seat_for(table, side)
    holders = set(game.phones.filter(seat__number=seat.number).values_list("digest", flat=True))
    if digest in holders:
        return redirect(game)
    if seat.scorekeeper and _is_opponents(match, holders):
        messages.info(request, f"{match.opponent} is keeping the score on one phone. You can watch it here.")
        return redirect(game)
    form = _pilot_form(request, match, game, table, seat, side)
    if "preview" not in request.POST and sent(request, form):
        with refusals_on(form):
            if isinstance(form, PilotForm):
                pilots.fly(game.id, match.me, seat.number, side, form.pilot_fields.picked()[1])
            if "joining" not in request.POST:
                messages.info(request, "The game had already been started, so you have joined it as it is.")
            return sit_down(request, game, seat.number, with_key=True)
    context = {"form": form, "game": game, "side": table.side_title(side), "seat": seat, "elsewhere": bool(holders)}
    return page(request, "league/join", match.book.campaign, **context, **match.context)


def _is_opponents(match: Match, holders: set[str]) -> bool:
    return PlayerPhone.objects.filter(enrolment__player=match.opponent, digest__in=holders).exists()


def _pilot_form(request: HttpRequest, match: Match, game: Game, table: Table, seat: Seat, side: str) -> ChipForm:
    planes = pilots.planes_for(game.rules, table, seat.number, side)
    if not planes or seat.taken or not pilots.may_change(game):
        return ChipForm({})
    data = request.POST.copy()
    if "joining" not in data:
        # The form was for a game that may have had other planes.
        data.pop("pilot_plane", None)
    return PilotForm(data, game.id, PilotFields([match.me], game.rules), planes)


urlpatterns = [
    path("campaigns/<int:campaign_id>/play/<int:pairing_id>/", play, name="play"),
    path("campaigns/<int:campaign_id>/play/<int:pairing_id>/<slug:rules>/<slug:key>/", play, name="play-mission"),
]
