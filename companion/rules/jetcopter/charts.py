"""Every figure of Jetcopters, with those that it borrows from Dark Future."""

import re

from companion.rules.charts import (
    AIRCRAFT,
    Chart,
    ChartError,
    Charts,
    Column,
    Figure,
    Row,
    Value,
    chart,
    choice,
    flag,
    roll_chart,
    text,
    whole,
)
from companion.rules.odds import Modifier
from companion.rules.sources import Source

PRINTED, RULING, BASE_GAME, STAND_IN = Source.PRINTED, Source.RULING, Source.BASE_GAME, Source.STAND_IN
ALTITUDES = {"ground": "Ground", "noe": "NOE", "low": "Low", "medium": "Medium", "high": "High"}
SEATS = {"driver": "Driver", **{f"gunner-{number}": f"Gunner {number}" for number in range(1, 5)}}
CREWS = range(2, 6)
AGAIN, NEVER, UNLIMITED = "again", "na", "unlimited"
MOST_ARMOUR = 11
# Results run from the mildest to the worst.
ROTOR_RESULTS = {"none": "No effect", "damaged": "Damaged", "severe": "Severely damaged", "destroyed": "Destroyed"}
GEAR_RESULTS = {"damaged": "Damaged", "serious": "Seriously damaged", "destroyed": "Destroyed"}
AERODYNAMICS_RESULTS = {"vertical": "Vertical control surfaces", "rotors": "Rotor hit", "controls": "Control surfaces"}


def _stand_ins(*values: Value) -> list[Figure]:
    return [Figure(value, STAND_IN) for value in values]


def _shots(typed: str) -> None:
    if not re.fullmatch(rf"[1-9][0-9]?|{UNLIMITED}", typed):
        raise ChartError(f"Shots must be a whole number from 1 to 99, or “{UNLIMITED}”.")


def _levels(typed: str) -> list[int]:
    if not re.fullmatch(r"([0-9]{1,2}[ ,]+){0,8}[0-9]{1,2}|", typed):
        raise ChartError("Thresholds must be at most 9 numbers below 100, such as 15, 10, 5.")
    return sorted({int(level) for level in re.findall(r"[0-9]+", typed)}, reverse=True)


def thresholds(type: Row) -> list[int]:
    """A type's damage thresholds, highest first."""
    return _levels(type.text("thresholds"))


def _thresholds_fit(aircraft: Chart) -> None:
    for row in aircraft:
        if not all(0 < level < row.whole("points") for level in thresholds(row)):
            raise ChartError(f"{row.title}: each threshold must be above 0 and below the damage points.")


WEAPONS = chart(
    key="weapons",
    title="Weapons",
    heading="Weapon",
    columns=[
        whole("range", "Range", 1),
        whole("accuracy", "Accuracy", -9, 9),
        whole("damage", "Damage", -9, 20),
        text("shots", "Shots", _shots, f"A number, or {UNLIMITED}."),
    ],
    rows=[
        ("mg", "6mm MG", 16, 2, 1, "12"),
        ("light-mg", "Light 4.2mm MG", 8, 2, 1, "6"),
        ("autocannon", "15mm autocannon", 18, 1, 3, "8"),
        ("chain-gun", "Chain gun", 16, 3, 5, "6"),
        ("grenades", "40mm grenade launcher", 18, 0, 8, "8"),
        ("missiles", "Missile pod", 24, 2, 8, "6"),
        ("laser", "Combat laser", 20, 2, 3, UNLIMITED),
        ("heavy-laser", "Heavy laser", 30, 2, 6, UNLIMITED),
    ],
    source=BASE_GAME,
)

