"""A game as the ledger is told of it, whether by the table, a form or a file."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from companion.ledger.names import key_of
from companion.rules.pieces import Fate
from companion.rules.refusals import Refusal

WIN, DRAW, LOSS = "win", "draw", "loss"
MOST_FLIGHTS, MOST_KILLS, MOST_VP, MOST_SKILL_POINTS, HIGHEST_LEVEL, HIGHEST_NUMBER = 100, 999, 999_999, 9999, 9, 9999
FIRST_YEAR, LAST_YEAR = 1970, 2099
FAULTS_SHOWN = 20


class Flight(NamedTuple):
    """One aircraft. An empty player is nobody, and an empty pilot a wingman. None is left to the ledger to work out."""

    side: str
    outcome: str
    player: str = ""
    pilot: str = ""
    aircraft: str = ""
    kills: int = 0
    vp: int = 0
    fate: str = Fate.RETURNED
    skill_points: int | None = None
    level: int | None = None
    plane: int = 0
    line: int = 0

    @property
    def facts(self) -> tuple[object, ...]:
        """What must agree for two tellings of a game to be the same."""
        return (*map(key_of, (self.side, self.player, self.pilot, self.aircraft)), self.outcome, *self[5:8])


@dataclass(frozen=True)
class Report:
    date: datetime.date
    title: str
    rules: str
    flights: tuple[Flight, ...]
    number: int = 1
    stage: int = 0

    @property
    def identity(self) -> tuple[datetime.date, str, int]:
        return self.date, key_of(self.title), self.number

    @property
    def line(self) -> int:
        return self.flights[0].line if self.flights else 0

    def same_as(self, other: "Report") -> bool:
        mine, theirs = (Counter(flight.facts for flight in report.flights) for report in (self, other))
        return self.rules == other.rules and mine == theirs


class Fault(NamedTuple):
    line: int
    cause: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.cause}" if self.line else self.cause


class Faults(Refusal):
    """All that is wrong, so that it can be put right in one go."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = found = sorted(dict.fromkeys(faults), key=lambda fault: fault.line)
        self.lines = [str(fault) for fault in found[:FAULTS_SHOWN]]
        if len(found) > FAULTS_SHOWN:
            self.lines.append(f"And {len(found) - FAULTS_SHOWN:,} more.")
        super().__init__("\n".join(self.lines))


def contradictions(report: Report) -> Iterator[Fault]:
    if len(report.flights) > MOST_FLIGHTS:
        yield Fault(report.line, f"A game holds at most {MOST_FLIGHTS} aircraft.")
    if not any(flight.player for flight in report.flights):
        yield Fault(report.line, "Name at least one player.")
    sides: dict[str, Flight] = {}
    players: dict[str, str] = {}
    pilots: set[tuple[str, str]] = set()
    for flight in report.flights:
        side, player, pilot = map(key_of, (flight.side, flight.player, flight.pilot))
        hint = " If this is a rematch, give it another number." if flight.line else ""
        if (first := sides.setdefault(side, flight)).outcome != flight.outcome:
            yield Fault(flight.line, f"{flight.side} has both a {first.outcome} and a {flight.outcome}.{hint}")
        elif player and players.setdefault(player, side) != side:
            yield Fault(flight.line, f"{flight.player} is on two sides of one game.{hint}")
        elif pilot and not player:
            yield Fault(flight.line, f"Name the player who flew {flight.pilot}.")
        elif pilot and (player, pilot) in pilots:
            yield Fault(flight.line, f"{flight.pilot} flies two aircraft in one game.{hint}")
        pilots.add((player, pilot))
    if len(sides) == 2:
        one, other = sides.values()
        if {one.outcome, other.outcome} in ({WIN}, {WIN, DRAW}, {DRAW, LOSS}):
            cause = f"A {other.outcome} for {other.side} does not fit a {one.outcome} for {one.side}."
            yield Fault(other.line, cause)


def outcome_for(side: str, winner: str) -> str:
    return DRAW if not winner else WIN if side == winner else LOSS


def leader(totals: dict[str, int]) -> str:
    """The side with most VP; empty if that is shared."""
    most = max(totals.values(), default=0)
    best = [side for side, vp in totals.items() if vp == most]
    return best[0] if len(best) == 1 else ""
