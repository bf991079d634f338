"""What the players call each track, and each marker that Adjust may clear."""

from companion.rules.reich.aircraft import MOST_ENGINES
from companion.rules.reich.damage import LASTING_RESULTS
from companion.rules.reich.rolls import SPECIAL_WEAPONS
from companion.rules.reich.sheet import AIRFRAME, AMMO, BK5_JAMMED, QUALITY, STRAGGLER, TAILING

LABELS = {
    "engine": "Engine",
    **{f"engine_{number}": f"Engine {number}" for number in range(1, MOST_ENGINES + 1)},
    **{part: part.capitalize() for part in AIRFRAME},
    AMMO: "Ammo",
    **{weapon.value: weapon.label for weapon in SPECIAL_WEAPONS},
    QUALITY: "Pilot quality (0 novice, 2 ace)",
    **{kind: label.lower() for kind, label in LASTING_RESULTS.items()},
    BK5_JAMMED: "BK5 jam",
    STRAGGLER: "out of formation",
    TAILING: "tailing",
}
