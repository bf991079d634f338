"""Exact odds, and the two shapes in which the rules answer a question."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from companion.rules.sources import Source, weakest


@cache
def ways(dice: int) -> Mapping[int, int]:
    """How many ways there are to roll each total on this many D6."""
    if dice == 0:
        return {0: 1}
    counts: Counter[int] = Counter()
    for total, count in ways(dice - 1).items():
        for face in range(1, 7):
            counts[total + face] += count
    return counts


def at_least(needs: int, dice: int = 2) -> Fraction:
    return Fraction(sum(count for total, count in ways(dice).items() if total >= needs), 6**dice)


def percent(chance: Fraction) -> str:
    """The chance as a rounded percentage, but never as a certainty that is not one."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


class Modifier(NamedTuple):
    label: str
    value: int
    source: Source = Source.PRINTED


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


@dataclass(frozen=True)
class Quote:
    """What the dice themselves must reach, how that was worked out, and the chance of it."""

    needs: int | None
    chance: Fraction
    modifiers: tuple[Modifier, ...] = ()
    dice: int = 2
    # The number that the modifiers act on, shown first in the sum.
    base: Modifier | None = None
    reason: str = ""
    notes: tuple[str, ...] = ()
    # Further members of the lookup's JSON answer.
    extra: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        needs: int,
        dice: int,
        base: Modifier | None = None,
        modifiers: Iterable[Modifier] = (),
        notes: Iterable[str] = (),
        extra: Mapping[str, object] | None = None,
    ) -> Quote:
        """A quote for reaching `needs`. Modifiers of 0 are left out of the sum."""
        kept = tuple(modifier for modifier in modifiers if modifier.value)
        return cls(needs, at_least(needs, dice), kept, dice, base, notes=tuple(notes), extra=extra or {})

    @classmethod
    def forbidden(cls, reason: str, extra: Mapping[str, object] | None = None) -> Quote:
        return cls(None, Fraction(0), reason=reason, extra=extra or {})

    def met_by(self, roll: int) -> bool:
        return self.needs is not None and roll >= self.needs

    @property
    def certain(self) -> bool:
        return self.chance == 1

    @property
    def total(self) -> int:
        """The modifiers added up."""
        return total(self.modifiers)

    @property
    def mark(self) -> str:
        """The sign to set after `needs` wherever the sum is not shown with it."""
        return weakest(*(part.source for part in (self.base, *self.modifiers) if part)).mark

    @property
    def percent(self) -> str:
        return percent(self.chance)

    def as_json(self) -> dict[str, object]:
        modifiers = [modifier._asdict() for modifier in self.modifiers]
        reason = {"reason": self.reason} if self.reason else {}
        return {"needs": self.needs, "chance": str(self.chance), "modifiers": modifiers, **reason, **self.extra}


@dataclass(frozen=True)
class Reading:
    """An answer read off a chart, with no roll to make. `data` is the whole of its JSON."""

    headline: str
    data: Mapping[str, object]
    source: Source = Source.PRINTED
    notes: tuple[str, ...] = ()

    def as_json(self) -> dict[str, object]:
        return dict(self.data)
