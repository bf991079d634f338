"""What other pages need of the designer."""

from django import template
from django.conf import settings
from django.http import HttpRequest

from companion.rules.missions import Mission
from companion.rulesets.base import RuleSet
from companion.rulesets.design import outline

register = template.Library()


@register.filter
def may_design(request: HttpRequest) -> bool:
    return request.user.is_authenticated or not settings.KNEEBOARD_ORGANISERS_ONLY


@register.simple_tag
def full_briefing(ruleset: RuleSet, mission: Mission) -> tuple[tuple[str, str], ...]:
    return outline.full_briefing(ruleset, mission)
