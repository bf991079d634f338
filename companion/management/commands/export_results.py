from typing import Any

from django.core.management import CommandParser

from companion.ledger.book import read_book
from companion.ledger.campaigns import find_campaign
from companion.ledger.files.writing import as_csv, result_rows
from companion.management.output import ExportCommand


class Command(ExportCommand):
    help = "Write a campaign's results as CSV, one row for each aircraft flown."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--campaign", metavar="NAME", required=True, help="The campaign or season.")
        super().add_arguments(parser)

    def handle(self, *args: Any, campaign: str, output: str | None = None, **options: Any) -> None:
        self.export(as_csv(result_rows(read_book(find_campaign(campaign)))), output)
