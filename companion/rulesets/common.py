"""The actions that every game has: Adjust, names, handing over, the score and ending early."""

from collections.abc import Mapping
from typing import Any

from companion.rules import corrections
from companion.rules.dice import Dice
from companion.rules.pieces import Fate, Plane, Seat, Status
from companion.rules.table import Table
from companion.rulesets.base import Action, Place, RuleSet, always
from companion.rulesets.fields import MOST, Chips, Choice, Number, Text
from companion.rulesets.forms import ActionForm

BY_THE_RULES, DRAW = "by-the-rules", "a-draw"


class NamesForm(ActionForm):
    def build(self) -> None:
        self.add("name", Text("Call sign or name", initial=self.plane.name))
        self.add("marking", Text("Marking", initial=self.plane.marking, help_text="How to tell the model: red tail."))


class ScoreForm(ActionForm):
    def build(self) -> None:
        self.add("side", Chips("Side", self.table.sides))
        steps = (-10, -5, -3, -2, -1, 1, 2, 3, 5, 10)
        self.add("vp", Number("VP to add", -MOST, MOST, shown=steps))


class EndForm(ActionForm):
    def build(self) -> None:
        wins = [Choice(side.key, f"Victory: {side.title}") for side in self.table.sides]
        choices = [Choice(BY_THE_RULES, "As the game stands"), *wins, Choice(DRAW, "A draw")]
        self.add("result", Chips("Result", choices, BY_THE_RULES))


def _teammates(table: Table, plane: Plane) -> list[Seat]:
    return [seat for seat in table.seats if seat.side == plane.side and seat.number != plane.seat]


class HandOverForm(ActionForm):
    def build(self) -> None:
        self.add("seat", Chips("Teammate", [(seat.number, seat.name) for seat in _teammates(self.table, self.plane)]))


def _clearable(table: Table, plane: Plane, labels: Mapping[str, str]) -> dict[str, tuple[str, int, str]]:
    found = {}
    for kind, target in sorted(plane.markers):
        if kind in labels:
            label = labels[kind] + (f" ({table.plane(target)})" if target else "")
            found[f"clear {kind} {target}"] = (kind, target, label)
    return found


def _adjust(ruleset: RuleSet) -> Action:
    labels = ruleset.labels

    class AdjustForm(ActionForm):
        resets = {"what": ("value",)}

        def build(self) -> None:
            plane = self.plane
            tracks = [Choice(key, label, str(plane.count(key))) for key, label in labels.items() if key in plane.tracks]
            states = [Choice("status", "Status", plane.status)]
            states += [Choice("fate", "Pilot's fate", plane.fate)] if ruleset.crewed(plane.type) else []
            markers = [Choice(key, f"Clear {m[2]}") for key, m in _clearable(self.table, plane, labels).items()]
            changes = states[1:] if self.table.over else [*tracks, *states, *markers]
            note = "To change anything else, undo the ending first." if self.table.over else ""
            what = self.add("what", Chips("What to change", changes, help_text=note))
            if what == "status":
                self.add("value", Chips("New status", [(status, status.title()) for status in Status]))
            elif what == "fate":
                self.add("value", Chips("New fate", [(fate, fate.title()) for fate in Fate]))
            elif what in plane.tracks:
                track = plane.tracks[what]
                self.add("value", Number("New value", 0, max(track.capacity, track.value)))

    def adjust(table: Table, plane: Plane, dice: Dice, what: str, value: Any = None) -> Table:
        if what == "status":
            return corrections.adjust_status(table, plane, value)
        if what == "fate":
            return corrections.adjust_fate(table, plane, value)
        if what in plane.tracks:
            return corrections.adjust_track(table, plane, what, labels[what], value)
        return corrections.clear_marker(table, plane, *_clearable(table, plane, labels)[what])

    def offered(table: Table, plane: Plane) -> bool:
        return not table.over or ruleset.crewed(plane.type)

    return Action("adjust", "Adjust", adjust, offered, AdjustForm, Place.MORE, any_time=True, weight=0)


def actions_of(ruleset: RuleSet) -> dict[str, Action]:
    """A rule set's own actions followed by the common ones, by key."""

    def end(table: Table, dice: Dice, result: str) -> Table:
        if result != BY_THE_RULES:
            table = corrections.agree_result(table, "" if result == DRAW else result)
        return ruleset.conclude(table)

    for_plane: dict[str, Any] = {"place": Place.MORE, "any_time": True, "weight": 0}
    for_host: dict[str, Any] = {"place": Place.MENU, "for_plane": False, "host_only": True, "weight": 0}
    common = (
        _adjust(ruleset),
        Action("names", "Name and marking", corrections.rename, always, NamesForm, **for_plane),
        Action("hand-over", "Hand over", corrections.hand_over, _teammates, HandOverForm, **for_plane),
        Action("adjust-score", "Adjust the score", corrections.adjust_score, always, ScoreForm, **for_host),
        Action("end", "End the game", end, always, EndForm, **for_host),
    )
    return {action.key: action for action in (*ruleset.actions, *common)}
