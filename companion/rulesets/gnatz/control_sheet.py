"""The printed control sheet: a silhouette with damage boxes, the load, and rows of spots for two push pins."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.gnatz import plotting, sheet
from companion.rules.gnatz.charts import CEILING, COMPONENTS, DECOYS, LOAD, SKILLS
from companion.rules.gnatz.plotting import Plot
from companion.rules.gnatz.sheet import ALTITUDE, SKILL
from companion.rules.pieces import Plane, Track
from companion.rules.table import Table
from companion.rulesets.drawing import circle, crosses, path, squares, svg, text
from companion.rulesets.gnatz import art

# Millimetres to a unit of the silhouette.
_SCALE = 0.43
_WIDTH, _PINS_WIDTH = 179, 66
_HULL = "#ececec"


def control_sheet(table: Table, plane: Plane | None) -> dict[str, Any]:
    """What the sheet's template draws. A blank sheet has the first type's load, since one sheet serves every jet."""
    charts = table.charts
    tracks = plane.tracks if plane else _blank_tracks(charts)
    plot = plotting.plot_of(plane, table.turn) if plane else None
    noted = tracks[ALTITUDE].value if ALTITUDE in tracks else None
    altitude = plot.altitude if plot else noted
    held = [name for name in LOAD if name in tracks]
    return {
        "silhouette": _silhouette(tuple(tracks[name] for name in COMPONENTS)),
        "locations": [(roll, figure.value, figure.source.mark) for roll, (figure,) in charts["location"].for_reading()],
        "model": plane.options.get("model", "") if plane else "",
        "armament": [(_with_dice(name, charts), tracks[name]) for name in held if name not in DECOYS],
        "decoys": [(LOAD[name], tracks[name]) for name in held if name in DECOYS],
        "ecm": tracks.get("ecm"),
        "skill": _skill(plane, charts) if plane and plane.marker(SKILL) else "",
        "counters": list(_counters(charts)),
        "manoeuvres": _manoeuvres(charts, plot),
        "altitudes": _altitudes(altitude),
    }


def _blank_tracks(charts: Charts) -> dict[str, Track]:
    kind = charts[AIRCRAFT].rows[0]
    load = {name: Track(kind.whole(name), kind.whole(name), kind.source(name)) for name in LOAD}
    return load | {row.key: Track(0, row.whole("boxes"), row.source()) for row in charts["components"]}


def _with_dice(name: str, charts: Charts) -> str:
    if name not in charts["weapons"]:
        return LOAD[name]
    dice, source = charts["weapons"][name].figures["dice"]
    return f"{dice}D6{source.mark} {LOAD[name]}"


def _counters(charts: Charts) -> Iterator[tuple[str, str]]:
    """Each defence, with the weapons that it works against."""
    against: dict[str, list[str]] = {"ECM": [], **{title: [] for title in DECOYS.values()}}
    for row in charts["weapons"]:
        if row.flag("ecm"):
            against["ECM"].append(row.title + row.source("ecm").mark)
        if row.text("decoy") in DECOYS:
            against[DECOYS[row.text("decoy")]].append(row.title + row.source("decoy").mark)
    return ((defence, ", ".join(weapons)) for defence, weapons in against.items() if weapons)


def _skill(plane: Plane, charts: Charts) -> str:
    skill = sheet.skill_of(plane)
    defence, source = charts["skills"][skill].figures["defence"]
    return SKILLS[skill] + (f" +{defence}{source.mark}" if defence else "")


@lru_cache(maxsize=64)
def _silhouette(parts: tuple[Track, ...]) -> str:
    middle, size = art.WIDTH * _SCALE / 2, round(art.BOX * _SCALE, 2)
    boxes, hit, words = [], [], []
    for (name, title), (taken, count, source) in zip(COMPONENTS.items(), parts, strict=True):
        corners = [(middle + x * _SCALE, y * _SCALE) for x, y in art.box_corners(name, count)]
        boxes += corners
        hit += corners[:taken]
        across, top, _ = art.SLOTS[name]
        if name == "cockpit":  # the nose is too narrow for its word
            words.append(text(middle + 7.5, top * _SCALE + size / 2, title + source.mark, anchor="start"))
        else:
            words.append(text(middle + across * _SCALE, top * _SCALE - 2, title + source.mark))
    hull = path(art.outline(_SCALE, middle), 0.4, _HULL)
    empty = path(squares(boxes, size), fill="#fff")
    crossed = path(crosses(hit, size), 0.35)
    return svg(2 * middle, art.HEIGHT * _SCALE, hull, empty, crossed, *words)


def _pins(spots: list[tuple[float, float]], pinned: list[tuple[float, float]], radius: float) -> str:
    """A ring with a centre to aim the pin at, or a solid spot where the pin now is."""
    rings = path("".join(circle(x, y, radius) for x, y in spots))
    dots = [circle(x, y, 0.3) for x, y in spots] + [circle(x, y, radius - 0.6) for x, y in pinned]
    return rings + path("".join(dots), 0, "#000")


def _manoeuvres(charts: Charts, plot: Plot | None) -> str:
    speeds, left, step = plotting.speeds(charts), 14, 6
    column = (_PINS_WIDTH - left) / max(6, len(speeds))

    def across(speed: int) -> float:
        return left + (speed - 0.5) * column

    words = [text(0, 1.6, "Speed", anchor="start"), *(text(across(speed), 1.6, speed, bold=True) for speed in speeds)]
    spots, pinned = [], []
    for place, row in enumerate(charts["manoeuvres"]):
        down = 6.2 + step * place
        words.append(text(0, down, row.title + row.source().mark, anchor="start", bold=True))
        spots += [(across(speed), down) for speed in range(row.whole("slowest"), row.whole("fastest") + 1)]
        if plot and plot.manoeuvre == row.key:
            pinned.append((across(plot.speed), down))
    return svg(_PINS_WIDTH, 3.2 + step * len(charts["manoeuvres"].rows), _pins(spots, pinned, 2.3), *words)


@lru_cache(maxsize=16)
def _altitudes(altitude: int | None) -> str:
    left = 15
    step = (_WIDTH - left) / (CEILING + 1)
    spots = [(left + (band + 0.5) * step, 6.6) for band in range(CEILING + 1)]
    words = [text(x, 1.5, band, 9, bold=True) for band, (x, _) in enumerate(spots)]
    pins = _pins(spots, [] if altitude is None else [spots[altitude]], 3)
    return svg(_WIDTH, 9.6, text(0, 6.6, "Altitude", 9, "start", bold=True), pins, *words)
