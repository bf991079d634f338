"""The actions that every game has: Adjust, names, handing over, the score and ending early."""

from companion.rules import corrections, debts
from companion.rules.corrections import BY_THE_RULES as BY_THE_RULES
from companion.rules.corrections import DRAW as DRAW
from companion.rulesets import umpire
from companion.rulesets.adjust_form import adjust_form_for
from companion.rulesets.base import Action, Place, RuleSet
from companion.rulesets.fields import MOST, Chips, Choice, Number, PlaneName, Text
from companion.rulesets.forms import ActionForm


class NamesForm(ActionForm):
    def build(self) -> None:
        self.add("name", PlaneName("Call sign or name", initial=self.plane.name))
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

    @property
    def notice(self) -> str:
        return debts.warning(self.table)


class HandOverForm(ActionForm):
    def build(self) -> None:
        teammates = corrections.teammates(self.table, self.plane)
        self.add("seat", Chips("Teammate", [(seat.number, seat.name) for seat in teammates]))


_RULE = {rule.key: rule for rule in corrections.CORRECTIONS}
_CORRECTIONS = (
    Action.of(_RULE["names"], "Name and marking", NamesForm, Place.MORE, weight=0),
    Action.of(_RULE["hand-over"], "Hand over", HandOverForm, Place.MORE, weight=0),
    Action.of(_RULE["adjust-score"], "Adjust the score", ScoreForm, Place.MENU, weight=0),
    Action.of(_RULE["end"], "End the game", EndForm, Place.MENU, weight=0),
)


def actions_of(ruleset: RuleSet) -> dict[str, Action]:
    """A rule set's own actions followed by the common ones, by key."""
    adjust = Action.of(_RULE["adjust"], "Adjust", adjust_form_for(ruleset.entry_form), Place.MORE, weight=0)
    return {action.key: action for action in (*ruleset.actions, adjust, *_CORRECTIONS, *umpire.ACTIONS)}
