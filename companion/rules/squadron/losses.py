"""Damage, crashes and what they score."""

from companion.rules import fates, scoring
from companion.rules.charts import Figure
from companion.rules.pieces import Plane, Score, Status
from companion.rules.sources import Source
from companion.rules.squadron import sheet
from companion.rules.squadron.aircraft import GROUND_LEVEL, SHIP, counted, flies
from companion.rules.squadron.flight import Attitude
from companion.rules.squadron.sheet import CRASHED, DAMAGE, LAST_HIT, LEVEL, LOST, SHOT, STALLED
from companion.rules.table import Table, kill_key


def points(count: int) -> str:
    return counted(count, "point")


def damage(table: Table, victim: Plane, attacker: Plane, done: int) -> Table:
    if not done:
        return table
    table = table.spend(victim, DAMAGE, done).unmark(victim, LAST_HIT).mark(victim, LAST_HIT, attacker)
    if left := table.plane(victim).count(DAMAGE):
        return table.announce(f"{victim} has {points(left)} left.")
    return lose(table, victim, SHOT)


def lose(table: Table, victim: Plane, how: str) -> Table:
    """Destroy it and score the loss. A crash scores for the enemy, but for no pilot."""
    victim = table.plane(victim)
    attacker = next((table.plane(hit.target) for hit in victim.marked(LAST_HIT)), None)
    side = attacker.side if attacker else _only_enemy(table, victim)
    credited = attacker if how == SHOT else None
    what = "crashed" if how == CRASHED else _ending(victim)
    table = table.destroy(victim).mark(victim, LOST, text=how).unmark(victim, STALLED)
    if not side:
        return table.announce(f"{victim} {what}.")

    vp, source = scoring.kill_points(table, victim, usual_vp(victim))
    score = Score(
        key=kill_key(victim),
        side=side,
        plane=credited.number if credited else 0,
        reason=f"{victim} {what} by {credited}" if credited else f"{victim} {what}",
        vp=vp,
        kills=1 if credited and flies(victim.type) else 0,
        source=source,
    )
    return table.award(score).announce(f"{score.reason}: {vp} VP{source.mark} to {table.side_title(side)}.")


def usual_vp(victim: Plane) -> Figure:
    """What it scores in a mission with no ladder for its type: its damage rating, as chosen at set-up."""
    return Figure(victim.tracks[DAMAGE].capacity, Source.STAND_IN)


def _only_enemy(table: Table, plane: Plane) -> str:
    """The other side's key. Empty if there are more than two sides."""
    enemies = [side.key for side in table.sides if side.key != plane.side]
    return enemies[0] if len(enemies) == 1 else ""


def _ending(victim: Plane) -> str:
    if flies(victim.type) and sheet.level(victim) > GROUND_LEVEL:
        return "shot down"
    return "sunk" if victim.type.text("kind") == SHIP else "destroyed"


def follow_adjustments(table: Table) -> Table:
    """Make the rest of each sheet agree with its damage and status, whatever Adjust did to them."""
    for plane in table.planes:
        if plane.marker(LOST) and not plane.destroyed:
            table = _bring_back(table, plane)
        elif not plane.marker(LOST) and (plane.destroyed or not plane.count(DAMAGE)):
            table = lose(table, plane, SHOT)
        plane = table.plane(plane)
        if LEVEL in plane.tracks and (plane.status is Status.LANDED or not plane.count(LEVEL)):
            table = sheet.set_attitude(table, plane, Attitude(GROUND_LEVEL))
        table = fates.follow_damage(table, plane, sheet.damaged(plane))
    return scoring.close_up_ladders(table)


def _bring_back(table: Table, plane: Plane) -> Table:
    table = table.unmark(plane, LOST).unmark(plane, LAST_HIT).set_track(plane, DAMAGE, max(1, plane.count(DAMAGE)))
    crashed = plane.markers[LOST, 0].text == CRASHED
    return table.set_track(plane, LEVEL, max(GROUND_LEVEL + 1, plane.count(LEVEL))) if crashed else table
