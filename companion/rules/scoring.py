"""VP: a mission's ladders and bonuses, and keeping every score in step with the facts that it follows from."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from companion.rules import awards, loss
from companion.rules.awards import Award
from companion.rules.charts import Chart, Figure, chart, whole
from companion.rules.conditions import Planes
from companion.rules.pieces import Plane, Score
from companion.rules.sources import Source
from companion.rules.table import Table, kill_key

VP = "vp"
# Every score that a plane's facts can give, by key. None is one that they do not give as they stand.
Earned = Mapping[str, Score | None]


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
    awards: tuple[Award, ...] = ()


def _rung_key(type: str, place: int) -> str:
    return f"{type}_{place}"


def figure(table: Table, key: str, own: Figure) -> Figure:
    """The mission's own figure, unless the club has typed another into that row of its chart."""
    edited = table.charts.by_key.get(table.terms.scoring.chart)
    if edited is not None and key in edited and edited[key].source(VP) is Source.CLUB:
        return edited[key].figures[VP]
    return own


def rows(scoring: Scoring, more: Iterable[Bonus] = ()) -> Iterator[tuple[str, str, Figure]]:
    """Every rung, bonus and award as (key, title, VP), the way that a chart lists them."""
    for ladder in scoring.ladders:
        for place, vp in enumerate(ladder.rungs, 1):
            yield _rung_key(ladder.type, place), f"{ladder.title} #{place}", vp
    for bonus in (*more, *scoring.at_the_end):
        yield bonus.key, bonus.title, bonus.vp
    for place, award in enumerate(scoring.awards, 1):
        yield awards.key_of(place), award.title, award.vp


def rows_in_play(table: Table, more: Iterable[Bonus] = ()) -> list[tuple[str, str, Figure]]:
    """The rows of the game's own mission, with any figure that the club has typed over."""
    return [(key, title, figure(table, key, vp)) for key, title, vp in rows(table.terms.scoring, more)]


def as_chart(key: str, title: str, listed: Iterable[tuple[str, str, Figure]]) -> Chart:
    listed = list(listed)
    note = "#1 is the first of its type shot down." if any("#" in name for _, name, _ in listed) else ""
    return chart(key, title, "For", [whole(VP, "VP", 0, 999)], listed, Source.PRINTED, note)


def has_ladder(table: Table, plane: Plane) -> bool:
    return any(ladder.type == plane.type.key for ladder in table.terms.scoring.ladders)


def _rung(table: Table, victim: Plane, place: int) -> Figure | None:
    """The VP at that place on the ladder of the victim's type; None if the type has no ladder."""
    for ladder in table.terms.scoring.ladders:
        if ladder.type == victim.type.key:
            if place > len(ladder.rungs):
                return Figure(0, Source.PRINTED)
            return figure(table, _rung_key(ladder.type, place), ladder.rungs[place - 1])
    return None


def kill_points(table: Table, victim: Plane, usual: Figure) -> tuple[int, Source]:
    """The VP for a lost plane, and their source: the rung of its ladder after those lost before it, or else `usual`."""
    place = 1
    for plane, _ in loss.in_order(table):
        if plane.number == victim.number:
            break
        if plane.type.key == victim.type.key and kill_key(plane) in table.scores:
            place += 1
    vp, source = _rung(table, victim, place) or usual
    return int(vp), source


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
    return awards.follow(table)


def earned(table: Table, plane: Plane) -> Earned:
    """What follows from the plane's facts: its game's scores, and once that is over, its mission's bonuses."""
    plane = table.plane(plane)
    bonuses = {
        bonus_key(bonus, plane): bonus_score(table, bonus, plane) if bonus.planes.includes(table, plane) else None
        for bonus in (table.terms.scoring.at_the_end if table.over else ())
    }
    return {**bonuses, **table.rulebook.earned(table, plane)}


def recount(table: Table, plane: Plane) -> Table:
    """Make a plane's scores agree with its facts. A rule calls this once it has recorded one, such as a loss."""
    for key, score in earned(table, plane).items():
        table = _put(table, key, score)
    return table


def follow(before: Table, table: Table, restated: Plane | None = None) -> Table:
    """Change the scores that a correction bears on, and all those of a plane whose facts were `restated`.

    The others stand, even where today's rules would not have given them.
    """
    was = {key: score for plane in before.planes for key, score in earned(before, plane).items()}
    changed: dict[str, Score | None] = {}
    trial = table
    # Twice, since one score can depend on another, as a forfeit does on all that its pilot earned.
    for plane in _in_order_of_scoring(table) * 2:
        whole = restated is not None and plane.number == restated.number
        for key, score in earned(trial, plane).items():
            if whole or key in changed or _figures(score) != _figures(was.get(key)):
                changed[key] = score
                trial = _put(trial, key, score)
            elif score and score != was.get(key) and key in table.scores:
                table = _put(table, key, table.scores[key]._replace(reason=score.reason))
    for key, score in changed.items():
        table = _put(_tell_of_honours(table, table.scores.get(key), score), key, score)
    return table


def _in_order_of_scoring(table: Table) -> list[Plane]:
    """The planes lost, first to last, since each takes the rung after those before it; then the rest."""
    lost = {plane.number: plane for plane, _ in loss.in_order(table)}
    return [*lost.values(), *(plane for plane in table.planes if plane.number not in lost)]


def _figures(score: Score | None) -> Score | None:
    return score._replace(reason="", order=0) if score else None


def _put(table: Table, key: str, score: Score | None) -> Table:
    """The table with that score under the key, or with none."""
    old = table.scores.get(key)
    if old is None or score is None or (old.side, old.plane) != (score.side, score.plane):
        table = table.withdraw(key)
        return table.award(score) if score else table
    table = table.rescore(key, score.vp, score.source)
    return replace(table, scores={**table.scores, key: score._replace(order=old.order)})


def _tell_of_honours(table: Table, old: Score | None, new: Score | None) -> Table:
    """Say which kills and skill points a correction moves. The table tells of VP by itself."""
    was, now = _honours(old), _honours(new)
    if old and new and (old.plane, was) == (new.plane, now):
        return table
    if old and was:
        table = table.announce(f"{table.plane(old.plane)} gives back {was}.")
    return table.announce(f"{table.plane(new.plane)} gains {now}.") if new and now else table


def _honours(score: Score | None) -> str:
    """A score's kill and skill points in words; empty if it has neither."""
    if score is None or not score.plane:
        return ""
    words = ["a kill"] if score.kills else []
    if score.skill_points:
        words.append("1 skill point" if score.skill_points == 1 else f"{score.skill_points} skill points")
    return " and ".join(words)
