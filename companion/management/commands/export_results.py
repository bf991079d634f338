from typing import Any

from django.core.management import CommandParser

from companion.ledger.book import read_book
from companion.ledger.campaigns import find_campaign
from companion.ledger.files.writing import as_csv, result_rows
from companion.management.base import ClubCommand


class Command(ClubCommand):
    help = "Write a campaign's results to standard output as CSV, one row for each aircraft flown."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--campaign", metavar="NAME", required=True, help="The campaign or season.")

    def handle(self, *args: Any, campaign: str, **options: Any) -> None:
        self.stdout.write(as_csv(result_rows(read_book(find_campaign(campaign)))))
