"""The process that flies a test flight's games, at the lowest priority. It ends the moment standard input closes."""

import os
import signal
import sys
import threading
from pathlib import Path

from companion.rules import story
from companion.rules.refusals import Refusal
from companion.rules.simulation import LAST_TURN
from companion.rules.view import view_for
from companion.test_flights.logbook import Logbook, Orders, Sample
from companion.test_flights.tally import Ending

LOWEST_PRIORITY = 19


def fly(logbook: Logbook) -> None:
    """Fly the games that the logbook still lacks."""
    orders, so_far = logbook.orders, logbook.tally()
    assert orders
    decided = so_far.decided > 0
    for game in range(so_far.games, orders.games):
        try:
            ending = Ending.of(orders.plan.fly(orders.seed, game))
        except Refusal as refused:
            logbook.note_trouble(f"The bandit could not fly game {game + 1}: {refused}")
            return
        if game == 0 or (ending.winner and not decided):
            logbook.keep_sample(_sample(orders, game))
        decided = decided or bool(ending.winner)
        logbook.add(ending)


def _sample(orders: Orders, game: int) -> Sample:
    end = view_for(orders.plan.fly(orders.seed, game, history=True), None)
    replay = orders.plan.ruleset.replay
    ending = story.verdict(end) if end.over else f"It was still going after turn {LAST_TURN}, and counts as a draw."
    return Sample(game, ending, replay.scenes(end) if replay else ())


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(LOWEST_PRIORITY)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    fly(Logbook(Path(sys.argv[1])))


if __name__ == "__main__":
    main()
