"""Locks, gun tracking and tails, which stand or fall by the positions (rulings 40 and 44).

One that falls is kept aside for a turn, so that it comes back with its count if a place is then corrected.
"""

from companion.rules.pieces import Marker, Plane
from companion.rules.table import Table
from companion.rules.topgun import gunnery, radar, sheet, tailing
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import where
from companion.rules.topgun.sheet import DRIVEN_OFF, FALLEN, LOCK, SHOT, TAIL, TRACKING
from companion.rules.topgun.special_rules import Harassment


def _finds(table: Table, plane: Plane, kind: str, target: Plane) -> bool:
    ruled = where.ruling(plane, kind, target.number)
    return ruled if ruled is not None else not radar.radar_objection(table, plane, kind, target)


def by_range(table: Table, plane: Plane, targets: list[Plane]) -> list[Plane]:
    places = where.on_mat(table)
    return sorted(targets, key=lambda target: places[plane.number].hex.range_to(places[target.number].hex))


def _held(table: Table, plane: Plane, kind: str, target: Plane) -> Marker | None:
    """The hold as the plane brought it into this turn, whether it stands just now or has fallen."""
    fallen = plane.marker(FALLEN + kind, target.number)
    if fallen and fallen.value == table.turn:
        return fallen._replace(kind=kind, value=table.turn - 1)
    return plane.marker(kind, target.number)


def judge(table: Table, plane: Plane) -> Table:
    """Bring one plane's holds into line with the positions."""
    enemies = sheet.quarry(table, plane)
    if sheet.on_deck(table):
        for enemy in enemies:
            table = _judge_tracking(table, table.plane(plane), enemy)
            table = _judge_lock(table, table.plane(plane), enemy)
    if sheet.school(table) > School.FLIGHT:
        table = _judge_tail(table, table.plane(plane), enemies)
    return table


def _judge_tracking(table: Table, plane: Plane, enemy: Plane) -> Table:
    held = _held(table, plane, TRACKING, enemy)
    if _finds(table, plane, TRACKING, enemy):
        return keep(table, plane, TRACKING, enemy, held.since if held else table.turn)
    return let_fall(table, plane, TRACKING, enemy)


def _judge_lock(table: Table, plane: Plane, enemy: Plane) -> Table:
    held, stood = _held(table, plane, LOCK, enemy), plane.marker(LOCK, enemy.number)
    if held is None:
        return table
    if not _finds(table, plane, LOCK, enemy):
        if stood:
            table = table.announce(f"{plane} loses its lock on {enemy}.")
        return let_fall(table, plane, LOCK, enemy)
    if not stood and radar.locks_to_give_up(table, plane):
        return table
    if held.value < table.turn:
        table = table.announce(f"{plane} keeps its lock on {enemy}: turn {radar.turns_held(table, held)}.")
    return keep(table, plane, LOCK, enemy, held.since)


def _judge_tail(table: Table, plane: Plane, enemies: list[Plane]) -> Table:
    """The tail that it has is kept if it can be. Otherwise it takes the nearest."""
    tailed = next((table.plane(tail.target) for tail in plane.marked(TAIL)), None)
    open_to_it = [enemy for enemy in enemies if _finds(table, plane, TAIL, enemy)]
    if tailed and tailed.number in [enemy.number for enemy in open_to_it]:
        return table
    if open_to_it:
        nearest = by_range(table, plane, open_to_it)[0]
        return table.unmark(plane, TAIL).mark(plane, TAIL, nearest).announce(f"{plane} is tailing {nearest}.")
    return table.unmark(plane, TAIL).announce(f"{plane} is no longer tailing {tailed}.") if tailed else table


def judge_tails_of(table: Table, moved: Plane) -> Table:
    """For a plane that is put somewhere before plots are shown: its own tail, and those on it."""
    for plane in table.planes:
        if not tailing.may_tail(table, plane):
            continue
        on_another = any(tail.target != moved.number for tail in plane.marked(TAIL))
        if plane.number == moved.number or (plane.side != moved.side and not on_another):
            table = _judge_tail(table, plane, sheet.quarry(table, plane))
    return table


