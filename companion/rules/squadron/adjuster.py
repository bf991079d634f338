"""What follows when Adjust changes a plane's status, its damage or its level."""

from collections.abc import Iterable, Mapping
from typing import Any

from companion.rules import fates, loss, questions, turns
from companion.rules.adjuster import Adjuster, Culprit
from companion.rules.pieces import Plane, Status
from companion.rules.questions import Answer, Ask, Question
from companion.rules.squadron import losses, orders, sheet, unwritten
from companion.rules.squadron.aircraft import GROUND_LEVEL, flies
from companion.rules.squadron.flight import Attitude
from companion.rules.squadron.sheet import CLIMBING, CRASHED, DAMAGE, INVERTED, LAST_HIT, LEVEL, ORDERS, SHOT, STALLED
from companion.rules.table import Table


class SquadronAdjuster(Adjuster):
    shot = SHOT
    causes = {CRASHED: "it crashed", SHOT: "nobody has the kill"}
    vital_tracks = (DAMAGE,)

    def status_words(self, plane: Plane, status: Status) -> str:
        return "in play" if status is Status.FLYING and not flies(plane.type) else status

    def fixed_options(self, table: Table, plane: Plane) -> Iterable[str]:
        """The starting level, since the level has a track of its own."""
        return ("level",)

    def addable(self, table: Table, plane: Plane) -> Mapping[str, str]:
        """What an order that was never entered could have left under way."""
        if not (plane.flying and flies(plane.type)):
            return {}
        now, type = sheet.attitude(plane), plane.type
        possible = {
            CLIMBING: type.whole("climb_turns") > 1 and now.level < type.whole("ceiling") and not now.climbs,
            INVERTED: type.whole("loop") and type.whole("roll") and not (now.grounded or now.inverted or now.run_up),
        }
        return {kind: sheet.LABELS[kind] for kind, is_possible in possible.items() if is_possible}

    def add_marker(self, table: Table, plane: Plane, kind: str, ask: Ask) -> Table:
        if kind == CLIMBING:
            question = questions.numbers("climbs", "Climb orders so far", range(1, plane.type.whole("climb_turns")), 1)
        else:
            question = questions.numbers("inches", "Inches flown since the loop", range(plane.type.whole("roll")), 0)
        return table.mark(plane, kind, value=ask(question))

    def last_attacker(self, table: Table, plane: Plane) -> int | str:
        attacker = losses.last_attacker(table, plane)
        return attacker.number if attacker else 0

    def culprits(self, table: Table, plane: Plane) -> list[Culprit]:
        culprits = []
        for culprit in super().culprits(table, plane):
            if culprit.how == CRASHED:
                culprits += _crashes(table, plane, culprit)
            elif not culprit.by or _could_attack(table.plane(culprit.by), plane):
                culprits.append(culprit)
        return culprits

    def lose_to(self, table: Table, plane: Plane, culprit: Culprit, ask: Ask) -> Table:
        def ask_of_turns_played(question: Question) -> Any:
            # Nothing is lost while orders are being written, and a wreck dated so would get a last attack.
            if question.key == "turn" and table.phase == ORDERS and table.turn > 1:
                earlier = range(1, table.turn)
                usual = min(question.usual, earlier[-1])
                question = questions.numbers(question.key, question.label, earlier, usual, question.safe_to_assume)
            return ask(question)

        if _crashed(table, plane) and culprit.how != CRASHED:
            table = _ask_level(table, plane, ask, "Level when it was hit", lowest=GROUND_LEVEL + 1)
        return super().lose_to(table, plane, culprit, ask_of_turns_played)

    def wreck(self, table: Table, plane: Plane, ask: Ask) -> Table:
        table = super().wreck(table, plane, ask).unmark(plane, STALLED)
        if not _crashed(table, plane):
            return table.set_track(plane, DAMAGE, 0)
        if not plane.count(DAMAGE):
            boxes = range(1, plane.tracks[DAMAGE].capacity + 1)
            left = ask(questions.numbers("boxes-damage", "Damage left when it crashed", boxes, boxes[0]))
            table = table.set_track(plane, DAMAGE, left)
        return sheet.set_attitude(table, plane, Attitude(GROUND_LEVEL))

    def restore(self, table: Table, plane: Plane, ask: Ask) -> Table:
        if _crashed(table, plane) and sheet.level(plane) == GROUND_LEVEL:
            table = _ask_level(table, plane, ask, "Level now", lowest=GROUND_LEVEL, usual=GROUND_LEVEL + 1)
        if not _crashed(table, plane):
            table = table.unmark(plane, LAST_HIT)
        fact = loss.of(table, plane)
        table = super().restore(table, plane, ask)
        # It has been in the air all along, so a climb has lapsed and a roll may have come.
        for turn in range(fact.turn if fact else table.turn, table.turn):
            if flies(plane.type) and not plane.record(sheet.ORDER, turn):
                table = orders.fly_on(table, table.plane(plane))
        return table

    def resume(self, table: Table, plane: Plane, ask: Ask) -> Table:
        return table.report(plane, f"{plane} is back in the fight.")

    def follow_track(self, table: Table, plane: Plane, track: str, ask: Ask) -> Table:
        """Ask whether a level put right was a crash, or takes one back."""
        if track != LEVEL:
            return table
        grounded = sheet.level(plane) == GROUND_LEVEL
        if plane.flying and grounded:
            answers = [Answer("ground", "It is on the ground"), Answer(CRASHED, "It crashed")]
            if ask(Question("now", "At level 1", answers, "ground")) == CRASHED:
                return self.lose_to(table, plane, self._usual_crash(table, plane), ask)
        elif _crashed(table, plane) and not grounded:
            answers = [Answer("flying", "It flies again"), Answer("lost", "It is still lost")]
            if ask(Question("now", "At this level", answers, "flying")) == "flying":
                return self.resume(self.restore(table, plane, ask), plane, ask)
        return table

    def _usual_crash(self, table: Table, plane: Plane) -> Culprit:
        """A crash as play would have scored it."""
        attacker = losses.last_attacker(table, plane)
        return Culprit(CRASHED, "", self.causes[CRASHED], CRASHED, side=attacker.side if attacker else "")

    def set_status(self, table: Table, plane: Plane, status: Status, ask: Ask) -> Table:
        if plane.status is Status.LANDED and status is Status.FLYING and flies(plane.type):
            table = _ask_level(table, plane, ask, "Level now", lowest=GROUND_LEVEL)
        if status is not Status.FLYING:
            table = table.unmark(plane, STALLED)
        return table.update(plane, status=status)

    def follow(self, before: Table, table: Table, plane: Plane) -> Table:
        was = before.plane(plane)
        table = losses.keep_on_the_ground(table, plane)
        if (sheet.damaged(was), was.destroyed) != (sheet.damaged(plane), plane.destroyed):
            table = fates.follow_damage(table, plane, sheet.damaged(plane))
        if not (sheet.damaged(plane) or plane.destroyed):
            table = table.unmark(plane, LAST_HIT)
        moved = sheet.level(plane) != sheet.level(was)
        if moved:
            table = unwritten.forget_gaps(table, plane)
        # A seat that was ready may have an attack after all.
        opens_attacks = plane.flying and (moved or not was.flying or plane.options != was.options)
        return turns.unready(table) if opens_attacks else table


