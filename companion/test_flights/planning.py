"""From a mission, and the club's charts as they stand, to the plan of its test flight."""

from dataclasses import replace

from companion.play.club_charts import club_charts
from companion.play.frozen import freeze
from companion.play.plain import plain_mission
from companion.play.setup import default_switches, entry_options
from companion.rules import checks, lineup, own_types
from companion.rules.missions import Layout, Mission
from companion.rulesets.base import RuleSet
from companion.test_flights.plan import Plan


def objection(ruleset: RuleSet, mission: Mission) -> str:
    """Why the mission cannot be test flown, or nothing."""
    if not ruleset.has_bandit:
        return f"{ruleset.title} has no bandit, so its missions cannot be test flown."
    if mission.free:
        return "A free game has no planes of its own to fly. Design a mission with your line-up, and test that."
    return ""


def plan_for(ruleset: RuleSet, mission: Mission) -> Plan:
    """The game that the set-up page would start if nothing were changed. Raises Refusal."""
    why_not = objection(ruleset, mission)
    checks.require(not why_not, why_not)
    charts = own_types.charts_for(mission, club_charts(ruleset))
    wanted = default_switches(ruleset, mission, charts)
    charts = charts.with_switches(*(wanted - ruleset.not_test_flown))
    forces = tuple(replace(entry, options=entry_options(ruleset, mission, charts, entry)) for entry in mission.forces)
    frozen = freeze(charts, lineup.sides_in_play(mission, forces))
    frozen["mission"] = plain_mission(_without_its_words(replace(mission, forces=forces)), ruleset.rulebook)
    frozen["switches_wanted"] = sorted(wanted)
    return Plan(ruleset.key, frozen)


def _without_its_words(mission: Mission) -> Mission:
    """So that results outlast a new title or briefing, and follow a draft into the library."""
    return replace(
        mission,
        key="test-flight",
        title="Test flight",
        summary="",
        group="",
        briefing=(),
        side_briefings=(),
        reminders=(),
        layout=Layout(),
        club=False,
    )
