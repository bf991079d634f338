"""The small pictures in lists: a game's or a mission's aircraft on a radar scope. Use them with {% load posters %}."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from companion.rules import own_types
from companion.rules.arrivals import RESERVE
from companion.rules.charts import AIRCRAFT, Charts
from companion.rules.missions import Mission
from companion.rulesets.base import RuleSet

register = template.Library()


class Place(NamedTuple):
    x: float
    y: float
    scale: float
    heading: float


# By the number drawn: the first side's places. The second side's are opposite.
_FORMATIONS = {
    0: (),
    1: (Place(-21, 8, 2.5, 70),),
    2: (Place(-17, -13, 1.85, 90), Place(-28, 16, 1.85, 90)),
    3: (Place(-14, 0, 1.6, 90), Place(-32, -20, 1.6, 90), Place(-32, 20, 1.6, 90)),
}
_CHASE = (Place(-20, 11, 2.9, 55), Place(24, -13, 2.3, 70))
_PARADE = (Place(0, -11, 2.3, 0), Place(-28, 14, 1.9, 0), Place(28, 14, 1.9, 0))


@register.simple_tag
def game_poster(ruleset: RuleSet) -> SafeString:
    """Return a chase between the leaders of the game's first listed mission."""
    mission = next((mission for mission in ruleset.missions if mission.forces), None)
    if mission is None:
        return _parade(ruleset)
    leaders = (keys[0] for keys in _forces(mission) if keys)
    return _poster(ruleset, list(zip(leaders, _CHASE, ("first", "second"), strict=False)))


@register.simple_tag
def mission_poster(ruleset: RuleSet, mission: Mission) -> SafeString:
    """Return up to three of each side's aircraft, head-on. A free game shows a few of the types on offer."""
    if mission.free:
        return _parade(ruleset)
    first, second = map(_sample, _forces(mission))
    planes = [(key, place, "first") for key, place in zip(first, _FORMATIONS[len(first)], strict=True)]
    for key, place in zip(second, _FORMATIONS[len(second)], strict=True):
        planes.append((key, Place(-place.x, -place.y, place.scale, place.heading + 180), "second"))
    return _poster(ruleset, planes, own_types.charts_for(mission, ruleset.charts))


def _forces(mission: Mission) -> list[list[str]]:
    """The types that each of the first two sides starts with in view."""
    seen = [entry for entry in mission.forces if not (entry.options.get("hidden") or entry.options.get(RESERVE))]
    return [[entry.type for entry in seen if entry.side == side.key] for side in mission.sides[:2]]


def _sample(types: list[str]) -> list[str]:
    """Up to three of them: one of each type first, and then the others."""
    counts = Counter(types)
    others = counts - Counter(counts.keys())
    return [*counts, *others.elements()][:3]


def _parade(ruleset: RuleSet) -> SafeString:
    keys = [row.key for row in ruleset.charts[AIRCRAFT]]
    return _poster(ruleset, [(keys[n % len(keys)], place, "either") for n, place in enumerate(_PARADE)])


def _poster(ruleset: RuleSet, planes: Sequence[tuple[str, Place, str]], charts: Charts | None = None) -> SafeString:
    """Each plane is (type, place, the class that colours it)."""
    types, outline = (charts or ruleset.charts)[AIRCRAFT], ruleset.paper.outline
    drawn = format_html_join(
        "",
        '<path class="{}" d="{}" transform="translate({} {})scale({})rotate({})"/>',
        ((colour, outline(types[key]), *place) for key, place, colour in planes if key in types),
    )
    return format_html(
        '<svg class="poster" viewBox="-48 -36 96 72" aria-hidden="true"><g class="scope">'
        '<circle r="16"/><circle r="32"/><circle r="48"/><path d="M-48 0H48M0-36V36"/></g>{}</svg>',
        drawn,
    )
