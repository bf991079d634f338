"""A result's story: its write-up, and its game as an onlooker sees it.

A game's address lets a phone take a free seat, so none of these pages is given the game's id or code.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from companion.ledger import write_ups
from companion.ledger.records import Book, StoredResult
from companion.ledger.write_ups import Writer
from companion.models import Campaign, Game, LedgerEntry
from companion.play import log, store
from companion.rules import story
from companion.rules.view import view_for
from companion.rulesets import RULESETS
from companion.rulesets.aids import marks_in
from companion.rulesets.forms import ChipForm
from companion.rulesets.replay import Scene
from companion.views.access import form_page, is_organiser, sitting, whole_number
from companion.views.campaigns.common import book_or_404, page, played_or_404, refusals_on, sent
from companion.views.campaigns.identity import player_asking
from companion.views.debrief import scene_asked
from companion.views.errors import from_htmx
from companion.views.table import LOG_PAGE

NO_GAME = "This result has no game to show. It was played on paper, or its game has been reopened or deleted."


@dataclass(frozen=True)
class Told:
    rules: str
    sentences: list[str]
    # The key to any marks on the verdict's figures.
    marks: str
    last_turn: int
    # Empty unless the game was flown on the radar.
    scenes: list[Scene]

    @property
    def climax(self) -> Scene | None:
        """The turn to show beside the story: the last with a loss, or else the last with a move."""
        moved = [scene for scene in self.scenes if scene.moves]
        return next((scene for scene in reversed(moved) if scene.losses), moved[-1] if moved else None)

    @property
    def replay(self) -> dict[str, Any]:
        """What every turn of the replay needs."""
        return {"told": self, "last_turn": self.last_turn, "ending": self.sentences[-1]}


def _stamp_if_closed(result: StoredResult) -> str | None:
    """The stamp of the result's game, unless it has none or is open to change."""
    if result.game_id is None:
        return None
    return Game.objects.filter(pk=result.game_id, posted=True, over=True).values_list("stamp", flat=True).first()


def told_of(result: StoredResult) -> Told | None:
    stamp = _stamp_if_closed(result)
    return _told(result.game_id, stamp) if stamp else None


@lru_cache(maxsize=4)
def _told(game_id: str, stamp: str) -> Told:
    """Kept, since a replay asks again for every turn. The stamp changes with any of the game's rows."""
    visit = store.visit(game_id, "", history=True)
    view, offered = view_for(visit.table, None), RULESETS[visit.game.rules].replay
    scenes: Sequence[Scene] = offered.scenes(view) if offered and not offered.objection(view) else ()
    return Told(visit.game.rules, story.tell(view), marks_in(view.verdict), view.turn, list(scenes))


def result_context(book: Book, result: StoredResult, entries: Sequence[LedgerEntry]) -> dict[str, Any]:
    """What a result's page shows to anybody, besides its write-up. `entries` are its own, in order."""
    kinds = (LedgerEntry.Kind.POSTED, LedgerEntry.Kind.CONFIRMED, LedgerEntry.Kind.CORRECTED)
    changes = [entry.kind for entry in entries if entry.kind in kinds]
    return {
        "book": book,
        "result": result,
        "parties": [(party, [(s.pilot_id, book.with_names(s)) for s in party.sorties]) for party in result.parties],
        "told": told_of(result),
        "corrected": changes[-1:] == [LedgerEntry.Kind.CORRECTED],
    }


def writer_asking(request: HttpRequest, campaign: Campaign) -> Writer:
    player = player_asking(request, campaign)
    return Writer(player.pk if player else None, request.user.get_username() if is_organiser(request) else "")


class WriteUpForm(ChipForm):
    # With `maxlength`, a browser would cut the end off a long paste without a word.
    text = forms.CharField(
        label="What happened?",
        required=False,
        widget=forms.Textarea({"rows": 10, "dir": "auto"}),
        help_text=f"Plain text, up to {write_ups.LONGEST:,} characters. Anyone who reads the ledger can see it.",
    )


@form_page
def write_up(request: HttpRequest, campaign_id: int, result_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    result, writer = played_or_404(book, result_id), writer_asking(request, book.campaign)
    if not writer.may_write(result):
        raise PermissionDenied(
            "Only an organiser, or a player in this game, can write it up. If you played, open your personal link."
        )
    before = write_ups.write_up_of(result_id)
    form = WriteUpForm(request.POST if request.method == "POST" else {"text": before.text if before else ""})
    if sent(request, form):
        with refusals_on(form):
            typed = form.cleaned_data["text"]
            kept = write_ups.save(book.campaign, result_id, typed, writer, request.POST.get("seen"))
            messages.success(request, "The write-up is saved." if kept else "This result has no write-up now.")
            if kept.count(write_ups.LEFT_OUT) > typed.count(write_ups.LEFT_OUT):
                messages.warning(request, "A game's address or a personal link is private, so it was left out.")
            return redirect("result", campaign_id, result_id)
    stands = write_ups.write_up_of(result_id) if request.method == "POST" else before
    seen = write_ups.version_of(stands)
    context = {"result": result, "write_up": stands, "seen": seen, "overtaken": request.POST.get("seen", seen) != seen}
    return page(request, "write_up_form", book.campaign, form=form, **context)


@require_safe
@vary_on_headers("HX-Request")
def replay(request: HttpRequest, campaign_id: int, result_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    result = played_or_404(book, result_id)
    if not (told := told_of(result)):
        raise Http404(NO_GAME)
    if not told.scenes:
        raise Http404("This game was not flown on the radar, so it has no replay.")
    context = {"result": result, "here": request.path, **told.replay, **scene_asked(request, told.scenes)}
    if from_htmx(request):
        return render(request, "table/scene.html", context)
    return page(request, "replay", book.campaign, **context)


@require_safe
def read_log(request: HttpRequest, campaign_id: int, result_id: int) -> HttpResponse:
    result = played_or_404(book_or_404(campaign_id), result_id)
    if not (result.game_id and _stamp_if_closed(result)):
        raise Http404(NO_GAME)
    onlooker = sitting(request, result.game_id, spectator=True)
    number = max(1, whole_number(request.GET.get("page"), 1))
    entries = log.read(onlooker.game, onlooker.view, count=LOG_PAGE + 1, skip=(number - 1) * LOG_PAGE)
    if not entries:
        raise Http404("The log does not go back this far.")
    context = {
        "title": result.name,
        "ruleset": onlooker.ruleset,
        "result_url": reverse("result", args=[campaign_id, result_id]),
        "entries": entries[:LOG_PAGE],
        "older": number + 1 if len(entries) > LOG_PAGE else None,
    }
    return render(request, "campaigns/log.html", context)


_RESULT = "campaigns/<int:campaign_id>/results/<int:result_id>/"
urlpatterns = [
    path(f"{_RESULT}write-up/", write_up, name="write-up"),
    path(f"{_RESULT}replay/", replay, name="result-replay"),
    path(f"{_RESULT}log/", read_log, name="result-log"),
]
