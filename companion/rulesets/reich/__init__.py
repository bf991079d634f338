from companion.rulesets.base import RuleSet

DEFENCE_OF_THE_REICH: RuleSet | None = None
