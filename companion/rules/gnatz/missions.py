"""The rulebook lists no missions: here are three of our own and a free game."""

from companion.rules.arrivals import RESERVE, Arrival
from companion.rules.awards import Award
from companion.rules.charts import Figure
from companion.rules.conditions import (
    LEFT,
    LOST,
    Count,
    FoughtOut,
    HasFired,
    Not,
    Planes,
    TurnReached,
    all_of,
    any_of,
)
from companion.rules.gnatz.victory import USUAL_OUTCOMES
from companion.rules.missions import Entry, Formation, Layout, Mission, Reminder, SideBriefing
from companion.rules.outcomes import Decided, LastSide, MostPoints
from companion.rules.pieces import Side
from companion.rules.scoring import Ladder, Scoring
from companion.rules.sources import Source
from companion.rules.standing_orders import FireHeld, MustWithdraw

SIDES = (Side("blue", "Blue"), Side("red", "Red"), Side("green", "Green"), Side("gold", "Gold"))
LAYOUT = Layout(note="Each jet points at a corner of its hex.")
_VICTORY = ("Victory", "The last side flying wins. If you stop sooner, the higher score wins, at 1 VP a kill.")
_TURN = (
    "Each turn",
    "Plot a manoeuvre and an altitude for each jet, then roll initiative. From the highest score down, each jet "
    "moves and may fire once, at any point on its way, at an enemy in its front 60° arc.",
)
_MOVING = (
    "Moving",
    "Fly as the Gnatz base game says. Without it, try our stand-in: go as many hexes as your speed, then turn 60° "
    "for Left or Right, or face about for IM or ST.",
)

STARTER = Mission(
    key="starter",
    title="Starter: Patrol",
    summary="Two jets a side close from missile range to guns.",
    sides=SIDES[:2],
    forces=(
        Entry("blue", "interceptor", "Anvil", options={"skill": "ace", "altitude": 7, "ecm": 1}),
        Entry("blue", "interceptor", "Biscuit", options={"altitude": 6}),
        Entry("red", "interceptor", "Cinder", options={"skill": "ace", "ecm": 1}),
        Entry("red", "interceptor", "Dagger"),
    ),
    briefing=(
        (
            "Set-up",
            "Place the pairs 24 hexes apart and facing each other, each wingman within 2 hexes of its leader. The "
            "leaders are Aces with ECM 1. The wingmen roll for their skill, and Red rolls for its altitudes.",
        ),
        _TURN,
        _MOVING,
        _VICTORY,
    ),
    ours=True,
    outcomes=USUAL_OUTCOMES,
    layout=LAYOUT,
)


# By its place, so that the players may rename it.
_COURIER_OUT = Count(Planes("blue", number=1, states=(LEFT,)), at_least=1)
_COURIER_LOST = Count(Planes("blue", number=1, states=(LOST,)), at_least=1)

COURIER = Mission(
    key="courier",
    title="The Courier",
    summary="Get one unarmed jet across the table. The first shot you fire wakes a third enemy.",
    sides=SIDES[:2],
    forces=(
        Entry(
            "blue",
            "interceptor",
            "Courier",
            options={"skill": "hero", "altitude": 2, "ecm": 3, "laim": 0, "maim": 0, "saim": 0, "cannon": 0},
        ),
        Entry("blue", "interceptor", "Ember", options={"skill": "ace", "altitude": 5, "ecm": 1}),
        Entry("blue", "interceptor", "Flint", options={"skill": "veteran", "altitude": 5}),
        Entry("red", "interceptor", "Gannet", options={"skill": "ace", "ecm": 1, "laim": 1}),
        Entry("red", "interceptor", "Heron", options={"laim": 1}),
        Entry("red", "interceptor", "Ibis", options={"skill": "recruit", "altitude": 1, "laim": 0, RESERVE: True}),
    ),
    briefing=(
        (
            "Set-up",
            "Use 36 hexes of the table's length. Blue starts at one end, within 3 hexes of the Courier. Gannet and "
            "Heron start 6 hexes in from the other. Ibis enters at Red's end two turns after Blue first fires.",
        ),
        ("The Courier", "It is Blue's first jet. Its top speed is 4, and it may leave only by Red's end."),
        _TURN,
        _MOVING,
        (
            "Victory",
            "Blue wins if the Courier gets out, or if Red has no jet left. Red wins if the Courier is shot down, "
            "or is still on the table when turn 12 ends.",
        ),
    ),
    side_briefings=(
        SideBriefing(
            "blue",
            "Their radar missiles can barely hold the Courier, so they must come close. Shoot early and you meet "
            "three jets, not two. Shoot late and they may already be in range.",
        ),
        SideBriefing(
            "red",
            "The Courier's ECM does nothing against SAIM or cannon. Draw its flares with your first shots. It has "
            "only three turns to spare, so turning it aside is as good as a hit.",
        ),
    ),
    ours=True,
    outcomes=(
        Decided(_COURIER_LOST, "red", "The Courier was shot down."),
        Decided(_COURIER_OUT, "blue", "The Courier got through."),
        LastSide("The last side flying."),
        Decided(TurnReached(12), "red", "The Courier ran out of time."),
    ),
    arrivals=(Arrival("The alert jet", Planes("red"), HasFired("blue", turns_ago=2), "Red's end"),),
    reminders=(Reminder(TurnReached(10), "The Courier must be off Red's end by the end of turn 12."),),
    layout=Layout(
        formations=(
            Formation(Planes("blue"), across=0.08, top=0.2, bottom=0.8, heading=90),
            Formation(Planes("red"), across=0.8, top=0.1, bottom=0.9, heading=270),
        ),
        note="Each jet points at a corner of its hex. Ibis enters later, from the right.",
    ),
)

