"""Missions 1 to 7. Any outcome that one does not list is a draw (ruling 27)."""

from companion.rules.arrivals import Arrival
from companion.rules.conditions import FLYING, LANDED, LOST, Count, HasFired, Not, Planes, all_of
from companion.rules.missions import Formation, Layout, Mission, Reminder
from companion.rules.outcomes import DRAW, NOBODY_WON, Decided
from companion.rules.pieces import Side
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.mission_parts import (
    HIDDEN_RULE,
    ON_OWN_HALVES,
    SCHOOL_SWITCHES,
    SCHOOL_TITLES,
    SIDES,
    US,
    USSR,
    briefing,
    flight,
    lost,
    migs_disengage,
    pilots,
    tomcats_hold_fire,
)
from companion.rules.topgun.positions.hexes import Position
from companion.rules.topgun.rolls import Weather
from companion.rules.topgun.special_rules import (
    AT_EDGE,
    DOWNED,
    DRIVEN_AWAY,
    GOT_AWAY,
    Carrier,
    Harassment,
    Linger,
    Schooling,
    Stalemate,
    Starts,
    StartsTailing,
)

ALERT_5_TURNS = 2
_UP, _RIGHT, _DOWN, _LEFT = 0, 90, 180, 270


def _placed(*places: tuple[float, float, float]) -> tuple[Formation, ...]:
    """A place in the sketch for each plane, as (across, down, heading), in the order of the mission's forces."""
    return tuple(
        Formation(Planes(number=number, states=(FLYING,)), across, top=down, bottom=down, heading=heading)
        for number, (across, down, heading) in enumerate(places, 1)
    )


def _at(*places: str) -> tuple[Position, ...]:
    return tuple(Position.read(place) for place in places)


def _wins_by_two(winner: str, loser: str, own_losses: int, reason: str) -> Decided:
    return Decided(all_of(lost(loser, at_least=2), lost(winner, at_most=own_losses)), winner, reason)


_CLEAN_SWEEP = "Both enemies down without loss."
_MARGINAL = "A marginal victory: both enemies down for the loss of one."
_BOTH_HAVE_LOST = Stalemate(all_of(lost(US, at_least=1), lost(USSR, at_least=1)))

MISSION_1 = Mission(
    key="mission-1",
    title="Mission 1",
    summary="One against one. The place to start.",
    group=SCHOOL_TITLES[School.FLIGHT],
    switches=SCHOOL_SWITCHES[School.FLIGHT],
    sides=SIDES,
    forces=flight(US, "f-14", 1) + flight(USSR, "mig-28", 1),
    briefing=briefing(
        set_up="Each plane starts anywhere on its own side of the map, at any speed. Any model will do.",
        victory="Shoot the other plane down first.",
    ),
    special_rules=(Schooling(School.FLIGHT), *ON_OWN_HALVES),
    outcomes=(
        Decided(all_of(lost(USSR, at_least=1), lost(US, at_most=0)), US, "First to score a kill."),
        Decided(all_of(lost(US, at_least=1), lost(USSR, at_most=0)), USSR, "First to score a kill."),
    ),
)

MISSION_2 = Mission(
    key="mission-2",
    title="Mission 2",
    summary="Two against two: learn to use a wingman.",
    group=SCHOOL_TITLES[School.FLIGHT],
    switches=SCHOOL_SWITCHES[School.FLIGHT],
    sides=SIDES,
    forces=flight(US, "f-14", 2) + flight(USSR, "mig-28", 2),
    briefing=briefing(
        set_up="The pairs start on opposite sides of the map, at any speed. Any models will do.",
        victory="Down both enemies first. With one of your own lost, the win is marginal.",
    ),
    special_rules=(Schooling(School.FLIGHT), *ON_OWN_HALVES),
    outcomes=(
        _wins_by_two(US, USSR, own_losses=0, reason=_CLEAN_SWEEP),
        _wins_by_two(USSR, US, own_losses=0, reason=_CLEAN_SWEEP),
        _wins_by_two(US, USSR, own_losses=1, reason=_MARGINAL),
        _wins_by_two(USSR, US, own_losses=1, reason=_MARGINAL),
    ),
)

