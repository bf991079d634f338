from companion.rulesets.base import RuleSet

GNATZ: RuleSet | None = None
