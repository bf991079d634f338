"""Written-out SQL for the statements of every action and board, which the ORM builds slower than they run.

Rows are fetched packed into one cell of JSON. Python's sqlite3 lets other threads run at every row and cell, and
then waits for its turn again, which is long while a slow page is being drawn.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

from companion.play.writing import execute

M = TypeVar("M", bound=models.Model)
# Older versions of SQLite take no more than 999 values in a statement.
_MOST_VALUES = 900


class Columns(Generic[M]):
    """Some columns of a model. In a SELECT, `row` packs each row into a cell, and `rows` packs them all into one."""

    def __init__(self, model: type[M], only: Iterable[str] = (), without: Iterable[str] = ()) -> None:
        self.model, self.table = model, model._meta.db_table
        wanted = set(only or (field.attname for field in model._meta.fields)) - set(without)
        self.fields = [field for field in model._meta.fields if field.attname in wanted]
        self.names = [field.attname for field in self.fields]
        self._quoted = [f'"{name}"' for name in self.names]
        self._flags = self._names_of(models.BooleanField)
        self._times = self._names_of(models.DateTimeField)
        self._json = self._names_of(models.JSONField)
        columns = {name: f'{self.table}."{name}"' for name in self.names}
        if connection.vendor == "sqlite":
            members = (f"json({column})" if name in self._json else column for name, column in columns.items())
            self.row = f"json_array({', '.join(members)})"
            self.rows = f"json_group_array({self.row})"
        else:
            self.row = f"jsonb_build_array({', '.join(columns.values())})"
            self.rows = f"COALESCE(jsonb_agg({self.row}), '[]')"

    def _names_of(self, kind: type) -> list[str]:
        return [field.attname for field in self.fields if isinstance(field, kind)]

    def instance(self, cell: str) -> M:
        """Return the model instance in a cell that `row` packed. Its other fields are deferred."""
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, list(self.values(cell).values()))

    def values(self, cell: str) -> dict[str, Any]:
        """Return the row in a cell that `row` packed."""
        return self._named(json.loads(cell))

    def unpack(self, cell: str) -> list[dict[str, Any]]:
        """Return the rows in a cell that `rows` packed."""
        return [self._named(row) for row in json.loads(cell)]

    def _named(self, row: Sequence[Any]) -> dict[str, Any]:
        values = dict(zip(self.names, row, strict=True))
        for name in self._flags:
            values[name] = bool(values[name])
        for name in self._times:
            time = datetime.fromisoformat(values[name])
            values[name] = time if time.tzinfo else time.replace(tzinfo=UTC)
        return values

    def save(self, rows: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """Insert or replace rows by their ids, and return them as `unpack` will. A missing column takes its default."""
        prepared = [
            [
                field.get_prep_value(row[field.attname] if field.attname in row else field.get_default())
                for field in self.fields
            ]
            for row in rows
        ]
        at_a_time = _MOST_VALUES // len(self.names)
        for start in range(0, len(prepared), at_a_time):
            self._upsert(prepared[start : start + at_a_time])
        return self.unpack(json.dumps(prepared))

    def _upsert(self, rows: Sequence[Sequence[Any]]) -> None:
        slots = ", ".join([places(self.names)] * len(rows))
        sql = (
            f"INSERT INTO {self.table} ({', '.join(self._quoted)}) VALUES {slots} "
            f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in self._quoted)}"
        )
        named = (pair for row in rows for pair in zip(self.names, row, strict=True))
        execute(sql, *(json.dumps(value) if name in self._json else value for name, value in named))

    def insert(self, instance: M) -> M:
        """Insert these columns of a new instance, and return it with the id that the database gave it."""
        database = connections[DEFAULT_DB_ALIAS]
        values = [field.get_db_prep_save(getattr(instance, field.attname), database) for field in self.fields]
        sql = f"INSERT INTO {self.table} ({', '.join(self._quoted)}) VALUES {places(values)}"
        with database.cursor() as cursor:
            if database.vendor == "sqlite":
                cursor.execute(sql, values)
                instance.pk = cursor.lastrowid
            else:
                cursor.execute(f"{sql} RETURNING id", values)
                (instance.pk,) = cursor.fetchone()
        instance._state.adding = False
        return instance

    def delete(self, ids: Sequence[str]) -> None:
        """Delete rows that no others point to."""
        for start in range(0, len(ids), _MOST_VALUES):
            some = ids[start : start + _MOST_VALUES]
            execute(f"DELETE FROM {self.table} WHERE id IN {places(some)}", *some)


def places(values: Sequence[object]) -> str:
    """Return a bracketed list with a placeholder for each value."""
    return f"({', '.join(['%s'] * len(values))})"
