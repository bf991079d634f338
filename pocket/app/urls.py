"""The routes that need no server. A page leaves out whatever leads to a route that is not here."""

from importlib import import_module

from django.urls import path

from pocket.app.views import this_phone

# Each module of `companion.views`, and the routes that are taken from it. A new route is absent until it is named.
SERVED = {
    "home": "home healthz",
    "games": "your-games delete-game",
    "setup": "missions set-up",
    "rematch": "rematch-set-up",
    "first_flight": "first-flight coach",
    "library": "library import-mission library-mission export-mission library-keep library-delete",
    "designer": "designer design-new design-from-game design design-undo design-part design-term",
    "table": "table poll menu more attack log briefing",
    "debrief": "story replay",
    "game_results": "game-results",
    "actions": "act bandit-dice undo redo rematch",
    "bandits": "nudge-bandit",
    # Before the lookups, whose last address would take the help's.
    "help": "help help-topic game-help game-help-topic",
    "lookups": "lookups charts lookup",
    "printing": "print game-print print-hex-mat print-for-rules print-for-game",
}

urlpatterns = [
    route
    for module, names in SERVED.items()
    for route in import_module(f"companion.views.{module}").urlpatterns
    if route.name in names.split()
]
urlpatterns.append(path("this-phone/", this_phone, name="this-phone"))
handler400 = "companion.views.errors.bad_request"
handler403 = "companion.views.errors.forbidden"
handler404 = "companion.views.errors.not_found"
handler500 = "companion.views.errors.server_error"
