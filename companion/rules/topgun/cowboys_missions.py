"""The four missions of Cowboys in the Indian Ocean, with their VP ladders."""

from companion.rules.charts import Figure, Value
from companion.rules.conditions import DAMAGED, LOST, Count, Planes, any_of
from companion.rules.missions import Entry, Mission
from companion.rules.outcomes import MostPoints
from companion.rules.scoring import Bonus, Ladder, Scoring
from companion.rules.sources import Source
from companion.rules.topgun.maneuvers import School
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
)
from companion.rules.topgun.special_rules import FAR, HOME, Carrier, ExitBonus, Exits, PersonalPilots, Starts

_GROUP = "Cowboys in the Indian Ocean"
_SWITCHES = SCHOOL_SWITCHES[School.FLIGHT_DECK] | {"higher_bonus"}
_SWITCHES_ON = frozenset({"skill", "bailing"})
_SHORT_EDGES = "The sides start on opposite short edges, arranged as they like."
_OTHERS_GO_HOME = Exits(Planes(), edges=(HOME,))


def _led(side: str, type: str, count: int, **options: Value) -> tuple[Entry, ...]:
    """A flight whose first plane is a player's own pilot."""
    return flight(side, type, 1, **options, personal=True) + flight(side, type, count - 1, **options)


def _printed(*points: int) -> tuple[Figure, ...]:
    return tuple(Figure(vp, Source.PRINTED) for vp in points)


def _stand_ins(*points: int) -> tuple[Figure, ...]:
    return tuple(Figure(vp, Source.STAND_IN) for vp in points)


def _through_bonus(side: str, type: str, title: str, vp: int) -> ExitBonus:
    bonus = Bonus("through", title, Planes(side, type), Figure(vp, Source.PRINTED), reason="left by the far edge")
    return ExitBonus(bonus, edge=FAR)


def _damaged_bonus(side: str, title: str, vp: int) -> ExitBonus:
    planes = Planes(side, states=(DAMAGED,))
    return ExitBonus(Bonus("damaged", title, planes, Figure(vp, Source.PRINTED), reason="got away damaged"))


COWBOYS_1 = Mission(
    key="cowboys-1",
    title="Cowboys 1: Bushwacked",
    summary="Two Tomcats shepherd four Intruders past four MiGs.",
    group=_GROUP,
    switches=_SWITCHES,
    switches_on=_SWITCHES_ON,
    sides=SIDES,
    forces=_led(US, "f-14", 2, fuel=20) + flight(US, "a-6", 4, fuel=15) + _led(USSR, "mig-28", 4, fuel=20),
    briefing=briefing(
        set_up=_SHORT_EDGES,
        special="The Americans make for the far edge. Fuel: A-6s 15 turns, the rest 20.",
        losses="Soviets 2; past that their damaged planes leave by the American starting edge. Americans: no limit.",
        victory="Most VP, from kills, A-6s off the far edge and damaged Americans off the map.",
    ),
    special_rules=(
        Carrier(US),
        *ON_OWN_EDGES,
        PersonalPilots(lowest_level=1),
        past_acceptable_losses(USSR, when=lost(USSR, at_least=3), edge=FAR),
        Exits(Planes(US), edges=(FAR, HOME)),
        _OTHERS_GO_HOME,
        _through_bonus(US, "a-6", "An A-6 off the far edge", vp=4),
        _damaged_bonus(US, "A damaged American off the map", vp=2),
    ),
    scoring=Scoring(
        chart="cowboys-1",
        ladders=(
            Ladder("mig-28", "MiG-28", _printed(6, 9, 15, 25)),
            Ladder("f-14", "F-14", _printed(6, 15)),
            Ladder("a-6", "A-6", _printed(2, 6, 18, 30)),
        ),
    ),
    outcomes=(MostPoints(),),
)

COWBOYS_2 = Mission(
    key="cowboys-2",
    title="Cowboys 2: Head 'Em Off at the Pass",
    summary="Eight a side, and the Soviets are short of fuel.",
    group=_GROUP,
    switches=_SWITCHES,
    switches_on=_SWITCHES_ON,
    sides=SIDES,
    forces=(
        _led(US, "f-14", 4, fuel=20)
        + flight(US, "f-18", 4, fuel=20)
        + _led(USSR, "mig-28", 4, fuel=10)
        + flight(USSR, "mig-23", 4, fuel=10)
    ),
    briefing=briefing(
        set_up=_SHORT_EDGES,
        special="The Soviets must leave by the far edge. Fuel: Soviets 10 turns, Americans 20.",
        losses="3 a side; past that, damaged planes leave by the enemy's starting edge.",
        victory="Most VP, from kills.",
    ),
    special_rules=(
        Carrier(US),
        *ON_OWN_EDGES,
        PersonalPilots(lowest_level=1),
        past_acceptable_losses(US, when=lost(US, at_least=4), edge=FAR),
        past_acceptable_losses(USSR, when=lost(USSR, at_least=4), edge=FAR),
        Exits(Planes(USSR), edges=(FAR,)),
        _OTHERS_GO_HOME,
    ),
    scoring=Scoring(
        chart="cowboys-2",
        ladders=(
            Ladder("mig-28", "MiG-28", _printed(6, 12, 20, 30)),
            Ladder("mig-23", "MiG-23", _printed(4, 8, 15, 22)),
            Ladder("f-14", "F-14", _printed(6, 12, 20, 30)),
            Ladder("f-18", "F-18", _stand_ins(4, 8, 15, 22)),
        ),
    ),
    outcomes=(MostPoints(),),
)