PROVOCATION = Mission(
    key="provocation",
    title="Provocation",
    summary="Blue may not fire first, and Red pays for firing early. Who blinks?",
    sides=SIDES[:2],
    forces=(
        Entry("blue", "interceptor", "Javelin", options={"skill": "ace", "altitude": 8, "ecm": 2}),
        Entry("blue", "interceptor", "Kettle", options={"skill": "veteran", "altitude": 8, "ecm": 1}),
        Entry("blue", "interceptor", "Lantern", options={"skill": "green", "altitude": 4, "ecm": 1}),
        Entry("red", "interceptor", "Mallet", options={"skill": "hero", "laim": 0}),
        Entry("red", "interceptor", "Nettle", options={"laim": 0, "bombs": 1}),
        Entry("red", "interceptor", "Otter", options={"laim": 0, "bombs": 1}),
    ),
    briefing=(
        (
            "Set-up",
            "Mark one hex as a radar station. Blue starts within 3 hexes of it, and Red 24 hexes away, facing it.",
        ),
        (
            "Orders",
            "Blue holds fire until Red has fired or bombed, or until turn 4. Once Red has lost two jets, the third "
            "must withdraw. A bomb dropped in the station's hex at altitude 1 or 2 scores 1 VP, which the host "
            "adds with Adjust the score.",
        ),
        _TURN,
        _MOVING,
        (
            "Victory",
            "The higher score wins, when turn 8 ends or a side is gone. The first kill of the game scores 3 VP and "
            "each later one 2. Blue scores 2 if Red attacks before turn 4.",
        ),
    ),
    side_briefings=(
        SideBriefing(
            "blue",
            "Only you have LAIM. Keep your distance until you are cleared to fire, but remember the station behind "
            "you. They will try to pick off Lantern.",
        ),
        SideBriefing(
            "red",
            "You have three turns in which to close for nothing. Firing in them gives away 2 VP, and the first kill "
            "is worth 3: take only a shot that you expect to kill with.",
        ),
    ),
    ours=True,
    ends_when=any_of(FoughtOut(), TurnReached(8)),
    outcomes=(MostPoints(),),
    scoring=Scoring(
        ladders=(Ladder("interceptor", "Kill", tuple(Figure(vp, Source.STAND_IN) for vp in (3, 2, 2, 2, 2))),),
        awards=(
            Award(
                "Blue is provoked before turn 4",
                "blue",
                all_of(HasFired("red"), Not(TurnReached(4))),
                Figure(2, Source.STAND_IN),
            ),
        ),
    ),
    special_rules=(
        FireHeld("blue", any_of(HasFired("red"), TurnReached(4)), "It is cleared once Red attacks, or in turn 4."),
        MustWithdraw(Planes("red"), Count(Planes("red", states=(LOST,)), at_least=2), "Red has lost two jets."),
    ),
    layout=Layout(
        formations=(
            Formation(Planes("blue"), across=0.2, top=0.2, bottom=0.8, heading=90),
            Formation(Planes("red"), across=0.9, heading=270),
        ),
        note="Each jet points at a corner of its hex. The station is just behind Blue.",
    ),
)

FREE = Mission(
    key="free",
    title="Free game",
    summary="Any jets, on two to four sides.",
    sides=SIDES,
    briefing=(_TURN, _MOVING, _VICTORY),
    outcomes=USUAL_OUTCOMES,
    layout=LAYOUT,
)
MISSIONS = (STARTER, COURIER, PROVOCATION, FREE)
