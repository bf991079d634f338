"""The rulebook's lost diagrams, redrawn by us around the few cells that its examples give."""

from dataclasses import replace

from companion.rules.charts import Cell, Chart, ChartError, Figure, chart, choice, text, whole
from companion.rules.sources import Source
from companion.rules.topgun.paths import STEPS_HELP, hex_at, hex_title, trace

_GENTLE_RIGHT = ("R F", "F R F", "F F R F", "F F R F F", "F F F R F F", "F F F R F F F")
_TIGHT_RIGHT = ("R F R", "R F R F", "F R F R F", "F R F F R F", "F F R F F R F", "F F R F F R F F")
_PATHS = {
    1: [steps.replace("R", "L") for steps in _TIGHT_RIGHT],
    2: [steps.replace("R", "L") for steps in _GENTLE_RIGHT],
    3: _GENTLE_RIGHT,
    4: _TIGHT_RIGHT,
    5: [" ".join("F" * hexes) for hexes in range(1, 7)],
    6: ("< <", "> >", "L F L F L", "R F R F R", "F", "F U"),
}


def _path(code: str, steps: str) -> tuple[Cell, ...]:
    printed = code.startswith("5") or code in ("3-2", "6-5", "6-6")
    return code, code, Figure(steps, Source.PRINTED if printed else Source.STAND_IN)


MANEUVERS = chart(
    "maneuvers",
    "Maneuver Chart",
    "Code",
    [text("path", "Path", trace, STEPS_HELP)],
    [_path(f"{red}-{white}", steps) for red, row in _PATHS.items() for white, steps in enumerate(row, 1)],
    Source.STAND_IN,
    "Red die down the side, white die across. R ends one hexside further into the turn and W one out of it; "
    "on a straight, R faces right and W left.",
)

# By columns off the nose, then by hexes away.
_GUN = {0: {1: 6, 2: 7, 3: 8, 4: 10}, 1: {2: 8, 3: 9, 4: 11}}
_MISSILE = {
    0: {1: 9, 2: 6, 3: 3, 4: 2, 5: 3, 6: 5},
    1: {2: 8, 3: 5, 4: 4, 5: 5, 6: 6},
    2: {4: 7, 5: 7, 6: 8},
    3: {6: 10},
}
_ARC_HEXES = [(right, away) for away in range(1, 7) for right in range(-3, 4) if abs(right) <= away]


def _key(right: int, away: int) -> str:
    return f"{right}_{away}"


def _arc_cell(right: int, away: int) -> tuple[Cell, ...]:
    source = Source.PRINTED if (right, away) in ((0, 4), (1, 3)) else Source.STAND_IN
    numbers = (Figure(table.get(abs(right), {}).get(away, 0), source) for table in (_GUN, _MISSILE))
    return _key(right, away), hex_title(right, away), *numbers


def _check_arc(arc: Chart) -> None:
    for row in arc:
        if 1 in (row.whole("gun"), row.whole("missile")):
            raise ChartError(f"{row.title}: a To-Hit Number is from 2 to 12, or 0 for a hex outside the arc.")


FIRING_ARC = replace(
    chart(
        "firing-arc",
        "Firing arc",
        "Hex",
        [
            whole("gun", "Gun", 0, 12, "0 is outside the arc."),
            whole("missile", "Missile", 0, 12, "0 is outside the arc."),
        ],
        [_arc_cell(*place) for place in _ARC_HEXES],
        Source.STAND_IN,
        "To-Hit Numbers for guns (G) and missiles (M). In Flight School, any numbered hex is in the arc.",
        _check_arc,
    ),
    hexes={_key(*place): hex_at(*place) for place in _ARC_HEXES},
)

ZONE_NAMES = {"none": "None", "vision": "Forward vision", "wash": "Jet wash", "tailing": "Tailing", "ir": "IR"}
_ZONE_HEXES = [(r, a) for a in (*range(4, 0, -1), *range(-1, -7, -1)) for r in range(-3, 4) if abs(r) <= abs(a)]


def _zone(right: int, away: int) -> Cell:
    if (right, away) == (0, -1):
        return Figure("wash", Source.PRINTED)
    if away > 0:
        return "vision"
    if abs(right) > -away // 2:
        return "none"
    return "tailing" if away >= -4 else "ir"


ZONES = replace(
    chart(
        "zones",
        "Vision, tailing and IR zones",
        "Hex",
        [choice("zone", "Zone", ZONE_NAMES)],
        [(_key(*place), hex_title(*place), _zone(*place)) for place in _ZONE_HEXES],
        Source.STAND_IN,
        "V is forward vision. The jet wash hex (J) lies in the tailing zone (T), which lies in the IR zone.",
    ),
    hexes={_key(*place): hex_at(*place) for place in _ZONE_HEXES},
)

ANGLE_BY_FACING = chart(
    "angle-by-facing",
    "Target angle, for the radar",
    "The target is turned",
    [whole("ahead", "Dead ahead", 0, 9), whole("aside", "Off to one side", 0, 9)],
    [
        ("0", "The same way", 0, 1),
        ("1", "One hexside", 3, 3),
        ("2", "Two hexsides", 3, 3),
        ("3", "The opposite way", Figure(5, Source.PRINTED), 5),
    ],
    Source.STAND_IN,
    "What the radar adds to the To-Hit Number for the difference between the two planes' facings.",
)

ANGLES = chart(
    "angles",
    "Target angle",
    "To-Hit",
    [text("when", "The target is")],
    [
        ("0", "+0", "Dead ahead, same heading"),
        ("1", "+1", "Off to one side, same heading"),
        ("3", "+3", "Turned one or two hexsides"),
        ("5", "+5", Figure("Head-on", Source.PRINTED)),
    ],
    Source.STAND_IN,
    "The four values are printed. Which facing earns which is ours, but for head-on.",
)
