"""The ending, the outcomes and the scoring in the designer."""

import re
from dataclasses import replace
from itertools import count, zip_longest
from typing import Any

from django import forms

from companion.rules.awards import Award
from companion.rules.charts import AIRCRAFT, Figure
from companion.rules.conditions import SURVIVED, Condition, FoughtOut, Planes
from companion.rules.lineup import MOST_PLANES
from companion.rules.mission_edits import Ending
from companion.rules.mission_limits import HIGHEST_NUMBER, LONGEST_LINE, LONGEST_TITLE
from companion.rules.missions import Mission, parts_of
from companion.rules.outcomes import DRAW, Decided, LastSide, MostKills, MostPoints
from companion.rules.scoring import Bonus, Ladder
from companion.rules.sources import Source
from companion.rulesets.design.condition_form import any_plane_lost, ask_condition
from companion.rulesets.design.form import TermForm
from companion.rulesets.design.vocabulary import Page, Term
from companion.rulesets.design.words import Words, plural, sentence, series
from companion.rulesets.fields import Choice, Text


def _ask_ending(form: TermForm, mission: Mission) -> Mission:
    old = Ending.of(mission.ends_when)
    hint = "The game ends after this turn. Leave it empty for no limit."
    limit = form.typed("limit", "Turn limit", old.limit, low=1, hint=hint)
    # With no limit, something else must end it.
    sooner = form.yes_or_no("sooner", "A condition ends it too", old.sooner is not None) or limit is None
    when = ask_condition(form, "when", "It ends when", old.sooner or FoughtOut()) if sooner else None
    ending = Ending(limit, when)
    return mission if ending == old else replace(mission, ends_when=ending.condition)


def _say_ending(words: Words) -> str:
    limit, sooner = Ending.of(words.mission.ends_when)
    if sooner is None:
        return f"The game ends after turn {limit}."
    if limit is None:
        return f"The game ends when {words.when(sooner)}. There is no turn limit."
    return f"The game ends after turn {limit}, or sooner if {words.when(sooner)}."


ENDING = Page("ending", "Turn limit and ending", _ask_ending, _say_ending)


def usual_reason(words: Words, when: Condition) -> str:
    return sentence(words.when(when)[: LONGEST_LINE - 1])


def _new_win(words: Words) -> Decided:
    when = any_plane_lost(words.last_side)
    return Decided(when, words.first_side, usual_reason(words, when))


def _ask_win(form: TermForm, old: Decided) -> Decided:
    winner = form.choice("winner", "Who wins", {**dict(form.mission.sides), DRAW: "Nobody: a draw"}, old.winner)
    when = ask_condition(form, "when", "When", old.when)
    moments = [Choice("turn", "After each turn", "and it ends the game"), Choice("end", "Only at the end")]
    ends_fight = form.choice("judged", "This is judged", moments, "turn" if old.ends_fight else "end") == "turn"
    own = "" if old.reason == usual_reason(form.words, old.when) else old.reason
    hint = "Optional. Left empty, the debrief states the condition."
    reason = form.text("reason", "What the debrief says", own, required=False, hint=hint)
    return Decided(when, winner, reason or usual_reason(form.words, when), ends_fight)


def _say_win(words: Words, outcome: Decided) -> str:
    result = words.side_that(outcome.winner, "wins", "win") if outcome.winner else "it is a draw"
    said = sentence(f"{result} {'as soon as' if outcome.ends_fight else 'if, at the end,'} {words.when(outcome.when)}")
    return said if outcome.reason == usual_reason(words, outcome.when) else f"{said} “{outcome.reason}”"


def _ask_last_side(form: TermForm, old: LastSide) -> LastSide:
    states = {state: words.capitalize() for state, words in form.words.states.items()}
    return LastSide(
        state=form.choice("state", "The only side with a plane that is", states, old.state),
        walkover=form.yes_or_no("walkover", "Even if no other side had a plane", old.walkover),
        reason=form.text("reason", "What the debrief says", old.reason),
    )


def _say_last_side(words: Words, outcome: LastSide) -> str:
    return f"At the end, a side wins if it alone has a plane that is {words.states[outcome.state]}."


def as_it_is(form: TermForm, old: Any) -> Any:
    return old


OUTCOMES: tuple[Term[Any], ...] = (
    Term(
        Decided,
        Decided.kind,
        "On a condition",
        "A side wins, or it is a draw, when something happens",
        _new_win,
        _ask_win,
        _say_win,
    ),
    Term(
        shape=LastSide,
        key=LastSide.kind,
        title="Last side left",
        hint="The only side with a plane left wins",
        blank=lambda words: LastSide("The last side flying."),
        ask=_ask_last_side,
        say=_say_last_side,
        once=True,
    ),
    Term(
        shape=MostKills,
        key=MostKills.kind,
        title="Most kills",
        hint="Settles any game that is still open",
        blank=lambda words: MostKills(),
        ask=as_it_is,
        say=lambda words, outcome: "At the end, the side with the most kills wins, and a tie is a draw.",
        once=True,
    ),
    Term(
        shape=MostPoints,
        key=MostPoints.kind,
        title="Most VP",
        hint="Settles any game that is still open",
        blank=lambda words: MostPoints(),
        ask=as_it_is,
        say=lambda words, outcome: "At the end, the side with the most VP wins, and a tie is a draw.",
        once=True,
    ),
)


