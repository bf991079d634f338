"""Pilots' logbooks, the ace board and the memorial."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.ledger.book import Book, Flown, Played
from companion.ledger.names import key_of
from companion.models import Pilot, Player
from companion.rules.pieces import Fate

ACE = 5


class Logged(NamedTuple):
    played: Played
    sortie: Flown


class Doubt(NamedTuple):
    """Something in a game that no longer follows from the games before it."""

    result: int | None
    pilot: int
    text: str


@dataclass
class Career:
    pilot: Pilot
    player: Player
    log: list[Logged] = field(default_factory=list)
    kills: int = 0
    vp: int = 0
    earned: int = 0
    death: Logged | None = None

    @property
    def ace(self) -> bool:
        return self.kills >= ACE

    def add(self, played: Played, sortie: Flown) -> None:
        self.log.append(Logged(played, sortie))
        self.kills += sortie.kills
        self.vp += sortie.vp
        self.earned += sortie.skill_points
        if sortie.fate == Fate.KILLED and not self.death:
            self.death = self.log[-1]


def careers(book: Book, games: Iterable[Played] | None = None) -> dict[int, Career]:
    """Each pilot after these games; by default after all that count."""
    found = {number: Career(pilot, book.players[pilot.player_id]) for number, pilot in book.pilots.items()}
    for played in book.counted if games is None else games:
        for sortie in played.sorties:
            if sortie.pilot_id:
                found[sortie.pilot_id].add(played, sortie)
    return found


def ace_board(pilots: Iterable[Career]) -> list[Career]:
    """All who have flown: most kills first, then fewest sorties."""
    flown = (career for career in pilots if career.log)
    return sorted(flown, key=lambda career: (-career.kills, len(career.log), key_of(career.pilot.call_sign)))


def memorial(pilots: Iterable[Career]) -> list[Career]:
    """The dead, latest first."""
    dead = [(career.death.played, career) for career in pilots if career.death]
    return [career for _, career in sorted(dead, key=lambda pair: (pair[0].date, pair[0].id), reverse=True)]


def ghosts(pilots: Iterable[Career]) -> Iterator[Doubt]:
    for career in pilots:
        if career.death:
            name, last = career.pilot.call_sign, career.death.played
            for played, _ in career.log[career.log.index(career.death) + 1 :]:
                yield Doubt(
                    played.id, career.pilot.pk, f"{name} flew in {played.name} after being killed in {last.name}."
                )
