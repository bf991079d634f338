"""What an aircraft's guns can be aimed at, and how: the choices that are open, and the check of those made."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from companion.rules import checks
from companion.rules.charts import Charts
from companion.rules.pieces import Plane
from companion.rules.refusals import Refusal
from companion.rules.sources import Source, weakest
from companion.rules.squadron import sheet, unwritten
from companion.rules.squadron.aircraft import flies, inches
from companion.rules.squadron.mounts import Mount
from companion.rules.table import Table

HOURS = range(1, 13)
# How many levels higher than the firer a target may be.
GAPS = (-1, 0, 1)


@dataclass(frozen=True)
class Aim:
    """`gap` and `inverted` are given only where no order has told the app. `mounts` are counted from 1."""

    target: int
    clock: int
    range: Fraction
    mounts: Sequence[int]
    gap: int | None = None
    inverted: bool | None = None


def targets(table: Table, plane: Plane) -> list[Plane]:
    return [enemy for enemy in table.enemies(plane) if flies(enemy.type)]


def unfired(table: Table, plane: Plane) -> list[int]:
    """The mounts of an aircraft, or the AA sites of a ship or ground target, that may yet fire this turn."""
    count = len(sheet.mounts(plane)) or sheet.aa_sites(plane)
    return [number for number in range(1, count + 1) if number not in sheet.fired(table, plane)]


def usual_mounts(table: Table, plane: Plane) -> list[int] | None:
    """The one mount that is left to fire, as a list. None while there is a choice to make."""
    ready = unfired(table, plane)
    return ready if len(ready) == 1 else None


def level_gap(plane: Plane, target: Plane) -> int:
    """How many levels higher than the plane its target is, by their record sheets."""
    return sheet.level(target) - sheet.level(plane)


def levels_known(table: Table, plane: Plane, target: Plane) -> bool:
    return unwritten.level_is_known(table, plane) and unwritten.level_is_known(table, target)


def possible_gaps(table: Table, plane: Plane, target: Plane) -> set[int]:
    """Each number of levels by which the target can be higher, after whatever moves the app has not been told."""
    own_levels = unwritten.possible_levels(table, plane)
    return {level - own for level in unwritten.possible_levels(table, target) for own in own_levels}


def nearest_gap(table: Table, plane: Plane, target: Plane) -> int:
    told = unwritten.gap_told(table, plane, target)
    if told is not None and not levels_known(table, plane, target):
        return told
    return min(possible_gaps(table, plane, target), key=abs)


def likely_gap(table: Table, plane: Plane, target: Plane) -> int | None:
    """The gap to offer where an order was kept on paper. None if it takes an unknown move to bring the two in reach."""
    told = unwritten.gap_told(table, plane, target)
    if told is not None:
        return told
    nearest = nearest_gap(table, plane, target)
    if nearest not in GAPS:
        return GAPS[-1] if nearest > 0 else GAPS[0]
    return usual_gap(plane, target)


def usual_gap(plane: Plane, target: Plane) -> int | None:
    """The gap to assume where an order was kept on paper. None if the sheets put the target out of reach."""
    guess = level_gap(plane, target)
    return guess if guess in GAPS else None


def may_have_rolled(table: Table, plane: Plane) -> bool:
    """Whether it began the turn inverted, and no order has told the app if it still is."""
    return sheet.attitude(plane).inverted and not sheet.has_moved(table, plane)


def usually_inverted(table: Table, plane: Plane) -> bool:
    """Whether it is inverted as it fires, by all that is known of an order that was kept on paper."""
    if may_have_rolled(table, plane):
        return unwritten.attitude_after(table, plane).inverted
    return sheet.attitude(plane).inverted


def range_bands(charts: Charts, mounts: Sequence[Mount]) -> dict[Fraction, Source]:
    """The distances at which something changes for these guns, nearest first."""
    bands: dict[Fraction, Source] = {}
    for row in (charts["guns"][guns.calibre] for mount in mounts for guns in mount.guns):
        for band in (Fraction(row.whole("range"), 2), Fraction(row.whole("range"))):
            bands[band] = weakest(row.source("range"), bands.get(band, Source.PRINTED))
    return dict(sorted(bands.items()))


def band_key(band: Fraction) -> str:
    """A range band as a command names it, such as "3" or "2.5"."""
    return f"{float(band):g}"


def from_choices(
    table: Table,
    plane: Plane,
    target: int,
    clock: int,
    range: str | float,
    mounts: Sequence[int] | None = None,
    gap: int | None = None,
    inverted: bool | None = None,
) -> Aim:
    """The shot that a command describes, with the usual value for any choice left out. `checked` judges the rest."""
    bands = {band_key(band): band for band in range_bands(table.charts, sheet.mounts(plane))}
    if mounts is None:
        mounts = usual_mounts(table, plane) or []
    return Aim(
        target=target,
        clock=clock,
        range=bands[checks.one_of("The range", str(range), bands)],
        mounts=mounts,
        gap=gap,
        inverted=usually_inverted(table, plane) if inverted is None else inverted,
    )


def checked(table: Table, plane: Plane, aim: Aim) -> Aim:
    """The same shot with its gap and attitude filled in. Refuses any choice that is not open to the firer."""
    target = checks.plane_among("The target", aim.target, targets(table, plane))
    return Aim(
        target=target.number,
        clock=checks.whole_number("The firer's place on the target's clock", aim.clock, HOURS[0], HOURS[-1]),
        range=_checked_range(table, plane, aim.range),
        mounts=_checked_mounts(table, plane, aim.mounts),
        gap=_checked_gap(table, plane, target, aim.gap),
        inverted=_checked_inverted(table, plane, aim.inverted),
    )


def _checked_range(table: Table, plane: Plane, distance: object) -> Fraction:
    longest = max(range_bands(table.charts, sheet.mounts(plane)))
    if isinstance(distance, bool) or not isinstance(distance, Fraction | int | float) or not 0 <= distance <= longest:
        raise Refusal(f"The range must be a distance of up to {inches(longest)}.")
    return Fraction(distance)


def _checked_mounts(table: Table, plane: Plane, mounts: object) -> list[int]:
    listed = list(mounts) if isinstance(mounts, Sequence) else mounts
    chosen = checks.some_of("The choice of mounts", listed, unfired(table, plane))
    checks.require(chosen, "Choose at least one mount.")
    return chosen


def _checked_gap(table: Table, plane: Plane, target: Plane, gap: int | None) -> int:
    label = "The target's level against yours"
    if levels_known(table, plane, target):
        known = level_gap(plane, target)
        return known if gap is None else checks.left_alone(label, gap, known)
    return checks.one_of(label, likely_gap(table, plane, target) if gap is None else gap, GAPS)


def _checked_inverted(table: Table, plane: Plane, inverted: bool | None) -> bool:
    on_its_sheet = sheet.attitude(plane).inverted
    if inverted is None:
        return on_its_sheet
    if may_have_rolled(table, plane):
        return checks.yes_or_no("Still inverted", inverted)
    return checks.left_alone("Being inverted", inverted, on_its_sheet)
