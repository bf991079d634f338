"""The shot and the moves that are still owed, and what happens to each if the game ends without it."""

from collections.abc import Iterator

from companion.rules import turns
from companion.rules.debts import Debt
from companion.rules.gnatz import combat, initiative
from companion.rules.gnatz.charts import WEAPONS
from companion.rules.gnatz.combat import InFlight
from companion.rules.gnatz.sheet import DECLARATION, MOVE
from companion.rules.pieces import Plane
from companion.rules.table import Table


def owed(table: Table) -> Iterator[Debt]:
    if shot := combat.in_flight(table):
        yield _missile(shot)
    # A scorekeeper need not tap Moved, so the app cannot tell who has.
    elif table.phase == MOVE and not table.scorekeeper and (waiting := initiative.yet_to_move(table)):
        yield _moves(table, waiting)


def _missile(shot: InFlight) -> Debt:
    return Debt(
        plane=shot.awaited,
        clause=f"{shot.firer} has a missile in the air",
        otherwise=f"the {WEAPONS[shot.aim.weapon]} is spent without a roll, and does not hit {shot.target}",
        action="defend" if shot.aim.decoy is None else "roll-shot",
        waive=lambda table: table.erase(shot.firer, DECLARATION),
    )


def _moves(table: Table, waiting: list[Plane]) -> Debt:
    """One debt for all, as they move one at a time. For jets on paper, the keeper's tap on Next turn is enough."""
    on_phones = [plane for plane in waiting if table.on_phone(plane)]
    return Debt(
        plane=(on_phones or waiting)[0],
        clause=f"{turns.names(waiting)} must move",
        otherwise=f"there is no further move or shot for {turns.names(waiting)}",
        action="moved",
        holds_turn=bool(on_phones),
        holds_ending=False,
    )
