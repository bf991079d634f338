"""A game as the ledger is told of it, whether by the table, a form or a file."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.ledger.names import key_of
from companion.rules.pieces import Fate
from companion.rules.refusals import Refusal

WIN, DRAW, LOSS = "win", "draw", "loss"
MOST_FLIGHTS, MOST_KILLS, MOST_VP, MOST_SKILL_POINTS, HIGHEST_LEVEL, HIGHEST_NUMBER = 100, 999, 999_999, 9999, 9, 9999
FIRST_YEAR, LAST_YEAR = 1970, 2099
FAULTS_SHOWN = 20
_TWO_PEOPLE = " If those are two people, add an initial or a number."


class ReportedSortie(NamedTuple):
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
        """What must agree for two tellings of a sortie to be the same."""
        return (
            key_of(self.side),
            key_of(self.player),
            key_of(self.pilot),
            key_of(self.aircraft),
            self.outcome,
            self.kills,
            self.vp,
            self.fate,
        )


# Its released name.
Flight = ReportedSortie


@dataclass(frozen=True)
class Report:
    """A form or a file knows only the title and the sides' names. `recording.admit` finds the stage and the teams."""

    date: datetime.date
    title: str
    rules: str
    flights: tuple[ReportedSortie, ...]
    number: int = 1
    # Which of the campaign's set missions it is; 0 if the campaign has none.
    stage: int = 0
    # The mission's key, if whoever reports knows it. The title is then only for showing.
    mission: str = field(default="", compare=False)
    # Likewise the key of each side, by the name that its sorties carry.
    teams: Mapping[str, str] = field(default_factory=dict, compare=False)
    # Which game on phones it is, if a results file says. Its date, title and number then do not identify it.
    fingerprint: str = field(default="", compare=False, repr=False)

    @property
    def sorties(self) -> tuple[ReportedSortie, ...]:
        return self.flights

    def with_sorties(self, sorties: Iterable[ReportedSortie]) -> "Report":
        return replace(self, flights=tuple(sorties))

    @property
    def identity(self) -> tuple[datetime.date, str, int]:
        """The date, key and number, which no two results in a campaign share."""
        return self.date, result_key(self.title, self.stage), self.number

    @property
    def line(self) -> int:
        """Where it starts in its results file; 0 if it came from none."""
        return self.sorties[0].line if self.sorties else 0

    def same_as(self, other: "Report") -> bool:
        return self.rules == other.rules and self._facts() == other._facts()

    def _facts(self) -> Counter[tuple[object, ...]]:
        return Counter(sortie.facts for sortie in self.sorties)


def result_key(title: str, stage: int) -> str:
    """What tells a result from others of its day: its stage or, for a game that players name freely, that name."""
    return f"stage {stage}" if stage else key_of(title)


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
    if len(report.sorties) > MOST_FLIGHTS:
        yield Fault(report.line, f"A game holds at most {MOST_FLIGHTS} aircraft.")
    if not any(sortie.player for sortie in report.sorties):
        yield Fault(report.line, "Name at least one player.")
    sides: dict[str, ReportedSortie] = {}
    players: dict[str, str] = {}
    pilots: set[tuple[str, str]] = set()
    for sortie in report.sorties:
        side, player, pilot = map(key_of, (sortie.side, sortie.player, sortie.pilot))
        hint = " If this is a rematch, give it another number." if sortie.line else ""
        if (first := sides.setdefault(side, sortie)).outcome != sortie.outcome:
            yield Fault(sortie.line, f"{sortie.side} has both a {first.outcome} and a {sortie.outcome}.{hint}")
        elif player and players.setdefault(player, side) != side:
            yield Fault(sortie.line, f"{sortie.player} is on two sides of one game.{hint or _TWO_PEOPLE}")
        elif pilot and not player:
            yield Fault(sortie.line, f"Name the player who flew {sortie.pilot}.")
        elif pilot and (player, pilot) in pilots:
            yield Fault(sortie.line, f"{sortie.pilot} flies two aircraft in one game.{hint}")
        pilots.add((player, pilot))
    if len(sides) == 2:
        one, other = sides.values()
        if {one.outcome, other.outcome} in ({WIN}, {WIN, DRAW}, {DRAW, LOSS}):
            cause = f"A {other.outcome} for {other.side} does not fit a {one.outcome} for {one.side}."
            yield Fault(other.line, cause)


def outcome_for(side: str, winner: str) -> str:
    if not winner:
        return DRAW
    return WIN if side == winner else LOSS


def leader(totals: dict[str, int]) -> str:
    """The side with most VP; empty if that is shared."""
    most = max(totals.values(), default=0)
    best = [side for side, vp in totals.items() if vp == most]
    return best[0] if len(best) == 1 else ""
