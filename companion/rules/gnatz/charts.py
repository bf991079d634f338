"""Gnatz modern's charts. The control sheet and the diagrams are lost, so their figures are stand-ins."""

from companion.rules.charts import (
    AIRCRAFT,
    Chart,
    ChartError,
    Charts,
    Figure,
    Switch,
    chart,
    choice,
    flag,
    roll_chart,
    text,
    whole,
)
from companion.rules.sources import Source

PRINTED, STAND_IN = Source.PRINTED, Source.STAND_IN
CEILING = 12
HIGHEST_ECM = 3
MOST_DEFLECTION = 3
MOST_ROUNDS = 12
# As many as the silhouette has room for.
MOST_BOXES = 8
ANY_SHOTS = "any_shots"

WEAPONS = {"laim": "LAIM", "maim": "MAIM", "saim": "SAIM", "cannon": "Cannon"}
DECOYS = {"chaff": "Chaff", "flares": "Flares"}
LOAD = {**WEAPONS, **DECOYS, "bombs": "Bombs"}
COMPONENTS = {
    "cockpit": "Cockpit",
    "left_wing": "Left wing",
    "right_wing": "Right wing",
    "fuselage": "Fuselage",
    "engines": "Engines",
    "tail": "Tail",
}
# In the order of the skill roll, from 1 to 6.
SKILLS = {key: key.title() for key in ("green", "recruit", "average", "veteran", "ace", "hero")}
MANOEUVRES = {"left": "Left", "straight": "Straight", "right": "Right", "im": "IM", "st": "ST"}


def _speeds_in_order(manoeuvres: Chart) -> None:
    for row in manoeuvres:
        if row.whole("slowest") > row.whole("fastest"):
            raise ChartError(f"{manoeuvres.title}, {row.title}: the slowest speed is above the fastest.")


_AIRCRAFT = chart(
    key=AIRCRAFT,
    title="Aircraft",
    heading="Type",
    columns=[
        whole("ecm", "ECM", 0, HIGHEST_ECM),
        *(whole(key, title, 0, MOST_ROUNDS) for key, title in LOAD.items()),
    ],
    rows=[("interceptor", "Interceptor", Figure(0, PRINTED), 2, 2, 4, 6, 3, 3, 0)],
    source=STAND_IN,
    note="One control sheet serves every jet. Its ECM and load can be changed for each jet at set-up.",
)
_WEAPONS = chart(
    key="weapons",
    title="Weapons",
    heading="Weapon",
    columns=[
        whole("dice", "Dice to hit", 1, 6),
        flag("ecm", "ECM counts"),
        choice("decoy", "Decoy", {"none": "None", **DECOYS}),
        whole("deflection", "Most deflection", 0, MOST_DEFLECTION),
        whole("damage_dice", "Damage dice", 0, 3),
        whole("damage", "Fixed damage", 0, MOST_BOXES),
    ],
    rows=[
        ("laim", "LAIM", 4, True, "chaff", 3, 1, 0),
        ("maim", "MAIM", 3, True, "chaff", 3, 1, 0),
        ("saim", "SAIM", 2, False, "flares", 3, 1, 0),
        ("cannon", "Cannon", 1, False, "none", 2, 0, 1),
    ],
    source=PRINTED,
    note="The target's skill counts against every weapon. A decoy takes away one die.",
)
_DEFLECTION = chart(
    key="deflection",
    title="Field of fire and deflection",
    heading="Deflection",
    columns=[text("when", "Angle on the target")],
    rows=[("0", "0", "from astern"), ("1", "1", "rear quarter"), ("2", "2", "front quarter"), ("3", "3", "head-on")],
    source=STAND_IN,
    note="Every weapon fires into the 60° arc that spreads from the two hexes ahead. Each hex shows its range.",
)
_SKILLS = chart(
    key="skills",
    title="Piloting skill",
    heading="D6 and skill",
    columns=[whole("defence", "Added to shots at this pilot", 0, 6), whole("initiative", "Initiative", -6, 6)],
    rows=[
        ("green", "1 Green", 0, Figure(0, STAND_IN)),
        ("recruit", "2 Recruit", 0, Figure(0, STAND_IN)),
        ("average", "3 Average", 0, Figure(0, STAND_IN)),
        ("veteran", "4 Veteran", 0, Figure(0, STAND_IN)),
        ("ace", "5 Ace", 1, Figure(1, STAND_IN)),
        ("hero", "6 Hero", 2, Figure(2, STAND_IN)),
    ],
    source=PRINTED,
)
_LOCATION = roll_chart(
    key="location",
    title="Hit location",
    dice=1,
    columns=[choice("component", "Component", COMPONENTS)],
    spans=[(roll, roll, [component]) for roll, component in enumerate(COMPONENTS, 1)],
    source=STAND_IN,
)
_BOXES = {"cockpit": 2, "left_wing": 4, "right_wing": 4, "fuselage": 5, "engines": 4, "tail": 3}
_COMPONENTS = chart(
    key="components",
    title="Damage boxes",
    heading="Component",
    columns=[whole("boxes", "Boxes", 1, MOST_BOXES)],
    rows=[(key, title, _BOXES[key]) for key, title in COMPONENTS.items()],
    source=STAND_IN,
    note="A jet goes down when any one component has no box left.",
)
_MANOEUVRES = chart(
    key="manoeuvres",
    title="Manoeuvres",
    heading="Manoeuvre",
    columns=[whole("slowest", "Slowest", 1, 8), whole("fastest", "Fastest", 1, 8)],
    rows=[(key, title, 1, 6) for key, title in MANOEUVRES.items()],
    source=STAND_IN,
    note="The rulebook allows IM and ST at every speed. How each is flown belongs to the Gnatz base game.",
    check=_speeds_in_order,
)

CHARTS = Charts.of(_WEAPONS, _DEFLECTION, _SKILLS, _LOCATION, _COMPONENTS, _MANOEUVRES, _AIRCRAFT)
SWITCHES = (Switch(ANY_SHOTS, "Any number of shots a move", "Otherwise each jet fires once a turn"),)
