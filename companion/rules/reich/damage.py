"""A hit: the chits that its victim owes, then the totals read off them (ruling 8)."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from companion.rules import checks
from companion.rules.dice import Dice
from companion.rules.pieces import Plane
from companion.rules.refusals import Refusal
from companion.rules.reich import flying, losses, sheet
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

MOST_DAMAGE = 999
# In place of an attacker's number, for damage from a fire or a collision.
NO_ENEMY = 0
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
    words = f"{hit.chits.words} for {table.plane(hit.by)}'s hit."
    if not hit.ignored:
        return words
    show = "shows" if hit.ignored == 1 else "show"
    return f"{words} Armour: ignore {hit.ignored} that {show} fuselage damage."


def special_results(plane: Plane) -> dict[str, str]:
    """The label of each special result that could mean something to this plane, by key."""
    guns, labels = sheet.guns(plane), dict(SPECIAL_RESULTS)
    if is_bomber(plane.type):
        labels[OBSERVER_OUT] = "Gunners out"
    if not guns.forward:
        del labels[ONE_GUN_OUT], labels[GUNS_OUT]
    if not guns.observer and "+" not in plane.type.text("crew"):
        del labels[OBSERVER_OUT]
    return labels


def parts_left(plane: Plane) -> list[str]:
    """The tracks that can still take damage."""
    return [part for part in sheet.parts(plane) if plane.count(part)]


def possible_attackers(table: Table, plane: Plane) -> list[Plane]:
    """The enemies who could have done damage that no shot in the app accounts for."""
    return [other for other in table.planes if other.side != plane.side and sheet.in_the_fight(table, other)]


def has_chits(table: Table, plane: Plane) -> bool:
    return bool(plane.marked(CHITS))


def draw_chits(
    table: Table, plane: Plane, dice: Dice, by: int, totals: Mapping[str, int], special: Iterable[str]
) -> Table:
    """Enter the damage on the chits that one attacker's fire made the plane draw."""
    checks.require(has_chits(table, plane), f"{plane} has no chits to draw.")
    attacker = checks.plane_among("The attacker", by, [table.plane(hit.by) for hit in hits_owed(plane)])
    table = table.unmark(plane, CHITS, attacker)
    return _suffer(table, plane, by, _checked_totals(plane, totals), _checked_results(plane, special))


def take_damage(
    table: Table, plane: Plane, dice: Dice, by: int, totals: Mapping[str, int], special: Iterable[str]
) -> Table:
    """`by` is the attacker, or 0 for damage that no enemy did."""
    flying.require_on_the_map(table, plane)
    checks.one_of("The attacker", by, [NO_ENEMY, *(enemy.number for enemy in possible_attackers(table, plane))])
    return _suffer(table, plane, by, _checked_totals(plane, totals), _checked_results(plane, special))


def _checked_totals(plane: Plane, totals: object) -> dict[str, int]:
    """The points for each part that was hit, in the order of the record sheet."""
    if not isinstance(totals, Mapping):
        raise Refusal("The totals must give the points for each part that was hit.")
    for part, points in totals.items():
        checks.one_of("A part", part, sheet.parts(plane))
        name = sheet.part_name(part).capitalize()
        checks.whole_number(name, points, 0, MOST_DAMAGE)
        checks.require(not points or part in parts_left(plane), f"{name} has no points left to lose.")
    return {part: totals[part] for part in sheet.parts(plane) if totals.get(part)}


def _checked_results(plane: Plane, special: object) -> list[str]:
    """The special results that were drawn, in the order in which they are listed."""
    if isinstance(special, str | Mapping) or not isinstance(special, Iterable):
        raise Refusal("The special results must be a list.")
    drawn = [checks.one_of("A special result", key, special_results(plane)) for key in special]
    return [key for key in SPECIAL_RESULTS if key in drawn]


def _suffer(table: Table, plane: Plane, by: int, totals: Mapping[str, int], results: list[str]) -> Table:
    harm = [f"{sheet.part_name(part)} {points}" for part, points in totals.items()]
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
    """Announce any engines that the plane has lost since it was as in `before`."""
    left = len(sheet.running(table.plane(before)))
    if left == len(sheet.running(before)):
        return table
    if not left:
        return table.announce(f"{before} has no engine left, and glides‡.")
    return table.announce(f"{before} is down to {left} {'engine' if left == 1 else 'engines'}.")