def keep(table: Table, plane: Plane, kind: str, target: Plane, since: int) -> Table:
    if plane.marker(FALLEN + kind, target.number):
        table = table.unmark(plane, FALLEN + kind, target)
    return radar.confirm(table, plane, Marker(kind, target.number, since))


def let_fall(table: Table, plane: Plane, kind: str, target: Plane) -> Table:
    held = plane.marker(kind, target.number)
    if held is None:
        return table
    table = radar.set_aside(table, plane, held)
    was_new = kind == LOCK and held.since == table.turn
    if was_new and not any(lock.since == table.turn for lock in table.plane(plane).marked(LOCK)):
        # It has gained no lock after all, so it may fire a missile.
        table = table.erase(plane, LOCK)
    return _call_back(table, table.plane(target)) if kind == LOCK else table


def _call_back(table: Table, plane: Plane) -> Table:
    """Take back this turn's driving off, if no lock is left that would do it."""
    driven, harassment = plane.marker(DRIVEN_OFF), table.terms.rule_of(Harassment)
    if not (driven and harassment and driven.since == table.turn):
        return table
    locks = (enemy.marker(LOCK, plane.number) for enemy in table.enemies(plane))
    if any(lock and radar.turns_held(table, lock) >= harassment.turns for lock in locks):
        return table
    return table.unmark(plane, DRIVEN_OFF).announce(f"{plane} is not driven off after all.")


def locks_on_offer(table: Table, plane: Plane) -> list[Plane]:
    """The enemies that the plane could lock on to now, the nearest first."""
    shot = plane.record(SHOT, table.turn)
    if not where.judged(table) or (shot and shot.data.get("weapon") != gunnery.Weapon.GUN):
        return []
    in_arc = [enemy for enemy in radar.lockable(table, plane) if _finds(table, plane, LOCK, enemy)]
    return by_range(table, plane, in_arc)


def tails_on_offer(table: Table, plane: Plane) -> list[Plane]:
    """The enemies that the plane could tail in place of the one that it does."""
    others = [enemy for enemy in tailing.tailable(table, plane) if not plane.marker(TAIL, enemy.number)]
    return [enemy for enemy in others if not radar.radar_objection(table, plane, TAIL, enemy)]


def move_on(table: Table) -> Table:
    """At the end of a turn, let go of the planes that went down or spun in it, and tail others in their place."""
    if not where.judged(table):
        return table
    moved = (plane for plane in table.planes if plane.record(where.MOVE, table.turn))
    out = [plane for plane in moved if not sheet.in_control(table, plane)]
    for plane in out:
        table = radar.shake_off(table, plane)
    for plane in table.planes if out else ():
        if tailing.may_tail(table, plane) and not (plane.marked(TAIL) or plane.marked(where.RULED + TAIL)):
            table = _judge_tail(table, plane, sheet.quarry(table, plane))
    return table


def take_free_locks(table: Table) -> Table:
    """At the end of a turn a lock costs nothing, so each plane takes those that it has room for."""
    for plane in table.planes:
        for enemy in locks_on_offer(table, plane):
            if not (radar.locks_to_give_up(table, table.plane(plane)) or enemy.marker(DRIVEN_OFF)):
                table = table.mark(plane, LOCK, enemy, table.turn).announce(f"{plane} locks on to {enemy}.")
    return table


def tidy(table: Table, plane: Plane) -> Table:
    """At the end of a turn, forget the players' rulings, and the holds that fell before it."""
    for marker in plane.markers.values():
        if marker.kind.startswith(where.RULED) or (marker.kind.startswith(FALLEN) and marker.value < table.turn):
            table = table.unmark(plane, marker.kind, marker.target)
    return table
