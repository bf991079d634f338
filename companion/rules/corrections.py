"""The players overrule the app: names, adjustments, handing a plane over and ending early. Common to all games."""

from typing import NamedTuple

from companion.rules import checks
from companion.rules.dice import Dice
from companion.rules.pieces import LONGEST_NAME, Fate, Plane, Score, Seat, Status
from companion.rules.rule import PlaneRule, TableRule, always
from companion.rules.sources import Source
from companion.rules.table import AGREED_RESULT, Table, kill_key

STATUS, FATE = "status", "fate"
BY_THE_RULES, DRAW = "by-the-rules", "a-draw"


def rename(table: Table, plane: Plane, dice: Dice, name: str, marking: str) -> Table:
    name = checks.line_of_text("The name", name, LONGEST_NAME) or plane.name
    marking = checks.line_of_text("The marking", marking, LONGEST_NAME)
    text = f"{plane} is now {name}" + (f", marked {marking}." if marking else ".")
    return table.update(plane, name=name, marking=marking).report(plane, text)


class Clearable(NamedTuple):
    """A marker that Adjust may take off."""

    kind: str
    target: int
    label: str


def clearable(table: Table, plane: Plane) -> dict[str, Clearable]:
    """The plane's markers that Adjust may take off, by the key that chooses each."""
    labels, found = table.rulebook.labels, {}
    for kind, target in sorted(plane.markers):
        if kind in labels:
            label = labels[kind] + (f" ({table.plane(target)})" if target else "")
            found[f"clear {kind} {target}"] = Clearable(kind, target, label)
    return found


def adjustable(table: Table, plane: Plane) -> list[str]:
    """The keys of all that Adjust may change. Once the game is over, that is only the pilot's fate."""
    fate = [FATE] if table.rulebook.crewed(plane.type) else []
    if table.over:
        return fate
    tracks = [name for name in table.rulebook.labels if name in plane.tracks]
    return [*tracks, STATUS, *fate, *clearable(table, plane)]


def may_adjust(table: Table, plane: Plane) -> bool:
    return not table.over or table.rulebook.crewed(plane.type)


def highest_value(plane: Plane, track: str) -> int:
    """The most that Adjust may set a track to."""
    return max(plane.tracks[track].capacity, plane.tracks[track].value)


def adjust(table: Table, plane: Plane, dice: Dice, what: str, value: object = None) -> Table:
    what = checks.one_of("What to change", what, adjustable(table, plane))
    if what == STATUS:
        return adjust_status(table, plane, checks.one_of("The new status", value, Status))
    if what == FATE:
        return adjust_fate(table, plane, checks.one_of("The new fate", value, Fate))
    if what in plane.tracks:
        number = checks.whole_number("The new value", value, 0, highest_value(plane, what))
        return adjust_track(table, plane, what, table.rulebook.labels[what], number)
    marker = clearable(table, plane)[what]
    return clear_marker(table, plane, marker.kind, marker.target, marker.label)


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
    side = checks.one_of("The side", side, dict(table.sides))
    vp = checks.whole_number("The VP to add", vp, -checks.MOST, checks.MOST)
    checks.require(vp, "Choose how many VP to add or take away.")
    order = max((score.order for score in table.scores.values()), default=0)
    score = Score(f"adjustment {order}", side, 0, "Adjusted by the players", vp, source=Source.CLUB)
    return table.award(score).announce(f"Adjusted the score: {vp:+d} VP for {table.side_title(side)}.")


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
    PlaneRule("adjust", adjust, may_adjust, any_time=True),
    PlaneRule("names", rename, always, any_time=True),
    PlaneRule("hand-over", hand_over, teammates, any_time=True),
    TableRule("adjust-score", adjust_score, always, host_only=True),
    TableRule("end", end, always, host_only=True),
)
