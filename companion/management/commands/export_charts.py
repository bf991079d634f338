from typing import Any

from companion.club.chart_files import export_charts
from companion.management.output import ExportCommand


class Command(ExportCommand):
    help = "Write the club's own figures, aircraft types and default switches as JSON."
    suffix = ".json"
    file_encoding = "utf-8"

    def handle(self, *args: Any, output: str | None = None, **options: Any) -> None:
        self.export(export_charts(), output)