MISSION_3 = Mission(
    key="mission-3",
    title="Mission 3",
    summary="Maverick and Iceman jump three MiG-21s.",
    group=SCHOOL_TITLES[School.TOP_GUN],
    switches=SCHOOL_SWITCHES[School.TOP_GUN],
    sides=SIDES,
    forces=pilots(US, "f-14", "Maverick", "Iceman", skill=4, fuel=15) + flight(USSR, "mig-21", 3, skill=4, fuel=15),
    briefing=briefing(
        set_up="MiGs in mid-map on one heading. F-14s at least 6 hexes behind a MiG, and within 3 of each other.",
        special="15 turns of fuel, as a reminder only.",
        victory="F-14s: down two MiGs with both Tomcats alive. MiGs: down an F-14 without loss.",
    ),
    special_rules=(
        Schooling(School.TOP_GUN),
        _BOTH_HAVE_LOST,
        Starts(Planes(US), within=3, from_enemy=6, places=_at("1017N", "1317N")),
        Starts(Planes(USSR), places=_at("0711N", "1011N", "1311N")),
    ),
    outcomes=(
        _wins_by_two(US, USSR, own_losses=0, reason="Two MiGs down, and both F-14s survive."),
        Decided(all_of(lost(US, at_least=1), lost(USSR, at_most=0)), USSR, "An F-14 down, and no MiG lost."),
    ),
    layout=Layout(
        _placed(
            (0.14, 0.42, _RIGHT),
            (0.14, 0.58, _RIGHT),
            (0.5, 0.34, _RIGHT),
            (0.54, 0.5, _RIGHT),
            (0.5, 0.66, _RIGHT),
        ),
        note="The F-14s are 6 hexes or more behind a MiG.",
    ),
)

MISSION_4 = Mission(
    key="mission-4",
    title="Mission 4",
    summary="Two students take on Jester and Viper.",
    group=SCHOOL_TITLES[School.TOP_GUN],
    switches=SCHOOL_SWITCHES[School.TOP_GUN],
    sides=(Side(US, "Students"), Side(USSR, "Instructors")),
    forces=(
        pilots(US, "f-14", "Maverick", "Hollywood", skill=4)
        + pilots(USSR, "mig-21", "Jester", skill=4)
        + pilots(USSR, "mig-21", "Viper", skill=5)
    ),
    briefing=briefing(
        set_up="MiGs in mid-map, 5 hexes apart, facing opposite ways. F-14s side by side, 5 hexes from each MiG, "
        "heading between them.",
        special="As in the film, Maverick goes after Viper and Hollywood after Jester.",
        victory="Down both enemies without loss; anything else is a draw. Downing Viper is a moral win.",
    ),
    special_rules=(
        Schooling(School.TOP_GUN),
        _BOTH_HAVE_LOST,
        Starts(Planes(US), within=1, from_enemy=5, places=_at("1115N", "1015N")),
        Starts(Planes(USSR), within=5, places=_at("0811SW", "1311NE")),
    ),
    outcomes=(
        _wins_by_two(US, USSR, own_losses=0, reason=_CLEAN_SWEEP),
        _wins_by_two(USSR, US, own_losses=0, reason=_CLEAN_SWEEP),
        Decided(
            when=Count(Planes(name="Viper", states=(LOST,)), at_least=1),
            winner=DRAW,
            reason=f"{NOBODY_WON} The students claim a moral victory: Viper is down.",
            ends_fight=False,
        ),
    ),
    layout=Layout(
        _placed((0.27, 0.45, _RIGHT), (0.27, 0.55, _RIGHT), (0.5, 0.68, _DOWN), (0.5, 0.32, _UP)),
        note="5 hexes lie between the MiGs, and 5 between each MiG and the F-14s.",
    ),
)

