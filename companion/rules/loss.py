"""The facts of a loss, in any game: when a plane went down, how, and to whom. Its score is derived from them."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.pieces import Plane
from companion.rules.table import Table, Who, kill_key

# The marker. It is set in the turn of the loss, and its text is the game's own word for how.
LOST = "lost"


@dataclass(frozen=True)
class Credit:
    """The marker's details."""

    by: int
    side: str
    order: int


class Loss(NamedTuple):
    turn: int
    how: str
    # The plane that has the kill, or 0.
    by: int
    # The side that brought it down, if that is known.
    side: str
    # Places it among the losses of its turn.
    order: int


def of(table: Table, who: Who) -> Loss | None:
    """The plane's loss; None if it has not been lost in the fight."""
    plane = table.plane(who)
    marker, credit = plane.marker(LOST), plane.detail(Credit, LOST)
    if marker and credit:
        return Loss(turn=marker.since, how=marker.text, by=credit.by, side=credit.side, order=credit.order)

    # A game stored by release 0.1.0 has these facts only in the score, and may have no marker.
    score = table.scores.get(kill_key(plane))
    turn, how = (marker.since, marker.text) if marker else (0, "")
    if score and (marker or plane.destroyed):
        return Loss(turn=turn, how=how, by=score.plane, side=score.side, order=score.order)
    if marker:
        last = max((each.order for each in table.scores.values()), default=0)
        return Loss(turn=turn, how=how, by=0, side="", order=last + 1)
    return None


def in_order(table: Table) -> list[tuple[Plane, Loss]]:
    """Every plane lost, with its loss, from the first to go down."""
    lost = [(plane, fact) for plane in table.planes if (fact := of(table, plane))]
    return sorted(lost, key=lambda pair: (pair[1].turn, pair[1].order))


def record(table: Table, who: Who, how: str = "", by: int = 0, side: str = "", turn: int = 0) -> Table:
    """Note a loss, as the last so far of its turn, which is this one unless given. It changes no status and no score.

    A loss that is corrected within its turn keeps its place.
    """
    turn, known = turn or table.turn, of(table, who)
    if known and known.turn == turn:
        order = known.order
    else:
        order = 1 + max((fact.order for _, fact in in_order(table)), default=0)
    side = table.plane(by).side if by else side
    return _write(table, who, Loss(turn=turn, how=how, by=by, side=side, order=order))


def put_before(table: Table, plane: Plane, later: int) -> Table:
    """Move a loss to just before that of plane number `later`, in the same turn. With 0, it is the turn's last."""
    own = of(table, plane)
    assert own is not None
    facts = {each.number: fact for each, fact in in_order(table) if fact.turn == own.turn}
    numbers = [number for number in facts if number != plane.number]
    numbers.insert(numbers.index(later) if later else len(numbers), plane.number)
    for order, number in enumerate(numbers, 1):
        table = _write(table, number, facts[number]._replace(order=order))
    return table


def forget(table: Table, who: Who) -> Table:
    return table.unmark(who, LOST)


def scoring_side(table: Table, victim: Plane) -> str:
    """The side that brought it down, or else its only enemy. Empty if that could be any of several."""
    fact = of(table, victim)
    if fact and fact.side:
        return fact.side
    enemies = [side.key for side in table.sides if side.key != victim.side]
    return enemies[0] if len(enemies) == 1 else ""


def _write(table: Table, who: Who, fact: Loss) -> Table:
    credit = Credit(by=fact.by, side=fact.side, order=fact.order)
    return table.mark(who, LOST, text=fact.how, since=fact.turn, details=credit)
