"""One way to set up each of Top Gun's missions."""

from companion.rules.table import Table
from companion.rulesets.paper import Sketch, Spot, opposite_edges

_LEFT, _RIGHT = 270, 90
# Each plane's (across, down, heading), in the mission's own order, and a note.
_STARTS = {
    "mission-3": (
        ((0.14, 0.42, _RIGHT), (0.14, 0.58, _RIGHT), (0.5, 0.34, _RIGHT), (0.54, 0.5, _RIGHT), (0.5, 0.66, _RIGHT)),
        "The F-14s are 6 hexes or more behind a MiG.",
    ),
    "mission-4": (
        ((0.27, 0.45, _RIGHT), (0.27, 0.55, _RIGHT), (0.5, 0.68, 180), (0.5, 0.32, 0)),
        "5 hexes lie between the MiGs, and 5 between each MiG and the F-14s.",
    ),
    "mission-5": (
        ((0.06, 0.42, _RIGHT), (0.06, 0.58, _RIGHT), (0.94, 0.4, _LEFT), (0.94, 0.6, _LEFT)),
        "The F-14s are within 3 hexes of each other.",
    ),
    "mission-6": (
        (
            *((0.06, 0.42, _RIGHT), (0.06, 0.58, _RIGHT), (0.06, 0.74, _RIGHT)),
            *((0.94, 0.4, _LEFT), (0.91, 0.43, _LEFT), (0.94, 0.57, _LEFT), (0.91, 0.6, _LEFT)),
        ),
        "Each pair of MiGs shares a hex.",
    ),
    "mission-7": (
        ((0.52, 0.42, _RIGHT), (0.52, 0.58, _RIGHT), (0.28, 0.42, _RIGHT), (0.28, 0.58, _RIGHT)),
        "Each SU-22 is 5 hexes behind its F-14.",
    ),
}


def sketch(table: Table) -> Sketch:
    if table.mission not in _STARTS:
        return opposite_edges(table)
    places, note = _STARTS[table.mission]
    placed = [plane for plane in table.planes if plane.flying and not plane.hidden and plane.number <= len(places)]
    return Sketch(tuple(Spot(plane, *places[plane.number - 1]) for plane in placed), note)
