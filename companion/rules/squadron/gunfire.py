"""Fire at aircraft, from guns and from AA sites."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.rules import checks, conditions
from companion.rules.dice import Dice
from companion.rules.odds import Quote, percent
from companion.rules.pieces import Plane, Shown
from companion.rules.sources import weakest
from companion.rules.squadron import losses, rolls, sheet, unwritten
from companion.rules.squadron.aim import (
    GAPS,
    checked,
    from_choices,
    may_have_rolled,
    nearest_gap,
    possible_gaps,
    usually_inverted,
)
from companion.rules.squadron.aim import Aim as Aim
from companion.rules.squadron.aim import level_gap as level_gap
from companion.rules.squadron.aim import levels_known as levels_known
from companion.rules.squadron.aim import range_bands as range_bands
from companion.rules.squadron.aim import targets as targets
from companion.rules.squadron.aim import unfired as unfired
from companion.rules.squadron.aircraft import BOMBER, FIGHTER, flies
from companion.rules.squadron.mounts import CALIBRES, Mount
from companion.rules.squadron.rolls import CLOUD_STOPS_FIRE, POWERED, Die, Shot
from companion.rules.squadron.sheet import CLOUD, DAMAGE, FIRED, STALLED
from companion.rules.table import Table


class Volley(NamedTuple):
    """Dice that are rolled together."""

    label: str
    dice: int
    hit: Quote
    damage: Quote
    points: int


def _has_a_shot(table: Table, plane: Plane) -> bool:
    return sheet.may_attack(table, plane) and bool(unfired(table, plane) and targets(table, plane))


def may_fire(table: Table, plane: Plane) -> bool:
    return flies(plane.type) and _has_a_shot(table, plane)


def may_fire_aa(table: Table, plane: Plane) -> bool:
    return not flies(plane.type) and _has_a_shot(table, plane)


def _check_has_a_shot(table: Table, plane: Plane) -> None:
    sheet.check_may_attack(table, plane)
    checks.require(unfired(table, plane), f"{plane} has no guns left to fire this turn.")
    checks.require(targets(table, plane), f"{plane} has no enemy aircraft to fire at.")


def _check_may_fire(table: Table, plane: Plane) -> None:
    checks.require(flies(plane.type), f"{plane} is not an aircraft, and can fire only AA.")
    _check_has_a_shot(table, plane)


def firer_of(plane: Plane, mount: Mount) -> str:
    """The key of the mount's row in the chart of firers."""
    if plane.type.text("kind") == FIGHTER:
        return FIGHTER
    return POWERED if mount.powered else BOMBER


def target_objection(plane: Plane, target: Plane, gap: int) -> str:
    if target.marker(STALLED):
        return f"{target} must roll for its stall first."
    if plane.marker(CLOUD) or target.marker(CLOUD):
        return CLOUD_STOPS_FIRE
    return f"{target} is {abs(gap)} levels {'above' if gap > 0 else 'below'}." if abs(gap) > 1 else ""


def reach_objection(table: Table, plane: Plane, target: Plane) -> str:
    """Why no shot at the target is open, whatever moves the app has not been told. Empty if one may be."""
    nearest = nearest_gap(table, plane, target)
    if nearest in GAPS or levels_known(table, plane, target):
        return target_objection(plane, target, nearest)
    too_far = f"{target} is at least {abs(nearest)} levels {'above' if nearest > 0 else 'below'}."
    return target_objection(plane, target, 0) or too_far


def gap_objection(table: Table, plane: Plane, target: Plane, gap: int) -> str:
    if gap in possible_gaps(table, plane, target) or gap == unwritten.gap_told(table, plane, target):
        return ""
    where = "on the same level" if not gap else f"a level {'above' if gap > 0 else 'below'}"
    levels = f"{plane} is at level {sheet.level(plane)} and {target} at level {sheet.level(target)}"
    return f"{levels}: this turn's moves cannot put {target} {where}."


def mount_objection(mount: Mount, gap: int) -> str:
    if mount.reaches(max(-1, min(1, gap))):
        return ""
    name = mount.title.lower() if mount.powered else f"{mount.title.lower()} gun"
    return f"The {name} cannot fire {'upwards' if gap > 0 else 'downwards'}."


def _gap(table: Table, plane: Plane, aim: Aim) -> int:
    return level_gap(plane, table.plane(aim.target)) if aim.gap is None else aim.gap


def _chosen(plane: Plane, aim: Aim) -> list[Mount]:
    return [mount for number, mount in enumerate(sheet.mounts(plane), 1) if number in aim.mounts]


def volleys(table: Table, plane: Plane, aim: Aim) -> list[Volley]:
    """The guns in range, grouped by calibre. A turret needs a different number, so it is rolled apart."""
    charts, target = table.charts, table.plane(aim.target)
    inverted = sheet.attitude(plane).inverted if aim.inverted is None else aim.inverted
    barrels: Counter[tuple[str, str]] = Counter()
    for mount in _chosen(plane, aim):
        for guns in mount.guns:
            barrels[guns.calibre, firer_of(plane, mount)] += guns.barrels
    made = []
    for calibre, firer in sorted(barrels, key=lambda group: list(CALIBRES).index(group[0])):
        gun = charts["guns"][calibre]
        if aim.range <= gun.whole("range"):
            close = 2 * aim.range <= gun.whole("range") and not _gap(table, plane, aim)
            shot = Shot(firer=firer, clock=aim.clock, close=close, size=target.type.text("size"), inverted=inverted)
            volley = Volley(
                label=f"{gun.title} turret" if firer == POWERED else gun.title,
                dice=barrels[calibre, firer],
                hit=rolls.to_hit(charts, shot),
                damage=rolls.gun_damage(charts, calibre),
                points=gun.whole("points"),
            )
            made.append(volley)
    return made


