"""What Adjust asks about a jetcopter, and what follows on its sheet."""

from collections.abc import Iterable, Mapping

from companion.rules import loss
from companion.rules.adjuster import Adjuster, Culprit
from companion.rules.jetcopter import cargo, criticals, damage, scores, sheet
from companion.rules.jetcopter.charts import GEAR_RESULTS, ROTOR_RESULTS
from companion.rules.jetcopter.gunnery import CARGO, FACES, GROUND
from companion.rules.jetcopter.labels import LABELS
from companion.rules.jetcopter.sheet import (
    CONTROLS,
    CRITICAL,
    DESTROYED,
    DRIVER_DIED,
    GEAR,
    NO_DRIVER,
    NONE,
    POINTS,
    ROTOR_HITS,
    ROTORS,
    VERTICAL,
)
from companion.rules.pieces import Fate, Plane, Status
from companion.rules.questions import Answer, Ask, Question
from companion.rules.table import Table

NOBODY = "nobody"
# The markers that hold a result, with those that each can hold.
_RESULTS = {ROTORS: {key: title for key, title in ROTOR_RESULTS.items() if key != NONE}, GEAR: GEAR_RESULTS}


class JetcopterAdjuster(Adjuster):
    # Nothing depends on how a jetcopter was lost, only on who has the credit.
    shot = ""
    causes = {"": "nobody downed it"}
    vital_tracks = (POINTS,)

    def fixed_options(self, table: Table, plane: Plane) -> Iterable[str]:
        """Fly changes the first two, and armour has tracks of its own to adjust."""
        return ("altitude", "speed", *(f"armour_{face}" for face in FACES))

    def addable(self, table: Table, plane: Plane) -> Mapping[str, str]:
        if plane.destroyed:
            return {cargo.FELL: LABELS[cargo.FELL]} if cargo.went_down(plane) else {}
        kinds = [VERTICAL, CONTROLS, *criticals.switches_of(table, plane), *map(sheet.seat_out, sheet.crew(plane))]
        markers = {kind: LABELS[kind] for kind in (*_RESULTS, *(kind for kind in kinds if not plane.marker(kind)))}
        if sheet.on_table(table, plane) and not table.over:
            markers[CRITICAL] = "a critical to name"
        return markers

    def add_marker(self, table: Table, plane: Plane, kind: str, ask: Ask) -> Table:
        if kind == CRITICAL:
            return table.mark(plane, CRITICAL, value=damage.criticals_owed(plane) + 1)
        if kind == cargo.FELL:
            return _ask_after_fall(table, plane, ask)
        if kind not in _RESULTS:
            return table.mark(plane, kind)
        results = _RESULTS[kind]
        answers = [Answer(key, title) for key, title in results.items()]
        result = ask(Question("state", "The result that stands", answers, sheet.state(plane, kind) or "damaged"))
        table = table.mark(plane, kind, text=result)
        return table.report(plane, f"{kind.title()} of {plane}: {results[result].lower()}.")

    def follow_track(self, table: Table, plane: Plane, track: str, ask: Ask) -> Table:
        if track != CARGO or plane.count(CARGO):
            return table
        culprits = {each.key: each for each in self.culprits(table, plane) if each.key != NOBODY}
        answers = [Answer(key, culprit.label, culprit.note) for key, culprit in culprits.items()]
        answers.append(Answer(NOBODY, "Nobody", "let go, or lost by accident"))
        side, by = scores.cargo_wrecker(table, plane)
        culprit = culprits.get(ask(Question("by", "Who wrecked it", answers, _key_of(side, by) or NOBODY)))
        if culprit is None:
            return cargo.note_gone(table, plane)
        table = cargo.note_gone(table, plane, culprit.side or table.plane(culprit.by).side, culprit.by)
        return table.report(plane, f"The cargo of {plane} was wrecked by {_name_of(table, culprit)}.")

    def last_attacker(self, table: Table, plane: Plane) -> int | str:
        attacker = damage.last_attacker(plane)
        return _key_of(attacker.side, attacker.plane) if attacker else 0

    def culprits(self, table: Table, plane: Plane) -> list[Culprit]:
        *jetcopters, nobody = super().culprits(table, plane)
        cars = [
            Culprit(
                _key_of(side.key, 0),
                f"A car: {side.title}",
                f"downed by {table.the_side(side.key)}",
                self.shot,
                side=side.key,
            )
            for side in sheet.enemy_sides(table, plane)
        ]
        return [*jetcopters, *cars, nobody._replace(label="Nobody")]

    def wreck(self, table: Table, plane: Plane, ask: Ask) -> Table:
        if not plane.destroyed:
            table = damage.destroy(table, plane)
        # While the game goes on, a prompt asks.
        if table.over and cargo.undecided(table, table.plane(plane)):
            return _ask_after_fall(table, plane, ask)
        return table

    def restore(self, table: Table, plane: Plane, ask: Ask) -> Table:
        table = super().restore(table, plane, ask).unmark(plane, DRIVER_DIED)
        return table.update(plane, fate=Fate.KILLED) if plane.marker(DRIVER_DIED) else table

    def resume(self, table: Table, plane: Plane, ask: Ask) -> Table:
        if sheet.altitude(plane) != GROUND:
            return super().resume(table, plane, ask)
        return table.update(plane, status=Status.LANDED).announce(f"{plane} is back in the game, on the ground.")

    def set_fate(self, table: Table, plane: Plane, fate: Fate) -> Table:
        if fate is Fate.KILLED and not plane.destroyed and not plane.marker(NO_DRIVER):
            table = table.mark(plane, NO_DRIVER).report(plane, f"{plane} has no driver.")
        elif fate is not Fate.KILLED:
            table = table.unmark(plane, DRIVER_DIED)
        return table.update(plane, fate=fate)

    def follow(self, before: Table, table: Table, plane: Plane) -> Table:
        was = before.plane(plane)
        if was.marker(NO_DRIVER) and not plane.marker(NO_DRIVER):
            table = _revive_driver(table, plane)
        if sheet.state(was, ROTORS) != sheet.state(plane, ROTORS):
            table = _follow_rotors(table, was, plane)
        if was.options != plane.options and CARGO in was.tracks and not was.count(CARGO) and plane.count(CARGO):
            # Naming the load rightly does not put it back on the sling.
            table = table.set_track(plane, CARGO, 0).announce(f"The cargo of {plane} is still gone.")
        return damage.follow_sheet(table, plane)


