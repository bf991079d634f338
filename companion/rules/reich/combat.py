"""A shot in play: who may fire what, the ammunition, the roll and the chits that it leaves to be drawn."""

from collections.abc import Iterator

from companion.rules import checks, conditions
from companion.rules.dice import Dice
from companion.rules.odds import Modifier, Quote
from companion.rules.pieces import Plane
from companion.rules.refusals import Refusal
from companion.rules.reich import damage, flying, gunnery, rolls, sheet
from companion.rules.reich.aim import CLAIMS, checked, is_defensive, most_rockets
from companion.rules.reich.aim import Aim as Aim
from companion.rules.reich.aim import weapons as weapons
from companion.rules.reich.aircraft import is_bomber, is_sturmbock
from companion.rules.reich.charts import figure
from companion.rules.reich.chits import Chits
from companion.rules.reich.gunnery import SHORT, Burst
from companion.rules.reich.rolls import SPECIAL_WEAPONS, Blow, Weapon
from companion.rules.reich.sheet import AMMO, AT_SPEED, BK5_JAMMED, GUNS_OUT, OBSERVER_OUT, STALLED, TAILING
from companion.rules.sources import Source
from companion.rules.table import Table


def fired(weapon: Weapon) -> str:
    """The kind of marker that a weapon leaves on each of its targets."""
    return f"fired-{weapon}"


def weapon_name(plane: Plane, weapon: Weapon) -> str:
    return "Defensive guns" if is_defensive(plane, weapon) else weapon.label


def may_fire(table: Table, plane: Plane) -> bool:
    return sheet.in_the_fight(table, plane) and bool(weapons(plane)) and bool(table.enemies(plane))


def has_fired(table: Table, plane: Plane, weapon: Weapon) -> bool:
    return sheet.done_this_turn(table, plane, fired(weapon))


def has_last_shot(table: Table, plane: Plane) -> bool:
    """Whether it was shot down this turn before it had fired, and has a weapon that can (ruling 9)."""
    if not (plane.destroyed and may_fire(table, plane)) or any(has_fired(table, plane, each) for each in Weapon):
        return False
    return not all(weapon_objection(table, plane, weapon) for weapon in weapons(plane))


def same_target(table: Table, plane: Plane, weapon: Weapon, target: Plane) -> bool:
    marker = plane.marker(fired(weapon), target.number)
    return marker is not None and marker.since == table.turn - 1


def known_claims(table: Table, plane: Plane, weapon: Weapon, target: Plane) -> dict[str, bool]:
    """The claims that the app can make for the players, from what it has seen."""
    return {
        "fast": sheet.done_this_turn(table, plane, AT_SPEED),
        "stalled": sheet.done_this_turn(table, target, STALLED),
        "same_target": same_target(table, plane, weapon, target),
        "tailing": weapon is Weapon.GUNS and plane.marker(TAILING, target.number) is not None,
    }


def burst_cost(table: Table, length: str) -> int:
    return table.charts["bursts"][length].whole("ammo")


def guns_silent(table: Table, plane: Plane) -> str:
    """Why the forward guns cannot fire at all, if they cannot."""
    if plane.marker(GUNS_OUT) or not sheet.guns(plane).forward:
        return "The forward guns are out."
    return "No ammunition is left." if plane.count(AMMO) < burst_cost(table, SHORT) else ""


def weapon_objection(table: Table, plane: Plane, weapon: Weapon) -> str:
    return next(filter(None, _weapon_objections(table, plane, weapon)), "")


def _weapon_objections(table: Table, plane: Plane, weapon: Weapon) -> Iterator[str]:
    if weapon is Weapon.GUNS:
        yield guns_silent(table, plane)
    if weapon is Weapon.OBSERVER and plane.marker(OBSERVER_OUT):
        yield "No one is left to fire it."
    if weapon is Weapon.BK5 and plane.marker(BK5_JAMMED):
        yield "The BK5 is jammed."
    if weapon in SPECIAL_WEAPONS and not plane.count(weapon):
        yield f"No {weapon.label} is left to fire."
    if weapon is Weapon.WGR21:
        if any(has_fired(table, plane, other) for other in (Weapon.GUNS, Weapon.BK5, Weapon.R4M)):
            yield "Another forward weapon has fired this turn."
    elif weapon is not Weapon.OBSERVER and has_fired(table, plane, Weapon.WGR21):
        yield "Wgr21 rockets were fired this turn."
    elif has_fired(table, plane, weapon) and not is_defensive(plane, weapon):
        yield "Already fired this turn."


def usual_weapon(table: Table, plane: Plane) -> Weapon:
    """The plane's first weapon that is ready to fire, or else its first."""
    carried = weapons(plane)
    return next((weapon for weapon in carried if not weapon_objection(table, plane, weapon)), carried[0])


