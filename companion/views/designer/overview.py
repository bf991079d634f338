"""A draft read back as sentences, each of which opens its form."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from companion.play import library
from companion.play.plain import read_mission
from companion.play.writing import writing
from companion.rules.refusals import Refusal
from companion.rulesets.design import outline
from companion.rulesets.design.outline import Listing, Section
from companion.rulesets.design.warnings import warnings
from companion.views.access import ruleset_or_404
from companion.views.designer.drafts import Draft, draft_or_404


@require_safe
def overview(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    if library.kept(ruleset_or_404(rules)).filter(designed_as=key).exists():
        return redirect("library-mission", rules, key)
    draft = draft_or_404(request, rules, key)
    words = draft.words
    faults = [(fault, outline.line_at(words, fault.path)) for fault in draft.faults(words.mission)]
    context = {
        "ruleset": words.ruleset,
        "mission": words.mission,
        "draft": draft,
        "faults": [(fault, line, draft.link(line) if line else "") for fault, line in faults],
        "warnings": [] if faults else list(warnings(words)),
        "sections": [_drawn(draft, section) for section in outline.sections(words)],
    }
    return render(request, "designer/overview.html", context)


def _drawn(draft: Draft, section: Section) -> dict[str, Any]:
    lines = [line for part in section.parts for line in outline.lines(draft.words, part)]
    listings = [part for part in section.parts if isinstance(part, Listing) and part.addable(draft.words.mission)]
    return {
        "key": section.key,
        "title": section.title,
        "note": section.note,
        "lines": [(line, draft.link(line)) for line in lines],
        "adds": [(listing.add, f"{draft.url}{listing.key}/") for listing in listings],
    }


@require_POST
def undo(request: HttpRequest, rules: str, key: str) -> HttpResponse:
    """Swap the draft with the one before it, so that a second Undo brings the change back."""
    with writing():
        draft = draft_or_404(request, rules, key)
        if draft.stored.previous and request.POST.get("stamp") == draft.stamp:
            try:
                library.save_draft(draft.stored, read_mission(draft.stored.previous, draft.words.ruleset.rulebook))
                messages.success(request, "The last change is undone. To redo it, tap Undo again.")
            except Refusal as refusal:
                messages.error(request, str(refusal))
    return redirect(draft.url)
