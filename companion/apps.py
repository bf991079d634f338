from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.models.signals import post_migrate, pre_migrate


def _before_migrating(**kwargs: Any) -> None:
    from companion.models.revision import stop_watching

    stop_watching(connection)


def _after_migrating(apps: Any = None, **kwargs: Any) -> None:
    """Bring the ledger's triggers and the aircraft types up to date, unless the migration stopped short of them."""
    from companion.models.revision import watch
    from companion.play.club_charts import sync_aircraft_types

    watch(connection)
    try:
        if apps:
            apps.get_model("companion", "AircraftType")
    except LookupError:
        return
    sync_aircraft_types()


class CompanionConfig(AppConfig):
    name = "companion"

    def ready(self) -> None:
        pre_migrate.connect(_before_migrating, sender=self)
        post_migrate.connect(_after_migrating, sender=self)
