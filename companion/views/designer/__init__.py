"""The mission designer. Each form changes one part of a draft, and saves it."""

from django.urls import path

from companion.views.designer import beginning, overview, parts

_DRAFT = "design/<slug:rules>/<slug:key>/"

urlpatterns = [
    path("design/", beginning.choose, name="designer"),
    path("design/<slug:rules>/", beginning.begin, name="design-new"),
    path("games/<slug:game_id>/design/", beginning.from_game, name="design-from-game"),
    path(_DRAFT, overview.overview, name="design"),
    path(f"{_DRAFT}undo/", overview.undo, name="design-undo"),
    path(f"{_DRAFT}<slug:part>/", parts.edit, name="design-part"),
    path(f"{_DRAFT}<slug:part>/<int:at>/", parts.edit, name="design-term"),
]
