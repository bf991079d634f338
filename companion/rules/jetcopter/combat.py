"""Shots at and from a jetcopter. Either end may be a vehicle that has no card (rulings 4, 7 and 9)."""

from companion.rules import checks, conditions
from companion.rules.charts import Row
from companion.rules.dice import Dice
from companion.rules.jetcopter import aiming, damage, flight, gunnery, sheet
from companion.rules.jetcopter.aiming import Aim as Aim
from companion.rules.jetcopter.aiming import Firer as Firer
from companion.rules.jetcopter.aiming import altitude_of as altitude_of
from companion.rules.jetcopter.aiming import open_to_cars as open_to_cars
from companion.rules.jetcopter.damage import Attacker
from companion.rules.jetcopter.gunnery import CARGO, FLANKS, GROUND, SIDE, Mount, Shot
from companion.rules.jetcopter.sheet import UNLISTED, Gun
from companion.rules.odds import Modifier
from companion.rules.pieces import Plane
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rules.wording import thing_in_a_sentence


def listed_firer(table: Table, plane: Plane, slot: int) -> Firer:
    return Firer(
        name=plane.name,
        attacker=Attacker.of(plane),
        weapon=_gun(table, plane, slot).row,
        mount=Mount.JETCOPTER,
        altitude=sheet.altitude(plane),
    )


def unlisted_firer(table: Table, side: str, weapon: str, mount: Mount, height: str = GROUND) -> Firer:
    weapons = table.charts["weapons"]
    return Firer(
        name="An unlisted jetcopter" if mount is Mount.JETCOPTER else "A car",
        attacker=Attacker(side),
        weapon=weapons[checks.one_of("The weapon", weapon, [row.key for row in weapons])],
        mount=mount,
        altitude=height,
    )


def _gun(table: Table, plane: Plane, slot: int) -> Gun:
    guns = {gun.slot: gun for gun in sheet.guns(table, plane)}
    return guns[checks.one_of("The weapon", slot, guns)]


def may_fire(table: Table, plane: Plane) -> bool:
    return sheet.on_table(table, plane) and bool(sheet.guns(table, plane))


def gun_objection(gun: Gun) -> str:
    if gun.lost:
        return "That weapon is lost."
    return "No shots left." if gun.shots == 0 else ""


def crew_objection(plane: Plane) -> str:
    return "" if sheet.fit_crew(plane) else f"Nobody aboard {plane} is fit to act."


def shot_at(table: Table, firer: Firer, aim: Aim, face: str) -> Shot:
    broad = table.plane(aim.target).type.flag("broad") if aim.target else aim.broad
    return Shot(
        mount=firer.mount,
        altitude=altitude_of(table, aim.target, aim.altitude),
        distance=aim.distance,
        side=broad and face == SIDE,
        cargo=face == CARGO,
        accuracy=firer.weapon.whole("accuracy"),
        other=aim.other,
        accuracy_source=firer.weapon.source("accuracy"),
    )


def second_face(table: Table, firer: Firer, aim: Aim) -> str:
    """The floor or the roof, if the shot may strike that in place of a flank; otherwise nothing."""
    if not (aim.two_faces and aim.face in FLANKS):
        return ""
    return gunnery.second_face(firer.altitude, altitude_of(table, aim.target, aim.altitude))


def fire_weapon(
    table: Table,
    plane: Plane,
    dice: Dice,
    *,
    target: int,
    weapon: int,
    distance: int,
    face: str,
    two_faces: bool = False,
    other: int = 0,
    altitude: str = GROUND,
    broad: bool = False,
    armour: int = 0,
    second_armour: int = 0,
) -> Table:
    """`fire`, from a command's plain choices."""
    aim = Aim(
        target=target,
        distance=distance,
        face=face,
        two_faces=two_faces,
        other=other,
        altitude=altitude,
        broad=broad,
        armour=armour,
        second_armour=second_armour,
    )
    return fire(table, plane, dice, weapon, aim)


def fire(table: Table, plane: Plane, dice: Dice, weapon: int, aim: Aim) -> Table:
    """A jetcopter spends a shot of the weapon in a slot."""
    plane = table.plane(plane)
    _check_listed_shot(table, plane, aim)
    gun = _gun(table, plane, weapon)
    table = table.forbid(crew_objection(plane)).forbid(gun_objection(gun))
    table = conditions.note_fire(table.spend(plane, sheet.shots_track(weapon)), plane)
    return _roll_shot(table, dice, listed_firer(table, plane, weapon), aim)