_MIGS_DRIVEN_OFF = Count(Planes(USSR, states=(DRIVEN_AWAY,)), at_least=3)
_TOMCATS_DRIVEN_OFF = Count(Planes(US, states=(DRIVEN_AWAY,)), at_least=2)

MISSION_5 = Mission(
    key="mission-5",
    title="Mission 5",
    summary="A duel of lock-ons, with a MiG unseen and a night landing.",
    group=SCHOOL_TITLES[School.FLIGHT_DECK],
    switches=SCHOOL_SWITCHES[School.FLIGHT_DECK],
    sides=SIDES,
    forces=(
        pilots(US, "f-14", "Maverick", "Cougar", skill=4, speed=5)
        + flight(USSR, "mig-28", 2, skill=2)
        + flight(USSR, "mig-28", 1, skill=4, hidden=True)
    ),
    briefing=briefing(
        set_up="F-14s on a short edge, within 3 hexes of each other, at speed 5. Two MiGs on the opposite edge.",
        special=f"The F-14s hold fire until fired on. The third MiG {HIDDEN_RULE} A tailing pilot of skill 4 also "
        "learns the target's speed. The landing is at night, in rough seas and heavy rain.",
        victory="A plane locked for three turns running must leave at top speed. Drive off every enemy.",
    ),
    special_rules=(
        Carrier(US, Weather(seas=2, rain="heavy", night=True)),
        tomcats_hold_fire(enemy="MiG"),
        Harassment(turns=3),
        Starts(Planes(US), AT_EDGE, within=3),
        Starts(Planes(USSR), AT_EDGE),
    ),
    outcomes=(
        Decided(all_of(_MIGS_DRIVEN_OFF, _TOMCATS_DRIVEN_OFF), DRAW, "Each side drove the other off."),
        Decided(_MIGS_DRIVEN_OFF, US, "All three MiGs were driven off."),
        Decided(_TOMCATS_DRIVEN_OFF, USSR, "Both F-14s were driven off."),
    ),
    layout=Layout(
        _placed((0.06, 0.42, _RIGHT), (0.06, 0.58, _RIGHT), (0.94, 0.4, _LEFT), (0.94, 0.6, _LEFT)),
        note="The F-14s are within 3 hexes of each other.",
    ),
)

_THREE_MIGS_FOR_ONE = all_of(lost(USSR, at_least=3), lost(US, at_most=1))

MISSION_6 = Mission(
    key="mission-6",
    title="Mission 6",
    summary="Five MiGs, two Tomcats, and Maverick on Alert-5.",
    group=SCHOOL_TITLES[School.FLIGHT_DECK],
    switches=SCHOOL_SWITCHES[School.FLIGHT_DECK],
    sides=SIDES,
    forces=(
        pilots(US, "f-14", "Iceman", "Hollywood", skill=4)
        + pilots(US, "f-14", "Maverick", skill=4, reserve=True)
        + flight(USSR, "mig-28", 4, skill=1)
        + flight(USSR, "mig-28", 1, skill=3, hidden=True)
    ),
    briefing=briefing(
        set_up="Two F-14s on a short edge, within 3 hexes of each other. Opposite them, four MiGs in two stacks of "
        "two, within 3 hexes.",
        special="The F-14s hold fire until a MiG fires. Alert-5 then launches, and reaches the American edge two "
        f"turns later. The fifth MiG {HIDDEN_RULE} After three losses the MiGs try to disengage.",
        victory="F-14s: down three MiGs for at most one loss. MiGs: down two F-14s for at most two.",
    ),
    special_rules=(
        Carrier(US),
        tomcats_hold_fire(enemy="MiG"),
        migs_disengage(losses=3),
        Stalemate(all_of(lost(US, at_least=2), lost(USSR, at_least=3))),
        Starts(Planes(US), AT_EDGE, within=3),
        Starts(Planes(USSR), AT_EDGE, within=3, stack=2),
    ),
    arrivals=(Arrival("Alert-5", Planes(US), when=HasFired(USSR, turns_ago=ALERT_5_TURNS), place="the American edge"),),
    outcomes=(
        # Ruling 32: the fight goes on while the MiGs disengage.
        Decided(_THREE_MIGS_FOR_ONE, US, "Three MiGs down for at most one F-14.", ends_fight=False),
        _wins_by_two(USSR, US, own_losses=2, reason="Two F-14s down for at most two MiGs."),
    ),
    reminders=(
        Reminder(
            when=_THREE_MIGS_FOR_ONE,
            text="The F-14s win unless they lose a second plane before the MiGs are gone.",
            offers_end=True,
        ),
    ),
    layout=Layout(
        _placed(
            (0.06, 0.42, _RIGHT),
            (0.06, 0.58, _RIGHT),
            (0.06, 0.74, _RIGHT),
            (0.94, 0.4, _LEFT),
            (0.91, 0.43, _LEFT),
            (0.94, 0.57, _LEFT),
            (0.91, 0.6, _LEFT),
        ),
        note="Each pair of MiGs shares a hex.",
    ),
)

