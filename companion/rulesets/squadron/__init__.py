from companion.rulesets.base import RuleSet

FLIGHT_SQUADRON: RuleSet | None = None
