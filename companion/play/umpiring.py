"""Calling time for the umpire, whose own phone may be asleep."""

from companion.play import store
from companion.play.clock import seconds_left
from companion.play.perform import Command, perform
from companion.play.writing import writing
from companion.rules.clock import TIME_UP


def call_time_if_due(game_id: str) -> None:
    with writing():
        game = store.find_game(game_id, lock=True)
        # Every phone at the table asks at about the same time.
        if seconds_left(game.clock_ends):
            return
        umpire = store.load(game).umpire
        assert umpire is not None
        perform(game_id, umpire.number, Command(TIME_UP))
