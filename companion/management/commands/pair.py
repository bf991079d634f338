from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management import CommandParser

from companion.ledger.book import read_book
from companion.ledger.campaigns import find_campaign
from companion.ledger.files.writing import as_csv
from companion.ledger.league import rounds
from companion.ledger.league.schedule import schedule_of
from companion.management.base import ClubCommand
from companion.models import Campaign, Round


class Command(ClubCommand):
    help = "Draw every round of a round robin, or the next Swiss round, and write the draw as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--campaign", metavar="NAME", required=True, help="The season.")
        method = parser.add_mutually_exclusive_group(required=True)
        method.add_argument("--round-robin", action="store_true", help="Everyone meets everyone.")
        method.add_argument("--swiss", action="store_true", help="One round, in which like scores meet.")

    def handle(self, *args: Any, campaign: str, swiss: bool = False, **options: Any) -> None:
        season = find_campaign(campaign)
        drawn = rounds.draw_swiss(season) if swiss else rounds.draw_round_robin(season)
        self.stdout.write(as_csv(_rows(season, drawn)))


def _rows(season: Campaign, drawn: Sequence[Round]) -> Iterator[Sequence[object]]:
    yield ("round", "table", "player", "opponent")
    for meeting in schedule_of(read_book(season)).meetings:
        if meeting.round in drawn:
            opponent = meeting.opponent.name if meeting.opponent else ""
            yield (meeting.round.number, meeting.pairing.table or "", meeting.player.name, opponent)
