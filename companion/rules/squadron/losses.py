"""Damage, crashes and what they score."""

from companion.rules import fates, loss, scoring
from companion.rules.charts import Figure
from companion.rules.pieces import Plane, Score, Status
from companion.rules.scoring import Earned
from companion.rules.sources import Source
from companion.rules.squadron import sheet
from companion.rules.squadron.aircraft import GROUND_LEVEL, SHIP, counted, flies
from companion.rules.squadron.flight import Attitude
from companion.rules.squadron.sheet import CRASHED, DAMAGE, LAST_HIT, LEVEL, SHOT, STALLED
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


def last_attacker(table: Table, plane: Plane) -> Plane | None:
    return next((table.plane(hit.target) for hit in plane.marked(LAST_HIT)), None)


def lose(table: Table, victim: Plane, how: str) -> Table:
    """Destroy it and score the loss. A crash scores for the enemy, but for no pilot."""
    attacker = last_attacker(table, table.plane(victim))
    by = attacker.number if attacker and how == SHOT else 0
    table = loss.record(table, victim, how, by, attacker.side if attacker else "")
    table = scoring.recount(table.destroy(victim).unmark(victim, STALLED), victim)
    score = table.scores.get(kill_key(victim))
    # The table tells of a loss that scores VP.
    return table if score and score.vp else table.announce(f"{_in_words(table, table.plane(victim))}.")


def earned(table: Table, victim: Plane) -> Earned:
    """The score for its loss. Among three sides or more, one that nobody had a hand in has none."""
    fact, side = loss.of(table, victim), loss.scoring_side(table, victim)
    if fact is None or not side:
        return {kill_key(victim): None}
    vp, source = scoring.kill_points(table, victim, usual_vp(victim))
    score = Score(
        key=kill_key(victim),
        side=side,
        plane=fact.by,
        reason=_in_words(table, victim),
        vp=vp,
        kills=1 if fact.by and flies(victim.type) else 0,
        source=source,
    )
    return {score.key: score}


def usual_vp(victim: Plane) -> Figure:
    """What it scores in a mission with no ladder for its type: its damage rating, as chosen at set-up."""
    return Figure(victim.tracks[DAMAGE].capacity, Source.STAND_IN)


def _in_words(table: Table, victim: Plane) -> str:
    fact = loss.of(table, victim)
    assert fact is not None
    if fact.how == CRASHED:
        return f"{victim} crashed"
    return f"{victim} {_ending(victim)}" + (f" by {table.plane(fact.by)}" if fact.by else "")


def _ending(victim: Plane) -> str:
    if flies(victim.type) and sheet.level(victim) > GROUND_LEVEL:
        return "shot down"
    return "sunk" if victim.type.text("kind") == SHIP else "destroyed"


def keep_on_the_ground(table: Table, plane: Plane) -> Table:
    """Put an aircraft that has landed, or has been given no level at all, at level 1 and upright."""
    if LEVEL in plane.tracks and (plane.status is Status.LANDED or not plane.count(LEVEL)):
        return sheet.set_attitude(table, plane, Attitude(GROUND_LEVEL))
    return table


def follow_adjustments(table: Table) -> Table:
    """Make the rest of each sheet agree with its damage and status, whatever has changed them."""
    table = table.rulebook.adjuster.catch_up(table)
    for plane in table.planes:
        table = fates.follow_damage(keep_on_the_ground(table, plane), plane, sheet.damaged(plane))
    return table
