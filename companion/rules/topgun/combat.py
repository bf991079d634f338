"""Firing in play (rulings 15, 17 and 18).

A scorekeeper fires in one step. With own phones Off the Flight Deck, shots and decoys are written in secret, shown
together, and only then rolled, so that neither side can choose knowing the other's choice.
"""

from dataclasses import asdict, replace
from typing import Any

from companion.rules import checks, conditions
from companion.rules.dice import Dice
from companion.rules.odds import Quote
from companion.rules.pieces import Plane, Shown
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rules.topgun import gunnery, losses, radar, rolls, sheet
from companion.rules.topgun.aim import Aim as Aim
from companion.rules.topgun.aim import checked, on_radar, radar_objection
from companion.rules.topgun.aim import targets as targets
from companion.rules.topgun.aim import weapons as weapons
from companion.rules.topgun.gunnery import Shot, Weapon
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import where
from companion.rules.topgun.sheet import COMBAT, DECLARE, DECOYS, FLY, LOCK, OPENED_FIRE, SHAKEN, SHOT, TRACKING
from companion.rules.topgun.special_rules import HoldFire

DECOY_CHOICES = {"none": (), "chaff": ("chaff",), "flares": ("flares",), "both": ("chaff", "flares")}
DECOY_WORDS = {"none": "nothing", "chaff": "chaff", "flares": "a flare", "both": "chaff and a flare"}


def _has_shot(table: Table, plane: Plane) -> bool:
    enemies = (other for other in table.planes if other.side != plane.side)
    return sheet.fighting(table, plane) and any(sheet.fighting(table, enemy) for enemy in enemies)


def may_fire(table: Table, plane: Plane) -> bool:
    declares = sheet.on_deck(table) and table.on_phone(plane)
    return (
        table.phase in (FLY, COMBAT) and not declares and not plane.record(SHOT, table.turn) and _has_shot(table, plane)
    )


def may_declare(table: Table, plane: Plane) -> bool:
    shot = plane.record(SHOT, table.turn)
    fired = shot is not None and shot.shown is Shown.OPEN
    return table.phase == DECLARE and table.on_phone(plane) and not fired and _has_shot(table, plane)


def orders_to_hold_fire(table: Table) -> list[HoldFire]:
    return [order for order in table.terms.rules_of(HoldFire) if order.stands(table)]


def order_to_hold_fire(table: Table, plane: Plane) -> HoldFire | None:
    return next((order for order in orders_to_hold_fire(table) if order.side == plane.side), None)


def holding_fire(table: Table) -> bool:
    return bool(orders_to_hold_fire(table))


def weapon_objection(table: Table, plane: Plane, weapon: Weapon, target: int) -> str:
    """Why the weapon may not be fired, or nothing. `target` is 0 while none is chosen, or if it has no card."""
    if weapon is Weapon.GUN:
        return ""
    if not plane.count(weapon):
        return "None left."
    if radar.gained_lock(table, plane):
        return "No missile in the turn of a new lock."
    unlocked = not plane.marker(LOCK, target) if target else not plane.marked(LOCK)
    return "Needs a lock-on." if weapon is Weapon.RG and unlocked else ""


def dropped(plane: Plane, turn: int) -> tuple[str, ...]:
    record = plane.record(DECOYS, turn)
    return DECOY_CHOICES[record.data["choice"]] if record and record.shown is Shown.OPEN else ()


def quote_for(table: Table, plane: Plane, aim: Aim, decoy: bool = False) -> Quote:
    if sheet.school(table) is School.FLIGHT:
        return rolls.plain_roll(table.charts, "school")
    if aim.blocked:
        return Quote.forbidden("Terrain blocks the line of fire.")
    weapon, arc = Weapon(aim.weapon), table.charts["firing-arc"]
    base, source = arc[aim.hex].figures[weapon.chart] if aim.hex in arc else (aim.hex, Source.PRINTED)
    target_skill = table.plane(aim.target).count("skill") if aim.target else 0
    shot = Shot(
        weapon=weapon,
        base=int(base),
        base_source=source,
        angle=aim.angle,
        angle_source=_angle_source(table, plane, aim),
        skill=plane.count("skill"),
        target_skill=target_skill,
        turns_in_arc=aim.turns_in_arc,
        afterburner=aim.afterburner,
        decoy=decoy,
        pitch=aim.pitch,
        target_level=aim.target_level,
    )
    return gunnery.to_hit(shot, table.charts)


def _angle_source(table: Table, plane: Plane, aim: Aim) -> Source:
    """An angle that the radar gave is as good as its chart. One that the players read is a printed value."""
    seen = where.sight_of(table, plane, table.plane(aim.target)) if aim.target else None
    return seen.angle.source if seen and seen.angle.value == aim.angle else Source.PRINTED


