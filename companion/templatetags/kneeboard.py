"""Small parts that every page uses. They are Python and not templates because a big table draws hundreds of them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode

import segno
from django import template
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from companion.models.game import new_token
from companion.rules.charts import Chart, Value
from companion.rules.pieces import Track
from companion.rules.sources import MARKED, Source
from companion.rulesets.base import Button, RuleSet

register = template.Library()
MOST_BOXES = 12
_PIPS = {1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679"}


@register.filter
@cache
def mark(source: str) -> str:
    """The sign for a figure that is not printed; pages that use it end with {% legend %}."""
    if not source or source == Source.PRINTED:
        return ""
    return format_html('<abbr class="mark" title="{}">{}</abbr>', source, Source(source).mark)


@register.filter
def tagged(source: str) -> str:
    """The word for a figure that is not printed, where there is room for it."""
    return "" if not source or source == Source.PRINTED else format_html(' <small class="tag">{}</small>', source)


@register.simple_tag
@cache
def legend() -> str:
    signs = format_html_join(" ", "<span>{} {}: {}.</span>", ((s.mark, s.capitalize(), s.meaning) for s in MARKED))
    return format_html('<p class="legend">{}</p>', signs)


@register.filter
def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


@register.simple_tag
@lru_cache(maxsize=2048)
def boxes(label: str, track: Track | None) -> str:
    """A track as boxes, or as a bar if it is long. A missing or empty track draws nothing."""
    if not track or not track.capacity:
        return ""
    value, capacity, source = track
    if capacity > MOST_BOXES or value > capacity:
        share = min(100, 100 * value // capacity)
        drawn = format_html('<b>{}/{}</b><span class="bar"><i style="width:{}%"></i></span>', value, capacity, share)
    else:
        cells = mark_safe('<i class="on"></i>' * value + "<i></i>" * (capacity - value))
        drawn = format_html('<span class="boxes" role="img" aria-label="{} of {}">{}</span>', value, capacity, cells)
    return format_html('<span class="gauge"><span>{}{}</span>{}</span>', label, mark(source), drawn)


@register.simple_tag
@lru_cache(maxsize=2048)
def fact(label: str, value: object, source: str = "") -> str:
    return format_html('<span class="gauge"><span>{}{}</span><b>{}</b></span>', label, mark(source), value)


@register.filter
@cache
def die(face: int) -> str:
    places = (divmod(int(place) - 1, 3) for place in _PIPS[face])
    pips = format_html_join("", '<circle cx="{}" cy="{}" r="2.2"/>', ((6 + 6 * x, 6 + 6 * y) for y, x in places))
    body = '<rect x="1" y="1" width="22" height="22" rx="4"/>'
    return format_html(
        '<svg class="die" viewBox="0 0 24 24" role="img" aria-label="{}">' + body + "{}</svg>", face, pips
    )


@register.filter
def met(needs: int | None, roll: int) -> bool:
    return needs is not None and roll >= needs


@register.simple_tag
def qr(address: str) -> SafeString:
    svg = segno.make(address, micro=False).svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return mark_safe(svg.replace("<svg", '<svg role="img" aria-label="QR code"', 1))


@register.simple_tag
def request_key() -> str:
    return new_token()


@register.simple_tag(takes_context=True)
def button(context: Mapping[str, Any], way: Button, style: str = "", place: str = "") -> SafeString:
    """Opens an action's form, or takes the action at once. `place` keeps ids apart, so that focus survives a redraw."""
    fixed = (context["game_url"], way.label, way.action, way.plane, tuple(way.choices.items()), style, place or "do")
    return _button(*fixed, key=new_token(), moment=context["moment"]) if way.at_once else _same_button(*fixed)


def _button(
    game: str,
    label: str,
    action: str,
    plane: int,
    choices: Iterable[tuple[str, Value]],
    style: str,
    place: str,
    **post: str,
) -> SafeString:
    address, values = f"{game}do/{action}/", {"plane": plane, **dict(choices)}
    if post:
        how = format_html('hx-post="{}" hx-vals="{}"', address, json.dumps(values | post))
    else:
        how = format_html('hx-get="{}?{}"', address, urlencode(values))
    name = "-".join(map(str, (place, action, *values.values()))).replace(" ", "_")
    return format_html('<button type="button" id="{}" class="{}" {}>{}</button>', name, style, how, label)


_same_button = lru_cache(maxsize=4096)(_button)


@dataclass(frozen=True)
class _Drawing:
    """A template and all that it draws, which can be a cache's key even though it holds lists."""

    template: str
    body: object

    def __hash__(self) -> int:
        return hash((self.template, repr(self.body)))


@lru_cache(maxsize=1024)
def _drawn(drawing: _Drawing) -> SafeString:
    return render_to_string(drawing.template, {"body": drawing.body})


@register.simple_tag
def drawn(template: str, body: object) -> SafeString:
    """An include that sees only `body`, and so is rendered once for each different one."""
    return _drawn(_Drawing(template, body))


@register.simple_tag
@cache
def game_style(rules: str) -> str:
    """A game's own stylesheet, if it has one."""
    name = f"css/games/{rules}.css"
    return format_html('<link rel="stylesheet" href="{}">', static(name)) if finders.find(name) else ""


@register.simple_tag
def chart_picture(ruleset: RuleSet, chart: Chart) -> str:
    return ruleset.pictures[chart.key](chart) if chart.key in ruleset.pictures else ""
