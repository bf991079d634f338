"""A rule that a seat can invoke: when it is open, and what it does."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Concatenate

from companion.rules import bandits
from companion.rules.dice import Dice
from companion.rules.pieces import Plane
from companion.rules.refusals import Refusal
from companion.rules.table import Table

_signature_of = cache(inspect.signature)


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
            return not self.for_plane and (view.me.host or not view.awaits_own_phones) and bool(self.offered(view))
        return self.for_plane and self.is_for(view, plane) and bool(self.offered(view, plane))

    def is_for(self, view: Table, plane: Plane) -> bool:
        """Whether `view.me` may ever invoke it for this plane. The rules that stay open are the corrections."""
        return view.may_act_for(plane) or (self.any_time and bandits.may_correct(view, plane))

    def apply(self, table: Table, plane: Plane | None, dice: Dice, choices: Mapping[str, Any]) -> Table:
        leading = (table, table.plane(plane), dice) if plane else (table, dice)
        return _call(self.resolve, leading, choices)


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


def either_way(plain: Callable[..., Table], whole: Callable[..., Table], aim: type) -> Callable[..., Table]:
    """One `resolve` for a shot that a command gives as plain choices, and that its form gives whole, as `aim`."""

    def resolve(*leading: object, **choices: object) -> Table:
        return _call(whole if isinstance(choices.get("aim"), aim) else plain, leading, choices)

    return resolve


def _call(resolve: Callable[..., Table], leading: tuple[object, ...], choices: Mapping[str, Any]) -> Table:
    """What a rule's function returns. Refuses a choice that it does not take, or the lack of one that it needs."""
    try:
        _signature_of(resolve).bind(*leading, **choices)
    except TypeError as error:
        raise Refusal(f"The choices do not fit this action: {error}.") from None
    return resolve(*leading, **choices)


def always(*_: object) -> bool:
    return True
