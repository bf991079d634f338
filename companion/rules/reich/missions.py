"""The starter game and the free game. The data sheet prints no scenario."""

from companion.rules.missions import Entry, Mission
from companion.rules.pieces import Side

ALLIES, LUFTWAFFE = "allies", "luftwaffe"
SIDES = (Side(ALLIES, "Allies"), Side(LUFTWAFFE, "Luftwaffe"))

STARTER = Mission(
    "starter",
    "Starter: The Rear Element",
    "Two heavy bombers and one Mustang meet rockets, a jet and a Sturmbock.",
    SIDES,
    (
        Entry(ALLIES, "heavy-bomber", "Able"),
        Entry(ALLIES, "heavy-bomber", "Baker"),
        Entry(ALLIES, "p-51", "Mustang", options={"quality": "ace"}),
        Entry(LUFTWAFFE, "fw190a8-r8", "Sturmbock"),
        Entry(LUFTWAFFE, "me109g", "Gustav", options={"wgr21": 2, "quality": "novice"}),
        Entry(LUFTWAFFE, "me262", "Schwalbe", options={"r4m": 1}),
    ),
    (
        ("You need", "Your base game's hex map, manoeuvre sheets, and red and blue damage chits."),
        (
            "Set-up",
            "The bombers start side by side, 6 hexes in from a short edge, and fly straight for the far one at 2 hexes "
            "a turn. The Mustang starts within 3 hexes of them. The Germans enter by the edge behind them.",
        ),
        ("Each turn", "Plot and move on the table. For each shot, roll a die, draw the chits and record their totals."),
        (
            "Victory",
            "Play until one side has nothing left on the map. Each loss scores for the enemy, and each bomber that "
            "survives scores for the Allies. The Sturmbock's pilot must down a bomber or face a court-martial.",
        ),
    ),
    ours=True,
)
FREE = Mission(
    "free",
    "Free game",
    "Any fighters and heavy bombers, with their pilots and rockets.",
    SIDES,
    briefing=(
        ("Each turn", "Plot, move and draw chits by your base game. Kneeboard works out shots and keeps the sheets."),
        ("Victory", "Each loss scores for the enemy. Play until one side is gone, or end the game from its menu."),
    ),
)
MISSIONS = (STARTER, FREE)
