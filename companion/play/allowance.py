"""How many games may be started, so that no phone can bury the club's own or fill its disk."""

from datetime import timedelta

from django.utils import timezone

from companion.models import Game
from companion.rules.refusals import Refusal

# In any 24 hours. The club's limit is for a phone that throws its cookie away.
MOST_FOR_A_PHONE, MOST_FOR_THE_CLUB = 50, 1000


def check_room_for_a_game(digest: str) -> None:
    """Raise Refusal if the phone with that digest may start no more games for now."""
    recent = Game.objects.filter(started__gt=timezone.now() - timedelta(days=1))
    if recent.filter(phones__digest=digest).count() >= MOST_FOR_A_PHONE:
        raise Refusal(
            f"This phone has {MOST_FOR_A_PHONE} games from the last 24 hours, which is the limit. "
            "Delete one under All your games on the home page, or start this on another phone."
        )
    if recent.count() >= MOST_FOR_THE_CLUB:
        raise Refusal(
            f"The club has {MOST_FOR_THE_CLUB:,} games from the last 24 hours, which is the limit. "
            "An organiser can still start one."
        )
