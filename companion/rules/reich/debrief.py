"""What follows from the facts of a game: each plane's scores, the verdict, and the word for each pilot's fate."""

from companion.rules import fates, loss, outcomes, scoring, turns
from companion.rules.outcomes import Verdict
from companion.rules.pieces import Fate, Plane, Score
from companion.rules.reich import sheet, sturmbock
from companion.rules.reich.aircraft import is_bomber
from companion.rules.reich.sheet import CRASHED, ESCAPE, FORCED_LANDING
from companion.rules.scoring import Earned
from companion.rules.table import Table, kill_key


def earned(table: Table, plane: Plane) -> Earned:
    forfeit = sturmbock.forfeit(table, plane) if sturmbock.is_sentenced(table, plane) else None
    return {kill_key(plane): _loss_score(table, plane), sturmbock.forfeit_key(plane): forfeit}


def _loss_score(table: Table, victim: Plane) -> Score | None:
    """The score for the side that brought the plane down, or else for its only enemy (ruling 13)."""
    fact = loss.of(table, victim)
    if fact is None:
        return None
    side = table.plane(fact.by).side if fact.by else loss.scoring_side(table, victim)
    if not side:
        return None
    usual = table.charts["victory"]["bomber" if is_bomber(victim.type) else "fighter"].figures["vp"]
    vp, source = scoring.kill_points(table, victim, usual)
    score = Score(key=kill_key(victim), side=side, plane=0, reason=f"{victim} lost", vp=vp, source=source)
    if not fact.by:
        return score
    return score._replace(plane=fact.by, reason=f"{table.plane(fact.by)} downed {victim}", kills=1)


def verdict(table: Table) -> Verdict:
    winner, why = outcomes.verdict(table)
    sentenced = turns.names(plane for plane in table.planes if sturmbock.is_sentenced(table, plane))
    return Verdict(winner, f"{why} Court-martialled: {sentenced}." if sentenced else why)


def fate_words(table: Table, plane: Plane) -> str:
    if sturmbock.is_sentenced(table, plane):
        return "court-martialled"
    if not (plane.destroyed and plane.fate is Fate.EJECTED):
        return fates.in_words(table, plane)
    if escape := plane.marker(ESCAPE):
        return "forced landing" if escape.text == FORCED_LANDING else "bailed out"
    # Nobody has said how he got out, and a crash leaves both ways open.
    return "survived the crash" if sheet.how_lost(plane) == CRASHED else "bailed out"
