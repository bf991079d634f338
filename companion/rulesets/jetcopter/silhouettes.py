"""Jetcopters from above."""

from companion.rules.charts import Row
from companion.rulesets.silhouettes import canopy, named, solid


def _rotor(hub: int, reach: int) -> str:
    """Four blades, set askew so that they do not hide the hull."""
    tip, width = hub - reach, 2
    blades = f"0,{hub - 2 * width} {reach - width},{tip - width} {reach + width},{tip + width} {2 * width},{hub}"
    tip = hub + reach
    return solid(f"{blades} {reach + width},{tip - width} {reach - width},{tip + width} 0,{hub + 2 * width}")


SILHOUETTES = {
    "small": solid("0,-56 ~16,-56 16,-28 ~16,-2 4,10 3,52 16,54 16,61 2,62 0,72")
    + canopy(-50, -32, 10)
    + _rotor(-16, 40),
    "standard": solid(
        "0,-72 ~13,-68 14,-36 14,-16 28,-14 28,-26 31,-30 34,-26 34,4 28,4 28,-2 16,0 15,16 5,22 3,56 21,60 21,68 "
        "3,68 0,80"
    )
    + canopy(-62, -36, 8)
    + _rotor(-14, 50),
    "large": solid(
        "0,-78 ~19,-78 20,-48 20,-20 34,-16 34,-30 39,-36 44,-30 44,12 34,12 34,4 20,6 20,26 ~18,36 7,42 6,62 "
        "26,62 26,56 30,56 30,78 26,78 26,73 0,75"
    )
    + canopy(-70, -54, 13)
    + _rotor(-12, 60),
}


def outline(type: Row) -> str:
    return named(SILHOUETTES, type) or SILHOUETTES["standard"]
