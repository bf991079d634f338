"""The eleven printed missions and the three free games."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.rules.charts import Value
from companion.rules.missions import Entry, Mission
from companion.rules.pieces import Side
from companion.rules.table import Table
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.rolls import Weather

US, USSR = "american", "soviet"
SIDES = (Side(US, "American"), Side(USSR, "Soviet"))
HOME, FAR, FLANK = "home", "far", "flank"
EDGES = {HOME: "its own starting edge", FAR: "the far edge", FLANK: "a side edge"}
SCHOOL_TITLES = {
    School.FLIGHT: "Flight School",
    School.TOP_GUN: "Top Gun School",
    School.FLIGHT_DECK: "Off the Flight Deck",
}
_ANYWHERE = frozenset({"printed_charts"})
_AT_SCHOOL = _ANYWHERE | {"skill", "victim_chooses"}
_ON_DECK = _AT_SCHOOL | {"bailing", "elevation", "terrain", "battletech", "halve_once", "both_land", "any_loss"}
_SWITCHES = {School.FLIGHT: _ANYWHERE, School.TOP_GUN: _AT_SCHOOL, School.FLIGHT_DECK: _ON_DECK}


@dataclass(frozen=True)
class Scenario(Mission):
    """A mission with Top Gun's special rules."""

    school: School = School.FLIGHT_DECK
    weather: Weather = field(default_factory=Weather)
    # The Americans may not fire until fired upon.
    hold_fire: bool = False
    # A three-turn lock drives a plane off, and a tailing pilot of skill 4 learns the target's speed.
    harassment: bool = False
    # The Soviets all leave once they have lost this many.
    disengage_at: int = 0
    # Turns that each Soviet plane must stay after it first fires.
    linger: int = 0
    # The rest is for Cowboys in the Indian Ocean. The lowest level of a player's own pilot:
    pilot_floor: int = 0
    acceptable_losses: Mapping[str, int] = field(default_factory=dict)
    # Losing every plane of this type is unacceptable too.
    vital_type: str = ""
    # The side that must cross the map. Its enemy then retreats by the far edge as well.
    crossing: str = ""
    # The side that earns exit bonuses, and the type that earns one by the far edge.
    bonus_side: str = ""
    bonus_type: str = ""

    @property
    def cowboys(self) -> bool:
        return bool(self.pilot_floor)


def _flight(side: str, type: str, count: int, **options: Value) -> tuple[Entry, ...]:
    return (Entry(side, type, options=options),) * count


def _pilots(side: str, type: str, *names: str, **options: Value) -> tuple[Entry, ...]:
    return tuple(Entry(side, type, name, options=options) for name in names)


def _led(side: str, type: str, count: int, **options: Value) -> tuple[Entry, ...]:
    """A flight whose first plane is a player's own pilot."""
    return (*_flight(side, type, 1, **options, personal=True), *_flight(side, type, count - 1, **options))


def _in(school: School) -> dict[str, object]:
    return {"school": school, "group": SCHOOL_TITLES[school], "switches": _SWITCHES[school]}


def _scenario(school: School, key: str, title: str, summary: str, *forces: Entry, **rest: object) -> Scenario:
    briefing = tuple((heading, str(rest.pop(name))) for name, heading in _HEADINGS.items() if name in rest)
    fields = {"sides": SIDES, "forces": forces, "briefing": briefing, **_in(school), **rest}
    return Scenario(key, title, summary, **fields)  # type: ignore[arg-type]


def _cowboys(number: int, title: str, summary: str, *forces: Entry, **rest: object) -> Scenario:
    shared = {
        "group": "Cowboys in the Indian Ocean",
        "switches": _ON_DECK | {"higher_bonus"},
        "switches_on": frozenset({"skill", "bailing"}),
        "pilot_floor": 1,
    }
    key, title = f"cowboys-{number}", f"Cowboys {number}: {title}"
    return _scenario(School.FLIGHT_DECK, key, title, summary, *forces, **shared | rest)


def _free(school: School, key: str, summary: str) -> Scenario:
    victory = "The last side on the map wins. If the game is ended sooner, the side with more kills does."
    return _scenario(school, key, f"Free game: {SCHOOL_TITLES[school]}", summary, group="Any planes", victory=victory)


