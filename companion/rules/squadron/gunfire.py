"""Fire at aircraft, from guns and from AA sites."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from companion.rules.charts import Charts
from companion.rules.dice import Dice
from companion.rules.odds import Quote, percent
from companion.rules.pieces import Plane, Shown
from companion.rules.sources import Source, weakest
from companion.rules.squadron import losses, rolls, sheet
from companion.rules.squadron.aircraft import BOMBER, FIGHTER, flies
from companion.rules.squadron.mounts import CALIBRES, Mount
from companion.rules.squadron.rolls import CLOUD_STOPS_FIRE, POWERED, Die, Shot
from companion.rules.squadron.sheet import CLOUD, DAMAGE, FIRED, STALLED
from companion.rules.table import Table


@dataclass(frozen=True)
class Aim:
    """`gap` and `inverted` are given only where no order has told the app. `mounts` are counted from 1."""

    target: int
    clock: int
    range: Fraction
    mounts: Sequence[int]
    gap: int | None = None
    inverted: bool | None = None


class Volley(NamedTuple):
    """Dice that are rolled together."""

    label: str
    dice: int
    hit: Quote
    damage: Quote
    points: int


def targets(table: Table, plane: Plane) -> list[Plane]:
    return [enemy for enemy in table.enemies(plane) if flies(enemy.type)]


def unfired(table: Table, plane: Plane) -> list[int]:
    """The mounts of an aircraft, or the AA sites of a ship or ground target, that may yet fire this turn."""
    count = len(sheet.mounts(plane)) or sheet.aa_sites(plane)
    return [number for number in range(1, count + 1) if number not in sheet.fired(table, plane)]


def _has_a_shot(table: Table, plane: Plane) -> bool:
    return sheet.may_attack(table, plane) and bool(unfired(table, plane) and targets(table, plane))


def may_fire(table: Table, plane: Plane) -> bool:
    return flies(plane.type) and _has_a_shot(table, plane)


def may_fire_aa(table: Table, plane: Plane) -> bool:
    return not flies(plane.type) and _has_a_shot(table, plane)


def firer_of(plane: Plane, mount: Mount) -> str:
    return FIGHTER if plane.type.text("kind") == FIGHTER else POWERED if mount.powered else BOMBER


def level_gap(plane: Plane, target: Plane) -> int:
    return sheet.level(target) - sheet.level(plane)


def levels_known(table: Table, plane: Plane, target: Plane) -> bool:
    return sheet.has_moved(table, plane) and sheet.has_moved(table, target)


def range_bands(charts: Charts, mounts: Sequence[Mount]) -> dict[Fraction, Source]:
    """The distances at which something changes for these guns, nearest first."""
    bands: dict[Fraction, Source] = {}
    for row in (charts["guns"][guns.calibre] for mount in mounts for guns in mount.guns):
        for band in (Fraction(row.whole("range"), 2), Fraction(row.whole("range"))):
            bands[band] = weakest(row.source("range"), bands.get(band, Source.PRINTED))
    return dict(sorted(bands.items()))


def target_objection(plane: Plane, target: Plane, gap: int) -> str:
    if target.marker(STALLED):
        return f"{target} must roll for its stall first."
    if plane.marker(CLOUD) or target.marker(CLOUD):
        return CLOUD_STOPS_FIRE
    return f"{target} is {abs(gap)} levels {'above' if gap > 0 else 'below'}." if abs(gap) > 1 else ""


def mount_objection(mount: Mount, gap: int) -> str:
    if mount.reaches(max(-1, min(1, gap))):
        return ""
    return f"The {mount.title.lower()}{' gun' * (not mount.powered)} cannot fire {'up' if gap > 0 else 'down'}wards."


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
            hit = rolls.to_hit(charts, Shot(firer, aim.clock, close, target.type.text("size"), inverted))
            label = gun.title + " turret" * (firer == POWERED)
            damage = rolls.gun_damage(charts, calibre)
            made.append(Volley(label, barrels[calibre, firer], hit, damage, gun.whole("points")))
    return made


def _objections(table: Table, plane: Plane, aim: Aim, fired: Sequence[Volley]) -> Iterator[str]:
    gap = _gap(table, plane, aim)
    yield target_objection(plane, table.plane(aim.target), gap)
    yield from (mount_objection(mount, gap) for mount in _chosen(plane, aim))
    if not any(volley.hit.chance for volley in fired):
        yield "No gun can hit from there."


def fire(table: Table, plane: Plane, dice: Dice, aim: Aim) -> Table:
    fired, target = volleys(table, plane, aim), table.plane(aim.target)
    for objection in _objections(table, plane, aim, fired):
        table = table.forbid(objection)
    table = table.announce(f"{plane} fires at {target} from {aim.clock} o'clock.")
    return _roll(_note_fired(table, plane, aim.mounts), plane, target, dice, fired)


def aa_objection(table: Table, target: Plane) -> str:
    if target.marker(STALLED):
        return f"{target} must roll for its stall first."
    return rolls.aa_objection(table.charts, sheet.level(target), bool(target.marker(CLOUD)))


def fire_aa(table: Table, plane: Plane, dice: Dice, target: int, sites: int = 1) -> Table:
    charts, victim = table.charts, table.plane(target)
    table = table.forbid(aa_objection(table, victim)).announce(f"{plane} fires at {victim}.")
    count, points = sites * int(plane.options["aa_dice"]), rolls.figure(charts, "aa", "points").value
    volley = Volley("AA", count, rolls.aa_hit(charts), rolls.aa_damage(charts), points)
    return _roll(_note_fired(table, plane, unfired(table, plane)[:sites]), plane, victim, dice, [volley])


def _note_fired(table: Table, plane: Plane, mounts: Sequence[int]) -> Table:
    return table.write(plane, FIRED, {"mounts": sorted({*sheet.fired(table, plane), *mounts})}, Shown.OPEN)


def _kill_note(fired: Sequence[Volley], left: int) -> str:
    dice = (
        Die(volley.hit.chance * volley.damage.chance, volley.points) for volley in fired for _ in range(volley.dice)
    )
    source = weakest(*(volley.damage.base.source for volley in fired if volley.damage.base))
    return f"Each die. All the dice together: {percent(rolls.chance_of_points(dice, left))}{source.mark} to destroy it."


def _roll(table: Table, plane: Plane, target: Plane, dice: Dice, fired: Sequence[Volley]) -> Table:
    """Dice that are left once the target is down are not asked for."""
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
        table = table.announce(f"{volley.label}, {volley.dice} at {max(1, quote.needs or 0)}+: {result}.")
    return losses.damage(table, target, plane, done)
