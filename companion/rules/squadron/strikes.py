"""Bombs and torpedoes."""

from companion.rules import checks, conditions
from companion.rules.dice import Dice
from companion.rules.odds import Quote
from companion.rules.pieces import Plane, Shown
from companion.rules.refusals import Refusal
from companion.rules.squadron import losses, rolls, sheet, unwritten
from companion.rules.squadron.aircraft import GROUND_LEVEL, SHIP, counted
from companion.rules.squadron.flight import Flight, Pitch
from companion.rules.squadron.sheet import BOMBS, DAMAGE, FIRED, TORPEDO
from companion.rules.table import Table


def targets(table: Table, plane: Plane, store: str) -> list[Plane]:
    """The enemy's ships, for a torpedo. For bombs, all that it has at level 1, even an aircraft yet to take off."""
    if store == TORPEDO:
        return [enemy for enemy in table.enemies(plane) if enemy.type.text("kind") == SHIP]
    return [enemy for enemy in table.enemies(plane) if sheet.level(enemy) == GROUND_LEVEL]


def has_work(table: Table, plane: Plane, store: str) -> bool:
    return bool(plane.count(store) and targets(table, plane, store))


def may_bomb(table: Table, plane: Plane) -> bool:
    return sheet.may_attack(table, plane) and has_work(table, plane, BOMBS)


def may_launch(table: Table, plane: Plane) -> bool:
    return sheet.may_attack(table, plane) and has_work(table, plane, TORPEDO)


def run_levels(plane: Plane) -> range:
    """The levels at which the players may say that a run was made, where no order has told the app."""
    return range(GROUND_LEVEL + 1, plane.type.whole("ceiling") + 1)


def usual_level(table: Table, plane: Plane, diving: bool = False) -> int:
    """The level of a run unless the players say otherwise: the one on the sheet, less any dive yet to be counted."""
    level = sheet.level(plane)
    if diving and not unwritten.level_is_known(table, plane) and level > GROUND_LEVEL:
        return max(GROUND_LEVEL + 1, sheet.before_moving(table, plane).level - 1)
    return level


def _checked_level(table: Table, plane: Plane, level: int, diving: bool = False) -> int:
    """The level of the run. 0 stands for the usual one."""
    label = "The level after its move"
    if level == 0:
        return usual_level(table, plane, diving)
    if unwritten.level_is_known(table, plane):
        return checks.left_alone(label, level, sheet.level(plane))
    levels = run_levels(plane)
    return checks.whole_number(label, level, levels[0], levels[-1])


def _checked_target(table: Table, plane: Plane, store: str, target: int) -> Plane:
    """What a run is made on. Refuses a plane that cannot make one now."""
    sheet.check_may_attack(table, plane)
    checks.require(plane.count(store), f"{plane} carries no {store}.")
    checks.require(targets(table, plane, store), f"{plane} has no target for its {store}.")
    return checks.plane_among("The target", target, targets(table, plane, store))


def run_objection(table: Table, plane: Plane, store: str) -> str:
    """Why its move allows no run, or nothing. An order that was kept on paper is taken to allow one, if any could."""
    if flight := sheet.flight_of(table, plane):
        return _flight_objection(plane, flight, store)
    grounded = sheet.before_moving(table, plane).grounded
    return f"{plane} began the turn on the ground, and taking off is a climb." if grounded else ""


def order_objection(table: Table, plane: Plane, flight: Flight) -> str:
    """Why an order that is entered after a run cannot have been flown on it, or nothing."""
    if not unwritten.has_made_a_run(table, plane):
        return ""
    if flight.order.pitch in (Pitch.LEVEL, Pitch.DIVE) and flight.loop_at is None:
        if flight.end.level != sheet.level(plane):
            return f"{plane} ended its run at level {sheet.level(plane)}."
        if flight.order.turn and BOMBS in plane.tracks:
            return f"{plane} has made a bombing run, which is straight."
        return ""
    return f"{plane} has made a run at level {sheet.level(plane)}, which is a level move or a dive."


