"""A rule that a seat can invoke: when it is open, and what it does."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Concatenate

from companion.rules.dice import Dice
from companion.rules.pieces import Plane
from companion.rules.refusals import Refusal
from companion.rules.table import Table


@dataclass(frozen=True)
class Rule:
    """Make a PlaneRule or a TableRule. `resolve` returns the next Table or raises Refusal.

    It takes the command's choices as keyword arguments, and checks them and the moment by itself. It is also tried on a
    seat's view, with no dice, to draw a form. `offered` is only ever asked of a view.
    """

    key: str
    resolve: Callable[..., Table]
    offered: Callable[..., object]
    host_only: bool = False
    # Whether it stays open after the game's end, and whether a form drawn in an earlier phase still counts.
    any_time: bool = False
    for_plane: ClassVar[bool]

    def open_to(self, view: Table, plane: Plane | None) -> bool:
        """Whether `view.me` may invoke it now."""
        if view.me is None or (self.host_only and not view.me.host) or (view.over and not self.any_time):
            return False
        if plane is None:
            return not self.for_plane and bool(self.offered(view))
        return self.for_plane and view.controls(plane) and bool(self.offered(view, plane))

    def apply(self, table: Table, plane: Plane | None, dice: Dice, choices: Mapping[str, Any]) -> Table:
        leading = (table, table.plane(plane), dice) if plane else (table, dice)
        try:
            self._signature.bind(*leading, **choices)
        except TypeError as error:
            raise Refusal(f"The choices do not fit “{self.key}”: {error}.") from None
        return self.resolve(*leading, **choices)

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.resolve)


@dataclass(frozen=True)
class PlaneRule(Rule):
    """Something that one plane does."""

    resolve: Callable[Concatenate[Table, Plane, Dice, ...], Table]
    offered: Callable[[Table, Plane], object]
    for_plane = True


@dataclass(frozen=True)
class TableRule(Rule):
    """Something that a seat does for the whole table, such as ending the turn."""

    resolve: Callable[Concatenate[Table, Dice, ...], Table]
    offered: Callable[[Table], object]
    for_plane = False


def always(*_: object) -> bool:
    return True
