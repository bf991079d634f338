"""Each campaign has a revision. The triggers that keep it are made after every run of migrations, not here."""

from typing import Any

from django.db import migrations, models

from companion.models.revision import stop_watching


def drop_triggers(apps: Any, editor: Any) -> None:
    stop_watching(editor.connection)


class Migration(migrations.Migration):
    dependencies = [("companion", "0008_staging")]

    operations = [
        migrations.CreateModel(
            name="LedgerRevision",
            fields=[
                ("campaign", models.BigIntegerField(primary_key=True, serialize=False)),
                ("token", models.CharField(max_length=64)),
            ],
        ),
        migrations.RunPython(migrations.RunPython.noop, drop_triggers),
    ]
