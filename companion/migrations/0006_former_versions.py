"""Results remember what they were before a correction. Earlier dates and titles are taken from their entries."""

import datetime
import re
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def recall_corrections(apps: Any, editor: Any) -> None:
    versions = apps.get_model("companion", "FormerVersion").objects
    for result in apps.get_model("companion", "Result").objects.filter(entries__changes__contains=": was ").distinct():
        date, title = result.date, result.title
        for entry in result.entries.order_by("-id"):
            old_date = re.search(r"^Date: was (\d{4}-\d\d-\d\d), now ", entry.changes, re.MULTILINE)
            old_title = re.search(rf"^Title: was (.{{1,120}}), now {re.escape(title)}\.$", entry.changes, re.MULTILINE)
            if old_date:
                date = datetime.date.fromisoformat(old_date[1])
            if old_title:
                title = old_title[1]
            if old_date or old_title:
                versions.create(result=result, date=date, title=title, number=result.number, stage=result.stage)


class Migration(migrations.Migration):
    dependencies = [("companion", "0005_request_digest")]

    operations = [
        migrations.CreateModel(
            name="FormerVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("date", models.DateField()),
                ("title", models.CharField(max_length=120)),
                ("number", models.PositiveSmallIntegerField()),
                ("stage", models.PositiveSmallIntegerField()),
                ("players", models.JSONField(default=list, help_text="The keys of its players' names.")),
                (
                    "skill_points",
                    models.JSONField(
                        default=dict, help_text="What kills and fate earned, by the key of the call sign."
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_versions",
                        to="companion.result",
                    ),
                ),
            ],
        ),
        migrations.RunPython(recall_corrections, migrations.RunPython.noop),
    ]
