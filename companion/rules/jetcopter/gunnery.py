"""The sums behind a shot, a bomb and a hit, shared by the lookups and the table (rulings 4, 6, 7 and 9)."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from companion.rules.charts import Charts, Row
from companion.rules.jetcopter.charts import ALTITUDES, NEVER, effect, thresholds
from companion.rules.odds import Modifier, Quote, total
from companion.rules.sources import Source

GROUND, NOE = "ground", "noe"
FRONT, SIDE, REAR, ROOF, FLOOR, CARGO = "front", "side", "rear", "roof", "floor", "cargo"
FLANKS = (FRONT, SIDE, REAR)
FACES = (*FLANKS, ROOF, FLOOR)
# From Dark Future: a longer range counts as 6, a natural 1 misses, and a natural 6 for damage is a critical.
LONGEST_RANGE, LOWEST_HIT, CRITICAL_ROLL = 6, 2, 6


class Mount(StrEnum):
    FIXED = "fixed"
    SWIVEL = "swivel"
    TOTAL = "total"
    JETCOPTER = "jetcopter"


@dataclass(frozen=True)
class Shot:
    """`altitude` is the target's, and `side` means the side of a standard or large jetcopter."""

    mount: Mount
    altitude: str
    distance: int
    side: bool = False
    cargo: bool = False
    accuracy: int = 0
    other: int = 0
    moving: bool = False
    accuracy_source: Source = Source.BASE_GAME


def level(altitude: str) -> int:
    return list(ALTITUDES).index(altitude)


def altitude_at(level: int) -> str:
    return list(ALTITUDES)[max(0, level)]


def least_distance(mount: Mount, altitude: str, charts: Charts) -> int:
    if altitude == GROUND or mount in (Mount.TOTAL, Mount.JETCOPTER):
        return 0
    return charts["altitudes"][altitude].whole("distance")


def cannot_elevate(mount: Mount, altitude: str) -> bool:
    return mount is Mount.FIXED and level(altitude) > level(NOE)


def objection(shot: Shot, charts: Charts) -> str:
    height = ALTITUDES[shot.altitude]
    if cannot_elevate(shot.mount, shot.altitude):
        return f"A fixed gun cannot aim above NOE, and the target is at {height}."
    if shot.distance < (least := least_distance(shot.mount, shot.altitude, charts)):
        return f"This mount needs a target at {height} to be at least {least} away."
    return ""


def _modifiers(shot: Shot, charts: Charts) -> list[Modifier]:
    flying = shot.altitude != GROUND
    applies = {"flying": flying, "side": shot.side and not shot.cargo, "cargo": shot.cargo, "moving": shot.moving}
    modifiers = [Modifier(row.title, row.whole("value"), row.source()) for row in charts["to-hit"] if applies[row.key]]
    if flying and shot.mount is not Mount.JETCOPTER:
        row = charts["altitudes"][shot.altitude]
        modifiers.insert(0, Modifier(f"{row.title} altitude", row.whole("modifier"), row.source("modifier")))
    return [*modifiers, Modifier("Other modifiers", shot.other, Source.BASE_GAME)]


def quote(shot: Shot, charts: Charts) -> Quote:
    """The odds with any objection set aside, as when the players force the shot."""
    modifiers = _modifiers(shot, charts)
    label = f"Range {LONGEST_RANGE} or more" if shot.distance >= LONGEST_RANGE else "Range"
    base = Modifier(label, min(shot.distance, LONGEST_RANGE), Source.BASE_GAME)
    needs = base.value - shot.accuracy - total(modifiers)
    return Quote.of(
        needs=max(LOWEST_HIT, needs),
        dice=1,
        base=base,
        modifiers=[Modifier("Accuracy", shot.accuracy, shot.accuracy_source), *modifiers],
        notes=["A natural 1 always misses."] if needs < LOWEST_HIT else [],
        extra={"modifier": total(modifiers)},
    )


def to_hit(shot: Shot, charts: Charts) -> Quote:
    reason = objection(shot, charts)
    return Quote.forbidden(reason, {"modifier": None}) if reason else quote(shot, charts)


def drop_quote(weapon: Row, altitude: str, distance: int, other: int, charts: Charts, moving: bool = False) -> Quote:
    """The odds that a bomb, spikes or mines hit a target at `altitude`."""
    accuracy, source = weapon.whole("accuracy"), weapon.source("accuracy")
    shot = Shot(
        mount=Mount.JETCOPTER,
        altitude=altitude,
        distance=distance,
        accuracy=accuracy,
        other=other,
        moving=moving,
        accuracy_source=source,
    )
    odds = quote(shot, charts)
    # The sum leaves out a modifier of 0, which would hide that this one is not the rulebook's.
    unmarked = not accuracy and source is not Source.PRINTED
    return replace(odds, notes=(*odds.notes, f"Accuracy 0 ({source}).")) if unmarked else odds


def bomb_delay(altitude: str, target: str, charts: Charts) -> int | None:
    """The phases that a bomb takes to fall between two altitudes; None if it cannot."""
    delay = NEVER if altitude == GROUND else charts["bomb-fall"][altitude].text(target)
    return None if delay == NEVER else int(delay)


def bomb_objection(altitude: str, target: str, charts: Charts) -> str:
    if bomb_delay(altitude, target, charts) is not None:
        return ""
    return f"A bomb cannot be dropped from {ALTITUDES[altitude]} on a target at {ALTITUDES[target]}."


def dump_objection(altitude: str, target: str) -> str:
    if level(altitude) - level(target) == 1:
        return ""
    return f"The target must be exactly one level below: it is at {ALTITUDES[target]}, against {ALTITUDES[altitude]}."


def second_face(firer: str, target: str) -> str:
    """The face that a difference in altitude may expose as well as a flank. On the level there is none."""
    if firer == target:
        return ""
    return FLOOR if level(firer) < level(target) else ROOF


def face_hit(roll: int, flank: str, second: str) -> str:
    return second if roll % 2 else flank


class Hit(NamedTuple):
    points: int
    critical: bool


def hit(roll: int, damage: int, armour: int) -> Hit:
    return Hit(max(0, roll + damage - armour), roll == CRITICAL_ROLL)


def thresholds_passed(type: Row, points: int) -> int:
    return sum(points < threshold for threshold in thresholds(type))


def threshold_losses(passed: int, charts: Charts) -> list[Modifier]:
    labels = {"speed": "Top speed", "acceleration": "Acceleration", "handling": "Handling"}
    return [effect(charts, f"threshold-{key}", label, passed) for key, label in labels.items()]
