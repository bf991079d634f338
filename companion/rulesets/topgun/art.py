"""Top Gun's pictures as SVG, drawn from the charts. They use the text's own colour, so they suit screen and paper."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import sqrt

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from companion.rules.charts import Chart, Charts
from companion.rules.sources import Source, weakest
from companion.rules.topgun.maneuvers import Plot
from companion.rules.topgun.paths import Hex, trace
from companion.rulesets.drawing import FONT, JET

RADIUS = 10
HALF = RADIUS * sqrt(3) / 2
_ZONE_LETTERS = {"vision": "V", "wash": "J", "tailing": "T", "ir": "IR"}


def centre(place: Hex) -> tuple[float, float]:
    return round(place[0] * 1.5 * RADIUS, 1), round(-place[1] * HALF, 1)


def _outlines(places: Iterable[Hex], fill: float = 0) -> str:
    side = f"{RADIUS / 2:g} {HALF:.1f}"
    shape = f"l{RADIUS / 2:g} -{HALF:.1f}h{RADIUS}l{side}l-{side}h-{RADIUS}z"
    outline = "".join(f"M{x - RADIUS:g} {y:g}{shape}" for x, y in map(centre, places))
    paint = f'fill="currentColor" fill-opacity="{fill}" stroke="currentColor" stroke-opacity=".5" stroke-width=".7"'
    return f'<path d="{outline}" {paint}/>'


def _jet(place: Hex, facing: int = 0) -> str:
    x, y = centre(place)
    return f'<path d="{JET}" transform="translate({x:g} {y:g})rotate({60 * facing})" fill="currentColor"/>'


def _svg(places: Iterable[Hex], body: str, label: str = "", least_height: float = 0, scale: float = 0) -> SafeString:
    """A drawing. With a `scale`, in mm to the unit, it has a size on paper; without, it fills its place on screen."""
    xs, ys = zip(*map(centre, places), strict=True)
    width, height = max(xs) - min(xs) + 2 * RADIUS + 2, max(max(ys) - min(ys) + 2 * HALF + 2, least_height)
    box = f"{min(xs) - RADIUS - 1:g} {max(ys) + HALF + 1 - height:.1f} {width:g} {height:.1f}"
    role = format_html('role="img" aria-label="{}"', label) if label else 'aria-hidden="true"'
    size = f' width="{width * scale:.1f}mm" height="{height * scale:.1f}mm"' if scale else ""
    return mark_safe(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"{size} {role}>{body}</svg>')


@lru_cache(maxsize=512)
def path_picture(steps: str, stack: str = "", scale: float = 0) -> SafeString:
    """A maneuver from the dot where it starts to the jet where it ends, turned further by any stack."""
    path = trace(steps)
    facing = path.facing + {"": 0, "R": 1, "W": -1}[stack] * (path.hand or 1)
    line = "M" + "L".join("{:g} {:g}".format(*centre(place)) for place in path.hexes)
    track = (
        f'<path d="{line}" fill="none" stroke="currentColor" stroke-width="1.6"/><circle r="3" fill="currentColor"/>'
    )
    body = _outlines(path.hexes, 0.07) + track + _jet(path.hexes[-1], facing)
    return _svg(path.hexes, body, least_height=0 if scale else 70, scale=scale)


def angle_picture(target: Hex, facing: int, scale: float) -> SafeString:
    """The firer, and two hexes away its target in a shaded hex."""
    places = [(0, 0), (0, 2), target]
    return _svg(
        places, _outlines(places) + _outlines([target], 0.14) + _jet((0, 0)) + _jet(target, facing), scale=scale
    )


def plot_picture(plot: Plot, charts: Charts) -> str:
    """The plot's path; nothing for a club that has the printed chart, unless the path is its own or the rulebook's."""
    row = charts["maneuvers"][plot.code]
    return (
        "" if charts.on("printed_charts") and row.source() == "stand-in" else path_picture(row.text("path"), plot.stack)
    )


def _labelled_hexes(chart: Chart, labels: Mapping[str, list[str]], shaded: Iterable[str], scale: float) -> SafeString:
    places = [(0, 0), *(chart.hexes[key] for key in labels)]
    words = []
    for key, lines in labels.items():
        x, y = centre(chart.hexes[key])
        words += [(x, f"{y + 2 + 6.4 * (n - (len(lines) - 1) / 2):.1f}", line) for n, line in enumerate(lines)]
    text = format_html_join(
        "", '<text x="{}" y="{}" font-size="5.6" text-anchor="middle" fill="currentColor">{}</text>', words
    )
    body = _outlines(places) + _outlines((chart.hexes[key] for key in shaded), 0.14) + _jet((0, 0)) + text
    return _svg(places, f'<g font-family="{FONT}">{body}</g>' if scale else body, chart.title, scale=scale)


def arc_picture(arc: Chart, scale: float = 0) -> SafeString:
    labels = {
        row.key: [f"{name[0].upper()}{value}{source.mark}" for name, (value, source) in row.figures.items() if value]
        for row in arc
    }
    guns = (row.key for row in arc if row.whole("gun"))
    return _labelled_hexes(arc, {key: lines for key, lines in labels.items() if lines}, guns, scale)


def plain_arc_picture(arc: Chart, scale: float = 0) -> SafeString:
    """The arc as Flight School has it, with no numbers."""
    inside = [row.key for row in arc if row.whole("gun") or row.whole("missile")]
    return _labelled_hexes(arc, {key: [] for key in inside}, inside, scale)


def zones_picture(zones: Chart, scale: float = 0) -> SafeString:
    marked = [row for row in zones if row.text("zone") in _ZONE_LETTERS]
    labels = {row.key: [_ZONE_LETTERS[row.text("zone")] + row.source().mark] for row in marked}
    shaded = (row.key for row in marked if row.text("zone") in ("wash", "tailing"))
    return _labelled_hexes(zones, labels, shaded, scale)


def tailing_pictures(charts: Charts) -> list[tuple[str, SafeString, Source]]:
    """The two things that tailing needs, each as (caption, picture, source). None is guessed for a printed chart."""
    zones, pictures = charts["zones"], []
    for caption, kinds in (("Your forward vision", ("vision",)), ("Its tailing zone", ("tailing", "wash"))):
        rows = [row for row in zones if row.text("zone") in kinds]
        source = weakest(*(row.source() for row in rows))
        if not rows or (source is Source.STAND_IN and charts.on("printed_charts")):
            continue
        shaded = [zones.hexes[row.key] for row in rows]
        # The other plane stands in the zone, as nearly in line as can be and about two hexes off.
        other = min(shaded, key=lambda place: (abs(place[0]), abs(abs(place[1]) - 4)))
        you, it = ((0, 0), other) if "vision" in kinds else (other, (0, 0))
        body = f'{_outlines(shaded, 0.16)}{_jet(you)}<g class="quarry">{_jet(it)}</g>'
        pictures.append((caption, _svg([(0, 0), *shaded], body, caption), source))
    return pictures


def maneuvers_picture(maneuvers: Chart) -> SafeString:
    cells = ((path_picture(row.text("path")), row.key, row.source().mark) for row in maneuvers)
    return format_html('<div class="maneuvers">{}</div>', format_html_join("", "<span>{}<b>{}{}</b></span>", cells))
