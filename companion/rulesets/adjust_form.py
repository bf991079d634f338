"""Adjust's form. It tries the correction on the seat's view, and adds a field for each question that this raises."""

from contextlib import suppress
from typing import Any, ClassVar

from companion.rules import adjusting, loss, refit
from companion.rules.adjusting import FATE, LOSS, SET_UP, STATUS
from companion.rules.pieces import Fate, Status
from companion.rules.questions import Question
from companion.rules.refusals import Refusal
from companion.rules.wording import capital
from companion.rulesets.fields import Chips, Choice, Number
from companion.rulesets.forms import ActionForm, EntryForm

_AFTER_THE_END = "The score and the result will follow. To play on if the game stays over, undo the ending."


class AdjustForm(ActionForm):
    resets = {"what": ("value",)}
    entry_form: ClassVar[type[EntryForm]] = EntryForm

    def build(self) -> None:
        table, plane = self.table, self.plane
        self.options: list[str] = []
        self.lines: list[str] = []
        changes = [self._change(key) for key in adjusting.adjustable(table, plane)]
        what = self.add("what", Chips("What to change", changes, help_text=_AFTER_THE_END if table.over else ""))
        if what is None:
            return
        value = self._add_value(what)
        # A refusal is shown when the whole form is tried.
        with suppress(Refusal):
            self.lines = [line.text for line in adjusting.correct(table, plane, what, value, self._ask).lines]

    def _change(self, key: str) -> Choice:
        table, plane = self.table, self.plane
        if key == STATUS:
            return Choice(key, "Status", table.rulebook.adjuster.status_words(plane, plane.status))
        if key == LOSS:
            fact = loss.of(table, plane)
            return Choice(key, "Who downed it", table.plane(fact.by).name if fact and fact.by else "nobody")
        if key == FATE:
            return Choice(key, "Pilot's fate", plane.fate)
        if key == SET_UP:
            return Choice(key, "Set-up choices")
        if key in plane.tracks:
            return Choice(key, table.rulebook.labels[key], str(plane.count(key)))
        if kind := adjusting.addable(table, plane).get(key):
            return Choice(key, capital(table.rulebook.adjuster.addable(table, plane)[kind]), "add it")
        return Choice(key, capital(adjusting.clearable(table, plane)[key].label), "clear it")

    def _add_value(self, what: str) -> Any:
        """Add the fields for the new value, and return it as far as it has been chosen."""
        table, plane = self.table, self.plane
        if what == STATUS:
            statuses = [(each, table.rulebook.adjuster.status_words(plane, each).capitalize()) for each in Status]
            return self.add("value", Chips("New status", statuses))
        if what == FATE:
            return self.add("value", Chips("New fate", [(fate, fate.title()) for fate in Fate]))
        if what in plane.tracks:
            return self.add("value", Number("New value", 0, table.rulebook.adjuster.highest_value(table, plane, what)))
        return self._add_options() if what == SET_UP else None

    def _add_options(self) -> dict[str, Any]:
        table, plane = self.table, self.plane
        # Once these fields have been drawn, a box that sends nothing is one that the player has cleared.
        if self.data.get("was-what") != SET_UP:
            for name, value in plane.options.items():
                self.data.setdefault(name, str(value))
        fields = self.entry_form(self.data, table.charts, table.terms, plane.type).fields
        self.options = [name for name in fields if name in refit.open_options(table, plane)]
        return {name: self.add(name, fields[name]) for name in self.options}

    def _ask(self, question: Question) -> Any:
        if len(question.answers) == 1:
            return question.usual
        choices = [Choice(answer.value, answer.label, answer.note) for answer in question.answers]
        # A tap further up can leave behind an answer that is no longer on offer.
        if "preview" in self.data and self.data.get(question.key) not in [str(choice.value) for choice in choices]:
            self.data.pop(question.key, None)
        # A program that posts without drawing the form is not held up by a question.
        must_be_tapped = "was-what" in self.data and not question.safe_to_assume
        numbers = all(choice.label.isdigit() for choice in choices)
        field = Chips(question.label, choices, None if must_be_tapped else question.usual, context={"numbers": numbers})
        answer = self.add(question.key, field)
        return question.usual if answer is None else answer

    def effects(self) -> list[str]:
        return self.lines

    def choices(self) -> dict[str, Any]:
        choices = dict(self.cleaned_data)
        if choices["what"] == SET_UP:
            choices["value"] = {name: choices.pop(name) for name in self.options}
        return choices


def adjust_form_for(entries: type[EntryForm]) -> type[AdjustForm]:
    """Adjust's form for a game with that set-up form."""

    class GameAdjustForm(AdjustForm):
        entry_form = entries

    return GameAdjustForm
