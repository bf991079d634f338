"""The supplement has no scenarios, so there is a starter game of our own and a free game."""

from companion.rules.conditions import FoughtOut
from companion.rules.missions import Entry, Mission
from companion.rules.outcomes import MostPoints
from companion.rules.pieces import Side

OPS, OUTLAWS = "ops", "outlaws"
SIDES = (Side(OPS, "Ops"), Side(OUTLAWS, "Outlaws"), Side("corporation", "Corporation"), Side("nomads", "Nomads"))
USUAL_OUTCOMES = (MostPoints(),)

STARTER = Mission(
    key="starter",
    title="Repossession",
    summary="Two jetcopters a side, and a stolen car on a sling. No cars are needed.",
    sides=SIDES,
    forces=(
        Entry(
            OPS,
            "standard",
            "Bailiff",
            options={"weapon_1": "chain-gun", "weapon_2": "mg", "mount_2": "pintle", "smoke": 2, "altitude": "noe"},
        ),
        Entry(OPS, "small", "Kestrel", options={"weapon_1": "autocannon", "bombs": 2, "altitude": "medium"}),
        Entry(OUTLAWS, "standard", "Magpie", options={"weapon_1": "laser", "mount_1": "turret", "cargo": "renegade"}),
        Entry(OUTLAWS, "small", "Hornet", options={"weapon_1": "missiles", "spikes": 3, "altitude": "medium"}),
    ),
    briefing=(
        ("The job", "The Outlaws have lifted a car off the highway. The Ops are paid whether or not it survives."),
        ("Set-up", "Lay six straights. The sides start at opposite ends, at the speeds and altitudes on their sheets."),
        (
            "Play",
            "Move by your own rules for jetcopters. Record each shot, and any new speed or altitude, as it happens.",
        ),
        ("Cars", "Either side may bring cars, which keep their paper sheets. In the app, use Car fires for them."),
        (
            "Victory",
            "Play until one side has no jetcopter left to fly. Each one destroyed scores by its size, "
            "and a wrecked car scores too, even on a sling. The higher score wins.",
        ),
    ),
    ours=True,
    ends_when=FoughtOut(),
    outcomes=USUAL_OUTCOMES,
)

FREE = Mission(
    key="free",
    title="Free game",
    summary="Any jetcopters on up to four sides. A side with only cars needs no entries.",
    sides=SIDES,
    ends_when=FoughtOut(),
    outcomes=USUAL_OUTCOMES,
)
MISSIONS = (STARTER, FREE)
