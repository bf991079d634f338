"""The odds of the other rolls: landing, keeping control and ejecting. Also skill levels."""

from typing import NamedTuple

from companion.rules.charts import Charts
from companion.rules.odds import Modifier, Quote, total

SAFE_LANDING = 3
ROUGHEST_SEAS = 2
RAINS = ("none", "rain", "heavy")


class Weather(NamedTuple):
    seas: int = 0
    rain: str = "none"
    night: bool = False


def landing(charts: Charts, top_end_lost: int, weather: Weather, skill: int, turns_over: int) -> Quote:
    """The odds of getting down on the deck (ruling 21)."""
    counts = {
        f"lost-{min(top_end_lost, 5)}": 1,
        f"weather-{weather.seas}": 1,
        weather.rain: 1,
        "night": weather.night,
        "fuel": turns_over,
        "skill": skill,
    }
    labels = {"fuel": f"{turns_over} over Combat Fuel", "skill": "Skill"}
    modifiers = [
        Modifier(labels.get(row.key, row.title), row.whole("value") * counts[row.key], row.source())
        for row in charts["landing"]
        if row.key in counts
    ]
    modifier = total(modifiers)
    notes = [f"The dice and the total must make {SAFE_LANDING}. A roll of 2 always splashes."]
    return Quote.of(max(SAFE_LANDING, SAFE_LANDING - modifier), 2, None, modifiers, notes, {"modifier": modifier})


def plain_roll(charts: Charts, key: str) -> Quote:
    row = charts["rolls"][key]
    return Quote.of(row.whole("needs"), 2, Modifier(row.title, row.whole("needs"), row.source()))


def skill_level(points: int, charts: Charts) -> int:
    return sum(points >= row.whole("points") for row in charts["skill-levels"])


def points_for_level(level: int, charts: Charts) -> int | None:
    """The skill points that a level takes; None past the highest level."""
    levels = charts["skill-levels"]
    return levels[str(level)].whole("points") if str(level) in levels else None
