"""A mission's own VP: ladders for the planes shot down, and bonuses."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from companion.rules.charts import Chart, Figure, chart, whole
from companion.rules.conditions import Planes
from companion.rules.pieces import Plane, Score
from companion.rules.sources import Source
from companion.rules.table import Table, kill_key

VP = "vp"


@dataclass(frozen=True)
class Ladder:
    """The VP for the first plane of a type to be shot down, for the second, and so on. Any more score nothing."""

    type: str
    title: str
    rungs: tuple[Figure, ...]


@dataclass(frozen=True)
class Bonus:
    """VP that each such plane earns once for its side. `reason` follows the plane's name, as in "survived"."""

    key: str
    title: str
    planes: Planes
    vp: Figure
    reason: str


@dataclass(frozen=True)
class Scoring:
    """A type with no ladder scores what the game usually gives for it."""

    ladders: tuple[Ladder, ...] = ()
    at_the_end: tuple[Bonus, ...] = ()
    # The game's chart, if any, in which a club can type over these figures.
    chart: str = ""


def _rung_key(type: str, place: int) -> str:
    return f"{type}_{place}"


def figure(table: Table, key: str, own: Figure) -> Figure:
    """The mission's own figure, unless the club has typed another into that row of its chart."""
    edited = table.charts.by_key.get(table.terms.scoring.chart)
    if edited is not None and key in edited and edited[key].source(VP) is Source.CLUB:
        return edited[key].figures[VP]
    return own


def rows(scoring: Scoring, more: Iterable[Bonus] = ()) -> Iterator[tuple[str, str, Figure]]:
    """Every rung and bonus as (key, title, VP), the way that a chart lists them."""
    for ladder in scoring.ladders:
        for place, vp in enumerate(ladder.rungs, 1):
            yield _rung_key(ladder.type, place), f"{ladder.title} #{place}", vp
    for bonus in (*more, *scoring.at_the_end):
        yield bonus.key, bonus.title, bonus.vp


def rows_in_play(table: Table, more: Iterable[Bonus] = ()) -> list[tuple[str, str, Figure]]:
    """The rows of the game's own mission, with any figure that the club has typed over."""
    return [(key, title, figure(table, key, vp)) for key, title, vp in rows(table.terms.scoring, more)]


def as_chart(key: str, title: str, listed: Iterable[tuple[str, str, Figure]]) -> Chart:
    note = "#1 is the first of its type shot down."
    return chart(key, title, "For", [whole(VP, "VP", 0, 999)], listed, Source.PRINTED, note)


def _scored(table: Table) -> list[Plane]:
    """The planes that have been scored as lost, in the order of their fall."""
    scored = [plane for plane in table.planes if kill_key(plane) in table.scores]
    return sorted(scored, key=lambda plane: table.scores[kill_key(plane)].order)


def _rung(table: Table, victim: Plane, place: int) -> Figure | None:
    """The VP at that place on the ladder of the victim's type; None if the type has no ladder."""
    for ladder in table.terms.scoring.ladders:
        if ladder.type == victim.type.key:
            if place > len(ladder.rungs):
                return Figure(0, Source.PRINTED)
            return figure(table, _rung_key(ladder.type, place), ladder.rungs[place - 1])
    return None


def kill_points(table: Table, victim: Plane, usual: Figure) -> tuple[int, Source]:
    """The VP for a plane that has just been lost, and their source: its ladder's next rung, or else `usual`."""
    before = [plane for plane in _scored(table) if plane.type.key == victim.type.key]
    vp, source = _rung(table, victim, len(before) + 1) or usual
    return int(vp), source


def close_up_ladders(table: Table) -> Table:
    """Move kills down their ladder when one before them has been taken back."""
    if not table.terms.scoring.ladders:
        return table
    places: Counter[str] = Counter()
    for victim in _scored(table):
        places[victim.type.key] += 1
        if rung := _rung(table, victim, places[victim.type.key]):
            table = table.rescore(kill_key(victim), int(rung.value), rung.source)
    return table


def bonus_score(table: Table, bonus: Bonus, plane: Plane) -> Score:
    vp, source = figure(table, bonus.key, bonus.vp)
    return Score(
        key=bonus_key(bonus, plane),
        side=plane.side,
        plane=plane.number,
        reason=f"{plane} {bonus.reason}",
        vp=int(vp),
        source=source,
    )


def bonus_key(bonus: Bonus, plane: Plane) -> str:
    return f"{bonus.key} {plane.number}"


def award_at_the_end(table: Table) -> Table:
    for bonus in table.terms.scoring.at_the_end:
        for plane in bonus.planes.on(table):
            table = table.award(bonus_score(table, bonus, plane))
    return table
