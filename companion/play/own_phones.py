"""Moving a stored game from one phone to the players' own."""

import time
from collections.abc import Sequence

from companion import models
from companion.play import log, store
from companion.play.rows import changes_between
from companion.play.writing import writing
from companion.rules import own_phones
from companion.rules.lineup import umpire_notice
from companion.rules.pieces import Seat
from companion.rules.table import NO_NEW_PLANES


def move_to_own_phones(
    game_id: str, seats: Sequence[Seat], this_turn: bool = True, no_new_planes: bool = False
) -> None:
    """Give the game these seats, with the scorekeeper's phone in the host's. Raises Refusal."""
    with writing():
        game = store.find_game(game_id, lock=True)
        before = store.load(game)
        after = own_phones.move(before, seats, this_turn)
        if no_new_planes:
            after = after.note(NO_NEW_PLANES)
        host, *others = after.seats
        game.seats.update(side=host.side, name=host.name, seen=int(time.time()))
        models.Seat.objects.bulk_create(models.Seat(game=game, **seat._asdict()) for seat in others)
        store.write(game, changes_between(before, after))
        when = f" from turn {after.turn + 1}" if after.scorekeeper else ""
        log.notice(game, after, f"The game moves to own phones{when}. {umpire_notice(after.seats)}".strip())
