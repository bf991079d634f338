"""VP that a mission gives a side once a condition holds."""

from dataclasses import dataclass, replace

from companion.rules.charts import Figure
from companion.rules.conditions import Condition
from companion.rules.pieces import Score
from companion.rules.table import Table


@dataclass(frozen=True)
class Award:
    """The side scores once, as soon as `when` holds, and keeps the VP if it still holds when that turn ends."""

    title: str
    side: str
    when: Condition
    vp: Figure


def key_of(place: int) -> str:
    """The key of an award's score, and of the table's marker for the turn in which it was given."""
    return f"award #{place}"


def follow(table: Table) -> Table:
    """Give the awards that are due, and take back any of this turn's that a correction has undone."""
    awards = table.terms.scoring.awards
    unsettled = {key_of(place): award for place, award in enumerate(awards, 1) if not _is_kept(table, key_of(place))}
    if not unsettled:
        return table
    # Each is judged with only those before it, so that one which asks about VP cannot undo itself.
    trial = replace(table, scores={key: score for key, score in table.scores.items() if key not in unsettled})
    playing = dict(table.sides)
    for key, award in unsettled.items():
        if award.side in playing and award.when.holds(trial):
            vp, source = award.vp
            score = Score(key=key, side=award.side, plane=0, reason=award.title, vp=int(vp), source=source)
            trial, table = trial.award(score), table.award(score).note(key)
        else:
            table = table.withdraw(key).unnote(key)
    return table


def _is_kept(table: Table, key: str) -> bool:
    given = table.marker(key)
    return given is not None and given.since < table.turn
