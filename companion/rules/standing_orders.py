"""Orders to hold fire and to withdraw, for the games that have no such rules of their own."""

from dataclasses import dataclass

from companion.rules.conditions import Condition, Planes
from companion.rules.missions import SpecialRule
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.wording import capital


@dataclass(frozen=True)
class FireHeld(SpecialRule):
    """A side makes no attack until a condition holds. `reason` tells the players what they are waiting for."""

    kind = "hold-fire"
    side: str
    until: Condition
    reason: str

    def stands(self, table: Table) -> bool:
        return self.side in dict(table.sides) and not self.until.holds(table)

    def words(self, table: Table) -> str:
        return f"{capital(table.the_side(self.side))} must hold fire. {self.reason}"

    def bars_attack(self, table: Table, plane: Plane) -> str:
        return self.words(table) if plane.side == self.side and self.stands(table) else ""


@dataclass(frozen=True)
class MustWithdraw(SpecialRule):
    """While a condition holds, such planes must make for the table's edge. They may still fire on the way."""

    kind = "withdrawal"
    planes: Planes
    when: Condition
    reason: str

    def ordered_out(self, table: Table) -> list[Plane]:
        if not self.when.holds(table):
            return []
        return [plane for plane in self.planes.on(table) if plane.flying and table.rulebook.crewed(plane.type)]


STANDING_ORDERS = (FireHeld, MustWithdraw)
