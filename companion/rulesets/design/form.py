"""The designer's one form. A term's `ask` adds its fields, and gets back what each holds so far."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms

from companion.rules.charts import Figure
from companion.rules.checks import CONTROL_CHARACTERS
from companion.rules.conditions import Planes
from companion.rules.mission_edits import numbers_of
from companion.rules.mission_limits import HIGHEST_NUMBER, LONGEST_BRIEFING, LONGEST_LINE
from companion.rules.sources import Source
from companion.rulesets.design.words import Words
from companion.rulesets.fields import Chips, Choice, ManyChips, Number, Text, Toggle
from companion.rulesets.forms import ChipForm

# A chip cannot have an empty value, which would read as "not chosen".
_NONE = "-"


class Prose(forms.CharField):
    """Some paragraphs of the designer's own words."""

    def __init__(self, label: str, required: bool, help_text: str) -> None:
        widget = forms.Textarea({"rows": 6, "dir": "auto"})
        super().__init__(
            label=label, max_length=LONGEST_BRIEFING, required=required, help_text=help_text, widget=widget
        )
        self.error_messages["required"] = f"Fill in: {label}."
        self.error_messages["max_length"] = "That is %(show_value)d characters. Shorten it to %(limit_value)d."

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # With `maxlength`, a browser would cut the end off a long paste without a word.
        return {}

    def to_python(self, value: Any) -> str:
        text = "\n".join(str(value or "").replace("\t", " ").splitlines()).strip()
        if CONTROL_CHARACTERS.search(text.replace("\n", " ")):
            raise forms.ValidationError(f"{self.label} holds a control character. Type it again.", code="invalid")
        return text


class Row(NamedTuple):
    """A field or a heading, and how many conditions it stands in."""

    depth: int
    field: forms.BoundField | None = None
    heading: str = ""


