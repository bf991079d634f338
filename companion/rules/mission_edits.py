"""Reading and changing a mission's terms without a table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, NamedTuple, Self, TypeVar

from companion.rules.arrivals import RESERVE
from companion.rules.conditions import AnyOf, Condition, Planes, TurnReached
from companion.rules.missions import Entry, Mission

Term = TypeVar("Term")


class Ending(NamedTuple):
    """A mission's `ends_when` as a turn limit, and whatever ends it sooner. It has one or both."""

    limit: int | None
    sooner: Condition | None

    @classmethod
    def of(cls, condition: Condition) -> Self:
        parts = condition.conditions if isinstance(condition, AnyOf) else (condition,)
        limit = min((part.turn for part in parts if isinstance(part, TurnReached)), default=None)
        others = tuple(part for part in parts if not isinstance(part, TurnReached))
        return cls(limit, AnyOf(others) if len(others) > 1 else others[0] if others else None)

    @property
    def condition(self) -> Condition:
        parts = list(self.sooner.conditions) if isinstance(self.sooner, AnyOf) else [self.sooner] if self.sooner else []
        if self.limit:
            parts.append(TurnReached(self.limit))
        return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))


def numbers_of(mission: Mission, planes: Planes) -> list[int]:
    """The numbers of the line-up's planes that fit, whatever their states."""
    return [
        number
        for number, entry in enumerate(mission.forces, 1)
        if planes.side in ("", entry.side)
        and planes.type in ("", entry.type)
        and planes.name in ("", entry.name)
        and planes.number in (0, number)
    ]


def in_reserve(mission: Mission, planes: Planes) -> list[int]:
    return [number for number in numbers_of(mission, planes) if mission.forces[number - 1].options.get(RESERVE)]


def with_member(mission: Mission, path: Sequence[str], value: object) -> Mission:
    """A copy in which the member that `path` leads to is `value`."""
    changed: Mission = _with_member(mission, path, value)
    return changed


def _with_member(whole: Any, path: Sequence[str], value: object) -> Any:
    name, *rest = path
    return replace(whole, **{name: _with_member(getattr(whole, name), rest, value) if rest else value})


def with_each(value: Any, kind: type[Term], change: Callable[[Term], Term]) -> Any:
    """A copy with the change made to every term of one kind in it, however deep."""
    if isinstance(value, kind):
        return change(value)
    if is_dataclass(value) and not isinstance(value, type):
        members = {each.name: with_each(getattr(value, each.name), kind, change) for each in fields(value)}
        return replace(value, **members)
    return tuple(with_each(item, kind, change) for item in value) if type(value) is tuple else value


def renumbered(mission: Mission, numbers: Mapping[int, int]) -> Mission:
    """The mission with its terms speaking of each plane by its new number."""
    changed: Mission = with_each(
        mission, Planes, lambda each: replace(each, number=numbers.get(each.number, each.number))
    )
    return changed


def following_plane(mission: Mission, number: int, old: Entry) -> Mission:
    """The mission with each term that singled out a plane still doing so, whatever its new name, side or type."""
    new = mission.forces[number - 1]

    def follow(planes: Planes) -> Planes:
        if old.name and planes.name == old.name:
            planes = replace(planes, name=new.name, number=planes.number if new.name else number)
        elif planes.number != number:
            return planes
        return replace(planes, side=planes.side and new.side, type=planes.type and new.type)

    changed: Mission = with_each(mission, Planes, follow)
    return changed
