"""The routes that need no server. A page leaves out whatever leads to a route that is not here."""

from companion.urls import handler400, handler403, handler404, handler500, urlpatterns  # noqa: F401
