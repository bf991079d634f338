"""How each player has done against each other, and the two tie-breaks that follow from it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import combinations

from companion.ledger.league.points import Points
from companion.ledger.league.schedule import opposed_in, outcomes_of
from companion.ledger.records import StoredResult


class Opponents:
    def __init__(self, games: Iterable[StoredResult]) -> None:
        self._games = games

    @cached_property
    def _met(self) -> dict[int, dict[int, Counter[str]]]:
        met: dict[int, dict[int, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for result in self._games:
            outcomes = outcomes_of(result)
            for one, other in opposed_in(result):
                met[one][other][outcomes[one]] += 1
                met[other][one][outcomes[other]] += 1
        return met

    def of(self, player: int) -> dict[int, Counter[str]]:
        """The player's wins, draws and losses against each opponent, by the opponent's id."""
        return dict(self._met[player])

    def strength(self, player: int, points: Mapping[int, int]) -> int:
        """Strength of schedule: each opponent's points, once for each game against them."""
        return sum(points[other] * outcomes.total() for other, outcomes in self.of(player).items())

    def among(self, players: Sequence[int], points: Points) -> dict[int, int]:
        """Head-to-head: each one's points from games against the others. It parts nobody unless all have met."""
        earned = dict.fromkeys(players, 0)
        if all(other in self._met[one] for one, other in combinations(players, 2)):
            for player in players:
                for other, outcomes in self.of(player).items():
                    if other in earned:
                        earned[player] += sum(points.worth(outcome) * games for outcome, games in outcomes.items())
        return earned
