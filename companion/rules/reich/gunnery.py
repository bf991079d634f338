"""Gunfire: from the combat value to the chits that the target draws."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from companion.rules.charts import Charts
from companion.rules.odds import Modifier, Quote, total
from companion.rules.reich.charts import FACES, GUN_RANGES, range_words
from companion.rules.reich.chits import Chits
from companion.rules.sources import Source, weakest

SHORT = "short"
# The yes-or-no rows of the combat value chart.
SITUATIONS = ("deflection", "fast", "lower", "stalled", "same_target", "tailing", "single_gun")
NO_FIGURE = Modifier("", 0)
# How far, up or down, the players may move a combat value for a rule of their own.
MOST_OTHER = 9


@dataclass(frozen=True)
class Burst:
    range: int
    length: str = SHORT
    situations: frozenset[str] = frozenset()
    guns: Modifier = NO_FIGURE
    size: Modifier = NO_FIGURE
    other: int = 0
    stability: str = "B"
    stability_source: Source = Source.STAND_IN
    heavy_cannon: bool = False
    # A bomber's defensive fire at a Sturmbock.
    armour: bool = False


def _charted(charts: Charts, key: str, hexes: int) -> Modifier:
    row = charts["combat-value"][key]
    return Modifier(row.title, row.whole(f"range_{hexes}"), row.source(f"range_{hexes}"))


def _modifiers(burst: Burst, charts: Charts) -> Iterator[Modifier]:
    yield burst.guns
    if burst.length != SHORT:
        yield _charted(charts, burst.length, burst.range)
    stability = _charted(charts, f"stability-{burst.stability.lower()}", burst.range)
    yield stability._replace(source=weakest(stability.source, burst.stability_source))
    yield from (_charted(charts, key, burst.range) for key in SITUATIONS if key in burst.situations)
    yield burst.size
    yield Modifier("Other", burst.other, Source.CLUB)


def combat_value(burst: Burst, charts: Charts) -> int:
    return _charted(charts, "base", burst.range).value + total(_modifiers(burst, charts))


def chits_for(value: int, roll: int, charts: Charts, heavy_cannon: bool = False, armour: bool = False) -> Chits:
    chits = Chits.read(charts["chits"].at(value).text(f"roll_{roll}")) if value > 0 else Chits()
    chits = chits.from_heavy_cannon() if heavy_cannon else chits
    return chits.through_armour() if armour else chits


def chits_source(value: int, charts: Charts) -> Source:
    return charts["chits"].at(value).source()


def reminders(heavy_cannon: bool, armour: bool) -> Iterator[str]:
    if heavy_cannon:
        yield "Heavy cannon: the red chits are doubled and the blue left out."
    if armour:
        yield "Sturmbock armour: red chits have turned blue, and one that shows fuselage damage is ignored."


def _rolls(first: int, *others: int) -> str:
    return f"{first}–{others[-1]}" if others else f"a {first}"


def gunfire(burst: Burst, charts: Charts) -> Quote:
    """The D6 needed to make the target draw any chit, with what each roll would give."""
    if burst.range not in GUN_RANGES:
        return Quote.forbidden(f"Guns reach {GUN_RANGES[-1]} hexes at most.", {"combat_value": None, "chits": []})
    value = combat_value(burst, charts)
    drawn = {face: chits_for(value, face, charts, burst.heavy_cannon, burst.armour) for face in FACES}
    needs = next((face for face in FACES if drawn[face]), FACES[-1] + 1)
    alike = groupby(FACES, key=lambda face: drawn[face])
    results = "; ".join(f"{chits.colours} on {_rolls(*faces)}" for chits, faces in alike if chits)
    summary = f"Chits to draw{chits_source(value, charts).mark}: {results}." if results else "No roll draws a chit."
    return Quote.of(
        needs,
        1,
        _charted(charts, "base", burst.range)._replace(label=range_words(burst.range)),
        _modifiers(burst, charts),
        (f"Combat value {value}. {summary}", *reminders(burst.heavy_cannon, burst.armour)),
        {"combat_value": value, "chits": [{"blue": chits.blue, "red": chits.red} for chits in drawn.values()]},
    )
