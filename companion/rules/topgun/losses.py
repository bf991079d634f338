"""Damage, losses and their score, and getting out alive (rulings 16, 17, 22 and 23)."""

from companion.rules import checks, fates, scoring
from companion.rules.charts import Figure
from companion.rules.dice import Dice
from companion.rules.odds import Quote
from companion.rules.pieces import Fate, Plane, Score
from companion.rules.sources import Source
from companion.rules.table import Table, kill_key
from companion.rules.topgun import gunnery, landing, rolls, sheet
from companion.rules.topgun.sheet import CHOICE, DITCHED, LANDING, LAST_HIT, LOST, MAY_EJECT, NO_R, SHOT, SPIN

CRASH, ABANDONED, ADJUSTED = "crash", "abandoned", "adjusted"
# Only a mission's ladders give VP for a kill.
_NO_VP = Figure(0, Source.PRINTED)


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
    table = table.destroy(plane).mark(plane, LOST, text=how).unmark(plane, CHOICE).unmark(plane, SPIN)
    if may_eject and table.charts.on("bailing"):
        table = table.mark(plane, MAY_EJECT)
    fell = {SHOT: "is shot down", CRASH: "crashes", ABANDONED: "is abandoned", ADJUSTED: "is lost"}[how]
    return _score(table.report(plane, f"{plane} {fell}."), table.plane(plane), how)


def _score(table: Table, victim: Plane, how: str) -> Table:
    last_hit = victim.marker(LAST_HIT)
    credited = last_hit and last_hit.value and (how == SHOT or (how == ABANDONED and sheet.damaged(victim)))
    if victim.hidden or not (credited or table.charts.on("any_loss")):
        return table
    side = next(side.key for side in table.sides if side.key != victim.side)
    vp, source = scoring.kill_points(table, victim, usual=_NO_VP)
    score = Score(kill_key(victim), side, 0, f"{victim} lost", vp, source=source)
    if credited and last_hit:
        killer = table.plane(last_hit.value)
        points = table.charts["skill-points"]["kill"].whole("points") if table.charts.on("skill") else 0
        score = score._replace(plane=killer.number, reason=f"{killer} downed {victim}", kills=1, skill_points=points)
    table = table.award(score)
    return table.announce(f"{vp} VP{source.mark} for {table.side_title(side)}.") if vp else table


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
    """Make the rest of a sheet agree with what Adjust did to its Top End or status."""
    for plane in table.planes:
        if plane.marker(LOST) and not plane.destroyed:
            table = table.unmark(plane, LOST).unmark(plane, MAY_EJECT)
            table = table.set_track(plane, "top_end", max(1, plane.count("top_end")))
        elif not (plane.marker(LOST) or plane.marker(DITCHED)) and (plane.destroyed or not plane.count("top_end")):
            table = lose(table, plane, SHOT if plane.marker(LAST_HIT) else ADJUSTED)
        table = fates.follow_damage(table, table.plane(plane), sheet.damaged(table.plane(plane)))
    return scoring.close_up_ladders(table)
