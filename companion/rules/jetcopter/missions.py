"""The supplement has no scenarios, so there are three games of our own and a free game."""

from companion.rules.arrivals import RESERVE, Arrival
from companion.rules.awards import Award
from companion.rules.charts import Figure
from companion.rules.conditions import (
    DAMAGED,
    IN_PLAY,
    LANDED,
    LEFT,
    LOST,
    SURVIVED,
    Count,
    FoughtOut,
    HasFired,
    Planes,
    Points,
    TurnReached,
    all_of,
    any_of,
)
from companion.rules.missions import Entry, Formation, Layout, Mission, Reminder, SideBriefing
from companion.rules.outcomes import Decided, LastSide, MostPoints
from companion.rules.pieces import Side
from companion.rules.scoring import Bonus, Scoring
from companion.rules.sources import Source
from companion.rules.standing_orders import FireHeld, MustWithdraw

OPS, OUTLAWS, CORPORATION, NOMADS = "ops", "outlaws", "corporation", "nomads"
SIDES = (Side(OPS, "Ops"), Side(OUTLAWS, "Outlaws"), Side(CORPORATION, "Corporation"), Side(NOMADS, "Nomads"))
USUAL_OUTCOMES = (MostPoints(),)
_PLAY = (
    "Play",
    "Move by your own rules for jetcopters. Record each shot, and any new speed or altitude, as it happens.",
)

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
        _PLAY,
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


# More than every jetcopter in the game is worth, so that a score this high means that the witness is aboard.
_WITNESS_VP = 20
_WITNESS_ABOARD = Points(OPS, at_least=_WITNESS_VP)
_LIFTER_GONE = Count(Planes(OPS, "large", states=(LEFT,)), at_least=1)

EXTRACTION = Mission(
    key="extraction",
    title="Extraction",
    summary="Land under fire, sit still while a witness runs aboard, and get out again.",
    sides=SIDES[:2],
    forces=(
        Entry(
            OPS,
            "large",
            "Usher",
            options={"mount_1": "turret", "weapon_2": "mg", "mount_2": "pintle", "smoke": 3, "altitude": "medium"},
        ),
        Entry(OPS, "small", "Clerk", options={"weapon_1": "chain-gun"}),
        Entry(OUTLAWS, "small", "Wasp", options={"weapon_1": "autocannon", "spikes": 2, "altitude": "high"}),
        Entry(OUTLAWS, "standard", "Buzzard", options={"weapon_1": "grenades", "bombs": 3, "altitude": "medium"}),
        Entry(OUTLAWS, "small", "Tick", options={"weapon_1": "missiles", "altitude": "noe", RESERVE: True}),
    ),
    briefing=(
        (
            "Set-up",
            "Lay eight straights, and mark a motel beside the sixth from the Ops' end. The sides start at opposite "
            "ends. Tick enters at the Outlaws' end in the turn after the pick-up.",
        ),
        (
            "The pick-up",
            "Usher may land by choice only at the motel, and must be on the ground there when a turn ends. The "
            f"witness is then aboard, for {_WITNESS_VP} VP. It may leave only by the Ops' end.",
        ),
        _PLAY,
        (
            "Victory",
            "The Ops win if Usher leaves with the witness, or if no Outlaw is left to stop it. The Outlaws win if it "
            "is destroyed or stranded, leaves empty, or is still there when turn 10 ends.",
        ),
    ),
    side_briefings=(
        SideBriefing(
            OPS,
            "On the ground you are an easy mark for bombs. Land late in a turn, lay smoke from NOE on the way in, and "
            "send Clerk after Buzzard. Guard your rotors and your landing gear.",
        ),
        SideBriefing(
            OUTLAWS,
            "You know where it has to land. A bomb from Medium takes two phases to fall, so drop it early. You need "
            "not destroy Usher: a jetcopter that cannot take off again is just as good.",
        ),
    ),
    ours=True,
    outcomes=(
        Decided(all_of(_LIFTER_GONE, _WITNESS_ABOARD), OPS, "The witness was flown out."),
        Decided(_LIFTER_GONE, OUTLAWS, "The Ops left without the witness."),
        Decided(Count(Planes(OPS, "large", states=(IN_PLAY,)), at_most=0), OUTLAWS, "The witness has no way out."),
        LastSide("No Outlaw was left to stop the Ops."),
        Decided(TurnReached(10), OUTLAWS, "The Ops ran out of time."),
    ),
    arrivals=(Arrival("The lookout", Planes(OUTLAWS), _WITNESS_ABOARD, "the Outlaws' end"),),
    scoring=Scoring(
        awards=(
            Award(
                "The Ops pick up the witness",
                OPS,
                Count(Planes(OPS, "large", states=(LANDED, IN_PLAY)), at_least=1),
                Figure(_WITNESS_VP, Source.STAND_IN),
            ),
        )
    ),
    reminders=(Reminder(_WITNESS_ABOARD, "Once the witness is aboard, fly off the Ops' end by the end of turn 10."),),
    layout=Layout(
        formations=(
            Formation(Planes(OPS), across=0.07, top=0.2, bottom=0.8, heading=90),
            Formation(Planes(OUTLAWS), across=0.93, top=0.2, bottom=0.8, heading=270),
        ),
        note="The motel is three quarters of the way to the right.",
    ),
)

