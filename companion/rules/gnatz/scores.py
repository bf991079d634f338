"""The score that follows from a jet's loss."""

from companion.rules import loss, scoring
from companion.rules.charts import Figure
from companion.rules.pieces import Plane, Score
from companion.rules.scoring import Earned
from companion.rules.sources import Source
from companion.rules.table import Table, kill_key

# For a jet whose type has no ladder in the mission.
KILL_VP = Figure(1, Source.STAND_IN)


def earned(table: Table, plane: Plane) -> Earned:
    return {kill_key(plane): _kill(table, plane)}


def _kill(table: Table, victim: Plane) -> Score | None:
    fact, side = loss.of(table, victim), _scoring_side(table, victim)
    if fact is None or not side:
        return None
    vp, source = scoring.kill_points(table, victim, usual=KILL_VP)
    score = Score(key=kill_key(victim), side=side, plane=0, reason=f"{victim} went down", vp=vp, source=source)
    if not fact.by:
        return score
    return score._replace(plane=fact.by, reason=f"{table.plane(fact.by)} shot down {victim}", kills=1)


def _scoring_side(table: Table, victim: Plane) -> str:
    """The side that downed it, or else its only enemy. A game stored by release 0.1.0 may also list empty sides."""
    enemies = {plane.side for plane in table.planes} - {victim.side}
    return loss.scoring_side(table, victim) or (enemies.pop() if len(enemies) == 1 else "")
