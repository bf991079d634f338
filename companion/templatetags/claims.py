"""What home, the debrief and the club's pages show of players' reports."""

import datetime
from typing import Any, NamedTuple

from django import template
from django.template import Context
from django.utils import timezone

from companion.ledger.claims import cases, queue
from companion.ledger.claims.offers import offers_by, settled_from_paper
from companion.ledger.kinds import kind_of
from companion.ledger.records import Book
from companion.models import Campaign, Claim, Game, Player
from companion.play import store
from companion.views.access import is_organiser
from companion.views.campaigns.identity import players_asking
from companion.views.tonight_cards import Card

register = template.Library()
GAMES_OFFERED, OFFERED_FOR = 3, datetime.timedelta(days=1)


class Button(NamedTuple):
    label: str
    is_due: bool = False


@register.inclusion_tag("campaigns/claims/on_home.html")
def reports_of(book: Book, player: Player) -> dict[str, Any]:
    """The player's waiting reports, each with the version that one tap would confirm."""
    own = (case for case in cases.waiting_in(book) if case.has(player))
    rows = [(case, None if case.is_disputed else case.confirmable_by(player)) for case in own]
    return {"campaign": book.campaign, "rows": sorted(rows, key=lambda row: row[1] is None)}


@register.inclusion_tag("campaigns/claims/ways.html")
def ways_to_report(card: Card) -> dict[str, Any]:
    """The card's buttons for a paper game, and for the player's other finished games."""
    book, player = card.book, card.player
    dealt = book.campaign.fixtures.filter(assignments__player=player).values("game")
    finished = queue.unposted().filter(pk__in=dealt).exclude(pk=card.game.pk if card.game else None)
    context: dict[str, Any] = {"campaign": book.campaign}
    if progress := kind_of(book.campaign).progress(book):
        stage = progress.next.number if progress.next and player.team else 0
        context["mission"] = stage and not book.campaign.claims.filter(stage=stage).exists()
    else:
        # Not every game with one's own pilot is meant for the ledger, so those are offered for a short while only.
        finished = finished.filter(started__gt=timezone.now() - OFFERED_FOR).exclude(pk__in=settled_from_paper(book))
        context["meeting"] = None if card.game and card.game.over else card.meeting
        context["friendly"] = len(book.enrolments) > 1 and not card.dropped_out
    return context | {"finished": list(finished.values("id", "title")[:GAMES_OFFERED])}


@register.simple_tag(takes_context=True)
def report_button(context: Context, game_id: str) -> Button | None:
    """The debrief's button, if this phone is that of a player in the game."""
    players = players_asking(context["request"])
    game = Game.objects.defer("frozen").filter(pk=game_id).first() if players else None
    if game is None:
        return None
    for player, offer in offers_by(players, game, store.load(game)):
        claims = Claim.objects.filter(campaign=offer.campaign)
        case = next((case for case in cases.read_cases(claims) if case.claim.game_id == game_id), None)
        if case is None or case.is_stale:
            return Button("Report the result", is_due=True)
        if case.is_closed:
            return None
        if case.is_disputed:
            return Button("The result is disputed")
        return (
            Button("Confirm the result", is_due=True)
            if case.confirmable_by(player)
            else Button("Reported, and waiting")
        )
    return None


@register.simple_tag(takes_context=True)
def queue_tally(context: Context) -> queue.Tally | None:
    """What waits for an organiser. A club with no campaign has nowhere to post a game, and is not reminded to."""
    return queue.tally() if is_organiser(context["request"]) and Campaign.objects.exists() else None
