"""The rulebook has no scenarios, so these games are our own."""

from companion.rules.arrivals import RESERVE, Arrival
from companion.rules.awards import Award
from companion.rules.charts import Figure
from companion.rules.conditions import (
    DAMAGED,
    FLYING,
    LANDED,
    LOST,
    SURVIVED,
    Count,
    FoughtOut,
    HasFired,
    Planes,
    TurnReached,
    all_of,
    any_of,
)
from companion.rules.missions import Entry, Formation, Layout, Mission, Reminder, SideBriefing
from companion.rules.outcomes import Decided, MostKills, MostPoints
from companion.rules.pieces import Side
from companion.rules.scoring import Bonus, Scoring
from companion.rules.sources import Source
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


_CRUISER_SUNK = Count(Planes(type="cruiser", states=(LOST,)), at_least=1)
_CRUISER_HIT = any_of(Count(Planes(type="cruiser", states=(DAMAGED,)), at_least=1), _CRUISER_SUNK)

ANCHORAGE = Mission(
    key="anchorage",
    title="Dawn at the anchorage",
    summary="Torpedo a cruiser before the Zeros get off the ground.",
    sides=(JAPANESE, ALLIED),
    forces=(
        Entry(JAPANESE.key, "zero", "Zero A", options={"level": 4}),
        Entry(JAPANESE.key, "zero", "Zero B", options={"level": 1}),
        Entry(JAPANESE.key, "zero", "Zero C", options={"level": 1, RESERVE: True}),
        Entry(JAPANESE.key, "cruiser", options={"aa": 2}),
        Entry(JAPANESE.key, "ground", "Fuel dump"),
        Entry(ALLIED.key, "avenger", options={"level": 3, "load": "torpedo"}),
        Entry(ALLIED.key, "avenger", options={"level": 3, "load": "torpedo"}),
        Entry(ALLIED.key, "corsair", "Corsair", options={"level": 4, "load": 1}),
    ),
    briefing=(
        (
            "Set-up",
            "Use a table about 36″ square. The cruiser lies at anchor 10″ in from the middle of the Japanese edge. Lay "
            "an airstrip in one corner of that edge, with the fuel dump and Zero B on it. Zero A starts over the "
            "cruiser at level 4. The Allies start on the opposite edge, and lay two clouds, about 4″ across, at any "
            "level. Zero C is ready on the strip the turn after the Allies first attack, or in turn 5.",
        ),
        ("Loads", "Each Avenger has a double torpedo, which it must drop from level 2. The Corsair has a bomb."),
        (
            "Victory",
            "The Allies win by sinking the cruiser. Otherwise the higher score wins, when turn 12 ends or nothing is "
            "left to attack. Whatever is destroyed scores its damage rating. The Allies score 3 VP for damaging the "
            "cruiser, and the Japanese 1 if it stays afloat.",
        ),
    ),
    side_briefings=(
        SideBriefing(
            JAPANESE.key,
            "An Avenger turns like a barge, and must come down to level 2 to drop. Wait for it there. Zero B needs a "
            "straight climb to get off the ground, so order that first.",
        ),
        SideBriefing(
            ALLIED.key,
            "Two good torpedoes sink her. Your first shot brings out a third Zero, so hold it as long as you dare. "
            "Nothing can fire into a cloud, but you cannot launch from one.",
        ),
    ),
    ours=True,
    ends_when=any_of(FoughtOut(), TurnReached(12)),
    outcomes=(Decided(_CRUISER_SUNK, ALLIED.key, "The cruiser was sunk."), MostPoints()),
    arrivals=(
        Arrival(
            "The last Zero",
            Planes(JAPANESE.key),
            any_of(HasFired(ALLIED.key, turns_ago=1), TurnReached(5)),
            "the airstrip",
        ),
    ),
    scoring=Scoring(
        at_the_end=(
            Bonus(
                "afloat",
                "The Japanese keep the cruiser afloat",
                Planes(type="cruiser", states=(SURVIVED,)),
                Figure(1, Source.STAND_IN),
                "stayed afloat",
            ),
        ),
        awards=(Award("The Allies damage the cruiser", ALLIED.key, _CRUISER_HIT, Figure(3, Source.STAND_IN)),),
    ),
    layout=Layout(
        formations=(
            Formation(Planes(number=1), across=0.28, top=0.28, bottom=0.28, heading=90),
            Formation(Planes(number=2), across=0.2, top=0.9, bottom=0.9, heading=90),
            Formation(Planes(type="cruiser"), across=0.28, top=0.5, bottom=0.5),
            Formation(Planes(type="ground"), across=0.05, top=0.76, bottom=0.76),
            Formation(Planes(ALLIED.key), across=0.94, heading=270),
        ),
        note="The airstrip is at the bottom left, where Zero C appears.",
    ),
)

