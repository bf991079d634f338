"""Who meets whom: the Swiss system and the round robin, over plain values."""

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

FIRST, SECOND = 1, -1
# Stands for nobody in a matching. No player has this id.
_BYE = -1
_LOTS = 100


class Pair(NamedTuple):
    """Two players' ids. `player` takes the first side, and with no opponent has a bye."""

    player: int
    opponent: int | None


@dataclass(frozen=True)
class Entrant:
    id: int
    points: int = 0
    team: str = ""
    byes: int = 0
    # FIRST or SECOND for each of their pairings, in order.
    sides: tuple[int, ...] = ()
    # By an opponent's id: how often they were drawn together, and how often they have played, drawn or not.
    drawn_with: Mapping[int, int] = field(default_factory=dict)
    played: Mapping[int, int] = field(default_factory=dict)


def swiss(entrants: Sequence[Entrant], seed: str) -> list[Pair]:
    """The next round, with the leaders' table first and any bye last. The seed draws lots among equal rounds.

    Only those with the fewest byes can have one. Within that, no aim of `_Cost` gives way to a later one.
    """
    lots = random.Random(seed)
    costs = {(one.id, other.id): _cost(one, other, lots) for one, other in combinations(entrants, 2)}
    if len(entrants) % 2:
        fewest = min(entrant.byes for entrant in entrants)
        lowest = min(entrant.points for entrant in entrants)
        for entrant in entrants:
            if entrant.byes == fewest:
                costs[entrant.id, _BYE] = _cost_of_bye(entrant, lowest, lots)
    by_id = {entrant.id: entrant for entrant in entrants}
    matched = _matching(_weights(costs, tables=len(entrants)))
    games = [(by_id[one], by_id[other]) for one, other in matched if one != _BYE]
    games.sort(key=lambda game: (-max(game[0].points, game[1].points), -game[0].points - game[1].points))
    byes = [Pair(other, None) for one, other in matched if one == _BYE]
    return [*(_seated(one, other) for one, other in games), *byes]


class _Cost(NamedTuple):
    """What is wrong with a pairing, the gravest first."""

    drawn_before: int = 0
    played_before: int = 0
    same_team: int = 0
    # The points by which the bye misses the bottom of the table.
    undeserved_bye: int = 0
    # Squared, so that two small gaps beat one large one.
    gap_in_points: int = 0
    same_side_again: int = 0
    # Somebody who has just joined has come to play.
    bye_for_a_newcomer: int = 0
    lot: int = 0


def _cost(one: Entrant, other: Entrant, lots: random.Random) -> _Cost:
    return _Cost(
        drawn_before=one.drawn_with.get(other.id, 0),
        played_before=one.played.get(other.id, 0),
        same_team=bool(one.team) and one.team == other.team,
        gap_in_points=(one.points - other.points) ** 2,
        same_side_again=min(_repeats(one, other), _repeats(other, one)),
        lot=lots.randrange(_LOTS),
    )


def _cost_of_bye(entrant: Entrant, lowest: int, lots: random.Random) -> _Cost:
    return _Cost(
        undeserved_bye=entrant.points - lowest, bye_for_a_newcomer=not entrant.sides, lot=lots.randrange(_LOTS)
    )


def _weights(costs: Mapping[tuple[int, int], _Cost], tables: int) -> dict[tuple[int, int], int]:
    """One number for each pair, in which a point of any aim outweighs the later aims at all the tables together."""
    bases = [max(column) * tables + 1 for column in zip(*costs.values(), strict=True)]
    totals = {}
    for pair, cost in costs.items():
        total = 0
        for base, part in zip(bases, cost, strict=True):
            total = total * base + part
        totals[pair] = total
    worst = max(totals.values())
    return {pair: worst + 1 - total for pair, total in totals.items()}


def _matching(weights: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many pairs as can be made, and of those the heaviest. Each has its lower id first."""
    import networkx  # large, and not needed for play

    graph = networkx.Graph()
    graph.add_weighted_edges_from((one, other, weight) for (one, other), weight in weights.items())
    return sorted((min(pair), max(pair)) for pair in networkx.max_weight_matching(graph, maxcardinality=True))


def _repeats(first: Entrant, second: Entrant) -> int:
    """How many of the two would have the side that they had last time."""
    return (first.sides[-1:] == (FIRST,)) + (second.sides[-1:] == (SECOND,))


def _seated(one: Entrant, other: Entrant) -> Pair:
    """The pair with its sides alternating or, where both had the same, the first for whoever has had it less."""
    if (_repeats(one, other), sum(one.sides)) <= (_repeats(other, one), sum(other.sides)):
        return Pair(one.id, other.id)
    return Pair(other.id, one.id)


def round_robin(entrants: Sequence[Entrant]) -> list[list[Pair]]:
    """Rounds in which every two meet who have not been drawn together yet. Whoever rests in one has a bye."""
    owed = [(one.id, other.id) for one, other in combinations(entrants, 2) if other.id not in one.drawn_with]
    if len(owed) == len(entrants) * (len(entrants) - 1) // 2:
        return _circle([entrant.id for entrant in entrants])
    return _catching_up(entrants, owed)


def _circle(players: Sequence[int]) -> list[list[Pair]]:
    """The circle method. Nobody has one side twice running more than once."""
    turning = list(players)
    fixed = None if len(turning) % 2 else turning.pop()
    rounds = []
    for start, player in enumerate(turning):
        pairs = []
        for step in range(1, len(turning) // 2 + 1):
            ahead, behind = turning[(start + step) % len(turning)], turning[start - step]
            pairs.append(Pair(ahead, behind) if step % 2 else Pair(behind, ahead))
        pairs.append(Pair(fixed, player) if fixed is not None and start % 2 else Pair(player, fixed))
        rounds.append(pairs)
    return rounds


def _catching_up(entrants: Sequence[Entrant], owed: Collection[tuple[int, int]]) -> list[list[Pair]]:
    """Each round is as full as it can be, and first serves those with most left to play, such as a late joiner."""
    by_id = {entrant.id: entrant for entrant in entrants}
    left = {(min(pair), max(pair)) for pair in owed}
    rounds = []
    while left:
        to_play = Counter(player for pair in left for player in pair)
        matched = _matching({(one, other): to_play[one] + to_play[other] for one, other in sorted(left)})
        left -= set(matched)
        pairs = [_seated(by_id[one], by_id[other]) for one, other in matched]
        for pair in pairs:
            for number, side in zip(pair, (FIRST, SECOND), strict=True):
                if number is not None:
                    by_id[number] = Entrant(number, sides=(*by_id[number].sides, side))
        playing = {player for pair in matched for player in pair}
        rounds.append([*pairs, *(Pair(number, None) for number in by_id if number not in playing)])
    return rounds