JETCOPTERS = chart(
    key=AIRCRAFT,
    title="Jetcopters",
    heading="Size",
    columns=[
        whole("points", "Damage points", 1),
        text("thresholds", "Thresholds", _levels, "Such as 15, 10, 5."),
        flag("broad", "Broad side"),
        whole("armour", "Armour", 0, MOST_ARMOUR),
        whole("crew", "Crew", CREWS[0], CREWS[-1]),
        choice("weapon", "Weapon", {row.key: row.title for row in WEAPONS}),
        whole("vp", "VP"),
    ],
    rows=[
        ("small", "Small jetcopter", 20, "15, 10, 5", False, *_stand_ins(2, 2, "mg", 1)),
        ("standard", "Standard jetcopter", 30, "24, 18, 12, 6", True, *_stand_ins(3, 3, "mg", 2)),
        ("large", "Large jetcopter", 50, "40, 30, 20, 10", True, *_stand_ins(4, 5, "mg", 3)),
    ],
    source=PRINTED,
    note="Armour, crew and weapons can be changed for each jetcopter at set-up.",
    check=_thresholds_fit,
)

ALTITUDE = chart(
    key="altitudes",
    title="Firing up from the ground",
    heading="Target at",
    columns=[whole("distance", "Least distance", 0, 30), whole("modifier", "To hit", -9, 9)],
    rows=[("noe", "NOE", 0, 0), ("low", "Low", 2, -1), ("medium", "Medium", 5, -3), ("high", "High", 10, -5)],
    source=PRINTED,
    note="A fixed gun reaches NOE only. A total swivel ignores the least distance.",
)

TO_HIT = chart(
    key="to-hit",
    title="To-hit modifiers",
    heading="When",
    columns=[whole("value", "To hit", -9, 9)],
    rows=[
        ("flying", "Target flying", -1),
        ("side", "Side of a standard or large jetcopter", 1),
        ("cargo", "Slung cargo", -2),
        ("moving", "Bomb at a moving vehicle", -1),
    ],
    source=PRINTED,
)

DROPS = chart(
    key="drops",
    title="Dropped weapons",
    heading="Weapon",
    columns=[whole("accuracy", "Accuracy", -9, 9), whole("damage", "Damage", -9, 20)],
    rows=[("bomb", "Bomb", 0, 8), ("dump", "Spikes or mines on a jetcopter", 0, Figure(0, PRINTED))],
    source=STAND_IN,
)

_DELAYS = {NEVER: "–", **{str(phases): str(phases) for phases in range(7)}}
BOMB_FALL = chart(
    key="bomb-fall",
    title="Phases for a bomb to fall",
    heading="Dropped from",
    columns=[choice(key, f"To {title}", _DELAYS) for key, title in ALTITUDES.items()],
    rows=[
        ("noe", "NOE", "0", NEVER, NEVER, NEVER, NEVER),
        ("low", "Low", "1", "0", NEVER, NEVER, NEVER),
        ("medium", "Medium", "2", "1", "0", NEVER, NEVER),
        ("high", "High", "3", "2", "1", "0", "0"),
    ],
    source=PRINTED,
)

AERODYNAMICS = roll_chart(
    key="aerodynamics",
    title="Aerodynamics critical",
    dice=1,
    columns=[choice("result", "Result", AERODYNAMICS_RESULTS)],
    spans=[(1, 2, ["vertical"]), (3, 4, ["rotors"]), (5, 6, ["controls"])],
    source=PRINTED,
)


def _crew_column(size: int) -> Column:
    return choice(f"crew_{size}", f"Crew of {size}", {**dict(list(SEATS.items())[:size]), AGAIN: "Roll again"})


def _someone_is_hit(crew: Chart) -> None:
    for column in crew.columns:
        if all(row.text(column.key) == AGAIN for row in crew):
            raise ChartError(f"{column.title}: at least one roll must hit somebody.")


CREW = chart(
    key="crew",
    title="Crew critical",
    heading="D6",
    columns=[_crew_column(size) for size in CREWS],
    rows=[
        ("1", "1", "driver", "driver", "driver", "driver"),
        ("2", "2", "driver", "driver", "gunner-1", "gunner-1"),
        ("3", "3", "driver", "gunner-1", "gunner-2", "gunner-2"),
        ("4", "4", "gunner-1", "gunner-2", "gunner-3", "gunner-3"),
        ("5", "5", "gunner-1", "gunner-2", AGAIN, "gunner-4"),
        ("6", "6", "gunner-1", "gunner-2", AGAIN, AGAIN),
    ],
    source=PRINTED,
    check=_someone_is_hit,
)

