"""How a shot can be aimed: the choices that are open to a firer, and the check of those made."""

from dataclasses import dataclass

from companion.rules import checks
from companion.rules.pieces import Plane
from companion.rules.reich import sheet
from companion.rules.reich.aircraft import MOST_ROCKETS, is_bomber
from companion.rules.reich.charts import GUN_RANGES, SPECIAL_RANGES
from companion.rules.reich.gunnery import MOST_OTHER, SHORT
from companion.rules.reich.rolls import SPECIAL_WEAPONS, Weapon
from companion.rules.table import Table

# The rows of the combat value chart that the players claim. A single gun is read off the record sheet.
CLAIMS = {
    "deflection": "Deflection",
    "fast": "At speed 3+",
    "lower": "Target lower",
    "stalled": "Target stalled",
    "same_target": "Same target",
    "tailing": "Tailing",
}


@dataclass(frozen=True)
class Aim:
    weapon: Weapon
    target: int
    range: int
    burst: str = SHORT
    situations: frozenset[str] = frozenset()
    other: int = 0
    side: bool = False
    rockets: int = 1


def weapons(plane: Plane) -> list[Weapon]:
    """Those that the plane carries, whether or not they can still fire."""
    guns = sheet.guns(plane)
    mounts = {Weapon.GUNS: guns.forward, Weapon.OBSERVER: guns.observer}
    mounted = [weapon for weapon, mount in mounts.items() if mount]
    return mounted + [weapon for weapon in SPECIAL_WEAPONS if weapon in plane.tracks]


def is_defensive(plane: Plane, weapon: Weapon) -> bool:
    """Whether these are a bomber's guns, which fire one short burst at each attacker."""
    return weapon is Weapon.OBSERVER and is_bomber(plane.type)


def longest_range(weapon: Weapon) -> int:
    """The last column of the weapon's chart."""
    return SPECIAL_RANGES[-1] if weapon in SPECIAL_WEAPONS else GUN_RANGES[-1]


def open_claims(weapon: Weapon) -> list[str]:
    """The keys of the claims that count for a gun. Only the forward guns gain by tailing."""
    return [key for key in CLAIMS if key != "tailing" or weapon is Weapon.GUNS]


def most_rockets(plane: Plane) -> int:
    """The Wgr21 that one shot may use. With none left, the players can still force one."""
    return max(1, plane.count(Weapon.WGR21))


def checked(table: Table, plane: Plane, given: Aim) -> Aim:
    """The shot without what could not matter to its weapon. Refuses a choice that is not open."""
    weapon = checks.one_of("The weapon", given.weapon, weapons(plane))
    target = checks.plane_among("The target", given.target, table.enemies(plane)).number
    hexes = checks.whole_number("The range in hexes", given.range, 0, longest_range(weapon))
    burst = checks.one_of("The burst", given.burst, [row.key for row in table.charts["bursts"]])
    claims = frozenset(checks.one_of("A claim", claim, CLAIMS) for claim in given.situations)
    other = checks.whole_number("Any other modifier", given.other, -MOST_OTHER, MOST_OTHER)
    side = checks.yes_or_no("From the side", given.side)
    most = most_rockets(plane) if weapon is Weapon.WGR21 else MOST_ROCKETS
    rockets = checks.whole_number("The number of rockets", given.rockets, 1, most)

    if weapon in SPECIAL_WEAPONS:
        return Aim(weapon, target, hexes, side=side, rockets=rockets if weapon is Weapon.WGR21 else 1)
    checks.require(burst == SHORT or not is_defensive(plane, weapon), "A bomber's guns fire only short bursts.")
    checks.require(claims.issubset(open_claims(weapon)), "Tailing counts only for the forward guns.")
    return Aim(weapon, target, hexes, burst=burst, situations=claims, other=other)
