"""What follows when Adjust changes a plane's status, its Top End or its pilot's fate."""

from collections.abc import Iterable, Mapping

from companion.rules import fates, loss
from companion.rules.adjuster import Adjuster, Culprit, ask_turn
from companion.rules.pieces import Fate, Plane, Status
from companion.rules.questions import Answer, Ask, Question
from companion.rules.table import Table
from companion.rules.topgun import edges, landing, losses, radar, sheet
from companion.rules.topgun.losses import ABANDONED, ADJUSTED, CRASH
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions import where
from companion.rules.topgun.sheet import (
    CHOICE,
    DITCHED,
    DRIVEN_OFF,
    GONE,
    LANDING,
    LAST_HIT,
    MAY_EJECT,
    NO_R,
    SHOT,
    SPIN,
)
from companion.rules.topgun.special_rules import EDGES, Harassment

SPLASH, AEROSPACE, YET_TO_ROLL = "splash", "aerospace", "yet-to-roll"
# How far past the limit, or past this turn, the fuel used can be set.
SPARE_FUEL_BOXES = 10


class TopGunAdjuster(Adjuster):
    shot = SHOT
    causes = {CRASH: "it crashed", ABANDONED: "it was abandoned", ADJUSTED: "it was lost some other way"}
    vital_tracks = ("top_end",)

    def is_lost(self, plane: Plane) -> bool:
        return plane.destroyed and not plane.marker(DITCHED)

    def highest_value(self, table: Table, plane: Plane, track: str) -> int:
        if track != "fuel":
            return super().highest_value(table, plane, track)
        return max(plane.count(track), max(plane.tracks[track].capacity, table.turn) + SPARE_FUEL_BOXES)

    def fixed_options(self, table: Table, plane: Plane) -> Iterable[str]:
        """Those that have a track of their own to adjust, and bombs in a game that has none."""
        return ("skill", "level") if table.charts.on("battletech") else ("skill", "level", "bombs")

    def addable(self, table: Table, plane: Plane) -> Mapping[str, str]:
        markers = {}
        if sheet.school(table) > School.FLIGHT and sheet.has_r(table, plane):
            markers[NO_R] = "No R turns"
        if table.terms.rule_of(Harassment) and not plane.marker(DRIVEN_OFF):
            markers[DRIVEN_OFF] = "Driven off"
        return markers

    def last_attacker(self, table: Table, plane: Plane) -> int | str:
        last_hit = plane.marker(LAST_HIT)
        return (last_hit.value or AEROSPACE) if last_hit else 0

    def culprits(self, table: Table, plane: Plane) -> list[Culprit]:
        culprits = []
        for culprit in super().culprits(table, plane):
            if culprit.how == ABANDONED and (by := losses.credited(plane, ABANDONED)):
                culprit = culprit._replace(by=by, note=f"a kill for {table.plane(by)}")
            culprits.append(culprit)
        if table.charts.on("battletech"):
            culprits.append(Culprit(AEROSPACE, "An AeroSpace fighter", "downed by an AeroSpace fighter", SHOT))
        at_the_carrier = table.phase == LANDING and sheet.on_deck(table) and landing.lands_on_carrier(table, plane)
        if at_the_carrier or _has_come_down(plane):
            culprits.insert(0, Culprit(SPLASH, "It splashed", "", SPLASH, note="scores nothing"))
        return culprits

    def lose(self, table: Table, plane: Plane, ask: Ask) -> Table:
        culprit = self.ask_who(table, plane, ask, usual=SPLASH if _has_come_down(plane) else 0)
        if culprit.key != SPLASH:
            return self.lose_to(table, plane, culprit, ask)
        answers = [Answer(Fate.EJECTED, "Rescued"), Answer(Fate.KILLED, "Lost")]
        fate = ask(Question("pilot", "The pilot", answers, Fate.KILLED))
        table = loss.forget(table, plane).unmark(plane, MAY_EJECT).destroy(plane, fate).mark(plane, DITCHED)
        outcome = "lost" if fate is Fate.KILLED else "rescued"
        return table.report(plane, f"{plane} splashed, and its pilot is {outcome}.")

    def wreck(self, table: Table, plane: Plane, ask: Ask) -> Table:
        for kind in (GONE, DITCHED, CHOICE, SPIN):
            table = table.unmark(plane, kind)
        if not self.is_lost(plane):
            table = _ask_after_pilot(table.destroy(plane), plane, ask)
        return table if sheet.just_shot_down(table, table.plane(plane)) else radar.shake_off(table, plane)

    def restore(self, table: Table, plane: Plane, ask: Ask) -> Table:
        return super().restore(table, plane, ask).unmark(plane, MAY_EJECT).unmark(plane, DITCHED)

    def set_status(self, table: Table, plane: Plane, status: Status, ask: Ask) -> Table:
        if status is Status.LEFT:
            return _ask_for_exit(table, plane, ask)
        if status is Status.LANDED:
            return table.update(plane, status=status)
        came_down = table.phase == LANDING and plane.status is not Status.LEFT
        if status is Status.FLYING and came_down and plane.marker(GONE):
            # Only its landing is taken back.
            return table.update(plane, status=Status.LEFT)
        return table.unmark(plane, GONE).update(plane, status=status)

    def set_fate(self, table: Table, plane: Plane, fate: Fate) -> Table:
        return table.unmark(plane, MAY_EJECT).update(plane, fate=fate)

    def follow(self, before: Table, table: Table, plane: Plane) -> Table:
        was = before.plane(plane)
        if (sheet.damaged(was), was.destroyed) != (sheet.damaged(plane), plane.destroyed):
            table = fates.follow_damage(table, plane, sheet.damaged(plane))
        if where.tracked(table) and _as_the_radar_judges(was) != _as_the_radar_judges(plane):
            table = where.judge_again(table)
        if Status.RESERVE in (was.status, plane.status):
            return table
        missed = _last_turn(table, plane) - _last_turn(before, was)
        if missed > 0:
            # It has been moving without telling the app.
            table = table.spend(plane, "speed", plane.count("speed"))
            if not where.tracked(table):
                table = table.spend(plane, "level", plane.count("level"))
        if "fuel" not in plane.tracks:
            return table
        fuel = max(1, plane.count("fuel") + missed) if "fuel" in was.tracks else _last_turn(table, plane)
        if fuel == plane.count("fuel") or (not missed and "fuel" in was.tracks):
            return table
        return table.set_track(plane, "fuel", fuel).report(plane, f"{plane} has used {fuel} fuel.")