def _flight_objection(plane: Plane, flight: Flight, store: str) -> str:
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
    """`level` and `diving` are given only where no order or earlier run has told the app, and are then kept."""
    plane = table.plane(plane)
    victim = _checked_target(table, plane, BOMBS, target)
    cloud = checks.yes_or_no("In or through cloud", cloud)
    bombs = checks.whole_number("The bombs to drop", bombs, 1, plane.count(BOMBS))
    diving = checks.yes_or_no("Diving", diving)
    level = _checked_level(table, plane, level, diving)

    if order := sheet.order_of(plane, table.turn):
        diving = order.pitch is Pitch.DIVE
    elif unwritten.has_made_a_run(table, plane):
        diving = unwritten.dived_on_its_run(table, plane)
    quote = rolls.bomb(table.charts, level, diving, cloud)
    if quote.needs is None:
        raise Refusal(quote.reason)
    table = table.forbid(run_objection(table, plane, BOMBS))
    table = table.forbid("" if quote.chance else "No bomb can hit from there.")
    points = rolls.figure(table.charts, "strikes", "bomb-points").value
    table = unwritten.keep_run(table, plane, level, diving)
    table = table.spend(plane, BOMBS, bombs).announce(f"{plane} drops {counted(bombs, 'bomb')} on {victim}.")
    return _strike(table, plane, victim, dice, quote, count=bombs, points=points)


def launch_torpedo(table: Table, plane: Plane, dice: Dice, target: int, cloud: bool, level: int = 0) -> Table:
    """`level` is given only where no order has told the app, and is then kept."""
    plane = table.plane(plane)
    ship = _checked_target(table, plane, TORPEDO, target)
    cloud = checks.yes_or_no("In or through cloud", cloud)
    level = _checked_level(table, plane, level)

    table = table.forbid(run_objection(table, plane, TORPEDO))
    table = table.forbid(rolls.torpedo_objection(table.charts, level, cloud))
    table = unwritten.keep_run(table, plane, level, diving=False)
    table = table.spend(plane, TORPEDO).announce(f"{plane} launches a torpedo at {ship}.")
    return _strike(table, plane, ship, dice, rolls.torpedo(table.charts), count=1, points=plane.type.whole("torpedo"))


def _strike(table: Table, plane: Plane, target: Plane, dice: Dice, quote: Quote, count: int, points: int) -> Table:
    table = conditions.note_fire(table, plane)
    # The record also stops the order that this run relied on from being rewritten.
    table = table.write(plane, FIRED, {"mounts": sheet.fired(table, plane)}, Shown.OPEN)
    needs = f"{quote.needs}+{quote.mark}"
    if count == 1:
        roll, hit = dice.to_hit("strike", quote)
        how = f"cannot miss{quote.mark}" if quote.certain else f"needs {needs} and rolls {roll}"
        hits, result = int(hit), f"It {how}: a {'hit' if hit else 'miss'}."
    else:
        hits = dice.hits("strike", "Hits", count, quote.needs or 0, quote)
        result = f"They {f'cannot miss{quote.mark}' if quote.certain else f'need {needs}'}, and {hits} hit."
    table = table.announce(result)
    if target.type.text("kind") != SHIP:
        return losses.damage(table, target, plane, hits * points)
    done = 0
    for _ in range(hits):
        if done < target.count(DAMAGE):
            roll = dice.roll("ship-hit", "Dud or double", 1)
            by_this_hit = rolls.ship_damage(table.charts, points, roll)
            table = table.announce(f"Damage roll {roll}: {hit_words(points, by_this_hit)}.")
            done += by_this_hit
    return losses.damage(table, target, plane, done)


def hit_words(points: int, done: int) -> str:
    if not done:
        return "a dud"
    return f"{losses.points(done)}, doubled" if done == 2 * points else losses.points(done)
