"""The three kinds of form that a rule set supplies. Each adds its fields in `build`, or declares them as usual."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from django import forms
from django.http import QueryDict

from companion.rules.charts import Charts, Row
from companion.rules.missions import Mission
from companion.rules.odds import Quote
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rulesets.fields import Chips, ManyChips, Text, Toggle


def as_query(data: Mapping[str, Any]) -> QueryDict:
    """A mutable copy of posted data, or a plain mapping as a browser would have posted it."""
    if isinstance(data, QueryDict):
        return data.copy()
    query = QueryDict(mutable=True)
    for name, value in data.items():
        query.setlist(name, [str(item) for item in value] if isinstance(value, list | tuple) else [str(value)])
    return query


class ChipForm(forms.Form):
    """A form that is always bound: a field left out takes its initial value, and a row of chips shows it."""

    data: QueryDict
    # Whether its labels open the rules help, as they do in the three kinds of form below.
    has_help: ClassVar[bool] = False
    # The names of the required fields that a form still being filled in lacks. They are drawn with a mark.
    unchosen: Sequence[str] = ()

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(as_query(data), label_suffix="")
        self.build()
        for name, field in self.fields.items():
            if name not in self.data and field.initial is not None and isinstance(field, Chips | Toggle | Text):
                values = field.initial if isinstance(field, ManyChips) else [field.initial]
                self.data.setlist(name, [str(value) for value in values])

    def build(self) -> None:
        """Add the fields that depend on the game or on earlier choices."""

    def add(self, name: str, field: forms.Field) -> Any:
        """Add a field and return its value so far, or None, so that later fields can depend on it."""
        self.fields[name] = field
        try:
            return field.to_python(field.widget.value_from_datadict(self.data, self.files, name))
        except forms.ValidationError:
            return None

    def prefixed(self, prefix: str) -> Self:
        """Rename the inputs, so that this form can be drawn inside another."""
        self.data = as_query({prefix + name: values for name, values in self.data.lists()})
        self.prefix = prefix.removesuffix("-")
        return self

    @property
    def still_to_choose(self) -> list[str]:
        """The labels of required fields that are empty: a form half filled in is no mistake."""
        return [str(self.fields[name].label) for name in self.fields if self.has_error(name, "required")]

    @property
    def complaints(self) -> str:
        """All its errors, as one message."""
        return " ".join(str(message) for messages in self.errors.values() for message in messages)

    def forget_unchosen(self) -> None:
        """Drop the "required" errors, for a form that is still being filled in."""
        self.unchosen = [name for name in self.errors if self.has_error(name, "required")]
        for name in self.unchosen:
            del self.errors[name]


class LookupForm(ChipForm):
    # A template that lays the fields out, in place of one under another.
    layout: ClassVar[str] = ""
    # A template for the part of that layout which follows each tap. It is sent with the answer.
    redrawn: ClassVar[str] = ""

    has_help = True

    def __init__(self, data: Mapping[str, Any], charts: Charts) -> None:
        self.charts = charts
        super().__init__(data)


class EntryForm(ChipForm):
    """The choices made for one aircraft at set-up. Its cleaned data become `Plane.options`."""

    has_help = True

    def __init__(self, data: Mapping[str, Any], charts: Charts, mission: Mission, type: Row) -> None:
        self.charts, self.mission, self.type = charts, mission, type
        super().__init__(data)


class ActionForm(ChipForm):
    """An action's choices. It is handed a seat's view, never the whole table, and is drawn again after each tap."""

    has_help = True
    # Fields to clear when another changes, so that they take their new initial value: {"target": ("range",)}.
    resets: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # The field whose template draws submit buttons, so that choosing it is also the confirmation.
    submitted_by: ClassVar[str] = ""
    confirm: ClassVar[str] = "Done"
    # Typing does not redraw a form, so one that must be typed in has its button from the start.
    is_typed: ClassVar[bool] = False

    def __init__(self, data: Mapping[str, Any], table: Table, plane: Plane | None) -> None:
        self.table, self._plane = table, plane
        query = as_query(data)
        for leader, followers in self.resets.items():
            if query.get(f"was-{leader}", query.get(leader, "")) != query.get(leader, ""):
                for name in followers:
                    query.pop(name, None)
        super().__init__(query)

    @property
    def plane(self) -> Plane:
        assert self._plane is not None, "only an action for a plane has one"
        return self._plane

    @property
    def leaders(self) -> dict[str, Any]:
        """Hidden values by which the next request can tell which field changed."""
        return {f"was-{leader}": self.data.get(leader, "") for leader in self.resets}

    @property
    def has_a_box(self) -> bool:
        """Whether something can be typed, which may put a refusal right without the form being drawn again."""
        return any(isinstance(field.widget, forms.TextInput | forms.NumberInput) for field in self.fields.values())

    @property
    def notice(self) -> str:
        """A line at the head of the form."""
        return ""

    def effects(self) -> list[str]:
        """What confirming a valid form will put in the log, where the player should see that first."""
        return []

    def odds(self) -> Mapping[str, Quote]:
        """Quotes by caption, for a valid form that asks for no roll. A roll's own quote comes with the dice pad."""
        return {}

    def choices(self) -> dict[str, Any]:
        """The keyword arguments for the action's rule."""
        return self.cleaned_data


class ConfirmForm(ActionForm):
    """For an action with nothing to choose that is too grave for a single tap."""

    confirm = "Confirm"


class LeavingForm(ConfirmForm):
    @property
    def notice(self) -> str:
        return f"{self.plane} cannot come back."
