"""Which routes are served. An edition may leave some out, and its pages then leave out whatever leads to them."""

from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.urls import get_resolver

Asked = ParamSpec("Asked")
Answer = TypeVar("Answer")


def cached_by_routes(function: Callable[Asked, Answer]) -> Callable[Asked, Answer]:
    """Like `cache`, for an answer that depends on the routes or their folder, which tests swap."""
    cached: Callable[..., Answer] = cache(lambda edition, *args, **kwargs: function(*args, **kwargs))

    @wraps(function)
    def ask(*args: Asked.args, **kwargs: Asked.kwargs) -> Answer:
        return cached((settings.ROOT_URLCONF, settings.STATIC_URL), *args, **kwargs)

    return ask


@cached_by_routes
def is_served(route: str) -> bool:
    return route in get_resolver().reverse_dict


def makes_pdfs() -> bool:
    """Return whether there is a press. Without one, a document is a page for the browser's own print."""
    return is_served("print-progress")
