"""The scores that follow from a plane's loss or its exit (rulings 23 and 24)."""

from companion.rules import loss, scoring
from companion.rules.charts import Figure
from companion.rules.pieces import Plane, Score, Status
from companion.rules.scoring import Earned
from companion.rules.sources import Source
from companion.rules.table import Table, kill_key
from companion.rules.topgun import edges
from companion.rules.topgun.sheet import GONE, LANDING
from companion.rules.topgun.special_rules import exit_bonuses_of

# Only a mission's ladders give VP for a kill.
_NO_VP = Figure(0, Source.PRINTED)


def earned(table: Table, plane: Plane) -> Earned:
    scores: dict[str, Score | None] = {score.key: score for score in _exit_bonuses(table, plane)}
    for bonus in exit_bonuses_of(table.terms):
        scores.setdefault(scoring.bonus_key(bonus, plane), None)
    scores[edges.return_key(plane)] = edges.damaged_return(table, plane) if _came_out(table, plane) else None
    scores[kill_key(plane)] = _kill(table, plane)
    return scores


def _kill(table: Table, victim: Plane) -> Score | None:
    fact = loss.of(table, victim)
    if fact is None or victim.hidden or not (fact.by or table.charts.on("any_loss")):
        return None
    vp, source = scoring.kill_points(table, victim, usual=_NO_VP)
    score = Score(kill_key(victim), loss.scoring_side(table, victim), 0, f"{victim} lost", vp, source=source)
    if not fact.by:
        return score
    points = table.charts["skill-points"]["kill"].whole("points") if table.charts.on("skill") else 0
    reason = f"{table.plane(fact.by)} downed {victim}"
    return score._replace(plane=fact.by, reason=reason, kills=1, skill_points=points)


def _exit_bonuses(table: Table, plane: Plane) -> list[Score]:
    gone = plane.marker(GONE)
    if gone is None or loss.of(table, plane):
        return []
    # A bonus goes by the plane as it crossed the edge, whatever became of it at the carrier.
    leaving = table.unmark(plane, GONE).update(plane, status=Status.FLYING)
    return edges.exit_bonuses(leaving, leaving.plane(plane), gone.text)


def _came_out(table: Table, plane: Plane) -> bool:
    """Whether it left the map, or lasted until the fight was over."""
    if loss.of(table, plane) or plane.status is Status.RESERVE:
        return False
    return plane.marker(GONE) is not None or table.phase == LANDING
