"""The whole club as one file, and the automatic copies in the data folder."""

import filecmp
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from importlib import metadata
from pathlib import Path
from typing import IO, NamedTuple

from django.conf import settings
from django.core.files import locks
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from companion.club import backup_file, backup_tables
from companion.club.chart_files import has_own_figures
from companion.models.staging import shown
from companion.play.locking import lock_file
from companion.play.writing import reading

SUFFIX = ".kneeboard"
KEPT = {"daily": 14, "before-upgrade": 5, "before-restore": 5}
_AUTOMATIC = re.compile(rf"({'|'.join(KEPT)})-(\d{{4}}-\d\d-\d\d-\d{{6}}){re.escape(SUFFIX)}")
_DRAFT = re.compile(r"\.\w{8}\.part")
_STAMP = "%Y-%m-%d-%H%M%S"


class Automatic(NamedTuple):
    made: datetime
    occasion: str
    path: Path


def version() -> str:
    try:
        return metadata.version("kneeboard")
    except metadata.PackageNotFoundError:
        return "unknown"


def has_data() -> bool:
    """Whether there is anything here that a fresh installation lacks."""
    loader = MigrationLoader(connection)
    tables = backup_tables.tables_at(loader, backup_tables.applied_level(loader))
    stagings = backup_tables.stagings_in(tables)
    # Every installation has aircraft types.
    own = (model for label, model in tables.items() if label != "companion.aircrafttype")
    return any(shown(model._base_manager.all(), stagings).exists() for model in own) or has_own_figures()


def write_backup(target: IO[bytes]) -> None:
    """Write the club as of one moment, while play goes on. The database need not be fully migrated."""
    loader = MigrationLoader(connection)
    level = backup_tables.applied_level(loader)
    tables = backup_tables.tables_at(loader, level)
    with reading(), closing(backup_tables.dump(tables)) as body:
        backup_file.write_lines(target, {"version": version(), "migrations": level}, body)


def save_backup(path: Path) -> None:
    """Write a backup aside and then move it, so that a failure never spoils an earlier backup of that name."""
    # The slow part goes to a file with no name, which the system removes however this process ends.
    with tempfile.TemporaryFile(dir=path.parent) as made:
        write_backup(made)
        made.seek(0)
        handle, draft = tempfile.mkstemp(".part", ".", path.parent)
        try:
            with open(handle, "wb") as target:
                shutil.copyfileobj(made, target)
                target.flush()
                os.fsync(handle)
            os.replace(draft, path)
        finally:
            Path(draft).unlink(missing_ok=True)


def copy_of(path: Path) -> IO[bytes]:
    """A copy that lasts until it is closed."""
    with path.open("rb") as original:
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        shutil.copyfileobj(original, copy)
    return copy


def folder() -> Path:
    return Path(settings.KNEEBOARD_DATA) / "backups"


def automatic_backups(occasion: str = "") -> list[Automatic]:
    """The automatic backups, newest first. Any other file in the folder is someone's own, and is left alone."""
    found = []
    for path in folder().glob(f"{occasion}*"):
        if named := _AUTOMATIC.fullmatch(path.name):
            try:
                found.append(Automatic(datetime.strptime(named[2], _STAMP), named[1], path))
            except ValueError:
                continue
    return sorted(found, reverse=True)


def back_up_automatically(occasion: str) -> Path:
    """Returns the new backup's path. An unchanged club replaces its last copy, so quiet weeks push none out."""
    folder().mkdir(mode=0o700, exist_ok=True)
    path = folder() / f"{occasion}-{timezone.localtime():{_STAMP}}{SUFFIX}"
    with _only_backup():
        save_backup(path)
    earlier = [backup.path for backup in automatic_backups(occasion) if backup.path != path]
    if earlier and filecmp.cmp(earlier[0], path, shallow=False):
        earlier.pop(0).unlink(missing_ok=True)
    for old in earlier[KEPT[occasion] - 1 :]:
        old.unlink(missing_ok=True)
    return path


@contextmanager
def _only_backup() -> Iterator[None]:
    """Wait for any other process's automatic backup."""
    with lock_file("backing-up").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def clear_drafts() -> None:
    """Remove what backups that were cut short have left in the folder."""
    with _only_backup():
        for path in folder().glob(".*.part"):
            if _DRAFT.fullmatch(path.name):
                path.unlink(missing_ok=True)


def back_up_daily() -> None:
    clear_drafts()
    today = timezone.localdate()
    if all(backup.made.date() != today for backup in automatic_backups("daily")) and has_data():
        back_up_automatically("daily")