def target_objection(table: Table, plane: Plane, weapon: Weapon, target: Plane) -> str:
    shot_at = [marker.target for marker in plane.marked(fired(weapon)) if marker.since == table.turn]
    if weapon in SPECIAL_WEAPONS and not sheet.in_formation(target):
        return f"{target} is not a heavy bomber in formation."
    if weapon is Weapon.WGR21 and shot_at and target.number not in shot_at:
        return "A turn's rockets all go at one target."
    if is_defensive(plane, weapon) and target.number in shot_at:
        return f"Already fired at {target} this turn."
    return ""


def burst_objection(table: Table, plane: Plane, weapon: Weapon, target: Plane | None, length: str) -> str:
    if length == SHORT or weapon is not Weapon.GUNS:
        return ""
    if is_sturmbock(plane.type) and target and not is_bomber(target.type):
        return "A Sturmbock saves this for heavy bombers."
    return f"Only {plane.count(AMMO)} ammo left." if plane.count(AMMO) < burst_cost(table, length) else ""


def burst_of(table: Table, plane: Plane, aim: Aim) -> Burst:
    target, forward = table.plane(aim.target), aim.weapon is Weapon.GUNS
    mount = sheet.guns(plane).forward if forward else sheet.guns(plane).observer
    if mount is None:
        raise Refusal(f"{plane} has no such guns.")
    single = damage.single_gun(plane) if forward else mount.single
    return Burst(
        range=aim.range,
        length=aim.burst,
        situations=aim.situations | ({"single_gun"} if single else set()),
        guns=Modifier(f"Guns {mount.written}", mount.bonus, Source.STAND_IN),
        size=Modifier("Target's size", target.type.whole("size"), target.type.source("size")),
        other=aim.other,
        stability=plane.type.text("stability"),
        stability_source=plane.type.source("stability"),
        heavy_cannon=forward and plane.type.flag("heavy_cannon"),
        armour=is_defensive(plane, aim.weapon) and is_sturmbock(target.type),
    )


def quote_for(table: Table, plane: Plane, aim: Aim) -> Quote:
    if aim.weapon in SPECIAL_WEAPONS:
        return rolls.special_weapon(table.charts, aim.weapon, aim.range, aim.side)
    return gunnery.gunfire(burst_of(table, plane, aim), table.charts)


def _require_a_shot(table: Table, plane: Plane) -> None:
    checks.require(sheet.in_the_fight(table, plane), f"{plane} is not in the fight.")
    checks.require(weapons(plane), f"{plane} is unarmed.")
    checks.require(may_fire(table, plane), f"{plane} has no enemy to fire at.")


def aim_and_fire(
    table: Table,
    plane: Plane,
    dice: Dice,
    *,
    target: int,
    range: int,
    weapon: str | None = None,
    burst: str = SHORT,
    other: int = 0,
    side: bool = False,
    rockets: int | None = None,
    **claims: bool,
) -> Table:
    """`fire`, from plain choices. Each of `claims` is one of CLAIMS.

    Left out, the weapon is the usual one, every Wgr21 is fired, and the app makes the claims that it knows of.
    """
    _require_a_shot(table, plane)
    chosen = usual_weapon(table, plane) if weapon is None else checks.one_of("The weapon", weapon, weapons(plane))
    enemy = checks.plane_among("The target", target, table.enemies(plane))
    for key, claimed in claims.items():
        checks.one_of("A claim", key, CLAIMS)
        checks.yes_or_no(CLAIMS[key], claimed)
    claims = known_claims(table, plane, chosen, enemy) | claims
    if rockets is None:
        rockets = most_rockets(plane) if chosen is Weapon.WGR21 else 1
    aim = Aim(
        weapon=chosen,
        target=enemy.number,
        range=range,
        burst=burst,
        situations=frozenset(key for key, claimed in claims.items() if claimed),
        other=other,
        side=side,
        rockets=rockets,
    )
    return fire(table, plane, dice, aim)


def fire(table: Table, plane: Plane, dice: Dice, aim: Aim) -> Table:
    _require_a_shot(table, plane)
    aim = checked(table, plane, aim)
    target, quote = table.plane(aim.target), quote_for(table, plane, aim)
    if quote.reason:
        raise Refusal(quote.reason)
    table = (
        table.forbid(weapon_objection(table, plane, aim.weapon))
        .forbid(target_objection(table, plane, aim.weapon, target))
        .forbid(burst_objection(table, plane, aim.weapon, target, aim.burst))
        .forbid(None if quote.chance else "No roll can hit with this shot.")
        .mark(plane, fired(aim.weapon), target)
    )
    table = conditions.note_fire(table, plane)
    shoot = {Weapon.BK5: _fire_bk5, Weapon.WGR21: _fire_wgr21, Weapon.R4M: _fire_r4m}.get(aim.weapon, _fire_guns)
    return shoot(table, plane, target, dice, aim, quote)


