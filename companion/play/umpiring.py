"""Calling time for the umpire, whose own phone may be asleep."""

from companion.play import store
from companion.play.clock import follow, seconds_left
from companion.play.perform import Command, perform
from companion.play.writing import writing
from companion.rules.clock import TIME_UP, is_running


def call_time_if_due(game_id: str) -> None:
    with writing():
        game = store.find_game(game_id, lock=True)
        # Every phone at the table asks at about the same time.
        if seconds_left(game.clock_ends):
            return
        table = store.load(game)
        if table.umpire and is_running(table):
            perform(game_id, table.umpire.number, Command(TIME_UP))
        else:
            # A change of seats has interrupted the plotting, as when the bandit needs the radar set up.
            follow(game, table, table)
