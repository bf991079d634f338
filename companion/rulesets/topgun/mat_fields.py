"""Form fields for a place on the mat: a hex to tap or type, and a facing."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from companion.rules.refusals import Refusal
from companion.rules.topgun.positions import choices
from companion.rules.topgun.positions.hexes import FACINGS, Hex
from companion.rules.topgun.positions.mat import Mat
from companion.rulesets.drawing import JET
from companion.rulesets.fields import Chips, Choice

Draw = Callable[[Hex | None], str]


class _MatWidget(forms.Widget):
    template_name = "topgun/mat_field.html"
    use_fieldset = True

    def __init__(self, mat: Mat, draw: Draw) -> None:
        super().__init__()
        self.mat, self.draw = mat, draw

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        try:
            chosen = choices.hex_on(self.mat, value)
        except Refusal:
            chosen = None
        context = {"name": name, "id": (attrs or {}).get("id", name), "value": value or "", "mat": self.mat}
        return render_to_string(self.template_name, context | {"picture": self.draw(chosen)})


class HexField(Chips):
    """A hex, tapped on a picture or typed as its number, and cleaned to a `Hex`.

    `draw` makes the `mat_art.picture` for the hex chosen so far. `likely` are those that a random player picks from.
    """

    def __init__(
        self,
        label: str,
        mat: Mat,
        draw: Draw,
        initial: Hex | None = None,
        likely: Iterable[Hex] = (),
        help_text: str = "",
    ) -> None:
        offered = [Choice(str(place), str(place)) for place in likely or [mat.middle]]
        super().__init__(label, offered, str(initial) if initial else None, help_text)
        self.mat, self.widget = mat, _MatWidget(mat, draw)

    def to_python(self, value: Any) -> Hex | None:
        typed = str(value or "").strip() or self.initial
        try:
            return choices.hex_on(self.mat, typed) if typed else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal), code="invalid") from None


def facing_field(
    label: str, initial: int | None, outline: str = JET, upside_down: bool = False, submits: bool = False
) -> Chips:
    """The six facings, cleaned to "N", "NE" and so on. With `submits` they are buttons, for `submitted_by`."""
    facings = [Choice(name, name, art=60 * facing) for facing, name in enumerate(FACINGS)]
    # From left to right, as the player sees them point.
    first = 1 if upside_down else 4
    context = {"outline": outline, "home": 180 * upside_down, "submits": submits}
    chosen = None if initial is None else FACINGS[initial]
    return Chips(label, facings[first:] + facings[:first], chosen, template="topgun/facings.html", context=context)
