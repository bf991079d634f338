"""Losses and their score, and bailing out."""

from companion.rules import checks, fates, scoring
from companion.rules.dice import Dice
from companion.rules.odds import Quote
from companion.rules.pieces import Fate, Plane, Score
from companion.rules.reich import flying, rolls, sheet
from companion.rules.reich.aircraft import is_bomber
from companion.rules.reich.sheet import ABANDONED, AIRFRAME, CHITS, CRASHED, LAST_HIT, LOST, MAY_BAIL, RAMMED, SHOT
from companion.rules.table import Table, kill_key

BAILS, SURVIVES, DIES = "bails", "survives", "dies"
PILOT_FATES = {BAILS: "Tries to bail out", SURVIVES: "Survives", DIES: "Is killed"}
_FELL = {SHOT: "is shot down", RAMMED: "is lost in the ram", CRASHED: "is lost", ABANDONED: "is abandoned"}


def lose(table: Table, plane: Plane, how: str, may_bail: bool = True) -> Table:
    """Take a plane out of the fight, and score it. Its pilot counts as killed until he has bailed out."""
    table = table.destroy(plane).mark(plane, LOST, text=how).unmark(plane, CHITS)
    table = table.mark(plane, MAY_BAIL) if may_bail else table
    return _score(table.announce(f"{plane} {_FELL[how]}."), table.plane(plane))


def _score(table: Table, victim: Plane) -> Table:
    """Score a loss for the other side, and the kill for the last enemy that damaged the plane (ruling 13)."""
    usual = table.charts["victory"]["bomber" if is_bomber(victim.type) else "fighter"].figures["vp"]
    vp, source = scoring.kill_points(table, victim, usual)
    side = next(side.key for side in table.sides if side.key != victim.side)
    score = Score(key=kill_key(victim), side=side, plane=0, reason=f"{victim} lost", vp=vp, source=source)
    if last_hit := victim.marker(LAST_HIT):
        killer = table.plane(last_hit.value)
        score = score._replace(side=killer.side, plane=killer.number, reason=f"{killer} downed {victim}", kills=1)
    return table.award(score).announce(f"{score.vp} VP{score.source.mark} for the {table.side_title(score.side)}.")


def write_off(table: Table, plane: Plane, dice: Dice, pilot: str) -> Table:
    """A loss by the base game's rules: a collision, a fire, or the end of a glide."""
    flying.require_on_the_map(table, plane)
    pilot = checks.one_of("What becomes of the pilot", pilot, PILOT_FATES)
    table = lose(table.forbid(flying.chits_objection(plane)), plane, CRASHED, may_bail=pilot == BAILS)
    if pilot == BAILS:
        return table
    fate, words = (Fate.EJECTED, "survives") if pilot == SURVIVES else (Fate.KILLED, "is killed")
    return table.update(plane, fate=fate).announce(f"The pilot {words}.")


def must_bail_out(table: Table, plane: Plane) -> bool:
    return plane.marker(MAY_BAIL) is not None


def may_abandon(table: Table, plane: Plane) -> bool:
    return plane.flying and sheet.damaged(plane)


def bail_out_quote(table: Table, plane: Plane) -> Quote:
    """The roll that the pilot needs. After a ram, the penalty is the rammer's alone (ruling 5)."""
    return rolls.bail_out(table.charts, rammed=sheet.how_lost(plane) == RAMMED and not is_bomber(plane.type))


def abandon(table: Table, plane: Plane, dice: Dice) -> Table:
    flying.require_on_the_map(table, plane)
    checks.require(may_abandon(table, plane), f"{plane} is undamaged, so its pilot stays aboard.")
    return bail_out(table, plane, dice)


def bail_out_of_wreck(table: Table, plane: Plane, dice: Dice) -> Table:
    checks.require(must_bail_out(table, plane), f"The pilot of {plane} has no roll to make.")
    return bail_out(table, plane, dice)


def bail_out(table: Table, plane: Plane, dice: Dice) -> Table:
    """The pilot's one try, from a plane that is lost or from a damaged one that he gives up."""
    may_jump = must_bail_out(table, plane) or may_abandon(table, plane)
    checks.require(may_jump, f"The pilot of {plane} can bail out only once, from a lost or damaged plane.")
    table = table.forbid(flying.chits_objection(plane))
    roll, safe = dice.test("bail-out", "Bail out", bail_out_quote(table, plane))
    if not plane.destroyed:
        table = lose(table, plane, ABANDONED, may_bail=False)
    table = table.unmark(plane, MAY_BAIL).update(plane, fate=Fate.EJECTED if safe else Fate.KILLED)
    return table.announce(f"The pilot of {plane} rolls {roll} and {'bails out safely' if safe else 'is killed'}.")


def follow_adjustments(table: Table) -> Table:
    """Make the rest of each sheet agree with what Adjust did to its tracks, status or fate."""
    for plane in table.planes:
        broken = [part for part in AIRFRAME if not plane.count(part)]
        if plane.marker(LOST) and not plane.destroyed:
            table = table.unmark(plane, LOST).unmark(plane, MAY_BAIL)
            for part in broken:
                table = table.set_track(plane, part, 1)
        elif not plane.marker(LOST) and (plane.destroyed or broken):
            table = lose(table, plane, SHOT if plane.marker(LAST_HIT) else CRASHED)
        table = _follow_fate(table, table.plane(plane))
    return table


def _follow_fate(table: Table, plane: Plane) -> Table:
    if plane.marker(MAY_BAIL) and plane.fate is not Fate.KILLED:
        return table.unmark(plane, MAY_BAIL)
    return fates.follow_damage(table, plane, sheet.damaged(plane))
