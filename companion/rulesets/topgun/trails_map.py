"""The debrief on paper: a map of every trail and kill, and for a long fight a small map of each few turns."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from companion.rules import story
from companion.rules.pieces import Plane, Status
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.topgun.positions import history
from companion.rules.topgun.positions.history import Leg, Turn
from companion.rules.view import view_for
from companion.rulesets.aids import WIDTH, Pages, TableAid, marks_in
from companion.rulesets.topgun import replay, replay_words
from companion.rulesets.topgun.paper_map import PaperMap, around, key_to, look_of

# A map stays clear with about this many moves on it, over no more than so many turns.
_MOVES_TO_A_MAP, _TURNS_TO_A_MAP = 24, 5
_MOST_STAGES = 24
# In mm.
_WHOLE, _WHOLE_OF_A_CROWD, _STAGE = (WIDTH, 175), (WIDTH, 155), (90, 102)
_CROWD = 8
_DOTTED = ".3 .9"


class Stage(NamedTuple):
    title: str
    drawing: str
    events: list[str]


def _stages(turns: Sequence[Turn]) -> list[list[Turn]]:
    """The turns in runs that are each few enough for one map."""
    fewest = ceil(len(turns) / _MOST_STAGES)
    stages: list[list[Turn]] = [[]]
    for turn in turns:
        last = stages[-1]
        crowded = sum(len(each.legs) for each in (*last, turn)) > _MOVES_TO_A_MAP or len(last) >= _TURNS_TO_A_MAP
        if crowded and len(last) >= fewest:
            stages.append([])
        stages[-1].append(turn)
    return stages


def _draw(view: Table, turns: Sequence[Turn], size: tuple[float, float], in_detail: bool) -> str:
    """In detail, each move and each hit is marked. Otherwise the trails are fine, and the kills stand out."""
    mat, legs = history.mat_of(view), [(turn, leg) for turn in turns for leg in turn.legs.values()]
    places = (place for _, leg in legs for place in (leg.flight.start.hex, *leg.flight.hexes, leg.flight.end.hex))
    sheet = PaperMap(mat, around(mat, places, margin=1), *size)
    last_legs = {leg.plane.number: (turn, leg) for turn, leg in legs}
    for _, leg in legs:
        _draw_leg(view, sheet, leg, in_detail)
    for turn in turns if in_detail else ():
        for fired in turn.shots:
            ends = [turn.legs[p.number].flight.end.hex for p in (fired.firer, fired.target) if p.number in turn.legs]
            if fired.hit and len(set(ends)) == 2:
                sheet.arrow(*ends)
    lost = {plane.number for turn in turns for plane, _ in turn.lost if plane.number in turn.legs}
    for number, (_, leg) in last_legs.items():
        fill = look_of(view, leg.plane.side).fill
        if number in lost:
            sheet.burst(leg.flight.end.hex, fill)
        else:
            sheet.plane(leg.plane, leg.flight.end, fill)
    for number, (_, leg) in last_legs.items():
        sheet.label(leg.flight.end.hex, str(number))
    if in_detail and len(turns) > 1:
        for turn, leg in legs:
            if leg.flight.start != leg.flight.end and last_legs[leg.plane.number][0] is not turn:
                sheet.label(leg.flight.end.hex, f"t{turn.number}", bold=False, furthest=0)
    return sheet.drawing()


def _draw_leg(view: Table, sheet: PaperMap, leg: Leg, in_detail: bool) -> None:
    look, flight = look_of(view, leg.plane.side), leg.flight
    # Each plane has a lane of its own through a hex.
    shift = (leg.plane.number % 7 - 3) * sheet.hex / 18
    flown = [flight.start.hex, *flight.hexes]
    sheet.line(flown, 0.4 if in_detail else 0.25, look.dashes, shift, faint=not in_detail)
    for start, end in ((leg.was.hex if leg.was else flown[0], flown[0]), (flown[-1], flight.end.hex)):
        if start != end and sheet.shows(start):
            sheet.line([start, end], 0.3, _DOTTED, shift)
    if in_detail or leg.was is None:
        sheet.dot(flight.start.hex, look.fill, shift)


def _told(view: Table, turn: Turn) -> list[str]:
    return [*replay_words.events(view, turn, misses=False), *replay_words.downfalls(view, turn)]


def _stage(view: Table, turns: Sequence[Turn]) -> Stage:
    first, last = turns[0].number, turns[-1].number
    told = ((turn.number, " ".join(_told(view, turn))) for turn in turns)
    return Stage(
        title=f"Turn {first}" if first == last else f"Turns {first} to {last}",
        drawing=_draw(view, turns, _STAGE, in_detail=True),
        events=[words if first == last else f"Turn {number}: {words}" for number, words in told if words],
    )


def _ending(view: Table, turns: Sequence[Turn], plane: Plane) -> str:
    for turn in reversed(turns):
        lost = (
            replay_words.downfall(view, plane, fact, turn) for each, fact in turn.lost if each.number == plane.number
        )
        left = (replay_words.leaving(edge) for each, edge in turn.left if each.number == plane.number)
        if words := next(lost, "") or next(left, ""):
            return f"{words}, turn {turn.number}"
    return "stays in reserve" if plane.status is Status.RESERVE else "lasts the fight"


def _gaps(view: Table, followed: Sequence[Turn]) -> Iterator[str]:
    missed = view.turn - len(followed)
    if missed and {turn.number for turn in followed} != set(range(1, view.turn)):
        yield f"The radar followed {len(followed)} of the {view.turn} turns, and only those are drawn."


def trails_map(seats_view: Table) -> Pages:
    view = view_for(seats_view, None)
    turns = history.turns_of(view)
    followed = [turn for turn in turns if turn.legs]
    if not followed:
        raise Refusal("The radar followed no move of this game, so there is no trail to draw.")
    runs = _stages(followed)
    stages = [_stage(view, run) for run in runs] if len(runs) > 1 else []
    size = _WHOLE_OF_A_CROWD if len(view.planes) > _CROWD else _WHOLE
    context = {
        "story": [*story.tell(view), *_gaps(view, followed)],
        "has_terrain": bool(history.mat_of(view).peaks),
        "marks": marks_in(view.verdict),
        "drawing": _draw(view, followed, size, in_detail=not stages),
        "first_side": view.terms.sides[0].title,
        "sides": [
            (
                side.title,
                [(key_to(view, plane), plane, _ending(view, turns, plane)) for plane in view.planes_of(side.key)],
            )
            for side in view.sides
        ],
        "rows": [stages[start : start + 2] for start in range(0, len(stages), 2)],
    }
    return Pages(f"{view.terms.title} · trails and kills", "topgun/trails_map.html", context, 1 + ceil(len(stages) / 4))


TRAILS_MAP = TableAid(
    replay.TRAILS_MAP, "Trails and kills", "A map of the whole fight.", draw=trails_map, objection=replay.objection
)
