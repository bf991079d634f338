"""The fight as the radar draws it. It is given a seat's view, so it can show no hidden plane and no sealed plot."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from companion.rules.charts import Charts
from companion.rules.pieces import Plane, Shown
from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import moving, sight, where
from companion.rules.topgun.positions.flight import Flight
from companion.rules.topgun.positions.hexes import NORTH, Hex, Position
from companion.rules.topgun.positions.mat import TOP
from companion.rules.topgun.sheet import LOCK, PLOT, SET_UP, SHOT, SPIN
from companion.rulesets.topgun import mat_art, radar_tags
from companion.rulesets.topgun.mat_art import COLUMN, HEX, Frame
from companion.rulesets.topgun.radar_tags import LINES, LINES_IF_SMALL, LINES_ON_SCREEN
from companion.rulesets.topgun.silhouettes import outline

# Across more hexes than this, a phone cannot show their numbers.
NUMBERED_UP_TO, NUMBERED_IF_SMALL = 14, 10
# With no more than this, there is room for each one's hex beside its name.
FEW = 5
LABEL = "The radar. The list of places says the same in words."
_RETICLE = "M-30-18v-12h12M18-30h12v12M30 18v12h-12M-18 30h-12v-12"


class Blip(NamedTuple):
    """All that is drawn of one plane."""

    number: int
    side: int
    outline: str
    position: Position
    # What to write beside it: the first that there is room for.
    names: tuple[str, ...]
    # "down", "spinning", "late" for one that has yet to move, or nothing.
    state: str
    locked: bool
    trail: Flight | None
    # The seat's own plot, while it is sealed.
    plotted: Flight | None
    fired_at: Hex | None


def upside_down(table: Table) -> bool:
    """Whether the seat's own edge is the north one, which is then drawn nearest to its player."""
    side = table.me.side if table.me else ""
    return side in dict(table.sides) and where.home_edge(table, side) == TOP


def blips(table: Table) -> tuple[Blip, ...]:
    """The seat's own planes come first, so that they are the first to be given room for a name."""
    places = where.on_mat(table)
    planes = sorted(map(table.plane, places), key=lambda plane: not table.controls(plane))
    late = {plane.number for plane in where.unmoved(table)}
    # Until the first plot is entered, every plane is as late as the rest.
    late = late if any(plane.record(where.MOVE, table.turn) for plane in planes) else set()
    few = len(planes) <= FEW
    locked = {lock.target for plane in planes for lock in plane.marked(LOCK)}
    return tuple(
        Blip(
            number=plane.number,
            side=table.side_place(plane.side),
            outline=outline(plane.type),
            position=places[plane.number],
            names=radar_tags.names(
                plane, plane.count("level"), places[plane.number].hex if few and _is_to_be_put(table, plane) else None
            ),
            state=_state(plane, plane.number in late),
            locked=plane.number in locked,
            trail=_trail(table, plane, places[plane.number]),
            plotted=_plotted(table, plane),
            fired_at=_fired_at(table, plane, places),
        )
        for plane in planes
    )


def _is_to_be_put(table: Table, plane: Plane) -> bool:
    """Whether its miniature has somewhere new to go, so that its hex's number is wanted."""
    return table.phase == SET_UP or (where.moves_are_shown(table) and plane.record(where.MOVE, table.turn) is not None)


def _state(plane: Plane, late: bool) -> str:
    if plane.destroyed:
        return "down"
    return "spinning" if plane.marker(SPIN) else "late" if late else ""


def _trail(table: Table, plane: Plane, position: Position) -> Flight | None:
    trail = where.trail_of(plane, table.turn) or where.trail_of(plane, table.turn - 1)
    return trail.flight if trail and trail.flight.hexes and trail.flight.end == position else None


def _plotted(table: Table, plane: Plane) -> Flight | None:
    plot = sheet.plot_of(plane, table.turn) if table.phase == PLOT else None
    ahead = moving.outlook(table, plane, plot) if plot else None
    return ahead.flight if ahead else None


def _fired_at(table: Table, plane: Plane, places: dict[int, Position]) -> Hex | None:
    shot = plane.record(SHOT, table.turn)
    target = places.get(shot.data.get("target", 0)) if shot and shot.shown is Shown.OPEN else None
    return target.hex if target else None


