"""The choices made for each jetcopter at set-up."""

from collections.abc import Mapping

from companion.rules import checks
from companion.rules.arrivals import RESERVE
from companion.rules.charts import Chart, Charts, Row, Value
from companion.rules.jetcopter.charts import ALTITUDES, CREWS, MOST_ARMOUR
from companion.rules.jetcopter.gunnery import FACES, FRONT
from companion.rules.jetcopter.sheet import BOMBS, FASTEST, MOST_STORES, NONE, PASSIVES, SLOTS
from companion.rules.missions import Mission

STARTING_ALTITUDE = "low"
STARTING_SPEED = 60


def _titles(chart: Chart) -> dict[str, str]:
    return {row.key: row.title for row in chart}


def weapons(charts: Charts) -> dict[str, str]:
    """The title of each thing that a weapon slot can hold, by key."""
    return {NONE: "None", **_titles(charts["weapons"])}


def mounts(charts: Charts) -> dict[str, str]:
    return _titles(charts["arcs"])


def loads(charts: Charts) -> dict[str, str]:
    """The title of each thing that can be slung as cargo, by key."""
    return {NONE: "None", **_titles(charts["cargo"])}


def usual(type: Row) -> dict[str, Value]:
    """Every choice, with its usual value for a type."""
    options: dict[str, Value] = {"altitude": STARTING_ALTITUDE, "speed": STARTING_SPEED, "crew": type.whole("crew")}
    for slot in SLOTS:
        options[f"weapon_{slot}"] = type.text("weapon") if slot == SLOTS[0] else NONE
        options[f"mount_{slot}"] = FRONT
    for face in FACES:
        options[f"armour_{face}"] = type.whole("armour")
    for store in (BOMBS, *PASSIVES):
        options[store] = 0
    options["cargo"] = NONE
    return options


def checked(charts: Charts, mission: Mission, type: Row, given: Mapping[str, Value]) -> dict[str, Value]:
    """The choices given, with the usual value for any left out. Refuses one that a jetcopter cannot have."""
    options = {**usual(type), **given}
    checks.one_of("Starting altitude", options["altitude"], ALTITUDES)
    checks.whole_number("Starting speed", options["speed"], 0, FASTEST)
    checks.whole_number("Crew", options["crew"], CREWS[0], CREWS[-1])
    for slot in SLOTS:
        checks.one_of(f"Weapon {slot}", options[f"weapon_{slot}"], weapons(charts))
        checks.one_of(f"Mount {slot}", options[f"mount_{slot}"], mounts(charts))
    for face in FACES:
        checks.whole_number(f"{face.title()} armour", options[f"armour_{face}"], 0, MOST_ARMOUR)
    for store in (BOMBS, *PASSIVES):
        checks.whole_number(store.title(), options[store], 0, MOST_STORES)
    checks.one_of("Slung cargo", options["cargo"], loads(charts))
    checks.yes_or_no("In reserve", options.get(RESERVE, False))
    return options