_PEGGIES_DOWN = Planes(type="peggy", states=(LANDED,))
_PEGGIES_LOST = Planes(type="peggy", states=(LOST,))

LAST_FLIGHT_IN = Mission(
    key="last-flight-in",
    title="Last flight in",
    summary="Two Peggys full of supplies must land on a besieged strip, with a Lightning on its way.",
    sides=(JAPANESE, ALLIED),
    forces=(
        Entry(JAPANESE.key, "peggy", options={"level": 4}),
        Entry(JAPANESE.key, "peggy", options={"level": 4}),
        Entry(JAPANESE.key, "zero", options={"level": 5}),
        Entry(JAPANESE.key, "aa", "Strip AA"),
        Entry(ALLIED.key, "hurricane", options={"level": 3}),
        Entry(ALLIED.key, "p-38", "Lightning", options={"level": 6, "load": 0, RESERVE: True}),
    ),
    briefing=(
        (
            "Set-up",
            "Use a table about 48″ by 36″. Lay a 6″ airstrip 8″ in from one short edge, pointing along the table, with "
            "the AA beside it. The Japanese aircraft start on the other short edge, and lay three clouds, about 4″ "
            "across, at any level. The Hurricane starts in the middle of a long edge, and the Lightning enters there "
            "in turn 5, at level 6.",
        ),
        ("Landing", "A Peggy lands with a straight dive from level 2, in line with the strip."),
        (
            "Victory",
            "The Japanese win if both Peggys land. The Allies win if both are lost, or if none has landed by the end "
            "of turn 12. Otherwise the side with more kills wins, when no Peggy is flying, nothing is left to attack, "
            "or turn 12 ends.",
        ),
    ),
    side_briefings=(
        SideBriefing(
            JAPANESE.key,
            "You need three dives to get down, and diving is faster than level flight. Keep the Peggys together, so "
            "that their guns cover each other, and hop from cloud to cloud.",
        ),
        SideBriefing(
            ALLIED.key,
            "A Peggy is easiest to hit from astern, which is where its cannon points. The Lightning comes in high and "
            "loses one level a turn, so start it diving at once. Its 11″ dive will catch anything.",
        ),
    ),
    ours=True,
    ends_when=any_of(FoughtOut(), TurnReached(12), Count(Planes(type="peggy", states=(FLYING,)), at_most=0)),
    outcomes=(
        Decided(Count(_PEGGIES_DOWN, at_least=2), JAPANESE.key, "Both Peggys landed."),
        Decided(Count(_PEGGIES_LOST, at_least=2), ALLIED.key, "Both Peggys were lost."),
        Decided(all_of(TurnReached(12), Count(_PEGGIES_DOWN, at_most=0)), ALLIED.key, "No supplies came in time."),
        MostKills(),
    ),
    arrivals=(Arrival("The high patrol", Planes(ALLIED.key), TurnReached(5), "the Allied edge"),),
    reminders=(Reminder(TurnReached(10), "Night falls at the end of turn 12. No Peggy can land after that."),),
    layout=Layout(
        formations=(
            Formation(Planes(JAPANESE.key, states=(AIRCRAFT,)), across=0.06, top=0.2, bottom=0.8, heading=90),
            Formation(Planes(JAPANESE.key, states=(SURFACE_TARGET,)), across=0.84, top=0.5, bottom=0.5),
            Formation(Planes(ALLIED.key), across=0.5, top=0.92, bottom=0.92),
        ),
        note="The airstrip lies beside the AA. The Lightning enters where the Hurricane starts.",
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

MISSIONS = (STARTER, ANCHORAGE, LAST_FLIGHT_IN, FREE)
