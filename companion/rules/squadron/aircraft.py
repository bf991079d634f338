"""The ten aircraft, and the ships and ground targets that they attack."""

import re
from fractions import Fraction

from companion.rules.charts import AIRCRAFT, Cell, Chart, ChartError, Figure, Row, Value, chart, choice, text, whole
from companion.rules.sources import Source
from companion.rules.squadron.mounts import HOW_TO_WRITE, read_mounts

FIGHTER, BOMBER, SHIP, GROUND = "fighter", "bomber", "ship", "ground"
KINDS = {FIGHTER: "Fighter", BOMBER: "Bomber", SHIP: "Ship", GROUND: "Ground target"}
SIZES = {"normal": "Normal", "large": "Large", "very-large": "Very large"}
GROUND_LEVEL, TOP_LEVEL = 1, 6
MOST_DAMAGE = 12
MOST_AA_SITES = 6
MOST_BOMBS = 12


def flies(type: Row) -> bool:
    return type.text("kind") in (FIGHTER, BOMBER)


def inches(distance: Fraction | int) -> str:
    return f"{float(distance):g}″"


def counted(count: int, noun: str) -> str:
    """A number with its noun, as "1 bomb" or "2 bombs"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def turn_factor(type: Row) -> Fraction:
    """The inches flown before each point of a turn; 0 for a type that cannot turn."""
    return _read_turn(type.text("turn"))


def turn_factors(types: Chart) -> dict[Fraction, list[Row]]:
    """The aircraft that share each turning template, tightest first."""
    turning = [row for row in types if flies(row) and turn_factor(row)]
    factors = sorted({turn_factor(row) for row in turning})
    return {factor: [row for row in turning if turn_factor(row) == factor] for factor in factors}


def _read_turn(written: str) -> Fraction:
    if not re.fullmatch(r"([0-4](\.[0-9]{1,2})?)?", written) or 0 < Fraction(written or 0) < Fraction(1, 2):
        raise ChartError("Turn must be inches from 0.5 to 4.99, such as 1.5, or empty for something that cannot turn.")
    return Fraction(written or 0)


def _check(types: Chart) -> None:
    for row in filter(flies, types):
        if row.whole("ceiling") == GROUND_LEVEL or not all(map(row.whole, ("level", "climb", "climb_turns", "dive"))):
            raise ChartError(f"{row.title} flies, so it needs three speeds, climb turns, and a ceiling of 2 or more.")


def _ruled(value: Value) -> Figure:
    return Figure(value, Source.RULING)


def _target(key: str, title: str, kind: str, damage: Cell, aa: int = 0) -> tuple[Cell, ...]:
    """The chart's row for a ship or ground target, which has no speeds, guns or load."""
    return key, title, kind, "normal", 0, 0, 0, 0, "", 0, 0, damage, GROUND_LEVEL, "", 0, 0, aa


_FIGHTER = _ruled(FIGHTER)
_SIX_FIFTIES = "6 x .50 forward"
_PEGGY = "1 x 20mm rear 180 turret; 1 x .50 forward; 1 x .50 rear; 1 x .50 left 180; 1 x .50 right 180"
_ZERO = "2 x .30 + 2 x 20mm forward"
_LIGHTNING = "1 x 20mm + 4 x .50 forward"
_DEVASTATOR = "1 x .50 or .30 forward; 1 x .30 rear 180 above"
_AVENGER = "1 x .30 forward; 1 x .50 rear 180 turret above; 1 x .30 rear below"

TYPES = chart(
    AIRCRAFT,
    "Aircraft and targets",
    "Type",
    [
        choice("kind", "Kind", KINDS),
        choice("size", "Size", SIZES),
        whole("level", "Level speed", 0, 20, "Inches."),
        whole("climb", "Climb speed", 0, 20, "Inches."),
        whole("climb_turns", "Climb turns", 0, 6, "Climb orders needed to gain a level."),
        whole("dive", "Dive speed", 0, 20, "Inches."),
        text("turn", "Turn", _read_turn, "Inches before each 30° point, such as 1.5."),
        whole("loop", "Loop", 0, 30, "Inches before a loop; 0 if it cannot."),
        whole("roll", "Roll", 0, 30, "Inches from a loop to the roll."),
        whole("damage", "Damage", 1, MOST_DAMAGE),
        whole("ceiling", "Ceiling", GROUND_LEVEL, TOP_LEVEL),
        text("guns", "Guns", read_mounts, HOW_TO_WRITE),
        whole("bombs", "Bombs", 0, MOST_BOMBS),
        whole("torpedo", "Torpedo", 0, 4, "The points that its torpedo does; 0 if it carries none."),
        whole("aa", "AA sites", 0, MOST_AA_SITES, "For a ship or ground target."),
    ],
    [
        ("peggy", "Peggy", BOMBER, "large", 5, 2, 2, 6, "2", 0, 0, 3, 6, _PEGGY, 0, 0, 0),
        ("zero", "Zero", FIGHTER, "normal", 6, 4, 1, 7, "1", 5, 4, 1, 6, _ZERO, 0, 0, 0),
        ("kate", "Kate", BOMBER, "normal", 4, 2, 2, 5, "1", 0, 0, 1, 5, "1 x .30 rear", 1, 1, 0),
        ("hurricane", "Hurricane Mk I", FIGHTER, "normal", 5, 3, 1, 8, "1", 6, 6, 1, 6, "8 x .30 forward", 0, 0, 0),
        ("wildcat", "F4F Wildcat", _FIGHTER, "normal", 5, 3, 1, 7, "1.5", 5, 6, 1, 6, _SIX_FIFTIES, 0, 0, 0),
        ("hellcat", "F6F Hellcat", _FIGHTER, "normal", 6, 3, 1, 8, "1.5", 5, 6, 1, 6, _SIX_FIFTIES, 1, 0, 0),
        ("corsair", "F4U Corsair", _FIGHTER, "normal", 7, 3, 1, 9, "1.5", 5, 6, 1, 6, _SIX_FIFTIES, 1, 0, 0),
        ("p-38", "P-38J Lightning", _FIGHTER, _ruled("large"), 7, 3, 1, 11, "2", 7, 10, 3, 6, _LIGHTNING, 4, 0, 0),
        ("devastator", "Devastator", BOMBER, "normal", 3, 1, 3, 5, "1.5", 0, 0, 1, 4, _DEVASTATOR, 1, 1, 0),
        ("avenger", "Avenger", BOMBER, "normal", 5, 1, 3, 6, "2.5", 0, 0, 2, 5, _AVENGER, 2, _ruled(2), 0),
        _target("carrier", "Carrier", SHIP, _ruled(8)),
        _target("battleship", "Battleship", SHIP, _ruled(10)),
        _target("cruiser", "Cruiser", SHIP, _ruled(4)),
        _target("destroyer", "Destroyer", SHIP, _ruled(2)),
        _target("boat", "Boat or small ship", SHIP, 1),
        _target("ground", "Target on the ground", GROUND, 1),
        _target("aa", "AA site", GROUND, 1, aa=1),
    ],
    Source.PRINTED,
    "Distances are in inches. A target's damage rating and AA sites can be changed at set-up.",
    _check,
)
