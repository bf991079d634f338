"""What Adjust has to know of a game: how a plane is lost and brought back, and what else follows a change."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from companion.rules import loss, questions, scoring
from companion.rules.pieces import Fate, Plane, Status
from companion.rules.questions import Answer, Ask, Question, as_usual
from companion.rules.table import Table, kill_key


class Culprit(NamedTuple):
    """An answer to "Who downed it?". `key` is a plane's number or a word, and `told` is how the log puts it."""

    key: int | str
    label: str
    told: str
    how: str
    by: int = 0
    side: str = ""
    note: str = ""


class Adjuster:
    """Each game overrides what differs. The methods change facts only: scores and the verdict follow by themselves.

    They get any fact that they lack from `ask`, and are also tried on a seat's view to find what a form must ask.
    """

    # The game's word for a loss to an enemy.
    shot: ClassVar[str] = "shot"
    # Its words for a loss to nobody, each with a few for the players, such as "it crashed". The last is the usual one.
    causes: ClassVar[Mapping[str, str]] = {"": "it was lost"}
    # The tracks that can wreck a plane.
    vital_tracks: ClassVar[tuple[str, ...]] = ()

    # The sheet

    def wrecks(self, plane: Plane, track: str, value: int) -> bool:
        """Whether that value on one of its vital tracks is the end of the plane."""
        return value == 0

    def wrecked_tracks(self, plane: Plane) -> list[str]:
        held = (track for track in self.vital_tracks if track in plane.tracks)
        return [track for track in held if self.wrecks(plane, track, plane.count(track))]

    def is_lost(self, plane: Plane) -> bool:
        """Whether it was destroyed in the fight."""
        return plane.destroyed

    def status_words(self, plane: Plane, status: Status) -> str:
        """What to call that status, for this plane."""
        return status

    def highest_value(self, table: Table, plane: Plane, track: str) -> int:
        """The most that Adjust may set a track to."""
        return max(plane.tracks[track].capacity, plane.tracks[track].value)

    def fixed_options(self, table: Table, plane: Plane) -> Iterable[str]:
        """The set-up options that there is no sense in changing now, such as a starting speed."""
        return ()

    def addable(self, table: Table, plane: Plane) -> Mapping[str, str]:
        """The markers that Adjust may give the plane now, by kind, with their labels."""
        return {}

    def add_marker(self, table: Table, plane: Plane, kind: str, ask: Ask) -> Table:
        return table.mark(plane, kind)

    # Losing a plane

    def last_attacker(self, table: Table, plane: Plane) -> int | str:
        """The key of the culprit that last hit it, or 0."""
        return 0

    def culprits(self, table: Table, plane: Plane) -> list[Culprit]:
        """Whoever could have downed it, including enemies that have since gone, and then the causes."""
        enemies = [
            Culprit(enemy.number, enemy.name, f"downed by {enemy}", self.shot, by=enemy.number, note=enemy.marking)
            for enemy in table.planes
            if enemy.side != plane.side and not enemy.hidden and enemy.status is not Status.RESERVE
        ]
        nobody = [Culprit(how or "nobody", words.capitalize(), words, how) for how, words in self.causes.items()]
        return [*enemies, *nobody]

    def lose(self, table: Table, plane: Plane, ask: Ask) -> Table:
        """Destroy the plane, or correct the facts of its loss."""
        return self.lose_to(table, plane, self.ask_who(table, plane, ask), ask)

    def ask_who(self, table: Table, plane: Plane, ask: Ask, usual: int | str = 0) -> Culprit:
        culprits = {culprit.key: culprit for culprit in self.culprits(table, plane)}
        last = self.last_attacker(table, plane)
        answers = [
            Answer(key, culprit.label, "hit it last" if key == last else culprit.note)
            for key, culprit in culprits.items()
        ]
        recorded = _recorded_culprit(table, plane, culprits.values())
        likeliest = (usual, recorded, last, list(self.causes)[-1] or "nobody")
        usual = next(key for key in likeliest if key in culprits)
        return culprits[ask(Question("by", "Who downed it", answers, usual, safe_to_assume=usual == recorded))]

    def lose_to(self, table: Table, plane: Plane, culprit: Culprit, ask: Ask) -> Table:
        known = loss.of(table, plane)
        turn = ask_turn(table, ask, known.turn if known else 0)
        table = loss.record(table, plane, culprit.how, culprit.by, culprit.side, turn)
        table = _ask_place(table, plane, ask)
        table = table.report(plane, f"{plane} went down in turn {turn}: {culprit.told}.")
        return self.wreck(table, table.plane(plane), ask)

    def wreck(self, table: Table, plane: Plane, ask: Ask) -> Table:
        """Set the status, the fate and the markers of a plane whose loss is recorded. It may be destroyed already."""
        return table if plane.destroyed else table.destroy(plane)

    # Bringing one back

    def restore(self, table: Table, plane: Plane, ask: Ask) -> Table:
        """Put a destroyed plane back in the air, with enough boxes to fly."""
        table = loss.forget(table, plane).update(plane, status=Status.FLYING, fate=Fate.DAMAGED)
        for track in self.wrecked_tracks(plane):
            label, now = table.rulebook.labels[track], plane.count(track)
            sound = [value for value in range(plane.tracks[track].capacity + 1) if not self.wrecks(plane, track, value)]
            nearest = min(sound, key=lambda value: abs(value - now))
            value = ask(questions.numbers(f"boxes-{track}", f"{label} now", sound, nearest))
            table = table.set_track(plane, track, value)
            table = table.report(plane, f"Adjusted {plane}: {label} from {now} to {value}.")
        return table

    def resume(self, table: Table, plane: Plane, ask: Ask) -> Table:
        """Give a status to a plane that has been restored by getting its boxes back."""
        return self.set_status(table.report(plane, f"{plane} is flying again."), plane, Status.FLYING, ask)

    # Anything else

    def follow_track(self, table: Table, plane: Plane, track: str, ask: Ask) -> Table:
        """Ask for any fact that the new value of a track lacks. It is not called for a vital track."""
        return table

    def set_status(self, table: Table, plane: Plane, status: Status, ask: Ask) -> Table:
        """Give a plane any status but destroyed. One that was destroyed has been restored first."""
        return table.update(plane, status=status)

    def set_fate(self, table: Table, plane: Plane, fate: Fate) -> Table:
        return table.update(plane, fate=fate)

    def ask_more(self, before: Table, table: Table, plane: Plane, ask: Ask) -> Table:
        """Ask for any fact that is still lacking once a change of any kind has been made."""
        return table

    def follow(self, before: Table, table: Table, plane: Plane) -> Table:
        """Mend whatever else on the sheet depends on what changed, such as fuel. It runs after the game's end too."""
        return table

    def catch_up(self, table: Table) -> Table:
        """Follow boxes or a status that a program has set directly, taking the usual answer to every question."""
        for plane in table.planes:
            before, recorded = table, loss.of(table, plane) is not None
            if recorded and not plane.destroyed:
                table = self.set_status(self.restore(table, plane, as_usual), plane, plane.status, as_usual)
            elif not recorded and (self.is_lost(plane) or (self.wrecked_tracks(plane) and not plane.destroyed)):
                table = self.lose(table, plane, as_usual)
            else:
                continue
            table = scoring.follow(before, self.follow(before, table, table.plane(plane)), plane)
        return table


