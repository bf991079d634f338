"""Reading the ledger, on screen and on paper."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.core.exceptions import BadRequest
from django.core.paginator import Page, Paginator
from django.db.models import Count, Max
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from companion.ledger import careers, standings
from companion.ledger.book import Book
from companion.ledger.careers import Career
from companion.ledger.fixtures import by_name, muster, under_way
from companion.ledger.kinds import KINDS, kind_of, skills_of
from companion.ledger.league import honours
from companion.ledger.skills import Skills
from companion.models import Campaign, Result
from companion.models.staging import shown
from companion.play.writing import reading
from companion.printing.document import Document
from companion.rulesets.campaigns import Skill
from companion.views.access import is_organiser, whole_number
from companion.views.campaigns.common import book_or_404, league_or_404, page, worded
from companion.views.campaigns.graph import Graph, draw
from companion.views.printing.respond import printed

PAGE, LATEST, MOST_PRINTED_ROWS, ROWS_TO_A_PAGE = 50, 5, 2000, 50


class Airman(NamedTuple):
    career: Career
    skill: Skill | None


def _airmen(request: HttpRequest, book: Book, pilots: Sequence[Career]) -> "Page[Any]":
    """One page of pilots. Skill follows the club's charts, so it is not among the book's figures."""
    skills, airmen = skills_of(book.campaign), paged(request, pilots)
    airmen.object_list = [Airman(career, skills.of(career)) for career in airmen]
    return airmen


def paged(request: HttpRequest, items: Sequence[Any]) -> "Page[Any]":
    return Paginator(items, PAGE).get_page(max(1, whole_number(request.GET.get("page"), 1)))


def _roll(book: Book) -> list[Career]:
    """The ace board, then the pilots who are waiting for their first mission."""
    pilots = book.figure(careers.careers).values()
    waiting = [career for career in careers.serving(pilots).values() if not career.log and career.player.team]
    return [*careers.ace_board(pilots), *sorted(waiting, key=lambda career: career.by_name)]


def _fallen(book: Book) -> list[Career]:
    return careers.memorial(book.figure(careers.careers).values())


def _graph(book: Book, rules: str) -> Graph | None:
    return draw(standings.race(book.figure(standings.league, rules)))


def _honours(book: Book) -> dict[str, Any]:
    return {"champions": honours.champions(book), "teams": book.figure(honours.teams)}


def _text(book: Book, tables: Iterable[standings.League]) -> str:
    progress = kind_of(book.campaign).progress(book)
    teams = [progress.headline] if progress else []
    return "\n\n".join([book.campaign.name, *teams, *map(standings.as_text, tables)]) + "\n"


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    with reading():
        counted = shown(Result.objects.filter(state=Result.State.COUNTED)).values_list("campaign")
        totals = {number: rest for number, *rest in counted.annotate(games=Count("id"), last=Max("date"))}
        listed: list[Any] = list(shown(Campaign.objects.order_by("-made", "-id")))
    for campaign in listed:
        campaign.games, campaign.last = totals.get(campaign.pk, (0, None))
    campaigns = [(campaign, kind_of(campaign)) for campaign in listed]
    return page(request, "index", None, campaigns=paged(request, campaigns), kinds=KINDS.values())


@require_safe
def campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    table = league_or_404(request, book)
    kind = kind_of(book.campaign)
    context: dict[str, Any] = {"table": table, "text": _text(book, [table]), "latest": table.played[::-1][:LATEST]}
    if progress := kind.progress(book):
        members = muster(book, progress.next.number) if progress.next else []
        context["progress"] = progress
        context["graph"] = draw(progress.race)
        context["under_way"] = [] if hasattr(request, "published") else under_way(book.campaign)
        context["members"] = [(member, kind.teams.get(member.player.team, "")) for member in by_name(members)]
    else:
        context |= _honours(book)
        context["graph"] = book.figure(_graph, request.GET.get("rules", ""))
        context["games"] = [standings.League(rules, [], []) for rules in ("", *book.rules) if len(book.rules) > 1]
    # Where skill carries over or missions are set, a doubt bears on everyone's next game.
    context["doubts"] = worded(kind.doubts(book)) if kind.carried_skill or progress or is_organiser(request) else []
    context["reopened"] = [result for result in book.results if result.state == Result.State.REOPENED]
    return page(request, "standings", book.campaign, book=book, **context)


@require_safe
def standings_text(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    return HttpResponse(_text(book, standings.leagues(book)), "text/plain; charset=utf-8")


@require_safe
def games(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    return page(request, "games", book.campaign, book=book, games=paged(request, book.results[::-1]))


@require_safe
def aces(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    airmen = _airmen(request, book, book.figure(_roll))
    return page(request, "aces", book.campaign, airmen=airmen, ace=careers.ACE)


@require_safe
def memorial(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    return page(request, "memorial", book.campaign, airmen=_airmen(request, book, book.figure(_fallen)))


def _logbook(book: Book, skills: Skills, career: Career) -> dict[str, Any]:
    log = [(result, sortie, book.players[sortie.player_id or career.player.pk]) for result, sortie in career.log]
    logbook = {"career": career, "log": log, "skill": None, "start": 0, "kill": None}
    if scale := skills.scale_of(career):
        logbook |= {"skill": scale.after(career.earned), "start": scale.start, "kill": scale.kill}
    return logbook


def _career_or_404(book: Book, pilot_id: int) -> Career:
    if pilot_id not in book.pilots:
        raise Http404("This campaign has no such pilot.")
    return book.figure(careers.careers)[pilot_id]


@require_safe
def pilot(request: HttpRequest, campaign_id: int, pilot_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    logbook = _logbook(book, skills_of(book.campaign), _career_or_404(book, pilot_id))
    doubts = worded([doubt for doubt in kind_of(book.campaign).doubts(book) if doubt.pilot == pilot_id])
    sorties = paged(request, logbook["log"][::-1])
    return page(request, "pilot", book.campaign, **logbook, sorties=sorties, doubts=doubts)


def print_page(request: HttpRequest, format: str, title: str, template: str, rows: int, **context: Any) -> HttpResponse:
    if rows > MOST_PRINTED_ROWS:
        raise BadRequest(f"That is over {MOST_PRINTED_ROWS:,} lines. Print one at a time, or export the results.")
    pages = 1 + rows // ROWS_TO_A_PAGE
    document = Document(title, f"campaigns/print/{template}.html", context, styles=("ledger",), pages=pages)
    return printed(request, document, format)


@require_safe
def print_standings(request: HttpRequest, campaign_id: int, format: str) -> HttpResponse:
    book = book_or_404(campaign_id)
    tables = standings.leagues(book)
    kind = kind_of(book.campaign)
    progress = kind.progress(book)
    context = {
        **_honours(book),
        "campaign": book.campaign,
        "kind": kind,
        "doubts": worded(kind.doubts(book)) if kind.club_made else [],
        "tables": tables,
        "progress": progress,
        "graph": draw(progress.race) if progress else book.figure(_graph, ""),
        "last": max((result.date for result in book.counted), default=None),
    }
    rows = sum(len(table.rows) for table in tables)
    return print_page(request, format, f"{book.campaign.name}: standings", "standings", rows, **context)


@require_safe
def print_logbooks(request: HttpRequest, campaign_id: int, format: str, pilot_id: int | None = None) -> HttpResponse:
    book = book_or_404(campaign_id)
    pilots = book.figure(_roll) if pilot_id is None else [_career_or_404(book, pilot_id)]
    skills = skills_of(book.campaign)
    title = f"{book.campaign.name}: {'logbooks' if pilot_id is None else pilots[0].pilot.call_sign}"
    rows = sum(len(career.log) + 5 for career in pilots)
    return print_page(request, format, title, "logbooks", rows, logbooks=[_logbook(book, skills, c) for c in pilots])


urlpatterns = [
    path("campaigns/", index, name="campaigns"),
    path("campaigns/<int:campaign_id>/", campaign, name="campaign"),
    path("campaigns/<int:campaign_id>/standings.txt", standings_text, name="standings-text"),
    path("campaigns/<int:campaign_id>/standings.<format:format>", print_standings, name="print-standings"),
    path("campaigns/<int:campaign_id>/logbooks.<format:format>", print_logbooks, name="print-logbooks"),
    path("campaigns/<int:campaign_id>/results/", games, name="results"),
    path("campaigns/<int:campaign_id>/pilots/", aces, name="aces"),
    path("campaigns/<int:campaign_id>/pilots/<int:pilot_id>/", pilot, name="pilot"),
    path(
        "campaigns/<int:campaign_id>/pilots/<int:pilot_id>/logbook.<format:format>",
        print_logbooks,
        name="print-logbook",
    ),
    path("campaigns/<int:campaign_id>/memorial/", memorial, name="memorial"),
]
