"""Three games of our own and the free game. The data sheet prints no scenario."""

from companion.rules.arrivals import RESERVE, Arrival
from companion.rules.charts import Figure
from companion.rules.conditions import (
    DAMAGED,
    FLYING,
    LEFT,
    LOST,
    SURVIVED,
    Count,
    FoughtOut,
    Planes,
    TurnReached,
    all_of,
    any_of,
)
from companion.rules.missions import Entry, Formation, Layout, Mission, Reminder, SideBriefing
from companion.rules.outcomes import DRAW, Decided, LastSide, MostPoints
from companion.rules.pieces import Side
from companion.rules.reich.charts import VICTORY
from companion.rules.reich.victory import BOMBER, FIGHTER
from companion.rules.scoring import Bonus, Ladder, Scoring
from companion.rules.sources import Source
from companion.rules.standing_orders import MustWithdraw

ALLIES, LUFTWAFFE = "allies", "luftwaffe"
SIDES = (Side(ALLIES, "Allies"), Side(LUFTWAFFE, "Luftwaffe"))
ON_POINTS = (MostPoints(),)
_YOU_NEED = ("You need", "Your base game's hex map, manoeuvre sheets, and red and blue damage chits.")
_EACH_TURN = (
    "Each turn",
    "Plot and move on the table. For each shot, roll a die, draw the chits and record their totals.",
)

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
        _YOU_NEED,
        (
            "Set-up",
            "The bombers start side by side, 6 hexes in from a short edge, and fly straight for the far one at 2 hexes "
            "a turn. The Mustang starts within 3 hexes of them. The Germans enter by the edge behind them.",
        ),
        _EACH_TURN,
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


_BOMBERS = Planes(ALLIES, states=(BOMBER,))
_BOMBERS_LOST = Planes(ALLIES, states=(BOMBER, LOST))

STRAGGLER = Mission(
    key="straggler",
    title="The Straggler",
    summary="One bomber, out of formation and far from the coast. Help comes in turn 4.",
    sides=SIDES,
    forces=(
        Entry(ALLIES, "heavy-bomber", "Tail-end", options={"formation": False}),
        Entry(ALLIES, "p-47", "Thunderbolt", options={"quality": "ace"}),
        Entry(ALLIES, "spitfire-ix", "Spitfire", options={RESERVE: True}),
        Entry(LUFTWAFFE, "fw190d", "Dora"),
        Entry(LUFTWAFFE, "me110g", "Zerstörer", options={"quality": "novice"}),
    ),
    briefing=(
        _YOU_NEED,
        (
            "Set-up",
            "The bomber starts 18 hexes from the coast, which is one short edge, with the Thunderbolt within 3 hexes. "
            "It flies 2 hexes a turn, may turn 60° after each move, and may leave only by the coast. The Germans start "
            "6 hexes behind it. The Spitfire enters from the coast in turn 4.",
        ),
        _EACH_TURN,
        (
            "Victory",
            "The Allies win if the bomber reaches the coast, or if no German is left. The Luftwaffe wins by downing "
            "it, unless both its fighters are lost too, which is a draw. So is a bomber still flying after turn 12.",
        ),
    ),
    side_briefings=(
        SideBriefing(
            ALLIES,
            "The Zerstörer's heavy cannon are what will kill the bomber, and its pilot is a novice. Your ace may tail "
            "the Dora in spite of its roll rate; the Spitfire may not.",
        ),
        SideBriefing(
            LUFTWAFFE,
            "It is two fighters against one until turn 4. Let the Dora keep the Thunderbolt busy while the Zerstörer "
            "closes in: it draws double red chits. Aim to be done before the Spitfire is in range.",
        ),
    ),
    ours=True,
    outcomes=(
        Decided(
            all_of(Count(_BOMBERS_LOST, at_least=1), Count(Planes(LUFTWAFFE, states=(SURVIVED,)), at_most=0)),
            DRAW,
            "The bomber fell, and so did all who chased it.",
        ),
        Decided(Count(_BOMBERS_LOST, at_least=1), LUFTWAFFE, "The straggler was brought down."),
        Decided(Count(Planes(ALLIES, states=(BOMBER, LEFT)), at_least=1), ALLIES, "The straggler reached the coast."),
        LastSide("No German was left to give chase."),
        Decided(TurnReached(12), DRAW, "The bomber was lost to sight in cloud."),
    ),
    arrivals=(Arrival("The coastal patrol", Planes(ALLIES), TurnReached(4), "the coast"),),
    reminders=(
        Reminder(
            Count(Planes(name="Tail-end", states=(DAMAGED, FLYING)), at_least=1),
            "Tail-end is hit. It must still leave by the coast before turn 12 ends.",
        ),
    ),
    layout=Layout(
        formations=(
            Formation(_BOMBERS, across=0.32, top=0.55, bottom=0.55, heading=90),
            Formation(Planes(ALLIES, states=(FIGHTER,)), across=0.36, top=0.25, bottom=0.25, heading=90),
            Formation(Planes(LUFTWAFFE), across=0.06, top=0.1, bottom=0.9, heading=90),
        ),
        note="The coast is the right-hand edge, where the Spitfire enters.",
    ),
)

