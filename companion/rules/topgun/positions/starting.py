"""Where planes come on: at the start, as late arrivals, and out of hiding (ruling 42)."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil

from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.positions import sight, where
from companion.rules.topgun.positions.hexes import Hex, Position
from companion.rules.topgun.positions.mat import BOTTOM, Mat
from companion.rules.topgun.special_rules import AT_EDGE, OWN_HALF, Starts, mat_for
from companion.rules.turns import names

EDGE_ROWS = 3
# Any closer, and wingmen who fly the same plot would have to roll for a near collision.
ABREAST, ASTERN = 3, 2
ROWS_INTO_OWN_HALF = 4


def _starters(table: Table) -> list[Plane]:
    return [plane for plane in table.flying if not plane.hidden]


def _row(table: Table, side: str, rows_in: int) -> int:
    return where.mat_of(table).rows - rows_in if where.home_edge(table, side) == BOTTOM else 1 + rows_in


def _rows_in(table: Table, side: str, place: Hex) -> int:
    return abs(place.row - _row(table, side, 0))


def usual_places(table: Table) -> dict[int, Position]:
    """A legal place for each plane that starts on the mat, by number."""
    places: dict[int, Position] = {}
    for side in table.sides:
        planes = [plane for plane in _starters(table) if plane.side == side.key]
        rule = next((rule for rule in table.terms.rules_of(Starts) if rule.planes.side == side.key), None)
        listed = (
            [about_the_middle(place, mat_for(table.terms), where.mat_of(table)) for place in rule.places]
            if rule
            else []
        )
        others = _formation(table, side.key, len(planes) - len(listed), rule)
        places.update(zip((plane.number for plane in planes), (*listed, *others), strict=False))
    for rule in table.terms.rules_of(Starts):
        group = [plane.number for plane in rule.planes.on(table) if plane.number in places]
        if rule.within and not rule.places and group:
            places.update(_closed_up({number: places[number] for number in group}, rule.within))
    return places


def _closed_up(places: dict[int, Position], within: int) -> dict[int, Position]:
    """The places, with any that is too far from the first moved along its row towards it."""
    leader, closed = next(iter(places.values())), {}
    for number, place in places.items():
        while abs(place.column - leader.column) > within:
            place = place._replace(column=place.column + (1 if place.column < leader.column else -1))
        closed[number] = place
    return closed


def about_the_middle(place: Position, given_on: Mat, mat: Mat) -> Position:
    """A place on one mat, moved with the middle to a mat of another size."""
    offset = given_on.middle.offset_to(place.hex)
    return mat.nearest(mat.middle.shifted(*offset)).facing(place.facing)


def _formation(table: Table, side: str, count: int, rule: Starts | None) -> Iterator[Position]:
    """One rank, or two if that is too wide. The first planes lead."""
    mat, stack = where.mat_of(table), rule.stack if rule else 1
    hexes = ceil(count / stack)
    ranks = 1 if (hexes - 1) * ABREAST < mat.columns - 2 * ABREAST else 2
    in_rank = ceil(hexes / ranks)
    gap = max(1, min(ABREAST, (mat.columns - 1) // max(1, in_rank - 1)))
    first_column = (mat.columns + 1 - gap * (in_rank - 1)) // 2
    rear = 0 if rule and rule.zone == AT_EDGE else min(ROWS_INTO_OWN_HALF, mat.rows // 2 - 1 - ASTERN)
    for index in range(count):
        rank, file = divmod(index // stack, in_rank)
        place = Hex(first_column + gap * file, _row(table, side, rear + ASTERN * (ranks - 1 - rank)))
        yield mat.nearest(place).facing(where.facing_in(table, side))


def objections(table: Table) -> Iterator[str]:
    """Each way in which the places break the mission's set-up."""
    places = where.on_mat(table)
    for plane in _starters(table):
        if where.mat_of(table).peak_met([places[plane.number].hex], plane.count("level")):
            yield f"{plane} stands in terrain."
    for rule in table.terms.rules_of(Starts):
        planes = [plane for plane in rule.planes.on(table) if plane.number in places]
        if strays := [plane for plane in planes if not _in_zone(table, plane, places[plane.number].hex, rule.zone)]:
            its = "its" if len(strays) == 1 else "their"
            zone = f"within {EDGE_ROWS} rows of {its} own edge" if rule.zone == AT_EDGE else f"in {its} own half"
            yield f"{names(strays)} must start {zone}."
        pairs = combinations([places[plane.number].hex for plane in planes], 2)
        if rule.within and any(one.range_to(other) > rule.within for one, other in pairs):
            yield f"{names(planes)} must start within {rule.within} hexes of each other."
        for plane in planes:
            ranges = (places[plane.number].hex.range_to(places[enemy.number].hex) for enemy in table.enemies(plane))
            if any(apart < rule.from_enemy for apart in ranges):
                yield f"{plane} must start at least {rule.from_enemy} hexes from the enemy."


def _in_zone(table: Table, plane: Plane, place: Hex, zone: str) -> bool:
    rows = {AT_EDGE: EDGE_ROWS, OWN_HALF: where.mat_of(table).rows // 2}
    return zone not in rows or _rows_in(table, plane.side, place) < rows[zone]


def entry_place(table: Table, plane: Plane) -> Position:
    """On the plane's own edge, as near its middle as is clear of other planes and of terrain."""
    mat, facing = where.mat_of(table), where.facing_in(table, plane.side)
    columns = sorted(range(1, mat.columns + 1), key=lambda column: abs(column - mat.middle.column))
    places = [Hex(column, _row(table, plane.side, 0)).facing(facing) for column in columns]
    return _first_clear(table, plane, places)


def _first_clear(table: Table, plane: Plane, places: Sequence[Position]) -> Position:
    others = [other for number, other in where.on_mat(table).items() if number != plane.number]
    for place in places:
        sights = (sight.sight(place, other, table.charts) for other in others)
        crowded = any(seen.collision or seen.jet_wash for seen in sights)
        if not crowded and not where.mat_of(table).peak_met([place.hex], plane.count("level")):
            return place
    return places[0]


def _tailing_zones(table: Table, planes: list[Plane]) -> dict[Hex, int]:
    """Each hex of the mat in one of these planes' tailing zones, with that plane's facing."""
    mat, places, zones = where.mat_of(table), where.on_mat(table), {}
    for plane in planes:
        if position := places.get(plane.number):
            for place in sight.zone_hexes(position, sight.TAILING_ZONES, table.charts):
                if mat.holds(place):
                    zones[place] = position.facing
    return zones


def hiding_places(table: Table, plane: Plane) -> list[Position]:
    """Where a hidden plane may appear, each with a likely facing. With none, it may appear anywhere (ruling 33)."""
    friends = [other for other in table.planes_of(plane.side) if sheet.on_map(table, other)]
    behind_friends, behind_enemies = _tailing_zones(table, friends), _tailing_zones(table, table.enemies(plane))
    behind_both = {place: facing for place, facing in behind_enemies.items() if place in behind_friends}
    return [place.facing(facing) for place, facing in (behind_both or behind_friends).items()]


def usual_hiding_place(table: Table, plane: Plane) -> Position:
    places = hiding_places(table, plane)
    return _first_clear(table, plane, places) if places else entry_place(table, plane)


def hiding_objection(table: Table, plane: Plane, position: Position) -> str:
    allowed = [place.hex for place in hiding_places(table, plane)]
    if not allowed or position.hex in allowed:
        return ""
    return "A hidden plane appears in a friend's tailing zone, and in an enemy's too if that can be done."
