from companion.rulesets.base import RuleSet

JETCOPTERS: RuleSet | None = None
