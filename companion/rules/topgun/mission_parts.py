"""The pieces that several of the printed missions are made of."""

from companion.rules.charts import Value
from companion.rules.conditions import DAMAGED, LOST, Condition, Count, HasFired, Planes
from companion.rules.missions import Entry
from companion.rules.outcomes import LastSide, MostKills
from companion.rules.pieces import Side
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.special_rules import AT_EDGE, EDGES, OWN_HALF, STAYED, HoldFire, Starts, Withdrawal

US, USSR = "american", "soviet"
SIDES = (Side(US, "American"), Side(USSR, "Soviet"))
SCHOOL_TITLES = {
    School.FLIGHT: "Flight School",
    School.TOP_GUN: "Top Gun School",
    School.FLIGHT_DECK: "Off the Flight Deck",
}
_ANYWHERE = frozenset({"radar", "printed_charts"})
_AT_SCHOOL = _ANYWHERE | {"skill", "victim_chooses"}
_OPTIONS_ON_DECK = {"bailing", "elevation", "terrain", "battletech"}
_ON_DECK = _AT_SCHOOL | _OPTIONS_ON_DECK | {"halve_once", "nose_to_nose", "both_land", "any_loss"}
SCHOOL_SWITCHES = {School.FLIGHT: _ANYWHERE, School.TOP_GUN: _AT_SCHOOL, School.FLIGHT_DECK: _ON_DECK}
HIDDEN_RULE = "may be placed at any time in the tailing zone of a friend, and in an enemy's too if that can be done."
ON_OWN_HALVES = (Starts(Planes(US), OWN_HALF), Starts(Planes(USSR), OWN_HALF))
ON_OWN_EDGES = (Starts(Planes(US), AT_EDGE), Starts(Planes(USSR), AT_EDGE))
FREE_GAME_OUTCOMES = (LastSide("The last side on the map.", state=STAYED, walkover=True), MostKills())


def flight(side: str, type: str, count: int, **options: Value) -> tuple[Entry, ...]:
    return (Entry(side, type, options=options),) * count


def pilots(side: str, type: str, *names: str, **options: Value) -> tuple[Entry, ...]:
    return tuple(Entry(side, type, name, options=options) for name in names)


def briefing(set_up: str = "", special: str = "", losses: str = "", victory: str = "") -> tuple[tuple[str, str], ...]:
    paragraphs = {"Set-up": set_up, "Special rules": special, "Acceptable Losses": losses, "Victory": victory}
    return tuple((heading, text) for heading, text in paragraphs.items() if text)


def lost(side: str, at_least: int = 0, at_most: int | None = None) -> Count:
    return Count(Planes(side, states=(LOST,)), at_least, at_most)


def tomcats_hold_fire(enemy: str) -> HoldFire:
    return HoldFire(US, until=HasFired(USSR), who="The F-14s", enemy=enemy)


def migs_disengage(losses: int) -> Withdrawal:
    return Withdrawal(Planes(USSR), when=lost(USSR, at_least=losses), reason=f"{losses} MiGs are down: disengage")


def past_acceptable_losses(side: str, when: Condition, edge: str) -> Withdrawal:
    """The withdrawal of a side whose losses are too high. Only damaged planes go (ruling 25)."""
    reason = f"Past Acceptable Losses: leave by {EDGES[edge]}"
    return Withdrawal(Planes(side, states=(DAMAGED,)), when, reason, edge)
