from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.urls import reverse

from companion.club import mission_files
from companion.management.base import ClubCommand
from companion.play import library


class Command(ClubCommand):
    help = "Add a mission file to the club's library."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a file from export-mission")
        parser.add_argument("--replace", action="store_true", help="replace the club's mission that has its key")
        parser.add_argument("--preview", action="store_true", help="check the file without importing it")

    def handle(self, *args: Any, file: Path, replace: bool, preview: bool, **options: Any) -> None:
        with file.open("rb") as source:
            ruleset, mission = mission_files.read_file(source.read(mission_files.LARGEST + 1))
        old = library.replaced_by(ruleset, mission)
        if old and not replace:
            raise CommandError(
                f"The club already has a mission with the key “{mission.key}”: {old.title}. "
                "Add --replace, or change the file's key."
            )
        if not preview:
            library.add(ruleset, mission, replacing=replace)
        verb = ("Would replace" if old else "Would add") if preview else ("Replaced" if old else "Added")
        address = reverse("set-up", args=[ruleset.key, mission.key])
        self.stdout.write(f"{verb} {mission.title} ({ruleset.title}, {len(mission.forces)} aircraft) at {address}")
