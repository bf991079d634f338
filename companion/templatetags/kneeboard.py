"""Small parts that every page uses. They are Python and not templates because a big table draws hundreds of them."""

import json
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any
from urllib.parse import unquote, urlencode

import segno
from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import get_script_prefix, resolve, reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from companion import drawing
from companion.models.game import new_token
from companion.routes import cached_by_routes, is_served, makes_pdfs
from companion.rules.charts import Chart, Value
from companion.rules.pieces import Track
from companion.rules.sources import MARKED, Source
from companion.rulesets.base import Button, RuleSet
from companion.templatetags.terms import term

register = template.Library()
MOST_BOXES = 12
# The places of each face's pips on a grid of three by three, numbered like a phone's keypad.
_PIPS = {1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679"}


@register.filter
@cache
def mark(source: str) -> str:
    """Return the sign for a figure that is not the rulebook's, or else nothing. The page must show {% legend %}."""
    if not source or source == Source.PRINTED:
        return ""
    return format_html('<abbr class="mark" title="{}">{}</abbr>', source, Source(source).mark)


@register.filter
def tagged(source: str) -> str:
    """Return a space and the word for a figure that is not the rulebook's, or else nothing."""
    if not source or source == Source.PRINTED:
        return ""
    return format_html(' <small class="tag">{}</small>', source)


@register.simple_tag
@cache
def legend() -> str:
    """Return the key to the signs that `mark` draws."""
    meanings = ((source.mark, term(source.capitalize()), source.meaning) for source in MARKED)
    signs = format_html_join(" ", "<span>{} {}: {}.</span>", meanings)
    return format_html('<p class="legend">{}</p>', signs)


register.filter("served", is_served)


@register.filter
def or_html(format: str) -> str:
    """Return the format for a document's address: the one given, unless no PDF can be made."""
    return format if makes_pdfs() else "html"


@register.filter
def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


@register.simple_tag
@lru_cache(maxsize=2048)
def boxes(label: str, track: Track | None) -> str:
    """Return a track as boxes, or as a bar if it is long. A missing or empty track draws nothing."""
    if not track or not track.capacity:
        return ""
    value, capacity, source = track
    if capacity > MOST_BOXES or value > capacity:
        share = min(100, 100 * value // capacity)
        drawn = format_html('<b>{}/{}</b><span class="bar"><i style="width:{}%"></i></span>', value, capacity, share)
    else:
        cells = mark_safe('<i class="on"></i>' * value + "<i></i>" * (capacity - value))
        drawn = format_html('<span class="boxes" role="img" aria-label="{} of {}">{}</span>', value, capacity, cells)
    return format_html('<span class="gauge"><span>{}{}</span>{}</span>', term(label), mark(source), drawn)


@register.simple_tag
@lru_cache(maxsize=2048)
def fact(label: str, value: object, source: str = "") -> str:
    """Return a labelled value, to stand beside `boxes`."""
    return format_html('<span class="gauge"><span>{}{}</span><b>{}</b></span>', term(label), mark(source), value)


@register.filter
@cache
def die(face: int) -> str:
    """Return a picture of a die that shows this face."""
    places = (divmod(int(place) - 1, 3) for place in _PIPS[face])
    pips = format_html_join("", '<circle cx="{}" cy="{}" r="2.2"/>', ((6 + 6 * x, 6 + 6 * y) for y, x in places))
    body = '<rect x="1" y="1" width="22" height="22" rx="4"/>'
    return format_html(
        '<svg class="die" viewBox="0 0 24 24" role="img" aria-label="{}">' + body + "{}</svg>", face, pips
    )


@register.filter
def met(needs: int | None, roll: int) -> bool:
    """Return whether the roll reaches what is needed."""
    return needs is not None and roll >= needs


@register.simple_tag
def qr(address: str) -> SafeString:
    svg = segno.make(address, micro=False).svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return mark_safe(svg.replace("<svg", '<svg role="img" aria-label="QR code"', 1))


@register.simple_tag
def request_key() -> str:
    """Return a fresh key, by which a request that arrives twice is done once."""
    return new_token()


@register.simple_tag(takes_context=True)
def button(context: Mapping[str, Any], way: Button, style: str = "", place: str = "") -> SafeString:
    """Return a button that opens an action's form, or takes the action at once.

    `place` keeps ids apart, so that focus survives a redraw.
    """
    address = _action_url(context["game_url"], way.action)
    place = place or "do"
    values = {"plane": way.plane, **way.choices}
    if not way.at_once:
        return _form_button(address, way.action, way.label, tuple(values.items()), style, place)
    posted = json.dumps(values | {"key": new_token(), "moment": context["moment"]})
    markup = '<button type="button" id="{}" class="{}" hx-post="{}" hx-vals="{}">{}</button>'
    return format_html(markup, _button_id(place, way.action, values), style, address, posted, way.label)


@register.simple_tag(takes_context=True)
def each_button(context: Mapping[str, Any], buttons: Iterable[Button], place: str = "") -> SafeString:
    """Return a plain `button` for each. On a big table this is quicker than a loop in the template."""
    return mark_safe("".join(button(context, each, place=place) for each in buttons))


@lru_cache(maxsize=2048)
def _action_url(game_url: str, action: str) -> str:
    """Return the address of an action in the game at `game_url`. Cached, since every card repeats the same few."""
    within_the_site = "/" + unquote(game_url).removeprefix(get_script_prefix())
    return reverse("act", args=[resolve(within_the_site).kwargs["game_id"], action])


@lru_cache(maxsize=4096)
def _form_button(
    address: str, action: str, label: str, query: tuple[tuple[str, Value], ...], style: str, place: str
) -> SafeString:
    """Return a button that opens a form. It holds no request key, so it can be cached."""
    markup = '<button type="button" id="{}" class="{}" hx-get="{}?{}">{}</button>'
    return format_html(markup, _button_id(place, action, dict(query)), style, address, urlencode(query), label)


def _button_id(place: str, action: str, values: Mapping[str, Value]) -> str:
    return "-".join(str(part) for part in (place, action, *values.values())).replace(" ", "_")


@register.simple_tag
def drawn(template: str, body: object) -> SafeString:
    """Return the template rendered with `body` alone. Unlike an include, it is cached for each different body."""
    return drawing.part(template, body)


@register.simple_tag
@cached_by_routes
def game_style(rules: str) -> str:
    """Return links to a game's own stylesheet and to the script for its mat, where it has them."""
    style, script = '<link rel="stylesheet" href="{}">', '<script src="{}" defer></script>'
    files = {f"css/games/{rules}.css": style, f"js/games/{rules}-mat.js": script}
    return mark_safe("".join(format_html(markup, static(name)) for name, markup in files.items() if finders.find(name)))


@register.simple_tag
def chart_picture(ruleset: RuleSet, chart: Chart) -> str:
    """Return the game's own drawing of a chart, or nothing if a plain table serves."""
    return ruleset.pictures[chart.key](chart) if chart.key in ruleset.pictures else ""
