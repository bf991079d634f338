"""The choices made for each plane at set-up."""

from collections.abc import Mapping

from companion.rules import checks
from companion.rules.arrivals import RESERVE
from companion.rules.charts import Charts, Row, Value
from companion.rules.missions import Mission
from companion.rules.topgun.maneuvers import CEILING, FASTEST, School
from companion.rules.topgun.sheet import HIGHEST_SKILL, STARTING_LEVEL, school_of
from companion.rules.topgun.special_rules import PersonalPilots

MOST_FUEL = 40
# Each number's label, lowest value and highest.
NUMBERS = {
    "skill": ("Piloting Skill", 0, HIGHEST_SKILL),
    "fuel": ("Combat Fuel", 0, MOST_FUEL),
    "level": ("Starting level", 1, CEILING),
    "speed": ("Starting speed", 0, FASTEST),
}
_FLAGS = {"personal": "A player's own pilot", "bombs": "Bombs", "hidden": "Hidden", RESERVE: "In reserve"}
NAMES = (*NUMBERS, *_FLAGS)


def usual(mission: Mission) -> dict[str, Value]:
    """The choices that a mission leaves to the players, each with its usual value."""
    school, open_to_players = school_of(mission), dict[str, Value]()
    if mission.rule_of(PersonalPilots):
        open_to_players["personal"] = False
    if school > School.FLIGHT:
        open_to_players["skill"] = 0
    if school is School.FLIGHT_DECK:
        if mission.free:
            open_to_players["fuel"] = 0
        open_to_players |= {"level": STARTING_LEVEL, "bombs": False}
    return open_to_players


def checked(charts: Charts, mission: Mission, type: Row, given: Mapping[str, Value]) -> dict[str, Value]:
    for name, (label, low, high) in NUMBERS.items():
        checks.whole_number(label, given.get(name, low), low, high)
    for name, label in _FLAGS.items():
        checks.yes_or_no(label, given.get(name, False))
    return {**usual(mission), **given}
