"""Dice: the totals that the players rolled, or the app's own rolls, which cannot be fished for."""

from __future__ import annotations

import hmac
import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.rules.odds import Quote
from companion.rules.pieces import Attempts, Plane
from companion.rules.refusals import Refusal
from companion.rules.table import Table

# Stored attempts are markers whose kind starts with this.
ATTEMPTS = "roll:"


@dataclass(frozen=True)
class Ask:
    """A roll that the rules need. With `hit_on`, the answer is how many of the dice reached it, not their total."""

    name: str
    label: str
    count: int
    quote: Quote | None = None
    hit_on: int | None = None

    @property
    def outcome(self) -> str:
        """What is told in place of a roll that cannot miss."""
        return "A hit, with no roll" if self.hit_on is None else f"{self.label}: all {self.count}, with no roll"

    @property
    def answers(self) -> range:
        return range(self.count, 6 * self.count + 1) if self.hit_on is None else range(self.count + 1)


class RollNeeded(Exception):
    def __init__(self, ask: Ask) -> None:
        super().__init__(f"Roll needed: {ask.label}")
        self.ask = ask


class Roll(NamedTuple):
    """A roll as logged. Only the app's own rolls have `faces`."""

    name: str
    label: str
    result: int
    faces: tuple[int, ...] = ()


@dataclass
class Dice:
    """The dice of one action.

    `given` holds what the players rolled, by purpose; a purpose's second roll is named "purpose-2". With a `secret`,
    the app rolls whatever is not given. Without one, a missing roll raises RollNeeded and the form asks for it.
    """

    given: Mapping[str, int] = field(default_factory=dict)
    secret: str = ""
    table: Table | None = None
    plane: int = 0
    rolls: list[Roll] = field(default_factory=list)
    _asked: Counter[str] = field(default_factory=Counter)
    _attempts: dict[tuple[str, int], int] = field(default_factory=dict)
    # The rolls to hit that were not asked for, because they could not miss.
    foregone: list[Ask] = field(default_factory=list)

    def begin(self, table: Table, plane: int) -> None:
        """Make ready for an action, so that the same dice can serve a whole game. `rolls` starts afresh."""
        self.table, self.plane, self.rolls, self.foregone = table, plane, [], []
        self._asked, self._attempts = Counter(), {}

    def roll(
        self, purpose: str, label: str, count: int = 2, quote: Quote | None = None, by: Plane | None = None
    ) -> int:
        """The total of `count` D6. `purpose` seeds the app's roll, so it must not name the target or the weapon."""
        return self._answer(purpose, Ask(self._name(purpose), label, count, quote), by)

    def test(self, purpose: str, label: str, quote: Quote, by: Plane | None = None) -> tuple[int, bool]:
        """Roll a quote's dice: the total, and whether it was enough."""
        total = self.roll(purpose, label, quote.dice, quote, by)
        return total, quote.met_by(total)

    def to_hit(self, purpose: str, quote: Quote, by: Plane | None = None) -> tuple[int, bool]:
        """As `test`, but a shot that cannot miss asks for no roll, and its total is 0."""
        if not quote.certain:
            return self.test(purpose, "To hit", quote, by)
        ask = Ask(self._name(purpose), "To hit", quote.dice, quote)
        self.foregone.append(ask)
        if self.secret or ask.name in self.given:
            # The roll is still taken, unseen, so that a program's dice and a game's seed run as they always have.
            self._answer(purpose, ask, by)
            self.rolls[-1] = self.rolls[-1]._replace(faces=())
        return 0, True

    def hits(self, purpose: str, label: str, count: int, hit_on: int, quote: Quote | None = None) -> int:
        """How many of a fistful reach `hit_on`. A foregone result is not asked for."""
        if count == 0 or hit_on > 6:
            return 0
        if hit_on <= 1:
            self.foregone.append(Ask(purpose, label, count, quote, hit_on))
            return count
        return self._answer(purpose, Ask(self._name(purpose), label, count, quote, hit_on), None)

    def counted(self, table: Table) -> Table:
        """The table with this action's attempts noted: the next roll differs, and undo brings this one back."""
        if not self._attempts:
            return table
        made = {key: Attempts(self._turn, count) for key, count in self._attempts.items()}
        return replace(table, attempts={**table.attempts, **made})

    @property
    def _turn(self) -> int:
        return self.table.turn if self.table else 0

    def _name(self, purpose: str) -> str:
        self._asked[purpose] += 1
        return purpose if self._asked[purpose] == 1 else f"{purpose}-{self._asked[purpose]}"

    def _answer(self, purpose: str, ask: Ask, by: Plane | None) -> int:
        faces: tuple[int, ...] = ()
        if ask.name in self.given:
            result = self.given[ask.name]
            if result not in ask.answers:
                raise Refusal(f"{ask.label}: the roll must be from {ask.answers[0]} to {ask.answers[-1]}.")
        elif self.secret:
            faces = self._throw(purpose, by.number if by else self.plane, ask.count)
            result = sum(faces) if ask.hit_on is None else sum(face >= ask.hit_on for face in faces)
        else:
            raise RollNeeded(ask)
        self.rolls.append(Roll(ask.name, ask.label, result, faces))
        return result

    def _throw(self, purpose: str, plane: int, count: int) -> tuple[int, ...]:
        noted = self.table.attempts.get((purpose, plane)) if self.table else None
        earlier = noted.made if noted and noted.turn == self._turn else 0
        attempt = self._attempts[purpose, plane] = self._attempts.get((purpose, plane), earlier) + 1
        seed = hmac.digest(self.secret.encode(), f"{self._turn}/{plane}/{purpose}/{attempt}".encode(), "sha256")
        # random() is the one method whose sequence Python keeps the same from version to version.
        stream = random.Random(seed)
        return tuple(1 + int(stream.random() * 6) for _ in range(count))
