"""Pilots' logbooks, the ace board and the memorial."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.ledger.records import Book, StoredResult, StoredSortie
from companion.models import Pilot, Player
from companion.rules.alphabet import dictionary_order
from companion.rules.pieces import Fate

ACE = 5


class Logged(NamedTuple):
    """A line of a logbook."""

    played: StoredResult
    sortie: StoredSortie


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
    # Named only in a void result of a mission that has been played again, so most likely a slip.
    stray: bool = False

    @property
    def ace(self) -> bool:
        return self.kills >= ACE

    @property
    def by_name(self) -> tuple[tuple[int, ...], ...]:
        """A key for sorting by call sign, then by player."""
        return dictionary_order(self.pilot.call_sign), dictionary_order(self.player.name)

    def add(self, played: StoredResult, sortie: StoredSortie) -> None:
        self.log.append(Logged(played, sortie))
        self.kills += sortie.kills
        self.vp += sortie.vp
        self.earned += sortie.skill_points
        if sortie.fate == Fate.KILLED and not self.death:
            self.death = self.log[-1]


def careers(book: Book, games: Iterable[StoredResult] | None = None) -> dict[int, Career]:
    """Each pilot's career, by the pilot's id, after these games; by default after all that count."""
    found = {number: Career(pilot, book.players[pilot.player_id]) for number, pilot in book.pilots.items()}
    if book.teams:
        for number, career in found.items():
            career.stray = not career.pilot.enlisted and number not in book.first_sorties
    for result in book.counted if games is None else games:
        for sortie in result.sorties:
            if sortie.pilot_id:
                found[sortie.pilot_id].add(result, sortie)
    return found


def ace_board(pilots: Iterable[Career]) -> list[Career]:
    """All who have flown: most kills first, then fewest sorties."""
    flown = (career for career in pilots if career.log)
    return sorted(flown, key=lambda career: (-career.kills, len(career.log), career.by_name))


def memorial(pilots: Iterable[Career]) -> list[Career]:
    """The dead, latest first."""
    dead = [(career.death.played, career) for career in sorted(pilots, key=lambda each: each.by_name) if career.death]
    return [career for _, career in sorted(dead, key=lambda pair: (pair[0].date, pair[0].id), reverse=True)]


def ghosts(pilots: Iterable[Career]) -> Iterator[Doubt]:
    """A doubt for each sortie that a pilot flew after being killed."""
    for career in sorted(pilots, key=lambda career: career.by_name):
        if career.death:
            name, last = career.pilot.call_sign, career.death.played
            for result, _ in career.log[career.log.index(career.death) + 1 :]:
                text = f"{name} flew in {result.name} after being killed in {last.name}."
                yield Doubt(result.id, career.pilot.pk, text)


def careers_before(book: Book, stage: int) -> dict[int, Career]:
    """Each pilot's career, by the pilot's id, as it stood when this stage began."""
    return careers(book, (result for result in book.counted if result.stage < stage))


def serving(pilots: Iterable[Career]) -> dict[int, Career]:
    """Each player's living pilot, by the player's id. If a correction has left two, it is the one who flew last."""
    living = [career for career in pilots if not career.death and not career.stray]
    living.sort(key=lambda career: (career.log[-1].played.stage if career.log else 0, -career.pilot.pk))
    return {career.player.pk: career for career in living}
