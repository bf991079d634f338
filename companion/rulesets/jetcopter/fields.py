"""Fields that Jetcopters' forms and lookups share."""

from collections.abc import Iterable, Mapping

from companion.rules.jetcopter.aiming import HEIGHTS as HEIGHTS
from companion.rules.jetcopter.charts import ALTITUDES, MOST_ARMOUR
from companion.rules.jetcopter.gunnery import Mount
from companion.rules.pieces import LONGEST_NOTE
from companion.rulesets.fields import MOST, Chips, Choice, Number, Text

MOUNTS = [
    Choice(Mount.FIXED, "Fixed"),
    Choice(Mount.SWIVEL, "Swivel"),
    Choice(Mount.TOTAL, "Total swivel"),
    Choice(Mount.JETCOPTER, "On a jetcopter"),
]


def altitude_field(
    label: str, initial: str | None = None, choices: Iterable[Choice] | Mapping[str, str] = ALTITUDES
) -> Chips:
    return Chips(label, choices, initial, template="jetcopter/altitudes.html")


def face_field(label: str, faces: Iterable[str], car: bool = False) -> Chips:
    return Chips(label, {face: face.title() for face in faces}, template="jetcopter/faces.html", context={"car": car})


def modifier_field(label: str, shown: Iterable[int] = range(-3, 4), initial: int | None = 0) -> Number:
    return Number(label, -MOST, MOST, initial, shown)


def other_field() -> Number:
    return modifier_field("Other modifiers, from Dark Future")


def armour_field(label: str, initial: int | None = None) -> Number:
    return Number(label, 0, MOST_ARMOUR, initial)


def note_field(label: str) -> Text:
    return Text(label, LONGEST_NOTE, help_text=f"Optional, up to {LONGEST_NOTE} characters.")