def fire_from_car(
    table: Table,
    dice: Dice,
    *,
    target: int,
    weapon: str,
    mount: str,
    distance: int,
    face: str,
    side: str = "",
    height: str = "",
    two_faces: bool = False,
    other: int = 0,
) -> Table:
    """`shoot` for anything that has no card, from a command's plain choices. A lone `side` may be left out."""
    victim = checks.plane_among("The target", target, open_to_cars(table))
    mount = checks.one_of("The mount", mount, Mount)
    sides = aiming.car_sides(table, victim)
    if side == "" and len(sides) == 1:
        side = sides[0].key
    if height == "":
        height = aiming.usual_height(mount, victim)
    aim = Aim(target=target, distance=distance, face=face, two_faces=two_faces, other=other)
    return shoot(table, dice, unlisted_firer(table, side, weapon, mount, height), aim)


def shoot(table: Table, dice: Dice, firer: Firer, aim: Aim) -> Table:
    """A shot whose ammunition the app does not count."""
    if firer.attacker.plane == UNLISTED:
        aiming.check_from_unlisted(table, firer, aim)
    else:
        plane = table.plane(firer.attacker.plane)
        _check_listed_shot(table, plane, aim)
        table = conditions.note_fire(table, plane)
    return _roll_shot(table, dice, firer, aim)


def _check_listed_shot(table: Table, plane: Plane, aim: Aim) -> None:
    sheet.require_on_table(table, plane)
    checks.require(may_fire(table, plane), f"{plane} has no weapon.")
    aiming.check_from_jetcopter(table, plane, aim)


def _roll_shot(table: Table, dice: Dice, firer: Firer, aim: Aim) -> Table:
    table = _forbid_out_of_reach(table, firer, aim)
    # The face is rolled first only where it changes the odds, so that a miss costs no needless roll.
    face_first = shot_at(table, firer, aim, aim.face).side
    face = _face(table, dice, firer, aim) if face_first else aim.face
    quote = gunnery.quote(shot_at(table, firer, aim, face), table.charts)
    roll, hit = dice.test("to-hit", "To hit", quote)
    target = table.plane(aim.target).name if aim.target else "an unlisted target"
    if face == CARGO:
        target = f"the cargo of {target}"
    table = table.announce(
        f"{firer.name} fires its {thing_in_a_sentence(firer.weapon.title)} at {target}: "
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


def _forbid_out_of_reach(table: Table, firer: Firer, aim: Aim) -> Table:
    shot, reach = shot_at(table, firer, aim, aim.face), firer.weapon.whole("range")
    if aim.distance > reach:
        weapon = thing_in_a_sentence(firer.weapon.title)
        table = table.forbid(f"The {weapon} reaches only {reach}{firer.weapon.source('range').mark}.")
    return table.forbid(gunnery.objection(shot, table.charts))


def _face(table: Table, dice: Dice, firer: Firer, aim: Aim) -> str:
    if not (second := second_face(table, firer, aim)):
        return aim.face
    even, odd = (gunnery.quote(shot_at(table, firer, aim, face), table.charts).needs for face in (aim.face, second))
    faces = f"even {aim.face}, odd {second}"
    if even != odd:
        faces = f"even {aim.face}, hit on {even}+; odd {second}, hit on {odd}+"
    return gunnery.face_hit(dice.roll("face", f"Face ({faces})", 1), aim.face, second)


def take_hit(
    table: Table, plane: Plane, dice: Dice, face: str, modifier: int, side: str = "", more: bool = False
) -> Table:
    """A ram, a crash, a blast or any other hit whose modifier the base game gives.

    After a crash, a hit that no side caused is the crash's, and is its last unless `more` follow.
    """
    plane = table.plane(plane)
    sheet.require_on_table(table, plane)
    face = checks.one_of("The face", face, aiming.faces_of(plane))
    modifier = checks.whole_number("The damage modifier", modifier, -checks.MOST, checks.MOST)
    enemies = [enemy.key for enemy in sheet.enemy_sides(table, plane)]
    side = checks.one_of("The side that caused it", side, ["", *enemies])
    if flight.crashing(table, plane) and not side:
        table = flight.count_crash_hit(table, plane, checks.yes_or_no("More hits to follow", more))
        table = table.announce(f"{plane} takes a hit from its crash.")
    else:
        checks.left_alone("More hits to follow", more, False)
        table = table.announce(f"{plane} takes a hit.")
    by = Attacker(side) if side else None
    return damage.hit_listed(table, plane, dice, face, Modifier("Hit", modifier, Source.BASE_GAME), by)
