"""The rulebook has no scenarios, so the starter game is our own."""

from companion.rules.missions import Entry, Mission
from companion.rules.pieces import Side

JAPANESE, ALLIED = Side("japanese", "Japanese"), Side("allied", "Allied")
_VICTORY = (
    "Victory",
    "Whatever is destroyed scores its damage rating in VP, and the higher score wins. That scoring is our stand-in. "
    "The fight ends when no aircraft has anything left to attack.",
)

STARTER = Mission(
    "starter",
    "Strike on the picket",
    "Two Kates and a Zero against two Wildcats and a destroyer.",
    (JAPANESE, ALLIED),
    (
        Entry(JAPANESE.key, "zero", options={"level": 3}),
        Entry(JAPANESE.key, "kate", options={"level": 3, "load": "torpedo"}),
        Entry(JAPANESE.key, "kate", options={"level": 3, "load": 1}),
        Entry(ALLIED.key, "wildcat", "Wildcat A", options={"level": 3}),
        Entry(ALLIED.key, "wildcat", "Wildcat B", options={"level": 2}),
        Entry(ALLIED.key, "destroyer", options={"aa": 1}),
    ),
    (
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
)

FREE = Mission(
    "free",
    "Free game",
    "Any aircraft, ships and ground targets, on up to four sides.",
    (JAPANESE, ALLIED, Side("third", "Third side"), Side("fourth", "Fourth side")),
    briefing=(
        ("Set-up", "Edit an aircraft to choose its level and load, or a target to choose its damage rating and AA."),
        _VICTORY,
    ),
)

MISSIONS = (STARTER, FREE)
