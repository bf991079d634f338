"""Plays recorded games again through the engine alone.

`python -m tests.recorded.replay GAME` does so for one of the five with Django out of reach, and prints the
missions of which a game replays to its end.
"""

import gzip
import json
import sys
from functools import cache
from pathlib import Path

if __name__ == "__main__":
    # Python then refuses to import it.
    sys.modules["django"] = None

from companion.rules import engine
from companion.rules.missions import Entry
from companion.rules.pieces import Seat
from companion.rules.refusals import Refusal
from tests.recorded import mended, state

FILES = sorted(Path(__file__).parent.glob("*.jsonl.gz"))


@cache
def recordings(rules):
    games = (json.loads(line) for file in FILES for line in gzip.decompress(file.read_bytes()).splitlines())
    return [game for game in games if game["rules"] == rules]


def replay(game, mission=None):
    """Yields the table at the start and after each step, as far as it and the dice agree with the recording.

    Only a mended fault may part them.
    """
    table = engine.start(
        game["rules"],
        mission or game["mission"],
        forces=game["forces"] and [Entry(**entry) for entry in game["forces"]],
        seats=[Seat(*seat) for seat in game["seats"]],
        switches=game["switches"],
    )
    name = f"{game['rules']} {game['mission']}, {game['way']}"
    assert state.fingerprint(table) == game["start"], f"{name} starts differently."
    yield table
    dice = engine.Dice(secret=game["secret"])
    for number, (seat, action, plane, choices, force, rolls, after) in enumerate(game["steps"], 1):
        try:
            played = engine.step(table, seat, engine.Command(action, plane, choices, force), dice)
            same = {roll.name: roll.result for roll in dice.rolls} == rolls and state.fingerprint(played) == after
        except Refusal:
            same = False
        if not same:
            fault = mended.fault_at(game["rules"], table, seat, action, choices)
            assert fault, f"{name} differs in step {number}: {action} {choices}."
            return
        table = played
        yield table
    assert state.result(table) == game["result"], f"{name} ends differently."


def played_out(game):
    """Whether it replays to its end."""
    return list(replay(game))[-1].over


if __name__ == "__main__":
    print(*sorted({game["mission"] for game in recordings(sys.argv[1]) if played_out(game)}))