_HEADINGS = {"set_up": "Set-up", "special": "Special rules", "losses": "Acceptable Losses", "victory": "Victory"}
_SHORT_EDGES = "The sides start on opposite short edges, arranged as they like."
_HIDDEN = "may be placed at any time in the tailing zone of a friend, and in an enemy's too if that can be done."

MISSIONS = (
    _scenario(
        *(School.FLIGHT, "mission-1", "Mission 1", "One against one. The place to start."),
        *_flight(US, "f-14", 1),
        *_flight(USSR, "mig-28", 1),
        set_up="Each plane starts anywhere on its own side of the map, at any speed. Any model will do.",
        victory="Shoot the other plane down first.",
    ),
    _scenario(
        *(School.FLIGHT, "mission-2", "Mission 2", "Two against two: learn to use a wingman."),
        *_flight(US, "f-14", 2),
        *_flight(USSR, "mig-28", 2),
        set_up="The pairs start on opposite sides of the map, at any speed. Any models will do.",
        victory="Down both enemies first. With one of your own lost, the win is marginal.",
    ),
    _scenario(
        *(School.TOP_GUN, "mission-3", "Mission 3", "Maverick and Iceman jump three MiG-21s."),
        *_pilots(US, "f-14", "Maverick", "Iceman", skill=4, fuel=15),
        *_flight(USSR, "mig-21", 3, skill=4, fuel=15),
        set_up="MiGs in mid-map on one heading. F-14s at least 6 hexes behind a MiG, and within 3 of each other.",
        special="15 turns of fuel, as a reminder only.",
        victory="F-14s: down two MiGs with both Tomcats alive. MiGs: down an F-14 without loss.",
    ),
    _scenario(
        *(School.TOP_GUN, "mission-4", "Mission 4", "Two students take on Jester and Viper."),
        *_pilots(US, "f-14", "Maverick", "Hollywood", skill=4),
        *_pilots(USSR, "mig-21", "Jester", skill=4),
        *_pilots(USSR, "mig-21", "Viper", skill=5, prize=True),
        sides=(Side(US, "Students"), Side(USSR, "Instructors")),
        set_up="MiGs in mid-map, 5 hexes apart, facing opposite ways. F-14s side by side, 5 hexes from each MiG, "
        "heading between them.",
        special="As in the film, Maverick goes after Viper and Hollywood after Jester.",
        victory="Down both enemies without loss; anything else is a draw. Downing Viper is a moral win.",
    ),
    _scenario(
        *(School.FLIGHT_DECK, "mission-5", "Mission 5", "A duel of lock-ons, with a MiG unseen and a night landing."),
        *_pilots(US, "f-14", "Maverick", "Cougar", skill=4, speed=5),
        *_flight(USSR, "mig-28", 2, skill=2),
        *_flight(USSR, "mig-28", 1, skill=4, hidden=True),
        hold_fire=True,
        harassment=True,
        weather=Weather(2, "heavy", night=True),
        set_up="F-14s on a short edge, within 3 hexes of each other, at speed 5. Two MiGs on the opposite edge.",
        special=f"The F-14s hold fire until fired on. The third MiG {_HIDDEN} A tailing pilot of skill 4 also learns "
        "the target's speed. The landing is at night, in rough seas and heavy rain.",
        victory="A plane locked for three turns running must leave at top speed. Drive off every enemy.",
    ),
    _scenario(
        *(School.FLIGHT_DECK, "mission-6", "Mission 6", "Five MiGs, two Tomcats, and Maverick on Alert-5."),
        *_pilots(US, "f-14", "Iceman", "Hollywood", skill=4),
        *_pilots(US, "f-14", "Maverick", skill=4, reserve=True),
        *_flight(USSR, "mig-28", 4, skill=1),
        *_flight(USSR, "mig-28", 1, skill=3, hidden=True),
        hold_fire=True,
        disengage_at=3,
        set_up="Two F-14s on a short edge, within 3 hexes of each other. Opposite them, four MiGs in two stacks of "
        "two, within 3 hexes.",
        special="The F-14s hold fire until a MiG fires. Alert-5 then launches, and reaches the American edge two "
        f"turns later. The fifth MiG {_HIDDEN} After three losses the MiGs try to disengage.",
        victory="F-14s: down three MiGs for at most one loss. MiGs: down two F-14s for at most two.",
    ),
    _scenario(
        *(School.FLIGHT_DECK, "mission-7", "Mission 7", "The Gulf of Sidra, 1981: two SU-22s on the Tomcats' tails."),
        *_flight(US, "f-14", 2, skill=4, speed=4),
        *_flight(USSR, "su-22", 2, skill=1),
        sides=(Side(US, "American"), Side(USSR, "Libyan")),
        hold_fire=True,
        linger=4,
        set_up="F-14s near mid-map, within 3 hexes of each other, at speed 4. SU-22s 5 hexes behind and tailing "
        "them, at any speed.",
        special="The F-14s hold fire until fired on.",
        victory="F-14s: down both SU-22s, then land. Libyans: down a Tomcat, or have both planes fire, stay four "
        "more turns and leave the map.",
    ),
    _cowboys(
        *(1, "Bushwacked", "Two Tomcats shepherd four Intruders past four MiGs."),
        *_led(US, "f-14", 2, fuel=20),
        *_flight(US, "a-6", 4, fuel=15),
        *_led(USSR, "mig-28", 4, fuel=20),
        acceptable_losses={USSR: 2},
        crossing=US,
        bonus_side=US,
        bonus_type="a-6",
        set_up=_SHORT_EDGES,
        special="The Americans make for the far edge. Fuel: A-6s 15 turns, the rest 20.",
        losses="Soviets 2; past that their damaged planes leave by the American starting edge. Americans: no limit.",
        victory="Most VP, from kills, A-6s off the far edge and damaged Americans off the map.",
    ),
    _cowboys(
        *(2, "Head 'Em Off at the Pass", "Eight a side, and the Soviets are short of fuel."),
        *_led(US, "f-14", 4, fuel=20),
        *_flight(US, "f-18", 4, fuel=20),
        *_led(USSR, "mig-28", 4, fuel=10),
        *_flight(USSR, "mig-23", 4, fuel=10),
        acceptable_losses={US: 3, USSR: 3},
        crossing=USSR,
        set_up=_SHORT_EDGES,
        special="The Soviets must leave by the far edge. Fuel: Soviets 10 turns, Americans 20.",
        losses="3 a side; past that, damaged planes leave by the enemy's starting edge.",
        victory="Most VP, from kills.",
    ),
    _cowboys(
        *(3, "Riding Off into the Sunset", "Two Foxbats under escort, and two Hornets lying in wait."),
        *_led(US, "f-14", 4, fuel=20, skill=1),
        *_led(USSR, "mig-28", 4, fuel=20, skill=1),
        *_flight(USSR, "mig-25", 2, fuel=20, skill=1),
        *_flight(US, "f-18", 2, fuel=20, skill=1, hidden=True),
        acceptable_losses={US: 4, USSR: 3},
        vital_type="mig-25",
        bonus_side=USSR,
        bonus_type="mig-25",
        set_up=f"{_SHORT_EDGES} The MiG-25s start at most 2 hexes apart.",
        special=f"Each F-18 is hidden, and {_HIDDEN} Everyone has 20 turns of fuel, hidden or not.",
        losses="Americans 4. Soviets 3, or both MiG-25s. Past that, damaged planes leave by their own edge.",
        victory="Most VP, from kills, MiG-25s off the far edge and damaged Soviets off the map.",
    ),
    _cowboys(
        *(4, "Gunfight at the O.K. Corral", "Ten a side, to settle the campaign."),
        *_led(US, "f-14", 6),
        *_flight(US, "f-18", 4),
        *_led(USSR, "mig-28", 6),
        *_flight(USSR, "mig-23", 4),
        pilot_floor=2,
        acceptable_losses={US: 5, USSR: 5},
        set_up=_SHORT_EDGES,
        special="No fuel limit. The players' own pilots fly at level 2 or better.",
        losses="5 a side; past that, damaged planes leave by their own edge.",
        victory="Most VP, from kills.",
    ),
    _free(School.FLIGHT, "free-flight-school", "The basic rules."),
    _free(School.TOP_GUN, "free-top-gun-school", "Adds missiles, special maneuvers and tailing."),
    _free(School.FLIGHT_DECK, "free-flight-deck", "The full game, with every option."),
)
SCENARIOS = {mission.key: mission for mission in MISSIONS}


def scenario(table: Table) -> Scenario:
    return SCENARIOS[table.mission]
