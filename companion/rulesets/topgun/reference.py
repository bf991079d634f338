"""What Top Gun's charts do not say, in few words. § marks our reading of an unclear rule."""

from collections.abc import Iterator

from companion.rules.charts import Charts
from companion.rulesets.paper import Section

SEQUENCE = Section(
    "Sequence of play",
    (
        "Plot: hide a red and a white die for each plane, or write them on its sheet. Tick off a turn of fuel.",
        "Move: show every plot, and fly them all at once. On the Flight Deck, roll for jet wash and near collisions.",
        "Decoys, on the Flight Deck: a threatened plane hides a die. 1 is chaff, 2 a flare, 3 both.",
        "Fire: one shot each, never within a hex. A plane downed this turn still shoots.§ Then roll damage.",
        "End: see whether the mission is won.",
    ),
    numbered=True,
)
FLIGHT_SCHOOL = Section(
    "Flight School",
    (
        "Fly any code from 1-1 to 5-6 whose white die is no higher than the plane's Top End.",
        "A target anywhere in the arc may be shot at: see Other rolls. At Top End 0 a plane is lost.",
    ),
)
TOP_GUN_SCHOOL = Section(
    "Top Gun School adds",
    (
        "Speed changes by 2 a turn at most. Red on top of white plots R; white on top plots W.",
        "Roll needs speed 3, Scissors and Immelman speed 2; all three keep the speed. Brake drops it to 1. "
        "No Brake or Immelman once half the Top End is gone.",
        "No special or rating-6 turn straight after either one.",
        "Guns, or one of two missiles: 2D6 must reach the hex's number plus the target angle.",
        "Tailing: from a target's tailing zone, with it in your forward vision, you are told left, right or "
        "straight before you plot.",
    ),
)
FLIGHT_DECK = Section(
    "Off the Flight Deck adds",
    (
        "Each type flies and is armed as the Control Sheet says.",
        "IR missiles are fired from the target's IR zone. RG missiles need a lock-on from an earlier turn, held for "
        "as long as the target stays in the missile arc. No missile in a turn that gains a lock.",
        "Roll for jet wash on ending just astern of a plane, facing within two hexsides of it; for a near collision "
        "on sharing a hex, or the front three hexes.",
        "Fail, and the plane spins: it cannot move, shoot or be shot at. Next turn it recovers at speed 1 to 3, "
        "or crashes.",
        "After the fight each American§ plane rolls 2D6 to land.",
    ),
)
ELEVATION = Section(
    "Elevation (optional)",
    (
        "Levels run from 1 to 6. Each level climbed adds 1 to the rating; diving is free. A Brake is flown level, "
        "and an Immelman must climb, or dive as a Split S.",
        "A plane aims at its own level, one up if climbing, one down if diving, and can reach one level either side "
        "of that. A spin loses two levels a turn.",
    ),
)


def reference(charts: Charts) -> Iterator[Section]:
    yield from (SEQUENCE, FLIGHT_SCHOOL, TOP_GUN_SCHOOL, FLIGHT_DECK, ELEVATION)
