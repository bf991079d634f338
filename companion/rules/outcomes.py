"""How a mission ends and who wins it. Its outcomes are tried in order, and the first that gives a verdict stands."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from companion.rules import arrivals, awards, scoring
from companion.rules.conditions import IN_PLAY, LOST, Condition, Planes
from companion.rules.table import AGREED_RESULT, Table

DRAW = ""
# The table's marker once an umpire has brought a player back.
PLAYING_ON = "playing on"
NOBODY_WON = "Neither side met its victory conditions."


class Verdict(NamedTuple):
    winner: str
    why: str


class Outcome(ABC):
    kind: ClassVar[str]

    @abstractmethod
    def verdict(self, table: Table) -> Verdict | None: ...


@dataclass(frozen=True)
class Decided(Outcome):
    """A side wins, or the game is drawn, when a condition holds."""

    kind = "decided"
    when: Condition
    winner: str
    reason: str
    # Otherwise play goes on, and the condition is judged once the fight has ended in some other way.
    ends_fight: bool = True

    def verdict(self, table: Table) -> Verdict | None:
        return Verdict(self.winner, self.reason) if self.when.holds(table) else None


@dataclass(frozen=True)
class LastSide(Outcome):
    """The only side that still has a plane in some state wins."""

    kind = "last-side"
    reason: str
    state: str = IN_PLAY
    # Whether a side can win like this though no other ever had a plane.
    walkover: bool = False

    def verdict(self, table: Table) -> Verdict | None:
        left = sides_left(table, self.state)
        opposed = len({plane.side for plane in table.planes}) > 1
        return Verdict(left.pop(), self.reason) if len(left) == 1 and (opposed or self.walkover) else None


@dataclass(frozen=True)
class MostKills(Outcome):
    kind = "most-kills"

    def verdict(self, table: Table) -> Verdict:
        ranked = sorted(((kills(table, side.key), side.key) for side in table.sides), reverse=True)
        (best, leader), (second, _) = ranked[:2]
        if best == second:
            return Verdict(DRAW, "The sides lost as many planes as each other.")
        return Verdict(leader, f"More kills, {best} to {second}.")


@dataclass(frozen=True)
class MostPoints(Outcome):
    kind = "most-vp"

    def verdict(self, table: Table) -> Verdict:
        winner, why = table.verdict_on_points()
        return Verdict(winner, why)


OUTCOMES = (Decided, LastSide, MostKills, MostPoints)


def sides_left(table: Table, state: str) -> set[str]:
    """The sides that have a plane in that state, not counting a reserve that may never come."""
    return {plane.side for plane in Planes(states=(state,)).on(table) if not arrivals.may_never_come(table, plane)}


def kills(table: Table, side: str) -> int:
    """How many aircraft the other sides have lost. A ship or a ground target is no kill."""
    lost = Planes(states=(LOST,)).on(table)
    return sum(plane.side != side and table.rulebook.crewed(plane.type) for plane in lost)


def outcomes_of(table: Table) -> tuple[Outcome, ...]:
    return table.terms.outcomes or table.rulebook.usual_outcomes


def fight_is_over(table: Table) -> bool:
    """Whether the mission's fight has reached its end. Each game asks this when a turn ends."""
    if table.marker(PLAYING_ON):
        # Otherwise a mission won by the first kill would end before the fresh plane had flown.
        return table.terms.ends_when.holds(table)
    deciding = (outcome for outcome in outcomes_of(table) if isinstance(outcome, Decided) and outcome.ends_fight)
    return any(outcome.when.holds(table) for outcome in deciding) or table.terms.ends_when.holds(table)


def verdict(table: Table) -> Verdict:
    """The result, if the game ended as it stands."""
    verdicts = (outcome.verdict(table) for outcome in outcomes_of(table))
    return next((found for found in verdicts if found), Verdict(DRAW, NOBODY_WON))


def finish(table: Table) -> Table:
    """End the game, with the mission's last VP and its verdict."""
    table = scoring.award_at_the_end(table)
    winner, why = table.rulebook.verdict(table)
    return table.finish(winner, why)


def judge_again(before: Table, table: Table) -> Table:
    """Follow a correction made after the end. A result that the players agreed stands."""
    if not table.over:
        return table
    table = awards.follow(table)
    if table.marker(AGREED_RESULT):
        return table
    winner, why = table.rulebook.verdict(table)
    if (winner, why) == before.rulebook.verdict(before):
        return table
    news = "The result stands." if winner == table.winner else "The result changes."
    return table.announce(news).finish(winner, why)
