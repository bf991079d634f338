"""The eleven printed missions, our own four and the three free games."""

from companion.rules.missions import Mission
from companion.rules.table import Table
from companion.rules.topgun.cowboys_missions import COWBOYS
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.mission_parts import (
    FREE_GAME_OUTCOMES,
    SCHOOL_SWITCHES,
    briefing,
)
from companion.rules.topgun.mission_parts import SCHOOL_TITLES as SCHOOL_TITLES
from companion.rules.topgun.mission_parts import SIDES as SIDES
from companion.rules.topgun.mission_parts import US as US
from companion.rules.topgun.mission_parts import USSR as USSR
from companion.rules.topgun.numbered_missions import NUMBERED
from companion.rules.topgun.our_missions import OURS
from companion.rules.topgun.scenario import Scenario as Scenario
from companion.rules.topgun.scenario import as_scenario
from companion.rules.topgun.special_rules import EDGES as EDGES
from companion.rules.topgun.special_rules import FAR as FAR
from companion.rules.topgun.special_rules import FLANK as FLANK
from companion.rules.topgun.special_rules import HOME as HOME
from companion.rules.topgun.special_rules import Carrier, Schooling


def _free(school: School, key: str, summary: str) -> Mission:
    return Mission(
        key=key,
        title=f"Free game: {SCHOOL_TITLES[school]}",
        summary=summary,
        group="Any planes",
        switches=SCHOOL_SWITCHES[school],
        sides=SIDES,
        briefing=briefing(
            victory="The last side on the map wins. If the game is ended sooner, the side with more kills does."
        ),
        special_rules=(Schooling(school), Carrier(US)),
        outcomes=FREE_GAME_OUTCOMES,
    )


_FREE_GAMES = (
    _free(School.FLIGHT, "free-flight-school", "The basic rules."),
    _free(School.TOP_GUN, "free-top-gun-school", "Adds missiles, special maneuvers and tailing."),
    _free(School.FLIGHT_DECK, "free-flight-deck", "The full game, with every option."),
)
MISSIONS = tuple(as_scenario(mission) for mission in NUMBERED + OURS + COWBOYS + _FREE_GAMES)
SCENARIOS = {mission.key: mission for mission in MISSIONS}


def scenario(table: Table) -> Scenario:
    return as_scenario(table.terms)