_TOMCATS_LANDED = Count(Planes(US, states=(LANDED,)), at_least=2)

MISSION_7 = Mission(
    key="mission-7",
    title="Mission 7",
    summary="The Gulf of Sidra, 1981: two SU-22s on the Tomcats' tails.",
    group=SCHOOL_TITLES[School.FLIGHT_DECK],
    switches=SCHOOL_SWITCHES[School.FLIGHT_DECK],
    sides=(Side(US, "American"), Side(USSR, "Libyan")),
    forces=flight(US, "f-14", 2, skill=4, speed=4) + flight(USSR, "su-22", 2, skill=1),
    briefing=briefing(
        set_up="F-14s near mid-map, within 3 hexes of each other, at speed 4. SU-22s 5 hexes behind and tailing "
        "them, at any speed.",
        special="The F-14s hold fire until fired on.",
        victory="F-14s: down both SU-22s, then land. Libyans: down a Tomcat, or have both planes fire, stay four "
        "more turns and leave the map.",
    ),
    special_rules=(
        Carrier(US),
        tomcats_hold_fire(enemy="Libyan"),
        StartsTailing(USSR, whom="a Tomcat"),
        Linger(USSR, turns=4),
        Starts(Planes(US), within=3, places=_at("0910N", "1210N")),
        Starts(Planes(USSR), from_enemy=5, places=_at("0915N", "1215N")),
    ),
    outcomes=(
        Decided(Count(Planes(US, states=(DOWNED,)), at_least=1), USSR, "A Tomcat is down."),
        Decided(
            when=Count(Planes(USSR, states=(GOT_AWAY,)), at_least=2),
            winner=USSR,
            reason="Both SU-22s fired, stayed four turns and got away.",
        ),
        Decided(
            when=all_of(lost(USSR, at_least=2), _TOMCATS_LANDED),
            winner=US,
            reason="Both SU-22s down, and both Tomcats back on deck.",
        ),
        Decided(
            when=all_of(lost(USSR, at_least=2), Not(_TOMCATS_LANDED)),
            winner=DRAW,
            reason="Both SU-22s are down, but a Tomcat did not make the deck.",
        ),
    ),
    layout=Layout(
        _placed((0.52, 0.42, _RIGHT), (0.52, 0.58, _RIGHT), (0.28, 0.42, _RIGHT), (0.28, 0.58, _RIGHT)),
        note="Each SU-22 is 5 hexes behind its F-14.",
    ),
)

NUMBERED = (MISSION_1, MISSION_2, MISSION_3, MISSION_4, MISSION_5, MISSION_6, MISSION_7)
