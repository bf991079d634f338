import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from companion.ledger.campaigns import campaign_called, create_campaign
from companion.ledger.files.dates import ORDERS, AmbiguousDate
from companion.ledger.files.importing import import_results
from companion.ledger.files.reading import read_results
from companion.ledger.files.sheets import MOST_BYTES
from companion.management.base import ClubCommand
from companion.play.writing import writing
from companion.rules.refusals import Refusal


class Command(ClubCommand):
    help = "Add games played on paper from a CSV or XLSX results file. One bad row and nothing is imported."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="The results file, or - for standard input.")
        parser.add_argument("--campaign", metavar="NAME", required=True, help="Made as an open season if it is new.")
        orders = parser.add_mutually_exclusive_group()
        for order, meaning in zip(ORDERS, ("2 April", "4 February"), strict=True):
            orders.add_argument(
                f"--{order}", dest="order", action="store_const", const=order, help=f"Read 02/04/2026 as {meaning}."
            )
        parser.add_argument("--encoding", default="", help="Such as cp1250, if accents come out wrong.")
        parser.add_argument("--replace", action="store_true", help="Correct games that the ledger tells differently.")

    def handle(self, *args: Any, file: str, campaign: str, encoding: str, replace: bool, **options: Any) -> None:
        try:
            contents = read_results(_read(file), options["order"] or "", encoding)
            with writing():
                into = campaign_called(campaign) or create_campaign(campaign)
                plan = import_results(into, contents, replace=replace)
        except AmbiguousDate as doubt:
            raise Refusal(f"{doubt} Add --day-first or --month-first.\nNothing was imported.") from None
        except Refusal as refusal:
            raise Refusal(f"{refusal}\nNothing was imported.") from None
        notes = list(plan.notes)
        if plan.differing and not replace:
            notes += [*plan.differences, "Add --replace to take the file's version."]
        for note in notes:
            self.stderr.write(note, str)
        self.stdout.write(plan.summary(replace))


def _read(file: str) -> bytes:
    """The file's bytes, but no more than it takes to see that a file is too big."""
    if file == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    with Path(file).open("rb") as stream:
        return stream.read(MOST_BYTES + 1)