class _Rungs(Text):
    def clean(self, value: Any) -> list[int]:
        typed = re.split(r"[\s,;]+", super().clean(value).strip(" ,;"))
        if len(typed) > MOST_PLANES or not all(re.fullmatch(r"[0-9]{1,3}", each) for each in typed):
            wanted = f"up to {MOST_PLANES} whole numbers, none above {HIGHEST_NUMBER}"
            raise forms.ValidationError(f"Type {wanted}, with commas between them: 10, 5, 5.")
        return [int(each) for each in typed]


def _new_ladder(words: Words) -> Ladder:
    done = {ladder.type for ladder in words.mission.scoring.ladders}
    types = [*(entry.type for entry in words.forces), *(row.key for row in words.charts[AIRCRAFT])]
    kind = next((key for key in types if key not in done), types[0])
    rungs = sum(entry.type == kind for entry in words.forces) or 1
    return Ladder(kind, words.type(kind), (Figure(10, Source.CLUB),) * rungs)


def _ask_ladder(form: TermForm, old: Ladder) -> Ladder:
    words = form.words
    keys = [entry.type for entry in words.forces] or [row.key for row in words.charts[AIRCRAFT]]
    kind = form.choice("type", "For shooting down", {key: words.type(key) for key in (*keys, old.type)}, old.type)
    hint = "For the first of the type, the second and so on: 10, 5, 5. Any more score nothing."
    field = _Rungs("VP", LONGEST_LINE, required=True, help_text=hint)
    field.error_messages["required"] = "Fill in the VP, with commas between them: 10, 5, 5."
    typed = form.ask("rungs", field, ", ".join(str(rung.value) for rung in old.rungs))
    if not isinstance(typed, list):
        return old
    pairs = zip_longest(typed, old.rungs[: len(typed)])
    rungs = tuple(was if was and was.value == vp else Figure(vp, Source.CLUB) for vp, was in pairs)
    return Ladder(kind, old.title if kind == old.type else words.type(kind), rungs)


def _say_ladder(words: Words, ladder: Ladder) -> str:
    kind, rungs = words.type(ladder.type), [str(rung.value) for rung in ladder.rungs]
    if len(rungs) == 1:
        return f"The first {kind} shot down scores {rungs[0]} VP, and any more score nothing."
    scores = f"score {series(rungs) or 0} VP in turn, and any more score nothing"
    return f"The first {len(rungs)} {plural(kind)} shot down {scores}."


LADDER = Term(Ladder, "ladder", "VP for kills", "", _new_ladder, _ask_ladder, _say_ladder)


def new_bonus(words: Words, planes: Planes, reason: str) -> Bonus:
    taken = {part.key for part in parts_of(words.mission) if isinstance(part, Bonus)}
    key = next(key for number in count(1) if (key := f"bonus-{number}") not in taken)
    return Bonus(key, "Bonus", planes, Figure(5, Source.CLUB), reason)


def ask_bonus(form: TermForm, old: Bonus, states: str = "") -> Bonus:
    return Bonus(
        key=old.key,
        planes=form.planes("planes", old.planes, states),
        vp=form.vp("vp", "VP for each", old.vp),
        title=form.text("title", "Its name in the scoring chart", old.title, LONGEST_TITLE),
        reason=form.text("reason", "What the log says after the plane's name", old.reason),
    )


BONUS = Term(
    shape=Bonus,
    key="bonus",
    title="A bonus at the end",
    hint="",
    blank=lambda words: new_bonus(words, Planes(side=words.first_side, states=(SURVIVED,)), "survived"),
    ask=lambda form, old: ask_bonus(form, old, states="That at the end are"),
    say=lambda words, bonus: f"At the end, {words.each(bonus.planes)} earns its side {bonus.vp.value} VP.",
)


def _ask_award(form: TermForm, old: Award) -> Award:
    return Award(
        side=form.side("side", "The side that scores", old.side),
        vp=form.vp("vp", "VP", old.vp),
        when=ask_condition(form, "when", "When", old.when),
        title=form.text("title", "What the log calls it", old.title, LONGEST_TITLE),
    )


def _say_award(words: Words, award: Award) -> str:
    return (
        f"{award.title}: {words.side_that(award.side, 'scores', 'score')} {award.vp.value} VP, "
        f"once, when {words.when(award.when)}."
    )


AWARD = Term(
    shape=Award,
    key="award",
    title="VP for an objective",
    hint="",
    blank=lambda words: Award("Objective", words.first_side, any_plane_lost(words.last_side), Figure(5, Source.CLUB)),
    ask=_ask_award,
    say=_say_award,
)
