"""The rules help, as pages and inside the dialog that opens over a game. It needs no seat and no sign-in."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from companion.help import finding
from companion.help.pages import Page
from companion.help.topics import Topic, topics_of
from companion.play.club_charts import club_charts
from companion.rules.charts import Charts
from companion.rulesets.base import RuleSet
from companion.views.access import ruleset_or_404, sitting
from companion.views.errors import from_htmx

LONGEST_QUERY = 200
MOST_LABELS = 60


class Book(NamedTuple):
    """Whose help this is: a game's, with the figures that it began with, or else the club's."""

    ruleset: RuleSet
    charts: Charts
    game_id: str = ""
    plane_names: tuple[str, ...] = ()

    @property
    def home(self) -> str:
        return reverse("game-help", args=[self.game_id]) if self.game_id else reverse("help", args=[self.ruleset.key])

    def address_of(self, slug: str) -> str:
        if self.game_id:
            return reverse("game-help-topic", args=[self.game_id, slug])
        return reverse("help-topic", args=[self.ruleset.key, slug])

    def pages(self, topics: list[Topic]) -> list[Page]:
        return [Page(topic, self.ruleset, self.charts, self.address_of) for topic in topics]


def _book(request: HttpRequest, rules: str, game_id: str) -> Book:
    if game_id:
        seated = sitting(request, game_id, spectator=True)
        return Book(seated.ruleset, seated.view.charts, game_id, tuple(plane.name for plane in seated.view.planes))
    ruleset = ruleset_or_404(rules)
    return Book(ruleset, club_charts(ruleset))


def _draw(request: HttpRequest, book: Book, part: str, status: int = 200, **context: Any) -> HttpResponse:
    """Return one of the help's templates: alone for the dialog, and otherwise as a whole page."""
    template = f"help/{part}.html"
    context |= {"ruleset": book.ruleset, "game_id": book.game_id, "help_home": book.home, "part": template}
    context["longest_query"] = LONGEST_QUERY
    return render(request, template if from_htmx(request) else "help/page.html", context, status=status)


def _labels(request: HttpRequest, name: str) -> list[str]:
    return [label[:LONGEST_QUERY] for label in request.GET.getlist(name)[:MOST_LABELS]]


@require_safe
@vary_on_headers("Accept", "HX-Request", "HX-Target")
def index(request: HttpRequest, rules: str = "", game_id: str = "") -> HttpResponse:
    """Search by `q`, or explain each `term`. `seen` are the labels of the screen that the help was opened from."""
    book = _book(request, rules, game_id)
    key = book.ruleset.key
    terms = _labels(request, "term")
    query = request.GET.get("q", terms[0] if terms else "")
    errors = [f"Search with at most {LONGEST_QUERY} characters."] if len(query) > LONGEST_QUERY else []
    explained = book.pages(finding.explaining_all(key, terms, book.plane_names))
    found = [] if errors else explained or book.pages(finding.search(key, query))
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        if errors:
            return JsonResponse({"errors": {"q": errors}}, status=400)
        return JsonResponse({"topics": [{"title": page.topic.title, "url": page.url} for page in found]})
    if explained:
        return _draw(request, book, "topic", page=explained[0], others=explained[1:])
    seen = book.pages(finding.explaining_all(key, _labels(request, "seen"), book.plane_names))
    part = "results" if request.headers.get("HX-Target") == "help-results" else "index"
    status = 400 if errors else 200
    return _draw(request, book, part, status, query=query.strip(), found=found, seen=seen, errors=errors)


@require_safe
@vary_on_headers("HX-Request")
def topic(request: HttpRequest, slug: str, rules: str = "", game_id: str = "") -> HttpResponse:
    book = _book(request, rules, game_id)
    topics = list(topics_of(book.ruleset.key))
    place = next((place for place, each in enumerate(topics) if each.slug == slug), None)
    if place is None:
        raise Http404(f"The help for {book.ruleset.title} has no such topic. Search it at {book.home}")
    page, *following = book.pages(topics[place : place + 2])
    return _draw(request, book, "topic", page=page, following=following)


urlpatterns = [
    path("rules/<slug:rules>/help/", index, name="help"),
    path("rules/<slug:rules>/help/<slug:slug>/", topic, name="help-topic"),
    path("games/<slug:game_id>/help/", index, name="game-help"),
    path("games/<slug:game_id>/help/<slug:slug>/", topic, name="game-help-topic"),
]
