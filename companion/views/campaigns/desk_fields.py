"""Number boxes and drop-downs, for the organisers' choices that are too many for chips."""

from typing import Any

from django import forms

from companion.rulesets.forms import ChipForm


class Whole(forms.IntegerField):
    """A typed number, for a range that is too long for chips. Left empty, it is its initial value."""

    def __init__(self, label: str, low: int, high: int, initial: int | None = None, help_text: str = "") -> None:
        message = f"{label} must be a whole number from {low} to {high}."
        super().__init__(
            label=label,
            min_value=low,
            max_value=high,
            initial=initial,
            required=False,
            help_text=help_text,
            widget=forms.NumberInput({} if low < 0 else {"inputmode": "numeric"}),
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
        )

    def to_python(self, value: Any) -> Any:
        return self.initial if value in self.empty_values else super().to_python(value)


class Listed(forms.ChoiceField):
    """One of a list that is too long for chips. It may be left empty if a choice is."""

    def __init__(self, label: str, choices: list[tuple[str, Any]], initial: str = "") -> None:
        super().__init__(
            label=label,
            choices=choices,
            initial=initial,
            required=all(value for value, _ in choices),
            error_messages={"invalid_choice": "That is no longer among the choices. Choose again."},
        )


class DeskForm(ChipForm):
    """A form in which these fields too start with their initial values."""

    def add(self, name: str, field: forms.Field) -> Any:
        if isinstance(field, Whole | Listed) and field.initial is not None:
            self.data.setdefault(name, str(field.initial))
        return super().add(name, field)
