"""What other pages need of the designer."""

from django import template
from django.conf import settings
from django.http import HttpRequest

from companion.rules import own_types
from companion.rules.missions import Mission
from companion.rulesets.base import RuleSet
from companion.rulesets.design import outline
from companion.rulesets.design.words import Words

register = template.Library()


@register.filter
def may_design(request: HttpRequest) -> bool:
    return request.user.is_authenticated or not settings.KNEEBOARD_ORGANISERS_ONLY


@register.simple_tag
def mission_terms(ruleset: RuleSet, mission: Mission) -> list[tuple[str, str]]:
    """A club mission's terms as (heading, text). A built-in mission's briefing states its own."""
    if not mission.club:
        return []
    return outline.in_brief(Words(ruleset, mission, own_types.charts_for(mission, ruleset.charts)))
