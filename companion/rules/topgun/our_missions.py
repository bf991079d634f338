"""Four missions of our own, for one player or several against the bandit. `scripts/bench balance` holds them even."""

from companion.rules.arrivals import Arrival
from companion.rules.charts import Figure
from companion.rules.conditions import (
    DAMAGED,
    FLYING,
    SURVIVED,
    Count,
    FoughtOut,
    HasFired,
    Not,
    Planes,
    Points,
    TurnReached,
    all_of,
    any_of,
)
from companion.rules.missions import Formation, Layout, Mission, Reminder, SideBriefing
from companion.rules.outcomes import DRAW, Decided, LastSide, MostKills, MostPoints
from companion.rules.scoring import Bonus, Ladder, Scoring
from companion.rules.sources import Source
from companion.rules.topgun.maneuvers import CEILING, School
from companion.rules.topgun.mission_parts import (
    HIDDEN_RULE,
    ON_OWN_EDGES,
    SCHOOL_SWITCHES,
    SIDES,
    US,
    USSR,
    briefing,
    flight,
    lost,
    past_acceptable_losses,
    pilots,
)
from companion.rules.topgun.positions.hexes import Hex, Position
from companion.rules.topgun.positions.mat import Peak
from companion.rules.topgun.rolls import Weather
from companion.rules.topgun.special_rules import (
    DRIVEN_AWAY,
    FAR,
    GOT_AWAY,
    HOME,
    OWN_HALF,
    STAYED,
    Carrier,
    ExitBonus,
    Exits,
    Ground,
    Harassment,
    HoldFire,
    Linger,
    PersonalPilots,
    Schooling,
    Stalemate,
    Starts,
    StartsTailing,
    Withdrawal,
)

_GROUP = "Solo or together"
_ON_DECK = SCHOOL_SWITCHES[School.FLIGHT_DECK]
_RIGHT = 90


def _at(*places: str) -> tuple[Position, ...]:
    return tuple(Position.read(place) for place in places)


def _vp(points: int) -> Figure:
    """No rulebook has these figures."""
    return Figure(points, Source.STAND_IN)


def _rungs(*points: int) -> tuple[Figure, ...]:
    return tuple(map(_vp, points))


_HALF_DONE = all_of(Points(US, at_least=2), lost(USSR, at_least=1))

HIT_AND_RUN = Mission(
    key="hit-and-run",
    title="Hit and run",
    summary="You start on their tails. Score a kill, and get out as their friends arrive.",
    group=_GROUP,
    ours=True,
    switches=SCHOOL_SWITCHES[School.TOP_GUN],
    sides=SIDES,
    forces=(
        pilots(US, "f-14", "Tinder", "Flint", skill=3)
        + flight(USSR, "mig-21", 2, skill=1)
        + flight(USSR, "mig-21", 1, skill=1, reserve=True)
    ),
    briefing=briefing(
        set_up="Two MiGs in mid-map, heading for their own edge. The F-14s are tailing them, at least 4 hexes behind.",
        special="A third MiG enters at the Soviet edge on turn 3. An F-14 gets away by firing, staying three more "
        "turns and leaving by the American edge. The fight ends after turn 12.",
        victory="The Americans score 1 VP for each MiG shot down and each F-14 that gets away. They win with 3, and "
        "marginally with 2 if a MiG is down. Otherwise the Soviets win.",
    ),
    special_rules=(
        Schooling(School.TOP_GUN),
        StartsTailing(US, whom="a MiG"),
        Linger(US, turns=3),
        Exits(Planes(), edges=(HOME,)),
        Starts(Planes(US), from_enemy=4, places=_at("0815N", "1215N")),
        Starts(Planes(USSR), places=_at("0811N", "1211N")),
    ),
    arrivals=(Arrival("The relief", Planes(USSR), when=TurnReached(3), place="the Soviet edge"),),
    ends_when=any_of(FoughtOut(), TurnReached(12)),
    scoring=Scoring(
        ladders=(Ladder("mig-21", "MiG-21", _rungs(1, 1, 1)),),
        at_the_end=(Bonus("away", "An F-14 gets away", Planes(US, states=(GOT_AWAY,)), _vp(1), "got away"),),
    ),
    outcomes=(
        Decided(Points(US, at_least=3), US, "The raid succeeded.", ends_fight=False),
        Decided(_HALF_DONE, US, "A marginal victory: the raid did half its job.", ends_fight=False),
        Decided(Not(_HALF_DONE), USSR, "The raid failed.", ends_fight=False),
    ),
    reminders=(Reminder(TurnReached(10), "The F-14s must be off the map by the end of turn 12."),),
    layout=Layout(
        (
            Formation(Planes(US, states=(FLYING,)), across=0.3, top=0.3, bottom=0.7, heading=_RIGHT),
            Formation(Planes(USSR, states=(FLYING,)), across=0.5, top=0.3, bottom=0.7, heading=_RIGHT),
        ),
        note="Each F-14 is 4 hexes behind its MiG.",
    ),
)

