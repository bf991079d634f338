"""The button that starts a mission's test flight. Use it with {% load test_flights %}."""

from typing import Any

from django import template
from django.conf import settings

from companion.routes import is_served
from companion.rulesets.base import RuleSet

register = template.Library()


@register.inclusion_tag("test_flights/button.html", takes_context=True)
def test_flight_button(context: template.Context, ruleset: RuleSet, key: str) -> dict[str, Any]:
    built_in = ruleset.mission.get(key)
    allowed = not settings.KNEEBOARD_ORGANISERS_ONLY or context["user"].is_authenticated
    offered = allowed and is_served("test-flight") and ruleset.has_bandit and not (built_in and built_in.free)
    return {"offered": offered, "rules": ruleset.key, "key": key}
