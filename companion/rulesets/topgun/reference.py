"""What Top Gun's charts do not say, in few words. § marks our reading of an unclear rule."""

from collections.abc import Iterator

from companion.rules.charts import Charts
from companion.rulesets.paper import Section

PLOT = "Plot: hide a red and a white die for each plane, or write them on its sheet."
FUEL = "Tick off a turn of fuel."
MOVE = "Move: show every plot, and fly them all at once."
DECOYS = "a threatened plane hides a die. 1 is chaff, 2 a flare, 3 both."
FIRE = "Fire: one shot each, never within a hex. A plane downed this turn still shoots.§ Then roll damage."
END = "End: see whether the mission is won."
ANY_CODE = "Fly any code from 1-1 to 5-6 whose white die is no higher than the plane's Top End."
LOST = "At Top End 0 a plane is lost."
SPEED = "Speed changes by 2 a turn at most."
STACKS = "Red on top of white plots R; white on top plots W."
SPECIALS = (
    "Roll needs speed 3, Scissors and Immelman speed 2; all three keep the speed. Brake drops it to 1. "
    "No Brake or Immelman once half the Top End is gone."
)
NO_REPEATS = "No special or rating-6 turn straight after either one."
TAILING = (
    "Tailing: from a target's tailing zone, with it in your forward vision, you are told left, right or "
    "straight before you plot."
)
MISSILES = (
    "IR missiles are fired from the target's IR zone. RG missiles need a lock-on from an earlier turn, held for "
    "as long as the target stays in the missile arc. No missile in a turn that gains a lock."
)
JET_WASH = (
    "Roll for jet wash on ending just astern of a plane, facing within two hexsides of it; for a near collision "
    "on sharing a hex, or the front three hexes."
)
SPIN = (
    "Fail, and the plane spins: it cannot move, shoot or be shot at. Next turn it recovers at speed 1 to 3, or crashes."
)

SEQUENCE = Section(
    "Sequence of play",
    (
        f"{PLOT} {FUEL}",
        f"{MOVE} On the Flight Deck, roll for jet wash and near collisions.",
        f"Decoys, on the Flight Deck: {DECOYS}",
        FIRE,
        END,
    ),
    numbered=True,
)
FLIGHT_SCHOOL = Section(
    "Flight School", (ANY_CODE, f"A target anywhere in the arc may be shot at: see Other rolls. {LOST}")
)
TOP_GUN_SCHOOL = Section(
    "Top Gun School adds",
    (
        f"{SPEED} {STACKS}",
        SPECIALS,
        NO_REPEATS,
        "Guns, or one of two missiles: 2D6 must reach the hex's number plus the target angle.",
        TAILING,
    ),
)
FLIGHT_DECK = Section(
    "Off the Flight Deck adds",
    (
        "Each type flies and is armed as the Control Sheet says.",
        MISSILES,
        JET_WASH,
        SPIN,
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
