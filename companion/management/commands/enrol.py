from typing import Any

from django.core.management import CommandParser

from companion.ledger.campaigns import campaign_called, create_campaign
from companion.ledger.league.enrolling import enrol
from companion.management.base import ClubCommand
from companion.play.writing import writing


class Command(ClubCommand):
    help = "Enrol players in a season, which is created if it is new."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("players", metavar="PLAYER", nargs="+", help="A name. Quote one that has a space.")
        parser.add_argument("--campaign", metavar="NAME", required=True, help="The season.")
        parser.add_argument("--team", metavar="NAME", default="", help="The team that these players are in.")

    def handle(self, *args: Any, players: list[str], campaign: str, team: str = "", **options: Any) -> None:
        # One write, so that a name that is refused leaves no empty season behind.
        with writing():
            season = campaign_called(campaign) or create_campaign(campaign)
            enrolled = enrol(season, players, team)
        self.stdout.write(f"Enrolled in {season.name}: {', '.join(player.name for player in enrolled)}.")
