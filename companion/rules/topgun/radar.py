"""Lock-on and gun tracking, which last from turn to turn. A marker's value is the last turn it was confirmed."""

from collections.abc import Iterator

from companion.rules import checks
from companion.rules.dice import Dice
from companion.rules.pieces import Marker, Plane, Shown
from companion.rules.table import Table, Who
from companion.rules.topgun import gunnery, sheet
from companion.rules.topgun.positions import where
from companion.rules.topgun.sheet import DRIVEN_OFF, FALLEN, LOCK, PLOT, SHOT, TAIL, TRACKING
from companion.rules.topgun.special_rules import Harassment

DRIVES_OFF_AFTER = Harassment().turns


def turns_held(table: Table, marker: Marker | None) -> int:
    """For how many turns running a lock or a track has been held, counting this one. With no marker, that is 1."""
    return table.turn - marker.since + 1 if marker else 1


def may_aim(table: Table, plane: Plane) -> bool:
    return sheet.on_deck(table) and table.phase != PLOT and sheet.in_control(table, plane)


def _unlocked_enemies(table: Table, plane: Plane) -> Iterator[Plane]:
    if may_aim(table, plane) and (plane.count("rg") or table.terms.rule_of(Harassment)):
        for other in table.planes:
            if other.side != plane.side and sheet.in_control(table, other) and not plane.marker(LOCK, other.number):
                yield other


def lockable(table: Table, plane: Plane) -> list[Plane]:
    return list(_unlocked_enemies(table, plane))


def may_lock(table: Table, plane: Plane) -> bool:
    """Whether it has any enemy to lock on to. Every card asks this on every redraw, so it stops at the first."""
    return any(_unlocked_enemies(table, plane))


def trackable(table: Table, plane: Plane) -> list[Plane]:
    enemies = sheet.quarry(table, plane) if may_aim(table, plane) else []
    return [enemy for enemy in enemies if not plane.marker(TRACKING, enemy.number)]


def gained_lock(table: Table, plane: Plane) -> bool:
    return plane.record(LOCK, table.turn) is not None


def known_pitch(table: Table, plane: Plane) -> str:
    """Whether this turn's plot climbs, dives or is level; empty if the app has not been told it."""
    plot = sheet.plot_of(plane, table.turn)
    if plot is None:
        return ""
    return "climb" if plot.climb > 0 else "dive" if plot.climb else "level"


def known_levels(table: Table, plane: Plane, target: Plane) -> tuple[str, int] | None:
    """The firer's pitch and the target's relative level, where the radar or this turn's plots tell them."""
    pitch = known_pitch(table, plane)
    told = where.tracked(table) or (pitch and sheet.plot_of(target, table.turn))
    if not (told and plane.count("level") and target.count("level")):
        return None
    return pitch or "level", target.count("level") - plane.count("level")


def out_of_reach(table: Table, plane: Plane, target: Plane) -> str:
    levels = known_levels(table, plane, target)
    return f"{target} is too many levels away." if levels and gunnery.levels_off_aim(*levels) > 1 else ""


def radar_objection(table: Table, plane: Plane, kind: str, target: Plane) -> str:
    """Why the positions allow no lock, gun tracking or tail, or nothing. With the radar off, it is always nothing."""
    seen = where.sight_of(table, plane, target)
    if seen is None:
        return ""
    if kind == TAIL:
        return "" if seen.tailing else f"The radar has {plane} out of position to tail {target}."
    if not (seen.missile if kind == LOCK else seen.gun):
        return f"The radar has {target} outside the {'missile' if kind == LOCK else 'gun'} arc."
    if kind == LOCK and where.blocked(table, plane, target):
        return f"Terrain hides {target}."
    return out_of_reach(table, plane, target)


def insist_on_position(table: Table, plane: Plane, kind: str, target: Plane) -> Table:
    """Forbid a hold that the positions do not allow. If the players force it, it stands for the turn."""
    objection = radar_objection(table, plane, kind, target)
    if kind != TAIL:
        objection = where.still_moving(table) or objection or out_of_reach(table, plane, target)
    return where.note_ruling(table.forbid(objection), plane, kind, target.number, True) if objection else table


