"""Missions made up at random. They are drawn from the terms' type hints, so they use any that the vocabulary gains."""

import inspect
from dataclasses import replace
from enum import Enum
from types import NoneType, UnionType
from typing import get_args, get_origin, get_type_hints

from companion.play import library
from companion.play.plain import families, plain_mission, read_mission
from companion.rules.charts import AIRCRAFT, Figure
from companion.rules.conditions import Planes
from companion.rules.missions import Entry, Mission, OwnType
from companion.rules.pieces import Side
from companion.rules.sources import Source

WORDS = ("Dawn", "<b>{x}%s</b>", "=1+1", "Ünter “den” {{ y }}", "סיור")
TEXTS = {
    "edge": ("", "home", "far", "flank"),
    "edges": ("home", "far", "flank"),
    "zone": ("edge", "half", "anywhere"),
    "rain": ("none", "rain", "heavy"),
    "chart": ("",),
}
OPTIONS = {"reserve": (True, True, False), "hidden": (True, False), "personal": (True,), "bombs": (True, 1)}
_SET_APART = {"_", "key", "title", "sides", "forces", "types", "club", "switches", "switches_on"}


def own_type(ruleset, like=0, title="Made-up jet", **figures):
    row = ruleset.charts[AIRCRAFT].rows[like]
    return OwnType("club-made-up", title, {**{column: each.value for column, each in row.figures.items()}, **figures})


class Inventor:
    """Tries one change after another on a mission, and keeps each that the check accepts."""

    def __init__(self, ruleset, rng):
        self.ruleset, self.rng, self.kinds = ruleset, rng, families(ruleset.rulebook)
        begun_from = plain_mission(rng.choice(ruleset.missions), ruleset.rulebook)
        self.mission = read_mission({**begun_from, "key": "made-up", "club": True}, ruleset.rulebook)

    def invent(self, changes=25):
        rng, hints = self.rng, get_type_hints(Mission)
        self.attempt(types=(own_type(self.ruleset, rng.randrange(len(self.ruleset.charts[AIRCRAFT].rows))),))
        self.attempt(sides=(*self.mission.sides, Side("odd", rng.choice(WORDS))))
        if self.mission.free or rng.random() < 0.5:
            self.attempt(forces=tuple(self.entry() for _ in range(rng.randint(1, 3))))
        while self.mission.free:
            self.attempt(forces=(self.entry(),))
        self.attempt(switches=None)
        for _ in range(rng.randint(0, 3)):
            self.attempt(forces=(*self.mission.forces, self.entry()))
        for switch in self.ruleset.switches:
            if rng.random() < 0.3:
                self.attempt(switches_on=self.mission.switches_on | {switch.key})
        for _ in range(changes):
            name = rng.choice([*sorted(hints.keys() - _SET_APART), *["special_rules"] * 6, "arrivals", "outcomes"])
            if name == "special_rules" and not self.ruleset.rulebook.special_rules:
                continue
            old = getattr(self.mission, name)
            if isinstance(old, tuple) and rng.random() < 0.9:
                self.attempt(**{name: (self.value(get_args(hints[name])[0], name), *old)})
            else:
                self.attempt(**{name: self.value(hints[name], name)})
        return self.mission

    def attempt(self, **changes):
        changed = replace(self.mission, **changes)
        if not library.faults(self.ruleset, changed):
            self.mission = changed

    def entry(self):
        options = {name: self.rng.choice(values) for name, values in OPTIONS.items() if self.rng.random() < 0.15}
        return Entry(self.text("side"), self.text("type"), self.rng.choice(("", "", *WORDS)), options=options)

    def text(self, name):
        mission, states = self.mission, list(self.ruleset.rulebook.state)
        sides = [side.key for side in mission.sides]
        types = [row.key for row in self.ruleset.charts[AIRCRAFT]] + [own.key for own in mission.types]
        known = {"side": sides, "winner": [*sides, ""], "type": types, "state": states, "states": states}
        known |= {"key": ["kill", "first", "second"], "name": [entry.name for entry in mission.forces] or [""]}
        return self.rng.choice({**TEXTS, **known}.get(name, WORDS))

    def value(self, hint, name, depth=0):
        rng, parts = self.rng, get_args(hint)
        if hint is str:
            return self.text(name)
        if plain := {bool: (True, False), int: (0, 1, 1, 2, 2, 3, 5, 40, 999), float: (0, 0.4, 1)}.get(hint):
            return rng.choice(plain)
        if hint is NoneType:
            return None
        if hint is Figure:
            return Figure(rng.choice((0, 3, 999, -5)), Source.CLUB)
        if isinstance(hint, UnionType):
            return self.value(rng.choice(parts), name, depth)
        if get_origin(hint) is tuple:
            items = [parts[0]] * rng.choice((0, 1, 1, 2)) if parts[-1] is ... else parts
            return tuple(self.value(item, name, depth + 1) for item in items if depth < 5)
        if hint in self.kinds:
            return self.value(rng.choice(list(self.kinds[hint])), name, depth + 1)
        if issubclass(hint, Enum):
            return rng.choice(list(hint))
        hints, given = get_type_hints(hint), 0.3 if hint is Planes else 0.6
        members = inspect.signature(hint).parameters.values()
        chosen = [each.name for each in members if each.default is each.empty or rng.random() < given]
        return hint(**{member: self.value(hints[member], member, depth + 1) for member in chosen})
