"""What one plane's place is worth against another's, in kills: its best shot, and a little for the promise of one."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.rules import odds
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import aim, gunnery, rolls, sheet
from companion.rules.topgun.bandit import moves, promise
from companion.rules.topgun.bandit.atlas import Atlas
from companion.rules.topgun.bandit.grids import Worths, added, packed, turned_round
from companion.rules.topgun.gunnery import Shot, Weapon
from companion.rules.topgun.maneuvers import FASTEST, Handling, School
from companion.rules.topgun.positions.hexes import NEIGHBOURS, NORTH, Hex
from companion.rules.topgun.positions.sight import Sight, sight
from companion.rules.topgun.sheet import LOCK, TRACKING
from companion.rules.topgun.special_rules import Harassment

# Taking the whole of a plane's Top End bit by bit would be worth this much, short of the kill.
WEAR = 0.7
# What is given up with a missile, when there are few left and when there are many.
FEW_MISSILES, SCARCE, PLENTIFUL = 2, 0.18, 0.08
TAIL, GUN_TRACK, RG_LOCK, NEAR_MISS = 0.05, 0.03, 0.08, 0.04
# A turn of a lock that drives its target off, from the last backwards.
DRIVING_LOCK = (0.8, 0.4, 0.2)
# How much next turn's likely shot counts beside this turn's, and the speed for which it is worked out.
PROMISE, USUAL_SPEED = 0.5, 3
NEGLIGIBLE = 0.004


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


def _of_each_weapon(atlas: Atlas, arms: Arms, seen: Sight) -> Iterator[float]:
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
    worth = max([0.0, *_of_each_weapon(atlas, arms, seen)]) if seen.arc_hex else 0.0
    if arms.school > School.FLIGHT and seen.tailing:
        worth += TAIL
    if arms.school is School.FLIGHT_DECK:
        worth += arms.lock if seen.missile else 0.0
        worth += GUN_TRACK if seen.gun and arms.weapons else 0.0
    return worth


@lru_cache(maxsize=16)
def _sights(atlas: Atlas) -> dict[promise.Place, Sight]:
    """Each place of a target that gives a shot, a tail or a roll for control."""
    origin, sights = Hex(0, 0).facing(NORTH), {}
    near = {(one[0] + other[0], one[1] + other[1]) for one in NEIGHBOURS for other in NEIGHBOURS}
    for offset in sorted({*atlas.charts["firing-arc"].hexes.values(), *atlas.charts["zones"].hexes.values(), *near}):
        for facing in range(6):
            seen = sight(origin, origin.hex_at(offset).facing(facing), atlas.charts)
            if seen.arc_hex or seen.tailing or seen.collision or seen.jet_wash:
                sights[offset, facing] = seen
    return sights


@lru_cache(maxsize=512)
def of_shots(atlas: Atlas, arms: Arms) -> Worths:
    """What each place of a target is worth at once to a plane with these arms."""
    return {packed(*place): worth for place, seen in _sights(atlas).items() if (worth := _of_sight(atlas, arms, seen))}


@lru_cache(maxsize=512)
def of_threats(atlas: Atlas, arms: Arms) -> Worths:
    """The same, as the target reads it."""
    return turned_round(of_shots(atlas, arms))


def _ordinary(arms: Arms) -> Arms:
    """A plain pair of planes that is much like this one, so that a few tables of promise serve every game."""
    has_missiles = len(arms.weapons) > 1 or arms.lock
    weapons = (Weapon.GUN, Weapon.MISSILE) if has_missiles else (Weapon.GUN,)
    return Arms(
        school=arms.school,
        weapons=weapons if arms.weapons else (),
        missile_cost=0.0,
        skill=0,
        turns_in_arc=1,
        lock=0.0 if arms.weapons else DRIVING_LOCK[-1],
        target_top_end=FASTEST,
        target_skill=0,
    )


@lru_cache(maxsize=32)
def _promise(atlas: Atlas, arms: Arms) -> tuple[Worths, Worths]:
    """As the firer reads it, and as the target does."""
    shots = {place: worth for place, seen in _sights(atlas).items() if (worth := _of_sight(atlas, arms, seen))}
    usual_moves = moves.every_move(atlas, Handling(arms.school, speed=USUAL_SPEED), NORTH)
    worths = promise.a_turn_earlier(shots, usual_moves)
    worths = {place: PROMISE * worth for place, worth in worths.items() if worth > NEGLIGIBLE}
    return worths, turned_round(worths)


@lru_cache(maxsize=64)
def _net_promise(atlas: Atlas, own: Arms, theirs: Arms, appetite: float, caution: float) -> Worths:
    return added(added({}, _promise(atlas, own)[0], appetite), _promise(atlas, theirs)[1], -caution)


@lru_cache(maxsize=32)
def net(atlas: Atlas, own: Arms, theirs: Arms, appetite: float, caution: float) -> Worths:
    """What each place of an enemy is worth, all told: what the plane could do now and next turn, less its risk."""
    worths = _net_promise(atlas, _ordinary(own), _ordinary(theirs), appetite, caution)
    worths = added(added(worths, of_shots(atlas, own), appetite), of_threats(atlas, theirs), -caution)
    return added(worths, of_near_misses(atlas), -1) if own.school is School.FLIGHT_DECK else worths


@lru_cache(maxsize=16)
def of_near_misses(atlas: Atlas) -> Worths:
    """What it costs to end where another plane forces a roll for control."""
    return {packed(*place): NEAR_MISS for place, seen in _sights(atlas).items() if seen.collision or seen.jet_wash}


@lru_cache(maxsize=16)
def of_arc(atlas: Atlas) -> Worths:
    """1 for a target in the arc of any weapon."""
    return {packed(*place): 1.0 for place, seen in _sights(atlas).items() if seen.arc_hex}
