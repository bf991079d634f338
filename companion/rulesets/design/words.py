"""Planes and conditions in plain words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from companion.rules import conditions
from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.conditions import AllOf, AnyOf, Condition, Count, HasFired, Not, Planes, Points, TurnReached
from companion.rules.lineup import named
from companion.rules.mission_edits import numbers_of
from companion.rules.missions import Entry, Mission
from companion.rules.wording import PLURAL, side_in_a_sentence

if TYPE_CHECKING:
    from companion.rulesets.base import RuleSet

_STATES = {
    conditions.LOST: "lost",
    conditions.SURVIVED: "not lost",
    conditions.DAMAGED: "damaged",
    conditions.FLYING: "flying",
    conditions.IN_PLAY: "still in play",
    conditions.LEFT: "gone from the table",
    conditions.LANDED: "landed",
}


def series(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "!", "?", ".”", "!”", "?”")) else ".")


def plural(title: str) -> str:
    """Of a type's title, which may end in a way that takes no "s"."""
    return f"{title}s" if title[-1:].isalnum() and title[-1] not in "sxy" else f"{title} planes"


def counted(number: int, noun: str, several: str = "") -> str:
    return f"{number} {noun if number == 1 else several or noun + 's'}"


def _amount(least: int | None, most: int | None) -> str:
    if least is None:
        return "any number of" if most is None else f"at most {most}"
    if most is None:
        return f"at least {least}"
    return f"exactly {least}" if least == most else f"from {least} to {most}"


@dataclass
class Words:
    """How one mission speaks of its own sides and planes. `charts` include its own types."""

    ruleset: RuleSet
    mission: Mission
    charts: Charts

    @cached_property
    def forces(self) -> list[Entry]:
        """The line-up, with a name for every plane."""
        return list(named(self.mission.forces, self.charts))

    @cached_property
    def states(self) -> Mapping[str, str]:
        """The words for each state that the game has, which follow "is" or "are"."""
        vocabulary = self.ruleset.vocabulary
        known = {**_STATES, **vocabulary.states, **{state: nouns[1] for state, nouns in vocabulary.classes.items()}}
        return known | {state: state.replace("-", " ") for state in self.ruleset.rulebook.state if state not in known}

    @property
    def can_hide(self) -> bool:
        return self.ruleset.vocabulary.hides or self.ruleset.rulebook.ambushes

    @property
    def first_side(self) -> str:
        return self.mission.sides[0].key

    @property
    def last_side(self) -> str:
        return self.mission.sides[-1].key

    def side(self, key: str) -> str:
        return dict(self.mission.sides).get(key, key)

    def the_side(self, key: str) -> str:
        return side_in_a_sentence(self.side(key))

    def side_that(self, key: str, does: str, do: str) -> str:
        """The side with the verb that agrees with it: "the Soviet side wins", but "the Allies win"."""
        side = self.the_side(key)
        return f"{side} {do if PLURAL.search(side) else does}"

    def whose(self, key: str, noun: str) -> str:
        """As in "Soviet plane". A side with a plural name follows, as in "plane of the Allies"."""
        if PLURAL.search(self.the_side(key)):
            return f"{noun} of {self.the_side(key)}"
        return f"{self.side(key)} {noun}"

    def type(self, key: str) -> str:
        return self.charts[AIRCRAFT][key].title if key in self.charts[AIRCRAFT] else key

    def names(self, planes: Planes) -> list[str]:
        return [self.forces[number - 1].name for number in numbers_of(self.mission, planes)]

    def _noun(self, planes: Planes, several: bool) -> str:
        """The planes without their states: "Soviet MiG-28s", or one plane's name."""
        if planes.name or planes.number:
            listed = 0 < planes.number <= len(self.forces)
            return planes.name or (self.forces[planes.number - 1].name if listed else f"plane {planes.number}")
        classes = self.ruleset.vocabulary.classes
        nouns = [classes[state][several] for state in planes.states if state in classes]
        if planes.type:
            title = self.type(planes.type)
            nouns.insert(0, plural(title) if several and not nouns else title)
        noun = " ".join(nouns or ["planes" if several else "plane"])
        return self.whose(planes.side, noun) if planes.side else noun

    def _state(self, planes: Planes) -> str:
        classes = self.ruleset.vocabulary.classes
        return series(self.states.get(state, state) for state in planes.states if state not in classes)

    def each(self, planes: Planes) -> str:
        """A singular subject: "each Soviet plane that is damaged", or "Viper (if damaged)"."""
        noun, state = self._noun(planes, several=False), self._state(planes)
        if planes.name or planes.number:
            return f"{noun} (if {state})" if state else noun
        return f"each {noun} that is {state}" if state else f"each {noun}"

    def _count(self, count: Count) -> str:
        planes, least, most = count.planes, count.at_least, count.at_most
        state = self._state(planes) or "in the game"
        if planes.name or planes.number:
            if most == 0 or least == 1:
                denied = state.removeprefix("not ") if state.startswith("not ") else f"not {state}"
                return f"{self._noun(planes, several=False)} is {denied if most == 0 else state}"
            planes = replace(planes, states=())
            return f"{_amount(least, most)} of the planes called {self._noun(planes, several=True)} are {state}"
        if most == 0:
            return f"no {self._noun(planes, several=False)} is {state}"
        several = (least if most is None else most) != 1
        amount = _amount(least or None, most)
        return f"{amount} {self._noun(planes, several)} {'are' if several else 'is'} {state}"

    def when(self, condition: Condition) -> str:
        """A clause that can follow "when" or "if"."""
        match condition:
            case TurnReached(turn=turn):
                return f"turn {turn} is reached"
            case Count():
                return self._count(condition)
            case HasFired(side=side, turns_ago=0):
                return f"{self.side_that(side, 'has', 'have')} fired"
            case HasFired(side=side, turns_ago=turns):
                return f"{self.the_side(side)} first fired at least {counted(turns, 'turn')} ago"
            case Points(side=side, at_least=least, at_most=most):
                return f"{self.side_that(side, 'has', 'have')} {_amount(least, most)} VP"
            case AllOf(conditions=parts):
                return " and ".join(map(self._inner, parts))
            case AnyOf(conditions=parts):
                return " or ".join(map(self._inner, parts))
            case Not(condition=TurnReached(turn=turn)):
                return f"it is before turn {turn}"
            case Not(condition=HasFired(side=side, turns_ago=0)):
                return f"{self.side_that(side, 'has', 'have')} not fired"
            case Not(condition=inner):
                return f"it is not true that {self._inner(inner)}"
        return "there is nothing left to fight"

    def _inner(self, condition: Condition) -> str:
        joined = isinstance(condition, AllOf | AnyOf) and len(condition.conditions) > 1
        return f"({self.when(condition)})" if joined else self.when(condition)
