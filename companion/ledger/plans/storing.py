"""A club's plan as the text that its campaign stores. It holds whole missions, so it needs nothing of the library's."""

import json

from companion.ledger.plans.plan import Plan, Step, WonBy
from companion.play.plain import plain_mission, read_mission
from companion.rules.pieces import Side
from companion.rulesets import RULESETS

FORMAT = 1
# No side's key has a full stop, so a team's is never taken for one.
TEAM_KEYS = ("team.1", "team.2")


def teams_called(first: str, second: str) -> tuple[Side, Side]:
    return Side(TEAM_KEYS[0], first), Side(TEAM_KEYS[1], second)


def as_text(plan: Plan) -> str:
    rulebook = plan.ruleset.rulebook
    plain = {
        "format": FORMAT,
        "rules": plan.ruleset.key,
        "teams": [team.title for team in plan.teams],
        "won_by": plan.won_by,
        "carries_losses": plan.carries_losses,
        "steps": [
            {"mission": plain_mission(step.mission, rulebook), "sides": step.sides, "leads": step.leads}
            for step in plan.steps
        ],
    }
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":"))


def read_plan(text: str) -> Plan:
    plain = json.loads(text)
    ruleset = RULESETS[plain["rules"]]
    steps = tuple(
        Step(read_mission(step["mission"], ruleset.rulebook), tuple(step["sides"]), tuple(step["leads"]))
        for step in plain["steps"]
    )
    return Plan(ruleset, teams_called(*plain["teams"]), steps, WonBy(plain["won_by"]), plain["carries_losses"])
