"""The released address of companion.rules.view."""

from companion.rules.view import audiences_of, seat_numbered, view_for

__all__ = ["audiences_of", "seat_numbered", "view_for"]
