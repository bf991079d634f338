"""Putting a backup in place of the club's data: all of it, or with a Refusal none."""

import re
import tempfile
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from companion.club import backup, backup_tables
from companion.club.backup_file import DAMAGED, NEWER, read_lines
from companion.models import Club, Game, Invitation
from companion.play.club_charts import charts_changed, club_charts, sync_aircraft_types
from companion.play.writing import writing_alone
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS

# What rows that do not fit their tables raise, on their way in or when the charts are built from them.
_MISFITS = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    OverflowError,
    ValidationError,
    IntegrityError,
    DataError,
)


def restore(source: IO[bytes], replace: bool, most_bytes: int | None = None) -> Path | None:
    """Returns the backup made of whatever was replaced."""
    loader = MigrationLoader(connection)
    level = _check(source, loader, most_bytes)
    # Also asked here, so that a forgotten --replace does not stop play.
    _check_may_replace(replace)
    if level == backup_tables.applied_level(loader):
        return _put_in_place(source, backup_tables.tables_at(loader, level), replace)
    with tempfile.TemporaryFile() as upgraded:
        _upgrade(source, level, upgraded)
        return _put_in_place(upgraded, backup_tables.tables_at(loader, backup_tables.applied_level(loader)), replace)


def _check(source: IO[bytes], loader: MigrationLoader, most_bytes: int | None) -> backup_tables.Level:
    """The backup's migrations. The file is read to its end before anything is touched."""
    lines = read_lines(source, most_bytes)
    header = next(lines)
    level = header.get("migrations")
    if not isinstance(level, dict) or set(level) != set(backup_tables.APPS):
        raise Refusal(DAMAGED)
    ours = _release(backup.version())
    unknown = any((app, str(name)) not in loader.graph.nodes for app, name in level.items())
    if unknown or (ours and _release(str(header.get("version"))) > ours):
        raise Refusal(NEWER)
    deque(lines, maxlen=0)
    return level


def _check_may_replace(replace: bool) -> bool:
    """Whether there is any data to replace."""
    occupied = backup.has_data()
    if occupied and not replace:
        raise Refusal("This club already has data, which restoring would replace. If you mean that, add --replace.")
    return occupied


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", version)[:3]]


def _body(source: IO[bytes]) -> Iterator[Any]:
    lines = read_lines(source)
    next(lines)
    return lines


def _put_in_place(source: IO[bytes], tables: backup_tables.Tables, replace: bool) -> Path | None:
    with writing_alone():
        Club.objects.select_for_update().get_or_create(pk=1)
        backup_tables.lock(tables)
        occupied = _check_may_replace(replace)
        replaced = backup.back_up_automatically("before-restore") if occupied else None
        with _refusing_misfits():
            backup_tables.replace(tables, _body(source))
            Invitation.objects.exclude(invited_by="").delete()
            sync_aircraft_types()
            charts_changed()
            for ruleset in RULESETS.values():
                club_charts(ruleset)
        if Game.objects.exclude(rules__in=RULESETS).exists():
            raise Refusal(NEWER)
    return replaced


@contextmanager
def _refusing_misfits() -> Iterator[None]:
    try:
        yield
    except _MISFITS as error:
        raise Refusal(DAMAGED) from error


def _upgrade(source: IO[bytes], level: backup_tables.Level, target: IO[bytes]) -> None:
    """Write an older backup to `target` in today's form, by the same migrations as an older database."""
    with _scratch_database():
        executor = MigrationExecutor(connection)
        executor.migrate(list(level.items()))
        with _refusing_misfits(), transaction.atomic():
            backup_tables.replace(backup_tables.tables_at(executor.loader, level), _body(source))
        executor = MigrationExecutor(connection)
        executor.migrate([node for node in executor.loader.graph.leaf_nodes() if node[0] in backup_tables.APPS])
        backup.write_backup(target)


@contextmanager
def _scratch_database() -> Iterator[None]:
    """Stands in as this thread's default database, so that no migration can reach the club's own."""
    real = connections[DEFAULT_DB_ALIAS]
    with tempfile.TemporaryDirectory() as folder:
        own = {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(folder) / "scratch.sqlite3"}
        scratch = DatabaseWrapper({**real.settings_dict, **own, "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}})
        connections[DEFAULT_DB_ALIAS] = scratch
        try:
            yield
        finally:
            connections[DEFAULT_DB_ALIAS] = real
            scratch.close()
