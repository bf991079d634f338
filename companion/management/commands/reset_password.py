from typing import Any

from django.core.management import CommandParser

from companion.club import organisers
from companion.management.base import ClubCommand


class Command(ClubCommand):
    help = "Print a new password for an organiser, who can then change it under Club."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the name that the organiser signs in with")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        self.stdout.write(organisers.reset_password(name))
