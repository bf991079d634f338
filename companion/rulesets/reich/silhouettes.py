"""Defence of the Reich's aircraft from above. The marks of one airframe share its shape."""

from companion.rules.charts import Row
from companion.rules.reich.aircraft import is_bomber, is_jet, read_engines
from companion.rulesets.silhouettes import canopy, hole, named, pair, propeller, propellers, solid

_ME410 = "7,-42 7,-27 18,-26 18,-46 24,-56 30,-46 30,-24 75,-17 ~84,-11 75,-6 7,8 3,42 23,48 ~28,53 23,57 2,58 0,63"
_ME410_FITTINGS = propellers(-50, 15, 24) + canopy(-42, -10, 4)
_FW190_WING = "9,-33 76,-27 ~80,-26 80,-20 ~80,-13 76,-12 8,2"

SILHOUETTES = {
    "p-51": solid("0,-70 ~6,-60 7,-34 20,-28 78,-22 80,-19 80,-8 78,-6 7,9 3,46 28,51 29,61 3,64 0,70")
    + propeller(-63, 23)
    + canopy(-20, 8, 4),
    "p-47": solid(
        "0,-70 3,-63 10,-61 10,-35 66,-29 ~80,-27 80,-20 ~72,2 10,4 4,46 28,52 ~36,57 28,62 ~14,68 3,64 0,71",
    )
    + propeller(-65, 24)
    + canopy(-22, 4, 4.4),
    "p-38": solid(
        "0,-58 ~6,-54 7,-25 18,-24 19,-44 24,-53 29,-44 30,-22 74,-16 ~84,-12 74,-7 29,2 28,12 31,15 31,24 27,27 "
        "26,44 ~41,49 26,55 25,60 23,55 0,55"
    )
    + hole("0,10 ~5,8 6,3 19,2 20,12 17,15 17,24 21,27 22,44 0,44")
    + propellers(-47, 16, 24)
    + canopy(-30, -10, 3.6),
    "spitfire": solid("0,-66 ~6,-58 6,-35 ~70,-36 80,-20 ~66,4 13,3 ~7,5 6,14 3,46 ~22,46 24,56 ~18,64 3,60 0,68")
    + propeller(-60, 22)
    + canopy(-14, 6, 3.4),
    "typhoon": solid(
        "0,-62 ~8,-56 8,-36 24,-36 68,-30 ~80,-28 80,-20 ~80,-12 68,-9 24,0 7,2 4,40 22,44 ~29,51 22,56 3,57 0,63"
    )
    + pair("0,-48 1,-48 1,-33 0,-33", 33)
    + pair("0,-47 1,-47 1,-32 0,-32", 40)
    + propeller(-56, 25)
    + canopy(-20, 4, 4),
    "tempest": solid(
        "0,-67 ~8,-60 8,-34 ~60,-34 79,-25 80,-14 ~56,4 8,4 4,42 23,47 ~31,54 23,60 3,61 0,67",
    )
    + propeller(-61, 25)
    + canopy(-14, 10, 4),
    "me109": solid(
        "0,-72 ~6,-64 7,-37 72,-29 ~80,-28 80,-21 ~80,-13 72,-12 7,-1 3,50 21,54 ~27,60 21,65 3,66 0,73",
    )
    + propeller(-64, 23)
    + hole("0,-24 3,-23 3,-3 0,-1"),
    "me110": solid(
        "0,-60 ~5,-56 6,-25 18,-24 18,-42 23,-51 28,-42 28,-23 79,-17 80,-9 6,6 3,46 21,48 21,43 24,43 24,62 21,62 "
        "21,58 0,60"
    )
    + propellers(-45, 15, 23)
    + canopy(-34, 4, 3.2),
    "me410": solid(f"0,-50 ~7,-50 {_ME410}") + _ME410_FITTINGS,
    "me410-bk5": solid(f"0,-76 1.5,-76 1.5,-50 ~7,-50 {_ME410}") + _ME410_FITTINGS,
    "fw190": solid(f"0,-66 4,-58 9,-56 {_FW190_WING} 4,46 27,50 28,61 3,62 0,69")
    + propeller(-60, 24)
    + canopy(-22, 6, 3.8),
    "fw190d": solid(f"0,-78 4,-70 8,-68 {_FW190_WING} 4,54 27,58 28,69 3,70 0,77")
    + propeller(-72, 24)
    + canopy(-20, 8, 3.8),
    "me262": solid(
        "0,-68 ~7,-58 8,-24 23,-19 23,-36 ~28,-41 33,-36 33,-15 76,1 ~82,8 77,13 33,6 31,16 25,16 23,5 8,8 4,46 "
        "23,57 ~25,64 21,65 3,62 0,69"
    )
    + canopy(-16, 8, 3.8),
    "heavy-bomber": solid(
        "0,-58 ~6,-56 6,-26 13,-25 13,-39 ~17,-44 21,-39 21,-24 31,-22 31,-35 ~35,-40 39,-35 39,-21 75,-15 ~84,-10 "
        "75,-5 6,6 4,32 29,42 ~36,47 29,51 3,52 0,60"
    )
    + propellers(-42, 8, 17)
    + propellers(-38, 8, 35)
    + canopy(-42, -30, 3.2),
}


def outline(type: Row) -> str:
    if found := named(SILHOUETTES, type):
        return found
    engines = len(read_engines(type.text("engines")))
    if is_jet(type):
        return SILHOUETTES["me262"]
    if engines == 2:
        return SILHOUETTES["me410"]
    return SILHOUETTES["heavy-bomber" if engines > 2 or is_bomber(type) else "me109"]
