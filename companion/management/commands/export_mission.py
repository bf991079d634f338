from typing import Any

from django.core.management import CommandError, CommandParser

from companion.club import mission_files
from companion.management.output import ExportCommand
from companion.play import library
from companion.rules import checks
from companion.rulesets import RULESETS


class Command(ExportCommand):
    help = "Write a mission, built in or the club's, as a mission file."
    suffix = ".json"
    file_encoding = "utf-8"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME", help=f"one of: {', '.join(RULESETS)}")
        parser.add_argument("key", metavar="KEY", help="the mission's key, as in its address")
        super().add_arguments(parser)

    def handle(self, *args: Any, game: str, key: str, output: str | None = None, **options: Any) -> None:
        ruleset = RULESETS[checks.one_of("The game", game, RULESETS)]
        mission = library.find(ruleset, key)
        if mission is None:
            keys = [*ruleset.mission, *library.kept(ruleset).values_list("key", flat=True)]
            raise CommandError(f"{ruleset.title} has no mission {key!r}. It has: {', '.join(keys)}.")
        self.export(mission_files.export_mission(ruleset, mission_files.for_sharing(ruleset, mission)), output)
