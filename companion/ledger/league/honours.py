"""What a season's table adds up to: its teams' places, and its champion."""

from dataclasses import dataclass, field
from typing import NamedTuple

from companion.ledger import standings
from companion.ledger.league.schedule import schedule_of
from companion.ledger.records import Book
from companion.models import Round
from companion.rules.alphabet import dictionary_order


@dataclass
class TeamStanding:
    name: str
    players: list[str] = field(default_factory=list)
    points: int = 0
    wins: int = 0
    place: int = 0


class Champions(NamedTuple):
    """Several share the title if no tie-break parts them."""

    players: list[str]
    teams: list[str]
    rounds: int


def teams(book: Book) -> list[TeamStanding]:
    """Each team has its players' points. Ties go to more wins."""
    found: dict[str, TeamStanding] = {}
    for row in book.figure(standings.league, "").rows:
        if (enrolment := book.enrolments.get(row.id)) and enrolment.team:
            team = found.setdefault(enrolment.team, TeamStanding(enrolment.team))
            team.players.append(row.player)
            team.points += row.points
            team.wins += row.wins
    ranked = sorted(found.values(), key=lambda team: (-team.points, -team.wins, dictionary_order(team.name)))
    places: dict[tuple[int, int], int] = {}
    for place, team in enumerate(ranked, 1):
        team.place = places.setdefault((team.points, team.wins), place)
    return ranked


def is_over(book: Book) -> bool:
    """Whether all its rounds are played. With no number planned, only a round robin has an end."""
    schedule, planned = schedule_of(book), book.campaign.rounds_planned
    if not schedule.rounds or schedule.current or not schedule.rounds[-1].meetings:
        return False
    if planned:
        return len(schedule.rounds) >= planned
    return schedule.rounds[-1].round.method == Round.Method.ROUND_ROBIN


def is_over_for(book: Book, player_id: int) -> bool:
    """Whether the player has no more to do in it: it has ended, or they have dropped out."""
    enrolment = book.enrolments.get(player_id)
    return is_over(book) or (enrolment is not None and enrolment.dropped_out)


def champions(book: Book) -> Champions | None:
    if not is_over(book):
        return None
    players = [row.player for row in book.figure(standings.league, "").rows if row.place == 1]
    return Champions(players, [team.name for team in book.figure(teams) if team.place == 1], len(book.rounds))