_HAULER_OUT = Planes(CORPORATION, "large", states=(LEFT,))

SALVAGE = Mission(
    key="salvage",
    title="Salvage rights",
    summary="Three sides, one prototype on a sling, and a truce that cannot last.",
    sides=SIDES[1:],
    forces=(
        Entry(OUTLAWS, "standard", "Crowbar", options={"weapon_1": "missiles", "weapon_2": "mg", "mount_2": "side"}),
        Entry(OUTLAWS, "small", "Shiv", options={"weapon_1": "autocannon", "oil": 2, "altitude": "noe"}),
        Entry(
            CORPORATION,
            "large",
            "Dividend",
            options={"weapon_1": "heavy-laser", "mount_1": "rear", "cargo": "interceptor", "speed": 40},
        ),
        Entry(CORPORATION, "small", "Auditor", options={"weapon_1": "laser", "altitude": "medium"}),
        Entry(NOMADS, "small", "Jackal", options={"weapon_1": "grenades", "mines": 3, "altitude": "high"}),
        Entry(NOMADS, "small", "Vulture", options={"weapon_1": "chain-gun", "bombs": 2, "altitude": "high"}),
    ),
    briefing=(
        (
            "Set-up",
            "Lay eight straights. The Corporation starts at one end and the Outlaws at the other. The Nomads start "
            "off the road, beside the middle. Dividend may leave only by the Outlaws' end. Its top speed is 40 mph.",
        ),
        (
            "The Nomads",
            "They hold fire until another side's jetcopter has fired. If they lose one jetcopter, the other withdraws "
            "once it is damaged.",
        ),
        _PLAY,
        (
            "Victory",
            "The highest score wins, when Dividend is gone, turn 8 ends or one side is left. Kills and the wrecked "
            "prototype score as usual. The Corporation scores 4 VP if Dividend gets out, and each Nomad that is not "
            "destroyed scores 1.",
        ),
    ),
    side_briefings=(
        SideBriefing(
            OUTLAWS,
            "Dividend must come through you. Only the last hit scores, so do not soften it up for the Nomads. The car "
            "on its sling is worth a point too, and is much thinner-skinned.",
        ),
        SideBriefing(
            CORPORATION,
            "Your laser points backwards, and your first shot frees the Nomads. They can be talked to: the Outlaws "
            "are worth as much to them as Dividend is, and are easier to kill.",
        ),
        SideBriefing(
            NOMADS,
            "You are 2 VP ahead for as long as you stay alive. Stay high, let the others wear each other down, and "
            "finish off whatever is smoking. Mines dumped on a rotor from one level up are cheap.",
        ),
    ),
    ours=True,
    ends_when=any_of(FoughtOut(), TurnReached(8), Count(Planes(CORPORATION, "large", states=(IN_PLAY,)), at_most=0)),
    outcomes=USUAL_OUTCOMES,
    scoring=Scoring(
        at_the_end=(
            Bonus("delivered", "Dividend gets out", _HAULER_OUT, Figure(4, Source.STAND_IN), "got out"),
            Bonus(
                "scavenger",
                "Each Nomad not destroyed",
                Planes(NOMADS, states=(SURVIVED,)),
                Figure(1, Source.STAND_IN),
                "lived to scavenge",
            ),
        )
    ),
    special_rules=(
        FireHeld(NOMADS, any_of(HasFired(OUTLAWS), HasFired(CORPORATION)), "The truce lasts until another side fires."),
        MustWithdraw(
            Planes(NOMADS, states=(DAMAGED,)),
            Count(Planes(NOMADS, states=(LOST,)), at_least=1),
            "The Nomads cannot afford to lose another.",
        ),
    ),
    layout=Layout(
        formations=(
            Formation(Planes(CORPORATION), across=0.07, top=0.35, bottom=0.95, heading=90),
            Formation(Planes(OUTLAWS), across=0.93, top=0.35, bottom=0.95, heading=270),
            Formation(Planes(name="Jackal"), across=0.4, top=0.1, bottom=0.1, heading=180),
            Formation(Planes(name="Vulture"), across=0.6, top=0.1, bottom=0.1, heading=180),
        ),
        note="The road runs from left to right.",
    ),
)

FREE = Mission(
    key="free",
    title="Free game",
    summary="Any jetcopters on up to four sides. A side with only cars needs no entries.",
    sides=SIDES,
    ends_when=FoughtOut(),
    outcomes=USUAL_OUTCOMES,
)
MISSIONS = (STARTER, EXTRACTION, SALVAGE, FREE)