def hopeless(quote: Quote) -> str:
    return "" if quote.chance else quote.reason or f"The shot needs {quote.needs}, and cannot hit."


def objection(table: Table, plane: Plane, aim: Aim) -> str:
    """Why the rules forbid the shot, or nothing."""
    order = order_to_hold_fire(table, plane)
    # A declared shot may stand ready as an answer: it lapses unless the enemy fires.
    if order and table.phase != DECLARE:
        return f"{order.who} may not fire until they are fired on."
    if reason := weapon_objection(table, plane, Weapon(aim.weapon), aim.target):
        return f"{Weapon(aim.weapon).label}: {reason}"
    return radar_objection(table, plane, aim) or hopeless(quote_for(table, plane, aim)) or _shaken(table, plane, aim)


def _shaken(table: Table, plane: Plane, aim: Aim) -> str:
    """A spin would stop the shot, so with the radar a roll for control comes first. A declaration can wait for it."""
    if not where.tracked(table) or table.phase == DECLARE:
        return ""
    shaken = [each for each in (plane, table.plane(aim.target)) if each.marker(SHAKEN) and each.flying]
    return f"{shaken[0]} must roll for control first." if shaken else ""


def fire(table: Table, plane: Plane, dice: Dice, decoys: str = "none", **choices: Any) -> Table:
    """Fire and roll in one step. `choices` are an Aim's fields, and `decoys` what a target with no phone dropped."""
    plane = table.plane(plane)
    checks.require(not plane.record(SHOT, table.turn), f"{plane} has had its shot this turn.")
    checks.require(may_fire(table, plane), f"{plane} cannot fire just now.")
    aim = checked(table, plane, choices)
    _check_decoys(table, aim, decoys)
    table = _launch(table.forbid(objection(table, plane, aim)), plane, aim)
    return _roll(_show_answers(table), table.plane(plane), dice, aim, decoys)


def declare(table: Table, plane: Plane, dice: Dice, **choices: Any) -> Table:
    checks.require(may_declare(table, plane), f"{plane} cannot declare a shot just now.")
    aim = checked(table, plane, choices)
    overruled = objection(table, plane, aim)
    table = table.forbid(overruled, secret_of=plane)
    table = table.write(plane, SHOT, {**asdict(aim), "overruled": overruled}, Shown.SECRET)
    return table.whisper(plane, f"{plane} will fire at {table.plane(aim.target)}: {Weapon(aim.weapon).label}.")


def may_hold_fire(table: Table, plane: Plane) -> bool:
    return table.phase == DECLARE and aim_of(table, plane) is not None


def hold_fire(table: Table, plane: Plane, dice: Dice) -> Table:
    checks.require(may_hold_fire(table, plane), f"{plane} has no declared shot to take back.")
    return table.erase(plane, SHOT).whisper(plane, f"{plane} will not fire.")


def aim_of(table: Table, plane: Plane) -> Aim | None:
    """This turn's shot, if it has yet to be rolled."""
    record = plane.record(SHOT, table.turn)
    # The host may have put the target back into hiding.
    if record is None or record.data.get("rolled") or not table.find_plane(record.data["target"]):
        return None
    return Aim(**{name: value for name, value in record.data.items() if name != "overruled"})


def _launch(table: Table, plane: Plane, aim: Aim) -> Table:
    """Spend the round, and remember what the shot proves about the arcs."""
    table = table.write(plane, SHOT, asdict(aim), Shown.OPEN).spend(plane, aim.weapon)
    table = conditions.note_fire(table, plane)
    if aim.weapon == Weapon.GUN and sheet.on_deck(table):
        table = table.mark(plane, TRACKING, aim.target, table.turn, since=table.turn - aim.turns_in_arc + 1)
    elif lock := plane.marker(LOCK, aim.target):
        table = radar.confirm(table, plane, lock)
    return table


def must_roll(table: Table, plane: Plane) -> bool:
    aim = aim_of(table, plane) if table.phase == COMBAT else None
    if aim is None or _is_secret(table, plane):
        return False
    # A correction can show that the firer was down before this turn.
    return table.plane(aim.target).flying and (not plane.destroyed or sheet.just_shot_down(table, plane))


def _is_secret(table: Table, plane: Plane) -> bool:
    record = plane.record(SHOT, table.turn)
    return record is not None and record.shown is Shown.SECRET


