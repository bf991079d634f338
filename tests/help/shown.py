"""Gathers the words that a game's cards and forms show, by playing it at random."""

import random
import re
from contextlib import suppress
from html import unescape
from itertools import islice

from companion import drawing
from companion.play import autopilot
from companion.play.perform import actions_for
from companion.rules.charts import AIRCRAFT
from companion.rules.dice import Dice, RollNeeded
from companion.rules.odds import Quote
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS

# The elements that help.js answers to, with the words that they begin with.
TAPPABLE = re.compile(r'data-term="([^"]+)"|class="(?:term|flag|figure)\b(?![^>]*data-term)[^>]*>([^<]*)')
WORD = re.compile(r"[A-Za-z]{3}|[A-Z][A-Z0-9]")


def terms_in(html):
    return {" ".join(unescape(term or words).split()) for term, words in TAPPABLE.findall(html)} - {""}


def of_quote(quote):
    return {("sum", part.label) for part in (quote.base, *quote.modifiers) if part}


def of_form(form):
    for field in form.fields.values():
        yield "label", str(field.label)
        for choice in getattr(field, "choices", ()):
            yield "choice", str(choice.label)
            if choice.forbidden:
                yield "greyed", choice.forbidden


def of_action(action, view, plane, rng):
    yield "button", action.title(view, plane)
    form = action.form(autopilot.fill_in(action, view, plane, rng), view, plane)
    yield from of_form(form)
    if not form.is_valid():
        return
    rolls = {}
    with suppress(Refusal):
        for quote in form.odds().values():
            yield from of_quote(quote)
        while True:
            try:
                action.apply(view, plane, Dice(rolls), form.choices())
                return
            except RollNeeded as needed:
                ask = needed.ask
            yield "roll", ask.label
            yield from of_quote(ask.quote) if ask.quote else ()
            rolls[ask.name] = rng.choice(ask.answers)


def of_moment(play, rng, forms):
    rules = play.ruleset.key
    view = play.view(rng.choice(play.table.seats).number)
    for plane in view.planes:
        card = drawing.part(f"{rules}/card.html", play.ruleset.card(view, plane))
        yield from (("card", term) for term in terms_in(card))
    yield from (("prompt", prompt.text) for prompt in play.ruleset.prompts(view))
    offers = list(autopilot.offers(rules, view))
    for action, plane in rng.sample(offers, min(forms, len(offers))):
        yield from of_action(action, view, plane, rng)


def without_names(words, table):
    """A call sign is no term, and must not pass for one."""
    names = [plane.name for plane in table.planes] + [side.title for side in table.sides]
    names += [seat.name for seat in table.seats]
    for name in sorted(names, key=len, reverse=True):
        words = re.sub(rf"\b{re.escape(name)}\b", "…", words) if name else words
    return words


def in_play(play, seed, actions, forms=3):
    rng, shown = random.Random(seed), set()
    with suppress(autopilot.Stuck):
        for _ in islice(play.play_out(seed), actions):
            shown |= set(of_moment(play, rng, forms))
    return {(kind, without_names(words, play.table)) for kind, words in shown}


def outside_play(rules):
    ruleset, rng = RULESETS[rules], random.Random(0)
    yield from (("phase", title) for title in ruleset.phases.values())
    yield from (("card", label) for label in ruleset.labels.values())
    yield from (("button", action.label) for action in actions_for(rules).values() if isinstance(action.label, str))
    for mission in ruleset.missions:
        for row in ruleset.charts[AIRCRAFT]:
            charts = ruleset.charts.with_switches(*(switch.key for switch in ruleset.switches))
            yield from of_form(ruleset.entry_form({}, charts, mission, row))
    for lookup in ruleset.lookups:
        for _ in range(10):
            form_class, choices = lookup.page_form or lookup.form, {}
            for name, field in form_class({}, ruleset.charts).fields.items():
                choices[name] = autopilot.choose_value(field, rng)
            form = form_class(choices, ruleset.charts)
            yield from of_form(form)
            work_out = lookup.page_answer or lookup.answer
            answer = work_out(ruleset.charts, **form.cleaned_data) if form.is_valid() else None
            yield from of_quote(answer) if isinstance(answer, Quote) else ()


def has_words(words):
    """Figures, single letters and a choice between names, such as "Before …", are no terms."""
    return bool(WORD.search(words)) and words not in ("Before …", "After …", "The …", "The … side")
