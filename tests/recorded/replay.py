"""Plays recorded games again through the engine alone.

`python -m tests.recorded.replay GAME` does so for one of the five with Django out of reach, and prints their number.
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
from tests.recorded import state

FILES = sorted(Path(__file__).parent.glob("*.jsonl.gz"))


@cache
def recordings(rules):
    games = (json.loads(line) for file in FILES for line in gzip.decompress(file.read_bytes()).splitlines())
    return [game for game in games if game["rules"] == rules]


def replay(game, mission=None):
    """Yields the table at the start and after each step, having checked it and the dice against the recording."""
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
        table = engine.step(table, seat, engine.Command(action, plane, choices, force), dice)
        assert {roll.name: roll.result for roll in dice.rolls} == rolls, f"{name} rolls differently in step {number}."
        assert state.fingerprint(table) == after, f"{name} differs after step {number}: {action} {choices}."
        yield table
    assert state.result(table) == game["result"], f"{name} ends differently."


if __name__ == "__main__":
    print(len([list(replay(game))[-1] for game in recordings(sys.argv[1])]))