class PlainAdjuster(Adjuster):
    """For a game that records no losses, and draws the consequences in its own `settle`."""

    def lose(self, table: Table, plane: Plane, ask: Ask) -> Table:
        return table.destroy(plane)

    def restore(self, table: Table, plane: Plane, ask: Ask) -> Table:
        return table.update(plane, status=Status.FLYING, fate=Fate.DAMAGED).withdraw(kill_key(plane))


def ask_turn(table: Table, ask: Ask, known: int = 0) -> int:
    """The turn in which it happened. `known` is the turn already on record, if there is one."""
    turns = range(1, table.turn + 1)
    turn: int = ask(questions.numbers("turn", "In which turn", turns, known or table.turn, safe_to_assume=bool(known)))
    return turn


def _recorded_culprit(table: Table, plane: Plane, culprits: Iterable[Culprit]) -> int | str:
    """The key of the culprit that the plane's loss names already, or 0."""
    fact = loss.of(table, plane)
    if fact is None or fact.by:
        return fact.by if fact else 0
    fitting = (each for each in culprits if not each.by and each.how == fact.how and each.side in ("", fact.side))
    return next((culprit.key for culprit in fitting), 0)


def _ask_place(table: Table, plane: Plane, ask: Ask) -> Table:
    """Order the loss among those of its turn, where that decides which rung of a ladder each one takes."""
    own = loss.of(table, plane)
    if own is None or not scoring.has_ladder(table, plane):
        return table
    rivals = [
        (other, fact)
        for other, fact in loss.in_order(table)
        if fact.turn == own.turn and other.type.key == plane.type.key and other.number != plane.number
        if not other.hidden
    ]
    if not rivals:
        return table
    answers = [Answer(other.number, f"Before {other}") for other, _ in rivals]
    answers.append(Answer(0, f"After {rivals[-1][0]}"))
    usual = next((other.number for other, fact in rivals if fact.order > own.order), 0)
    return loss.put_before(table, plane, ask(Question("before", "When in that turn", answers, usual)))
