"""Bombs and torpedoes."""

from companion.rules.dice import Dice
from companion.rules.odds import Quote
from companion.rules.pieces import Plane, Shown
from companion.rules.refusals import Refusal
from companion.rules.squadron import losses, rolls, sheet
from companion.rules.squadron.aircraft import GROUND_LEVEL, SHIP
from companion.rules.squadron.flight import Pitch
from companion.rules.squadron.sheet import BOMBS, DAMAGE, FIRED, TORPEDO
from companion.rules.table import Table


def targets(table: Table, plane: Plane, store: str) -> list[Plane]:
    """A bomb can hit whatever is at level 1, which includes an aircraft that has yet to take off."""
    if store == TORPEDO:
        return [enemy for enemy in table.enemies(plane) if enemy.type.text("kind") == SHIP]
    return [enemy for enemy in table.enemies(plane) if sheet.level(enemy) == GROUND_LEVEL]


def has_work(table: Table, plane: Plane, store: str) -> bool:
    return bool(plane.count(store) and targets(table, plane, store))


def may_bomb(table: Table, plane: Plane) -> bool:
    return sheet.may_attack(table, plane) and has_work(table, plane, BOMBS)


def may_launch(table: Table, plane: Plane) -> bool:
    return sheet.may_attack(table, plane) and has_work(table, plane, TORPEDO)


def run_objection(table: Table, plane: Plane, store: str) -> str:
    """Only an order that the app was told can be held against a run."""
    flight = sheet.flight_of(table, plane)
    if flight is None:
        return ""
    steady = flight.order.pitch in (Pitch.LEVEL, Pitch.DIVE) and flight.loop_at is None
    if store == TORPEDO:
        return "" if steady else f"A torpedo run is a level move or a dive, and {plane} flew {flight.order}."
    straight = steady and not flight.order.turn
    return "" if straight else f"A bombing run is straight, level or diving, and {plane} flew {flight.order}."


def drop_bombs(
    table: Table,
    plane: Plane,
    dice: Dice,
    target: int,
    cloud: bool,
    bombs: int = 1,
    level: int = 0,
    diving: bool = False,
) -> Table:
    """`level` and `diving` are given only where no order has told the app."""
    if order := sheet.order_of(plane, table.turn):
        diving = order.pitch is Pitch.DIVE
    quote = rolls.bomb(table.charts, level or sheet.level(plane), diving, cloud)
    if quote.needs is None:
        raise Refusal(quote.reason)
    table = table.forbid(run_objection(table, plane, BOMBS))
    table = table.forbid("" if quote.chance else "No bomb can hit from there.")
    points = rolls.figure(table.charts, "strikes", "bomb-points").value
    table = table.announce(f"{plane} drops {bombs} bomb{'s' * (bombs != 1)} on {table.plane(target)}.")
    return _strike(table.spend(plane, BOMBS, bombs), plane, table.plane(target), dice, quote, bombs, points)


def launch_torpedo(table: Table, plane: Plane, dice: Dice, target: int, cloud: bool, level: int = 0) -> Table:
    table = table.forbid(run_objection(table, plane, TORPEDO))
    table = table.forbid(rolls.torpedo_objection(table.charts, level or sheet.level(plane), cloud))
    table = table.spend(plane, TORPEDO).announce(f"{plane} launches a torpedo at {table.plane(target)}.")
    return _strike(table, plane, table.plane(target), dice, rolls.torpedo(table.charts), 1, plane.type.whole("torpedo"))


def _strike(table: Table, plane: Plane, target: Plane, dice: Dice, quote: Quote, count: int, points: int) -> Table:
    # The record also stops the order that this run relied on from being rewritten.
    table = table.write(plane, FIRED, {"mounts": sheet.fired(table, plane)}, Shown.OPEN)
    needs = f"{quote.needs}+{quote.mark}"
    if count == 1:
        roll, hit = dice.test("strike", "To hit", quote)
        hits, result = int(hit), f"It needs {needs} and rolls {roll}: a {'hit' if hit else 'miss'}."
    else:
        hits = dice.hits("strike", "Hits", count, quote.needs or 0, quote)
        result = f"They need {needs}, and {hits} hit."
    table = table.announce(result)
    if target.type.text("kind") != SHIP:
        return losses.damage(table, target, plane, hits * points)
    done = 0
    for _ in range(hits):
        if done < target.count(DAMAGE):
            roll = dice.roll("ship-hit", "Dud or double", 1)
            this = rolls.ship_damage(table.charts, points, roll)
            table, done = table.announce(f"Damage roll {roll}: {hit_words(points, this)}."), done + this
    return losses.damage(table, target, plane, done)


def hit_words(points: int, done: int) -> str:
    return "a dud" if not done else losses.points(done) + ", doubled" * (done == 2 * points)
