"""Parts of the ledger's pages."""

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html_join

from companion.ledger import matchups
from companion.ledger.records import Book, StoredResult

register = template.Library()


@register.simple_tag
def matchup(book: Book | None, result: StoredResult) -> str:
    return matchups.of_result(book, result) if book else ""


@register.simple_tag
def map_styles(rules: str) -> str:
    """Return links to the stylesheets of a story and its map. Nobody taps that map, so it needs no script."""
    names = ["css/debrief.css", f"css/games/{rules}.css"]
    return format_html_join("", '<link rel="stylesheet" href="{}">', ([static(n)] for n in names if finders.find(n)))
