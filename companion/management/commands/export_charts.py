from typing import Any

from companion.management.base import ClubCommand
from companion.play.chart_files import export_charts


class Command(ClubCommand):
    help = "Write the club's own figures, aircraft types and default switches to standard output."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(export_charts())
