"""The tables. Gunfire is the base game's, since the data sheet prints only its special weapons."""

from companion.rules.charts import Chart, ChartError, Charts, Figure, chart, choice, flag, roll_chart, text, whole
from companion.rules.reich.aircraft import TYPES
from companion.rules.reich.chits import MISS, Chits
from companion.rules.sources import Source

PRINTED, BASE_GAME, STAND_IN = Source.PRINTED, Source.BASE_GAME, Source.STAND_IN
GUN_RANGES, SPECIAL_RANGES, FACES = range(4), range(5), range(1, 7)
MOST_CHITS = 99

COMBAT_VALUE = chart(
    "combat-value",
    "Combat value",
    "Range in hexes",
    [whole(f"range_{hexes}", str(hexes), -9, 15) for hexes in GUN_RANGES],
    [
        ("base", "Base", 7, 5, 3, 2),
        ("medium", "Medium burst", 2, 2, 1, 1),
        ("long", "Long burst", 4, 3, 2, 2),
        ("stability-a", "Stability A", 3, 2, 1, 1),
        ("stability-b", "Stability B", 2, 1, 0, 0),
        ("stability-c", "Stability C", 1, 0, 0, -1),
        ("stalled", "Target stalled", 0, 3, 2, 2),
        ("fast", "Firer at speed 3+", 0, -1, -2, -3),
        ("single_gun", "Single gun", -2, -2, -2, -3),
        ("deflection", "Deflection", 0, -1, -2, -3),
        ("same_target", "Same target as last turn", 2, 1, 1, 0),
        ("tailing", "Tailing", 2, 2, 1, 1),
        ("lower", "Target lower", 1, 1, 1, 0),
    ],
    BASE_GAME,
    "Add the target's size, and the n of 2F+n†. These are the First World War game's figures: yours may differ.",
)


def _check_chits(chits: Chart) -> None:
    """A quote names one number to reach, so no roll may miss where a lower one hits, with or without heavy cannon."""
    for row in chits:
        drawn = [Chits.read(row.text(f"roll_{face}")) for face in FACES]
        if max(map(len, drawn)) > MOST_CHITS:
            raise ChartError(f"At combat value {row.title}, a roll draws more than {MOST_CHITS} chits.")
        for hits in ([bool(each) for each in drawn], [bool(each.red) for each in drawn]):
            if hits != sorted(hits):
                raise ChartError(f"At combat value {row.title}, a higher roll loses the hit or its red chits.")


_CHITS_BY_VALUE = (
    "- - - B B B",
    "- - B B B B",
    "- B B B B 2B",
    "B B B B 2B R",
    "B B B 2B R R",
    "B B 2B R R 2R",
    "B 2B R R B+R 2R",
    "2B R R B+R 2R 3R",
    "R B+R B+R 2R 3R B+3R",
    "B+R B+R 2R 3R B+3R 4R",
    "B+R 2R 3R B+3R 4R 5R",
    "2R 3R B+3R 4R 5R 6R",
    "3R B+3R 4R 5R 6R 7R",
    "B+3R 4R 5R 6R 7R 8R",
    "4R 5R 6R 7R 8R 9R",
)
CHITS = chart(
    "chits",
    "Chits by D6",
    "Value",
    [text(f"roll_{face}", str(face), Chits.read, "As in 2B, R or B+3R; - is a miss.") for face in FACES],
    [(value, str(value), *cells.split()) for value, cells in enumerate(_CHITS_BY_VALUE, 1)],
    BASE_GAME,
    "B is blue and R is red. A combat value of 0 or less misses, and one above 15 counts as 15.",
    _check_chits,
)

BURSTS = chart(
    "bursts",
    "Bursts",
    "Burst",
    [whole("ammo", "Ammo used", 0, 9)],
    [("short", "Short", 1), ("medium", "Medium", 2), ("long", "Long", 3)],
    STAND_IN,
)

_SCORES = {MISS: "–", **{str(score): f"{score}+" for score in range(2, 13)}}
SPECIAL_WEAPONS = chart(
    "special-weapons",
    "Special weapons to hit (2D6)",
    "Range in hexes",
    [choice(f"range_{hexes}", str(hexes), _SCORES) for hexes in SPECIAL_RANGES],
    [
        ("bk5", "BK5", "7", "8", "9", "10", "11"),
        ("wgr21", "Wgr21", MISS, MISS, "11", "12", MISS),
        ("r4m", "R4M", MISS, "8", "9", MISS, MISS),
    ],
    PRINTED,
    "Only at a heavy bomber in formation. BK5 and Wgr21 fire from dead astern, R4M from any angle.",
)

_BOMBER_RESULT = [flag("bomber_lost", "Bomber destroyed"), whole("red", "Red chits")]
R4M_HIT = roll_chart(
    "r4m-hit",
    "R4M hit",
    1,
    _BOMBER_RESULT,
    [(1, 3, (True, 0)), (4, 5, (False, 12)), (6, 6, (False, Figure(12, Source.RULING)))],
    PRINTED,
)
RAMMING = roll_chart(
    "ramming",
    "Ramming",
    1,
    [flag("fighter_lost", "Fighter destroyed"), *_BOMBER_RESULT],
    [(1, 3, (False, False, 0)), (4, 4, (True, False, 12)), (5, 6, (True, True, 0))],
    PRINTED,
)

FIGURES = chart(
    "figures",
    "Other figures",
    "Rule",
    [whole("value", "Figure", 0, 12)],
    [
        ("bk5-jam", "BK5 jams on this or less", 3),
        ("r4m-side", "Off the R4M roll from the side", 1),
        ("wgr21-pip", "Red chits a pip for a Wgr21 hit", 3),
        ("bail-out", "D6 needed to bail out", Figure(3, STAND_IN)),
        ("bail-out-ram", "Off that roll after a ram", 1),
        ("one-engine", "A jet's top speed on one engine", 4),
    ],
    PRINTED,
)

VICTORY = chart(
    "victory",
    "Victory points",
    "For",
    [whole("vp", "VP")],
    [
        ("fighter", "An enemy fighter lost", 2),
        ("bomber", "An enemy heavy bomber lost", 4),
        ("survivor", "A bomber survives, in some missions", 2),
    ],
    STAND_IN,
)

CHARTS = Charts.of(TYPES, COMBAT_VALUE, CHITS, BURSTS, SPECIAL_WEAPONS, R4M_HIT, RAMMING, FIGURES, VICTORY)


def figure(charts: Charts, key: str) -> tuple[int, Source]:
    row = charts["figures"][key]
    return row.whole("value"), row.source()


def marked_figure(charts: Charts, key: str) -> str:
    value, source = figure(charts, key)
    return f"{value}{source.mark}"


def range_words(hexes: int) -> str:
    return {0: "Same hex", 1: "At 1 hex"}.get(hexes, f"At {hexes} hexes")
