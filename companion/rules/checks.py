"""How a rule refuses a command that makes no sense. Unlike `Table.forbid`, none of these can be overruled.

Each check of a choice returns it as the rules know it, so that "gun" comes back as `Weapon.GUN`.
"""

import re
from collections.abc import Iterable
from typing import TypeVar

from companion.rules.pieces import Plane
from companion.rules.refusals import Refusal

T = TypeVar("T")
# The limit on a number for which the rules state none.
MOST = 999
# Control characters, halves of surrogate pairs, and the marks that would reorder the text around them.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_MOST_LISTED = 40


def require(holds: object, reason: str) -> None:
    if not holds:
        raise Refusal(reason)


def _same(option: object, value: object) -> bool:
    # To Python, True is 1.
    return option == value and isinstance(option, bool) == isinstance(value, bool)


def _listed(options: list[T]) -> str:
    return ", ".join(str(option) or "nothing" for option in options[:_MOST_LISTED]) or "nothing just now"


def one_of(label: str, value: object, options: Iterable[T]) -> T:
    allowed = list(options)
    for option in allowed:
        if _same(option, value):
            return option
    raise Refusal(f"{label} must be one of: {_listed(allowed)}.")


def some_of(label: str, values: object, options: Iterable[T]) -> list[T]:
    """Any number of the options, each at most once."""
    if not isinstance(values, list | tuple):
        raise Refusal(f"{label} must be a list.")
    allowed = list(options)
    chosen = [one_of(label, value, allowed) for value in values]
    require(len(set(chosen)) == len(chosen), f"{label} holds the same choice twice.")
    return chosen


def plane_among(label: str, number: object, planes: Iterable[Plane]) -> Plane:
    """The plane with that number. A refusal names only those on offer, so it gives no hidden plane away."""
    allowed = list(planes)
    for plane in allowed:
        if _same(plane.number, number):
            return plane
    raise Refusal(f"{label} must be one of: {_listed(allowed)}.")


def whole_number(label: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise Refusal(f"{label} must be a whole number from {low} to {high}.")
    return value


def yes_or_no(label: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise Refusal(f"{label} must be yes or no.")
    return value


def line_of_text(label: str, value: object, longest: int) -> str:
    """The players' own words, with each run of white space made one space."""
    if not isinstance(value, str):
        raise Refusal(f"{label} must be text.")
    line = " ".join(value.split())
    require(len(line) <= longest, f"{label} may have at most {longest} characters.")
    require(not CONTROL_CHARACTERS.search(line), f"{label} holds a control character. Type it again.")
    return line


def left_alone(label: str, value: object, usual: T) -> T:
    """The usual value of a choice that is not open in this situation. Any other is refused."""
    require(_same(usual, value), f"{label} cannot be chosen just now.")
    return usual