class TermForm(ChipForm):
    """`value` is what the fields hold. While one is wrong, its old value stands in, and the form is not valid."""

    def __init__(self, data: Mapping[str, Any], words: Words, ask: Callable[["TermForm", Any], Any], old: Any) -> None:
        self.words, self._ask, self._old = words, ask, old
        # A term that bears on others, as an arrival does on the line-up, changes this.
        self.mission = words.mission
        self.copies = 1
        # Forms of the game's own, which are drawn after this one's fields.
        self.others: list[ChipForm] = []
        self._rows: list[tuple[int, str, str]] = []
        self._path: list[str] = []
        self.depth = 0
        super().__init__(data)

    def build(self) -> None:
        self.value = self._ask(self, self._old)

    def is_valid(self) -> bool:
        return super().is_valid() and all(other.is_valid() for other in self.others)

    @property
    def as_rows(self) -> list[Row]:
        return [Row(depth, self[name] if name else None, heading) for depth, name, heading in self._rows]

    @property
    def complaints(self) -> str:
        return " ".join(filter(None, [super().complaints, *(other.complaints for other in self.others)]))

    def focus_on_the_mistake(self) -> None:
        """The button that was tapped may be far from it."""
        for name in list(self.errors)[:1]:
            self.fields[name].widget.attrs["autofocus"] = True

    @contextmanager
    def under(self, name: str, heading: str = "", set_in: bool = False) -> Iterator[None]:
        """Give the fields within names of their own. With a heading, they are always set in beneath it."""
        self._path.append(name)
        set_in = set_in or bool(heading)
        self.depth += set_in
        if heading:
            self._rows.append((self.depth, "", heading))
        yield
        self.depth -= set_in
        self._path.pop()

    def _named(self, name: str) -> str:
        return "-".join([*self._path, name])

    def ask(self, name: str, field: forms.Field, old: Any) -> Any:
        """Add any field, holding `old` until something else is sent for it."""
        name = self._named(name)
        if name not in self.data:
            self.data.setlist(name, [str(each) for each in old] if isinstance(old, tuple) else [str(old)])
        self.fields[name] = field
        self._rows.append((self.depth, name, ""))
        try:
            return field.clean(field.widget.value_from_datadict(self.data, self.files, name))
        except forms.ValidationError:
            return old

    def text(
        self, name: str, label: str, old: str, longest: int = LONGEST_LINE, required: bool = True, hint: str = ""
    ) -> str:
        field = Text(label, longest, required=required, help_text=hint)
        field.error_messages["required"] = f"Fill in: {label}."
        return str(self.ask(name, field, old))

    def prose(self, name: str, label: str, old: str, required: bool = False, hint: str = "") -> str:
        return str(self.ask(name, Prose(label, required, hint), old))

    def yes_or_no(self, name: str, label: str, old: bool, note: str = "") -> bool:
        return bool(self.ask(name, Toggle(label, old, note), old))

    def choice(
        self, name: str, label: str, choices: Mapping[Any, str] | Iterable[Choice], old: Any, hint: str = ""
    ) -> Any:
        """One of the choices. If another tap has taken the chosen one away, it is the first."""
        listed = [Choice(*each) for each in choices.items()] if isinstance(choices, Mapping) else list(choices)
        listed = [each._replace(value=_NONE) if each.value in ("", None) else each for each in listed]
        values = [each.value for each in listed]
        start = values[values.index(old)] if old in values else _NONE if _NONE in values else values[0]
        if self.data.get(self._named(name)) not in [str(value) for value in values]:
            self.data[self._named(name)] = str(start)
        chosen = self.ask(name, Chips(label, listed, start, hint), start)
        return "" if chosen == _NONE else chosen

    def several(self, name: str, label: str, choices: Mapping[str, str], old: Sequence[str], hint: str = "") -> Any:
        """Any of the choices, as a tuple in which those that were chosen before keep their order."""
        chosen = self.ask(name, ManyChips(label, choices, (), hint), tuple(old))
        return (*(each for each in old if each in chosen), *(each for each in chosen if each not in old))

    def number(self, name: str, label: str, old: int, low: int, high: int, hint: str = "") -> int:
        """A small number, as a row of chips."""
        shown = sorted({*range(low, high + 1), old})
        return int(self.ask(name, Number(label, min(low, old), HIGHEST_NUMBER, old, shown, hint), old))

    def typed(
        self, name: str, label: str, old: int | None, low: int = 0, high: int = HIGHEST_NUMBER, hint: str = ""
    ) -> int | None:
        """A number that is typed, or None if it is left empty."""
        return self._typed(name, label, old, low, high, hint, required=False)

    def required_number(
        self, name: str, label: str, old: int, low: int = 0, high: int = HIGHEST_NUMBER, hint: str = ""
    ) -> int:
        return self._typed(name, label, old, low, high, hint, required=True) or 0

    def _typed(
        self, name: str, label: str, old: int | None, low: int, high: int, hint: str, required: bool
    ) -> int | None:
        wrong = f"{label} must be a whole number from {low} to {high}."
        # A phone's number pad has no minus sign.
        widget = forms.TextInput({"autocomplete": "off", "inputmode": "text" if low < 0 else "numeric"})
        messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), wrong)
        field = forms.IntegerField(
            label=label,
            min_value=low,
            max_value=high,
            required=required,
            help_text=hint,
            widget=widget,
            error_messages=messages,
        )
        number = self.ask(name, field, "" if old is None else old)
        return number if isinstance(number, int) else None

    def vp(self, name: str, label: str, old: Figure) -> Figure:
        vp = self.required_number(name, label, int(old.value))
        return old if vp == old.value else Figure(vp, Source.CLUB)

    def side(self, name: str, label: str, old: str) -> str:
        return str(self.choice(name, label, dict(self.mission.sides), old))

    def planes(self, name: str, old: Planes, states: str = "") -> Planes:
        """Planes by side, type or name. With a label for `states`, by those too."""
        words = self.words
        with self.under(name):
            side = self.choice("side", "Whose planes", {"": "Any side", **dict(self.mission.sides)}, old.side)
            entries = [entry for entry in words.forces if side in ("", entry.side)]
            keys = [*(entry.type for entry in entries), *([old.type] if old.type else [])]
            types = {key: words.type(key) for key in keys}
            has_choice = len(types) > 1 or old.type
            kind = self.choice("type", "Of which type", {"": "Any type", **types}, old.type) if has_choice else ""
            planes = self._one_plane(Planes(side=side, type=kind), old)
            chosen = (*self._classes(old), *self._states(states, old))
        return replace(planes, states=old.states if set(chosen) == set(old.states) else chosen)

    def _classes(self, old: Planes) -> tuple[str, ...]:
        classes = {state: nouns[1].capitalize() for state, nouns in self.words.ruleset.vocabulary.classes.items()}
        was = next((state for state in old.states if state in classes), "")
        chosen = self.choice("class", "Of which class", {"": "Any class", **classes}, was) if classes else ""
        return (chosen,) if chosen else ()

    def _states(self, label: str, old: Planes) -> tuple[str, ...]:
        """One state, with a way to ask for more. With no label, they are shown only if there are some already."""
        classes = self.words.ruleset.vocabulary.classes
        states = {state: words.capitalize() for state, words in self.words.states.items() if state not in classes}
        was = [state for state in old.states if state in states]
        if not (label or was):
            return ()
        first = self.choice(
            "state", label or "Only those that are", {**states, "": "In any state"}, was[0] if was else ""
        )
        if not first:
            return ()
        if not self.yes_or_no("also", "And something else too", len(was) > 1):
            return (first,)
        return tuple(dict.fromkeys([first, *self.several("states", "And also", states, was[1:])]))

    def _one_plane(self, planes: Planes, old: Planes) -> Planes:
        names = {number: self.words.forces[number - 1].name for number in numbers_of(self.mission, planes)}
        before = next(iter(numbers_of(self.mission, old)), 0) if old.name or old.number else 0
        number: int = self.choice("plane", "Which", {0: "Any of them", **names}, before) if names else 0
        if number == before:
            return replace(planes, name=old.name, number=old.number)
        if not number:
            return planes
        # A name still finds its plane if the players change the line-up.
        name = self.mission.forces[number - 1].name
        return replace(planes, name=name) if name else replace(planes, number=number)
