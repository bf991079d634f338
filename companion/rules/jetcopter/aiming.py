"""Who can fire at what, and how: the choices that are open to a firer, and the check of those made."""

from dataclasses import dataclass

from companion.rules import checks
from companion.rules.charts import Row
from companion.rules.jetcopter import sheet
from companion.rules.jetcopter.charts import ALTITUDES, MOST_ARMOUR
from companion.rules.jetcopter.damage import Attacker
from companion.rules.jetcopter.gunnery import CARGO, FACES, FLOOR, GROUND, NOE, Mount
from companion.rules.jetcopter.sheet import UNLISTED
from companion.rules.pieces import Plane, Side
from companion.rules.table import Table

# The altitudes that an unlisted jetcopter can fire from.
HEIGHTS = {key: title for key, title in ALTITUDES.items() if key != GROUND}


@dataclass(frozen=True)
class Aim:
    """What the players read off the table. The last four describe an unlisted target."""

    target: int
    distance: int
    face: str
    two_faces: bool = False
    other: int = 0
    altitude: str = GROUND
    broad: bool = False
    armour: int = 0
    second_armour: int = 0


@dataclass(frozen=True)
class Firer:
    name: str
    attacker: Attacker
    weapon: Row
    mount: Mount
    altitude: str


def open_to_cars(table: Table) -> list[Plane]:
    """The jetcopters at which this seat may enter a car's shot.

    Those are the enemy's, and its own for the sake of an enemy who has no phone.
    """
    side = table.me.side if table.me else ""
    on_table = (plane for plane in table.planes if sheet.on_table(table, plane))
    return [plane for plane in on_table if plane.side != side or table.controls(plane)]


def car_sides(table: Table, target: Plane) -> list[Side]:
    """The sides for whose cars this seat may enter a shot at a jetcopter."""
    enemies = sheet.enemy_sides(table, target)
    if table.me is None or table.may_act_for(target):
        return enemies
    return [side for side in enemies if side.key == table.me.side]


def usual_height(mount: Mount, target: Plane) -> str:
    """The altitude of an unlisted firer, unless the players say: a jetcopter is level with its target, if it can be."""
    if mount is not Mount.JETCOPTER:
        return GROUND
    return NOE if sheet.altitude(target) == GROUND else sheet.altitude(target)


def altitude_of(table: Table, target: int, unlisted: str) -> str:
    """A listed target's altitude, or else the one that the players gave."""
    return sheet.altitude(table.plane(target)) if target else unlisted


def faces_of(plane: Plane) -> list[str]:
    """All the places where a hit can land on a jetcopter."""
    return [*FACES, CARGO] if plane.count(CARGO) else list(FACES)


def faces_to_aim_at(table: Table, target: int, altitude: str) -> list[str]:
    faces = faces_of(table.plane(target)) if target else list(FACES)
    return [face for face in faces if face != FLOOR or altitude != GROUND]


def may_be_broad(altitude: str) -> bool:
    """Whether an unlisted target can be a standard or large jetcopter. On the ground it is taken for a car."""
    return altitude != GROUND


def checked_target(target: object, listed: list[Plane]) -> int:
    """The number of one of the listed jetcopters, or UNLISTED."""
    if type(target) is int and target == UNLISTED:
        return UNLISTED
    return checks.plane_among("A listed target", target, listed).number


def checked_range(distance: object) -> int:
    return checks.whole_number("The range", distance, 0, checks.MOST)


def checked_modifiers(other: object) -> int:
    return checks.whole_number("Other modifiers", other, -checks.MOST, checks.MOST)


def checked_armour(armour: object) -> int:
    return checks.whole_number("The target's armour", armour, 0, MOST_ARMOUR)


def check_from_jetcopter(table: Table, plane: Plane, aim: Aim) -> None:
    checked_target(aim.target, sheet.foes(table, plane))
    _check_aim(table, aim)


def check_from_unlisted(table: Table, firer: Firer, aim: Aim) -> None:
    target = checks.plane_among("The target", aim.target, open_to_cars(table))
    checks.one_of("The side that fires", firer.attacker.side, [side.key for side in car_sides(table, target)])
    mount = checks.one_of("The mount", firer.mount, Mount)
    checks.one_of("The firer's altitude", firer.altitude, HEIGHTS if mount is Mount.JETCOPTER else [GROUND])
    _check_aim(table, aim)


def _check_aim(table: Table, aim: Aim) -> None:
    """A listed target's sheet overrides whatever describes an unlisted one, so that only has to make sense."""
    checked_range(aim.distance)
    checked_modifiers(aim.other)
    checked_armour(aim.armour)
    checked_armour(aim.second_armour)
    checks.yes_or_no("Two faces in view", aim.two_faces)
    checks.yes_or_no("A standard or large jetcopter", aim.broad)
    altitude = altitude_of(table, aim.target, checks.one_of("The target's altitude", aim.altitude, ALTITUDES))
    if aim.target == UNLISTED and aim.broad:
        checks.require(may_be_broad(altitude), "An unlisted target on the ground has no broad side.")
    checks.one_of("The face in view", aim.face, faces_to_aim_at(table, aim.target, altitude))
