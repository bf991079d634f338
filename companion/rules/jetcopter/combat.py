"""Shots at and from a jetcopter. Either end may be a vehicle that has no card (rulings 4, 7 and 9)."""

from dataclasses import dataclass

from companion.rules.charts import Row
from companion.rules.dice import Dice
from companion.rules.jetcopter import damage, gunnery, sheet
from companion.rules.jetcopter.damage import Attacker
from companion.rules.jetcopter.gunnery import CARGO, FLANKS, FLOOR, GROUND, SIDE, Mount, Shot
from companion.rules.jetcopter.sheet import UNLISTED, Gun
from companion.rules.odds import Modifier
from companion.rules.pieces import Plane
from companion.rules.sources import Source
from companion.rules.table import Table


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


def listed_firer(table: Table, plane: Plane, slot: int) -> Firer:
    return Firer(plane.name, Attacker.of(plane), _gun(table, plane, slot).row, Mount.JETCOPTER, sheet.altitude(plane))


def unlisted_firer(table: Table, side: str, weapon: str, mount: Mount, height: str = GROUND) -> Firer:
    name = "An unlisted jetcopter" if mount is Mount.JETCOPTER else "A car"
    return Firer(name, Attacker(side), table.charts["weapons"][weapon], mount, height)


def _gun(table: Table, plane: Plane, slot: int) -> Gun:
    return next(gun for gun in sheet.guns(table, plane) if gun.slot == slot)


def may_fire(table: Table, plane: Plane) -> bool:
    return sheet.on_table(table, plane) and bool(sheet.guns(table, plane))


def gun_objection(gun: Gun) -> str:
    return "That weapon is lost." if gun.lost else "No shots left." if gun.shots == 0 else ""


def crew_objection(plane: Plane) -> str:
    return "" if sheet.fit_crew(plane) else f"Nobody aboard {plane} is fit to act."


def open_to_cars(table: Table) -> list[Plane]:
    """A seat enters its own side's shots, and shots at its own jetcopters from a player who has no phone."""
    side = table.me.side if table.me else ""
    return [p for p in table.planes if sheet.on_table(table, p) and (p.side != side or table.controls(p))]


def altitude_of(table: Table, target: int, unlisted: str) -> str:
    return sheet.altitude(table.plane(target)) if target else unlisted


def shot_at(table: Table, firer: Firer, aim: Aim, face: str) -> Shot:
    broad = table.plane(aim.target).type.flag("broad") if aim.target else aim.broad
    return Shot(
        *(firer.mount, altitude_of(table, aim.target, aim.altitude), aim.distance),
        side=broad and face == SIDE,
        cargo=face == CARGO,
        accuracy=firer.weapon.whole("accuracy"),
        other=aim.other,
        accuracy_source=firer.weapon.source("accuracy"),
    )


def second_face(table: Table, firer: Firer, aim: Aim) -> str:
    if not (aim.two_faces and aim.face in FLANKS):
        return ""
    return gunnery.second_face(firer.altitude, altitude_of(table, aim.target, aim.altitude))


def fire(table: Table, plane: Plane, dice: Dice, weapon: int, aim: Aim) -> Table:
    table = table.forbid(crew_objection(plane)).forbid(gun_objection(_gun(table, plane, weapon)))
    return shoot(table.spend(plane, sheet.shots_track(weapon)), dice, listed_firer(table, plane, weapon), aim)


def shoot(table: Table, dice: Dice, firer: Firer, aim: Aim) -> Table:
    table = _check(table, firer, aim)
    # The face is rolled first only where it changes the odds, so that a miss costs no needless roll.
    face_first = shot_at(table, firer, aim, aim.face).side
    face = _face(table, dice, firer, aim) if face_first else aim.face
    quote = gunnery.quote(shot_at(table, firer, aim, face), table.charts)
    roll, hit = dice.test("to-hit", "To hit", quote)
    target = table.plane(aim.target).name if aim.target else "an unlisted target"
    table = table.announce(
        f"{firer.name} fires its {firer.weapon.title} at {'the cargo of ' * (face == CARGO)}{target}: "
        f"needs {quote.needs}{quote.mark}, rolls {roll}, {'hits' if hit else 'misses'}."
    )
    if not hit:
        return table
    face = face if face_first else _face(table, dice, firer, aim)
    if aim.target == UNLISTED:
        armour = aim.armour if face == aim.face else aim.second_armour
        return damage.hit_unlisted(table, dice, face, damage_of(firer.weapon), armour)
    return damage.hit_listed(table, table.plane(aim.target), dice, face, damage_of(firer.weapon), firer.attacker)


def damage_of(weapon: Row) -> Modifier:
    return Modifier(weapon.title, weapon.whole("damage"), weapon.source("damage"))


def _check(table: Table, firer: Firer, aim: Aim) -> Table:
    shot, reach = shot_at(table, firer, aim, aim.face), firer.weapon.whole("range")
    if aim.distance > reach:
        table = table.forbid(f"The {firer.weapon.title} reaches only {reach}{firer.weapon.source('range').mark}.")
    if aim.face == FLOOR and shot.altitude == GROUND:
        table = table.forbid("The floor of a vehicle on the ground cannot be shot at.")
    return table.forbid(gunnery.objection(shot, table.charts))


def _face(table: Table, dice: Dice, firer: Firer, aim: Aim) -> str:
    if not (second := second_face(table, firer, aim)):
        return aim.face
    even, odd = (gunnery.quote(shot_at(table, firer, aim, face), table.charts).needs for face in (aim.face, second))
    faces = f"even {aim.face}, odd {second}"
    if even != odd:
        faces = f"even {aim.face}, hit on {even}+; odd {second}, hit on {odd}+"
    return gunnery.face_hit(dice.roll("face", f"Face ({faces})", 1), aim.face, second)


def take_hit(table: Table, plane: Plane, dice: Dice, face: str, modifier: int, side: str = "") -> Table:
    """A ram, a crash, a blast or any other hit whose modifier the base game gives."""
    table = table.announce(f"{plane} takes a hit.")
    by = Attacker(side) if side else None
    return damage.hit_listed(table, plane, dice, face, Modifier("Hit", modifier, Source.BASE_GAME), by)
