"""The parts of a mission, in the order that the designer shows them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

from companion.rules import own_types
from companion.rules.mission_limits import LONGEST_LIST, MOST_ITEMS, Path
from companion.rules.missions import Mission
from companion.rulesets.base import RuleSet
from companion.rulesets.design import forces, orders, telling, victory
from companion.rulesets.design.vocabulary import Page, Term
from companion.rulesets.design.words import Words

# The parts that every player is told.
_TOLD = {"arrivals", "ending", "outcomes", "ladders", "at-the-end", "awards", "special-rules"}


@dataclass(frozen=True)
class Listing:
    """One of a mission's lists, and the kinds of term that it takes."""

    # The names of the members that lead to it.
    path: tuple[str, ...]
    terms: tuple[Term[Any], ...]
    add: str
    # Whether its order matters.
    ordered: bool = False
    most: int = 0
    fewest: int = 0

    @property
    def key(self) -> str:
        return self.path[-1].replace("_", "-")

    def items(self, mission: Mission) -> tuple[Any, ...]:
        return tuple(reduce(getattr, self.path, mission))  # type: ignore[arg-type]

    def term_of(self, item: object) -> Term[Any]:
        return next(term for term in self.terms if isinstance(item, term.shape))

    def addable(self, mission: Mission) -> list[Term[Any]]:
        items = self.items(mission)
        if len(items) >= (self.most or MOST_ITEMS.get(self.path[-1], LONGEST_LIST)):
            return []
        present = [self.term_of(item) for item in items]
        return [term for term in self.terms if term.listed and not (term.once and term in present)]


class Section(NamedTuple):
    key: str
    title: str
    parts: tuple[Page | Listing, ...]
    note: str = ""


class Line(NamedTuple):
    """One sentence of a mission. `at` is its place in its list from 1, or 0 for a page."""

    part: Page | Listing
    at: int
    heading: str
    text: str


def sections(words: Words) -> list[Section]:
    ruleset, vocabulary = words.ruleset, words.ruleset.vocabulary
    most_sides = max(len(mission.sides) for mission in ruleset.missions)
    set_up: tuple[Page | Listing, ...] = vocabulary.set_up
    if not set_up or words.mission.layout.formations or words.mission.layout.note:
        set_up += (Listing(("layout", "formations"), (telling.FORMATION,), "Add a formation"), telling.NOTE)
    sketch = "These draw the sketch in the printed pack."
    if not words.mission.layout.formations:
        sketch = "With no formations, the pack's sketch has the first two sides face each other."
    story = "Every briefing also states the arrivals, ending, wins, scoring and special rules below, so you need not."
    if words.mission.briefing:
        story += " These paragraphs are only words: they do not follow your changes, so reword any that become untrue."
    kills = "A kill of any type that is not listed here scores " + (
        "as it usually does." if vocabulary.kills_score else "nothing."
    )
    shared = tuple(term for term in orders.TERMS if term.shape in ruleset.rulebook.special_rules)
    special = Listing(("special_rules",), vocabulary.special_rules + shared, "Add a special rule")
    paragraphs = Listing(("briefing",), (telling.PARAGRAPH,), "Add a paragraph for everyone", ordered=True)
    ladders = Listing(("scoring", "ladders"), (victory.LADDER,), "Add VP for kills")
    bonuses = Listing(("scoring", "at_the_end"), (victory.BONUS,), "Add a bonus at the end")
    awards = Listing(("scoring", "awards"), (victory.AWARD,), "Add VP for an objective")
    outcomes = Listing(("outcomes",), victory.OUTCOMES, "Add a way to win", ordered=True)
    sides = Listing(("sides",), (forces.SIDE,), "Add a side", most=most_sides, fewest=2)
    return [
        Section("story", "Story", (telling.TITLE, paragraphs), story),
        Section("sides", "Sides and their briefings", (sides,)),
        Section("forces", "Forces", (Listing(("forces",), (forces.PLANE,), "Add planes"),)),
        Section("arrivals", "Arrivals", (Listing(("arrivals",), (forces.ARRIVAL,), "Add an arrival"),)),
        Section("set-up", "Set-up", set_up, "" if vocabulary.set_up else sketch),
        Section("ending", "The end", (victory.ENDING,)),
        Section("winning", "Who wins", (outcomes,), "The first that applies decides. If none does, it is a draw."),
        Section("scoring", "Scoring", (ladders, awards, bonuses), kills),
        Section("rules", "Rules", (telling.OPTIONS, special) if special.terms else (telling.OPTIONS,)),
        Section("messages", "Messages", (Listing(("reminders",), (telling.REMINDER,), "Add a reminder"),)),
    ]


def find(words: Words, key: str) -> tuple[Section, Page | Listing] | None:
    return next(((section, part) for section in sections(words) for part in section.parts if part.key == key), None)


def line_for(words: Words, listing: Listing, at: int) -> Line:
    item = listing.items(words.mission)[at - 1]
    term = listing.term_of(item)
    heading = term.title if listing.key == "special-rules" else ""
    if term is forces.PLANE:
        heading = words.forces[at - 1].name
    elif term is forces.SIDE:
        heading = item.title
    elif term is telling.PARAGRAPH:
        heading = item[0]
    return Line(listing, at, heading, term.say(words, item))


def lines(words: Words, part: Page | Listing) -> Iterator[Line]:
    if isinstance(part, Page):
        yield Line(part, 0, part.title, part.say(words))
        return
    for at, item in enumerate(part.items(words.mission), 1):
        if part.term_of(item).listed:
            yield line_for(words, part, at)


def full_briefing(ruleset: RuleSet, mission: Mission) -> tuple[tuple[str, str], ...]:
    """The briefing, followed for a club's mission by how it goes and is won. A built-in briefing says that itself."""
    if not mission.club:
        return mission.briefing
    words = Words(ruleset, mission, own_types.charts_for(mission, ruleset.charts))
    told = list(mission.briefing)
    for section in sections(words):
        said = [line.text for part in section.parts if part.key in _TOLD for line in lines(words, part)]
        if said:
            told.append((section.title, "\n".join([*said, section.note] if section.key == "winning" else said)))
    return tuple(told)


def line_at(words: Words, path: Path) -> Line | None:
    """The sentence for the part of the mission that a fault's path leads into."""
    for section in sections(words):
        for part in section.parts:
            if isinstance(part, Page):
                if part is victory.ENDING and path[:1] == ("ends_when",):
                    return next(lines(words, part))
            elif path[: len(part.path)] == part.path and len(path) > len(part.path):
                return line_for(words, part, int(path[len(part.path)]) + 1)
    return None
