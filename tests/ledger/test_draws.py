"""The rules of a draw, for any number of players and any results."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

import networkx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.ledger.league.draws import FIRST, SECOND, Entrant, round_robin, swiss
from companion.ledger.league.rounds import usual_rounds


def after(entrants, pairs, luck):
    """The entrants once a round has been played, with results as luck gives them."""
    by_id = {entrant.id: entrant for entrant in entrants}
    for player, opponent in pairs:
        if opponent is None:
            by_id[player] = replace(by_id[player], points=by_id[player].points + 3, byes=by_id[player].byes + 1)
            continue
        won, lost = luck.choice([(3, 0), (0, 3), (3, 0), (0, 3), (1, 1)])
        for one, other, side, points in ((player, opponent, FIRST, won), (opponent, player, SECOND, lost)):
            before = by_id[one]
            met = Counter(before.drawn_with) + Counter([other])
            by_id[one] = replace(before, points=before.points + points, sides=(*before.sides, side), drawn_with=met)
    return list(by_id.values())


def could_avoid_rematches(entrants):
    graph = networkx.Graph(
        (one.id, other.id) for one, other in combinations(entrants, 2) if other.id not in one.drawn_with
    )
    if len(entrants) % 2:
        fewest = min(entrant.byes for entrant in entrants)
        graph.add_edges_from((entrant.id, "bye") for entrant in entrants if entrant.byes == fewest)
    return 2 * len(networkx.max_weight_matching(graph, maxcardinality=True)) >= len(entrants)


def every_round(ids):
    """Each way of pairing these players, written without a matching."""
    if not ids:
        yield []
        return
    if len(ids) % 2:
        for resting in ids:
            yield from ([*rest, (resting, None)] for rest in every_round([each for each in ids if each != resting]))
        return
    for other in ids[1:]:
        yield from ([(ids[0], other), *rest] for rest in every_round([each for each in ids[1:] if each != other]))


def field_of(players):
    return [Entrant(number) for number in range(1, players + 1)]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(players=st.integers(2, 64), seed=st.integers(0, 1000), comings_and_goings=st.booleans())
@example(players=2, seed=0, comings_and_goings=False)
@example(players=3, seed=0, comings_and_goings=False)
@example(players=63, seed=0, comings_and_goings=True)
@example(players=64, seed=0, comings_and_goings=False)
def test_swiss_rounds_keep_their_rules(players, seed, comings_and_goings):
    luck, entrants = random.Random(seed), field_of(players)
    for number in range(usual_rounds(players) + (3 if players < 12 else 0)):
        by_id = {entrant.id: entrant for entrant in entrants}
        pairs = swiss(entrants, f"{seed} {number}")

        assert sorted(player for pair in pairs for player in pair if player) == sorted(by_id)
        byes = [by_id[player] for player, opponent in pairs if opponent is None]
        assert [bye.byes for bye in byes] == [min(entrant.byes for entrant in entrants)] * (len(entrants) % 2)
        games = [(by_id[player], by_id[opponent]) for player, opponent in pairs if opponent]
        if any(other.id in one.drawn_with for one, other in games):
            assert not could_avoid_rematches(entrants)
        for one, other in games:
            if one.sides and other.sides and one.sides[-1] != other.sides[-1]:
                assert one.sides[-1] == SECOND
        for (a, b), (c, d) in combinations(games, 2):
            for one, other in ((c, d), (d, c)):
                if one.id not in a.drawn_with and other.id not in b.drawn_with:
                    swapped = (a.points - one.points) ** 2 + (b.points - other.points) ** 2
                    assert swapped >= (a.points - b.points) ** 2 + (c.points - d.points) ** 2

        entrants = after(entrants, pairs, luck)
        if comings_and_goings and number % 2 and len(entrants) > 2:
            entrants.remove(luck.choice(entrants))
        elif comings_and_goings:
            entrants.append(Entrant(100 + number))


@pytest.mark.parametrize("players", range(2, 9))
def test_no_other_round_has_fewer_rematches_or_closer_scores(players):
    luck, entrants = random.Random(players), field_of(players)
    for number in range(players + 1):
        by_id = {entrant.id: entrant for entrant in entrants}

        def faults(pairs, by_id=by_id):
            games = [(by_id[one], by_id[other]) for one, other in pairs if other]
            byes = [by_id[one] for one, other in pairs if not other]
            return (
                sum(bye.byes for bye in byes),
                sum(one.drawn_with.get(other.id, 0) for one, other in games),
                sum(bye.points for bye in byes),
                sum((one.points - other.points) ** 2 for one, other in games),
            )

        pairs = swiss(entrants, str(number))
        assert faults(pairs) == min(map(faults, every_round(list(by_id))))
        entrants = after(entrants, pairs, luck)


def test_team_mates_are_kept_apart():
    entrants = [Entrant(1, 3, "Red"), Entrant(2, 3, "Red"), Entrant(3, 0, "Blue"), Entrant(4, 0, "Blue")]
    assert all((player < 3) != (opponent < 3) for player, opponent in swiss(entrants, "seed"))


@pytest.mark.parametrize("players", range(2, 65))
def test_in_a_round_robin_everyone_meets_once_and_sides_alternate(players):
    rounds = round_robin(field_of(players))
    everyone = list(range(1, players + 1))
    assert len(rounds) == players - 1 + players % 2
    assert all(sorted(player for pair in pairs for player in pair if player) == everyone for pairs in rounds)
    games = [pair for pairs in rounds for pair in pairs if pair.opponent]
    assert sorted(tuple(sorted(pair)) for pair in games) == list(combinations(everyone, 2))
    for player in everyone:
        sides = [pair.index(player) for pair in games if player in pair]
        assert abs(sides.count(0) - sides.count(1)) <= 1
        assert sum(one == other for one, other in pairwise(sides)) <= 1


@pytest.mark.parametrize(("players", "played"), [(3, 1), (4, 2), (5, 5), (8, 3), (16, 4)])
def test_a_late_joiner_meets_everyone_and_nobody_meets_twice(players, played):
    entrants = field_of(players)
    earlier = round_robin(entrants)[:played]
    for pairs in earlier:
        entrants = after(entrants, pairs, random.Random(0))
    later = round_robin([*entrants, Entrant(players + 1)])
    games = [tuple(sorted(pair)) for pairs in [*earlier, *later] for pair in pairs if pair.opponent]
    assert sorted(games) == list(combinations(range(1, players + 2), 2))
