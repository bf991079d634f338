from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from companion.club import chart_files
from companion.management.base import ClubCommand


class Command(ClubCommand):
    help = "Lay another club's figures over this club's, and list what changed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a file from export-charts")
        parser.add_argument("--preview", action="store_true", help="list the changes without making them")

    def handle(self, *args: Any, file: Path, preview: bool, **options: Any) -> None:
        with file.open("rb") as source:
            document = chart_files.read_charts(source.read(chart_files.LARGEST + 1))
        changes = chart_files.import_charts(document, preview)
        for change in changes:
            self.stdout.write(f"{change.game}: {change.what}: was {change.before}, now {change.after}")
        if not changes:
            self.stdout.write("The club already has everything in that file.")