def roll_shot(table: Table, plane: Plane, dice: Dice, decoys: str = "none") -> Table:
    checks.require(must_roll(table, plane), f"{plane} has no shot to roll.")
    aim = aim_of(table, plane)
    assert aim is not None
    _check_decoys(table, aim, decoys)
    return _roll(table, plane, dice, aim, decoys)


def decoys_against(table: Table, weapon: Weapon, target: Plane) -> list[str]:
    """What the firer may report that the target dropped: "none" alone, unless the app has yet to be told."""
    return decoy_choices(target) if weapon.decoy and may_drop_decoys(table, target) else ["none"]


def _check_decoys(table: Table, aim: Aim, decoys: str) -> None:
    open_now = decoys_against(table, Weapon(aim.weapon), table.plane(aim.target))
    checks.one_of("What the target dropped", decoys, open_now)


def _roll(table: Table, plane: Plane, dice: Dice, aim: Aim, decoys: str) -> Table:
    weapon, target = Weapon(aim.weapon), table.plane(aim.target)
    table = table.write(plane, SHOT, {**asdict(aim), "rolled": True}, Shown.OPEN)
    if decoys != "none":
        table = _drop(table, target, decoys)
    in_school = sheet.school(table) is School.FLIGHT
    shot = f"{plane} fires at {target}" + ("" if in_school else f" ({weapon.label})")
    if target.destroyed:
        return table.announce(f"{shot}, which is already going down.")
    quote = quote_for(table, plane, aim, weapon.decoy in dropped(table.plane(target), table.turn))
    if quote.needs is None:
        # The players forced a shot that is blocked or out of the arc, so it is rolled as if it were neither.
        quote = quote_for(table, plane, replace(aim, blocked=False, pitch="level", target_level=0))
    roll, hit = dice.to_hit("to-hit", quote)
    if where.tracked(table):
        # For the debrief's replay.
        table = table.write(plane, SHOT, {**asdict(aim), "rolled": True, "hit": hit}, Shown.OPEN)
    table = table.announce(f"{shot}: {roll_in_words(quote, roll)}. {'Hit' if hit else 'Miss'}.")
    return losses.take_hit(table, target, dice, "school" if in_school else weapon.chart, plane) if hit else table


def roll_in_words(quote: Quote, roll: int) -> str:
    return f"cannot miss{quote.mark}" if quote.certain else f"needs {quote.needs}{quote.mark}, rolls {roll}"


def decoy_choices(plane: Plane) -> list[str]:
    return [choice for choice, kinds in DECOY_CHOICES.items() if all(plane.count(kind) for kind in kinds)]


def may_commit_decoys(table: Table, plane: Plane) -> bool:
    in_time = table.phase == DECLARE and table.on_phone(plane)
    return in_time and sheet.in_control(table, plane) and len(decoy_choices(plane)) > 1


def may_drop_decoys(table: Table, plane: Plane) -> bool:
    """Whether the app has yet to be told what a plane without a phone dropped."""
    in_time = table.phase in (FLY, COMBAT) and not table.on_phone(plane) and not plane.record(DECOYS, table.turn)
    return in_time and sheet.fighting(table, plane) and len(decoy_choices(plane)) > 1


def commit_decoys(table: Table, plane: Plane, dice: Dice, decoys: str) -> Table:
    """Write the choice in secret. Nothing leaves the tracks yet, or the count would give it away."""
    checks.require(may_commit_decoys(table, plane), f"{plane} cannot choose decoys just now.")
    if checks.one_of("The decoys", decoys, decoy_choices(plane)) == "none":
        table = table.erase(plane, DECOYS)
    else:
        table = table.write(plane, DECOYS, {"choice": decoys}, Shown.SECRET)
    return table.whisper(plane, f"{plane} will drop {DECOY_WORDS[decoys]}.")


def drop_decoys(table: Table, plane: Plane, dice: Dice, decoys: str) -> Table:
    checks.require(may_drop_decoys(table, plane), f"{plane} cannot drop decoys just now.")
    return _drop(table, plane, checks.one_of("The decoys", decoys, decoy_choices(plane)))


def _drop(table: Table, plane: Plane, decoys: str) -> Table:
    table = table.write(plane, DECOYS, {"choice": decoys}, Shown.OPEN)
    for kind in DECOY_CHOICES[decoys]:
        table = table.spend(plane, kind)
    return table.announce(f"{plane} drops {DECOY_WORDS[decoys]}.")


def reveal_declarations(table: Table) -> Table:
    for plane in table.planes:
        if (record := plane.record(DECOYS, table.turn)) and record.shown is Shown.SECRET:
            table = _drop(table, plane, record.data["choice"])
    for plane in _in_order_of_showing(table):
        if (aim := aim_of(table, plane)) and _is_secret(table, plane):
            table = _reveal_shot(table, plane, aim)
    # That nobody dropped anything is a secret too.
    return table.told_secret()


