"""Hits, thresholds, losses and wrecked cars (rulings 10, 15 and 16)."""

from typing import NamedTuple

from companion.rules import checks, fates, loss, outcomes, scoring
from companion.rules.dice import Dice
from companion.rules.jetcopter import cargo, gunnery, scores, sheet
from companion.rules.jetcopter.charts import signed
from companion.rules.jetcopter.gunnery import CARGO, GROUND, NOE, Hit
from companion.rules.jetcopter.sheet import CRITICAL, DRIVER_DIED, LAST_HIT, OWED, POINTS, TOUCHDOWN, UNLISTED
from companion.rules.odds import Modifier
from companion.rules.pieces import Fate, Plane, Score, Side, Status
from companion.rules.sources import Source
from companion.rules.table import Table


class Attacker(NamedTuple):
    """Who gets the credit. An unlisted shooter has a side but no number."""

    side: str
    plane: int = 0

    @classmethod
    def of(cls, plane: Plane) -> "Attacker":
        return cls(plane.side, plane.number)


def _roll(dice: Dice, damage: Modifier, armour: int, source: Source) -> tuple[Hit, str]:
    working = f"{signed(damage)} against armour {armour}{source.mark}"
    roll = dice.roll("damage", f"Damage, {working}", 1)
    return gunnery.hit(roll, damage.value, armour), f"Damage {roll} {working}"


def hit_unlisted(table: Table, dice: Dice, face: str, damage: Modifier, armour: int) -> Table:
    hit, working = _roll(dice, damage, armour, Source.PRINTED)
    critical = ", and a critical" if hit.critical else ""
    return table.announce(f"{working} on the {face}: mark {hit.points} off its own sheet{critical}.")


def hit_listed(table: Table, plane: Plane, dice: Dice, face: str, damage: Modifier, by: Attacker | None) -> Table:
    if face == CARGO:
        return hit_cargo(table, plane, dice, damage, by)
    armour = plane.tracks[sheet.armour_track(face)]
    hit, working = _roll(dice, damage, armour.value, armour.source)
    points = "1 point" if hit.points == 1 else f"{hit.points or 'no'} points"
    table = table.announce(f"{working} on the {face}: {points}.")
    if hit.points or hit.critical:
        table = credit(table, plane, by)
    table = _wear(table, table.plane(plane), hit.points)
    if not hit.critical or table.plane(plane).destroyed:
        return table
    return table.mark(plane, CRITICAL, value=criticals_owed(plane) + 1).announce(f"A critical hit on {plane}.")


def criticals_owed(plane: Plane) -> int:
    return sum(marker.value for marker in plane.marked(CRITICAL))


def credit(table: Table, plane: Plane, by: Attacker | None) -> Table:
    """Note the enemy that last hurt it, who scores if it is lost."""
    return table.mark(plane, LAST_HIT, value=by.plane, text=by.side) if by and by.side != plane.side else table


def last_attacker(plane: Plane) -> Attacker | None:
    marker = plane.marker(LAST_HIT)
    return Attacker(marker.text, marker.value) if marker else None


def _wear(table: Table, plane: Plane, points: int) -> Table:
    if not points:
        return table
    table = table.spend(plane, POINTS, points)
    worn = table.plane(plane)
    if not worn.count(POINTS):
        return lose(table, worn)
    table = table.announce(f"{plane} is down to {worn.count(POINTS)}.")
    passed = sheet.thresholds_passed(worn)
    if passed == sheet.thresholds_passed(plane):
        return table
    losses = ", ".join(
        f"{cost.label.lower()} {signed(cost)}" for cost in gunnery.threshold_losses(passed, table.charts)
    )
    thresholds = "a damage threshold" if passed == 1 else f"{passed} damage thresholds"
    return table.announce(f"It has fallen below {thresholds}, and now flies with {losses}.")