def frame_about(table: Table, places: Iterable[Hex | Position], margin: float = 1.5, least: float = 8) -> Frame:
    """Round these places, with little of what lies beyond the mat."""
    places, mat = list(places), where.mat_of(table)
    limit = Frame.whole(mat).widened(HEX // 2)
    if not places:
        return limit
    wanted, needed = Frame.about(places, margin, least), Frame.about(places, 0.8, 0)
    return Frame(
        left=min(needed.left, max(wanted.left, limit.left)),
        top=min(needed.top, max(wanted.top, limit.top)),
        right=max(needed.right, min(wanted.right, limit.right)),
        bottom=max(needed.bottom, min(wanted.bottom, limit.bottom)),
    )


def _frame_of_fight(table: Table, shown: tuple[Blip, ...]) -> Frame:
    if table.phase == SET_UP:
        return whole_mat(table)
    places = [blip.position for blip in shown] + [blip.plotted.end for blip in shown if blip.plotted]
    starts = [blip.trail.start for blip in shown if blip.trail and where.moves_are_shown(table)]
    with_trails = frame_about(table, places + starts)
    # Whole trails are not worth the hexes' numbers.
    return with_trails if with_trails.span <= NUMBERED_UP_TO * HEX else frame_about(table, places, margin=2.5)


def whole_mat(table: Table) -> Frame:
    return Frame.whole(where.mat_of(table)).widened(HEX // 3)


def picture(
    table: Table, frame: Frame | None = None, under: str = "", over: str = "", label: str = LABEL, small: bool = False
) -> SafeString:
    """With no frame it fits the fight. `under` and `over` are further parts, below and above the planes."""
    shown, turned = blips(table), upside_down(table)
    frame = frame or _frame_of_fight(table, shown)
    # The table screen is a spectator's, and has room for numbers at any size.
    numbered = frame.span <= (NUMBERED_IF_SMALL if small else NUMBERED_UP_TO) * HEX or table.me is None
    ground = mat_art.ground(where.mat_of(table), frame, numbered, table.charts.on("elevation"))
    lines = LINES_ON_SCREEN if table.me is None else LINES_IF_SMALL if small else LINES
    planes = _planes(shown, frame, turned, lines)
    return mat_art.picture(frame, ground, under, planes, over, label=label, upside_down=turned)


def jet_size(frame: Frame) -> float:
    """In hexes. Far out, a plane is drawn larger than its hex, or its facing could not be seen."""
    return min(1.5, max(1.05, frame.span / HEX / 13))


@lru_cache(maxsize=256)
def _planes(shown: tuple[Blip, ...], frame: Frame, turned: bool, lines: int) -> str:
    size = jet_size(frame)
    width = max(4, frame.span // 170)
    parts = [mat_art.trail(blip.trail, blip.side, width=width) for blip in shown if blip.trail]
    for blip in shown:
        if blip.plotted:
            parts.append(mat_art.trail(blip.plotted, blip.side, "trail ghost", width))
            parts.append(mat_art.jet(blip.plotted.end, blip.outline, blip.side, size, "jet ghost"))
        if blip.fired_at:
            parts.append(f'<path class="fire" d="{mat_art.line_through([blip.position, blip.fired_at])}"/>')
    parts += _jets(shown, size)
    callers = [radar_tags.Caller(blip.position, blip.side, blip.names) for blip in shown]
    return "".join(parts) + radar_tags.tags(callers, frame, size, turned, lines)


def _jets(shown: tuple[Blip, ...], size: float) -> Iterator[str]:
    """Planes that share a hex stand side by side in it."""
    sharing, drawn = Counter(blip.position.hex for blip in shown), Counter[Hex]()
    for blip in shown:
        place, count = blip.position.hex, sharing[blip.position.hex]
        aside = round((drawn[place] - (count - 1) / 2) * min(30, 56 / count))
        drawn[place] += 1
        marks = f'<path class="reticle" d="{_RETICLE}"/>' if blip.locked else ""
        marks += '<path class="cross" d="M-20-20 20 20M20-20-20 20"/>' if blip.state == "down" else ""
        marks += '<circle class="whirl" r="30"/>' if blip.state == "spinning" else ""
        jet = mat_art.jet(blip.position, blip.outline, blip.side, size if count == 1 else 0.8 * size)
        if blip.side % 2:
            # So that colour is not needed to tell the sides apart.
            x, y = mat_art.centre(place)
            jet = f'<circle class="ring side-{blip.side}" cx="{x}" cy="{y}" r="{0.43 * size * HEX:.0f}"/>{jet}'
        data = f'data-plane="{blip.number}" data-stand="{mat_art.standing_at(blip.position)}"'
        shift = f' transform="translate({aside})"' if aside else ""
        yield f'<g class="blip {blip.state}" {data}{shift}>{jet}{mat_art.upright(place, marks) if marks else ""}</g>'


def cone(table: Table) -> str:
    """The firing arc about the origin, for the page's script to lay on any plane."""
    missile, gun = (_arc(weapon, table.charts) for weapon in ("missile", "gun"))
    parts = mat_art.cells(dict.fromkeys(missile + gun))
    # Flight School has one arc, with no weapons to tell apart.
    if sheet.school(table) > School.FLIGHT:
        parts += mat_art.cells(gun)
    return f'<g class="cone"><g transform="translate({-COLUMN})">{parts}</g></g>'


def _arc(weapon: str, charts: Charts) -> list[Hex]:
    return list(sight.arc_numbers(Position(1, 0, NORTH), weapon, charts))