def _crashed(table: Table, plane: Plane) -> bool:
    fact = loss.of(table, plane)
    return fact is not None and fact.how == CRASHED


def _could_attack(attacker: Plane, victim: Plane) -> bool:
    return flies(attacker.type) or (flies(victim.type) and sheet.aa_sites(attacker) > 0)


def _crashes(table: Table, plane: Plane, crash: Culprit) -> list[Culprit]:
    """The ways in which it can have crashed. Among several enemies, the one that last damaged it scores."""
    if not flies(plane.type):
        return []
    enemies = [side for side in table.sides if side.key != plane.side]
    if len(enemies) < 2:
        return [crash]
    damaged_by = [
        crash._replace(key=f"{CRASHED}-{side.key}", side=side.key, note=f"last damaged by {table.the_side(side.key)}")
        for side in enemies
    ]
    return [*damaged_by, crash._replace(note="damaged by nobody")]


def _ask_level(table: Table, plane: Plane, ask: Ask, label: str, lowest: int, usual: int = 0) -> Table:
    levels = range(lowest, plane.type.whole("ceiling") + 1)
    level = ask(questions.numbers("level", label, levels, usual or lowest))
    if level == sheet.level(plane):
        return table
    text = f"Adjusted {plane}: Level from {sheet.level(plane)} to {level}."
    return table.set_track(plane, LEVEL, level).report(plane, text)
