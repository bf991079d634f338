"""Whether JSON has the shape of a mission. It is read off the terms' own type hints, so a new term needs nothing here.

`play.plain` reads stored missions, and forgives what it can. A file is held to the letter first.
"""

import inspect
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from companion.play.plain import KIND, families
from companion.rules.mission_limits import DEEPEST, Fault, Path
from companion.rules.missions import Mission
from companion.rules.rulebook import Rulebook

_PLAIN = {
    str: "a text in double quotes",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    NoneType: "null",
}
# Well past any mission that is within its limits, and well short of Python's own.
_LONGEST_PATH = 4 * DEEPEST + 10


def misshapen(plain: Mapping[str, Any], rulebook: Rulebook) -> Iterator[Fault]:
    """Each member that is unknown, missing or of the wrong sort."""
    return _Shapes(rulebook).faults(plain, Mission, ())


@cache
def _members(term: type) -> dict[str, tuple[Any, bool]]:
    """Each member's type hint, and whether it must be given."""
    hints, parameters = get_type_hints(term), inspect.signature(term).parameters
    return {name: (hints[name], each.default is each.empty) for name, each in parameters.items()}


def _is(value: object, plain: type) -> bool:
    # Some programs write every number with a point.
    if plain is int and isinstance(value, float):
        return value.is_integer()
    return type(value) is plain or (plain is float and type(value) is int)


class _Shapes:
    def __init__(self, rulebook: Rulebook) -> None:
        self.kinds = {family: {each.kind: each for each in terms} for family, terms in families(rulebook).items()}

    def faults(self, value: Any, hint: Any, path: Path) -> Iterator[Fault]:
        origin = get_origin(hint)
        if len(path) > _LONGEST_PATH:
            yield Fault(path[:6], f"Conditions may stand at most {DEEPEST} deep, one inside another.")
        elif origin in (Union, UnionType) or hint in _PLAIN:
            yield from self._one_of(value, get_args(hint) or (hint,), path)
        elif origin in (tuple, frozenset):
            yield from self._list(value, get_args(hint), path)
        elif origin is None and issubclass(hint, Enum):
            if not any(_is(value, type(each.value)) and value == each.value for each in hint):
                yield Fault(path, f"It must be one of: {', '.join(str(each.value) for each in hint)}.")
        elif not isinstance(value, dict):
            yield Fault(path, "It must be members between { and }.")
        elif origin is Mapping:
            for name, member in value.items():
                yield from self.faults(member, get_args(hint)[1], (*path, name))
        elif hint in self.kinds:
            yield from self._of_a_kind(value, self.kinds[hint], path)
        else:
            yield from self._term(value, hint, path)

    def _one_of(self, value: Any, hints: tuple[Any, ...], path: Path) -> Iterator[Fault]:
        if any(_is(value, hint) for hint in hints if hint in _PLAIN):
            return
        if compound := [hint for hint in hints if hint not in _PLAIN]:
            yield from self.faults(value, compound[0], path)
        else:
            yield Fault(path, f"It must be {', or '.join(_PLAIN[hint] for hint in hints)}.")

    def _list(self, value: Any, hints: tuple[Any, ...], path: Path) -> Iterator[Fault]:
        any_length = len(hints) == 1 or hints[1] is ...
        if not isinstance(value, list):
            yield Fault(path, "It must be a list, between [ and ].")
        elif not any_length and len(value) != len(hints):
            yield Fault(path, f"It must be a list of {len(hints)}.")
        else:
            for place, item in enumerate(value):
                yield from self.faults(item, hints[0 if any_length else place], (*path, place))

    def _of_a_kind(self, value: dict[str, Any], kinds: Mapping[str, type], path: Path) -> Iterator[Fault]:
        kind = value.get(KIND)
        if isinstance(kind, str) and kind in kinds:
            yield from self._term({name: each for name, each in value.items() if name != KIND}, kinds[kind], path)
        else:
            yield Fault((*path, KIND), f"It must be one of: {', '.join(kinds)}." if kinds else "This game has none.")

    def _term(self, value: dict[str, Any], term: type, path: Path) -> Iterator[Fault]:
        members = _members(term)
        for name, member in value.items():
            if name in members:
                yield from self.faults(member, members[name][0], (*path, name))
            else:
                likely = get_close_matches(name[:40].lower(), members, n=1)
                advice = f"Did you mean “{likely[0]}”?" if likely else "Take it out."
                yield Fault((*path, name), f"There is no such member here. {advice}")
        for name, (_, needed) in members.items():
            if needed and name not in value:
                yield Fault((*path, name), "It is missing.")
