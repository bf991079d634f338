"""What is still owed. Every way of ending a turn, a fight or a game consults the rulebook's one list, `owed`."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass

from companion.rules import turns
from companion.rules.pieces import Plane
from companion.rules.table import Table


@dataclass(frozen=True, kw_only=True)
class Debt:
    """A roll or a choice that is owed. It must be the same on every seat's view, so it can rest on no secret."""

    plane: Plane | None
    # Two clauses: "the pilot of Viper has yet to eject", and if the players go on, "the pilot of Viper is killed".
    clause: str
    otherwise: str
    # The key of the rule that settles it, which a prompt must offer.
    action: str
    # Makes `otherwise` true, unless going on does that by itself.
    waive: Callable[[Table], Table] | None = None
    holds_turn: bool = True
    # If not, ending the game needs no overruling, and its form only says what will happen.
    holds_ending: bool = True


def hold_for(table: Table, debts: Iterable[str]) -> Table:
    """Refuse to go on while any is owed. Each is a clause, such as "Zero must roll for its stall"."""
    owed = turns.names(debts)
    return turns.hold(table, f"First, {owed}.") if owed else table


def holding_turn(table: Table) -> list[Debt]:
    return [debt for debt in table.rulebook.owed(table) if debt.holds_turn]


def before_turn_ends(table: Table) -> Table:
    return insist_on(table, holding_turn(table))


def before_ending(table: Table, later: Container[str] = ()) -> Table:
    """For the end of the fight or of the game. Debts with an action in `later` can still be settled afterwards."""
    owed = [debt for debt in table.rulebook.owed(table) if debt.action not in later]
    table = insist_on(table, [debt for debt in owed if debt.holds_ending])
    passed = [debt for debt in owed if not debt.holds_ending]
    if passed:
        table = table.announce(f"With the ending, {_in_words(debt.otherwise for debt in passed)}.")
    for debt in passed:
        table = _waive(table, debt)
    return table


def insist_on(table: Table, debts: Sequence[Debt]) -> Table:
    """Refuse to go on, saying what would happen to whom. If the host overrules that, it happens."""
    if not debts:
        return table
    reason = f"First, {_in_words(debt.clause for debt in debts)}."
    if table.me and table.me.host:
        reason += f" Otherwise {_in_words(debt.otherwise for debt in debts)}."
    table = turns.hold(table, reason)
    for debt in debts:
        table = _waive(table, debt)
    return table


def warning(table: Table) -> str:
    """What ending the game now would pass over without a refusal, as a sentence; empty if nothing."""
    passed = _in_words(debt.otherwise for debt in table.rulebook.owed(table) if not debt.holds_ending)
    return f"If you end it now, {passed}." if passed else ""


def _waive(table: Table, debt: Debt) -> Table:
    return debt.waive(table) if debt.waive else table


def _in_words(clauses: Iterable[str]) -> str:
    return turns.names(dict.fromkeys(clauses))
