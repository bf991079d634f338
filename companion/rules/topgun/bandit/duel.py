"""One Top Gun School plane against one, for players on paper. The bandit is shown a table, as in play."""

from typing import NamedTuple

from companion.rules import bandits, lineup
from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.pieces import Plane, Shown
from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.bandit import pilot
from companion.rules.topgun.bandit.pilot import Choice as Choice
from companion.rules.topgun.maneuvers import FASTEST, Plot
from companion.rules.topgun.positions import where
from companion.rules.topgun.positions.hexes import Position
from companion.rules.topgun.positions.mat import Mat
from companion.rules.topgun.rulebook import RULEBOOK
from companion.rules.topgun.sheet import NO_R, PLOT, SCHOOL_MISSILES
from companion.rules.view import view_for

MISSION = RULEBOOK.mission["free-top-gun-school"]
# The second, so that there can be a last plot.
TURN = 2


class Duellist(NamedTuple):
    """A `speed` of 0 is a plane that has yet to move, and may start at any."""

    position: Position
    speed: int
    top_end: int = FASTEST
    missiles: int = SCHOOL_MISSILES
    no_r: bool = False
    last: Plot | None = None


def choose(charts: Charts, mat: Mat, plane: Duellist, enemy: Duellist, grade: str, seed: int) -> Choice:
    view = view_of(charts, mat, plane, enemy, grade)
    return pilot.choose(view, view.planes[0], seed)


def view_of(charts: Charts, mat: Mat, plane: Duellist, enemy: Duellist, grade: str) -> Table:
    seats = lineup.deal_seats(MISSION.sides, {})
    any_type = charts[AIRCRAFT].rows[0]
    planes = (
        Plane(number=seat.number, side=seat.side, type=any_type, name=name, seat=seat.number)
        for seat, name in zip(seats, ("the bandit", "the enemy"), strict=True)
    )
    table = Table(
        mission=MISSION.key,
        charts=charts.with_switches(),
        sides=MISSION.sides,
        seats=seats,
        planes=tuple(planes),
        turn=TURN - 1,
        phase=PLOT,
        own_rulebook=RULEBOOK,
        own_mission=MISSION,
    )
    table = bandits.assign(table.note(where.MAT, details=mat), seats[0].number, grade)
    for blank, duellist in zip(table.planes, (plane, enemy), strict=True):
        table = _fill_in(table, blank, duellist)
    return view_for(table.next_turn(PLOT), seats[0])


def _fill_in(table: Table, plane: Plane, duellist: Duellist) -> Table:
    table = where.put(sheet.equip(table, plane), plane, duellist.position)
    for track, value in (("speed", duellist.speed), ("top_end", duellist.top_end), ("missile", duellist.missiles)):
        table = table.set_track(plane, track, value)
    if duellist.last:
        table = table.write(plane, PLOT, {"code": str(duellist.last), "climb": 0}, Shown.OPEN)
    return table.mark(plane, NO_R) if duellist.no_r else table
