"""What the ledger's views and forms share."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha256
from typing import Any, NamedTuple

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from companion.ledger import reports, standings
from companion.ledger.book import Book
from companion.ledger.careers import Doubt
from companion.ledger.kinds import kind_of
from companion.ledger.names import LONGEST_REASON
from companion.ledger.recording import Signature
from companion.ledger.records import StoredResult
from companion.ledger.shelf import shared_book
from companion.models import Campaign
from companion.models.staging import shown
from companion.rules.alphabet import alphabetical
from companion.rules.refusals import Refusal
from companion.rulesets.forms import ChipForm
from companion.views.access import form_page, organisers_only
from companion.views.crews import Name as Name

DOUBTS_SHOWN, MOST_SUGGESTIONS = 10, 300
_PINNED: ContextVar[Book | None] = ContextVar("book", default=None)


def organisers_form(view: Callable[..., HttpResponse]) -> Any:
    return form_page(organisers_only(view))


def campaign_or_404(campaign_id: int) -> Campaign:
    if campaign := shown(Campaign.objects.filter(pk=campaign_id)).first():
        return campaign
    raise Http404("There is no such campaign. They are all listed under Club, Ledger.")


@contextmanager
def from_this_book(book: Book) -> Iterator[None]:
    """Have the pages made within it all show this book, whatever is changed meanwhile."""
    earlier = _PINNED.set(book)
    try:
        yield
    finally:
        _PINNED.reset(earlier)


def book_or_404(campaign_id: int) -> Book:
    return _PINNED.get() or shared_book(campaign_or_404(campaign_id))


def played_or_404(book: Book, result_id: int) -> StoredResult:
    if result := book.find(result_id):
        return result
    raise Http404("This campaign has no such result.")


def league_or_404(request: HttpRequest, book: Book) -> standings.League:
    rules = request.GET.get("rules", "")
    if rules and rules not in book.rules:
        raise Http404("No game of those rules counts in this campaign.")
    return book.figure(standings.league, rules)


def page(request: HttpRequest, template: str, campaign: Campaign | None, **context: Any) -> HttpResponse:
    """One of the ledger's pages. A form's errors show only once it has been sent, and make the answer a 400."""
    form, sent = context.get("form"), request.method == "POST" and not context.get("unfinished")
    if form and not sent:
        form.errors.clear()
    context |= {
        "campaign": campaign,
        "kind": kind_of(campaign) if campaign else None,
        "home": campaign.get_absolute_url() if campaign else reverse("campaigns"),
    }
    unsaved = (form and form.errors) or context.get("cautions")
    return render(request, f"campaigns/{template}.html", context, status=400 if unsaved else 200)


def sent(request: HttpRequest, form: forms.Form) -> bool:
    return request.method == "POST" and form.is_valid()


@contextmanager
def refusals_on(form: forms.Form) -> Iterator[None]:
    """A refusal becomes the form's error, so that the page comes back with all that was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, forms.ValidationError(str(refusal).splitlines()))


class Cautions(NamedTuple):
    """What looks like a slip in a form. The button "Save it anyway" sends the key, so it passes these and no others."""

    lines: list[str]
    key: str


def unheeded(request: HttpRequest, lines: list[str]) -> Cautions | None:
    """Return what to show in place of saving, or None if there is nothing, or the organiser has overruled it."""
    key = sha256("\n".join(lines).encode()).hexdigest()
    return Cautions(lines, key) if lines and request.POST.get("anyway") != key else None


def signature(request: HttpRequest, reason: str = "") -> Signature:
    key = request.POST.get("key", "")
    return Signature(request.user.get_username(), reason, key if re.fullmatch("[0-9a-f]{32}", key) else "")


def worded(doubts: list[Doubt]) -> list[str]:
    """The first few doubts' texts, and a count of any others."""
    lines = [doubt.text for doubt in doubts[:DOUBTS_SHOWN]]
    if more := len(doubts) - len(lines):
        lines.append(f"And {more:,} more.")
    return lines


def suggestions(**lists: Iterable[str]) -> dict[str, list[str]]:
    return {name: alphabetical(list(dict.fromkeys(values))[:MOST_SUGGESTIONS]) for name, values in lists.items()}


class Day(forms.DateField):
    def __init__(self, required: bool = True) -> None:
        limits = {"min": f"{reports.FIRST_YEAR}-01-01", "max": f"{reports.LAST_YEAR}-12-31"}
        widget = forms.DateInput({"type": "date", **limits})
        messages = {"invalid": "Write the date like 2026-03-14."}
        super().__init__(label="Date", required=required, widget=widget, error_messages=messages)
        self.input_formats = ["%Y-%m-%d"]

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not reports.FIRST_YEAR <= value.year <= reports.LAST_YEAR:
            raise forms.ValidationError(f"The year must be from {reports.FIRST_YEAR} to {reports.LAST_YEAR}.")


def reason_field(required: bool = True) -> Name:
    return Name("Reason", required=required, longest=LONGEST_REASON, help_text="Shown beside the result.")


class ReasonForm(ChipForm):
    reason = reason_field()
