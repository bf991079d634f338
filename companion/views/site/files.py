"""Every file of a campaign's site, found by following links from its front page."""

import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import resolve, reverse

from companion import right_to_left
from companion.ledger import careers
from companion.ledger.kinds import kind_of
from companion.ledger.publishing.archive import File
from companion.ledger.records import Book, StoredResult
from companion.models import Enrolment, Game, Player
from companion.models.game import CODE_LENGTH, CODE_LETTERS
from companion.rules.alphabet import dictionary_order
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.views.campaigns.common import from_this_book, page
from companion.views.campaigns.story import told_of
from companion.views.site.addresses import FRONT_PAGE, MAPS, PLAYERS, page_file, static_file, static_name
from companion.views.site.relinking import relinked

# What could be a personal link's key, a game's id or its code.
_LIKE_A_SECRET = re.compile(rf"\b(?:[0-9a-f]{{32}}|[0-9a-f]{{12}}|[{CODE_LETTERS}]{{{CODE_LENGTH}}})\b")


class Tab(NamedTuple):
    title: str
    file: str
    # How the names of the files that belong under it begin.
    stems: tuple[str, ...]


class Visit(HttpRequest):
    """A stranger's request for one page. Templates ask `request.published` before showing what needs a server."""

    published = True

    def __init__(self, address: str, file: str, tabs: list[Tab]) -> None:
        super().__init__()
        parts = urlsplit(address)
        self.method, self.path, self.user = "GET", parts.path, AnonymousUser()
        self.GET = QueryDict(parts.query)
        self.resolver_match = resolve(parts.path)
        self.is_front_page = file == FRONT_PAGE
        self.tabs = [(tab, file.startswith(tab.stems)) for tab in tabs]


def files_of(book: Book) -> Iterator[File]:
    """Yield the files one at a time, so that a big site is never all in memory. Raises Refusal."""
    try:
        yield from _Site(book).files()
    except (Http404, Game.DoesNotExist):
        raise Refusal("A game was reopened or deleted while the site was being made. Publish it again.") from None


class _Site:
    def __init__(self, book: Book) -> None:
        self.book, self.home = book, book.campaign.get_absolute_url()
        self.replayed = [result for result in reversed(book.counted) if _has_replay(result)]
        self.secrets = _secrets()
        self.waiting: deque[tuple[str, str]] = deque()
        self.met = {PLAYERS, MAPS}
        self.static: dict[str, str] = {}
        self.tabs = list(self._tabs())

    def _tabs(self) -> Iterator[Tab]:
        """Those with something to show."""
        book = self.book
        pilots = book.figure(careers.careers).values()
        yield self._tab("Standings", "campaign", "index", "standings", "plan")
        if book.rounds:
            yield self._tab("Rounds", "rounds", "round")
        if book.results:
            yield self._tab("Games", "results", "game")
        if self.replayed:
            yield Tab("Maps", MAPS, ("maps",))
        if book.players:
            yield Tab("Players", PLAYERS, ("player",))
        if any(career.log for career in pilots):
            yield self._tab("Logbooks", "aces", "aces", "pilot")
        if any(career.death for career in pilots):
            yield self._tab("Memorial", "memorial", "memorial")

    def _tab(self, title: str, route: str, *stems: str) -> Tab:
        return Tab(title, self._follow(reverse(route, args=[self.book.campaign.pk])) or FRONT_PAGE, stems)

    def files(self) -> Iterator[File]:
        if self.book.players:
            yield self._own_page(PLAYERS, "players", players=_players(self.book))
        if self.replayed:
            yield self._own_page(MAPS, "maps", book=self.book, replayed=self.replayed)
        while self.waiting:
            address, file = self.waiting.popleft()
            route = resolve(urlsplit(address).path)
            with from_this_book(self.book):
                response = route.func(Visit(address, file, self.tabs), **route.kwargs)
            yield self._finished(address, file, response)
        for file, name in self.static.items():
            yield File(file, Path(str(finders.find(name))).read_bytes())

    def _own_page(self, file: str, template: str, **context: object) -> File:
        """One of the lists that only a site has."""
        response = page(Visit(self.home, file, self.tabs), f"site/{template}", self.book.campaign, **context)
        return self._finished(self.home, file, response)

    def _finished(self, address: str, file: str, response: HttpResponse) -> File:
        html = relinked(response.text, lambda link: link if link in self.met else self._follow(urljoin(address, link)))
        # Somebody may have typed one into a write-up or a title.
        html = _LIKE_A_SECRET.sub(lambda found: "…" if found[0] in self.secrets else found[0], html)
        return File(file, right_to_left.isolate(html).encode())

    def _follow(self, address: str) -> str | None:
        """Return the file of an address, which is sure to be made; None if the site does not have it."""
        if name := static_name(address):
            self.static[static_file(name)] = name
            return static_file(name)
        file = page_file(address, self.book.campaign.pk)
        if file and file not in self.met:
            self.met.add(file)
            # A replay's turns come next, while its game is still in memory.
            (self.waiting.appendleft if file.startswith("replay") else self.waiting.append)((address, file))
        return file


def _has_replay(result: StoredResult) -> bool:
    told = told_of(result) if result.rules in RULESETS and RULESETS[result.rules].replay else None
    return bool(told and told.scenes)


def _secrets() -> set[str]:
    games = Game.objects.values_list("id", "code")
    return {*Enrolment.objects.values_list("key", flat=True), *(secret for game in games for secret in game)}


def _players(book: Book) -> list[tuple[Player, list[str]]]:
    """Everybody in dictionary order, each with their team and their call signs."""
    teams = kind_of(book.campaign).teams
    details: dict[int, list[str]] = {}
    for number, player in book.players.items():
        enrolment = book.enrolments.get(number)
        team = teams.get(player.team) or (enrolment.team if enrolment else "")
        details[number] = [team] if team else []
    for pilot in book.pilots.values():
        details[pilot.player_id].append(pilot.call_sign)
    players = sorted(book.players.values(), key=lambda player: dictionary_order(player.name))
    return [(player, details[player.pk]) for player in players]
