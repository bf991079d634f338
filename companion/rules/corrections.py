"""The players overrule the app: names, adjustments, handing a plane over and ending early. Common to all games."""

from companion.rules import checks, names, outcomes, scoring
from companion.rules.adjusting import adjust
from companion.rules.adjusting import adjust_fate as adjust_fate
from companion.rules.adjusting import adjust_status as adjust_status
from companion.rules.adjusting import adjust_track as adjust_track
from companion.rules.adjusting import clear_marker as clear_marker
from companion.rules.dice import Dice
from companion.rules.pieces import LONGEST_NAME, Plane, Score, Seat
from companion.rules.rule import PlaneRule, TableRule, always
from companion.rules.sources import Source
from companion.rules.table import AGREED_RESULT, Table

BY_THE_RULES, DRAW = "by-the-rules", "a-draw"


def rename(table: Table, plane: Plane, dice: Dice, name: str, marking: str) -> Table:
    name = checks.line_of_text("The name", name, LONGEST_NAME) or plane.name
    if name != plane.name:
        # A refusal must not give away a hidden enemy's name.
        in_sight = (other for other in table.planes if other.side == plane.side or not other.hidden)
        taken = [other.name for other in in_sight if other.number != plane.number]
        name = names.distinct_name("The name", name, LONGEST_NAME, taken)
    marking = checks.line_of_text("The marking", marking, LONGEST_NAME)
    text = f"{plane} is now {name}" + (f", marked {marking}." if marking else ".")
    after = table.update(plane, name=name, marking=marking).report(plane, text)
    # A name changes no figure, only the words of the scores that there are.
    return outcomes.judge_again(table, scoring.follow(table, after) if table.scores else after)


def adjust_score(table: Table, dice: Dice, side: str, vp: int) -> Table:
    side = checks.one_of("The side", side, dict(table.sides))
    vp = checks.whole_number("The VP to add", vp, -checks.MOST, checks.MOST)
    checks.require(vp, "Choose how many VP to add or take away.")
    order = max((score.order for score in table.scores.values()), default=0)
    score = Score(f"adjustment {order}", side, 0, "Adjusted by the players", vp, source=Source.CLUB)
    return outcomes.judge_again(table, table.award(score))


def teammates(table: Table, plane: Plane) -> list[Seat]:
    return [seat for seat in table.seats if seat.side == plane.side and seat.number != plane.seat]


def hand_over(table: Table, plane: Plane, dice: Dice, seat: int) -> Table:
    seat = checks.one_of("The teammate's seat", seat, [teammate.number for teammate in teammates(table, plane)])
    table = table.update(plane, seat=seat)
    return table.report(plane, f"{plane} is handed over to {table.seat_of(table.plane(plane)).name}.")


def agree_result(table: Table, winner: str) -> Table:
    return table.note(AGREED_RESULT, text=winner)


def end(table: Table, dice: Dice, result: str = BY_THE_RULES) -> Table:
    """End the game now: as it stands, or with the `result` that the players agreed, a side's key or DRAW."""
    checks.require(not table.over, "The game is over.")
    result = checks.one_of("The result", result, [BY_THE_RULES, *dict(table.sides), DRAW])
    if result != BY_THE_RULES:
        table = agree_result(table, "" if result == DRAW else result)
    return table.rulebook.conclude(table)


CORRECTIONS = (
    PlaneRule("adjust", adjust, always, any_time=True),
    PlaneRule("names", rename, always, any_time=True),
    PlaneRule("hand-over", hand_over, teammates, any_time=True),
    TableRule("adjust-score", adjust_score, always, host_only=True, any_time=True),
    TableRule("end", end, always, host_only=True),
)
