"""A hit: the chits that its victim owes, then the totals read off them (ruling 8)."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from companion.rules.dice import Dice
from companion.rules.pieces import Plane
from companion.rules.reich import losses, sheet
from companion.rules.reich.aircraft import is_bomber
from companion.rules.reich.chits import Chits
from companion.rules.reich.rolls import Blow
from companion.rules.reich.sheet import (
    AIRFRAME,
    CHITS,
    CONTROLS,
    CRASHED,
    GUNS_OUT,
    LAST_HIT,
    OBSERVER_OUT,
    ON_FIRE,
    ONE_GUN_OUT,
    SHOT,
    SMOKING,
    WOUNDED,
)
from companion.rules.table import Table

PILOT_KILLED, EXPLODES = "pilot-killed", "explodes"
LASTING_RESULTS = {
    ON_FIRE: "On fire",
    SMOKING: "Smoking",
    CONTROLS: "Controls jammed",
    ONE_GUN_OUT: "One gun out",
    GUNS_OUT: "Forward guns out",
    OBSERVER_OUT: "Observer out",
    WOUNDED: "Pilot wounded",
}
SPECIAL_RESULTS = {**LASTING_RESULTS, PILOT_KILLED: "Pilot killed", EXPLODES: "Explodes"}


class Hit(NamedTuple):
    """Chits still to be drawn for one attacker. A Sturmbock's armour lets it ignore some."""

    by: int
    chits: Chits
    ignored: int


def hits_owed(plane: Plane) -> list[Hit]:
    return [
        Hit(by=marker.target, chits=plane.detail(Chits, CHITS, marker.target) or Chits(), ignored=marker.value)
        for marker in plane.marked(CHITS)
    ]


def owe(table: Table, victim: Plane, by: Plane, chits: Chits, ignored: int = 0) -> Table:
    for earlier in hits_owed(table.plane(victim)):
        if earlier.by == by.number:
            chits, ignored = chits + earlier.chits, ignored + earlier.ignored
    return table.mark(victim, CHITS, by, value=ignored, details=chits) if chits else table


def strike(table: Table, victim: Plane, by: Plane, blow: Blow, how: str = SHOT) -> Table:
    if blow.bomber_lost:
        return losses.lose(table.mark(victim, LAST_HIT, value=by.number), victim, how)
    return owe(table, victim, by, blow.chits)


def hit_words(table: Table, hit: Hit) -> str:
    armour = f" Armour: ignore {hit.ignored} that show{'s' * (hit.ignored == 1)} fuselage damage." * bool(hit.ignored)
    return f"{hit.chits.words} from {table.plane(hit.by)}.{armour}"


def special_results(plane: Plane) -> dict[str, str]:
    """Those that could mean something to this plane."""
    guns = sheet.guns(plane)
    has_observer = guns.observer or "+" in plane.type.text("crew")
    absent = {*(() if guns.forward else (ONE_GUN_OUT, GUNS_OUT)), *(() if has_observer else (OBSERVER_OUT,))}
    labels = SPECIAL_RESULTS | ({OBSERVER_OUT: "Gunners out"} if is_bomber(plane.type) else {})
    return {key: label for key, label in labels.items() if key not in absent}


def has_chits(table: Table, plane: Plane) -> bool:
    return bool(plane.marked(CHITS))


def draw_chits(
    table: Table, plane: Plane, dice: Dice, by: int, totals: Mapping[str, int], special: Iterable[str]
) -> Table:
    return take_damage(table.unmark(plane, CHITS, by), plane, dice, by, totals, special)


def take_damage(
    table: Table, plane: Plane, dice: Dice, by: int, totals: Mapping[str, int], special: Iterable[str]
) -> Table:
    """`by` is the attacker, or 0 for damage that no enemy did."""
    results = [key for key in SPECIAL_RESULTS if key in special]
    harm = [f"{sheet.part_name(part)} {points}" for part, points in totals.items() if points]
    harm += [special_results(plane)[key].lower() for key in results]
    table = table.announce(f"Damage to {plane}: {', '.join(harm) or 'none'}.")
    if by and harm:
        table = table.mark(plane, LAST_HIT, value=by)
    for part, points in totals.items():
        table = table.spend(plane, part, points)
    for key in results:
        if key in LASTING_RESULTS:
            table = table.mark(plane, GUNS_OUT if key == ONE_GUN_OUT and single_gun(plane) else key)

    after, fatal = table.plane(plane), PILOT_KILLED in results or EXPLODES in results
    if fatal or not all(map(after.count, AIRFRAME)):
        return losses.lose(table, plane, SHOT if by else CRASHED, may_bail=not fatal)
    return tell_of_engines(table, plane)


def single_gun(plane: Plane) -> bool:
    forward = sheet.guns(plane).forward
    return bool(plane.marker(ONE_GUN_OUT) or (forward and forward.single))


def tell_of_engines(table: Table, before: Plane) -> Table:
    left = len(sheet.running(table.plane(before)))
    if left == len(sheet.running(before)):
        return table
    state = f"is down to {left} engine{'s' * (left > 1)}" if left else "has no engine left, and glides‡"
    return table.announce(f"{before} {state}.")
