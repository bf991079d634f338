"""A token for each campaign, which the database's own triggers change whenever its ledger does.

So no way of writing can forget to: not a command, a restore, another program or plain SQL. A token is random, so
one that a rollback undid never comes round again.
"""

from collections.abc import Iterator

from django.db import models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

_OF_PLAYER = "(SELECT campaign_id FROM companion_player WHERE id = {row}.player_id)"
# Each table that a book is read from, with the way from one of its rows to the campaign.
WATCHED = {
    "companion_campaign": "{row}.id",
    "companion_staging": "{row}.campaign_id",
    "companion_player": "{row}.campaign_id",
    "companion_playeralias": _OF_PLAYER,
    "companion_pilot": _OF_PLAYER,
    "companion_pilotalias": (
        "(SELECT campaign_id FROM companion_player"
        " WHERE id = (SELECT player_id FROM companion_pilot WHERE id = {row}.pilot_id))"
    ),
    "companion_enrolment": _OF_PLAYER,
    "companion_round": "{row}.campaign_id",
    "companion_pairing": "(SELECT campaign_id FROM companion_round WHERE id = {row}.round_id)",
    "companion_claim": "{row}.campaign_id",
    "companion_claimversion": "(SELECT campaign_id FROM companion_claim WHERE id = {row}.claim_id)",
    "companion_result": "{row}.campaign_id",
    "companion_sortie": "(SELECT campaign_id FROM companion_result WHERE id = {row}.result_id)",
}
_ROWS = {"insert": ["NEW"], "update": ["OLD", "NEW"], "delete": ["OLD"]}
_TRIGGERS = {f"revise_{table}_{event}": (table, event) for table in WATCHED for event in _ROWS}
# An import changes nothing by starting.
del _TRIGGERS["revise_companion_staging_insert"]
_TABLE = "companion_ledgerrevision"
_NEW_TOKEN = {"sqlite": "hex(randomblob(16))", "postgresql": "txid_current() || ':' || md5(random()::text)"}


class LedgerRevision(models.Model):
    """Only the triggers write it. A campaign without one is read afresh each time."""

    # Not a foreign key, since a backup leaves this table out.
    campaign = models.BigIntegerField(primary_key=True)
    token = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.token


def watch(database: BaseDatabaseWrapper) -> None:
    """Make the triggers, and a token for each campaign, unless they are there already."""
    if _installed(database) == _TRIGGERS.keys() or not {_TABLE, *WATCHED} <= set(database.introspection.table_names()):
        return
    with transaction.atomic(database.alias), database.cursor() as cursor:
        stop_watching(database)
        for name, (table, event) in _TRIGGERS.items():
            for statement in _creation(database.vendor, name, table, event):
                cursor.execute(statement)
        token = _NEW_TOKEN[database.vendor]
        cursor.execute(f"INSERT INTO {_TABLE} (campaign, token) SELECT id, {token} FROM companion_campaign")


def stop_watching(database: BaseDatabaseWrapper) -> None:
    """Drop the triggers and the tokens. SQLite cannot migrate a table that a trigger names."""
    with transaction.atomic(database.alias), database.cursor() as cursor:
        for name in _installed(database):
            cursor.execute(f"DROP TRIGGER {name}" if database.vendor == "sqlite" else f"DROP FUNCTION {name} CASCADE")
        if _TABLE in database.introspection.table_names():
            cursor.execute(f"DELETE FROM {_TABLE}")


def _installed(database: BaseDatabaseWrapper) -> set[str]:
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        else:
            cursor.execute("SELECT tgname FROM pg_trigger WHERE pg_table_is_visible(tgrelid)")
        return {name for (name,) in cursor.fetchall() if name.startswith("revise_companion_")}


def _creation(vendor: str, name: str, table: str, event: str) -> Iterator[str]:
    trigger = f"CREATE TRIGGER {name} AFTER {event} ON {table} FOR EACH ROW"
    body = "".join(f"{statement}; " for statement in _body(vendor, table, event))
    if vendor == "sqlite":
        yield f"{trigger} BEGIN {body}END"
    else:
        function = f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql"
        yield f"{function} AS $$ BEGIN {body}RETURN NULL; END $$"
        yield f"{trigger} EXECUTE FUNCTION {name}()"


def _body(vendor: str, table: str, event: str) -> Iterator[str]:
    token = _NEW_TOKEN[vendor]
    if table == "companion_campaign":
        for row in _ROWS[event]:
            yield f"DELETE FROM {_TABLE} WHERE campaign = {row}.id"
        if event != "delete":
            yield f"INSERT INTO {_TABLE} (campaign, token) VALUES (NEW.id, {token})"
        return
    conditions = []
    if table != "companion_staging":
        # An import's batches are hidden. The change is its Staging's, when that is revealed and again when it goes.
        conditions.append(f"NOT EXISTS (SELECT 1 FROM companion_staging WHERE campaign_id = {_TABLE}.campaign)")
    if vendor == "postgresql":
        # Once for each transaction: every further version of the row would slow the next update.
        conditions.append("split_part(token, ':', 1) <> txid_current()::text")
    for row in _ROWS[event]:
        campaign = f"campaign = {WATCHED[table].format(row=row)}"
        yield f"UPDATE {_TABLE} SET token = {token} WHERE {' AND '.join([campaign, *conditions])}"
