"""What each roll needs, and its odds. Lookups and attacks both ask here."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from companion.rules.charts import Charts
from companion.rules.odds import Modifier, Quote, total
from companion.rules.squadron.aircraft import FIGHTER, GROUND_LEVEL, inches

POWERED = "powered"
CLOUD_STOPS_FIRE = "Nothing fires into, out of or through cloud."


class Shot(NamedTuple):
    """`clock` is the target's: where the fire comes from. `close` is half range on the same level."""

    firer: str
    clock: int
    close: bool = False
    size: str = "normal"
    inverted: bool = False
    cloud: bool = False


class Die(NamedTuple):
    """One gun's die: the chance that it both hits and damages, and the points that it then does."""

    chance: Fraction
    points: int


def figure(charts: Charts, chart: str, row: str, column: str = "value", label: str = "") -> Modifier:
    """One figure of a chart, with its label and source."""
    found = charts[chart][row]
    return Modifier(label or found.title, found.whole(column), found.source(column))


def _one_die(base: Modifier, modifiers: Iterable[Modifier] = ()) -> Quote:
    modifiers = list(modifiers)
    return Quote.of(base.value - total(modifiers), 1, base, modifiers)


def clock_modifier(charts: Charts, firer: str, hour: int) -> Modifier:
    return figure(charts, "clock", str(hour), FIGHTER if firer == FIGHTER else "bomber", f"From {hour} o'clock")


def to_hit(charts: Charts, shot: Shot) -> Quote:
    if shot.cloud:
        return Quote.forbidden(CLOUD_STOPS_FIRE)
    applies = {"close": shot.close, shot.size: shot.size != "normal", "inverted": shot.inverted}
    modifiers = [figure(charts, "to-hit", key) for key, applying in applies.items() if applying]
    base = figure(charts, "firers", shot.firer, "needs")
    return _one_die(base, [clock_modifier(charts, shot.firer, shot.clock), *modifiers])


def gun_damage(charts: Charts, calibre: str) -> Quote:
    return _one_die(figure(charts, "guns", calibre, "needs"))


def chance_of_points(dice: Iterable[Die], points: int) -> Fraction:
    """The chance that these dice do at least so many points between them."""
    # The chance of each total so far. The last stands for that many or more.
    chances = [Fraction(1)] + [Fraction(0)] * points
    for die in dice:
        after = [chance * (1 - die.chance) for chance in chances]
        for done, chance in enumerate(chances):
            after[min(points, done + die.points)] += chance * die.chance
        chances = after
    return chances[points]


def bomb(charts: Charts, level: int, diving: bool = False, cloud: bool = False) -> Quote:
    if str(level) not in charts["bombs"]:
        return Quote.forbidden("Bombs are dropped from the air.")
    applies = {"diving": diving, "cloud": cloud}
    modifiers = [figure(charts, "bomb-modifiers", key) for key, applying in applies.items() if applying]
    return _one_die(figure(charts, "bombs", str(level), "needs", f"Level {level} drop"), modifiers)


def torpedo_objection(charts: Charts, level: int, cloud: bool) -> str:
    if level != (wanted := figure(charts, "strikes", "torpedo-level").value):
        return f"A torpedo is dropped from level {wanted}."
    return "A torpedo needs a view of its target that is clear of cloud." if cloud else ""


def torpedo(charts: Charts) -> Quote:
    return _one_die(figure(charts, "strikes", "torpedo", label="Torpedo"))


def torpedo_run(charts: Charts) -> str:
    reach = figure(charts, "strikes", "torpedo-range")
    return f"It must be in line with the ship, and within {inches(reach.value)}{reach.source.mark}."


def ship_damage(charts: Charts, points: int, roll: int) -> int:
    return points * charts["ship-hit"].at(roll).whole("times")


def aa_objection(charts: Charts, level: int, cloud: bool) -> str:
    highest = figure(charts, "aa", "level")
    if level > highest.value:
        return f"AA reaches level {highest.value}{highest.source.mark} at most."
    return CLOUD_STOPS_FIRE if cloud else ""


def aa_reach(charts: Charts) -> str:
    reach, highest = figure(charts, "aa", "range"), figure(charts, "aa", "level")
    return f"AA reaches {inches(reach.value)}{reach.source.mark} and level {highest.value}{highest.source.mark}."


def aa_hit(charts: Charts) -> Quote:
    return _one_die(figure(charts, "aa", "hit", label="AA"))


def aa_damage(charts: Charts) -> Quote:
    return _one_die(figure(charts, "aa", "damage", label="AA damage"))


def aa_damage_chance(charts: Charts, dice: int) -> Fraction:
    return 1 - (1 - aa_hit(charts).chance * aa_damage(charts).chance) ** dice


def level_after_stall(charts: Charts, level: int, roll: int) -> int:
    return max(GROUND_LEVEL, level - charts["stall"].at(roll).whole("levels"))


def stall_crash_chance(charts: Charts, level: int) -> Fraction:
    return Fraction(sum(level_after_stall(charts, level, roll) == GROUND_LEVEL for roll in range(1, 7)), 6)
