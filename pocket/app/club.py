"""Bringing a database up to this build: its tables, and the club's charts and missions that were built in."""

import io
from pathlib import Path

from django.conf import settings
from django.core.management import call_command

from companion.club import backup, chart_edits
from companion.management.database import prepare_database
from companion.rulesets import RULESETS


def upgrade() -> None:
    backup.back_up_automatically("before-upgrade")
    bring_up_to_date()


def bring_up_to_date() -> None:
    """Charts cannot be edited on the phone, so the build's replace those stored."""
    prepare_database()
    for ruleset in RULESETS.values():
        with chart_edits.editing(ruleset):
            for chart in ruleset.charts:
                chart_edits.save_chart(ruleset, chart)
            chart_edits.save_switches(ruleset, ruleset.charts)
    for file in sorted(Path(settings.KNEEBOARD_DATA).glob("club/*.json")):
        take_in(file)


def take_in(file: Path) -> None:
    if file.name == "charts.json":
        call_command("import_charts", file, stdout=io.StringIO())
    else:
        call_command("import_mission", file, replace=True, stdout=io.StringIO())
