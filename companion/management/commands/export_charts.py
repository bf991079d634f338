from typing import Any

from companion.club.chart_files import export_charts
from companion.management.base import ClubCommand


class Command(ClubCommand):
    help = "Write the club's own figures, aircraft types and default switches to standard output."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(export_charts())
