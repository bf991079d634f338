import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from companion.ledger.files.dates import ORDERS, AmbiguousDate
from companion.ledger.files.importing import import_by_name
from companion.ledger.files.reading import read_file
from companion.ledger.files.rematches import Rematch, warnings
from companion.ledger.files.sheets import MOST_BYTES
from companion.management.base import ClubCommand
from companion.rules.refusals import Refusal


class Command(ClubCommand):
    help = "Add games played on paper from a CSV, XLSX, XLS or ODS file. One bad row and nothing is imported."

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
        parser.add_argument(
            "--part-rematches", action="store_true", help="Number the games that a warning says may be two."
        )

    def handle(self, *args: Any, file: str, campaign: str, encoding: str, replace: bool, **options: Any) -> None:
        unparted: list[Rematch] = []
        try:
            reading = read_file(_read(file), options["order"] or "", encoding)
            if options.get("part_rematches"):
                contents = reading.parted({rematch.line for rematch in reading.rematches})
            else:
                contents, unparted = reading.parted(()), reading.rematches
            plan = import_by_name(campaign, contents, replace, file_name="" if file == "-" else Path(file).name)
        except AmbiguousDate as doubt:
            raise Refusal(f"{doubt} Add --day-first or --month-first.\nNothing was imported.") from None
        except Refusal as refusal:
            advice = [*warnings(unparted), "Or add --part-rematches."] if unparted else []
            raise Refusal("\n".join([str(refusal), *advice, "Nothing was imported."])) from None
        notes = list(plan.notes)
        if unparted:
            notes.append("To part them, run this again with --part-rematches --replace.")
        if plan.differing and not replace:
            notes += plan.differences
            notes.append("Add --replace to take the file's version. If one is another game, give it another number.")
        for note in notes:
            self.stderr.write(note, str)
        self.stdout.write(plan.summary(replace))


def _read(file: str) -> bytes:
    """The file's bytes, but no more than it takes to see that a file is too big."""
    if file == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    with Path(file).open("rb") as stream:
        return stream.read(MOST_BYTES + 1)
