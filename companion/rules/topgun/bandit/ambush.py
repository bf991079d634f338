"""When and where a hidden plane comes on."""

from collections.abc import Iterator

from companion.rules.command import Command
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import edges, sheet
from companion.rules.topgun.bandit import safety, worth
from companion.rules.topgun.bandit.atlas import Atlas
from companion.rules.topgun.bandit.fliers import handling_of
from companion.rules.topgun.bandit.grids import grid
from companion.rules.topgun.positions import sight, starting, where
from companion.rules.topgun.positions.hexes import Position

# In kills: the place that it waits for. It asks less each turn, and by the last it takes any.
WORTH_SPRINGING, LAST_TURN = 0.4, 7


def alone(view: Table, plane: Plane) -> bool:
    return not any(sheet.on_map(view, friend) for friend in view.planes_of(plane.side))


def commands(view: Table, planes: list[Plane]) -> Iterator[Command]:
    for plane in planes:
        if not edges.may_appear(view, plane):
            continue
        gain, place = next(_places(view, plane), (0.0, None))
        if place and (view.turn >= LAST_TURN or gain >= WORTH_SPRINGING * (1 - view.turn / LAST_TURN)):
            yield Command("appear", plane.number, {"at": str(place)})
        elif alone(view, plane):
            yield Command("appear", plane.number, {"at": str(place)} if place else {})


def _places(view: Table, plane: Plane) -> Iterator[tuple[float, Position]]:
    """Each place that is allowed and safe, with its worth, the best first."""
    atlas, mat, standing = Atlas(view.charts), where.mat_of(view), where.on_mat(view)
    enemies = sheet.quarry(view, plane)
    hexes = [place.hex for place in starting.hiding_places(view, plane)] or [
        place for enemy in enemies for place in sight.zone_hexes(standing[enemy.number], sight.IR_ZONES, view.charts)
    ]
    clear = [place for place in hexes if mat.holds(place) and not mat.peak_met([place], plane.count("level"))]
    places = [place.facing(facing) for place in dict.fromkeys(clear) for facing in range(6)]
    near_misses = grid(worth.of_near_misses(atlas), places, list(standing.values()))
    gains = [-sum(costs) for costs in near_misses]
    for enemy in enemies:
        own, theirs = worth.arms_of(view, plane, enemy, thrifty=True), worth.arms_of(view, enemy, plane, thrifty=False)
        net = grid(worth.net(atlas, own, theirs, 1.0, 1.0), places, [standing[enemy.number]])
        gains = [so_far + row[0] for so_far, row in zip(gains, net, strict=True)]
    worst_case = safety.crippled(handling_of(view, plane))
    for gain, place in sorted(zip(gains, places, strict=True), reverse=True):
        if safety.can_fly_on(atlas, mat, worst_case, place, ()):
            yield gain, place
