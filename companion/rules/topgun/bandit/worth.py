"""What one plane's place is worth against another's, in kills: its best shot, and a little for the promise of one."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import hypot, sqrt
from typing import NamedTuple

from companion.rules import odds
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import aim, gunnery, rolls, sheet
from companion.rules.topgun.bandit.atlas import Atlas
from companion.rules.topgun.gunnery import Shot, Weapon
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions.hexes import NEIGHBOURS, NORTH, Hex, Offset, Position, length, turned
from companion.rules.topgun.positions.sight import Sight, sight
from companion.rules.topgun.sheet import LOCK, TRACKING
from companion.rules.topgun.special_rules import Harassment

# Taking the whole of a plane's Top End bit by bit would be worth this much, short of the kill.
WEAR = 0.7
# What is given up with a missile, when there are few left and when there are many.
FEW_MISSILES, SCARCE, PLENTIFUL = 2, 0.18, 0.08
PROMISE, TAIL, GUN_TRACK, RG_LOCK, NEAR_MISS = 0.08, 0.05, 0.03, 0.08, 0.04
# A turn of a lock that drives its target off, from the last backwards.
DRIVING_LOCK = (0.8, 0.4, 0.2)
PROMISE_RANGE, BEST_RANGE = 9, 4


class Arms(NamedTuple):
    """All that decides what one plane could do to another after the coming move."""

    school: School
    weapons: tuple[Weapon, ...]
    missile_cost: float
    skill: int
    turns_in_arc: int
    # What it is worth to end with the target in the missile arc.
    lock: float
    target_top_end: int
    target_skill: int


def missile_cost(plane: Plane) -> float:
    left = sum(plane.count(weapon) for weapon in Weapon)
    return SCARCE if left <= FEW_MISSILES else PLENTIFUL


def fights_with_locks(view: Table, plane: Plane) -> bool:
    """Where a lock drives a plane off, a kill wins nothing, so it fires only once the enemy has."""
    if not (view.terms.rule_of(Harassment) and sheet.on_deck(view)):
        return False
    return not any(other.marker(sheet.OPENED_FIRE) for other in view.planes if other.side != plane.side)


def arms_of(view: Table, plane: Plane, target: Plane, thrifty: bool) -> Arms:
    """A `thrifty` pilot counts the cost of a missile. An enemy is not trusted to."""
    lock, track = plane.marker(LOCK, target.number), plane.marker(TRACKING, target.number)
    weapons = [each for each in aim.weapons(view, plane) if each is Weapon.GUN or plane.count(each)]
    lock_worth = RG_LOCK if Weapon.RG in weapons else 0.0
    if (harassment := view.terms.rule_of(Harassment)) and sheet.on_deck(view):
        to_go = harassment.turns - (view.turn - lock.since + 1 if lock else 1)
        lock_worth = DRIVING_LOCK[min(max(to_go, 0), len(DRIVING_LOCK) - 1)]
    if fights_with_locks(view, plane):
        weapons = []
    return Arms(
        school=sheet.school(view),
        weapons=tuple(weapon for weapon in weapons if lock or weapon is not Weapon.RG),
        missile_cost=missile_cost(plane) if thrifty else 0.0,
        skill=plane.count("skill"),
        turns_in_arc=min(view.turn - track.since + 1, aim.MOST_TURNS_IN_ARC) if track else 1,
        lock=lock_worth,
        target_top_end=target.count("top_end"),
        target_skill=target.count("skill"),
    )


@lru_cache(maxsize=256)
def of_hit(atlas: Atlas, chart: str, top_end: int) -> float:
    """The average harm of a roll on a damage table."""
    total = 0.0
    for roll, ways in odds.ways(2).items():
        hit = gunnery.damage(chart, roll, True, atlas.charts)
        total += ways * (1.0 if hit.destroyed or hit.top_end_lost >= top_end else WEAR * hit.top_end_lost / top_end)
    return total / 36


@lru_cache(maxsize=4096)
def _chance(atlas: Atlas, weapon: Weapon, base: int, angle: int, skill: int, target_skill: int, turns: int) -> float:
    shot = Shot(weapon, base, angle, skill=skill, target_skill=target_skill, turns_in_arc=turns)
    return float(gunnery.to_hit(shot, atlas.charts).chance)


def _of_shots(atlas: Atlas, arms: Arms, seen: Sight) -> Iterator[float]:
    if arms.school is School.FLIGHT:
        yield float(rolls.plain_roll(atlas.charts, "school").chance) * of_hit(atlas, "school", arms.target_top_end)
        return
    for weapon in arms.weapons:
        base = seen.gun if weapon is Weapon.GUN else seen.missile
        if base and (seen.ir_zone or weapon is not Weapon.IR):
            angle = int(seen.angle.value)
            chance = _chance(atlas, weapon, base, angle, arms.skill, arms.target_skill, arms.turns_in_arc)
            cost = 0.0 if weapon is Weapon.GUN else arms.missile_cost
            yield chance * of_hit(atlas, weapon.chart, arms.target_top_end) - cost


def _of_sight(atlas: Atlas, arms: Arms, seen: Sight) -> float:
    worth = max(0.0, *_of_shots(atlas, arms, seen), 0.0) if seen.arc_hex else 0.0
    if arms.school > School.FLIGHT and seen.tailing:
        worth += TAIL
    if arms.school is School.FLIGHT_DECK:
        worth += arms.lock if seen.missile else 0.0
        worth += GUN_TRACK if seen.gun and arms.weapons else 0.0
    return worth


# A place relative to a plane is packed into one number, in such a way that packing the two planes' places apart and
# subtracting gives the same. A pair of plots then costs one subtraction and one look-up.
def _packed(offset: Offset) -> int:
    return 6 * (1024 * offset[0] + offset[1])


_STEPS = [(_packed(turned((2, 0), -facing)) // 2, _packed(turned((0, 2), -facing)) // 2) for facing in range(6)]


def _seen_from(facing: int, places: Sequence[Position]) -> list[int]:
    east, north = _STEPS[facing]
    return [column * east - (2 * row + 1 - column % 2) * north + (its - facing) % 6 for column, row, its in places]


def grid(worths: Mapping[int, float], firers: Sequence[Position], targets: Sequence[Position]) -> list[list[float]]:
    """For each of the firer's places, its worth against each of the target's."""
    seen = {facing: _seen_from(facing, targets) for facing in {firer.facing for firer in firers}}
    find, rows = worths.get, []
    for column, row, facing in firers:
        east, north = _STEPS[facing]
        origin = column * east - (2 * row + 1 - column % 2) * north
        rows.append([find(target - origin, 0.0) for target in seen[facing]])
    return rows


def _around(reach: int) -> Iterator[Offset]:
    for right in range(-reach, reach + 1):
        for ahead in range(-2 * reach, 2 * reach + 1):
            if (right + ahead) % 2 == 0 and length((right, ahead)) <= reach:
                yield right, ahead


def cosine(offset: Offset, facing: int) -> float:
    """1 for a hex that lies straight along the facing, and -1 for one straight behind it."""
    east, north = NEIGHBOURS[facing]
    apart = hypot(offset[0] * sqrt(3), offset[1])
    return (3 * offset[0] * east + offset[1] * north) / (2 * apart) if apart else 0.0


@lru_cache(maxsize=1)
def _promise() -> dict[int, float]:
    """For having the target ahead and near, and most for being behind it too."""
    worths = {}
    for offset in _around(PROMISE_RANGE):
        if (ahead := cosine(offset, NORTH)) > 0:
            near = 1 - abs(length(offset) - BEST_RANGE) / (PROMISE_RANGE + 1 - BEST_RANGE)
            for facing in range(6):
                worths[_packed(offset) + facing] = PROMISE * ahead * near * (2 + cosine(offset, facing)) / 3
    return worths


@lru_cache(maxsize=16)
def _sights(atlas: Atlas) -> dict[int, Sight]:
    """Each place of a target that gives a shot, a tail or a roll for control."""
    origin, sights = Hex(0, 0).facing(NORTH), {}
    for offset in {*atlas.charts["firing-arc"].hexes.values(), *atlas.charts["zones"].hexes.values(), *_around(2)}:
        for facing in range(6):
            seen = sight(origin, origin.hex_at(offset).facing(facing), atlas.charts)
            if seen.arc_hex or seen.tailing or seen.collision or seen.jet_wash:
                sights[_packed(offset) + facing] = seen
    return sights


@lru_cache(maxsize=256)
def of_places(atlas: Atlas, arms: Arms) -> Mapping[int, float]:
    """For `grid`: what each place of a target is worth to a plane with these arms."""
    worths = dict(_promise())
    for place, seen in _sights(atlas).items():
        worths[place] = worths.get(place, 0.0) + _of_sight(atlas, arms, seen)
    return worths


@lru_cache(maxsize=16)
def of_near_misses(atlas: Atlas) -> Mapping[int, float]:
    """For `grid`: what it costs to end where another plane forces a roll for control."""
    return {place: NEAR_MISS for place, seen in _sights(atlas).items() if seen.collision or seen.jet_wash}


@lru_cache(maxsize=16)
def of_arc(atlas: Atlas) -> Mapping[int, float]:
    """For `grid`: 1 for a target in the arc of any weapon."""
    return {place: 1.0 for place, seen in _sights(atlas).items() if seen.arc_hex}
