"""Coming on to the map and leaving it: hidden planes, exits and withdrawals (rulings 24 and 25)."""

from companion.rules import arrivals, checks, scoring, turns
from companion.rules.ambush import unseen as unseen
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Score, Status
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.topgun import radar, sheet
from companion.rules.topgun.numbered_missions import ALERT_5_TURNS as ALERT_5_TURNS
from companion.rules.topgun.sheet import DRIVEN_OFF, GONE, LANDING, OPENED_FIRE, SET_UP
from companion.rules.topgun.special_rules import (
    EDGES,
    HOME,
    ExitBonus,
    Exits,
    Harassment,
    Linger,
    Withdrawal,
)


def may_appear(table: Table, plane: Plane) -> bool:
    return plane.hidden and plane.flying and table.phase not in (SET_UP, LANDING)


def appear(table: Table, plane: Plane, dice: Dice) -> Table:
    checks.require(may_appear(table, plane), f"{plane} is not lying in wait.")
    return _show(table, plane)


def _show(table: Table, plane: Plane) -> Table:
    table = turns.unready(table).update(plane, hidden=False).told_secret()
    return table.announce(f"{plane} appears on the map.")


def hidden_on_paper(table: Table) -> bool:
    in_the_fight = table.phase not in (SET_UP, LANDING)
    return any(seat.on_paper and unseen(table, seat.side) for seat in table.seats) and in_the_fight


def appear_on_paper(table: Table, dice: Dice) -> Table:
    """Bring on a paper player's hidden plane, whose card even the host has not seen."""
    nobody = "No hidden plane is flown from a seat on paper."
    checks.require(hidden_on_paper(table), nobody)
    for plane in table.planes:
        if plane.hidden and table.seat_of(plane).on_paper:
            return _show(table, plane)
    if any(plane.hidden for plane in table.planes):
        raise Refusal(nobody)
    # It was tried on the host's view, which has no hidden plane to show.
    return table


def alert_5_arrives(table: Table) -> int | None:
    """The turn in which the mission's first arrival is due; None until it has been called for."""
    return next((arrival.when.due(table) for arrival in table.terms.arrivals), None)


def bring_on_reserves(table: Table) -> Table:
    return arrivals.bring_on(table)


def losses_unacceptable(table: Table, side: str) -> bool:
    """Whether the side's losses have sent it towards an edge."""
    withdrawals = table.terms.rules_of(Withdrawal)
    return any(rule.edge and rule.planes.side == side and rule.when.holds(table) for rule in withdrawals)


def retreat_edge(table: Table) -> str:
    """The edge of the mission's first withdrawal that names one."""
    return next((rule.edge for rule in table.terms.rules_of(Withdrawal) if rule.edge), HOME)


def _withdrawal_of(table: Table, plane: Plane) -> Withdrawal | None:
    for rule in table.terms.rules_of(Withdrawal):
        if sheet.on_map(table, plane) and rule.planes.includes(table, plane) and rule.when.holds(table):
            return rule
    return None


def must_leave(table: Table, plane: Plane) -> str:
    """Why the plane has to get off the map, or nothing."""
    if plane.marker(DRIVEN_OFF) and sheet.on_map(table, plane):
        turns_locked = (table.terms.rule_of(Harassment) or Harassment()).turns
        return f"Locked for {'three' if turns_locked == 3 else turns_locked} turns: leave at top speed"
    withdrawal = _withdrawal_of(table, plane)
    return withdrawal.reason if withdrawal else ""


def open_edges(table: Table, plane: Plane) -> list[str]:
    """The edges that the plane may leave by, the likeliest first."""
    withdrawal = _withdrawal_of(table, plane)
    if withdrawal and withdrawal.edge:
        return [withdrawal.edge]
    for exits in table.terms.rules_of(Exits):
        if exits.planes.includes(table, plane):
            return list(exits.edges)
    return list(EDGES)


def exit_bonuses(table: Table, plane: Plane, edge: str) -> list[Score]:
    """What the plane would score by leaving at that edge now, the highest first."""
    scores = [
        scoring.bonus_score(table, rule.bonus, plane)
        for rule in table.terms.rules_of(ExitBonus)
        if rule.edge in ("", edge) and rule.bonus.planes.includes(table, plane)
    ]
    scores.sort(key=lambda score: -score.vp)
    return scores[:1] if table.charts.on("higher_bonus") else scores


def credit_damaged_return(table: Table, plane: Plane) -> Table:
    score = damaged_return(table, plane)
    return table.award(score) if score else table


def damaged_return(table: Table, plane: Plane) -> Score | None:
    """The skill points that the plane would earn by coming out of the fight as it is."""
    if not (table.charts.on("skill") and sheet.damaged(plane)):
        return None
    points = table.charts["skill-points"]["damaged"].whole("points")
    return Score(return_key(plane), plane.side, plane.number, f"{plane} came out damaged", skill_points=points)


def return_key(plane: Plane) -> str:
    return f"survived {plane.number}"


def may_leave(table: Table, plane: Plane) -> bool:
    return sheet.free_to_move(table, plane) and sheet.in_control(table, plane)


def leave(table: Table, plane: Plane, dice: Dice, edge: str) -> Table:
    checks.require(may_leave(table, plane), f"{plane} cannot leave the map just now.")
    edge, allowed = checks.one_of("The edge", edge, EDGES), open_edges(table, plane)
    if edge not in allowed:
        table = table.forbid(f"{plane} may leave only by {' or '.join(EDGES[edge] for edge in allowed)}.")
    table = take_off_map(table, plane, edge, table.turn).announce(f"{plane} leaves the map by {EDGES[edge]}.")
    return scoring.recount(table, plane)


def take_off_map(table: Table, plane: Plane, edge: str, turn: int) -> Table:
    return radar.shake_off(table, plane).update(plane, status=Status.LEFT).mark(plane, GONE, text=edge, since=turn)


def follow_adjustments(table: Table) -> Table:
    """Make exits and their scores agree with a status that a program has set directly."""
    for plane in table.planes:
        if plane.status is Status.LEFT and not plane.marker(GONE):
            table = table.mark(plane, GONE)
        elif plane.flying and plane.marker(GONE):
            table = scoring.recount(table.unmark(plane, GONE), plane)
    return table


def only_hidden_left(table: Table, side: str) -> bool:
    return bool(unseen(table, side)) and not any(sheet.on_map(table, plane) for plane in table.planes_of(side))


def may_leave_from(table: Table, plane: Plane) -> int | None:
    """The first turn in which leaving counts as getting away; None until the plane has fired."""
    fired = plane.marker(OPENED_FIRE)
    stay = sum(rule.turns for rule in table.terms.rules_of(Linger) if rule.side == plane.side)
    return fired.since + stay + 1 if fired else None
