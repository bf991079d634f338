"""The built-in games' rulebooks, by key."""

from companion.rules.charts import Charts
from companion.rules.gnatz.rulebook import RULEBOOK as GNATZ
from companion.rules.jetcopter.rulebook import RULEBOOK as JETCOPTERS
from companion.rules.reich.rulebook import RULEBOOK as DEFENCE_OF_THE_REICH
from companion.rules.rulebook import Rulebook
from companion.rules.squadron.rulebook import RULEBOOK as FLIGHT_SQUADRON
from companion.rules.topgun.rulebook import RULEBOOK as TOP_GUN

RULEBOOKS: dict[str, Rulebook] = {
    "topgun": TOP_GUN,
    "gnatz": GNATZ,
    "squadron": FLIGHT_SQUADRON,
    "jetcopter": JETCOPTERS,
    "reich": DEFENCE_OF_THE_REICH,
}


def rulebook_with(charts: Charts) -> Rulebook:
    """The built-in game that has these charts, whatever their figures."""
    for rulebook in RULEBOOKS.values():
        if rulebook.charts.by_key.keys() == charts.by_key.keys():
            return rulebook
    raise LookupError("These are no built-in game's charts. Start the table with the engine.")
