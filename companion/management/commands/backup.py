from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from companion.club import backup
from companion.management.base import ClubCommand
from companion.management.output import check_not_own_file


class Command(ClubCommand):
    help = "Save the whole club, games in progress included, to one file. Kneeboard may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help=f"such as club{backup.SUFFIX}")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        check_not_own_file(file)
        try:
            if file.exists() and not file.is_file():
                # A pipe or a device must be written to, never replaced.
                with file.open("wb") as target:
                    backup.write_backup(target)
                return
            backup.save_backup(file.resolve())
        except OSError as error:
            raise CommandError(f"Kneeboard cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"The club is backed up to {file}")
