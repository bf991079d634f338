"""What a place promises for the turn after: the best that a plane could expect from it, by the game's own charts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from companion.rules.topgun.bandit.grids import packed
from companion.rules.topgun.bandit.moves import Move
from companion.rules.topgun.positions.hexes import Offset, turned

# A target's offset on the firer's charts, and how far it is turned from the firer.
Place = tuple[Offset, int]


def a_turn_earlier(shots: Mapping[Place, float], moves: Sequence[Move]) -> dict[int, float]:
    """By packed place: the firer's best move's worth, on average over the target's. Moves start facing north."""
    average = _before_the_targets_move(shots, moves)
    best: dict[int, float] = {}
    for turn in range(6):
        swung = [(packed(turned(offset, turn), facing + turn), worth) for (offset, facing), worth in average.items()]
        for step in {packed((move.east, move.north)) for move in moves if move.facing == turn}:
            for place, worth in swung:
                if worth > best.get(place + step, 0.0):
                    best[place + step] = worth
    return best


def _before_the_targets_move(shots: Mapping[Place, float], moves: Sequence[Move]) -> dict[Place, float]:
    average: dict[Place, float] = defaultdict(float)
    for move in moves:
        steps = [turned((move.east, move.north), facing) for facing in range(6)]
        for ((right, ahead), facing), worth in shots.items():
            before = (facing - move.facing) % 6
            average[(right - steps[before][0], ahead - steps[before][1]), before] += worth / len(moves)
    return average
