"""Sizes that are typed, on the print page and in lookups."""

import re
from typing import Any

from django import forms

from companion.rulesets.drawing import MM_PER_INCH
from companion.rulesets.fields import Number, Text

# Phones turn a typed quote into a curly one.
_UNITS = {
    "mm": 1,
    "cm": 10,
    **dict.fromkeys(("in", "inch", "inches", '"', "”", "“", "″", "''", "’’"), MM_PER_INCH),
    **dict.fromkeys(("ft", "foot", "feet", "'", "’", "‘", "′"), 12 * MM_PER_INCH),
}
_MEASURE = rf"([0-9]{{1,9}}[.,]?[0-9]{{0,9}}|[.,][0-9]{{1,9}}) ?({'|'.join(sorted(_UNITS, key=len, reverse=True))})"


class Length(Text):
    """Typed with its unit, and cleaned to millimetres."""

    def __init__(self, label: str, initial: str, least: int, most: int, help_text: str = "") -> None:
        super().__init__(label, 20, initial, help_text=help_text)
        self.least, self.most = least, most

    def clean(self, value: Any) -> float:
        # A second measure is for feet and inches.
        typed = re.fullmatch(rf"{_MEASURE}(?: ?{_MEASURE})?", self.to_python(value).lower())
        if not typed:
            raise forms.ValidationError(f"{self.label} must be a number with in, ft, cm or mm, such as {self.initial}.")
        length = sum(float(number.replace(",", ".")) * _UNITS[unit] for number, unit in re.findall(_MEASURE, typed[0]))
        if not self.least <= length <= self.most:
            raise forms.ValidationError(f"{self.label} must be from {self.least}mm to {self.most // 10}cm.")
        return length


class Count(Text):
    """A whole number with too many values for a row of chips."""

    def __init__(self, label: str, initial: int, least: int, most: int) -> None:
        super().__init__(label, 20, str(initial))
        self.widget.attrs["inputmode"] = "numeric"
        self.number = Number(label, least, most, initial, shown=())

    def clean(self, value: Any) -> int:
        return int(self.number.clean(self.to_python(value)))
