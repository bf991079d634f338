"""A club's own campaign: a chain like any that a game brings, but made from the plan that an organiser wrote."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from companion.ledger.games import CHAINS
from companion.ledger.kinds.chain import ChainKind
from companion.ledger.plans.plan import aircraft_of
from companion.ledger.plans.storing import read_plan
from companion.rules import lineup, shortage
from companion.rules.lineup import Berth, Flier
from companion.rules.missions import Mission
from companion.rules.names import namesake
from companion.rules.pieces import LONGEST_NAME
from companion.rulesets.base import RuleSet
from companion.rulesets.campaigns import Chain

KEY, TITLE = "own", "The club's own campaign"
BLURB = "two teams, and missions that you choose"


@lru_cache(maxsize=128)
def kind_for(text: str) -> ChainKind:
    """The kind of a campaign with this stored plan. A changed plan is another text, so none is ever stale."""
    plan = read_plan(text)
    # A game with a campaign of its own has said there how its pilots' skill carries over.
    model = next((chain for chain in CHAINS if chain.ruleset.key == plan.ruleset.key), None)
    chain = Chain(
        key=KEY,
        title=f"{TITLE} of {plan.ruleset.title}",
        blurb=BLURB,
        mention="",
        ruleset=plan.ruleset,
        teams=plan.teams,
        missions=tuple(plan.missions.values()),
        missions_in_brief=f"which are the {plan.ruleset.title} missions in its plan",
        skill=model.skill if model else None,
        level_in=model.level_in if model else lambda mission, level: level,
        line_up=partial(_line_up, plan.ruleset, model),
        always_on=model.always_on if model else frozenset(),
    )
    return replace(ChainKind.of(chain, plan), club_made=True)


def _line_up(
    ruleset: RuleSet, model: Chain[Any] | None, mission: Mission, teams: Mapping[str, Sequence[Flier]]
) -> list[Berth]:
    dealt = model.line_up(mission, teams) if model else lineup.berths(mission, teams, aircraft_of(ruleset, mission))
    return _with_names_apart(mission, dealt)


def _with_names_apart(mission: Mission, berths: list[Berth]) -> list[Berth]:
    """A plane that the mission knows by name keeps that name, and no two planes share one."""
    fixed = {number: mission.forces[number - 1].name for number in shortage.singled_out(mission)}
    call_signs = [berth.flier.call_sign for berth in berths if berth.flier]
    named = []
    for number, berth in enumerate(berths, 1):
        taken = fixed.values() if berth.flier else call_signs
        name = fixed.get(number) or ("" if namesake(berth.entry.name, taken) else berth.entry.name)
        marking = berth.entry.marking or _marking(berth, name, mission.forces[number - 1].name)[:LONGEST_NAME].strip()
        named.append(berth._replace(entry=replace(berth.entry, name=name, marking=marking)))
    return named


def _marking(berth: Berth, name: str, listed: str) -> str:
    """The pilot's call sign or the briefing's name for the plane, whichever it does not go by."""
    if berth.flier and name != berth.flier.call_sign:
        return f"flown by {berth.flier.call_sign}"
    return f"as {listed}" if listed and name != listed else ""
