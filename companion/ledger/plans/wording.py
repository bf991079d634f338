"""A plan in plain sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from companion.ledger.plans.plan import DRAWN, END, Plan, WonBy
from companion.rules.missions import Mission

LOSSES = (
    "A team that loses aircraft flies the next mission that many short, but never with none, and never without "
    "those that the mission needs. This is the club's own rule, not a rulebook's."
)
_WON_BY = {
    WonBy.WINS: "The team that wins more missions wins the campaign. If they are level, it is the one with more VP.",
    WonBy.VP: "The team with more VP over all the missions wins the campaign.",
    WonBy.LAST: "The team that wins the last mission flown wins the campaign. If that is a draw, so is the campaign.",
}


class Told(NamedTuple):
    number: int
    mission: Mission
    sentences: list[str]
    reachable: bool


def bare(title: str) -> str:
    """What stands between "the" and "team": Hawks, whether they are called Hawks, The Hawks or Team Hawks."""
    return re.sub(r"^(the |team )+| team$", "", title, flags=re.IGNORECASE) or title


def the_team(title: str, capital: bool = False) -> str:
    return f"{'The' if capital else 'the'} {bare(title)} team"


def ending(plan: Plan, winner: str) -> str:
    return "a draw" if winner == DRAWN else f"a win for {the_team(dict(plan.teams)[winner])}"


def rules_of(plan: Plan) -> list[str]:
    first, second = (team.title for team in plan.teams)
    return [
        f"{the_team(first, capital=True)} plays {the_team(second)} at {plan.ruleset.title}.",
        _WON_BY[plan.won_by],
        LOSSES if plan.carries_losses else "Each mission is flown at full strength, whatever was lost before.",
    ]


def steps_of(plan: Plan) -> list[Told]:
    reachable = plan.reachable_from(1)
    return [
        Told(number, step.mission, [sides_in(plan, number), *_what_follows(plan, number)], number in reachable)
        for number, step in enumerate(plan.steps, 1)
    ]


def sides_in(plan: Plan, number: int) -> str:
    titles = dict(plan.step(number).mission.sides)
    first, second = (team.title for team in plan.teams)
    one, other = (titles[side] for side in plan.step(number).sides)
    return f"{the_team(first, capital=True)} takes the {one} side, and {the_team(second)} the {other} side."


def _what_follows(plan: Plan, number: int) -> Iterator[str]:
    ways: dict[int, list[str]] = defaultdict(list)
    for winner, following in plan.after(number).items():
        ways[following].append(ending(plan, winner))
    for following, endings in ways.items():
        when = "Whoever wins" if len(ways) == 1 else f"After {' or '.join(endings)}"
        if following == END:
            yield f"{when}, the campaign ends."
        else:
            yield f"{when}, step {following} is next: {plan.step(following).mission.title}."
