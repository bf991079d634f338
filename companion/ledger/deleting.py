"""Deleting a game, which must leave no campaign waiting for it."""

from contextlib import nullcontext

from django.db.models import Exists, OuterRef, Q

from companion.ledger import posting, recording
from companion.ledger.campaigns import changing
from companion.ledger.kinds.base import SEASON
from companion.ledger.settling import settle
from companion.models import Claim, Fixture, Game, LedgerEntry, Pairing, Result
from companion.play import log, news, store
from companion.play.writing import writing
from companion.rules.refusals import Refusal


def belongs_to_a_campaign() -> Q:
    """The games that are paired, reported, in the ledger or a campaign's mission. A player's pilot binds none."""
    game = OuterRef("pk")
    missions = Fixture.objects.filter(game=game, campaign__isnull=False).exclude(
        campaign__kind=SEASON.key, campaign__plan=""
    )
    paired, reported, posted = (Exists(model.objects.filter(game=game)) for model in (Pairing, Claim, Result))
    return Q(Exists(missions) | paired | reported | posted)


def why_kept(game: Game, by_organiser: bool) -> str:
    """Why the game cannot be deleted, or an empty string if it can."""
    if game.posted:
        return "This game is in the ledger, so it cannot be deleted. An organiser would have to reopen it first."
    is_bound = not by_organiser and Game.objects.filter(belongs_to_a_campaign(), pk=game.id).exists()
    if is_bound and (campaign := posting.campaign_of(game.id)):
        return f"This game belongs to {campaign.name}, so only an organiser can delete it."
    return ""


def delete_game(game_id: str, organiser: str = "") -> None:
    """Delete a game for its host, or for the organiser named. Raises Refusal, or Game.DoesNotExist."""
    campaign = posting.campaign_of(game_id)
    with changing(campaign) if campaign else nullcontext(), writing():
        game = store.find_game(game_id, lock=True)
        if reason := why_kept(game, by_organiser=bool(organiser)):
            raise Refusal(reason)
        result = posting.result_of(game_id)
        if result and result.state == Result.State.REOPENED:
            signature = recording.Signature(organiser, "Its game was deleted.")
            recording.set_state(result, Result.State.VOID, LedgerEntry.Kind.VOIDED, signature)
        for earlier_id in Game.objects.filter(rematch=game_id).values_list("id", flat=True):
            earlier = store.find_game(earlier_id, lock=True)
            log.notice(earlier, store.load(earlier), "The rematch was deleted.")
        game.delete()
        if campaign:
            campaign.refresh_from_db()
            settle(campaign)
        news.tell(game_id)
