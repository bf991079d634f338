"""The export commands take --output, because PowerShell 5.1 garbles names that go through `>`."""

import os
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, CommandParser

from companion.management.base import ClubCommand

# Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
FOR_SPREADSHEETS = "utf-8-sig"


def check_not_own_file(file: Path) -> None:
    path = file.resolve()
    if path.parent == settings.KNEEBOARD_DATA and path.name.lower().startswith(("kneeboard.sqlite3", "secret-key")):
        raise CommandError(f"{file} is one of Kneeboard's own files. Choose another name.")


class ExportCommand(ClubCommand):
    suffix = ".csv"
    file_encoding = FOR_SPREADSHEETS

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--output", metavar="FILE", help=f"Write to this {self.suffix} file, replacing any there.")

    def export(self, text: str, output: str | None) -> None:
        """Write the text to the file that --output names, or else to standard output."""
        if output is None or output == "-":
            self.stdout.write(text)
            return
        # PowerShell leaves ~ for the program to expand.
        file = Path(os.path.expanduser(output))
        check_not_own_file(file)
        if file.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise CommandError(f"A spreadsheet would not open this as {file.name}. End the name with {self.suffix}.")
        try:
            file.write_text(text.removesuffix("\n") + "\n", self.file_encoding, newline="\n")
        except OSError as error:
            raise CommandError(f"Kneeboard cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Written to {file}")
