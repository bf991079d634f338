"""Words and marks that open the rules help. `help.js` sends the words, and the server finds their topic."""

import re
from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.forms import BoundField
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from companion.rules.sources import MARKED, Source, weakest

register = template.Library()
_MARK = re.compile(r'<abbr class="mark" title="([^"]+)">[^<]*</abbr>')
_SOURCE_OF = {source.mark: source for source in MARKED}
_PLAIN_MARK = re.compile(f"[{''.join(_SOURCE_OF)}](?= |$)")
_TAG = re.compile(r'<span class="term tag once"[^>]*>([^<]) [^<]*</span>')
_TAGS = {
    Source.RULING: "Rulings",
    Source.BASE_GAME: "Base game figures",
    Source.STAND_IN: "Stand-ins",
    Source.CLUB: "Club figures",
}


@register.filter
def term(words: object, label: str = "") -> SafeString:
    """Return words that open the help for themselves, or else for `label`.

    Tab passes over them, or a card would be a dozen stops: the Help button lists the terms on screen instead.
    """
    if label:
        return format_html('<span class="term" role="link" tabindex="-1" data-term="{}">{}</span>', label, words)
    return format_html('<span class="term" role="link" tabindex="-1">{}</span>', words)


@register.simple_tag
def stand_in_tag(sources: Iterable[str] = (Source.STAND_IN,)) -> str:
    """Return the one tag for a card or picture with figures from these sources, or nothing if all are printed."""
    source = weakest(*map(Source, sources))
    if source is Source.PRINTED:
        return ""
    markup = '<span class="term tag once" role="link" tabindex="-1" data-term="{}">{} {}</span>'
    return format_html(markup, _TAGS[source], source.mark, _TAGS[source])


@register.filter
def marked(words: str) -> SafeString:
    """Return a game's own words with each mark in them as an element, which `told_once` can find."""
    markup = '<abbr class="mark" title="{}">{}</abbr>'
    return mark_safe(_PLAIN_MARK.sub(lambda sign: markup.format(_SOURCE_OF[sign[0]], sign[0]), escape(words)))


@register.filter
@lru_cache(maxsize=512)
def told_once(drawn: str) -> SafeString:
    """Return HTML that is already safe, such as a card's body, with one tag in place of the marks on its figures."""
    return mark_safe(_MARK.sub("", drawn) + stand_in_tag(_MARK.findall(drawn)))


@register.filter
def one_tag(drawn: str) -> SafeString:
    """Return a form's HTML, which is already safe, with only the first tag of its fields' weakest source."""
    kept = weakest(*(_SOURCE_OF[mark] for mark in _TAG.findall(drawn)))
    before, tag, after = drawn.partition(stand_in_tag([kept])) if kept.mark else (drawn, "", "")
    return mark_safe(_TAG.sub("", before) + tag + _TAG.sub("", after))


@register.filter
def explained(field: BoundField) -> SafeString:
    """Return a field's widget with its ways into the help. A tap on a chip chooses it, so they stand beside it."""
    parts = [told_once(str(field))]
    if getattr(field.field.widget, "labels_itself", False):
        markup = '<span class="term" role="link" tabindex="-1" data-term="{}" aria-label="What is this?"></span>'
        parts.append(format_html(markup, field.label))
    reasons = (getattr(choice, "forbidden", "") for choice in getattr(field.field.widget, "choices", ()))
    if greyed := list(dict.fromkeys(filter(None, reasons))):
        labels = "\n".join([*greyed, str(field.label), "Greyed choices"])
        parts.append(format_html('<p class="why">{}</p>', term("Why greyed?", labels)))
    return mark_safe("".join(parts))