def _objections(table: Table, plane: Plane, aim: Aim, fired: Sequence[Volley]) -> Iterator[str]:
    gap, target = _gap(table, plane, aim), table.plane(aim.target)
    yield reach_objection(table, plane, target) or gap_objection(table, plane, target, gap)
    yield from (mount_objection(mount, gap) for mount in _chosen(plane, aim))
    if not any(volley.hit.chance for volley in fired):
        yield "No gun can hit from there."


def fire_guns(
    table: Table,
    plane: Plane,
    dice: Dice,
    target: int,
    clock: int,
    range: str | float,
    mounts: Sequence[int] | None = None,
    gap: int | None = None,
    inverted: bool | None = None,
) -> Table:
    """`fire`, with a command's plain choices. `range` is one of the guns' range bands, in inches."""
    plane = table.plane(plane)
    _check_may_fire(table, plane)
    aim = from_choices(table, plane, target=target, clock=clock, range=range, mounts=mounts, gap=gap, inverted=inverted)
    return fire(table, plane, dice, aim)


def fire(table: Table, plane: Plane, dice: Dice, aim: Aim) -> Table:
    plane = table.plane(plane)
    _check_may_fire(table, plane)
    said_inverted, aim = aim.inverted, checked(table, plane, aim)

    fired, target = volleys(table, plane, aim), table.plane(aim.target)
    for objection in _objections(table, plane, aim, fired):
        table = table.forbid(objection)
    table = _keep_what_was_told(table, plane, target, _gap(table, plane, aim), said_inverted)
    table = table.announce(f"{plane} fires at {target} from {aim.clock} o'clock.")
    return _roll(_note_fired(table, plane, aim.mounts), plane, target, dice, fired)


def _keep_what_was_told(table: Table, plane: Plane, target: Plane, gap: int, inverted: bool | None) -> Table:
    """Keep whatever a shot says of the two moves that the app would not have assumed."""
    if may_have_rolled(table, plane) and inverted is not None and inverted != usually_inverted(table, plane):
        table = unwritten.keep_roll(table, plane, inverted)
    told = unwritten.gap_told(table, plane, target)
    assumed = level_gap(plane, target) if told is None else told
    if gap == assumed or levels_known(table, plane, target):
        return table
    return unwritten.keep_gap(table, plane, target, gap)


def aa_objection(table: Table, target: Plane) -> str:
    if target.marker(STALLED):
        return f"{target} must roll for its stall first."
    return rolls.aa_objection(table.charts, sheet.level(target), bool(target.marker(CLOUD)))


def fire_aa(table: Table, plane: Plane, dice: Dice, target: int, sites: int = 1) -> Table:
    plane = table.plane(plane)
    checks.require(not flies(plane.type), f"{plane} is an aircraft, and has no AA.")
    _check_has_a_shot(table, plane)
    victim = checks.plane_among("The target", target, targets(table, plane))
    sites = checks.whole_number("The sites firing at it", sites, 1, len(unfired(table, plane)))

    table = table.forbid(aa_objection(table, victim)).announce(f"{plane} fires at {victim}.")
    volley = Volley(
        label="AA",
        dice=sites * int(plane.options["aa_dice"]),
        hit=rolls.aa_hit(table.charts),
        damage=rolls.aa_damage(table.charts),
        points=rolls.figure(table.charts, "aa", "points").value,
    )
    return _roll(_note_fired(table, plane, unfired(table, plane)[:sites]), plane, victim, dice, [volley])


def _note_fired(table: Table, plane: Plane, mounts: Sequence[int]) -> Table:
    table = conditions.note_fire(table, plane)
    return table.write(plane, FIRED, {"mounts": sorted({*sheet.fired(table, plane), *mounts})}, Shown.OPEN)


def _kill_note(fired: Sequence[Volley], left: int) -> str:
    dice = (
        Die(volley.hit.chance * volley.damage.chance, volley.points) for volley in fired for _ in range(volley.dice)
    )
    source = weakest(*(volley.damage.base.source for volley in fired if volley.damage.base))
    return f"Each die. All the dice together: {percent(rolls.chance_of_points(dice, left))}{source.mark} to destroy it."


def _roll(table: Table, plane: Plane, target: Plane, dice: Dice, fired: Sequence[Volley]) -> Table:
    """Roll each volley and do its damage. Dice that are left once the target is down are not asked for."""
    done, left = 0, target.count(DAMAGE)
    for place, volley in enumerate(fired):
        if done >= left:
            break
        quote = replace(volley.hit, notes=(_kill_note(fired[place:], left - done),))
        hits = dice.hits("hit", f"{volley.label} hits", volley.dice, quote.needs or 0, quote)
        damaging = dice.hits("damage", f"{volley.label} damage", hits, volley.damage.needs or 0, volley.damage)
        done += damaging * volley.points
        mark = volley.damage.mark
        result = f"{hits} hit, for {losses.points(damaging * volley.points)}{mark}" if hits else "no hits"
        needs = "that cannot miss" if quote.certain else f"at {quote.needs}+"
        table = table.announce(f"{volley.label}, {volley.dice} {needs}: {result}.")
    return losses.damage(table, target, plane, done)
