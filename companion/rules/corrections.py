"""The players overrule the app: names, adjustments, handing a plane over and ending early. Common to all games."""

from companion.rules.dice import Dice
from companion.rules.pieces import Fate, Plane, Score, Status
from companion.rules.refusals import Refusal
from companion.rules.sources import Source
from companion.rules.table import AGREED_RESULT, Table, kill_key


def rename(table: Table, plane: Plane, dice: Dice, name: str, marking: str) -> Table:
    name = name or plane.name
    text = f"{plane} is now {name}" + (f", marked {marking}." if marking else ".")
    return table.update(plane, name=name, marking=marking).report(plane, text)


def adjust_track(table: Table, plane: Plane, track: str, label: str, value: int) -> Table:
    text = f"Adjusted {plane}: {label} from {plane.count(track)} to {value}."
    return table.set_track(plane, track, value).report(plane, text)


def adjust_status(table: Table, plane: Plane, status: Status) -> Table:
    if status is Status.DESTROYED:
        table = table.destroy(plane)
    elif plane.destroyed:
        table = table.update(plane, status=status, fate=Fate.DAMAGED).withdraw(kill_key(plane))
    else:
        table = table.update(plane, status=status)
    return table.report(plane, f"Adjusted {plane}: from {plane.status} to {status}.")


def adjust_fate(table: Table, plane: Plane, fate: Fate) -> Table:
    return table.update(plane, fate=fate).report(plane, f"Adjusted {plane}: the pilot's fate is now {fate}.")


def clear_marker(table: Table, plane: Plane, kind: str, target: int, label: str) -> Table:
    return table.unmark(plane, kind, target).report(plane, f"Adjusted {plane}: cleared {label}.")


def adjust_score(table: Table, dice: Dice, side: str, vp: int) -> Table:
    if not vp:
        raise Refusal("Choose how many VP to add or take away.")
    order = max((score.order for score in table.scores.values()), default=0)
    score = Score(f"adjustment {order}", side, 0, "Adjusted by the players", vp, source=Source.CLUB)
    return table.award(score).announce(f"Adjusted the score: {vp:+d} VP for {table.side_title(side)}.")


def hand_over(table: Table, plane: Plane, dice: Dice, seat: int) -> Table:
    table = table.update(plane, seat=seat)
    return table.report(plane, f"{plane} is handed over to {table.seat_of(table.plane(plane)).name}.")


def agree_result(table: Table, winner: str) -> Table:
    return table.note(AGREED_RESULT, text=winner)
