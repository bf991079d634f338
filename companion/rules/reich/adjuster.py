"""What Adjust asks about a plane, and what follows when it changes one."""

from collections.abc import Iterable, Mapping

from companion.rules import fates, loss
from companion.rules.adjuster import Adjuster, Culprit
from companion.rules.pieces import Fate, Plane, Status
from companion.rules.questions import Answer, Ask, Question
from companion.rules.reich import damage, losses, sheet, sturmbock
from companion.rules.reich.aircraft import MOST_ENGINES, is_bomber, is_sturmbock
from companion.rules.reich.damage import LASTING_RESULTS, NO_ENEMY
from companion.rules.reich.labels import LABELS
from companion.rules.reich.losses import BAILS, DIES
from companion.rules.reich.rolls import Weapon
from companion.rules.reich.sheet import (
    AIRFRAME,
    BK5_JAMMED,
    CHITS,
    CRASHED,
    ESCAPE,
    FORCED_LANDING,
    JUMPED,
    LAST_HIT,
    MAY_BAIL,
    QUALITY,
    RAMMED,
    SHOT,
)
from companion.rules.table import Table

CAME_DOWN, GLIDED_OFF = "came-down", "glided-off"
_ENGINES = ("engine", *(f"engine_{number}" for number in range(1, MOST_ENGINES + 1)))
# Each answer about the pilot of a lost plane: its label, and how the log puts it.
_PILOTS = {
    BAILS: ("May roll to bail out", "may roll to bail out"),
    JUMPED: ("Bailed out", "bailed out"),
    FORCED_LANDING: ("Survived a forced landing", "survived a forced landing"),
    DIES: ("Killed", "was killed"),
}


