"""Drawing the consequences once every plane has moved, and the players' overruling of any of them."""

from companion.rules import checks, turns
from companion.rules.dice import Dice
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import combat, hazards, radar, sheet
from companion.rules.topgun.hazards import COLLISION, WASH
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import holds, moving, sight, where
from companion.rules.topgun.sheet import CONTROL, FALLEN, LOCK, SHAKEN, TAIL, TRACKING

FINDINGS = {LOCK: "Lock-on", TRACKING: "Gun tracking", TAIL: "Tailing", CONTROL: "Roll for control"}


def follow(table: Table) -> Table:
    """Runs after every action. It judges the positions once a turn, and again if any of them changes."""
    if not where.tracked(table) or table.phase == sheet.LANDING:
        return table
    table = moving.follow_levels(moving.place_newcomers(table))
    if not where.moves_are_shown(table) or where.judged(table) or where.unmoved(table):
        return table
    for plane in table.planes:
        if sheet.in_control(table, plane):
            table = holds.judge(_judge_hazards(table, plane), plane)
    return combat.aim_again(table).note(where.JUDGED)


def hazard_to(table: Table, plane: Plane) -> tuple[str, Plane] | None:
    """Why the plane must roll for control, and on whose account. A near collision outranks jet wash (ruling 10)."""
    wash, here = None, where.position_of(plane)
    for other in table.planes:
        if other.number == plane.number or not sheet.on_map(table, other):
            continue
        there = moving.before_any_spin(table, other) if other.count("level") == plane.count("level") else None
        seen = sight.sight(here, there, table.charts) if here and there else None
        if seen and seen.collision:
            return COLLISION, other
        if seen and seen.jet_wash:
            wash = wash or (WASH, other)
    return wash


def _judge_hazards(table: Table, plane: Plane) -> Table:
    if not hazards.may_lose_control(table, plane) or where.ruling(plane, CONTROL) is not None:
        return table
    hazard, shaken = hazard_to(table, plane), plane.marker(SHAKEN)
    if hazard is None:
        return table.unmark(plane, SHAKEN) if shaken else table
    cause, other = hazard
    if shaken and shaken.text == cause:
        return table
    words = f"nearly collides with {other}" if cause == COLLISION else f"is in the jet wash of {other}"
    return table.mark(plane, SHAKEN, text=cause).announce(f"{plane} {words}.")


def kinds(table: Table) -> list[str]:
    """The findings that this level of the rules has. Shots, exits and crashes are overruled by their own actions."""
    if sheet.on_deck(table):
        return list(FINDINGS)
    return [TAIL] if sheet.school(table) > School.FLIGHT else []


def subjects(table: Table) -> list[Plane]:
    """The planes whose findings can be overruled, by any player."""
    if not (where.tracked(table) and kinds(table)):
        return []
    return [plane for plane in table.planes if sheet.in_control(table, plane)]


def stands(plane: Plane, kind: str, target: int = 0) -> bool:
    return plane.marker(SHAKEN if kind == CONTROL else kind, target) is not None


def overrule(table: Table, dice: Dice, subject: int, kind: str, holds: bool, target: int = 0) -> Table:
    """Say that a plane has, or has not, a lock, gun tracking or a tail on `target`, or a roll for control to make."""
    plane = checks.plane_among("The plane", subject, subjects(table))
    kind, holds = checks.one_of("The finding", kind, kinds(table)), checks.yes_or_no("Whether it stands", holds)
    if kind == CONTROL:
        checks.left_alone("A target", target, 0)
    else:
        checks.plane_among("The target", target, sheet.quarry(table, plane))
    checks.require(stands(plane, kind, target) != holds, "The radar has it so already.")
    table = where.note_ruling(table, plane, kind, target, holds)
    if kind == CONTROL:
        return _overrule_hazard(table, plane, holds)
    enemy = table.plane(target)
    table = table.announce(f"Overruled: {plane} {'has' if holds else 'has no'} {_HOLD_WORDS[kind]} on {enemy}.")
    return turns.unready(_grant(table, plane, kind, enemy) if holds else _deny(table, plane, kind, enemy))


_HOLD_WORDS = {LOCK: "lock-on", TRACKING: "gun tracking", TAIL: "tailing position"}


def _overrule_hazard(table: Table, plane: Plane, must_roll: bool) -> Table:
    if not must_roll:
        return table.unmark(plane, SHAKEN).announce(f"Overruled: {plane} need not roll for control.")
    checks.require(hazards.may_lose_control(table, plane), f"{plane} has no roll for control to make just now.")
    return table.mark(plane, SHAKEN, text=COLLISION).announce(f"Overruled: {plane} must roll for a near collision.")


def _grant(table: Table, plane: Plane, kind: str, enemy: Plane) -> Table:
    if kind == TAIL:
        return table.unmark(plane, TAIL).mark(plane, TAIL, enemy)
    checks.require(kind != LOCK or not radar.locks_to_give_up(table, plane), f"{plane} has no lock to spare.")
    fallen = plane.marker(FALLEN + kind, enemy.number)
    last_judged = table.turn if where.judged(table) else max(1, table.turn - 1)
    since = fallen.since if fallen and fallen.value == last_judged else last_judged
    if last_judged < table.turn:
        # This turn's move has yet to test it.
        return table.unmark(plane, FALLEN + kind, enemy).mark(plane, kind, enemy, last_judged, since=since)
    if kind == LOCK and since == table.turn:
        table = radar.note_new_lock(table, plane)
    return holds.keep(table, plane, kind, enemy, since)


def _deny(table: Table, plane: Plane, kind: str, enemy: Plane) -> Table:
    if kind == TAIL or not where.judged(table):
        return table.unmark(plane, kind, enemy)
    return holds.let_fall(table, plane, kind, enemy)
