"""Who moves when."""

from companion.rules import checks
from companion.rules.dice import Dice
from companion.rules.gnatz import sheet
from companion.rules.gnatz.sheet import INITIATIVE, MOVE, MOVED
from companion.rules.pieces import Plane, Shown
from companion.rules.table import Table

# Each jet's score, followed by those of its re-rolls.
Ranking = list[tuple[Plane, list[int]]]


def may_roll(table: Table) -> bool:
    return table.phase == INITIATIVE and bool(table.flying)


def roll(table: Table, dice: Dice) -> Table:
    sheet.require_game_on(table)
    checks.require(may_roll(table), "Initiative is rolled once a turn, after the plots, for the jets that are flying.")
    ranking = _rank(table, dice, table.flying, "initiative")
    for place, (plane, scores) in enumerate(ranking, 1):
        table = table.write(plane, INITIATIVE, {"place": place, "scores": scores}, Shown.OPEN)
    listed = ", ".join(f"{plane} {score_words(table, table.plane(plane))}" for plane, _ in ranking)
    return table.at(MOVE).announce(f"Initiative: {listed}.")


def _rank(table: Table, dice: Dice, planes: list[Plane], label: str) -> Ranking:
    """The jets with their scores, highest first. Jets that tie roll again to settle the order among themselves."""
    scored: dict[int, list[Plane]] = {}
    for plane in planes:
        bonus, _ = sheet.initiative_bonus(sheet.skill_of(plane), table.charts)
        score = dice.roll(INITIATIVE, f"{plane}'s {label}", 1, by=plane) + bonus
        scored.setdefault(score, []).append(plane)
    ranking: Ranking = []
    for score, level in sorted(scored.items(), reverse=True):
        settled = _rank(table, dice, level, "tie-break") if len(level) > 1 else [(level[0], [])]
        ranking += [(plane, [score, *later]) for plane, later in settled]
    return ranking


def score_words(table: Table, plane: Plane) -> str:
    """The jet's score as "5", or "5 then 2" after a tie, with the mark of any skill bonus. Empty before the roll."""
    record = plane.record(INITIATIVE, table.turn)
    if record is None:
        return ""
    bonus, source = sheet.initiative_bonus(sheet.skill_of(plane), table.charts)
    scores = " then ".join(str(score) for score in record.data["scores"])
    return scores + (source.mark if bonus else "")


def order(table: Table) -> list[Plane]:
    """The flying jets in order of moving. One that has joined since the roll goes last."""

    def place(plane: Plane) -> int:
        record = plane.record(INITIATIVE, table.turn)
        return record.data["place"] if record else len(table.planes) + 1

    return sorted(table.flying, key=place)


def has_moved(table: Table, plane: Plane) -> bool:
    return plane.record(MOVED, table.turn) is not None


def yet_to_move(table: Table) -> list[Plane]:
    return [plane for plane in order(table) if not has_moved(table, plane)]


def active(table: Table) -> Plane | None:
    """The jet whose move it is, if any."""
    return next(iter(yet_to_move(table)), None) if table.phase == MOVE else None


def ahead_of(table: Table, plane: Plane) -> list[Plane]:
    """The jets that must still move before this one."""
    waiting = yet_to_move(table) if table.phase == MOVE else []
    numbers = [other.number for other in waiting]
    return waiting[: numbers.index(plane.number)] if plane.number in numbers else []


def has_the_move(table: Table, plane: Plane) -> bool:
    """Whether the jet may act now. Only a jet with a phone is waited for: the others are moved in order by hand."""
    if not plane.flying or table.phase not in (INITIATIVE, MOVE):
        return False
    if table.scorekeeper:
        return True
    if table.phase == INITIATIVE or (table.on_phone(plane) and has_moved(table, plane)):
        return False
    return not any(map(table.on_phone, ahead_of(table, plane)))


def pass_to(table: Table, plane: Plane) -> Table:
    """Mark the jets ahead of this one as moved, since it is acting.

    Only the host passes over a jet on paper, as it may still be entering that jet's shot.
    """
    if table.me and not table.me.host:
        return table
    for earlier in ahead_of(table, plane):
        table = table.write(earlier, MOVED, {}, Shown.OPEN)
    return table
