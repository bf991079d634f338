"""Fields for the lookups that are tapped on a mat. An address gives each as one value, and the page as two."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from companion.rules.charts import Charts
from companion.rules.refusals import Refusal
from companion.rules.topgun.maneuvers import CODES, Plot
from companion.rules.topgun.positions import choices
from companion.rules.topgun.positions.hexes import FACINGS, Position
from companion.rules.topgun.positions.mat import Mat
from companion.rulesets.fields import Chips, Choice
from companion.rulesets.topgun.art import plot_picture
from companion.rulesets.topgun.mat_fields import facing_field


class _PositionWidget(forms.Widget):
    use_fieldset = True

    def __init__(self, facing: int) -> None:
        super().__init__()
        self.facing = facing

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        number = data.get(f"{name}_hex", "").strip()
        return str(data.get(name) or (number and number + data.get(f"{name}_facing", FACINGS[self.facing])))

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        typed = str(value or "").strip().upper()
        number = re.sub(r" ?[NS][EW]?$", "", typed)
        facing = typed.removeprefix(number).strip() or FACINGS[self.facing]
        facings = facing_field("Facing", None).widget.render(f"{name}_facing", facing)
        return render_to_string("topgun/position_field.html", {"name": name, "number": number, "facings": facings})


class PositionField(Chips):
    """A hex of the mat and a facing, such as 1010NE. `facing` is the one that the page starts with."""

    def __init__(self, label: str, mat: Mat, facing: int) -> None:
        likely = str(mat.middle.facing(facing))
        super().__init__(label, [Choice(likely, likely)])
        self.mat, self.widget = mat, _PositionWidget(facing)
        self.error_messages["required"] = f"{label} needs a hex and a facing, such as 1010N."

    def to_python(self, value: Any) -> Position | None:
        try:
            return choices.position_on(self.mat, value) if value else None
        except Refusal as refusal:
            raise forms.ValidationError(f"{self.label}: {refusal}", code="invalid") from None


class PlotField(Chips):
    """Any code, with any stack, cleaned to a Plot. The chips need offer only some."""

    def __init__(self, label: str, offered: Iterable[Choice], initial: str | None = None, **looks: Any) -> None:
        super().__init__(label, offered, initial, **looks)

    def to_python(self, value: Any) -> Plot | None:
        try:
            return Plot.read(str(value)) if value else None
        except ValueError:
            message = f"{self.label} must be a code from 1-1 to 6-6, with any R or W after it, such as 3-2R."
            raise forms.ValidationError(message, code="invalid") from None


def chart_of_maneuvers(label: str, charts: Charts) -> PlotField:
    cells = (Choice(code, code, art=plot_picture(Plot.read(code), charts)) for code in CODES)
    return PlotField(label, cells, template="topgun/maneuver_chips.html")


def last_move(label: str, given: str) -> PlotField:
    """Only the kind of the last move matters, so there is a chip for each, and one for the code in the address."""
    kinds = {"": "Ordinary", "3-6": "A rating-6 turn", "6-1": "A special"}
    if re.fullmatch(r"[1-6]-[1-6][RWrw]?", given):
        kinds.setdefault(given, given.upper())
    return PlotField(label, (Choice(*kind) for kind in kinds.items()), initial="")
