"""The form for one part of a draft."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from companion.play import library
from companion.rules.missions import Mission
from companion.rules.refusals import Refusal
from companion.rulesets.design import changes, outline
from companion.rulesets.design.form import TermForm
from companion.rulesets.design.outline import Listing, Section
from companion.rulesets.design.vocabulary import TAPPED, Page, Term
from companion.views.access import form_page
from companion.views.designer.drafts import Draft, digest, draft_or_404

_CHANGED = "This list has changed since the page was drawn, perhaps by a second tap. Check the draft, then try again."


@dataclass
class _Editor:
    """One page of a draft, or one term of a list. `at` counts from 1, and is 0 for a new term."""

    draft: Draft
    section: Section
    subject: Page | Term[Any]
    listing: Listing | None = None
    at: int = 0

    @property
    def items(self) -> tuple[Any, ...]:
        return self.listing.items(self.draft.words.mission) if self.listing else ()

    @property
    def live(self) -> bool:
        return isinstance(self.subject, Page) and self.subject.live

    @property
    def back(self) -> str:
        return f"{self.draft.url}#{self.section.key}"

    def form(self, data: Mapping[str, Any]) -> TermForm:
        words = self.draft.words
        if isinstance(self.subject, Page):
            return TermForm(data, words, self.subject.ask, words.mission)
        old = self.items[self.at - 1] if self.at else self.subject.blank(words)
        return TermForm(data, words, self.subject.ask, old)

    def reading(self, form: TermForm) -> str:
        """The sentence that the form makes as it stands."""
        mission, at = changes.with_form(form, self.listing, self.at)
        words = self.draft.words_for(mission)
        if isinstance(self.subject, Page):
            return self.subject.say(words)
        return self.subject.say(words, form.value) if at else ""

    def save(self, mission: Mission) -> None:
        """Refuse a change that brings a new fault, so that a draft that could be played still can."""
        before = self.draft.words.mission
        if mission == before:
            return
        if faults := self.draft.faults(mission):
            known = {fault.why for fault in self.draft.faults(before)}
            if new := [fault.why for fault in faults if fault.why not in known]:
                raise Refusal(" ".join(dict.fromkeys(new)))
        library.save_draft(self.draft.stored, mission)


@form_page
def edit(request: HttpRequest, rules: str, key: str, part: str, at: int = 0) -> HttpResponse:
    """`do` says which button was tapped. With `preview` the form is only drawn."""
    draft = draft_or_404(request, rules, key)
    found = outline.find(draft.words, part)
    if found is None:
        raise Http404("A mission has no such part.")
    section, subject = found
    if isinstance(subject, Page):
        return _answer(request, _Editor(draft, section, subject))
    items, terms = subject.items(draft.words.mission), subject.addable(draft.words.mission)
    if at > len(items) or not (at or terms):
        messages.warning(request, "That is no longer in the mission." if at else "There is no room for another.")
        return redirect(draft.url)
    if at:
        return _answer(request, _Editor(draft, section, subject.term_of(items[at - 1]), subject, at))
    term = next((term for term in terms if term.key == request.GET.get("kind") or len(subject.terms) == 1), None)
    if term is None:
        context = {
            "ruleset": draft.words.ruleset,
            "back": f"{draft.url}#{section.key}",
            "listing": subject,
            "terms": terms,
        }
        return render(request, "designer/kinds.html", context)
    return _answer(request, _Editor(draft, section, term, subject))


def _answer(request: HttpRequest, editor: _Editor) -> HttpResponse:
    form, refusal = editor.form(request.POST), None
    saving = request.method == "POST" and "preview" not in request.POST
    try:
        if saving and _act(request, editor, form):
            if not editor.live:
                return redirect(editor.back)
            editor.draft = draft_or_404(request, editor.draft.stored.rules, editor.draft.stored.key)
            form = editor.form({name: values for name, values in request.POST.lists() if name != TAPPED})
    except Refusal as refused:
        refusal = refused
    if not saving:
        form.forget_unchosen()
    else:
        form.focus_on_the_mistake()
    context = {
        "ruleset": editor.draft.words.ruleset,
        "editor": editor,
        "form": form,
        "refusal": refusal,
        "reading": editor.reading(form),
        "was": digest(editor.items),
        # What is typed for one term must not come back in the form of another that takes its place.
        "subject": digest(editor.items[editor.at - 1] if editor.at else ""),
    }
    failed = saving and (refusal or not form.is_valid())
    return render(
        request, "designer/live.html" if editor.live else "designer/part.html", context, status=400 if failed else 200
    )


def _act(request: HttpRequest, editor: _Editor, form: TermForm) -> bool:
    """Do what was tapped, and return whether it is saved. Raises Refusal."""
    words, listing, verb = editor.draft.words, editor.listing, request.POST.get("do")
    if listing and request.POST.get("was") != digest(editor.items):
        raise Refusal(_CHANGED)
    if listing and editor.at and verb == "remove":
        editor.save(changes.without(words, listing, editor.at))
        return True
    if not form.is_valid():
        return False
    mission, at = changes.with_form(form, listing, editor.at)
    if listing and verb == "up":
        mission = changes.moved_up(editor.draft.words_for(mission), listing, at)
    editor.save(mission)
    return True