class ReichAdjuster(Adjuster):
    shot = SHOT
    causes = {CRASHED: "no enemy had a hand in it"}
    # No engine wrecks a plane, but getting one back can undo the end of a glide.
    vital_tracks = (*AIRFRAME, *_ENGINES)

    def wrecks(self, plane: Plane, track: str, value: int) -> bool:
        return track in AIRFRAME and value == 0

    def fixed_options(self, table: Table, plane: Plane) -> Iterable[str]:
        """The pilot's quality is a track to adjust, and a bomber's formation has its own action."""
        return QUALITY, "formation"

    def addable(self, table: Table, plane: Plane) -> Mapping[str, str]:
        kinds = [kind for kind in damage.special_results(plane) if kind in LASTING_RESULTS]
        if Weapon.BK5 in plane.tracks:
            kinds.append(BK5_JAMMED)
        return {kind: LABELS[kind] for kind in kinds if not plane.marker(kind) and not plane.destroyed}

    def last_attacker(self, table: Table, plane: Plane) -> int:
        return sheet.last_attacker(plane)

    def culprits(self, table: Table, plane: Plane) -> list[Culprit]:
        *enemies, nobody = super().culprits(table, plane)
        if (known := loss.of(table, plane)) and known.by:
            # Another name for the kill does not change how the plane fell, or earn it a last shot.
            enemies = [enemy._replace(how=known.how) for enemy in enemies]
        return [*enemies, *_rams(table, plane), nobody]

    def wreck(self, table: Table, plane: Plane, ask: Ask) -> Table:
        if plane.destroyed:
            return table
        return self._ask_after_pilot(table.destroy(plane).unmark(plane, CHITS), plane, ask)

    def _ask_after_pilot(self, table: Table, plane: Plane, ask: Ask) -> Table:
        answers = [Answer(key, label) for key, (label, _) in _PILOTS.items() if key != BAILS or not table.over]
        usual = BAILS
        if table.over:
            usual = DIES if sheet.running(plane) else FORCED_LANDING
        answer = ask(Question("pilot", "The pilot", answers, usual))
        table = table.report(plane, f"The pilot of {plane} {_PILOTS[answer][1]}.")
        if answer == BAILS:
            return table.mark(plane, MAY_BAIL)
        return self.set_fate(table, plane, Fate.KILLED) if answer == DIES else losses.save_pilot(table, plane, answer)

    def restore(self, table: Table, plane: Plane, ask: Ask) -> Table:
        return super().restore(table, plane, ask).unmark(plane, MAY_BAIL).unmark(plane, ESCAPE)

    def set_fate(self, table: Table, plane: Plane, fate: Fate) -> Table:
        plane = table.plane(plane)
        if fate is Fate.KILLED and plane.destroyed and sturmbock.is_sentenced(table, plane):
            # He died with his plane, so there was nobody to try.
            table = sturmbock.quash(table, plane)
        return table.unmark(plane, MAY_BAIL).update(plane, fate=fate)

    def ask_more(self, before: Table, table: Table, plane: Plane, ask: Ask) -> Table:
        was = before.plane(plane)
        if plane.destroyed or (_harm(plane) == _harm(was) and not was.destroyed):
            return table
        table = self._ask_last_hit(table, plane, ask)
        if table.over and sheet.gliding(plane) and sheet.running(was):
            return self._ask_end_of_glide(table, table.plane(plane), ask)
        return table

    def _ask_last_hit(self, table: Table, plane: Plane, ask: Ask) -> Table:
        """That enemy has the kill if the plane comes down later by itself, so changed damage can change it."""
        if not sheet.damaged(plane):
            return table.unmark(plane, LAST_HIT)
        enemies = [Answer(each.by, each.label, each.note) for each in self.culprits(table, plane) if each.by]
        answers, known = [*enemies, Answer(NO_ENEMY, "No enemy")], sheet.last_attacker(plane)
        usual = known if any(answer.value == known for answer in answers) else NO_ENEMY
        by = ask(Question("hit-by", "Who hit it last", answers, usual, safe_to_assume=bool(usual)))
        if by == known:
            return table
        if by == NO_ENEMY:
            return table.unmark(plane, LAST_HIT).report(plane, f"No enemy has hit {plane}.")
        return table.mark(plane, LAST_HIT, value=by).report(plane, f"{table.plane(by)} hit {plane} last.")

    def _ask_end_of_glide(self, table: Table, plane: Plane, ask: Ask) -> Table:
        """The question that the ending would have asked, had the engine been out then."""
        answers = [Answer(CAME_DOWN, "It came down"), Answer(GLIDED_OFF, "It glided off the map")]
        if ask(Question("glide", "With no engine", answers, CAME_DOWN)) == GLIDED_OFF:
            return table.update(plane, status=Status.LEFT).report(plane, f"{plane} glided off the map.")
        table = loss.record(table, plane, CRASHED, by=sheet.last_attacker(plane))
        return self.wreck(table.report(plane, f"{plane} came down."), plane, ask)

    def follow(self, before: Table, table: Table, plane: Plane) -> Table:
        was = before.plane(plane)
        if (sheet.damaged(was), was.destroyed) != (sheet.damaged(plane), plane.destroyed):
            table = fates.follow_damage(table, plane, sheet.damaged(plane))
        for each in table.planes if table.over else ():
            table = _retry(before, table, each)
        return table


def _harm(plane: Plane) -> tuple[list[int], list[str]]:
    """The points left in each part, and the special results that have lasted."""
    return [plane.count(part) for part in sheet.parts(plane)], [kind for kind in LASTING_RESULTS if plane.marker(kind)]


def _rams(table: Table, plane: Plane) -> list[Culprit]:
    """For a Sturmbock, a ram on each side that has an enemy bomber. That side scores, but nobody has the kill."""
    bombers = (other for other in table.planes if other.side != plane.side and is_bomber(other.type))
    sides = dict.fromkeys(bomber.side for bomber in bombers) if is_sturmbock(plane.type) else {}
    words = "it rammed a bomber"
    return [
        Culprit(f"{RAMMED}-{side}", words.capitalize(), words, RAMMED, side=side, note=table.side_title(side))
        for side in sides
    ]


def _retry(before: Table, table: Table, plane: Plane) -> Table:
    """Hold or quash a court-martial whose grounds a correction has changed. Any other verdict stands."""
    was, faces = before.plane(plane), sturmbock.faces_court_martial(table, plane)
    if not sturmbock.is_sentenced(table, plane):
        newly = faces and not sturmbock.faces_court_martial(before, was)
        return sturmbock.court_martial(table, plane) if newly else table
    if not faces:
        return sturmbock.quash(table, plane)
    # Losing the plane or getting it back has set the pilot's fate afresh.
    return table.update(plane, fate=Fate.KILLED) if was.destroyed != plane.destroyed else table