def standing_ready(table: Table, plane: Plane) -> Aim | None:
    """A declared shot that is still held back, to answer an enemy on paper who may yet fire this turn."""
    return aim_of(table, plane) if table.phase == COMBAT and _is_secret(table, plane) else None


def _show_answers(table: Table) -> Table:
    """Let go the shots that stood ready, once their side need no longer hold its fire."""
    for plane in table.planes:
        if (aim := standing_ready(table, plane)) and not order_to_hold_fire(table, plane):
            table = _reveal_shot(table, plane, aim).told_secret()
    return table


def let_answers_lapse(table: Table) -> Table:
    """At the end of the turn, drop the shots that stood ready in vain."""
    for plane in table.planes:
        if standing_ready(table, plane) and (order := order_to_hold_fire(table, plane)):
            table = _lapse(table, plane, order)
    return table


def _lapse(table: Table, plane: Plane, order: HoldFire) -> Table:
    return table.erase(plane, SHOT).whisper(plane, f"No {order.enemy} fired, so {plane} holds its fire.")


def _in_order_of_showing(table: Table) -> list[Plane]:
    """The planes, with any side that holds its fire last, so that it can answer. Otherwise the first side is."""
    last = [order.side for order in table.terms.rules_of(HoldFire)] or [table.sides[0].key]
    return sorted(table.planes, key=lambda plane: plane.side in last)


def _reveal_shot(table: Table, plane: Plane, aim: Aim) -> Table:
    target, overruled = table.plane(aim.target), _overruled(table, plane)
    if order := order_to_hold_fire(table, plane):
        on_paper = any(not table.on_phone(enemy) for enemy in sheet.quarry(table, plane))
        return table if on_paper else _lapse(table, plane, order)
    if not overruled:
        now = _as_it_stands(table, plane, aim)
        if now is None or weapon_objection(table, plane, Weapon(aim.weapon), aim.target) or _shaken(table, plane, aim):
            return _lose_shot(table, plane, aim)
        aim = now
    if not (sheet.fighting(table, plane) and sheet.in_control(table, target)):
        return _lose_shot(table, plane, aim)
    table = table.announce(f"{plane} declares {Weapon(aim.weapon).shot} at {target}.")
    if not overruled:
        return _launch(table, plane, aim)
    table = _launch(table.announce(f"Overruled: {overruled}"), plane, aim)
    if where.tracked(table):
        # The players' word outlasts a correction.
        table = table.write(plane, SHOT, {**asdict(aim), "overruled": overruled}, Shown.OPEN)
    return table


def aim_again(table: Table) -> Table:
    """Bring each shot that is shown, but not yet rolled, into line with places that have been corrected."""
    for plane in table.planes:
        shown = aim_of(table, plane) if must_roll(table, plane) else None
        if shown is None or _overruled(table, plane):
            continue
        if aim := _as_it_stands(table, plane, shown):
            table = table.write(plane, SHOT, asdict(aim), Shown.OPEN)
        else:
            table = _lose_shot(_take_back(table, plane, shown), plane, shown)
    return table


def _overruled(table: Table, plane: Plane) -> str:
    """The objection to this turn's shot that the players overruled, or nothing."""
    return str(plane.records[table.turn, SHOT].data.get("overruled", ""))


def _as_it_stands(table: Table, plane: Plane, aim: Aim) -> Aim | None:
    """A shot chosen earlier, by places and locks that may have been corrected since. None if they now rule it out."""
    if aim.weapon == Weapon.RG and not plane.marker(LOCK, aim.target):
        return None
    if not where.tracked(table):
        return aim
    now = on_radar(table, plane, table.plane(aim.target), Weapon(aim.weapon))
    if now is None or radar_objection(table, plane, now) or hopeless(quote_for(table, plane, now)):
        return None
    return now


def _lose_shot(table: Table, plane: Plane, aim: Aim) -> Table:
    return table.erase(plane, SHOT).announce(f"{plane} no longer has its shot at {table.plane(aim.target)}.")


def _take_back(table: Table, plane: Plane, aim: Aim) -> Table:
    if (first_shot := plane.marker(OPENED_FIRE)) and first_shot.since == table.turn:
        table = table.unmark(plane, OPENED_FIRE)
    if aim.weapon in plane.tracks:
        table = table.set_track(plane, aim.weapon, min(plane.count(aim.weapon) + 1, plane.tracks[aim.weapon].capacity))
    return table
