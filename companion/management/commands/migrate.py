from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from companion.club import backup, backup_tables


class Command(migrate.Command):
    """Django's own, with a backup first, whether `kneeboard` runs it or someone types `manage.py migrate`."""

    def handle(self, *args: Any, **options: Any) -> None:
        loader = MigrationLoader(connection)
        in_use = len(backup_tables.applied_level(loader)) == len(backup_tables.APPS)
        will_change = options["migration_name"] or loader.graph.nodes.keys() - loader.applied_migrations.keys()
        if in_use and will_change and not (options["plan"] or options["check_unapplied"]):
            try:
                backup.back_up_automatically("before-upgrade")
            except OSError as error:
                cause = f"Kneeboard cannot write a backup in {backup.folder()}: {error.strerror}."
                raise CommandError(f"{cause} It will not upgrade the database without one.") from None
        super().handle(*args, **options)
