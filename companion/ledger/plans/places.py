"""Who has a place in a mission that has fewer aircraft than a team has players."""

from collections import Counter
from collections.abc import Sequence

from companion.ledger.fixtures import Member, chain_kind
from companion.ledger.plans.plan import aircraft_of
from companion.ledger.records import Book


def aircraft_by_team(book: Book, stage: int) -> dict[str, list[str]]:
    """The types of the aircraft that each team has for this stage, in the mission's order, by the team's key."""
    kind = chain_kind(book.campaign)
    mission = kind.strength(book, stage).mission
    aircraft = aircraft_of(kind.plan.ruleset, mission)
    return {
        team: [title for number, title in aircraft.items() if mission.forces[number - 1].side == side]
        for team, side in kind.plan.sides(stage).items()
    }


def resting(book: Book, stage: int, members: Sequence[Member]) -> set[int]:
    """The ids of the players who are suggested to sit out: those who have flown most. A game's own chain has none."""
    if not chain_kind(book.campaign).club_made:
        return set()
    flown = Counter(player for result in book.counted for player in {sortie.player_id for sortie in result.sorties})
    out: set[int] = set()
    for team, aircraft in aircraft_by_team(book, stage).items():
        players = [member.player.pk for member in members if member.player.team == team]
        out.update(sorted(players, key=lambda player: flown[player])[len(aircraft) :])
    return out
