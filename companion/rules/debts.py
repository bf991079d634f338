"""Rolls and choices that are still owed when the players want to go on."""

from collections.abc import Iterable

from companion.rules import turns
from companion.rules.table import Table


def hold_for(table: Table, debts: Iterable[str]) -> Table:
    """Refuse to go on while any is owed. Each is a clause, such as "Zero must roll for its stall"."""
    owed = turns.names(debts)
    return turns.hold(table, f"First, {owed}.") if owed else table