GEAR = roll_chart(
    key="landing-gear",
    title="Landing gear critical",
    dice=1,
    columns=[choice("result", "Result", GEAR_RESULTS)],
    spans=[(1, 3, ["damaged"]), (4, 5, ["serious"]), (6, 6, ["destroyed"])],
    source=PRINTED,
)

ROTORS = roll_chart(
    key="rotors",
    title="Rotor check",
    dice=2,
    columns=[choice("result", "Result", ROTOR_RESULTS)],
    spans=[(2, 6, [Figure("none", RULING)]), (7, 8, ["damaged"]), (9, 10, ["severe"]), (11, 12, ["destroyed"])],
    source=PRINTED,
    note="The rulebook lists 7 under both of the first two results.",
)

EFFECTS = chart(
    key="effects",
    title="Lasting effects",
    heading="Effect",
    columns=[whole("value", "Figure", -50, 50)],
    rows=[
        ("threshold-speed", "Each threshold: top speed, mph", Figure(-10, BASE_GAME)),
        ("threshold-acceleration", "Each threshold: acceleration, mph", Figure(-3, BASE_GAME)),
        ("threshold-handling", "Each threshold: handling", Figure(-1, BASE_GAME)),
        ("controls", "Control surfaces: safe speed in turns, mph", -5),
        ("rotor-wear", "Each rotor damage: later rotor checks", 1),
        ("rotor-damaged", "Damaged rotors: safe speeds, mph", -5),
        ("rotor-severe", "Severe rotors: safe speeds, mph", -10),
        ("rotor-called", "Severe rotors: a check that a control roll calls for", 1),
        ("gear-damaged", "Damaged gear: landing rolls", 1),
        ("gear-serious", "Seriously damaged gear: landing rolls", 3),
        ("engine-speed", "Engine out: speed each move, mph", -10),
        ("engine-altitude", "Engine out: altitude tests", 2),
        ("engine-manoeuvre", "Engine out: control roll after a manoeuvre", 3),
    ],
    source=PRINTED,
)

CARGO = chart(
    key="cargo",
    title="Slung cargo",
    heading="Load",
    columns=[
        whole("points", "Damage points", 1),
        whole("armour", "Armour", 0, MOST_ARMOUR),
        flag("vehicle", "Vehicle"),
    ],
    rows=[
        ("crates", "Crates", *_stand_ins(10, 1, False)),
        ("bike", "Bike", 9, 2, True),
        ("renegade", "Renegade", 18, Figure(3, STAND_IN), True),
        ("interceptor", "Interceptor", 24, 4, True),
    ],
    source=BASE_GAME,
)

SCORING = chart("scoring", "Other scores", "Wrecked", [whole("vp", "VP")], [("car", "A car or bike", 1)], STAND_IN)

ARCS = chart(
    key="arcs",
    title="Arcs of fire",
    heading="Mount",
    columns=[text("arc", "Arc")],
    rows=[
        ("front", "Front", "A car's arc, but three lanes wide on a jetcopter of that width."),
        ("side", "Side", "A car's arc. With fire corridors, front and side mounts cover a lane inside and one out."),
        ("pintle", "90° side", "A 90° pintle arc turned out to the flank, traced from the middle of the counter."),
        ("rear", "Rear", "A car's arc."),
        ("turret", "Turret", Figure("All round.", BASE_GAME)),
    ],
    source=PRINTED,
    note="Measure with the range ruler, from the firer's edge to the nearest part of the target.",
)

CHARTS = Charts.of(
    JETCOPTERS,
    WEAPONS,
    ALTITUDE,
    TO_HIT,
    AERODYNAMICS,
    CREW,
    GEAR,
    ROTORS,
    EFFECTS,
    BOMB_FALL,
    DROPS,
    CARGO,
    SCORING,
    ARCS,
)


def effect(charts: Charts, key: str, label: str = "", times: int = 1) -> Modifier:
    """A figure from the chart of lasting effects, taken so many times."""
    row = charts["effects"][key]
    return Modifier(label or row.title, row.whole("value") * times, row.source())


def signed(modifier: Modifier) -> str:
    """A figure for running text, with the mark of its source."""
    return f"{modifier.value:+d}{modifier.source.mark}".replace("-", "−")
