from typing import Any

from django.core.management import CommandParser

from companion.ledger.book import read_book
from companion.ledger.campaigns import find_campaign
from companion.ledger.files.writing import as_csv, standing_rows
from companion.ledger.names import quoted, rules_named
from companion.ledger.standings import league
from companion.management.output import ExportCommand
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS


class Command(ExportCommand):
    help = "Write a campaign's standings as CSV, one row for each player."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--campaign", metavar="NAME", required=True, help="The campaign or season.")
        parser.add_argument("--rules", metavar="GAME", default="", help=f"One game alone: {', '.join(RULESETS)}.")
        super().add_arguments(parser)

    def handle(self, *args: Any, campaign: str, rules: str, output: str | None = None, **options: Any) -> None:
        key = rules and rules_named(rules)
        if key is None:
            raise Refusal(f"There is no game called {quoted(rules)}. Kneeboard has: {', '.join(RULESETS)}.")
        self.export(as_csv(standing_rows(league(read_book(find_campaign(campaign)), key))), output)
