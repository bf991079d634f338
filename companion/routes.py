"""Which routes are served. An edition may leave some out, and its pages then leave out whatever leads to them."""

from functools import cache

from django.conf import settings
from django.urls import get_resolver


def is_served(route: str) -> bool:
    return _has(settings.ROOT_URLCONF, route)


def makes_pdfs() -> bool:
    """Return whether there is a press. Without one, a document is a page for the browser's own print."""
    return is_served("print-progress")


@cache
def _has(urlconf: str, route: str) -> bool:
    return route in get_resolver(urlconf).reverse_dict
