"""Damage, losses and their score, and getting out alive (rulings 16, 17, 22 and 23)."""

from companion.rules import checks, fates, loss, scoring
from companion.rules.dice import Dice
from companion.rules.odds import Quote
from companion.rules.pieces import Fate, Plane
from companion.rules.table import Table
from companion.rules.topgun import gunnery, landing, rolls, sheet
from companion.rules.topgun.sheet import CHOICE, DITCHED, LANDING, LAST_HIT, MAY_EJECT, NO_R, SHOT, SPIN

CRASH, ABANDONED, ADJUSTED = "crash", "abandoned", "adjusted"


def take_hit(table: Table, target: Plane, dice: Dice, chart: str, by: Plane | None) -> Table:
    """Roll on a damage table and apply the result. `by` is None for an AeroSpace fighter."""
    roll = dice.roll("damage", "Damage")
    target = table.plane(target)
    hit = gunnery.damage(chart, roll, sheet.has_r(table, target), table.charts)
    if hit.destroyed or hit.top_end_lost or hit.loses_r:
        table = table.mark(target, LAST_HIT, value=by.number if by else 0)
    if hit.loses_r and table.charts.on("victim_chooses") and not target.marker(CHOICE):
        table = table.announce(f"Damage {roll}: {target} must choose what to lose.")
        return table.mark(target, CHOICE, value=hit.top_end_lost)
    if hit.loses_r and target.marker(CHOICE):
        hit = gunnery.damage(chart, roll, False, table.charts)
    table = table.announce(f"Damage {roll}: {hit.result}{hit.source.mark}.")
    if hit.destroyed:
        return lose(table, target, SHOT, hit.may_eject)
    return _wear(table, target, hit.top_end_lost, hit.loses_r)


def must_choose_damage(table: Table, plane: Plane) -> bool:
    return plane.marker(CHOICE) is not None


def choose_damage(table: Table, plane: Plane, dice: Dice, lose_r: bool) -> Table:
    checks.require(must_choose_damage(table, plane), f"{plane} has no damage to choose.")
    lost = plane.marked(CHOICE)[0].value + (0 if checks.yes_or_no("Giving up R turns", lose_r) else 1)
    given_up = f"{lost} Top End and R turns" if lose_r else f"{lost} Top End"
    table = table.unmark(plane, CHOICE).announce(f"{plane} gives up {given_up}.")
    return _wear(table, plane, lost, lose_r)


def _wear(table: Table, plane: Plane, lost: int, loses_r: bool) -> Table:
    if not lost and not loses_r:
        return table
    table = table.spend(plane, "top_end", lost).update(plane, fate=Fate.DAMAGED)
    table = table.mark(plane, NO_R) if loses_r else table
    if left := table.plane(plane).count("top_end"):
        return table.announce(f"{plane} is down to Top End {left}.")
    return lose(table, plane, SHOT)


def lose(table: Table, plane: Plane, how: str, may_eject: bool = True) -> Table:
    """Take a plane out of the fight, and score it."""
    plane = table.plane(plane)
    table = loss.record(table, plane, how, credited(plane, how))
    table = table.destroy(plane).unmark(plane, CHOICE).unmark(plane, SPIN)
    if may_eject and table.charts.on("bailing"):
        table = table.mark(plane, MAY_EJECT)
    fell = {SHOT: "is shot down", CRASH: "crashes", ABANDONED: "is abandoned", ADJUSTED: "is lost"}[how]
    return scoring.recount(table.report(plane, f"{plane} {fell}."), plane)


def credited(victim: Plane, how: str) -> int:
    """The number of the plane that would have the kill if the victim were lost in that way now, or 0."""
    last_hit = victim.marker(LAST_HIT)
    counts = how == SHOT or (how == ABANDONED and sheet.damaged(victim))
    return last_hit.value if last_hit and counts else 0


def lost_in_fight(table: Table, side: str) -> list[Plane]:
    return [plane for plane in table.planes_of(side) if plane.destroyed and not plane.marker(DITCHED)]


def may_eject(table: Table, plane: Plane) -> bool:
    """Whether the pilot may get out in the fight: from a wreck, or by choice from a plane in trouble."""
    if plane.marker(MAY_EJECT):
        return True
    in_trouble = sheet.damaged(plane) or bool(plane.marker(SPIN)) or sheet.turns_over_fuel(plane) > 0
    return table.charts.on("bailing") and sheet.on_map(table, plane) and in_trouble and not sheet.engaged(table, plane)


def may_eject_now(table: Table, plane: Plane) -> bool:
    """Whether the pilot may get out in the fight, or instead of landing."""
    return may_eject(table, plane) or (table.charts.on("bailing") and landing.must_land(table, plane))


def eject_quote(table: Table, plane: Plane) -> Quote:
    return rolls.plain_roll(table.charts, "wreck" if plane.destroyed else "eject")


def eject(table: Table, plane: Plane, dice: Dice) -> Table:
    checks.require(may_eject_now(table, plane), f"The pilot of {plane} cannot eject just now.")
    roll, safe = dice.test("eject", "Eject", eject_quote(table, plane))
    outcome = "gets out safely" if safe else "is killed"
    table = table.announce(f"The pilot of {plane} ejects, rolls {roll} and {outcome}.")
    if table.phase == LANDING and not plane.destroyed:
        table = table.destroy(plane).mark(plane, DITCHED)
    elif not plane.destroyed:
        table = lose(table, plane, ABANDONED, may_eject=False)
    return table.unmark(plane, MAY_EJECT).update(plane, fate=Fate.EJECTED if safe else Fate.KILLED)


def follow_adjustments(table: Table) -> Table:
    """Make the rest of a sheet agree with its Top End and its status."""
    table = table.rulebook.adjuster.catch_up(table)
    for plane in table.planes:
        table = fates.follow_damage(table, plane, sheet.damaged(plane))
    return table
