"""Losses, and what becomes of their pilots."""

from companion.rules import checks, fates, loss, scoring
from companion.rules.dice import Dice
from companion.rules.odds import Quote
from companion.rules.pieces import Fate, Plane
from companion.rules.reich import flying, rolls, sheet
from companion.rules.reich.aircraft import is_bomber
from companion.rules.reich.sheet import (
    ABANDONED,
    CHITS,
    CRASHED,
    ESCAPE,
    FORCED_LANDING,
    JUMPED,
    MAY_BAIL,
    RAMMED,
    SHOT,
)
from companion.rules.table import Table

BAILS, SURVIVES, DIES = "bails", "survives", "dies"
PILOT_FATES = {BAILS: "Tries to bail out", SURVIVES: "Survives a forced landing", DIES: "Is killed"}
_FELL = {SHOT: "is shot down", RAMMED: "is lost in the ram", CRASHED: "is lost", ABANDONED: "is abandoned"}


def lose(table: Table, plane: Plane, how: str, may_bail: bool = True, side: str = "") -> Table:
    """Take a plane out of the fight, and score it. Its pilot counts as killed until he has bailed out.

    The kill goes to the last enemy that damaged it (ruling 13). `side` is the one that scores if none did.
    """
    table = loss.record(table, plane, how, sheet.last_attacker(table.plane(plane)), side)
    table = table.destroy(plane).unmark(plane, CHITS)
    table = table.mark(plane, MAY_BAIL) if may_bail else table
    return scoring.recount(table.announce(f"{plane} {_FELL[how]}."), plane)


def save_pilot(table: Table, plane: Plane, escape: str) -> Table:
    """Note that the pilot of a lost plane lives, and how. The ledger has one fate for every such escape."""
    return table.mark(plane, ESCAPE, text=escape).update(plane, fate=Fate.EJECTED)


def force_land(table: Table, plane: Plane) -> Table:
    table = save_pilot(lose(table, plane, CRASHED, may_bail=False), plane, FORCED_LANDING)
    return table.announce("The pilot survives a forced landing.")


def write_off(table: Table, plane: Plane, dice: Dice, pilot: str) -> Table:
    """A loss by the base game's rules: a collision, a fire, or the end of a glide."""
    flying.require_on_the_map(table, plane)
    pilot = checks.one_of("What becomes of the pilot", pilot, PILOT_FATES)
    table = table.forbid(flying.chits_objection(plane))
    if pilot == SURVIVES:
        return force_land(table, plane)
    table = lose(table, plane, CRASHED, may_bail=pilot == BAILS)
    return table if pilot == BAILS else table.announce("The pilot is killed.")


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
    table = table.unmark(plane, MAY_BAIL)
    table = save_pilot(table, plane, JUMPED) if safe else table.update(plane, fate=Fate.KILLED)
    return table.announce(f"The pilot of {plane} rolls {roll} and {'bails out safely' if safe else 'is killed'}.")


def follow_adjustments(table: Table) -> Table:
    """Make the rest of each sheet agree with its tracks, status and fate, however they were changed."""
    table = table.rulebook.adjuster.catch_up(table)
    for plane in table.planes:
        table = _follow_fate(table, plane)
    return table


def _follow_fate(table: Table, plane: Plane) -> Table:
    if plane.marker(MAY_BAIL) and plane.fate is not Fate.KILLED:
        return table.unmark(plane, MAY_BAIL)
    return fates.follow_damage(table, plane, sheet.damaged(plane))
