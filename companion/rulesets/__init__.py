"""Each game's forms bound to its rules."""

from companion.rulesets.base import RuleSet
from companion.rulesets.gnatz import GNATZ
from companion.rulesets.jetcopter import JETCOPTERS
from companion.rulesets.reich import DEFENCE_OF_THE_REICH
from companion.rulesets.squadron import FLIGHT_SQUADRON
from companion.rulesets.topgun import TOP_GUN

RULESETS: dict[str, RuleSet] = {
    "topgun": TOP_GUN,
    "gnatz": GNATZ,
    "squadron": FLIGHT_SQUADRON,
    "jetcopter": JETCOPTERS,
    "reich": DEFENCE_OF_THE_REICH,
}
