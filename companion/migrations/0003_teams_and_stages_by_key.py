"""Results of Cowboys in the Indian Ocean were matched to their missions and teams by title. Give them keys."""

from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast, Concat, Lower

# The ledger spelt each side in just this way, whatever was typed.
TEAMS = {"American": "american", "Soviet": "soviet"}


def give_keys(apps: Any, editor: Any) -> None:
    sorties = apps.get_model("companion", "Sortie").objects.filter(result__campaign__kind="cowboys")
    for title, key in TEAMS.items():
        sorties.filter(side=title).update(team=key)
    results = apps.get_model("companion", "Result").objects.filter(stage__gt=0)
    results.update(key=Concat(models.Value("stage "), Cast("stage", models.CharField())))


def match_by_title(apps: Any, editor: Any) -> None:
    apps.get_model("companion", "Result").objects.filter(stage__gt=0).update(key=Lower("title"))


class Migration(migrations.Migration):
    dependencies = [("companion", "0002_marker_details")]

    operations = [
        migrations.AddField(
            model_name="sortie",
            name="team",
            field=models.CharField(
                blank=True, default="", help_text="The key of its team; empty in a season.", max_length=20
            ),
        ),
        migrations.RunPython(give_keys, match_by_title),
    ]
