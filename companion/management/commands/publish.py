import os
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from companion.ledger.book import read_book
from companion.ledger.campaigns import find_campaign
from companion.ledger.publishing.folder import publish
from companion.management.base import ClubCommand
from companion.rules.refusals import Refusal
from companion.views.site.addresses import FRONT_PAGE
from companion.views.site.files import files_of


class Command(ClubCommand):
    help = "Write a campaign as a static site, starting at index.html, to put on any web host."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--campaign", metavar="NAME", required=True, help="The campaign or season.")
        parser.add_argument(
            "folder", metavar="FOLDER", help="Made if need be. An earlier site there is replaced, and other files stay."
        )

    def handle(self, *args: Any, campaign: str, folder: str, **options: Any) -> None:
        if not str(folder).strip():
            raise Refusal("Name a folder for the site.")
        # PowerShell leaves ~ for the program to expand.
        target = Path(os.path.expanduser(folder))
        publish(files_of(read_book(find_campaign(campaign))), target)
        self.stdout.write(str(target / FRONT_PAGE))
