"""The choices made for each aircraft, ship and ground target at set-up."""

from collections.abc import Mapping

from companion.rules import checks
from companion.rules.charts import Charts, Row, Value
from companion.rules.missions import Mission
from companion.rules.squadron.aircraft import GROUND_LEVEL, MOST_AA_SITES, MOST_BOMBS, MOST_DAMAGE, flies
from companion.rules.squadron.mounts import read_mounts
from companion.rules.squadron.sheet import STARTING_LEVEL, TORPEDO

MOST_AA_DICE = 12
# Each number's label, lowest value and highest.
TARGET_NUMBERS = {
    "damage": ("Damage rating", 1, MOST_DAMAGE),
    "aa": ("AA sites", 0, MOST_AA_SITES),
    "aa_dice": ("Dice for each AA site", 1, MOST_AA_DICE),
}


def starting_levels(type: Row) -> range:
    return range(GROUND_LEVEL, type.whole("ceiling") + 1)


def loads(type: Row) -> list[Value]:
    """What the type can carry, as a number of bombs or TORPEDO, with its usual load last."""
    bombs: list[Value] = list(range(type.whole("bombs") + 1))
    return [*bombs, TORPEDO] if type.whole("torpedo") else bombs


def calibres(type: Row) -> list[str]:
    """The two calibres that the type may choose between, the usual one first. Empty if it has no such choice."""
    for mount in read_mounts(type.text("guns")):
        for guns in mount.guns:
            if guns.other:
                return [guns.calibre, guns.other]
    return []


def usual(charts: Charts, type: Row) -> dict[str, Value]:
    """The choices that are open for a type, each with its usual value."""
    if not flies(type):
        dice = min(MOST_AA_DICE, charts["aa"]["dice"].whole("value"))
        return {"damage": type.whole("damage"), "aa": type.whole("aa"), "aa_dice": dice}
    choices: dict[str, Value] = {"level": min(STARTING_LEVEL, type.whole("ceiling"))}
    if len(loads(type)) > 1:
        choices["load"] = loads(type)[-1]
    if calibres(type):
        choices["gun"] = calibres(type)[0]
    return choices


def checked(charts: Charts, mission: Mission, type: Row, given: Mapping[str, Value]) -> dict[str, Value]:
    """The choices given, with the usual value for any left out."""
    open_choices = usual(charts, type)
    chosen = {**open_choices, **given}
    for name, (label, low, high) in TARGET_NUMBERS.items():
        checks.whole_number(label, chosen.get(name, low), low, high)
    if not flies(type):
        return chosen

    levels = starting_levels(type)
    checks.whole_number("Starting level", chosen["level"], levels[0], levels[-1])
    if "gun" in open_choices:
        checks.one_of("Choice of gun", chosen["gun"], calibres(type))
    # A rematch keeps its loads, even for a type whose bombs the club has since taken off the chart.
    any_load: list[Value] = [*range(MOST_BOMBS + 1), TORPEDO]
    checks.one_of("Load", chosen.get("load", 0), loads(type) if "load" in open_choices else any_load)
    return chosen