def _as_the_radar_judges(plane: Plane) -> tuple[object, ...]:
    return plane.count("level"), plane.status, plane.hidden, plane.marker(SPIN)


def _has_come_down(plane: Plane) -> bool:
    """Whether it has made its landing, well or badly."""
    return plane.status is Status.LANDED or plane.marker(DITCHED) is not None


def _last_turn(table: Table, plane: Plane) -> int:
    """The last turn in which the plane has been on the map, and so used fuel."""
    if fact := loss.of(table, plane):
        return fact.turn
    gone = plane.marker(GONE)
    return gone.since if gone else table.turn


def _ask_after_pilot(table: Table, plane: Plane, ask: Ask) -> Table:
    if not table.charts.on("bailing"):
        return table
    answers = [Answer(Fate.EJECTED, "Ejected safely"), Answer(Fate.KILLED, "Killed")]
    if not table.over:
        answers.insert(0, Answer(YET_TO_ROLL, "May roll to eject"))
    answer = ask(Question("pilot", "The pilot", answers, Fate.KILLED if table.over else YET_TO_ROLL))
    if answer == YET_TO_ROLL:
        return table.mark(plane, MAY_EJECT)
    words = "ejected safely" if answer is Fate.EJECTED else "was killed"
    return table.update(plane, fate=answer).report(plane, f"The pilot of {plane} {words}.")


def _ask_for_exit(table: Table, plane: Plane, ask: Ask) -> Table:
    gone = plane.marker(GONE)
    known = gone.text if gone else ""
    answers = [Answer(edge, words.capitalize()) for edge, words in EDGES.items()]
    usual = known or edges.open_edges(table, plane)[0]
    edge = ask(Question("edge", "By which edge", answers, usual, safe_to_assume=bool(known)))
    turn = ask_turn(table, ask, gone.since if gone else 0)
    table = edges.take_off_map(table, plane, edge, turn)
    return table.report(plane, f"{plane} left the map by {EDGES[edge]} in turn {turn}.")
