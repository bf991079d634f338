"""The rulebook has no scenarios, so the starter game is our own."""

from companion.rules.conditions import Planes
from companion.rules.missions import Entry, Formation, Layout, Mission
from companion.rules.outcomes import MostPoints
from companion.rules.pieces import Side
from companion.rules.squadron.victory import AIRCRAFT, SURFACE_TARGET

JAPANESE, ALLIED = Side("japanese", "Japanese"), Side("allied", "Allied")
OUTCOMES = (MostPoints(),)
_VICTORY = (
    "Victory",
    "Whatever is destroyed scores its damage rating in VP, and the higher score wins. That scoring is our stand-in. "
    "The fight ends when no aircraft has anything left to attack.",
)

STARTER = Mission(
    key="starter",
    title="Strike on the picket",
    summary="Two Kates and a Zero against two Wildcats and a destroyer.",
    sides=(JAPANESE, ALLIED),
    forces=(
        Entry(JAPANESE.key, "zero", options={"level": 3}),
        Entry(JAPANESE.key, "kate", options={"level": 3, "load": "torpedo"}),
        Entry(JAPANESE.key, "kate", options={"level": 3, "load": 1}),
        Entry(ALLIED.key, "wildcat", "Wildcat A", options={"level": 3}),
        Entry(ALLIED.key, "wildcat", "Wildcat B", options={"level": 2}),
        Entry(ALLIED.key, "destroyer", options={"aa": 1}),
    ),
    briefing=(
        ("Situation", "A lone destroyer is watching the fleet's flank. Two fighters stand between it and a raid."),
        (
            "Set-up",
            "Use a table about 36″ square. The destroyer lies 8″ in from the middle of the Allied edge and stays "
            "there. The Wildcats start within 4″ of it, facing any way, A at level 3 and B at level 2. The Japanese "
            "start on the opposite edge at level 3. Each side then lays one cloud, about 4″ across, at level 3.",
        ),
        ("Loads", "Kate A has a torpedo, which it must drop from level 2. Kate B has a bomb."),
        ("Each turn", "Write an order for every aircraft, show them together and move. Then everything fires at once."),
        _VICTORY,
    ),
    ours=True,
    outcomes=OUTCOMES,
    layout=Layout(
        formations=(
            Formation(Planes(JAPANESE.key), across=0.06, heading=90),
            Formation(Planes(ALLIED.key, states=(AIRCRAFT,)), across=0.68, top=0.2, bottom=0.8, heading=270),
            Formation(Planes(ALLIED.key, states=(SURFACE_TARGET,)), across=0.8, top=0.5, bottom=0.5),
        )
    ),
)

FREE = Mission(
    key="free",
    title="Free game",
    summary="Any aircraft, ships and ground targets, on up to four sides.",
    sides=(JAPANESE, ALLIED, Side("third", "Third side"), Side("fourth", "Fourth side")),
    briefing=(
        ("Set-up", "Edit an aircraft to choose its level and load, or a target to choose its damage rating and AA."),
        _VICTORY,
    ),
    outcomes=OUTCOMES,
)

MISSIONS = (STARTER, FREE)