TWO_WAVES = Mission(
    key="two-waves",
    title="Two Waves",
    summary="Rockets and a 50mm gun break up the box. Then a jet and a Sturmbock go in.",
    sides=SIDES,
    forces=(
        Entry(ALLIES, "heavy-bomber", "Able"),
        Entry(ALLIES, "heavy-bomber", "Baker"),
        Entry(ALLIES, "heavy-bomber", "Charlie"),
        Entry(ALLIES, "p-51", "Mustang", options={"quality": "ace"}),
        Entry(ALLIES, "p-38", "Lightning"),
        Entry(LUFTWAFFE, "me410-bk5", "Hornisse"),
        Entry(LUFTWAFFE, "me110g", "Zerstörer", options={"wgr21": 4}),
        Entry(LUFTWAFFE, "fw190a8-r8", "Sturmbock", options={RESERVE: True}),
        Entry(LUFTWAFFE, "me262", "Schwalbe", options={"r4m": 1, "quality": "ace", RESERVE: True}),
    ),
    briefing=(
        _YOU_NEED,
        (
            "Set-up",
            "The bombers start side by side, 6 hexes in from a short edge, and fly straight for the far one at 2 hexes "
            "a turn. The escorts start 4 hexes ahead of them. The first wave enters by the edge behind. The second "
            "enters by either long edge, in the turn after a bomber is first hit, or in turn 5.",
        ),
        _EACH_TURN,
        (
            "Victory",
            "The Luftwaffe wins by downing all three bombers. Otherwise the higher score wins, when turn 10 ends or a "
            "side is gone. Bombers score 4, 6 and 8 VP as they fall, and each that survives scores for the Allies. "
            "Once the Germans have lost three fighters, the last must withdraw.",
        ),
    ),
    side_briefings=(
        SideBriefing(
            ALLIES,
            "The first wave must sit straight behind the bombers to fire, and the Zerstörer is Loaded until its "
            "rockets are gone. Turn back and punish them, but keep some ammunition for the second.",
        ),
        SideBriefing(
            LUFTWAFFE,
            "Any hit on a bomber calls in the second wave, so fire early, even at long odds. Rockets and the BK5 work "
            "only on bombers in formation. The Sturmbock's pilot must down a bomber or face a court-martial.",
        ),
    ),
    ours=True,
    ends_when=any_of(FoughtOut(), TurnReached(10)),
    outcomes=(Decided(Count(_BOMBERS_LOST, at_least=3), LUFTWAFFE, "The whole box was brought down."), MostPoints()),
    arrivals=(
        Arrival(
            "The second wave",
            Planes(LUFTWAFFE),
            any_of(
                Count(Planes(ALLIES, states=(BOMBER, DAMAGED)), at_least=1),
                Count(_BOMBERS_LOST, at_least=1),
                TurnReached(5),
            ),
            "a long edge",
        ),
    ),
    scoring=Scoring(
        ladders=(Ladder("heavy-bomber", "Heavy bomber", tuple(Figure(vp, Source.STAND_IN) for vp in (4, 6, 8))),),
        at_the_end=(_SURVIVOR,),
        chart=VICTORY.key,
    ),
    special_rules=(
        MustWithdraw(
            Planes(LUFTWAFFE), Count(Planes(LUFTWAFFE, states=(LOST,)), at_least=3), "Three fighters are lost."
        ),
    ),
    layout=Layout(
        formations=(
            Formation(_BOMBERS, across=0.34, top=0.15, bottom=0.85, heading=90),
            Formation(Planes(ALLIES, states=(FIGHTER,)), across=0.58, heading=90),
            Formation(Planes(LUFTWAFFE), across=0.06, top=0.15, bottom=0.85, heading=90),
        ),
        note="The second wave enters later, from the top or the bottom.",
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
MISSIONS = (STARTER, STRAGGLER, TWO_WAVES, FREE)