_BOTH_FOXBATS_LOST = Count(Planes(USSR, "mig-25", states=(LOST,)), at_least=2)

COWBOYS_3 = Mission(
    key="cowboys-3",
    title="Cowboys 3: Riding Off into the Sunset",
    summary="Two Foxbats under escort, and two Hornets lying in wait.",
    group=_GROUP,
    switches=_SWITCHES,
    switches_on=_SWITCHES_ON,
    sides=SIDES,
    forces=(
        _led(US, "f-14", 4, fuel=20, skill=1)
        + _led(USSR, "mig-28", 4, fuel=20, skill=1)
        + flight(USSR, "mig-25", 2, fuel=20, skill=1)
        + flight(US, "f-18", 2, fuel=20, skill=1, hidden=True)
    ),
    briefing=briefing(
        set_up=f"{_SHORT_EDGES} The MiG-25s start at most 2 hexes apart.",
        special=f"Each F-18 is hidden, and {HIDDEN_RULE} Everyone has 20 turns of fuel, hidden or not.",
        losses="Americans 4. Soviets 3, or both MiG-25s. Past that, damaged planes leave by their own edge.",
        victory="Most VP, from kills, MiG-25s off the far edge and damaged Soviets off the map.",
    ),
    special_rules=(
        Carrier(US),
        *ON_OWN_EDGES,
        PersonalPilots(lowest_level=1),
        past_acceptable_losses(US, when=lost(US, at_least=5), edge=HOME),
        past_acceptable_losses(USSR, when=any_of(lost(USSR, at_least=4), _BOTH_FOXBATS_LOST), edge=HOME),
        Starts(Planes(USSR, "mig-25"), within=2),
        Exits(Planes(type="mig-25"), edges=(FAR, HOME)),
        _OTHERS_GO_HOME,
        _through_bonus(USSR, "mig-25", "A MiG-25 off the far edge", vp=6),
        _damaged_bonus(USSR, "A damaged Soviet off the map", vp=3),
    ),
    scoring=Scoring(
        chart="cowboys-3",
        ladders=(
            Ladder("mig-28", "MiG-28", _printed(4, 8, 15, 25)),
            Ladder("mig-25", "MiG-25", _printed(2, 5)),
            Ladder("f-14", "F-14", _printed(6, 12, 20, 30)),
            Ladder("f-18", "F-18", _printed(5, 15)),
        ),
    ),
    outcomes=(MostPoints(),),
)

COWBOYS_4 = Mission(
    key="cowboys-4",
    title="Cowboys 4: Gunfight at the O.K. Corral",
    summary="Ten a side, to settle the campaign.",
    group=_GROUP,
    switches=_SWITCHES,
    switches_on=_SWITCHES_ON,
    sides=SIDES,
    forces=_led(US, "f-14", 6) + flight(US, "f-18", 4) + _led(USSR, "mig-28", 6) + flight(USSR, "mig-23", 4),
    briefing=briefing(
        set_up=_SHORT_EDGES,
        special="No fuel limit. The players' own pilots fly at level 2 or better.",
        losses="5 a side; past that, damaged planes leave by their own edge.",
        victory="Most VP, from kills.",
    ),
    special_rules=(
        Carrier(US),
        *ON_OWN_EDGES,
        PersonalPilots(lowest_level=2),
        past_acceptable_losses(US, when=lost(US, at_least=6), edge=HOME),
        past_acceptable_losses(USSR, when=lost(USSR, at_least=6), edge=HOME),
        _OTHERS_GO_HOME,
    ),
    scoring=Scoring(
        chart="cowboys-4",
        ladders=(
            Ladder("mig-28", "MiG-28", _printed(6, 12, 16, 28, 35, 50)),
            Ladder("mig-23", "MiG-23", _printed(4, 12, 16, 25)),
            Ladder("f-14", "F-14", _printed(6, 12) + _stand_ins(16, 28, 35, 50)),
            Ladder("f-18", "F-18", _stand_ins(4, 12, 16, 25)),
        ),
    ),
    outcomes=(MostPoints(),),
)

COWBOYS = (COWBOYS_1, COWBOYS_2, COWBOYS_3, COWBOYS_4)
