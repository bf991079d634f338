"""Warnings about a mission that can be played, but perhaps not as its designer means."""

import re
from collections.abc import Iterator

from companion.rules import engine, outcomes
from companion.rules.arrivals import HIDDEN
from companion.rules.mission_edits import Ending, in_reserve
from companion.rules.mission_warnings import Prospects
from companion.rulesets.design.outline import full_briefing
from companion.rulesets.design.victory import OUTCOMES
from companion.rulesets.design.words import Words, sentence, series


def warnings(words: Words) -> Iterator[str]:
    """For a mission with no faults."""
    ruleset, mission = words.ruleset, words.mission
    prospects = Prospects(ruleset.rulebook, mission, ruleset.vocabulary.kills_score)
    yield from _about_the_end(words, prospects)
    for side in mission.sides:
        if not prospects.can_win(side.key):
            yield sentence(f"{words.the_side(side.key)} cannot win. Add a way under “Who wins”")
        elif mission.forces and not ruleset.unlisted_forces and all(each.side != side.key for each in mission.forces):
            yield sentence(f"{words.side_that(side.key, 'has', 'have')} no planes")
    reachable = prospects.reachable()
    for outcome in prospects.outcomes:
        if not any(outcome is each for each in reachable):
            said = next(term for term in OUTCOMES if isinstance(outcome, term.shape)).say(words, outcome)
            yield f"This cannot happen, or one above it always comes first: {said}"
    if prospects.vp_are_idle():
        yield "The VP decide nothing. Under “Who wins”, add Most VP, or a way to win that counts them."
    if stuck := prospects.never_arriving():
        names = series(words.forces[number - 1].name for number in stuck)
        yield f"No arrival can bring {names} on from reserve before the game ends."
    for arrival in mission.arrivals:
        if mission.forces and not in_reserve(mission, arrival.planes):
            yield f"“{arrival.title}” brings nobody, since none of its planes starts in reserve."
    yield from _about_hidden_planes(words)
    yield from ruleset.vocabulary.warnings(words)


def _about_hidden_planes(words: Words) -> Iterator[str]:
    hidden = [entry.name for entry in words.forces if entry.options.get(HIDDEN)]
    told = full_briefing(words.ruleset, words.mission) if hidden else ()
    for name in hidden:
        naming = [part for part in told if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", part[1])]
        # What the designer's own paragraphs tell is told on purpose, and they come first.
        if naming and naming[0] not in words.mission.briefing:
            yield f"{name} starts hidden, but every side's briefing names it, under “{naming[0][0]}”."


def _about_the_end(words: Words, prospects: Prospects) -> Iterator[str]:
    mission = words.mission
    if not prospects.can_end():
        yield "This mission cannot end: nothing that would end it can happen. Give it a turn limit."
    elif not prospects.ends_once_fought_out():
        yield "This mission may never end. Give it a turn limit, or end it when nothing is left to fight."
    if mission.free:
        yield "There are no planes yet, so the players would choose their own."
    elif Ending.of(mission.ends_when).limit == 1:
        yield "The turn limit is 1, so this mission ends after its first turn."
    elif outcomes.fight_is_over(engine.start(words.ruleset.rulebook, mission, charts=words.charts)):
        yield "This mission ends after its first turn, since something that ends it is true from the start."
