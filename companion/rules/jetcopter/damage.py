"""Hits, thresholds, losses and their score (rulings 10, 15 and 16)."""

from typing import NamedTuple

from companion.rules import checks, fates, scoring
from companion.rules.dice import Dice
from companion.rules.jetcopter import gunnery, sheet
from companion.rules.jetcopter.charts import signed
from companion.rules.jetcopter.gunnery import CARGO, GROUND, NOE, Hit
from companion.rules.jetcopter.sheet import CRITICAL, LAST_HIT, LOST, OWED, POINTS, TOUCHDOWN, UNLISTED
from companion.rules.odds import Modifier
from companion.rules.pieces import Plane, Score, Side, Status
from companion.rules.sources import Source
from companion.rules.table import Table, kill_key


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
        f"{loss.label.lower()} {signed(loss)}" for loss in gunnery.threshold_losses(passed, table.charts)
    )
    thresholds = "1 threshold" if passed == 1 else f"{passed} thresholds"
    return table.announce(f"Below {thresholds} in all: {losses}.")


def hit_cargo(table: Table, plane: Plane, dice: Dice, damage: Modifier, by: Attacker | None) -> Table:
    load = sheet.cargo_of(table, plane)
    assert load is not None
    hit, working = _roll(dice, damage, load.whole("armour"), load.source("armour"))
    table = table.spend(plane, CARGO, hit.points)
    if left := table.plane(plane).count(CARGO):
        critical = ", and takes a critical as a car does" if hit.critical and load.flag("vehicle") else ""
        return table.announce(f"{working}: the cargo of {plane} has {left} left{critical}.")
    table = table.announce(f"{working}: the cargo of {plane} is wrecked.")
    if not (load.flag("vehicle") and by and by.side != plane.side):
        return table
    return _score_car(table, _cargo_key(plane), by, f"{load.title} wrecked under {plane}")


def _cargo_key(plane: Plane) -> str:
    return f"cargo {plane.number}"


def sides_to_credit(table: Table) -> list[Side]:
    """The sides for which this seat may score a wrecked car: its own, or any if it is the host."""
    return [side for side in table.sides if table.me is None or table.me.host or side.key == table.me.side]


def wreck_car(table: Table, dice: Dice, side: str, by: int = 0) -> Table:
    """Score a car for a side. `by` is the jetcopter that wrecked it, or 0 for another car."""
    side = checks.one_of("The side that wrecked it", side, [each.key for each in sides_to_credit(table)])
    wreckers = [UNLISTED, *(plane.number for plane in table.planes_of(side))]
    by = checks.one_of("The number of the jetcopter that wrecked it", by, wreckers)
    order = max((score.order for score in table.scores.values()), default=0)
    reason = f"{table.plane(by)} wrecked a car" if by else "A car wrecked"
    return _score_car(table.announce(f"{reason}."), f"car {order}", Attacker(side, by), reason)


def _score_car(table: Table, key: str, by: Attacker, reason: str) -> Table:
    row = table.charts["scoring"]["car"]
    score = Score(key=key, side=by.side, plane=by.plane, reason=reason, vp=row.whole("vp"), source=row.source())
    return _award(table, score)


def _award(table: Table, score: Score) -> Table:
    return table.award(score).announce(f"{score.vp} VP{score.source.mark} for {table.side_title(score.side)}.")


def lose(table: Table, plane: Plane) -> Table:
    """Take a jetcopter out of the game. With nobody to credit it scores only if there is just one other side."""
    table = _owe_nothing(table.destroy(plane).mark(plane, LOST), plane).announce(f"{plane} is destroyed.")
    others = [Attacker(side.key) for side in sheet.enemy_sides(table, plane)]
    by = last_attacker(table.plane(plane)) or (others[0] if len(others) == 1 else None)
    if by is None:
        return table
    reason = f"{table.plane(by.plane)} downed {plane}" if by.plane else f"{plane} destroyed"
    vp, source = scoring.kill_points(table, plane, usual=plane.type.figures["vp"])
    score = Score(
        key=kill_key(plane),
        side=by.side,
        plane=by.plane,
        reason=reason,
        vp=vp,
        kills=1 if by.plane else 0,
        source=source,
    )
    return _award(table, score)


def _owe_nothing(table: Table, plane: Plane) -> Table:
    for kind in OWED:
        table = table.unmark(plane, kind)
    return table


def settle(table: Table) -> Table:
    """Make each sheet agree with itself, whatever Adjust did to it."""
    for plane in table.planes:
        for step in (_follow_loss, _follow_status, _follow_fate):
            table = step(table, table.plane(plane))
        if plane.count(CARGO) and _cargo_key(plane) in table.scores:
            table = table.withdraw(_cargo_key(plane))
    return scoring.close_up_ladders(table)


def _follow_loss(table: Table, plane: Plane) -> Table:
    if plane.marker(LOST) and not plane.destroyed:
        return table.unmark(plane, LOST).set_track(plane, POINTS, max(1, plane.count(POINTS)))
    if not plane.marker(LOST) and (plane.destroyed or not plane.count(POINTS)):
        return lose(table, plane)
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
