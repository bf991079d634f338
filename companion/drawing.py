"""Templates whose output is kept. Each is keyed by all that it is given, so it can hold no other seat's secret."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@dataclass(frozen=True)
class _Drawing:
    """A template and all that it draws, which can be a cache's key even though it holds lists."""

    template: str
    context: Mapping[str, Any]

    def __hash__(self) -> int:
        return hash((self.template, repr(self.context)))


def _render(drawing: _Drawing) -> SafeString:
    return render_to_string(drawing.template, drawing.context)


# Apart, because a widget can be a whole chart of pictures, thirty times the size of a card.
_parts = lru_cache(maxsize=2048)(_render)
_widgets = lru_cache(maxsize=128)(_render)


def part(template: str, body: object) -> SafeString:
    """Return a small template, such as a card's, rendered with `body` alone."""
    return _parts(_Drawing(template, {"body": body}))


def widget(template: str, context: Mapping[str, Any]) -> SafeString:
    """Return a form field's template rendered with its context."""
    return _widgets(_Drawing(template, context))
