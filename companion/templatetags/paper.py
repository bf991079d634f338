"""The parts of a record sheet. Use them with {% load paper %}."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from companion.rules.pieces import Track
from companion.rules.sources import Source
from companion.rulesets.drawing import BOX, box_rows, text_width

register = template.Library()


def _label(label: str, source: str) -> str:
    return format_html("<small>{}{}</small>", label, Source(source or Source.PRINTED).mark)


@register.simple_tag
def tick_boxes(count: int, crossed: int = 0, per_row: int = 10, size: float = BOX) -> str:
    """Return bare boxes, the first `crossed` of them crossed off."""
    return box_rows(count, int(crossed or 0), per_row, size)


@register.simple_tag
def track(label: str, held: Track | None, blank: int = 0, per_row: int = 10) -> str:
    """Return a labelled track with what is spent crossed off. With no track, `blank` empty boxes, or else nothing."""
    value, capacity, source = held or Track(blank, blank)
    drawn = box_rows(capacity, capacity - value, per_row)
    return format_html('<span class="field">{}{}</span>', _label(label, source), drawn) if drawn else ""


@register.simple_tag
def field(label: str, value: object = "", source: str = "", width: float = 12) -> str:
    """Return a labelled value on a line of at least `width` mm. None or "" leaves the line to be written on."""
    # An entity, because {% spaceless %} would remove the character itself.
    written = mark_safe("&nbsp;") if value in (None, "") else value
    line = format_html('<b style="min-width:{}mm">{}</b>', width, written)
    return format_html('<span class="field">{}{}</span>', _label(label, source), line)


@register.filter
def unbroken(words: str) -> bool:
    """Return whether a word is so long that a table must be allowed to break it."""
    return any(text_width(word) > 26 for word in words.split())