_MIGS_SEEN_OFF = Count(Planes(USSR, states=(DRIVEN_AWAY,)), at_least=2)
_HORNETS_SEEN_OFF = Count(Planes(US, states=(DRIVEN_AWAY,)), at_least=2)
_BOTH_HAVE_LOST = all_of(lost(US, at_least=1), lost(USSR, at_least=1))

SHORT_FUSE = Mission(
    key="short-fuse",
    title="Short fuse",
    summary="See the MiGs off with lock-ons, before somebody starts shooting.",
    group=_GROUP,
    ours=True,
    switches=_ON_DECK,
    sides=SIDES,
    forces=pilots(US, "f-18", "Parson", "Wicket", skill=3, personal=True) + flight(USSR, "mig-23", 2, skill=1),
    briefing=briefing(
        set_up="Each side starts in its own half, at least 8 hexes from the enemy.",
        special="The F-18s hold fire until fired on, or until turn 6. A plane locked for two turns running is driven "
        "off, and must leave at top speed. The fight ends after turn 20. The F-18s are for your own pilots, from other "
        "games: at set-up, give each its call sign and Piloting Skill. One below level 3 flies at 3.",
        victory="Drive off two enemies, or be the last side on the map. Failing that, the side with more kills wins. "
        "If each side loses a plane, it is a draw.",
    ),
    special_rules=(
        Carrier(US),
        HoldFire(US, until=HasFired(USSR), who="The F-18s", enemy="MiG", or_when=TurnReached(6)),
        Harassment(turns=2),
        Stalemate(_BOTH_HAVE_LOST),
        PersonalPilots(lowest_level=3),
        Starts(Planes(US), OWN_HALF, from_enemy=8),
        Starts(Planes(USSR), OWN_HALF),
    ),
    ends_when=any_of(FoughtOut(), TurnReached(20)),
    outcomes=(
        Decided(_BOTH_HAVE_LOST, DRAW, "Each side lost a plane: it is war, and nobody wins.", ends_fight=False),
        Decided(all_of(_MIGS_SEEN_OFF, _HORNETS_SEEN_OFF), DRAW, "Each side drove the other off."),
        Decided(_MIGS_SEEN_OFF, US, "Two MiGs were driven off."),
        Decided(_HORNETS_SEEN_OFF, USSR, "Two F-18s were driven off."),
        LastSide("The last side on the map.", state=STAYED),
        MostKills(),
    ),
)

