"""Earlier names, and whether a team, a pilot or a level was an organiser's word or only follows from results."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def mark_what_was_chosen(apps: Any, editor: Any) -> None:
    """In doubt a player or pilot counts as enlisted, since the ledger never drops those by itself."""
    pilots = apps.get_model("companion", "Pilot").objects.filter(player__campaign__kind="cowboys")
    players = apps.get_model("companion", "Player").objects.filter(campaign__kind="cowboys")
    sorties = apps.get_model("companion", "Sortie").objects.filter(result__campaign__kind="cowboys")
    players.filter(team="").exclude(pk__in=pilots.values("player")).update(enlisted=False)

    first_fliers = dict(sorties.order_by("-result__stage", "-id").values_list("pilot", "player"))
    owners = set()
    for pilot in pilots.order_by("id"):
        pilot.enlisted = pilot.player_id not in owners or first_fliers.get(pilot.pk) != pilot.player_id
        pilot.save()
        owners.add(pilot.player_id)

    # The form for a paper game never asked for levels.
    sorties.filter(result__entries__kind="entered").exclude(pilot=None).update(level_derived=True)


class Migration(migrations.Migration):
    dependencies = [
        ("companion", "0003_teams_and_stages_by_key"),
    ]

    operations = [
        migrations.AddField(
            model_name="pilot",
            name="enlisted",
            field=models.BooleanField(default=True, help_text="Named by an organiser, and not by a result."),
        ),
        migrations.AddField(
            model_name="player",
            name="enlisted",
            field=models.BooleanField(
                default=True, help_text="An organiser set the team. Otherwise it follows results."
            ),
        ),
        migrations.AddField(
            model_name="sortie",
            name="level_derived",
            field=models.BooleanField(default=False, help_text="Nobody gave the level, so it follows earlier games."),
        ),
        migrations.AlterField(
            model_name="fixture",
            name="campaign",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="fixtures",
                to="companion.campaign",
            ),
        ),
        migrations.CreateModel(
            name="PilotAlias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("key", models.CharField(max_length=180)),
                (
                    "pilot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="companion.pilot"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "pilot aliases",
            },
        ),
        migrations.CreateModel(
            name="PlayerAlias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("key", models.CharField(max_length=180)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="companion.player"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "player aliases",
            },
        ),
        migrations.CreateModel(
            name="TableName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("plane", models.PositiveSmallIntegerField()),
                ("player", models.CharField(blank=True, max_length=60)),
                ("pilot", models.CharField(blank=True, max_length=60)),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="table_names", to="companion.result"
                    ),
                ),
            ],
        ),
        migrations.RunPython(mark_what_was_chosen, migrations.RunPython.noop),
    ]
