"""Tailing: who plots when, and what the tailing pilot is told (rulings 11 and 12)."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from companion.rules import checks
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Shown
from companion.rules.table import Table
from companion.rules.topgun import radar, sheet
from companion.rules.topgun.maneuvers import School, direction, hand_unknown
from companion.rules.topgun.positions import where
from companion.rules.topgun.sheet import HINT, PLOT, TAIL, WATCHED
from companion.rules.topgun.special_rules import Harassment
from companion.rules.turns import names

T = TypeVar("T")
READS_SPEED_FROM = 4


def wave_of(plane: T, tails: Mapping[T, T]) -> int:
    """How many waves plot before this plane: none for one that tails nobody, or is in a loop."""
    chain = [plane]
    while chain[-1] in tails:
        ahead = tails[chain[-1]]
        if ahead in chain:
            return chain.index(ahead)
        chain.append(ahead)
    return len(chain) - 1


def plotting_order(planes: Iterable[T], tails: Mapping[T, T]) -> list[list[T]]:
    waves = {plane: wave_of(plane, tails) for plane in planes}
    return [[plane for plane in waves if waves[plane] == wave] for wave in sorted(set(waves.values()))]


def tails_at(table: Table) -> dict[int, int]:
    if not any(plane.marked(TAIL) for plane in table.planes):
        return {}
    flying = {plane.number for plane in table.planes if sheet.in_control(table, plane)}
    return {n: tail.target for n in sorted(flying) for tail in table.plane(n).marked(TAIL) if tail.target in flying}


def watching(table: Table, plane: Plane) -> Plane | None:
    """The plane that owes this one a hint."""
    if not plane.marked(TAIL):
        return None
    tails = tails_at(table)
    return table.plane(tails[plane.number]) if wave_of(plane.number, tails) else None


def may_tail(table: Table, plane: Plane) -> bool:
    committed = table.phase == PLOT and (plane.record(PLOT, table.turn) or plane.record(HINT, table.turn))
    return sheet.school(table) > School.FLIGHT and sheet.in_control(table, plane) and not committed


def tailable(table: Table, plane: Plane) -> list[Plane]:
    return sheet.quarry(table, plane) if may_tail(table, plane) else []


def tail(table: Table, plane: Plane, dice: Dice, target: int) -> Table:
    checks.plane_among("The plane to tail", target, tailable(table, plane))
    table = radar.insist_on_position(table, plane, TAIL, table.plane(target))
    return table.unmark(plane, TAIL).mark(plane, TAIL, target).announce(f"{plane} is tailing {table.plane(target)}.")


def may_break_off(table: Table, plane: Plane) -> bool:
    return bool(plane.marked(TAIL)) and may_tail(table, plane)


def break_off(table: Table, plane: Plane, dice: Dice) -> Table:
    checks.require(may_break_off(table, plane), f"{plane} has no tail that it can give up just now.")
    table = where.note_ruling(table, plane, TAIL, plane.marked(TAIL)[0].target, False)
    return table.unmark(plane, TAIL).announce(f"{plane} is no longer tailing.")


def awaits_hint(table: Table, plane: Plane) -> Plane | None:
    """The plane whose hint must come through the app before this one plots. One on paper is asked aloud."""
    if table.phase != PLOT or plane.record(HINT, table.turn) or not table.on_phone(plane):
        return None
    target = watching(table, plane)
    return target if target and table.on_phone(target) else None


def earlier_planes(table: Table, plane: Plane) -> list[Plane]:
    """The same seat's planes that must be plotted before this one gets its hint."""
    tails = tails_at(table)
    return [
        other
        for other in table.planes
        if other.seat == plane.seat
        and sheet.in_control(table, other)
        and wave_of(other.number, tails) < wave_of(plane.number, tails)
    ]


def hint_is_ready(table: Table, plane: Plane) -> bool:
    target = awaits_hint(table, plane)
    return target is not None and target.record(PLOT, table.turn) is not None


def hint_words(table: Table, tailer: Plane, target: Plane) -> str:
    """What the tailing pilot is told, such as "left, up"; nothing where the target's plot is not known."""
    plot = sheet.plot_of(target, table.turn)
    if plot is None:
        return ""
    told = target.records[table.turn, PLOT].data["hand"] or "left or right: ask which"
    words = [told if hand_unknown(plot, table.charts) else direction(plot, table.charts)]
    if table.charts.on("elevation"):
        words.append("up" if plot.climb > 0 else "down" if plot.climb else "level")
    if reads_speed(table, tailer) and (speed := sheet.handling(table, target).speed_after(plot)):
        words.append(f"speed {speed}")
    return ", ".join(words)


def tell_tailers_on_paper(table: Table, target: Plane) -> Table:
    """For a bandit's plane that has just been plotted. A player would give these hints aloud."""
    for plane in table.planes:
        watched = None if table.on_phone(plane) else watching(table, plane)
        if watched and watched.number == target.number:
            table = table.announce(f"For {plane}, on its tail: {target} is going {hint_words(table, plane, target)}.")
    return table


def reads_speed(table: Table, tailer: Plane) -> bool:
    return table.terms.rule_of(Harassment) is not None and tailer.count("skill") >= READS_SPEED_FROM


def take_hint(table: Table, plane: Plane, dice: Dice) -> Table:
    checks.require(hint_is_ready(table, plane), f"There is no hint for {plane} to take.")
    target, earlier = awaits_hint(table, plane), earlier_planes(table, plane)
    assert target is not None
    if unplotted := [other for other in earlier if not other.record(PLOT, table.turn)]:
        table = table.forbid(f"Plot {names(unplotted)} before {plane} gets its hint.")
    for frozen in (target, *(other for other in earlier if other.record(PLOT, table.turn))):
        table = table.mark(frozen, WATCHED)
    words = hint_words(table, plane, target)
    table = table.write(plane, HINT, {"words": words}, Shown.SEALED).told_secret()
    return table.announce(f"{plane} watches {target}, whose plot now stands.").whisper(plane, f"It is going {words}.")
