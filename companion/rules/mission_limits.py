"""How large a mission may be. The limits go by a member's name, so a term that the vocabulary gains has some too."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import NamedTuple

from companion.rules.checks import CONTROL_CHARACTERS
from companion.rules.conditions import Condition
from companion.rules.lineup import MOST_PLANES
from companion.rules.missions import Entry, Mission, OwnType, SideBriefing
from companion.rules.pieces import LONGEST_NAME, Side

# The names of members and the places in lists, from 0, that lead to a part of a mission.
Path = tuple[str | int, ...]

MOST_SIDES = 4
LONGEST_KEY, LONGEST_SIDE_KEY, LONGEST_TITLE = 40, 20, 80
LONGEST_LINE, LONGEST_BRIEFING = 300, 2000
HIGHEST_NUMBER = 999
# How many conditions may stand one inside another, and how many a mission may have in all.
DEEPEST, MOST_CONDITIONS = 6, 200
LONGEST_LIST = 30
MOST_ITEMS = {
    "sides": MOST_SIDES,
    "side_briefings": MOST_SIDES,
    "forces": MOST_PLANES,
    "places": MOST_PLANES,
    "rungs": MOST_PLANES,
    "special_rules": 100,
    "briefing": 12,
    "types": 20,
    "peaks": 400,
    "figures": 60,
}
_LONGEST = {"key": LONGEST_KEY, "title": LONGEST_TITLE, "group": LONGEST_TITLE}
_LONGEST_IN = {
    (Side, "key"): LONGEST_SIDE_KEY,
    (Side, "title"): LONGEST_NAME,
    (Entry, "name"): LONGEST_NAME,
    (Entry, "marking"): LONGEST_NAME,
    (OwnType, "key"): 60,
    (OwnType, "title"): 40,
    (SideBriefing, "text"): LONGEST_BRIEFING,
}
# The numbers that may be below 0.
_SIGNED = {"at_least", "at_most", "value", "vp", "heading"}
_SHARES = {"across", "top", "bottom"}


class Fault(NamedTuple):
    path: Path
    why: str

    @property
    def place(self) -> str:
        """As a reader of the file would count: "forces #3, type"."""
        steps = (f" #{step + 1}" if isinstance(step, int) else f", {step[:LONGEST_KEY]}" for step in self.path)
        return "".join(steps).lstrip(", ")

    def __str__(self) -> str:
        return f"{self.place}: {self.why}" if self.path else self.why


class Part(NamedTuple):
    path: Path
    value: object
    parent: object = None
    # How many conditions it stands in, itself included.
    depth: int = 0

    @property
    def name(self) -> str:
        """The name of the member that it is, or of the list that it is in."""
        return next((step for step in reversed(self.path) if isinstance(step, str)), "")


def walk(part: Part) -> Iterator[Part]:
    """The part and all within it, as far down as a mission may go."""
    yield part
    if part.depth > DEEPEST:
        return
    for step, value in _members(part.value):
        yield from walk(Part((*part.path, step), value, part.value, part.depth + isinstance(value, Condition)))


def _members(value: object) -> Iterator[tuple[str | int, object]]:
    if is_dataclass(value):
        names = fields(Mission if isinstance(value, Mission) else value)
        yield from ((each.name, getattr(value, each.name)) for each in names)
    elif isinstance(value, Mapping):
        yield from value.items()
    elif isinstance(value, tuple):
        yield from zip(getattr(value, "_fields", range(len(value))), value, strict=True)
    elif isinstance(value, frozenset):
        yield from enumerate(sorted(value))


def excesses(mission: Mission) -> Iterator[Fault]:
    """Each text, number, list and nest of conditions that is past its limit."""
    conditions = 0
    for part in walk(Part((), mission)):
        conditions += isinstance(part.value, Condition)
        if why := _excess(part):
            yield Fault(part.path, why)
    if conditions > MOST_CONDITIONS:
        yield Fault((), f"A mission has at most {MOST_CONDITIONS} conditions, and this has {conditions}.")


def _excess(part: Part) -> str:
    value = part.value
    if part.depth > DEEPEST:
        return f"Conditions may stand at most {DEEPEST} deep, one inside another."
    if isinstance(value, str):
        return _text_excess(part, value)
    if isinstance(value, int | float):
        low = -HIGHEST_NUMBER if part.name in _SIGNED or isinstance(part.parent, Mapping) else 0
        high = 1 if part.name in _SHARES else HIGHEST_NUMBER
        return "" if low <= value <= high else f"It must be from {low} to {high}."
    if isinstance(value, tuple | frozenset | Mapping) and len(value) > (
        most := MOST_ITEMS.get(part.name, LONGEST_LIST)
    ):
        return f"There may be at most {most}, and there are {len(value)}."
    return ""


def _text_excess(part: Part, text: str) -> str:
    longest = _LONGEST_IN.get((type(part.parent), part.name)) or _LONGEST.get(part.name, LONGEST_LINE)
    if part.name == "briefing":
        longest = LONGEST_BRIEFING if part.path[-1] == 1 else LONGEST_TITLE
    if len(text) > longest:
        return f"It may have at most {longest} characters, and has {len(text)}."
    if found := CONTROL_CHARACTERS.search(text.replace("\n", " ") if longest == LONGEST_BRIEFING else text):
        return "It must be one line." if found[0] == "\n" else f"It holds a control character, U+{ord(found[0]):04X}."
    return ""