def _fire_guns(table: Table, plane: Plane, target: Plane, dice: Dice, aim: Aim, quote: Quote) -> Table:
    if aim.weapon is Weapon.GUNS:
        table = _follow_tailing(table, plane, target, "tailing" in aim.situations)
        table = table.spend(plane, AMMO, burst_cost(table, aim.burst))
    table = _keep_claims(table, plane, target, aim.situations)
    burst, roll = burst_of(table, plane, aim), dice.roll("to-hit", "Gunfire", 1, quote)
    value = gunnery.combat_value(burst, table.charts)
    chits = gunnery.chits_for(value, roll, table.charts, burst.heavy_cannon, burst.armour)
    result = f"{chits.words}{gunnery.chits_source(value, table.charts).mark}" if chits else "a miss"
    firer = f"The observer of {plane}" if aim.weapon is Weapon.OBSERVER and not is_bomber(plane.type) else plane
    working = f"Value {value}{quote.mark}, roll {roll}"
    table = table.announce(f"{firer} fires a {aim.burst} burst at {target}. {working}: {result}.")
    return damage.owe(table, target, plane, chits, ignored=1 if burst.armour else 0)


def _keep_claims(table: Table, plane: Plane, target: Plane, claims: frozenset[str]) -> Table:
    """Note the firer's speed and the target's stall, which hold for every other shot of the turn."""
    table = table.mark(plane, AT_SPEED) if "fast" in claims else table.unmark(plane, AT_SPEED)
    return table.mark(target, STALLED) if "stalled" in claims else table.unmark(target, STALLED)


def _follow_tailing(table: Table, plane: Plane, target: Plane, tailing: bool) -> Table:
    """Start or end the tail as this shot claims, so that the next shot can be filled in."""
    if not tailing:
        return table.unmark(plane, TAILING, target)
    return table if plane.marker(TAILING, target.number) else flying.start_tailing(table, plane, target)


def _fire_bk5(table: Table, plane: Plane, target: Plane, dice: Dice, aim: Aim, quote: Quote) -> Table:
    roll, hit = dice.test("to-hit", "To hit", quote)
    table = table.spend(plane, Weapon.BK5).announce(_shot_words(plane, "its BK5", target, quote, [roll]))
    if roll <= figure(table.charts, "bk5-jam")[0]:
        table = table.mark(plane, BK5_JAMMED).announce("The BK5 jams for good.")
    return damage.strike(table, target, plane, Blow(bomber_lost=True, chits=Chits())) if hit else table


def _fire_wgr21(table: Table, plane: Plane, target: Plane, dice: Dice, aim: Aim, quote: Quote) -> Table:
    totals = [dice.roll("to-hit", f"Rocket {number}", 2, quote) for number in range(1, aim.rockets + 1)]
    table = table.spend(plane, Weapon.WGR21, aim.rockets)
    table = table.announce(_shot_words(plane, f"{aim.rockets} Wgr21", target, quote, totals))
    if hits := sum(map(quote.met_by, totals)):
        pips = dice.roll("effect", "Rocket damage", hits)
        table = _land(table, plane, target, pips, rolls.wgr21_hit(table.charts, pips))
    unloaded = sheet.loaded(plane) and not sheet.loaded(table.plane(plane))
    return table.announce(f"{plane} is no longer Loaded.") if unloaded else table


def _fire_r4m(table: Table, plane: Plane, target: Plane, dice: Dice, aim: Aim, quote: Quote) -> Table:
    roll, hit = dice.test("to-hit", "To hit", quote)
    table = table.spend(plane, Weapon.R4M).announce(_shot_words(plane, "its R4M salvo", target, quote, [roll]))
    if not hit:
        return table
    effect = dice.roll("effect", "Rocket damage", 1)
    return _land(table, plane, target, effect, rolls.blow_at(table.charts["r4m-hit"], effect))


def _land(table: Table, plane: Plane, target: Plane, roll: int, blow: Blow) -> Table:
    return damage.strike(table.announce(f"Damage {roll}: {blow.words}{blow.source.mark}."), target, plane, blow)


def _shot_words(plane: Plane, what: str, target: Plane, quote: Quote, totals: list[int]) -> str:
    hits = sum(map(quote.met_by, totals))
    result = {0: "a miss", 1: "a hit"}.get(hits, f"{hits} hits")
    rolled = ", ".join(map(str, totals))
    return f"{plane} fires {what} at {target}. Needs {quote.needs}{quote.mark}, rolls {rolled}: {result}."
