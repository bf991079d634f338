"""What Top Gun brings to the ledger: skill, and Cowboys in the Indian Ocean."""

from companion.rules.pieces import Plane
from companion.rules.topgun import campaign as rules
from companion.rules.topgun.missions import SIDES, US, USSR
from companion.rulesets.campaigns import Chain, SkillRules
from companion.rulesets.topgun import TOP_GUN

# Results files keep these names, whatever the missions come to be titled.
_MISSION_NAMES = {
    1: ("Bushwacked", "Bushwhacked"),
    2: ("Head 'Em Off at the Pass",),
    3: ("Riding Off into the Sunset",),
    4: ("Gunfight at the O.K. Corral",),
}


def _spellings(stage: int) -> tuple[str, ...]:
    """A mission's name, its number, and the two together."""
    names = _MISSION_NAMES[stage]
    numbers = (f"Cowboys {stage}", f"Mission {stage}", f"Cowboys mission {stage}")
    together = [f"{number}: {name}" for number in numbers for name in names]
    return (*names, *numbers, *together)


def _level_flown(plane: Plane) -> int | None:
    return plane.count("skill") if "skill" in plane.tracks else None


SKILL = SkillRules(
    ruleset=TOP_GUN,
    first_level=rules.FIRST_LEVEL,
    starting_points=rules.starting_points,
    skill=rules.skill,
    points_for=rules.points_for,
    points_for_a_kill=lambda charts: charts["skill-points"]["kill"].figures["points"],
    level_flown=_level_flown,
    switch="skill",
    fly_at=rules.fly_at,
)

COWBOYS = Chain(
    key="cowboys",
    title="Cowboys in the Indian Ocean",
    blurb="Top Gun: two teams, four missions",
    mention="Top Gun's four-mission campaign",
    ruleset=TOP_GUN,
    teams=SIDES,
    missions=tuple(rules.STAGES.values()),
    missions_in_brief="Top Gun's Cowboys 1 to 4",
    skill=SKILL,
    level_in=rules.level_in,
    line_up=rules.line_up,
    always_on=frozenset({"skill"}),
    mission_spellings={mission.key: _spellings(stage) for stage, mission in rules.STAGES.items()},
    team_spellings={
        US: ("American", "Americans", "America", "US", "USA", "USN", "US Navy"),
        USSR: ("Soviet", "Soviets", "Soviet Union", "USSR", "Russian", "Russians"),
    },
)
