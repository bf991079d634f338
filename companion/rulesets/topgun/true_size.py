"""What is printed to lie under or over the miniatures: the numbered mat, and the firing arc."""

from django import forms

from companion.rules.charts import Charts
from companion.rules.topgun.positions import where
from companion.rules.topgun.positions.mat import COLUMNS, LARGEST, ROWS, Mat
from companion.rulesets.aids import NUMBERED_MAT, Aid, Cell, Hexes, TableAid, marks_in
from companion.rulesets.drawing import JET, MM_PER_INCH
from companion.rulesets.measures import Count, Length

# In mm. A smaller hex has no room for its writing.
SMALLEST_HEX, LARGEST_HEX = 15, 200


def _hex_size() -> dict[str, forms.Field]:
    return {"hex": Length("Hex", "1in", SMALLEST_HEX, LARGEST_HEX, "Across the flats. Units: in or ″, cm, mm.")}


def _mat_size() -> dict[str, forms.Field]:
    return {"columns": Count("Columns", COLUMNS, 1, LARGEST), "rows": Count("Rows", ROWS, 1, LARGEST), **_hex_size()}


def _size_in_words(size: float) -> str:
    inches = round(size / MM_PER_INCH, 6)
    return f"{inches:g}″" if (inches * 8).is_integer() else f"{round(size, 1):g} mm"


def numbered_mat(mat: Mat, size: float, elevation: bool = False) -> Hexes:
    peaks = {peak.hex: f"Peak {peak.height}" if elevation else "Terrain" for peak in mat.peaks}
    cells = [
        Cell(
            place.column,
            place.depth,
            str(place),
            lines=(peaks[place],) if place in peaks else (),
            shaded=place in peaks,
        )
        for place in mat.hexes()
    ]
    advice = "These are the radar's own hexes. Each number is a column and then a row, and row 01 is the north edge."
    if peaks:
        advice += " Terrain is shaded" + (", with the highest level that it reaches." if elevation else ".")
    return Hexes(f"Numbered mat: {mat.columns} × {mat.rows} hexes of {_size_in_words(size)}", advice, size, cells)


def arc_overlay(charts: Charts, hex: float) -> Hexes:
    arc, cells = charts["firing-arc"], [Cell(0, 0, outline=JET)]
    for row in arc:
        right, ahead = arc.hexes[row.key]
        lines = [f"{name[0].upper()} {value}{source.mark}" for name, (value, source) in row.figures.items() if value]
        if lines:
            cells.append(Cell(right, -ahead, lines=tuple(lines), shaded=bool(row.whole("gun"))))
    advice = (
        "Print it on clear film, or cut round it. Hold the jet over the firing plane, facing the same way, and read "
        "the target's hex: G is the gun's To-Hit Number and M a missile's. Then add the target angle. "
        "In Flight School any of these hexes is in the arc. "
    )
    marks = marks_in(" ".join(line for cell in cells for line in cell.lines))
    return Hexes(f"Firing arc for {_size_in_words(hex)} hexes", advice + marks, hex, cells, most_copies=2)


MAT = Aid(
    NUMBERED_MAT,
    "Numbered mat",
    "The hexes that the radar speaks of, at true size.",
    draw=lambda charts, columns, rows, hex: numbered_mat(Mat(columns, rows), hex),
    options=_mat_size,
)
GAMES_MAT = TableAid(
    MAT.key,
    MAT.title,
    "This game's hexes and terrain, at true size.",
    draw=lambda view, hex: numbered_mat(where.mat_of(view), hex, view.charts.on("elevation")),
    options=_hex_size,
)
ARC = Aid("firing-arc", "Firing arc", "A true-size overlay with each hex's To-Hit Numbers.", arc_overlay, _hex_size)
GAMES_ARC = TableAid(ARC.key, ARC.title, ARC.blurb, lambda view, hex: arc_overlay(view.charts, hex), _hex_size)
