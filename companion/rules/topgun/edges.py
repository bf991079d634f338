"""Coming on to the map and leaving it: hidden planes, Alert-5, exits and Acceptable Losses (rulings 24 and 25)."""

from companion.rules import turns
from companion.rules.dice import Dice
from companion.rules.pieces import Plane, Score, Status
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.topgun import losses, radar, sheet
from companion.rules.topgun.missions import EDGES, FAR, HOME, USSR, scenario
from companion.rules.topgun.sheet import DRIVEN_OFF, GONE, LANDING, OPENED_FIRE

ALERT_5_TURNS = 2


def unseen(table: Table, side: str) -> int:
    """How many of a side's planes are still hidden. The printed forces tell this to every seat alike."""
    printed = sum(entry.side == side for entry in scenario(table).forces)
    return max(0, printed - sum(not plane.hidden for plane in table.planes_of(side)))


def may_appear(table: Table, plane: Plane) -> bool:
    return plane.hidden and plane.flying and table.phase != LANDING


def appear(table: Table, plane: Plane, dice: Dice) -> Table:
    table = turns.unready(table).update(plane, hidden=False).told_secret()
    return table.announce(f"{plane} appears on the map.")


def hidden_on_paper(table: Table) -> bool:
    return any(seat.on_paper and unseen(table, seat.side) for seat in table.seats) and table.phase != LANDING


def appear_on_paper(table: Table, dice: Dice) -> Table:
    """The host brings on a paper player's hidden plane, whose card even the host has not seen."""
    for plane in table.planes:
        if plane.hidden and table.seat_of(plane).on_paper:
            return appear(table, plane, dice)
    if any(plane.hidden for plane in table.planes):
        raise Refusal("No hidden plane is flown from a seat on paper.")
    return table


def alert_5_arrives(table: Table) -> int | None:
    """The turn, once a MiG has fired."""
    shots = [marker.since for plane in table.planes_of(USSR) for marker in plane.marked(OPENED_FIRE)]
    return min(shots) + ALERT_5_TURNS if shots else None


def bring_on_reserves(table: Table) -> Table:
    due = alert_5_arrives(table)
    for plane in table.planes:
        if plane.status is Status.RESERVE and due is not None and table.turn >= due:
            table = table.update(plane, status=Status.FLYING).announce(f"Alert-5: {plane} enters at the American edge.")
    return table


def losses_unacceptable(table: Table, side: str) -> bool:
    mission = scenario(table)
    if side not in mission.acceptable_losses:
        return False
    vital = [plane for plane in table.planes_of(side) if plane.type.key == mission.vital_type]
    wiped_out = bool(vital) and all(plane.destroyed for plane in vital)
    return wiped_out or len(losses.lost_in_fight(table, side)) > mission.acceptable_losses[side]


def retreat_edge(table: Table) -> str:
    return FAR if scenario(table).crossing else HOME


def must_leave(table: Table, plane: Plane) -> str:
    """Why the plane has to get off the map, or nothing."""
    if not sheet.on_map(table, plane):
        return ""
    if plane.marker(DRIVEN_OFF):
        return "Locked for three turns: leave at top speed"
    limit = scenario(table).disengage_at
    if limit and plane.side == USSR and len(losses.lost_in_fight(table, USSR)) >= limit:
        return f"{limit} MiGs are down: disengage"
    if sheet.damaged(plane) and losses_unacceptable(table, plane.side):
        return f"Past Acceptable Losses: leave by {EDGES[retreat_edge(table)]}"
    return ""


def open_edges(table: Table, plane: Plane) -> list[str]:
    """The edges that the plane may leave by, the likeliest first."""
    mission = scenario(table)
    if not mission.cowboys:
        return list(EDGES)
    if must_leave(table, plane):
        return [retreat_edge(table)]
    if mission.crossing == plane.side:
        return [FAR, HOME] if mission.bonus_side == plane.side else [FAR]
    return [FAR, HOME] if plane.type.key == mission.bonus_type else [HOME]


def exit_bonuses(table: Table, plane: Plane, edge: str) -> list[Score]:
    mission = scenario(table)
    if plane.side != mission.bonus_side:
        return []
    earned = {"through": edge == FAR and plane.type.key == mission.bonus_type, "damaged": sheet.damaged(plane)}
    reasons = {"through": f"{plane} left by the far edge", "damaged": f"{plane} got away damaged"}
    rows = [table.charts[table.mission][key] for key in earned if earned[key]]
    scores = [
        Score(
            f"{row.key} {plane.number}",
            plane.side,
            plane.number,
            reasons[row.key],
            row.whole("vp"),
            source=row.source(),
        )
        for row in rows
    ]
    return sorted(scores, key=lambda score: -score.vp)[: 1 if table.charts.on("higher_bonus") else None]


def credit_damaged_return(table: Table, plane: Plane) -> Table:
    if not (table.charts.on("skill") and sheet.damaged(plane)):
        return table
    points = table.charts["skill-points"]["damaged"].whole("points")
    reason = f"{plane} came out damaged"
    return table.award(Score(f"survived {plane.number}", plane.side, plane.number, reason, skill_points=points))


def leave(table: Table, plane: Plane, dice: Dice, edge: str) -> Table:
    allowed = open_edges(table, plane)
    if edge not in allowed:
        table = table.forbid(f"{plane} may leave only by {' or '.join(EDGES[edge] for edge in allowed)}.")
    table = radar.shake_off(table, plane).update(plane, status=Status.LEFT).mark(plane, GONE, text=edge)
    table = table.announce(f"{plane} leaves the map by {EDGES[edge]}.")
    for score in exit_bonuses(table, plane, edge):
        table = table.award(score).announce(f"{score.vp} VP{score.source.mark}: {score.reason}.")
    return credit_damaged_return(table, plane)


def follow_adjustments(table: Table) -> Table:
    """Make exits and their scores agree with what Adjust did to a plane's status."""
    for plane in table.planes:
        if plane.status is Status.LEFT and not plane.marker(GONE):
            table = table.mark(plane, GONE)
        elif plane.flying and plane.marker(GONE):
            table = table.unmark(plane, GONE)
            for key in ("through", "damaged", "survived"):
                table = table.withdraw(f"{key} {plane.number}")
    return table


def only_hidden_left(table: Table, side: str) -> bool:
    return bool(unseen(table, side)) and not any(sheet.on_map(table, plane) for plane in table.planes_of(side))


def may_leave_from(table: Table, plane: Plane) -> int | None:
    """Mission 7: the first turn in which leaving counts towards victory; None until the plane has fired."""
    fired = plane.marker(OPENED_FIRE)
    return fired.since + scenario(table).linger + 1 if fired else None
