"""A finished game's story, which anyone with its address may read, and its replay."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from companion.routes import is_served
from companion.rules.story import verdict
from companion.rulesets.aids import marks_in
from companion.rulesets.replay import Scene
from companion.views.access import phones_url, sitting, whole_number
from companion.views.board import page_context, table_context
from companion.views.errors import from_htmx


@require_safe
def story(request: HttpRequest, game_id: str) -> HttpResponse:
    """The same page for every phone: an onlooker's, so that its address gives away nothing of the sender's seat."""
    seated = sitting(request, game_id, spectator=True)
    if not seated.view.over:
        raise Http404("This game is still being played. Its story is told once it is over.")
    context = table_context(seated)
    # A link is of use only where another phone can open it.
    link = phones_url(request, reverse("story", args=[game_id])) if is_served("join") else ""
    told = f"{seated.ruleset.title}, {seated.game.title}. {' '.join(context['story'])}"
    # A verdict's VP may be marked, and the copy travels without the page's key.
    marks = marks_in(seated.view.verdict)
    words = f"{told} ({marks})\n{link}" if marks else f"{told}\n{link}"
    return render(request, "table/story.html", context | {"shared": True, "link": link, "words": words.rstrip()})


@require_safe
@vary_on_headers("HX-Request")
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    screen = "screen" in request.GET
    seated = sitting(request, game_id, history=True, spectator=screen)
    offered = seated.ruleset.replay
    if offered is None:
        raise Http404(f"{seated.ruleset.title} does not follow the miniatures, so it has no replay.")
    if objection := offered.objection(seated.view):
        raise Http404(objection)
    scenes = list(offered.scenes(seated.view))
    context = page_context(seated) | {
        "here": request.path,
        "last_turn": seated.view.turn,
        "screen": screen,
        "printed_as": offered.printed_as,
        "ending": verdict(seated.view),
    }
    if scenes:
        context |= scene_asked(request, scenes)
    return render(request, "table/scene.html" if from_htmx(request) else "table/replay.html", context)


def scene_asked(request: HttpRequest, scenes: list[Scene]) -> dict[str, Any]:
    """Return what `table/scene.html` needs to show the turn that the request asks for."""
    turns = [scene.turn for scene in scenes]
    asked = whole_number(request.GET.get("turn"), turns[0])
    if asked not in turns:
        raise Http404(f"The replay has no such turn. It runs from turn {max(1, turns[0])} to turn {turns[-1]}.")
    place = turns.index(asked)
    following = scenes[place + 1] if place + 1 < len(scenes) else None
    return {
        "scenes": scenes,
        "scene": scenes[place],
        "previous": scenes[place - 1] if place else None,
        "following": following,
        "playing": "play" in request.GET and following is not None,
    }


urlpatterns = [
    path("games/<slug:game_id>/story/", story, name="story"),
    path("games/<slug:game_id>/replay/", replay, name="replay"),
]
