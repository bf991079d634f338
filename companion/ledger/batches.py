"""Writing many rows for a staged import, a moment at a time.

Statements are built before the lock is taken, and return no rows. SQLite's driver gives way to Python's other threads
at each row, so on a busy server `bulk_create` would hold the lock many times longer.
"""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet

from companion.models import Staging
from companion.models.staging import added
from companion.play.columns import places
from companion.play.writing import writing
from companion.rules.refusals import Refusal

ROWS_IN_A_WRITE = 250
# What every build of SQLite takes in one statement.
MOST_VALUES = 999
LONGEST_PAUSE = 0.05

Item = TypeVar("Item")
Statement = tuple[str, list[Any]]


def chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


@contextmanager
def short_write(staging: Staging) -> Iterator[None]:
    """One of the import's transactions, and then as long again for anybody who waits."""
    with writing():
        started = time.monotonic()
        _check_alive(Staging.objects.select_for_update().filter(pk=staging.pk))
        yield
    # No queue is kept among processes: a writer in another has to find the lock free when it next looks.
    if not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - started, LONGEST_PAUSE))


def _check_alive(staging: QuerySet[Staging]) -> None:
    if not staging.exists():
        raise Refusal("The club was restored from a backup during the import. Import the file again.")


def run(statements: Iterable[Statement]) -> None:
    with connection.cursor() as cursor:
        for sql, values in statements:
            cursor.execute(sql, values)


def insert(staging: Staging, rows: Iterable[Model]) -> None:
    """Store new rows of one model."""
    for batch in chunks(rows, ROWS_IN_A_WRITE):
        statements = list(_inserts(batch))
        with short_write(staging):
            run(statements)


def insert_for_ids(staging: Staging, rows: Iterable[Any]) -> list[int]:
    """Store all of the import's rows of one model, and return their ids in order."""
    rest = iter(rows)
    if (first := next(rest, None)) is None:
        return []
    insert(staging, chain([first], rest))
    stored = type(first).objects.filter(added(staging, first._meta.model_name))
    ids = list(stored.order_by("pk").values_list("pk", flat=True))
    _check_alive(Staging.objects.filter(pk=staging.pk))
    return ids


def delete(staging: Staging, rows: QuerySet[Any]) -> None:
    """Delete rows to which nothing refers."""
    for batch in chunks(list(rows.values_list("pk", flat=True)), ROWS_IN_A_WRITE):
        statement = f"DELETE FROM {_table(rows.model)} WHERE id IN {places(batch)}", batch
        with short_write(staging):
            run([statement])


def updates(model: type[Model], column: str, texts: Mapping[int, str]) -> Iterator[Statement]:
    """The statements that give each row, by its id, a new text in this column."""
    for ids in chunks(texts, MOST_VALUES // 3):
        cases = " ".join(["WHEN %s THEN %s"] * len(ids))
        sql = f"UPDATE {_table(model)} SET {_quoted(column)} = CASE id {cases} END WHERE id IN {places(ids)}"
        yield sql, [*(value for number in ids for value in (number, texts[number])), *ids]


def _inserts(batch: Sequence[Model]) -> Iterator[Statement]:
    model, database = type(batch[0]), connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [field for field in model._meta.fields if not field.primary_key]
    start = f"INSERT INTO {_table(model)} ({', '.join(_quoted(field.column) for field in fields)}) VALUES "
    for rows in chunks(batch, MOST_VALUES // len(fields)):
        values = [field.get_db_prep_save(getattr(row, field.attname), database) for row in rows for field in fields]
        yield start + ", ".join([places(fields)] * len(rows)), values


def _table(model: type[Model]) -> str:
    return _quoted(model._meta.db_table)


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)