def hit_cargo(table: Table, plane: Plane, dice: Dice, damage: Modifier, by: Attacker | None) -> Table:
    load = sheet.cargo_of(table, plane)
    assert load is not None
    hit, working = _roll(dice, damage, load.whole("armour"), load.source("armour"))
    table = table.spend(plane, CARGO, hit.points)
    if left := table.plane(plane).count(CARGO):
        critical = ", and takes a critical as a car does" if hit.critical and load.flag("vehicle") else ""
        return table.announce(f"{working}: the cargo of {plane} has {left} left{critical}.")
    table = table.announce(f"{working}: the cargo of {plane} is wrecked.")
    if by is None or by.side == plane.side:
        return table
    return scoring.recount(cargo.note_gone(table, plane, by.side, by.plane), plane)


def sides_to_credit(table: Table) -> list[Side]:
    """The sides for which this seat may score a wrecked car: its own, or any if it is the host."""
    return [side for side in table.sides if table.me is None or table.me.host or side.key == table.me.side]


def wreck_car(table: Table, dice: Dice, side: str, by: int = 0) -> Table:
    """Score a car for a side. `by` is the jetcopter that wrecked it, or 0 for another car."""
    side = checks.one_of("The side that wrecked it", side, [each.key for each in sides_to_credit(table)])
    wreckers = [UNLISTED, *(plane.number for plane in table.planes_of(side))]
    by = checks.one_of("The number of the jetcopter that wrecked it", by, wreckers)
    return table.award(scores.next_car(table, side, by))


def cars_to_take_back(table: Table) -> list[Score]:
    sides = [side.key for side in sides_to_credit(table)]
    return [score for score in scores.cars_wrecked(table) if score.side in sides]


def take_back_car(table: Table, dice: Dice, car: str) -> Table:
    """Withdraw a car that was scored by mistake. `car` is the key of its score."""
    car = checks.one_of("The car", car, [score.key for score in cars_to_take_back(table)])
    return outcomes.judge_again(table, table.withdraw(car))


def lose(table: Table, plane: Plane) -> Table:
    """Take a jetcopter out of the game, to the credit of the enemy that last hurt it."""
    plane = table.plane(plane)
    by = last_attacker(plane) or Attacker("")
    table = loss.record(destroy(table, plane), plane, by=by.plane, side=by.side)
    return scoring.recount(table.announce(f"{plane} is destroyed."), plane)


def destroy(table: Table, plane: Plane) -> Table:
    """Set the status and the fate of a wreck, noting a driver who was dead already, in case it is brought back."""
    if plane.fate is Fate.KILLED and not plane.destroyed:
        table = table.mark(plane, DRIVER_DIED)
    return _owe_nothing(table.destroy(plane), plane)


def _owe_nothing(table: Table, plane: Plane) -> Table:
    for kind in OWED:
        table = table.unmark(plane, kind)
    return table


def settle(table: Table) -> Table:
    """Make each sheet agree with itself, whatever was done to it."""
    table = table.rulebook.adjuster.catch_up(table)
    for plane in table.planes:
        table = follow_sheet(table, plane)
        if plane.count(CARGO) and not plane.destroyed:
            table = table.withdraw(scores.cargo_key(plane))
    return table


def follow_sheet(table: Table, plane: Plane) -> Table:
    """Bring a jetcopter's altitude, debts, fate and cargo into step with its status and its boxes."""
    for step in (_follow_status, _follow_fate, cargo.follow):
        table = step(table, table.plane(plane))
    return table


def _follow_status(table: Table, plane: Plane) -> Table:
    grounded = sheet.altitude(plane) == GROUND
    if plane.flying and grounded:
        return sheet.put_at(table, plane, NOE, sheet.speed(plane)).unmark(plane, TOUCHDOWN)
    if plane.status is Status.LANDED and not grounded:
        return sheet.put_at(table, plane, GROUND, 0)
    if not sheet.on_table(table, plane) and sheet.owes(plane):
        return _owe_nothing(table, plane)
    return table


def _follow_fate(table: Table, plane: Plane) -> Table:
    return fates.follow_damage(table, plane, sheet.damaged(plane))
