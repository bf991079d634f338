"""The choices made for each plane at set-up."""

from collections.abc import Mapping

from companion.rules import checks
from companion.rules.charts import Charts, Row, Value
from companion.rules.missions import Mission
from companion.rules.reich.aircraft import is_bomber
from companion.rules.reich.sheet import QUALITIES, QUALITY, USUAL_QUALITY


def usual(type: Row) -> dict[str, Value]:
    """The choices that are open for a type, each with its usual value."""
    choices: dict[str, Value] = {"formation": True} if is_bomber(type) else {QUALITY: USUAL_QUALITY}
    for rockets in ("wgr21", "r4m"):
        if type.whole(rockets):
            choices[rockets] = 0
    return choices


def wgr21_loads(type: Row) -> list[int]:
    """The numbers of Wgr21 that a type may carry: pairs, or its full load."""
    most = type.whole("wgr21")
    return [*range(0, most, 2), most]


def checked(charts: Charts, mission: Mission, type: Row, given: Mapping[str, Value]) -> dict[str, Value]:
    """A choice that is not open for the type passes unchecked, since its record sheet never reads it."""
    open_choices = usual(type)
    chosen = {**open_choices, **given}
    if "formation" in open_choices:
        checks.yes_or_no("In formation", chosen["formation"])
    if QUALITY in open_choices:
        checks.one_of("The pilot", chosen[QUALITY], QUALITIES)
    if "wgr21" in open_choices:
        checks.one_of("Wgr21 rockets", chosen["wgr21"], wgr21_loads(type))
    if "r4m" in open_choices:
        checks.whole_number("R4M salvoes", chosen["r4m"], 0, type.whole("r4m"))
    return chosen
