"""A club's rule that carries losses forward: what each team has for a mission, after the one before it."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from companion.ledger.plans.plan import Plan
from companion.ledger.plans.wording import the_team
from companion.ledger.progress import winners_in
from companion.ledger.records import Book, StoredResult
from companion.rules import shortage
from companion.rules.missions import Mission
from companion.rules.pieces import Fate

_LOST = (Fate.EJECTED, Fate.KILLED)
_IN_THE_BRIEFING = (
    "Where the briefing counts more aircraft than a side now has, it means all of them. "
    "This is the club's own rule, not a rulebook's."
)


class Strength(NamedTuple):
    # As it is to be flown.
    mission: Mission
    # A sentence for each team that has losses to carry.
    notes: list[str]


def _before(book: Book, plan: Plan, stage: int) -> StoredResult | None:
    path = plan.path(winners_in(book))
    earlier = path[: path.index(stage)] if stage in path else []
    return next((result for result in book.counted if result.stage in earlier[-1:]), None)


def strength(book: Book, plan: Plan, stage: int) -> Strength:
    mission = plan.missions[stage]
    last = _before(book, plan, stage) if plan.carries_losses else None
    if last is None:
        return Strength(mission, [])
    lost = Counter(book.teams.get(sortie.side) for sortie in last.sorties if sortie.fate in _LOST)
    sides = plan.sides(stage)
    losses = {side: lost[team] for team, side in sides.items()}
    shorter = shortage.shortened(plan.ruleset.rulebook, mission, losses)
    short = Counter(entry.side for entry in mission.forces) - Counter(entry.side for entry in shorter.forces)
    notes = [
        _note(team.title, lost[team.key], short[sides[team.key]], last.title) for team in plan.teams if lost[team.key]
    ]
    if not short:
        return Strength(mission, notes)
    told = ("Losses carried forward", " ".join([*notes, _IN_THE_BRIEFING]))
    return Strength(replace(shorter, briefing=(told, *mission.briefing)), notes)


def _note(team: str, lost: int, short: int, where: str) -> str:
    cause = f"{the_team(team, capital=True)} lost {lost} aircraft in {where}"
    if short == lost:
        return f"{cause}, and flies {short} short."
    if short:
        return f"{cause}, but flies only {short} short: this mission needs the rest."
    return f"{cause}, but flies at full strength: this mission has none to spare."
