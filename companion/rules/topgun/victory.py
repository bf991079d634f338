"""When the fight is over, and who won it (ruling 27). Every test here gives the same answer on any seat's view."""

from collections.abc import Callable
from typing import NamedTuple

from companion.rules.pieces import Plane, Status
from companion.rules.table import Table
from companion.rules.topgun import edges, losses, sheet
from companion.rules.topgun.missions import FAR, US, USSR, scenario
from companion.rules.topgun.sheet import DRIVEN_OFF, GONE, LANDING, LOST


class Verdict(NamedTuple):
    winner: str
    why: str


def _lost(table: Table) -> tuple[int, int]:
    return len(losses.lost_in_fight(table, US)), len(losses.lost_in_fight(table, USSR))


def _mission_1(table: Table) -> Verdict | None:
    return {(0, 1): Verdict(US, "First to score a kill."), (1, 0): Verdict(USSR, "First to score a kill.")}.get(
        _lost(table)
    )


def _mission_2(table: Table) -> Verdict | None:
    us, ussr = _lost(table)
    if max(us, ussr) < 2 or us == ussr:
        return None
    why = (
        "A marginal victory: both enemies down for the loss of one."
        if min(us, ussr)
        else "Both enemies down without loss."
    )
    return Verdict(US if ussr > us else USSR, why)


def _mission_3(table: Table) -> Verdict | None:
    us, ussr = _lost(table)
    if not us and ussr >= 2:
        return Verdict(US, "Two MiGs down, and both F-14s survive.")
    return Verdict(USSR, "An F-14 down, and no MiG lost.") if us and not ussr else None


def _mission_4(table: Table) -> Verdict | None:
    winner = {(0, 2): US, (2, 0): USSR}.get(_lost(table))
    return Verdict(winner, "Both enemies down without loss.") if winner else None


def driven_off(table: Table, side: str) -> int:
    return sum(bool(plane.marker(DRIVEN_OFF) or plane.marker(GONE)) for plane in table.planes_of(side))


def _mission_5(table: Table) -> Verdict | None:
    migs_gone, tomcats_gone = driven_off(table, USSR) == 3, driven_off(table, US) == 2
    if migs_gone and tomcats_gone:
        return Verdict("", "Each side drove the other off.")
    if migs_gone:
        return Verdict(US, "All three MiGs were driven off.")
    return Verdict(USSR, "Both F-14s were driven off.") if tomcats_gone else None


def _mission_6(table: Table) -> Verdict | None:
    us, ussr = _lost(table)
    if ussr >= 3 and us <= 1:
        return Verdict(US, "Three MiGs down for at most one F-14.")
    return Verdict(USSR, "Two F-14s down for at most two MiGs.") if us >= 2 and ussr <= 2 else None


def _got_away(table: Table, plane: Plane) -> bool:
    gone, due = plane.marker(GONE), edges.may_leave_from(table, plane)
    return gone is not None and due is not None and gone.since >= due


def _mission_7(table: Table) -> Verdict | None:
    if any(sheet.damaged(p) or p.marked(LOST)[0].text != losses.CRASH for p in losses.lost_in_fight(table, US)):
        return Verdict(USSR, "A Tomcat is down.")
    if all(_got_away(table, plane) for plane in table.planes_of(USSR)):
        return Verdict(USSR, "Both SU-22s fired, stayed four turns and got away.")
    if len(losses.lost_in_fight(table, USSR)) < 2:
        return None
    if any(plane.status is not Status.LANDED for plane in table.planes_of(US)):
        return Verdict("", "Both SU-22s are down, but a Tomcat did not make the deck.")
    return Verdict(US, "Both SU-22s down, and both Tomcats back on deck.")


_TESTS: dict[str, Callable[[Table], Verdict | None]] = {
    f"mission-{number}": test
    for number, test in enumerate(
        (_mission_1, _mission_2, _mission_3, _mission_4, _mission_5, _mission_6, _mission_7), 1
    )
}


def _cleared(table: Table, side: str) -> bool:
    """Whether a side that had planes has none left to fight with."""
    planes = table.planes_of(side)
    launched = edges.alert_5_arrives(table) is not None
    present = any(plane.flying or (plane.status is Status.RESERVE and launched) for plane in planes)
    return bool(planes) and not present and not edges.unseen(table, side)


def sky_cleared(table: Table) -> bool:
    return any(_cleared(table, side.key) for side in table.sides)


def with_bonus_to_earn(table: Table) -> list[Plane]:
    return [plane for plane in table.flying if edges.exit_bonuses(table, plane, FAR)]


def disengaging(table: Table) -> bool:
    limit = scenario(table).disengage_at
    return bool(limit) and len(losses.lost_in_fight(table, USSR)) >= limit


def fight_is_over(table: Table) -> bool:
    if table.mission in _TESTS and _TESTS[table.mission](table) and not disengaging(table):
        return True
    return sky_cleared(table) and not with_bonus_to_earn(table)


def beyond_winning(table: Table) -> bool:
    """Whether the losses so far leave only a draw."""
    us, ussr = _lost(table)
    limits = {"mission-3": (1, 1), "mission-4": (1, 1), "mission-6": (2, 3)}.get(table.mission)
    return limits is not None and us >= limits[0] and ussr >= limits[1] and table.phase != LANDING


def kills(table: Table, side: str) -> int:
    return sum(len(losses.lost_in_fight(table, other.key)) for other in table.sides if other.key != side)


def _free_game(table: Table) -> Verdict:
    def stayed(side: str) -> bool:
        return any(not plane.marker(GONE) for plane in table.planes_of(side) if plane not in lost)

    lost = [*losses.lost_in_fight(table, US), *losses.lost_in_fight(table, USSR)]
    if stayed(US) != stayed(USSR):
        return Verdict(US if stayed(US) else USSR, "The last side on the map.")
    us, ussr = kills(table, US), kills(table, USSR)
    if us == ussr:
        return Verdict("", "The sides lost as many planes as each other.")
    return Verdict(US if us > ussr else USSR, f"More kills, {max(us, ussr)} to {min(us, ussr)}.")


def finish(table: Table) -> Table:
    if scenario(table).cowboys:
        return table.finish_on_points()
    verdict = _TESTS[table.mission](table) if table.mission in _TESTS else _free_game(table)
    winner, why = verdict or Verdict("", "Neither side met its victory conditions.")
    if not winner and any(plane.options.get("prize") and plane.destroyed for plane in table.planes):
        why += " The students claim a moral victory: Viper is down."
    return table.finish(winner, why)
