from pathlib import Path
from typing import IO, Any

from django.core.management import CommandParser

from companion.club import backup
from companion.club.restore import restore
from companion.management.base import ClubCommand


def _opened(file: Path) -> IO[bytes]:
    # A pipe can be read only once, and an automatic backup may be rotated away by this very restore.
    if file.is_file() and file.resolve().parent != backup.folder():
        return file.open("rb")
    return backup.copy_of(file)


class Command(ClubCommand):
    help = "Restore the whole club from a backup. Kneeboard may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a file from kneeboard backup, or from the web")
        parser.add_argument("--replace", action="store_true", help="replace the data that is here, after backing it up")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        with _opened(file) as source:
            replaced = restore(source, replace)
        self.stdout.write(f"The club is restored from {file}")
        if replaced:
            self.stdout.write(f"What it replaced is in {replaced}")
