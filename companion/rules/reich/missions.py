"""The starter game and the free game. The data sheet prints no scenario."""

from companion.rules.conditions import SURVIVED, Planes
from companion.rules.missions import Entry, Formation, Layout, Mission
from companion.rules.outcomes import MostPoints
from companion.rules.pieces import Side
from companion.rules.reich.charts import VICTORY
from companion.rules.reich.victory import BOMBER, FIGHTER
from companion.rules.scoring import Bonus, Scoring

ALLIES, LUFTWAFFE = "allies", "luftwaffe"
SIDES = (Side(ALLIES, "Allies"), Side(LUFTWAFFE, "Luftwaffe"))
ON_POINTS = (MostPoints(),)

# Its key is its row of the victory chart, which is how a club's edit of that row reaches it.
_SURVIVOR = Bonus(
    key="survivor",
    title=VICTORY["survivor"].title,
    planes=Planes(side=ALLIES, states=(BOMBER, SURVIVED)),
    vp=VICTORY["survivor"].figures["vp"],
    reason="survived",
)

STARTER = Mission(
    key="starter",
    title="Starter: The Rear Element",
    summary="Two heavy bombers and one Mustang meet rockets, a jet and a Sturmbock.",
    sides=SIDES,
    forces=(
        Entry(ALLIES, "heavy-bomber", "Able"),
        Entry(ALLIES, "heavy-bomber", "Baker"),
        Entry(ALLIES, "p-51", "Mustang", options={"quality": "ace"}),
        Entry(LUFTWAFFE, "fw190a8-r8", "Sturmbock"),
        Entry(LUFTWAFFE, "me109g", "Gustav", options={"wgr21": 2, "quality": "novice"}),
        Entry(LUFTWAFFE, "me262", "Schwalbe", options={"r4m": 1}),
    ),
    briefing=(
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
    outcomes=ON_POINTS,
    scoring=Scoring(at_the_end=(_SURVIVOR,), chart=VICTORY.key),
    layout=Layout(
        formations=(
            Formation(Planes(side=ALLIES, states=(BOMBER,)), across=0.36, top=0.3, bottom=0.8, heading=90),
            Formation(Planes(side=ALLIES, states=(FIGHTER,)), across=0.4, top=0.16, bottom=0.16, heading=90),
            Formation(Planes(side=LUFTWAFFE), across=0.06, heading=90),
        ),
        note="The bombers fly straight for the far edge, with the Germans behind them.",
    ),
)
FREE = Mission(
    key="free",
    title="Free game",
    summary="Any fighters and heavy bombers, with their pilots and rockets.",
    sides=SIDES,
    briefing=(
        ("Each turn", "Plot, move and draw chits by your base game. Kneeboard works out shots and keeps the sheets."),
        ("Victory", "Each loss scores for the enemy. Play until one side is gone, or end the game from its menu."),
    ),
    outcomes=ON_POINTS,
)
MISSIONS = (STARTER, FREE)
