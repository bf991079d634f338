"""Top Gun planes against BattleTech's AeroSpace fighters, which keep their own records."""

from typing import Any

from companion.rules import checks
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Shown
from companion.rules.table import Table
from companion.rules.topgun import aim, combat, losses, sheet
from companion.rules.topgun.gunnery import Weapon
from companion.rules.topgun.sheet import SHOT

BOMB, STRAFE = "bombs", "strafe"


def among_aerospace(table: Table, plane: Plane) -> bool:
    return table.charts.on("battletech") and sheet.in_control(table, plane)


def may_attack(table: Table, plane: Plane) -> bool:
    return table.charts.on("battletech") and sheet.fighting(table, plane) and not table.known_record(plane, SHOT)


def take_aerotech_hit(table: Table, plane: Plane, dice: Dice, weapon: str) -> Table:
    checks.require(among_aerospace(table, plane), f"No AeroSpace fighter can hit {plane} just now.")
    weapons = table.charts["aerotech"]
    row = weapons[checks.one_of("The weapon", weapon, [row.key for row in weapons])]
    table = table.announce(f"{plane} is hit by an AeroTech weapon ({row.title}).")
    return losses.take_hit(table, plane, dice, row.text("table"), None)


def attacks(table: Table, plane: Plane) -> list[str]:
    bombs = [BOMB] if BOMB in plane.tracks else []
    return [*aim.weapons(table, plane), STRAFE, *bombs]


def attack(table: Table, plane: Plane, dice: Dice, weapon: str, **choices: Any) -> Table:
    """Attack a target that has no card. A gun or a missile also takes its `hex` and `angle`."""
    checks.require(may_attack(table, plane), f"{plane} has no attack to make on an AeroSpace fighter.")
    weapon = checks.one_of("The weapon", weapon, attacks(table, plane))
    checks.some_of("An attack's choice", list(choices), ["hex", "angle"])
    if weapon not in (Weapon.GUN, STRAFE) and not plane.count(weapon):
        table = table.forbid(f"{plane} has none of those left.")
    table = table.write(plane, SHOT, {"weapon": weapon, "rolled": True}, Shown.OPEN).spend(plane, weapon)
    row = table.charts["battletech"][{BOMB: "bomb", STRAFE: "gun"}.get(weapon) or Weapon(weapon).chart]
    points = f"{row.whole('damage')}{row.source().mark}"
    if weapon == BOMB:
        return table.announce(f"{plane} bombs its own hex, Attack Strength {points}. Adjacent hexes are unharmed.")
    if weapon == STRAFE:
        return table.announce(f"{plane} strafes by the AeroTech rules, for {points} damage a hit.")
    quote = combat.quote_for(table, plane, aim.checked_position(table, Weapon(weapon), choices))
    table = table.forbid(combat.hopeless(quote))
    roll, hit = dice.to_hit("to-hit", quote)
    result = f"Hit for {points} points; roll the location by AeroTech" if hit else "Miss"
    shot = f"{plane} fires at an AeroSpace fighter ({Weapon(weapon).label})"
    return table.announce(f"{shot}: {combat.roll_in_words(quote, roll)}. {result}.")
