"""Markers get typed details, in place of the fields that some of them had packed into their text.

The log holds markers too, before and after each action. It is rewritten alike, so that those actions can be undone.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast

Columns = dict[str, Any]
BATCH = 500


def attempts(text: str) -> Columns:
    return {"since": int(text)}


def weather(text: str) -> Columns:
    seas, rain, night = json.loads(text)
    return {"details": {"Weather": {"seas": seas, "rain": rain, "night": night}}}


def run_up(text: str) -> Columns:
    stunt, facing = text.split()
    return {"details": {"RunUp": {"stunt": stunt, "facing": int(facing)}}}


def chits(text: str) -> Columns:
    """From shorthand such as "B+3R"."""
    counts = {colour: int(count or 1) for count, colour in re.findall(r"([0-9]*)([BR])", text)}
    return {"details": {"Chits": {"blue": counts.get("B", 0), "red": counts.get("R", 0)}}}


def bomb(text: str) -> Columns:
    altitude, aim, delay = text.split()
    return {"details": {"Fall": {"altitude": altitude, "on_target": aim == "hit", "delay": int(delay)}}}


# Patterns for the game and for the marker's kind, and what reads its text.
PACKED: list[tuple[str, str, Callable[[str], Columns]]] = [
    (".*", "roll:[^/]*", attempts),
    ("topgun", "weather", weather),
    ("squadron", "run-up", run_up),
    ("reich", "chits", chits),
    ("jetcopter", "bomb [0-9]+", bomb),
]


def in_batches(rows: Any) -> Iterator[list[Any]]:
    batch = list(rows.order_by("pk")[:BATCH])
    while batch:
        yield batch
        batch = list(rows.filter(pk__gt=batch[-1].pk).order_by("pk")[:BATCH])


def unpack_markers(apps: Any, editor: Any) -> None:
    markers = apps.get_model("companion", "Marker").objects
    for games, kinds, read in PACKED:
        for batch in in_batches(markers.filter(game__rules__regex=f"^{games}$", kind__regex=f"^{kinds}$")):
            for marker in batch:
                for column, value in {**read(marker.text), "text": ""}.items():
                    setattr(marker, column, value)
            markers.bulk_update(batch, ["text", "since", "details"])


def unpack_log(apps: Any, editor: Any) -> None:
    entries = apps.get_model("companion", "LogEntry").objects
    searchable = entries.only("changes").alias(written=Cast("changes", models.TextField()))
    for games, kinds, read in PACKED:
        row_key = f"marker/[0-9]+/{kinds}/"
        for batch in in_batches(searchable.filter(game__rules__regex=f"^{games}$", written__regex=row_key)):
            for entry in batch:
                for key, rows in entry.changes.items():
                    if re.match(row_key, key):
                        entry.changes[key] = [row and {**row, **read(row["text"]), "text": ""} for row in rows]
            entries.bulk_update(batch, ["changes"])


class Migration(migrations.Migration):
    dependencies = [("companion", "0001_initial")]
    operations = [
        migrations.AddField("marker", "details", models.JSONField(blank=True, default=dict)),
        migrations.AlterField(
            "game",
            "frozen",
            models.JSONField(help_text="The mission, sides, charts and switches as they stood at set-up."),
        ),
        migrations.RunPython(unpack_markers),
        migrations.RunPython(unpack_log),
    ]
