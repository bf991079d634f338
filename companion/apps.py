from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


def _after_migrating(apps: Any = None, **kwargs: Any) -> None:
    """Bring the stored aircraft types up to date, unless the migration stopped short of their table."""
    from companion.play.club_charts import sync_aircraft_types

    try:
        if apps:
            apps.get_model("companion", "AircraftType")
    except LookupError:
        return
    sync_aircraft_types()


class CompanionConfig(AppConfig):
    name = "companion"

    def ready(self) -> None:
        post_migrate.connect(_after_migrating, sender=self)
