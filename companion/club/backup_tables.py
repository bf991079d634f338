"""The club's tables, to and from a backup's lines, at any migration and on either database.

Tables are found from the migrations, so a new model is backed up without a word here.
"""

from collections.abc import Generator, Iterable, Mapping, Sequence
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from companion.models.staging import shown

APPS = ("auth", "companion")
# Short-lived, or particular to one installation.
LEFT_OUT = {"companion.club", "companion.invitation", "companion.joinattempt", "companion.ledgerrevision"}
# Rows are inserted so many at a time, or fewer if they are long.
BATCH, BATCH_CHARACTERS = 500, 250_000
ROWS_READ = 20

Level = Mapping[str, str]  # the last migration of each app
Tables = Mapping[str, type[models.Model]]


def applied_level(loader: MigrationLoader) -> dict[str, str]:
    level: dict[str, str] = {}
    for app in APPS:
        plan = loader.graph.forwards_plan(loader.graph.leaf_nodes(app)[0])
        level |= dict(node for node in plan if node[0] == app and node in loader.applied_migrations)
    return level


def tables_at(loader: MigrationLoader, level: Level) -> Tables:
    apps = loader.project_state(list(level.items())).apps
    found = {model._meta.label_lower: model for model in apps.get_models(include_auto_created=True)}
    kept = (label for label in found if label == "auth.user" or label.startswith("companion."))
    return {label: found[label] for label in sorted(kept) if label not in LEFT_OUT}


def _fields(model: type[models.Model]) -> dict[str, Any]:
    fields = {field.attname: field for field in model._meta.fields if field.concrete and not field.generated}
    return dict(sorted(fields.items()))


def _name(model: type[models.Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def stagings_in(tables: Tables) -> list[Any]:
    """The imports that are under way, whose hidden rows are no part of the club."""
    return list(tables["companion.staging"]._base_manager.all()) if "companion.staging" in tables else []


def dump(tables: Tables) -> Generator[Any, None, None]:
    """Call it within a transaction: outside one, PostgreSQL's cursors do not survive a connection pooler."""
    stagings = stagings_in(tables)
    for label, model in tables.items():
        columns = list(_fields(model))
        yield {"table": label, "columns": columns}
        rows = shown(model._base_manager.order_by("pk"), stagings).values_list(*columns)
        yield from rows.iterator(ROWS_READ)


def lock(tables: Tables) -> None:
    """Make other writers wait. Games come first, as they do for those writers. SQLite has only one at a time."""
    if connection.vendor == "postgresql":
        names = ", ".join(_name(tables[label]) for label in sorted(tables, key=lambda label: label != "companion.game"))
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {names} IN EXCLUSIVE MODE")


def replace(tables: Tables, body: Iterable[Any]) -> None:
    """Within a transaction, put a backup's rows in place of all others. Raises ValueError if they do not fit."""
    with connection.cursor() as cursor:
        for model in tables.values():
            cursor.execute(f"DELETE FROM {_name(model)}")
    waiting, batch, characters = dict(tables), list[Any](), 0
    current: type[models.Model] | None = None
    for item in body:
        if current and (isinstance(item, dict) or len(batch) == BATCH or characters > BATCH_CHARACTERS):
            _insert(current, batch)
            batch, characters = [], 0
        if isinstance(item, dict):
            current = waiting.pop(item["table"])
            if item["columns"] != list(_fields(current)):
                raise ValueError(f"{item['table']} has other columns")
        else:
            batch.append(item)
            characters += len(repr(item))
    if waiting or current is None:
        raise ValueError("a table is missing")
    _insert(current, batch)
    connection.check_constraints()
    _advance_sequences(tables)


def _insert(model: type[models.Model], rows: Sequence[Any]) -> None:
    """Insert rows without bulk_create(), which would stamp a field with auto_now afresh."""
    fields = _fields(model).values()
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    statement = f"INSERT INTO {_name(model)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        values = [[_stored(field, value, cursor.db) for field, value in zip(fields, row, strict=True)] for row in rows]
        if values:
            cursor.executemany(statement, values)


def _stored(field: Any, value: Any, database: Any) -> Any:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return database.ops.adapt_json_value(None, None)
    return field.get_db_prep_save(field.to_python(value), database)


def _advance_sequences(tables: Tables) -> None:
    """Move each sequence past the restored ids. Never back: PostgreSQL would not undo that if the restore fails."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        for model in tables.values():
            if key := model._meta.auto_field:
                highest = model._base_manager.aggregate(highest=models.Max("pk"))["highest"] or 1
                cursor.execute(
                    "SELECT setval(s, GREATEST(nextval(s), %s)) FROM pg_get_serial_sequence(%s, %s) AS s",
                    [highest, _name(model), key.column],
                )
