"""The odds and results of the other rolls: special weapons, ramming and bailing out."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from companion.rules.charts import Chart, Charts
from companion.rules.odds import Modifier, Quote
from companion.rules.reich.charts import FACES, SPECIAL_RANGES, figure, marked_figure, range_words
from companion.rules.reich.chits import MISS, Chits
from companion.rules.sources import Source
from companion.rules.wording import thing_in_a_sentence


class Weapon(StrEnum):
    """A special weapon's value is also its track, its column of the aircraft table and its row of the to-hit chart."""

    GUNS = "guns"
    OBSERVER = "observer"
    BK5 = "bk5"
    WGR21 = "wgr21"
    R4M = "r4m"

    @property
    def label(self) -> str:
        return {"guns": "Guns", "observer": "Observer's gun", "bk5": "BK5", "wgr21": "Wgr21", "r4m": "R4M"}[self]


SPECIAL_WEAPONS = (Weapon.BK5, Weapon.WGR21, Weapon.R4M)


class Blow(NamedTuple):
    """What a special weapon's hit or a ram does."""

    bomber_lost: bool
    chits: Chits
    source: Source = Source.PRINTED
    fighter_lost: bool = False

    @property
    def words(self) -> str:
        if self.bomber_lost:
            return "both aircraft are destroyed" if self.fighter_lost else "the bomber is destroyed"
        parts = []
        if self.fighter_lost:
            parts.append("the fighter is destroyed")
        if self.chits:
            parts.append(f"the bomber draws {self.chits.words}")
        return " and ".join(parts) or "no harm is done"


def reach(charts: Charts, weapon: Weapon) -> list[int]:
    """The ranges at which a special weapon can hit."""
    return [hexes for hexes in SPECIAL_RANGES if charts["special-weapons"][weapon].text(f"range_{hexes}") != MISS]


def special_weapon(charts: Charts, weapon: Weapon, range: int, side: bool = False) -> Quote:
    ranges = reach(charts, weapon)
    if range not in ranges:
        listed = f"only at range {', '.join(map(str, ranges))}" if ranges else "at no range"
        return Quote.forbidden(f"The {thing_in_a_sentence(weapon.label)} fires {' or '.join(listed.rsplit(', ', 1))}.")
    if side and weapon is not Weapon.R4M:
        return Quote.forbidden(f"The {thing_in_a_sentence(weapon.label)} must be dead astern of its target.")
    row, column = charts["special-weapons"][weapon], f"range_{range}"
    base = Modifier(range_words(range), row.whole(column), row.source(column))
    penalty, source = figure(charts, "r4m-side")
    flank = Modifier("To the roll, from the side", -penalty if side else 0, source)
    return Quote.of(base.value - flank.value, 2, base, [flank], [_effect_note(charts, weapon)])


def _effect_note(charts: Charts, weapon: Weapon) -> str:
    if weapon is Weapon.BK5:
        return f"A hit destroys the bomber. A roll of {marked_figure(charts, 'bk5-jam')} or less jams the gun for good."
    if weapon is Weapon.WGR21:
        return f"Each rocket rolls by itself. A hit draws D6 × {marked_figure(charts, 'wgr21-pip')} red chits."
    return f"After a hit, roll a D6. {results_in_words(charts['r4m-hit'])}"


def wgr21_hit(charts: Charts, pips: int) -> Blow:
    each, source = figure(charts, "wgr21-pip")
    return Blow(bomber_lost=False, chits=Chits(red=each * pips), source=source)


def blow_at(chart: Chart, roll: int) -> Blow:
    """What a roll does, on the R4M's chart or the ramming chart."""
    row = chart.at(roll)
    fighter_lost = "fighter_lost" in row.figures and row.flag("fighter_lost")
    return Blow(
        bomber_lost=row.flag("bomber_lost"),
        chits=Chits(red=row.whole("red")),
        source=row.source(),
        fighter_lost=fighter_lost,
    )


def results_in_words(chart: Chart) -> str:
    blows = [(rolls, blow_at(chart, int(rolls[0]))) for rolls, _ in chart.for_reading()]
    return " ".join(f"{rolls}: {blow.words}{blow.source.mark}." for rolls, blow in blows)


def ramming(charts: Charts) -> Quote:
    chart = charts["ramming"]
    blows = {face: blow_at(chart, face) for face in FACES}
    strikes = [face for face, blow in blows.items() if blow.fighter_lost or blow.bomber_lost or blow.chits]
    chance = Fraction(len(strikes), len(FACES))
    return Quote(min(strikes, default=FACES[-1] + 1), chance, dice=1, notes=(results_in_words(chart),))


def bail_out(charts: Charts, rammed: bool) -> Quote:
    base = Modifier("Bailing out", *figure(charts, "bail-out"))
    penalty, source = figure(charts, "bail-out-ram")
    ram = Modifier("To the roll, after a ram", -penalty if rammed else 0, source)
    return Quote.of(base.value - ram.value, 1, base, [ram], ["One try. Failure kills the pilot."])