def note_new_lock(table: Table, plane: Plane) -> Table:
    return table.write(plane, LOCK, {}, Shown.OPEN)


def locks_to_give_up(table: Table, plane: Plane) -> list[Plane]:
    """The planes of which it must release one to gain another lock; none while it has a lock to spare."""
    locks = plane.marked(LOCK)
    return [table.plane(lock.target) for lock in locks] if len(locks) >= plane.type.whole("locks") else []


def lock_on(table: Table, plane: Plane, dice: Dice, target: int, drop: int = 0) -> Table:
    checks.plane_among("The target", target, lockable(table, plane))
    if held := locks_to_give_up(table, plane):
        checks.plane_among("The lock to give up", drop, held)
    else:
        checks.left_alone("A lock to give up", drop, 0)
    shot = table.known_record(plane, SHOT)
    if shot and shot.data.get("weapon") != gunnery.Weapon.GUN:
        table = table.forbid("No lock can be gained in a turn in which a missile is fired.", secret_of=plane)
    table = insist_on_position(table, plane, LOCK, table.plane(target))
    if drop:
        table = table.unmark(plane, LOCK, drop).announce(f"{plane} drops its lock on {table.plane(drop)}.")
    table = note_new_lock(table.mark(plane, LOCK, target, table.turn), plane)
    return table.announce(f"{plane} locks on to {table.plane(target)}.")


def hold_in_gun_arc(table: Table, plane: Plane, dice: Dice, target: int) -> Table:
    checks.plane_among("The target", target, trackable(table, plane))
    table = insist_on_position(table, plane, TRACKING, table.plane(target))
    return table.mark(plane, TRACKING, target, table.turn).announce(
        f"{plane} has {table.plane(target)} in its gun arc."
    )


def unconfirmed(table: Table, plane: Plane) -> list[Marker]:
    """The locks and tracking to ask about this turn."""
    held = [*plane.marked(LOCK), *plane.marked(TRACKING)]
    if not held or where.tracked(table) or not may_aim(table, plane):
        return []
    return [marker for marker in held if marker.value < table.turn and table.plane(marker.target).flying]


def still_in_arc(table: Table, plane: Plane, dice: Dice, kind: str, target: int, kept: bool) -> Table:
    asked = unconfirmed(table, plane)
    kind = checks.one_of("The hold", kind, dict.fromkeys(held.kind for held in asked))
    enemy = checks.plane_among("The target", target, [table.plane(held.target) for held in asked if held.kind == kind])
    marker = plane.markers[kind, target]
    what = f"its lock on {enemy}" if kind == LOCK else f"{enemy} in its gun arc"
    if not checks.yes_or_no("Still in the arc", kept):
        return table.unmark(plane, kind, target).announce(f"{plane} no longer has {what}.")
    table = table.forbid(out_of_reach(table, plane, enemy))
    table = table.announce(f"{plane} keeps {what}: turn {turns_held(table, marker)}.")
    return confirm(table, plane, marker)


def confirm(table: Table, plane: Plane, marker: Marker) -> Table:
    table = table.mark(plane, marker.kind, marker.target, table.turn, since=marker.since)
    enemy, harassment = table.plane(marker.target), table.terms.rule_of(Harassment)
    long_lock = harassment and marker.kind == LOCK and turns_held(table, marker) >= harassment.turns
    if long_lock and not enemy.marker(DRIVEN_OFF):
        return table.mark(enemy, DRIVEN_OFF).announce(f"{enemy} is driven off, and must leave at top speed.")
    return table


def shake_off(table: Table, who: Who) -> Table:
    """Clear every lock, track and tail that a plane holds, or that is held on it."""
    number = table.plane(who).number
    for plane in table.planes:
        for held in plane.markers.values():
            if held.kind in (LOCK, TRACKING, TAIL) and number in (plane.number, held.target):
                table = set_aside(table, plane, held)
    return table


def set_aside(table: Table, plane: Plane, held: Marker) -> Table:
    """Clear a hold. The radar remembers its count, in case a correction brings it back."""
    table = table.unmark(plane, held.kind, held.target)
    if held.kind == TAIL or held.since == table.turn or not where.tracked(table):
        return table
    return table.mark(plane, FALLEN + held.kind, held.target, value=table.turn, since=held.since)
