"""The choices made for each jet at set-up."""

from collections.abc import Mapping

from companion.rules import checks
from companion.rules.arrivals import HIDDEN
from companion.rules.charts import Charts, Row, Value
from companion.rules.gnatz.charts import CEILING, HIGHEST_ECM, LOAD, MOST_ROUNDS, SKILLS
from companion.rules.gnatz.sheet import ALTITUDE, ROLLED, SKILL
from companion.rules.missions import Mission
from companion.rules.pieces import LONGEST_NAME
from companion.rules.refusals import Refusal

# Each choice with its words.
SKILL_CHOICES: Mapping[str, str] = {ROLLED: "Roll", **SKILLS}
ALTITUDE_CHOICES: Mapping[Value, str] = {ROLLED: "Roll", **{band: str(band) for band in range(CEILING + 1)}}


def usual(type: Row) -> dict[str, Value]:
    """Every choice, with the value that it takes for a jet of this type when it is left out."""
    load = {name: type.whole(name) for name in LOAD}
    return {"model": "", SKILL: ROLLED, ALTITUDE: ROLLED, "ecm": type.whole("ecm"), **load}


def checked(charts: Charts, mission: Mission, type: Row, given: Mapping[str, Value]) -> dict[str, Value]:
    """The jet's options, with the usual value for any left out. Keys that are not Gnatz's pass through."""
    options = {**usual(type), **given}
    options["model"] = checks.line_of_text("The type of jet depicted", options["model"], LONGEST_NAME)
    checks.one_of("Piloting skill", options[SKILL], SKILL_CHOICES)
    if options[ALTITUDE] != ROLLED:
        checks.whole_number("Starting altitude", options[ALTITUDE], 0, CEILING)
    if options.get(HIDDEN) and ROLLED in (options[SKILL], options[ALTITUDE]):
        raise Refusal("Choose a hidden jet's skill and altitude, since rolling for them would give it away.")
    checks.whole_number("ECM", options["ecm"], 0, HIGHEST_ECM)
    for name, title in LOAD.items():
        checks.whole_number(title, options[name], 0, MOST_ROUNDS)
    return options
