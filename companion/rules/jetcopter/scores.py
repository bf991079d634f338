"""The scores that follow from a jetcopter's loss, from its cargo's, and from wrecked cars (rulings 16 and 19)."""

from companion.rules import loss, scoring
from companion.rules.jetcopter import cargo, sheet
from companion.rules.jetcopter.gunnery import CARGO
from companion.rules.pieces import Plane, Score
from companion.rules.scoring import Earned
from companion.rules.table import Table, kill_key

_CAR = "car "


def earned(table: Table, plane: Plane) -> Earned:
    # A car has no sheet, so its score is the only record of it.
    cars = {
        score.key: score._replace(reason=_car_reason(table, plane.number))
        for score in cars_wrecked(table)
        if score.plane == plane.number
    }
    return {kill_key(plane): _kill(table, plane), cargo_key(plane): _cargo(table, plane), **cars}


def _kill(table: Table, victim: Plane) -> Score | None:
    fact, side = loss.of(table, victim), loss.scoring_side(table, victim)
    if fact is None or not side:
        return None
    vp, source = scoring.kill_points(table, victim, usual=victim.type.figures["vp"])
    return Score(
        key=kill_key(victim),
        side=side,
        plane=fact.by,
        reason=f"{table.plane(fact.by)} downed {victim}" if fact.by else f"{victim} destroyed",
        vp=vp,
        kills=1 if fact.by else 0,
        source=source,
    )


def cargo_key(plane: Plane) -> str:
    return f"cargo {plane.number}"


def cargo_wrecker(table: Table, plane: Plane) -> tuple[str, int]:
    """The side and the jetcopter that wrecked its cargo. The side is empty if none did."""
    if plane.count(CARGO):
        fact = loss.of(table, plane)
        if fact and sheet.state(plane, cargo.FELL) == cargo.WRECKED:
            return loss.scoring_side(table, plane), fact.by
    elif gone := plane.marker(cargo.GONE):
        return gone.text, gone.value
    elif score := table.scores.get(cargo_key(plane)):
        # A game stored by release 0.1.0 has the fact only in the score.
        return score.side, score.plane
    return "", 0


def _cargo(table: Table, plane: Plane) -> Score | None:
    load, (side, by) = sheet.cargo_of(table, plane), cargo_wrecker(table, plane)
    if not (load and load.flag("vehicle") and side):
        return None
    where = "with" if plane.count(CARGO) else "under"
    return _for_a_car(table, cargo_key(plane), side, by, f"{load.title} wrecked {where} {plane}")


def cars_wrecked(table: Table) -> list[Score]:
    return [score for score in table.scores.values() if score.key.startswith(_CAR)]


def next_car(table: Table, side: str, by: int) -> Score:
    """The score for one more wrecked car. `by` is the jetcopter that wrecked it, or 0."""
    order = max((score.order for score in table.scores.values()), default=0)
    return _for_a_car(table, f"{_CAR}{order}", side, by, _car_reason(table, by))


def _car_reason(table: Table, by: int) -> str:
    return f"{table.plane(by)} wrecked a car" if by else "A car wrecked"


def _for_a_car(table: Table, key: str, side: str, by: int, reason: str) -> Score:
    row = table.charts["scoring"]["car"]
    return Score(key=key, side=side, plane=by, reason=reason, vp=row.whole("vp"), source=row.source())
