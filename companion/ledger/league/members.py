"""One player's part in a campaign."""

from collections import Counter
from dataclasses import dataclass

from companion.ledger import careers, standings
from companion.ledger.careers import Career
from companion.ledger.league.opponents import Opponents
from companion.ledger.league.schedule import Meeting, outcomes_of, schedule_of
from companion.ledger.records import Book, StoredResult
from companion.ledger.standings import Standing
from companion.models import Enrolment, Player
from companion.rules.alphabet import dictionary_order


@dataclass(frozen=True)
class Record:
    player: Player
    enrolment: Enrolment | None
    standing: Standing | None
    next: Meeting | None
    bye: Meeting | None
    # Each of their pairings, with the other player in it.
    meetings: list[tuple[Meeting, Player | None]]
    # Each opponent, with this player's wins, draws and losses against them.
    opponents: list[tuple[Player, Counter[str]]]
    pilots: list[Career]
    # The latest first.
    games: list[StoredResult]


def record_of(book: Book, player_id: int) -> Record:
    schedule, table = schedule_of(book), book.figure(standings.league, "")
    games = [result for result in reversed(book.counted) if player_id in outcomes_of(result)]
    opponents = [(book.players[other], outcomes) for other, outcomes in Opponents(games).of(player_id).items()]
    pilots = [career for career in book.figure(careers.careers).values() if career.player.pk == player_id]
    return Record(
        player=book.players[player_id],
        enrolment=book.enrolments.get(player_id),
        standing=next((row for row in table.rows if row.id == player_id), None),
        next=schedule.next_for(player_id),
        bye=schedule.bye_for(player_id),
        meetings=[(meeting, meeting.against(player_id)) for meeting in schedule.meetings_of(player_id)],
        opponents=sorted(opponents, key=lambda pair: (-pair[1].total(), dictionary_order(pair[0].name))),
        pilots=sorted(pilots, key=lambda career: (career.death is not None, -career.kills, career.by_name)),
        games=games,
    )
