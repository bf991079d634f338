"""Flight Squadron's tables, and its house rule. The gun, bomb and AA reach tables are lost, so those are stand-ins."""

from companion.rules.charts import Cell, Charts, Figure, Switch, chart, roll_chart, whole
from companion.rules.sources import Source
from companion.rules.squadron.aircraft import TYPES
from companion.rules.squadron.mounts import CALIBRES

PRINTED = Source.PRINTED
CLIMBS_ADD_UP = "climbs_add_up"


def _ours(value: int) -> Figure:
    return Figure(value, Source.STAND_IN)


def _ruled(value: int) -> Figure:
    return Figure(value, Source.RULING)


GUNS = chart(
    "guns",
    "Guns",
    "Gun",
    [whole("range", "Range", 1, 24, "Inches."), whole("needs", "Damage on", 1, 6), whole("points", "Points", 1, 6)],
    [
        (".30", CALIBRES[".30"], 4, 6, 1),
        (".50", CALIBRES[".50"], 6, 5, 1),
        ("20mm", CALIBRES["20mm"], 6, 4, 1),
    ],
    Source.STAND_IN,
    "Range is in inches. Each hit gets one damage die.",
)

FIRERS = chart(
    "firers",
    "Guns hit on",
    "Firer",
    [whole("needs", "Needs", 1, 6)],
    [("fighter", "Fighter", 4), ("powered", "Bomber's turret", 4), ("bomber", "Bomber's other guns", 5)],
    PRINTED,
    "One die a gun. No roll hits or misses by itself.",
)

MODIFIERS = chart(
    "to-hit",
    "Gun modifiers",
    "Situation",
    [whole("value", "To the die", -6, 6)],
    [
        ("close", "Half range, same level", 1),
        ("large", "Large target", 1),
        ("very-large", "Very large target", 2),
        ("inverted", "Firer inverted", -1),
    ],
    PRINTED,
    "Large is two or three engines; very large is four or more.",
)

# The printed arcs overlap at 11 and 1 for a fighter, and at 5 and 7 for a bomber.
_FROM_FIGHTER: tuple[Cell, ...] = (_ruled(-1), -2, -2, 0, 1, 1, 1, 0, -2, -2, _ruled(-1), -1)
_FROM_BOMBER: tuple[Cell, ...] = (1, 0, -2, -2, _ruled(-1), -1, _ruled(-1), -2, -2, 0, 1, 1)
CLOCK = chart(
    "clock",
    "Where the fire comes from",
    "Target's o'clock",
    [whole("fighter", "From a fighter", -6, 6), whole("bomber", "From a bomber", -6, 6)],
    [(hour, hour, _FROM_FIGHTER[hour - 1], _FROM_BOMBER[hour - 1]) for hour in range(1, 13)],
    PRINTED,
    "Read the clock on the target's base, with 12 at its nose, and add the figure to each die.",
)

STALL = roll_chart(
    "stall",
    "Stall",
    1,
    [whole("levels", "Levels lost", 0, 5)],
    [(1, 1, [1]), (2, 5, [2]), (6, 6, [3])],
    PRINTED,
    "Falling to level 1 is a crash.",
)

BOMBS = chart(
    "bombs",
    "Bombs hit on",
    "From level",
    [whole("needs", "Needs", 1, 9)],
    [(level, level, min(6, level + 2)) for level in range(2, 7)],
    Source.STAND_IN,
    "One die a bomb.",
)

BOMB_MODIFIERS = chart(
    "bomb-modifiers",
    "Bomb modifiers",
    "Situation",
    [whole("value", "To the die", -6, 6)],
    [("diving", "Diving", _ours(1)), ("cloud", "In or through cloud", -1)],
    PRINTED,
)

STRIKES = chart(
    "strikes",
    "Bombs and torpedoes",
    "Figure",
    [whole("value", "Value", 1, 24)],
    [
        ("bomb-points", "Points a bomb does", _ruled(1)),
        ("torpedo", "Torpedo hits on", 4),
        ("torpedo-level", "Torpedo's level", 2),
        ("torpedo-range", "Torpedo's range in inches", 6),
    ],
    PRINTED,
)

NAVAL = roll_chart(
    "ship-hit",
    "A hit on a ship",
    1,
    [whole("times", "Multiply its damage by", 0, 4)],
    [(1, 1, [0]), (2, 5, [1]), (6, 6, [2])],
    PRINTED,
    "Roll for each bomb or torpedo that hits.",
)

AA = chart(
    "aa",
    "Anti-aircraft guns",
    "Figure",
    [whole("value", "Value", 1, 12)],
    [
        ("dice", "Dice a site", 3),
        ("hit", "Hits on", 6),
        ("damage", "Damage on", 6),
        ("points", "Points", _ruled(1)),
        ("range", "Range in inches", _ours(6)),
        ("level", "Highest level", _ours(4)),
    ],
    PRINTED,
)

CHARTS = Charts.of(GUNS, FIRERS, MODIFIERS, CLOCK, STALL, BOMBS, BOMB_MODIFIERS, STRIKES, NAVAL, AA, TYPES)

SWITCHES = (Switch(CLIMBS_ADD_UP, "Climb orders add up", "They count towards a level even with other orders between."),)
