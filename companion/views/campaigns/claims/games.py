"""Offering a game that was played on phones to its campaign."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from companion.ledger import posting
from companion.ledger.claims import cases, reporting
from companion.ledger.claims.offers import Offer, Place, offers_by, settled_from_paper
from companion.ledger.claims.versions import parties_of, verdict_of
from companion.ledger.posting import Crew
from companion.ledger.records import Book
from companion.ledger.shelf import shared_book
from companion.models import Player
from companion.play import store
from companion.rules.alphabet import dictionary_order
from companion.rules.refusals import Refusal
from companion.rulesets.fields import Chips, Choice
from companion.rulesets.forms import ChipForm
from companion.views.access import form_page, game_or_404
from companion.views.campaigns.claims.common import asking_if_another, is_another_game, say_what_came_of
from companion.views.campaigns.common import page, refusals_on, sent
from companion.views.campaigns.identity import players_asking

NOBODY = 0
NOT_IN_IT = (
    "Only a player who flew in this game can report it, on a phone that has opened their personal link. "
    "An organiser can post it instead."
)


class OfferForm(ChipForm):
    """It asks only who flew where no personal link has said."""

    def __init__(self, data: Mapping[str, Any], book: Book, offer: Offer, me: Player) -> None:
        self.book, self.offer, self.me = book, offer, me
        super().__init__(data)

    def build(self) -> None:
        members = (each for each in self.book.players.values() if each.pk in self.book.enrolments or each.team)
        others = sorted((each for each in members if each != self.me), key=lambda each: dictionary_order(each.name))
        for place in self.offer.unknown:
            fliers = [Choice(each.pk, "I did" if each == self.me else each.name) for each in (self.me, *others)]
            choices = [choice for choice in fliers if self._could_be(self.book.players[choice.value], place)]
            field = Chips(self._question(place), [*choices, Choice(NOBODY, "A guest")])
            field.error_messages["required"] = "Tap who it was."
            self.add(f"flew_{place.key}", field)

    def _could_be(self, player: Player, place: Place) -> bool:
        return self.offer.sides.get(player.name, place.side) == place.side

    def _question(self, place: Place) -> str:
        if place.is_whole_side:
            return f"Who flew for {place.side}?"
        return f"Who flew {', '.join(plane.name for plane in place.planes)} for {place.side}?"

    def crews(self) -> dict[int, Crew]:
        """Who flew each plane. Raises Refusal."""
        names: dict[str, str] = {}
        sides: dict[str, str] = {}
        for place in self.offer.unknown:
            chosen = self.cleaned_data[f"flew_{place.key}"]
            names[place.key] = name = "" if chosen == NOBODY else self.book.players[chosen].name
            if name and sides.setdefault(name, place.side) != place.side:
                raise Refusal(f"{name} cannot have flown for both {sides[name]} and {place.side}.")
        return self.offer.crews(names)


@form_page
def report_game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(game_id)
    table = store.load(game)
    offers = offers_by(players_asking(request), game, table)
    if not offers:
        raise PermissionDenied(NOT_IN_IT)
    if game.posted or not game.over:
        return redirect("post", game.id)
    # The form names its campaign, since the likeliest may have changed since it was drawn.
    wanted = request.POST.get("campaign") or request.GET.get("campaign")
    player, offer = next((each for each in offers if str(each[1].campaign.pk) == wanted), offers[0])
    if wanted and str(offer.campaign.pk) != wanted:
        messages.warning(request, f"This game can now be reported only to {offer.campaign.name}.")
        return redirect("report-game", game.id)
    book = shared_book(offer.campaign)
    if result := settled_from_paper(book).get(game.id):
        messages.info(request, "This game is in the ledger already. If its result is wrong, tell an organiser.")
        return redirect("result", book.campaign.pk, result.id)
    case = next((case for case in cases.waiting_in(book) if case.claim.game_id == game.id), None)
    is_correcting = case and "again" in request.GET and case.version_of(player)
    if case and case.has(player) and not (case.is_stale or is_correcting or request.method == "POST"):
        return redirect(case.url)
    form, cautions = OfferForm(request.POST, book, offer, player), None
    if sent(request, form):
        with refusals_on(form):
            try:
                stamp, another = request.POST.get("stamp", ""), is_another_game(request)
                reported = reporting.report_game(book.campaign, player.pk, game.id, form.crews(), stamp, another)
                return say_what_came_of(request, reported)
            except reporting.MayBeCounted as doubt:
                cautions = asking_if_another(doubt)
    so_far = posting.as_played(book.campaign, game, offer.known)
    context = {
        "game": {"id": game.id, "title": game.title, "stamp": game.stamp},
        "verdict": verdict_of(so_far),
        "parties": parties_of(so_far),
        "elsewhere": [other.campaign for _, other in offers if other is not offer],
    }
    return page(request, "claims/offer", book.campaign, form=form, cautions=cautions, **context)


urlpatterns = [path("games/<slug:game_id>/report/", report_game, name="report-game")]
