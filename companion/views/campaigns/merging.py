"""Merging two players, or two pilots: choosing the other one, and confirming."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.html import format_html

from companion.ledger import merging
from companion.ledger.book import Book
from companion.ledger.kinds import kind_of
from companion.ledger.likenesses import likely_pairs
from companion.ledger.names import counted
from companion.ledger.renaming import Person
from companion.ledger.shelf import shared_book
from companion.models import Pilot, Player
from companion.rules.alphabet import dictionary_order
from companion.rules.refusals import Refusal
from companion.rulesets.fields import Chips
from companion.rulesets.forms import ChipForm
from companion.views.access import whole_number
from companion.views.campaigns.common import book_or_404, organisers_form, page, refusals_on, sent

PAGE = 50
# One of the other offers that a link carries, such as "pilot-3-7".
_OFFER = re.compile(r"(player|pilot)-([0-9]{1,18})-([0-9]{1,18})")

Pair = tuple[Person, Person]


def merge_url(book: Book, person: Person, other: Person, then: Iterable[Pair] = ()) -> str:
    """Return the address of the page that merges the two. It suggests keeping the name of `other`.

    Whatever the answer, the pairs in `then` are asked about next.
    """
    address = reverse(f"merge-{_what(person)}s", args=[book.campaign.pk, person.pk, other.pk])
    offers = ".".join(f"{_what(first)}-{first.pk}-{second.pk}" for first, second in then)
    return f"{address}?then={offers}" if offers else address


def _what(person: Person) -> str:
    return "player" if isinstance(person, Player) else "pilot"


def _next_offer(request: HttpRequest, book: Book) -> str:
    """Return the address of the next offer that this page's link carried and that still stands, or ""."""
    pairs: list[Pair] = []
    for what, first, second in _OFFER.findall(request.GET.get("then", "")):
        people: Mapping[int, Person] = book.players if what == "player" else book.pilots
        if int(first) in people and int(second) in people:
            pairs.append((people[int(first)], people[int(second)]))
    return merge_url(book, *pairs[0], then=pairs[1:]) if pairs else ""


def offer_mergers(request: HttpRequest, before: Book, result: int) -> None:
    """Ask on the next page about each new name in a result that may be a known one spelt otherwise."""
    after = shared_book(before.campaign)
    likely = likely_pairs(before, after, result)
    # A correction gives the right spelling, while in a new result the slip is the likelier.
    pairs = likely if before.find(result) else [(newcomer, known) for known, newcomer in likely]
    for (known, newcomer), pair in zip(likely, pairs, strict=True):
        question = f"{newcomer} is a new {_what(known)}, and {known} is still in this campaign. If the two are one:"
        address = merge_url(after, *pair, then=(other for other in pairs if other != pair))
        offer = format_html('{} <a class="button" href="{}">Merge them</a>', question, address)
        messages.warning(request, offer)


def _described(book: Book, people: list[Person]) -> list[tuple[Person, str]]:
    """Return each with a few words that tell them from the others."""
    games: dict[Person, set[int]] = {person: set() for person in people}
    for result in book.counted:
        for sortie in result.sorties:
            for person in (book.players.get(sortie.player_id or 0), book.pilots.get(sortie.pilot_id or 0)):
                if person in games:
                    games[person].add(result.id)
    teams = kind_of(book.campaign).teams

    def words(person: Person) -> str:
        whose = teams.get(person.team) if isinstance(person, Player) else book.players[person.player_id].name
        return " · ".join(filter(None, (whose, counted(len(games[person]), "game"))))

    return [(person, words(person)) for person in people]


def _choose(request: HttpRequest, book: Book, person: Person, others: list[Person]) -> HttpResponse:
    others = sorted((other for other in others if other != person), key=lambda other: dictionary_order(str(other)))
    shown = Paginator(others, PAGE).get_page(max(1, whole_number(request.GET.get("page"), 1)))
    rows = [(other, words, merge_url(book, person, other)) for other, words in _described(book, list(shown))]
    return page(request, "merge_with", book.campaign, person=person, rows=rows, pages=shown)


@organisers_form
def choose_player(request: HttpRequest, campaign_id: int, player_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    if player_id not in book.players:
        raise Http404("This campaign has no such player.")
    return _choose(request, book, book.players[player_id], list(book.players.values()))


@organisers_form
def choose_pilot(request: HttpRequest, campaign_id: int, pilot_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    if pilot_id not in book.pilots:
        raise Http404("This campaign has no such pilot.")
    pilot, anybodys = book.pilots[pilot_id], kind_of(book.campaign).has_stand_ins
    others: list[Person] = [other for other in book.pilots.values() if anybodys or other.player_id == pilot.player_id]
    return _choose(request, book, pilot, others)


class MergeForm(ChipForm):
    def __init__(self, data: Mapping[str, Any], person: Person, other: Person) -> None:
        self.pair = (other, person)
        super().__init__(data)

    def build(self) -> None:
        self.add("keep", Chips("Which name stays?", {each.pk: str(each) for each in self.pair}, self.pair[0].pk))

    def chosen(self) -> list[int]:
        """The id of the one whose name stays, then the other's."""
        return sorted((each.pk for each in self.pair), key=lambda number: number != self.cleaned_data["keep"])


@organisers_form
def merge_players(request: HttpRequest, campaign_id: int, player_id: int, other_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    return _confirm(request, book, book.players.get(player_id), book.players.get(other_id))


@organisers_form
def merge_pilots(request: HttpRequest, campaign_id: int, pilot_id: int, other_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    return _confirm(request, book, book.pilots.get(pilot_id), book.pilots.get(other_id))


def _confirm(request: HttpRequest, book: Book, person: Person | None, other: Person | None) -> HttpResponse:
    if person is None or other is None or person == other:
        messages.warning(request, "This campaign has no such two to merge. They may have been merged already.")
        return redirect(_next_offer(request, book) or reverse("roster", args=[book.campaign.pk]))
    form, pilots = MergeForm(request.POST, person, other), isinstance(person, Pilot)
    if sent(request, form):
        with refusals_on(form):
            merged = (merging.merge_pilots if pilots else merging.merge_players)(book.campaign, *form.chosen())
            messages.success(request, f"Merged as {merged}. Every total has been worked out again.")
            if following := _next_offer(request, shared_book(book.campaign)):
                return redirect(following)
            return redirect("pilot", book.campaign.pk, merged.pk) if pilots else redirect("roster", book.campaign.pk)
    obstacle = ""
    try:
        merging.check_merger(book, person, other)
    except Refusal as refusal:
        obstacle = str(refusal)
    both = _described(book, [other, person])
    context = {"both": both, "pilots": pilots, "obstacle": obstacle, "following": _next_offer(request, book)}
    return page(request, "merge", book.campaign, form=form, **context)


_PLAYER = "campaigns/<int:campaign_id>/players/<int:player_id>/merge/"
_PILOT = "campaigns/<int:campaign_id>/pilots/<int:pilot_id>/merge/"
urlpatterns = [
    path(_PLAYER, choose_player, name="merge-player"),
    path(f"{_PLAYER}<int:other_id>/", merge_players, name="merge-players"),
    path(_PILOT, choose_pilot, name="merge-pilot"),
    path(f"{_PILOT}<int:other_id>/", merge_pilots, name="merge-pilots"),
]
