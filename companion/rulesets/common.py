"""The actions that every game has: Adjust, names, handing over, the score and ending early."""

from companion.rules import corrections
from companion.rules.corrections import BY_THE_RULES as BY_THE_RULES
from companion.rules.corrections import DRAW as DRAW
from companion.rules.corrections import FATE, STATUS
from companion.rules.pieces import Fate, Status
from companion.rulesets.base import Action, Place, RuleSet
from companion.rulesets.fields import MOST, Chips, Choice, Number, Text
from companion.rulesets.forms import ActionForm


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


class HandOverForm(ActionForm):
    def build(self) -> None:
        teammates = corrections.teammates(self.table, self.plane)
        self.add("seat", Chips("Teammate", [(seat.number, seat.name) for seat in teammates]))


class AdjustForm(ActionForm):
    resets = {"what": ("value",)}

    def build(self) -> None:
        table, plane = self.table, self.plane
        changes = [self.change(key) for key in corrections.adjustable(table, plane)]
        note = "To change anything else, undo the ending first." if table.over else ""
        what = self.add("what", Chips("What to change", changes, help_text=note))
        if what == STATUS:
            self.add("value", Chips("New status", [(status, status.title()) for status in Status]))
        elif what == FATE:
            self.add("value", Chips("New fate", [(fate, fate.title()) for fate in Fate]))
        elif what in plane.tracks:
            self.add("value", Number("New value", 0, corrections.highest_value(plane, what)))

    def change(self, key: str) -> Choice:
        table, plane = self.table, self.plane
        if key == STATUS:
            return Choice(key, "Status", plane.status)
        if key == FATE:
            return Choice(key, "Pilot's fate", plane.fate)
        if key in plane.tracks:
            return Choice(key, table.rulebook.labels[key], str(plane.count(key)))
        return Choice(key, f"Clear {corrections.clearable(table, plane)[key].label}")


_RULE = {rule.key: rule for rule in corrections.CORRECTIONS}
_CORRECTIONS = (
    Action.of(_RULE["adjust"], "Adjust", AdjustForm, Place.MORE, weight=0),
    Action.of(_RULE["names"], "Name and marking", NamesForm, Place.MORE, weight=0),
    Action.of(_RULE["hand-over"], "Hand over", HandOverForm, Place.MORE, weight=0),
    Action.of(_RULE["adjust-score"], "Adjust the score", ScoreForm, Place.MENU, weight=0),
    Action.of(_RULE["end"], "End the game", EndForm, Place.MENU, weight=0),
)


def actions_of(ruleset: RuleSet) -> dict[str, Action]:
    """A rule set's own actions followed by the common ones, by key."""
    return {action.key: action for action in (*ruleset.actions, *_CORRECTIONS)}
