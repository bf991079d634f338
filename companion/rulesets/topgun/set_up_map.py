"""The set-up map: where each miniature stands, on real hexes."""

from collections import defaultdict
from collections.abc import Mapping

from companion.rules.pieces import Plane, Status
from companion.rules.table import Table
from companion.rules.topgun.positions import setting_up, starting, where
from companion.rules.topgun.positions.hexes import Hex, Position
from companion.rules.topgun.positions.words import place_in_words
from companion.rules.topgun.sheet import SET_UP
from companion.rulesets.aids import WIDTH, Pages, TableAid
from companion.rulesets.paper import SetUpMap
from companion.rulesets.topgun.paper_map import PaperMap, key_to, look_of

# In mm.
_ON_ITS_OWN = (WIDTH, 170)


def places_of(view: Table) -> Mapping[int, Position]:
    """With the radar, where the miniatures stand. Without it, the mission's usual places."""
    return where.on_mat(view) if where.tracked(view) else starting.usual_places(view)


def _drawing(view: Table, width: float, height: float) -> str:
    mat, in_hex = where.mat_of(view), defaultdict(list)
    sheet = PaperMap(mat, (Hex(1, 1), Hex(mat.columns, mat.rows)), width, height)
    places = places_of(view)
    for number, position in places.items():
        in_hex[position.hex].append(view.plane(number))
    for planes in in_hex.values():
        for rank, plane in enumerate(planes):
            shift = (rank - (len(planes) - 1) / 2) * sheet.hex / 2 / len(planes)
            sheet.plane(plane, places[plane.number], look_of(view, plane.side).fill, shift)
    for place, planes in in_hex.items():
        sheet.label(place, ",".join(str(plane.number) for plane in planes))
    return sheet.drawing()


def _note(view: Table) -> str:
    if not where.tracked(view):
        what = "One legal way to start."
    elif view.phase == SET_UP and not setting_up.in_mid_game(view):
        what = "This game's starting places."
    else:
        what = f"Where the planes stand in turn {view.turn}."
    mat = where.mat_of(view)
    terrain = " Terrain is shaded." if mat.peaks else ""
    return f"{what} The mat has {mat.columns} columns and {mat.rows} rows, with north at the top.{terrain}"


def for_pack(view: Table, width: float, height: float) -> SetUpMap:
    places = {number: f"{position.hex} {position.heading}" for number, position in places_of(view).items()}
    return SetUpMap(_drawing(view, width, height), _note(view), places)


def _where(plane: Plane, position: Position | None) -> str:
    if position:
        return place_in_words(position) + (f", level {plane.count('level')}" if plane.count("level") else "")
    if plane.hidden:
        return "hidden"
    return "in reserve" if plane.status is Status.RESERVE else str(plane.status)


def _terrain(view: Table) -> list[str]:
    levels = view.charts.on("elevation")
    return [f"{peak.hex} (level {peak.height})" if levels else str(peak.hex) for peak in where.mat_of(view).peaks]


def set_up_map(view: Table) -> Pages:
    places = places_of(view)
    sides = [
        (side.title, [(key_to(view, p), p, _where(p, places.get(p.number))) for p in view.planes_of(side.key)])
        for side in view.sides
    ]
    context = {"note": _note(view), "drawing": _drawing(view, *_ON_ITS_OWN), "sides": sides, "terrain": _terrain(view)}
    return Pages(f"{view.terms.title} · set-up map", "topgun/set_up_map.html", context)


SET_UP_MAP = TableAid("set-up-map", "Set-up map", "Each plane's hex and facing.", set_up_map, for_missions=True)
