"""What a playable mission's designer would want to know: that it cannot end, or that a side cannot win.

Each condition is turned into the ways in which it could hold, and a way gives a range to each thing that it measures.
Wherever that loses something it errs towards "possible", so a warning that something cannot happen is always true.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import inf

from companion.rules.charts import Figure
from companion.rules.conditions import (
    FLYING,
    IN_PLAY,
    LANDED,
    LEFT,
    LOST,
    SURVIVED,
    AllOf,
    AnyOf,
    Condition,
    Count,
    FoughtOut,
    HasFired,
    Not,
    Planes,
    Points,
    TurnReached,
)
from companion.rules.mission_edits import Ending, in_reserve, numbers_of
from companion.rules.missions import Mission, parts_of
from companion.rules.outcomes import Decided, LastSide, MostKills, MostPoints, Outcome
from companion.rules.rulebook import Rulebook

Range = tuple[float, float]
Way = Mapping[Hashable, Range]
_ANYHOW: list[Way] = [{}]
_MOST_WAYS = 50
_TURN = "turn"
_NEVER_BOTH = ({LOST, SURVIVED}, {LOST, FLYING}, {FLYING, LEFT}, {FLYING, LANDED}, {IN_PLAY, LEFT})


def _both(some: list[Way], others: list[Way]) -> list[Way]:
    ways: list[Way] = []
    for one in some:
        for other in others:
            shared = {
                key: (max(one[key][0], other[key][0]), min(one[key][1], other[key][1])) for key in one.keys() & other
            }
            if all(low <= high for low, high in shared.values()):
                ways.append({**one, **other, **shared})
    return ways if len(ways) <= _MOST_WAYS else _ANYHOW


@dataclass
class Prospects:
    """`kills_score` is whether the game gives VP for a kill when the mission does not."""

    rulebook: Rulebook
    mission: Mission
    kills_score: bool = True

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return self.mission.outcomes or self.rulebook.usual_outcomes

    @property
    def endings(self) -> list[Condition]:
        deciding = [outcome.when for outcome in self.outcomes if isinstance(outcome, Decided) and outcome.ends_fight]
        return [self.mission.ends_when, *deciding]

    def __post_init__(self) -> None:
        self.last_turn = Ending.of(AnyOf(tuple(self._alternatives(self.endings)))).limit or inf
        self.has_vp = self.kills_score or any(isinstance(part, Figure) for part in parts_of(self.mission))

    def _alternatives(self, conditions: Iterable[Condition]) -> Iterator[Condition]:
        for condition in conditions:
            yield from self._alternatives(condition.conditions) if isinstance(condition, AnyOf) else [condition]

    def _planes(self, planes: Planes) -> Range:
        if self.mission.free:
            return 0, inf
        if any(pair <= set(planes.states) for pair in _NEVER_BOTH):
            return 0, 0
        count = len(numbers_of(self.mission, planes))
        return 0 if planes.states else count, count

    def _measure(self, condition: Condition) -> tuple[Hashable, Range, Range]:
        """What a plain condition measures, the range that this can have, and the range in which the condition holds."""
        match condition:
            case TurnReached(turn=turn):
                return _TURN, (1, self.last_turn), (turn, inf)
            case Count(planes=planes, at_least=least, at_most=most):
                return planes, self._planes(planes), (least, inf if most is None else most)
            case Points(side=side, at_least=least, at_most=most):
                wanted = (-inf if least is None else least, inf if most is None else most)
                return ("vp", side), (-inf, inf) if self.has_vp else (0, 0), wanted
            case HasFired(side=side, turns_ago=turns):
                armed = self._planes(Planes(side=side))[1]
                return ("fired", side), (-1, self.last_turn - 1 if armed else -1), (turns, inf)
        return condition, (0, 1), (1, 1)

    def ways(self, condition: Condition, holding: bool = True) -> list[Way]:
        """The ways in which the condition could hold, or with `holding` false, could fail."""
        if isinstance(condition, Not):
            return self.ways(condition.condition, not holding)
        if isinstance(condition, AllOf | AnyOf):
            each = [self.ways(part, holding) for part in condition.conditions]
            if isinstance(condition, AnyOf) == holding:
                either = [way for ways in each for way in ways]
                return either if len(either) <= _MOST_WAYS else _ANYHOW
            together = _ANYHOW
            for ways in each:
                together = _both(together, ways)
            return together
        what, possible, (low, high) = self._measure(condition)
        wanted = [(low, high)] if holding else [(-inf, low - 1), (high + 1, inf)]
        return _both([{what: possible}], [{what: each} for each in wanted if each[0] < inf and each[1] > -inf])

    def can_end(self) -> bool:
        return any(self.ways(ending) for ending in self.endings)

    def ends_once_fought_out(self) -> bool:
        """Whether it is sure to end, at a turn limit or when one side is left. Other conditions may never be met."""
        return self.last_turn < inf or FoughtOut() in self._alternatives(self.endings)

    def reachable(self) -> list[Outcome]:
        """The outcomes that could be the first to give a verdict."""
        found: list[Outcome] = []
        still_open = _ANYHOW
        for outcome in self.outcomes:
            if isinstance(outcome, Decided):
                if _both(still_open, self.ways(outcome.when)):
                    found.append(outcome)
                still_open = _both(still_open, self.ways(outcome.when, holding=False))
            elif still_open:
                found.append(outcome)
                if isinstance(outcome, MostKills | MostPoints):
                    break
        return found

    def can_win(self, side: str) -> bool:
        own, every = self._planes(Planes(side=side))[1], self._planes(Planes())[1]
        has_enemies = self.mission.free or every > own
        for outcome in self.reachable():
            match outcome:
                case Decided(winner=winner) if winner == side:
                    return True
                case LastSide(walkover=walkover) if own and (has_enemies or walkover):
                    return True
                case MostKills() if has_enemies:
                    return True
                case MostPoints() if self.has_vp:
                    return True
        return False

    def vp_are_idle(self) -> bool:
        """Whether the mission gives VP of its own that no verdict or condition looks at."""
        parts = list(parts_of(self.mission))
        counted = any(isinstance(part, Points) for part in parts) or MostPoints() in self.reachable()
        return not counted and any(isinstance(part, Figure) for part in parts)

    def never_arriving(self) -> list[int]:
        """The numbers of the planes in reserve that no arrival can bring on."""
        coming = (arrival for arrival in self.mission.arrivals if self.ways(arrival.when))
        awaited = {number for arrival in coming for number in numbers_of(self.mission, arrival.planes)}
        return [number for number in in_reserve(self.mission, Planes()) if number not in awaited]
