"""Flight Squadron's aircraft, ships and ground targets from above."""

from companion.rules.charts import Row
from companion.rules.squadron.aircraft import BOMBER, FIGHTER, GROUND, SHIP
from companion.rulesets.silhouettes import canopy, hole, named, pair, propeller, propellers, solid


def _turret(down: int, size: int, aft: bool = False) -> str:
    """A gunhouse with its barrel, cut out of a deck."""
    if aft:
        half = f"0,{down - size} {size},{down - size} {size},{down + size} 1,{down + size} 1,{down + 3 * size}"
        return hole(f"{half} 0,{down + 3 * size}")
    half = f"1,{down - 3 * size} 1,{down - size} {size},{down - size} {size},{down + size} 0,{down + size}"
    return hole(f"0,{down - 3 * size} {half}")


def _deckhouse(front: int, back: int, half_width: int, across: int = 0) -> str:
    return hole(f"0,{front} {half_width},{front} {half_width},{back} 0,{back}", across)


AIRCRAFT = {
    "peggy": solid(
        "0,-66 ~6,-66 7,-40 7,-24 19,-23 19,-42 ~25,-50 31,-42 31,-21 75,-15 ~83,-10 75,-4 7,8 4,44 26,51 ~31,56 "
        "26,60 3,61 0,68"
    )
    + propellers(-47, 13, 25)
    + canopy(-48, -26, 3.6),
    "zero": solid(
        "0,-62 4,-55 8,-53 8,-36 70,-28 ~80,-26 80,-20 ~80,-14 70,-12 12,-2 7,4 4,36 28,44 ~34,50 27,53 3,54 0,64"
    )
    + propeller(-57, 19)
    + canopy(-28, 2, 3.8),
    "kate": solid(
        "0,-55 3,-50 7,-49 7,-33 73,-22 ~80,-21 80,-16 ~80,-11 73,-10 7,0 3,36 22,41 ~28,46 22,50 2,51 0,56",
    )
    + propeller(-52, 16)
    + canopy(-30, 14, 3),
    "hurricane": solid(
        "0,-64 ~6,-56 7,-31 22,-31 70,-25 ~80,-23 80,-17 ~79,-10 70,-8 22,2 7,3 3,42 19,46 ~26,52 20,58 4,58 0,66"
    )
    + propeller(-58, 21)
    + canopy(-22, -2, 3.6),
    "wildcat": solid("0,-60 3,-54 10,-52 11,-36 76,-30 80,-27 80,-13 76,-10 11,-1 4,40 29,45 29,56 3,58 0,62")
    + propeller(-56, 20)
    + canopy(-28, -6, 4),
    "hellcat": solid(
        "0,-64 3,-58 9,-56 10,-39 74,-31 ~80,-30 80,-22 ~80,-13 74,-12 10,1 4,40 32,46 ~38,53 31,58 3,60 0,65"
    )
    + propeller(-60, 23)
    + canopy(-24, -2, 4),
    "corsair": solid(
        "0,-66 3,-60 8,-58 8,-33 24,-37 68,-31 ~80,-29 80,-20 ~80,-12 68,-9 24,0 8,-3 4,42 ~33,42 33,52 ~32,60 3,60 "
        "0,67"
    )
    + propeller(-62, 25)
    + canopy(-10, 10, 4),
    "p-38": solid(
        "0,-58 ~6,-54 7,-25 18,-24 19,-44 24,-53 29,-44 30,-22 74,-16 ~84,-12 74,-7 29,2 28,12 31,15 31,24 27,27 "
        "26,44 ~41,49 26,55 25,60 23,55 0,55"
    )
    + hole("0,10 ~5,8 6,3 19,2 20,12 17,15 17,24 21,27 22,44 0,44")
    + propellers(-47, 16, 24)
    + canopy(-30, -10, 3.6),
    "devastator": solid(
        "0,-56 3,-51 7,-50 7,-35 72,-20 ~80,-18 80,-14 ~80,-9 72,-8 7,5 3,34 27,41 ~33,46 27,51 3,52 0,57"
    )
    + propeller(-53, 16)
    + canopy(-34, 10, 3.4),
    "avenger": solid("0,-60 3,-55 8,-53 9,-34 26,-34 78,-22 80,-20 80,-11 26,0 9,1 4,38 30,44 31,54 3,56 0,61")
    + propeller(-57, 19)
    + canopy(-34, -2, 3.8)
    + canopy(2, 12, 4.6),
}
TARGETS = {
    "carrier": solid("0,-79 14,-79 21,-56 21,-34 25,-32 25,-20 21,-18 21,26 25,28 25,40 21,42 21,66 17,79 0,79")
    + "".join(_deckhouse(front, front + 14, 1) for front in range(-68, 60, 24))
    + _deckhouse(-18, 12, 3, across=14),
    "battleship": solid("0,-80 ~20,-44 20,8 ~20,76 0,80")
    + _turret(-44, 5)
    + _turret(-22, 5)
    + _deckhouse(-11, 22, 8)
    + _turret(33, 5, aft=True)
    + _turret(55, 5, aft=True),
    "cruiser": solid("0,-78 ~14,-44 14,4 ~14,74 0,78")
    + _turret(-36, 4)
    + _deckhouse(-24, -8, 6)
    + canopy(-2, 10, 4)
    + canopy(16, 28, 4)
    + _turret(44, 4, aft=True),
    "destroyer": solid("0,-70 ~10,-40 10,0 ~10,50 7,68 0,70")
    + _turret(-32, 3)
    + _deckhouse(-22, -10, 4)
    + canopy(0, 12, 3.4)
    + _turret(40, 3, aft=True),
    "boat": solid("0,-48 ~18,-28 18,6 15,46 0,46") + _deckhouse(-8, 14, 8),
    "ground": solid("0,-52 40,-52 40,-16 58,-16 58,52 0,52")
    + _deckhouse(-42, -26, 30)
    + "".join(_deckhouse(-4, 42, 10, across) for across in (-34, 0, 34)),
    "aa": solid("0,-40 ~52,-40 52,12 ~52,64 0,64")
    + hole("0,-28 ~40,-28 40,12 ~40,52 0,52")
    + solid("0,-2 18,-2 18,30 0,30")
    + pair("0,-72 3,-72 4,-2 0,-2", 9),
}
_BY_KIND = {SHIP: TARGETS["cruiser"], GROUND: TARGETS["ground"], FIGHTER: AIRCRAFT["hellcat"], BOMBER: AIRCRAFT["kate"]}


def outline(type: Row) -> str:
    kind = type.text("kind")
    if found := named(TARGETS if kind in (SHIP, GROUND) else AIRCRAFT, type):
        return found
    return AIRCRAFT["peggy"] if kind == BOMBER and type.text("size") != "normal" else _BY_KIND[kind]
