import io
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from companion.club.restore import restore
from companion.management.base import ClubCommand


class Command(ClubCommand):
    help = "Restore the whole club from a backup. Kneeboard may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a file from kneeboard backup, or from the web")
        parser.add_argument("--replace", action="store_true", help="replace the data that is here, after backing it up")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        # Read once: it may be a pipe, or an automatic backup that this restore rotates away.
        replaced = restore(io.BytesIO(file.read_bytes()), replace)
        self.stdout.write(f"The club is restored from {file}")
        if replaced:
            self.stdout.write(f"What it replaced is in {replaced}")