def _key_of(side: str, by: int) -> int | str:
    """The key of a culprit: a jetcopter's number, or else a word for its side's cars. 0 if there is no side."""
    return by or (f"car-{side}" if side else 0)


def _name_of(table: Table, culprit: Culprit) -> str:
    return table.plane(culprit.by).name if culprit.by else table.the_side(culprit.side)


def _ask_after_fall(table: Table, plane: Plane, ask: Ask) -> Table:
    answers = [Answer(key, label) for key, label in cargo.FALLS.items()]
    usual = sheet.state(plane, cargo.FELL) or cargo.WRECKED
    return cargo.note_fall(table, plane, ask(Question("fall", "Its cargo", answers, usual)))


def _revive_driver(table: Table, plane: Plane) -> Table:
    """Take back a driver's death along with the marker that it brought. A later wreck still kills."""
    if loss.of(table, plane) or plane.fate is not Fate.KILLED:
        return table.unmark(plane, DRIVER_DIED)
    return table.update(plane, fate=Fate.RETURNED).report(plane, f"The driver of {plane} is alive.")


def _follow_rotors(table: Table, was: Plane, plane: Plane) -> Table:
    """Keep the count of rotor hits in step: sound rotors have had none, and damaged ones at least one."""
    state, hits = sheet.state(plane, ROTORS), plane.count(ROTOR_HITS)
    if state == DESTROYED or (not state and sheet.rotors_gone(was)):
        return table
    right = max(1, hits) if state else 0
    if right == hits:
        return table
    return table.set_track(plane, ROTOR_HITS, right).report(plane, f"Rotor hits on {plane}: {right}.")
