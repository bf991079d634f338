"""What one plane's position means to another's, read from the game's own charts (rulings 36 to 39)."""

from functools import lru_cache
from typing import NamedTuple

from companion.rules.charts import Charts, Figure
from companion.rules.same import Same
from companion.rules.topgun.positions.hexes import NEIGHBOURS, Hex, Offset, Position, hexsides_between, length

_FRONT_THREE = (NEIGHBOURS[5], NEIGHBOURS[0], NEIGHBOURS[1])
TAILING_ZONES = ("wash", "tailing")
IR_ZONES = (*TAILING_ZONES, "ir")
OPPOSITE = 3


class Sight(NamedTuple):
    """From a plane to a target, on the flat: levels and terrain are not in it."""

    range: int
    # The row of the firing arc that the target stands in; empty if neither weapon reaches it.
    arc_hex: str
    # To-Hit Numbers, with 0 outside the arc.
    gun: int
    missile: int
    angle: Figure
    # The plane can tail the target.
    tailing: bool
    # The plane is in the target's IR zone.
    ir_zone: bool
    # The plane must roll for the target's jet wash.
    jet_wash: bool
    collision: bool


def sight(plane: Position, target: Position, charts: Charts) -> Sight:
    """Cached, since every board of a phase asks it of the same pairs, several times each."""
    return _sight(plane, target, Same(charts))


@lru_cache(maxsize=4096)
def _sight(plane: Position, target: Position, game: Same[Charts]) -> Sight:
    charts = game.value
    offset = plane.offset_of(target.hex)
    key, arc = chart_key(offset), charts["firing-arc"]
    gun, missile = (arc[key].whole("gun"), arc[key].whole("missile")) if key in arc else (0, 0)
    turned = hexsides_between(plane.facing, target.facing)
    zone = zone_at(target.offset_of(plane.hex), charts)
    return Sight(
        range=length(offset),
        arc_hex=key if gun or missile else "",
        gun=gun,
        missile=missile,
        angle=charts["angle-by-facing"][str(turned)].figures["ahead" if offset[0] == 0 else "aside"],
        tailing=zone in TAILING_ZONES and zone_at(offset, charts) == "vision",
        ir_zone=zone in IR_ZONES,
        jet_wash=target.offset_of(plane.hex) == NEIGHBOURS[OPPOSITE] and turned != OPPOSITE,
        collision=nearly_collide(plane, target, charts),
    )


def chart_key(offset: Offset) -> str:
    """The row that the arc and zone charts would have for a hex. They hold only hexes ahead and astern."""
    right, ahead = offset
    if abs(ahead) < abs(right):
        return ""
    return f"{right}_{length(offset) if ahead > 0 else -length(offset)}"


def zone_at(offset: Offset, charts: Charts) -> str:
    key, zones = chart_key(offset), charts["zones"]
    return zones[key].text("zone") if key in zones else "none"


def zone_hexes(plane: Position, zones: tuple[str, ...], charts: Charts) -> list[Hex]:
    """The hexes of a plane that lie in any of these zones."""
    chart = charts["zones"]
    return [plane.hex_at(chart.hexes[row.key]) for row in chart if row.text("zone") in zones]


def arc_numbers(plane: Position, weapon: str, charts: Charts) -> dict[Hex, int]:
    """The To-Hit Number of each hex in a plane's "gun" or "missile" arc."""
    arc = charts["firing-arc"]
    return {plane.hex_at(arc.hexes[row.key]): row.whole(weapon) for row in arc if row.whole(weapon)}


def front_three(plane: Position) -> set[Hex]:
    return {plane.hex_at(offset) for offset in _FRONT_THREE}


def nearly_collide(one: Position, other: Position, charts: Charts) -> bool:
    apart = one.hex.range_to(other.hex)
    if not 0 < apart <= 2:
        return apart == 0
    if charts.on("nose_to_nose"):
        return other.hex in front_three(one) and one.hex in front_three(other)
    return not front_three(one).isdisjoint(front_three(other))
