"""What the games bring to the ledger. No other part of it names a game."""

from typing import Any

from companion.rulesets.campaigns import Chain, SkillRules
from companion.rulesets.topgun import campaign as topgun

CHAINS: tuple[Chain[Any], ...] = (topgun.COWBOYS,)
# By the game's key.
SKILL_RULES: dict[str, SkillRules] = {rules.ruleset.key: rules for rules in [topgun.SKILL]}
