"""Follows every address that the pocket edition's pages show, as its one phone would."""

import re
from collections import deque
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import parse_qsl, urldefrag, urljoin, urlsplit

from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import resolve

FOLDER = "/club/kb"
OPENED = ("href", "src", "hx-get", "data-poll")
POSTED = ("hx-post", "data-bandit")


class Way(NamedTuple):
    address: str
    posts: bool = False
    htmx: bool = False


class Page(HTMLParser):
    """The addresses in a page, and the words that it shows."""

    def __init__(self, html):
        super().__init__()
        self.ways, self.words, self.form_posts, self.unseen = [], "", False, ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.form_posts = attrs.get("method") == "post"
        if not self.unseen and (tag == "style" or ("hidden" in attrs and tag in ("p", "span"))):
            self.unseen = tag
        for name, value in attrs.items():
            if name in (*OPENED, *POSTED):
                self.ways.append(Way(value, name in POSTED, name.startswith("hx-")))
            elif name in ("action", "formaction"):
                self.ways.append(Way(value, self.form_posts))
            elif name in ("aria-label", "alt"):
                self.handle_data(value)

    def handle_endtag(self, tag):
        if tag == self.unseen:
            self.unseen = ""

    def handle_data(self, data):
        if not self.unseen:
            self.words += " " + " ".join(data.split())


class Crawler:
    def __init__(self):
        self.client = Client(SCRIPT_NAME=FOLDER)
        self.routes, self.words = set(), {}
        # Addresses elsewhere must have a route, but are left for another test to open.
        self.only_within = FOLDER
        self.opened, self.kinds, self.waiting = set(), set(), deque()

    def get(self, address, status=200, **options):
        return self._read(address, self.client.get(within(address), **options), status)

    def post(self, address, data=None, status=302, **options):
        """Returns where the answer leads, or the answer itself if that is no redirect."""
        response = self._read(address, self.client.post(within(address), data or {}, **options), status)
        return response.get("Location", response)

    def crawl(self, address, **options):
        """Opens the page, and one of every kind of address that it leads to."""
        self.get(address, **options)
        while self.waiting:
            way = self.waiting.popleft()
            self.get(way.address, headers={"HX-Request": "true"} if way.htmx else {})

    def _read(self, address, response, status=200):
        assert response.status_code == status, f"{address}: {response.content.decode()[-1500:]}"
        self.routes.add(response.wsgi_request.resolver_match and response.wsgi_request.resolver_match.url_name)
        for name, cookie in response.cookies.items():
            assert cookie["path"].startswith(f"{FOLDER}/") or name == "messages"
        if "Location" in response:
            self._note(address, Way(response["Location"]))
        elif response["Content-Type"].startswith("text/html"):
            page = Page(response.content.decode())
            self.words[address] = self.words.get(address, "") + page.words
            for way in page.ways:
                self._note(address, way)
        return response

    def _note(self, page, way):
        if way.address.startswith(("#", "data:")):
            return
        address = urldefrag(urljoin(page, way.address)).url
        assert address.startswith(f"{FOLDER}/"), f"{page} leads to {address}"
        parts = urlsplit(within(address))
        if parts.path.startswith("/static/"):
            assert address in self.opened or finders.find(parts.path.removeprefix("/static/")), address
            self.opened.add(address)
            return
        assert not parts.path.endswith(".pdf"), f"{page} leads to {address}"
        match = resolve(parts.path)
        # A post changes things, so here it need only have a route. The tests send those that they mean to.
        if way.posts or address in self.opened or not address.startswith(self.only_within):
            return
        alike = [match.kwargs.get(name) for name in ("game_id", "rules", "name", "action", "part")]
        kind = (match.url_name, *alike, *sorted(dict(parse_qsl(parts.query))))
        if kind not in self.kinds:
            self.kinds.add(kind)
            self.opened.add(address)
            self.waiting.append(way._replace(address=address))

    def saying(self, pattern, but_on):
        """Returns each passage that matched, with a page that showed it."""
        passage = re.compile(pattern, re.IGNORECASE)
        return {
            words[max(0, found.start() - 40) : found.end() + 40]: address
            for address, words in self.words.items()
            if not address.endswith(but_on)
            for found in passage.finditer(words)
        }


def within(address):
    """Returns the address as Django's test client takes it, without the folder."""
    return address.removeprefix(FOLDER)
