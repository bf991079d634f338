"""Form fields made for thumbs: rows of chips and switches, never drop-downs or number boxes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.safestring import SafeString

from companion import drawing
from companion.rules.checks import CONTROL_CHARACTERS
from companion.rules.checks import MOST as MOST
from companion.rules.names import tidy
from companion.rules.pieces import LONGEST_NAME, Plane
from companion.rules.sources import Source

CHIPS = "widgets/chips.html"


class Choice(NamedTuple):
    """One chip. With a `forbidden` reason it is greyed but can still be tapped, so that the players can force it."""

    value: Any
    label: str
    note: str = ""
    forbidden: str = ""
    source: Source = Source.PRINTED
    # Whatever a picture widget's template needs to draw this choice.
    art: Any = None


def plane_choices(planes: Iterable[Plane]) -> list[Choice]:
    return [Choice(plane.number, plane.name, plane.marking) for plane in planes]


def only(planes: Sequence[Plane]) -> int | None:
    """The initial choice of target: a lone one needs no tap."""
    return planes[0].number if len(planes) == 1 else None


class _KeptWidget(forms.Widget):
    """A widget that is drawn once for each different context."""

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        return drawing.widget(self.template_name, self.get_context(name, value, attrs))


class ChipRow(_KeptWidget):
    """Draws choices with any template. It receives `name`, `id`, `chips` as (choice, checked), and `context`."""

    use_fieldset = True

    def __init__(self, choices: list[Choice], template: str, context: Mapping[str, Any], many: bool = False) -> None:
        super().__init__()
        self.choices, self.template_name, self.context, self.many = choices, template, context, many

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.getlist(name) if self.many else data.get(name)

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        chosen = {str(item) for item in value or ()} if self.many else {str(value)}
        chips = [(choice, str(choice.value) in chosen) for choice in self.choices]
        return {"name": name, "id": (attrs or {}).get("id", name), "chips": chips, "many": self.many, **self.context}


def _as_choices(choices: Iterable[Choice | tuple[Any, str]] | Mapping[Any, str]) -> list[Choice]:
    listed = choices.items() if isinstance(choices, Mapping) else choices
    return [choice if isinstance(choice, Choice) else Choice(*choice) for choice in listed]


class Chips(forms.Field):
    """One of a few choices, cleaned to the choice's own value. Without `initial` it must be tapped."""

    def __init__(
        self,
        label: str,
        choices: Iterable[Choice | tuple[Any, str]] | Mapping[Any, str],
        initial: Any = None,
        help_text: str = "",
        template: str = CHIPS,
        context: Mapping[str, Any] | None = None,
    ) -> None:
        self.choices = _as_choices(choices)
        widget = ChipRow(self.choices, template, context or {}, many=isinstance(self, ManyChips))
        super().__init__(label=label, initial=initial, help_text=help_text, widget=widget, required=initial is None)
        self.error_messages = {**self.error_messages, "required": f"Choose: {label}."}

    def to_python(self, value: Any) -> Any:
        if value in self.empty_values:
            return self.initial
        wanted = str(value).strip().lower()
        for choice in self.choices:
            if str(choice.value).lower() == wanted:
                return choice.value
        listed = ", ".join(str(choice.value) for choice in self.choices[:40]) or "nothing just now"
        raise forms.ValidationError(f"{self.label} must be one of: {listed}.", code="invalid")


class ManyChips(Chips):
    """Any number of choices, cleaned to a list. Pass `initial=()` to allow none."""

    def to_python(self, value: Any) -> list[Any]:
        return list(dict.fromkeys(Chips.to_python(self, item) for item in value or () if item != ""))


class Number(Chips):
    """A whole number from `low` to `high`. Chips are drawn for `shown`, or for the whole range."""

    def __init__(
        self,
        label: str,
        low: int,
        high: int,
        initial: int | None = None,
        shown: Iterable[int | Choice] | None = None,
        help_text: str = "",
        template: str = CHIPS,
        context: Mapping[str, Any] | None = None,
    ) -> None:
        self.low, self.high = low, high
        numbers = range(low, high + 1) if shown is None else shown
        choices = [n if isinstance(n, Choice) else Choice(n, f"{n:+d}" if low < 0 and n else str(n)) for n in numbers]
        super().__init__(label, choices, initial, help_text, template, {"numbers": True, **(context or {})})

    def to_python(self, value: Any) -> Any:
        if value in self.empty_values:
            return self.initial
        typed = str(value).strip()
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", typed) or not self.low <= int(typed) <= self.high:
            message = f"{self.label} must be a whole number from {self.low} to {self.high}."
            raise forms.ValidationError(message, code="invalid")
        return int(typed)

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        """The bound field, with a chip added for a valid number from a shared address that is past those drawn."""
        try:
            number = self.to_python(form.data.get(form.add_prefix(field_name)))
        except forms.ValidationError:
            number = None
        if number is not None and all(choice.value != number for choice in self.choices):
            self.widget.choices = [*self.choices, Choice(number, str(number))]
        return super().get_bound_field(form, field_name)


class ToggleChip(_KeptWidget):
    template_name = "widgets/toggle.html"
    labels_itself = True

    def __init__(self, label: str, note: str, on_by_default: bool) -> None:
        super().__init__()
        self.context = {"label": label, "note": note, "on_by_default": on_by_default}

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        checked = str(value).lower() in Toggle.YES
        return {"name": name, "id": (attrs or {}).get("id", name), "checked": checked, **self.context}


class Toggle(forms.Field):
    """Yes or no, as one chip."""

    YES = ("1", "on", "true")
    NO = ("0", "off", "false")

    def __init__(self, label: str, initial: bool = False, note: str = "") -> None:
        super().__init__(label=label, initial=initial, required=False, widget=ToggleChip(label, note, initial))

    def to_python(self, value: Any) -> bool:
        if value in self.empty_values:
            return bool(self.initial)
        word = str(value).strip().lower()
        if word not in self.YES + self.NO:
            raise forms.ValidationError(f"{self.label} must be yes (1, on, true) or no (0, off, false).", "invalid")
        return word in self.YES


class Text(forms.CharField):
    """One line of the players' own words."""

    def __init__(
        self, label: str, longest: int = LONGEST_NAME, initial: str = "", required: bool = False, help_text: str = ""
    ) -> None:
        widget = forms.TextInput({"autocomplete": "off"})
        super().__init__(
            label=label, max_length=longest, initial=initial, required=required, help_text=help_text, widget=widget
        )

    def to_python(self, value: Any) -> str:
        line = " ".join(str(value or "").split())
        if CONTROL_CHARACTERS.search(line):
            raise forms.ValidationError(f"{self.label} holds a control character. Type it again.", code="invalid")
        return tidy(line)


class PlaneName(Text):
    """It may be left empty, but one that was typed must be visible."""

    def to_python(self, value: Any) -> str:
        name = super().to_python(value)
        if not name and str(value or "").strip():
            raise forms.ValidationError("Nothing in that name can be seen. Type it again, or leave it empty.")
        return name
