"""Getting the database ready, safely even when several processes start at once."""

import os
from contextlib import AbstractContextManager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from companion.models.revision import watch
from companion.play.club_charts import sync_aircraft_types
from companion.play.locking import among_processes

ADVISORY_LOCK = int.from_bytes(b"kneebrd")


def prepare_database() -> None:
    with _alone():
        executor = MigrationExecutor(connection)
        loader = executor.loader
        if any(app == "companion" for app, _ in loader.applied_migrations.keys() - loader.disk_migrations.keys()):
            raise CommandError("This database was made by a newer Kneeboard. Upgrade Kneeboard to open it.")
        if executor.migration_plan(loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        watch(connection)
        sync_aircraft_types()


def share_secret_key() -> None:
    """Servers on one PostgreSQL take the first one's key, or a sign-in at one would mean nothing at the next.

    It is no model, so that it stays out of backups and is there before any migration.
    """
    if connection.vendor != "postgresql" or os.environ.get("KNEEBOARD_SECRET_KEY"):
        return
    with _alone(), connection.cursor() as cursor:
        cursor.execute("CREATE TABLE IF NOT EXISTS kneeboard_secret (id integer PRIMARY KEY, key text NOT NULL)")
        cursor.execute("INSERT INTO kneeboard_secret VALUES (1, %s) ON CONFLICT DO NOTHING", [settings.SECRET_KEY])
        cursor.execute("SELECT key FROM kneeboard_secret")
        settings.SECRET_KEY = cursor.fetchone()[0]


def _alone() -> AbstractContextManager[bool]:
    return among_processes("starting", ADVISORY_LOCK)
