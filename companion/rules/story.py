"""A finished game in a few sentences, for any of the games. Each follows from the table's own facts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from companion.rules import loss
from companion.rules.loss import Loss
from companion.rules.pieces import Plane, Status
from companion.rules.table import Table, kill_key
from companion.rules.turns import names
from companion.rules.wording import capital

Lost = tuple[Plane, Loss]
# With more losses than this, only the turns that mattered are told.
MOST_TOLD = 5


def tell(table: Table) -> list[str]:
    """The sentences in order, the verdict last. Give it an onlooker's view, and it holds no secret."""
    lost = loss.in_order(table)
    turning_point = _turning_point(table, lost)
    return [
        _opening(table),
        *_losses(table, lost, turning_point),
        *_reckoning(table, lost),
        *_best_pilots(table, lost),
        *_best_deed(table),
        verdict(table),
    ]


def _is_aircraft(table: Table, plane: Plane) -> bool:
    return table.rulebook.crewed(plane.type)


def _opening(table: Table) -> str:
    flew = Counter(p.side for p in table.planes if _is_aircraft(table, p) and p.status is not Status.RESERVE)
    first, *others = (table.the_side(side.key) for side in table.sides)
    counts = [str(flew[side.key]) for side in table.sides]
    odds = f", {' against '.join(counts)} in the air," if len(flew) == len(table.sides) else ""
    length = "a single turn" if table.turn == 1 else f"{table.turn} turns"
    return capital(f"{first} met {names(others)}{odds} for {length}.")


def _deeds(table: Table, lost: Sequence[Lost]) -> str:
    """Such as "Maverick downed MiG A, and MiG B was lost"."""
    victims: dict[tuple[int, bool], list[Plane]] = {}
    for plane, fact in lost:
        victims.setdefault((fact.by, _is_aircraft(table, plane)), []).append(plane)
    clauses = []
    for (by, aircraft), planes in victims.items():
        if victor := table.find_plane(by):
            clauses.append(f"{victor} {'downed' if aircraft else 'destroyed'} {names(planes)}")
        else:
            clauses.append(f"{names(planes)} {'was' if len(planes) == 1 else 'were'} lost")
    *earlier, last = clauses
    return f"{', '.join(earlier)}, and {last}" if earlier else last


def _by_turn(lost: Sequence[Lost]) -> dict[int, list[Lost]]:
    return {turn: list(pairs) for turn, pairs in groupby(lost, key=lambda pair: pair[1].turn)}


def _turning_point(table: Table, lost: Sequence[Lost]) -> int | None:
    """The turn from whose end the winner had always lost the fewest aircraft; None if it did not end so."""
    if not table.winner:
        return None
    down, since = Counter[str](), None
    for turn, pairs in _by_turn(lost).items():
        down.update(plane.side for plane, _ in pairs if _is_aircraft(table, plane))
        if not all(down[table.winner] < down[side.key] for side in table.sides if side.key != table.winner):
            since = None
        elif since is None:
            since = turn
    return since


def _losses(table: Table, lost: Sequence[Lost], turning_point: int | None) -> Iterator[str]:
    by_turn = _by_turn(lost)
    turns = list(by_turn)
    told = turns if len(lost) <= MOST_TOLD else [turn for turn in turns if turn in (turns[0], turning_point, turns[-1])]
    for turn in told:
        deeds = _deeds(table, by_turn[turn])
        if not turn:
            # Release 0.1.0 did not always keep the turn of a loss.
            yield f"{deeds}."
        elif turn == turns[0]:
            kept = turn == turning_point and len(turns) > 1
            lasted = f" {capital(table.the_side(table.winner))} never lost that lead." if kept else ""
            yield f"First blood came in turn {turn}: {deeds}.{lasted}"
        elif turn == turning_point:
            lead = f"From then on {table.the_side(table.winner)} had lost fewer aircraft."
            yield f"Turn {turn} was the turning point: {deeds}. {lead}"
        else:
            yield f"{'Lastly, in' if turn == turns[-1] else 'In'} turn {turn}, {deeds}."


def _reckoning(table: Table, lost: Sequence[Lost]) -> Iterator[str]:
    if len(lost) > MOST_TOLD:
        down = Counter(plane.side for plane, _ in lost)
        tolls = (f"{table.the_side(side.key)} lost {down[side.key] or 'none'}" for side in table.sides)
        yield f"In all, {names(tolls)}."
    late = [plane for plane in table.planes if plane.destroyed and not loss.of(table, plane)]
    if late:
        fates = (f"{plane} ({table.rulebook.fate_words(table, plane)})" for plane in late)
        yield f"{'Also lost' if lost else 'Lost, but not in the fight'}: {names(fates)}."
    elif not lost:
        yield "Not an aircraft was lost."


def _best_pilots(table: Table, lost: Sequence[Lost]) -> Iterator[str]:
    kills = Counter(fact.by for plane, fact in lost if table.find_plane(fact.by) and _is_aircraft(table, plane))
    most = max(kills.values(), default=0)
    best = [table.plane(number) for number, count in kills.items() if count == most]
    if most > 1:
        yield f"{names(best)} had the most kills, with {most}{' each' if len(best) > 1 else ''}."


def _best_deed(table: Table) -> Iterator[str]:
    """What scored most for the winner besides its kills, since some missions are not won by those."""
    for_kills = {kill_key(plane) for plane in table.planes}
    deeds = [score for score in table.scores.values() if score.plane and score.key not in for_kills]
    best = max((score for score in deeds if score.side == table.winner), key=lambda score: score.vp, default=None)
    if best and best.vp > 0:
        yield f"{best.reason}, which scored for {table.the_side(table.winner)}."


def verdict(table: Table) -> str:
    result = f"{capital(table.the_side(table.winner))} won." if table.winner else "It ended in a draw."
    return f"{result} {table.verdict}".strip()
