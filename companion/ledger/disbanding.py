"""Deleting a campaign of any size, a moment at a time."""

import time

from companion.ledger.batches import LONGEST_PAUSE
from companion.ledger.staging import clear_all, discard, import_turn, lock_campaign
from companion.models import Assignment, Campaign, Enrolment, Game, PilotAlias, PlayerAlias, TableName, WriteUp
from companion.play import log, store
from companion.play.writing import writing

# Each game's phones are told, which takes some milliseconds.
GAMES_IN_A_WRITE = 5


def delete_campaign(campaign: Campaign) -> None:
    """Delete a campaign and its results. Its posted games are kept, and can be posted elsewhere.

    If this is killed, the campaign is either gone or has all its results, though some may have lost their games.
    """
    with import_turn():
        while not _take_a_step(campaign):
            # A writer in another process has to find the lock free when it next looks.
            time.sleep(LONGEST_PAUSE)
        clear_all()


def _take_a_step(campaign: Campaign) -> bool:
    """Let a few posted games go. With the last of them, hide the campaign and return True."""
    with writing():
        locked = lock_campaign(campaign)
        posted = list(locked.results.exclude(game=None).values_list("game", flat=True)[: GAMES_IN_A_WRITE + 1])
        for game_id in posted[:GAMES_IN_A_WRITE]:
            if (game := store.find_game(game_id, lock=True)).posted:
                set_posted(game, False, f"Out of the ledger: {locked.name} was deleted.")
            locked.results.filter(game=game_id).update(game=None)
        if len(posted) > GAMES_IN_A_WRITE:
            return False
        # These few would be left pointing at hidden rows.
        locked.fixtures.all().delete()
        locked.claims.all().delete()
        locked.rounds.all().delete()
        Enrolment.objects.filter(player__campaign=locked).delete()
        Assignment.objects.filter(player__campaign=locked).delete()
        TableName.objects.filter(result__campaign=locked).delete()
        WriteUp.objects.filter(result__campaign=locked).delete()
        PlayerAlias.objects.filter(player__campaign=locked).delete()
        PilotAlias.objects.filter(pilot__player__campaign=locked).delete()
        discard(locked)
    return True


def set_posted(game: Game, posted: bool, notice: str) -> None:
    """Close a locked game to change, or open it, and tell its phones."""
    game.posted = posted
    game.save(update_fields=["posted"])
    log.notice(game, store.load(game), notice)
