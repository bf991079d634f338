"""The rulebook lists no missions: here are a starter of our own and a free game."""

from companion.rules.gnatz.victory import USUAL_OUTCOMES
from companion.rules.missions import Entry, Layout, Mission
from companion.rules.pieces import Side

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
FREE = Mission(
    key="free",
    title="Free game",
    summary="Any jets, on two to four sides.",
    sides=SIDES,
    briefing=(_TURN, _MOVING, _VICTORY),
    outcomes=USUAL_OUTCOMES,
    layout=LAYOUT,
)
MISSIONS = (STARTER, FREE)