LAST_DITCH = Mission(
    key="last-ditch",
    title="Last ditch",
    summary="Three raiders are running in on the carrier at night. Only one may get past.",
    group=_GROUP,
    ours=True,
    switches=_ON_DECK,
    sides=SIDES,
    forces=(
        pilots(US, "f-14", "Lantern", "Moth", skill=4, fuel=15)
        + pilots(US, "f-14", "Latecomer", skill=2, fuel=15, reserve=True)
        + flight(USSR, "su-22", 3, skill=0)
        + flight(USSR, "mig-23", 1, skill=1)
    ),
    briefing=briefing(
        set_up="The F-14s start in their own half, and the Soviets on their own edge.",
        special="The SU-22s make for the far edge, where the carrier is. A damaged SU-22 has dropped its bombs, and "
        "must turn for home. The third F-14 enters at the American edge one turn after an F-14 first fires. The "
        "fight ends after turn 15, and the landing is at night, in rain.",
        victory="Soviets: fly two SU-22s off the far edge. Americans: stop them.",
    ),
    special_rules=(
        Carrier(US, Weather(seas=1, rain="rain", night=True)),
        Starts(Planes(US), OWN_HALF),
        ON_OWN_EDGES[1],
        Withdrawal(Planes(USSR, "su-22", states=(DAMAGED,)), TurnReached(1), "Bombs gone: turn for home", edge=HOME),
        Exits(Planes(USSR), edges=(FAR, HOME)),
        Exits(Planes(), edges=(HOME,)),
        ExitBonus(Bonus("through", "An SU-22 off the far edge", Planes(USSR, "su-22"), _vp(1), "got through"), FAR),
    ),
    arrivals=(Arrival("The deck alert", Planes(US), when=HasFired(US, turns_ago=1), place="the American edge"),),
    ends_when=any_of(FoughtOut(), TurnReached(15), Count(Planes(USSR, "su-22", states=(FLYING,)), at_most=0)),
    outcomes=(
        Decided(Points(USSR, at_least=2), USSR, "Two raiders reached the carrier."),
        Decided(Points(USSR, at_most=1), US, "The carrier is safe.", ends_fight=False),
    ),
    reminders=(Reminder(Points(USSR, at_least=1), "One raider is through. Another would sink the carrier."),),
)

# Two ridges across the middle of the map, with a gap between them.
_HILLS = tuple(Peak(Hex(column, 11), CEILING) for column in (4, 5, 6, 7, 13, 14, 15, 16))

THE_NEEDLE = Mission(
    key="the-needle",
    title="The needle",
    summary="Thread two Corsairs through the hills, past MiGs that are not all in sight.",
    group=_GROUP,
    ours=True,
    switches=_ON_DECK,
    switches_on=frozenset({"terrain"}),
    sides=SIDES,
    forces=(
        pilots(US, "f-18", "Thimble", "Bobbin", skill=2, fuel=20)
        + flight(US, "a-7", 2, skill=1, fuel=15)
        + flight(USSR, "mig-21", 2, skill=2, fuel=20)
        + flight(USSR, "mig-23", 1, skill=3, fuel=20, hidden=True)
    ),
    briefing=briefing(
        set_up="The sides start on opposite short edges. Two ridges, each four hexes long, cross the middle row with "
        "five hexes between them: 0411 to 0711, and 1311 to 1611.",
        special=f"The Americans make for the far edge. The MiG-23 {HIDDEN_RULE} The fight ends after turn 16.",
        losses="Soviets 1; past that their damaged planes leave by their own edge. Americans: no limit.",
        victory="Most VP, from kills, A-7s off the far edge and a MiG-23 that survives.",
    ),
    special_rules=(
        Carrier(US),
        Ground(peaks=_HILLS),
        *ON_OWN_EDGES,
        past_acceptable_losses(USSR, when=lost(USSR, at_least=2), edge=HOME),
        Exits(Planes(US), edges=(FAR, HOME)),
        Exits(Planes(), edges=(HOME,)),
        ExitBonus(Bonus("through", "An A-7 off the far edge", Planes(US, "a-7"), _vp(4), "got through"), FAR),
    ),
    ends_when=any_of(FoughtOut(), TurnReached(16)),
    scoring=Scoring(
        ladders=(
            Ladder("mig-21", "MiG-21", _rungs(3, 5)),
            Ladder("mig-23", "MiG-23", _rungs(5)),
            Ladder("f-18", "F-18", _rungs(6, 9)),
            Ladder("a-7", "A-7", _rungs(6, 9)),
        ),
        at_the_end=(
            Bonus("kept", "The MiG-23 survives", Planes(USSR, "mig-23", states=(SURVIVED,)), _vp(3), "survived"),
        ),
    ),
    outcomes=(MostPoints(),),
    side_briefings=(
        SideBriefing(US, "An A-7 scores for you or for them. Keep the hills between them and the MiGs."),
        SideBriefing(USSR, "Hold the MiG-23 back until an A-7 has shown its tail, and then bring it home."),
    ),
)

OURS = (HIT_AND_RUN, SHORT_FUSE, LAST_DITCH, THE_NEEDLE)
