"""A game's charts as a key, so that what the bandit works out from them is worked out once."""

from companion.rules.charts import Charts

_READ = (
    "maneuvers",
    "firing-arc",
    "zones",
    "angle-by-facing",
    "to-hit",
    "rolls",
    "school-damage",
    "gun-damage",
    "missile-damage",
)
_SWITCHES = frozenset({"halve_once", "nose_to_nose"})


class Atlas:
    """Equal to another that holds the very same charts. Games share each chart that their club has not changed."""

    def __init__(self, charts: Charts) -> None:
        # A cache that keeps this key keeps the charts too, so their ids cannot be used again.
        self.charts = charts
        self._key = (*(id(charts[key]) for key in _READ), charts.switches & _SWITCHES)
        self._hash = hash(self._key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Atlas) and self._key == other._key
