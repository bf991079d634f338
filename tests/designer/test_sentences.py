"""Every term reads back as a sentence, and comes out of its form as it went in."""

from dataclasses import fields, replace

import pytest

from companion.rules import mission_check, own_types
from companion.rules.conditions import CONDITIONS, Count, HasFired, Not, Planes, Points, TurnReached, all_of, any_of
from companion.rules.missions import Mission
from companion.rules.outcomes import OUTCOMES
from companion.rulesets import RULESETS
from companion.rulesets.design import beginnings, changes, outline, victory
from companion.rulesets.design.form import TermForm
from companion.rulesets.design.outline import Listing
from companion.rulesets.design.words import Words

BUILT_IN = [(rules, mission.key) for rules, ruleset in RULESETS.items() for mission in ruleset.missions]


def words_for(rules, key):
    ruleset = RULESETS[rules]
    mission = beginnings.for_editing(ruleset, ruleset.mission[key])
    return Words(ruleset, mission, own_types.charts_for(mission, ruleset.charts))


def parts(words):
    return [part for section in outline.sections(words) for part in section.parts]


def sent_back(words, ask, old):
    """The form as it is when a browser has sent what it was drawn with."""
    drawn = TermForm({}, words, ask, old)
    data = drawn.data.copy()
    for other in drawn.others:
        data.update(other.data)
    return TermForm(data, words, ask, old)


@pytest.mark.parametrize(("rules", "key"), BUILT_IN)
def test_every_term_of_a_built_in_mission_reads_back_and_is_saved_unchanged(rules, key):
    words = words_for(rules, key)
    for part in parts(words):
        for line in outline.lines(words, part):
            assert len(line.text) > 8
            listing = part if isinstance(part, Listing) else None
            old = listing.items(words.mission)[line.at - 1] if listing else words.mission
            form = sent_back(words, (listing.term_of(old) if listing else part).ask, old)
            assert form.is_valid(), (line.text, form.errors)
            assert changes.with_form(form, listing, line.at)[0] == words.mission, line.text


@pytest.mark.parametrize("rules", RULESETS)
def test_the_designer_has_a_place_for_all_that_a_mission_can_say(rules):
    words = words_for(rules, RULESETS[rules].missions[0].key)
    listings = [part for part in parts(words) if isinstance(part, Listing)]
    shapes = {term.shape for listing in listings for term in listing.terms}
    assert shapes >= {*OUTCOMES, *words.ruleset.rulebook.special_rules}
    lists = {each.name for each in fields(Mission) if isinstance(getattr(words.mission, each.name), tuple)}
    assert lists - {listing.path[0] for listing in listings} <= {"side_briefings", "types", "special_rules"}
    chips = TermForm({}, words, victory.ENDING.ask, words.mission).fields["when"].choices
    assert {chip.value for chip in chips} == {condition.kind for condition in CONDITIONS}


@pytest.mark.parametrize("rules", RULESETS)
def test_each_new_term_needs_at_most_its_words_typed(rules):
    words = words_for(rules, RULESETS[rules].missions[0].key)
    for listing in (part for part in parts(words) if isinstance(part, Listing)):
        for term in listing.addable(words.mission):
            lacking = TermForm({}, words, term.ask, term.blank(words)).errors
            form = TermForm(dict.fromkeys(lacking, "Made up"), words, term.ask, term.blank(words))
            mission, at = changes.with_form(form, listing, 0)
            assert form.is_valid(), term.key
            assert mission_check.faults(words.ruleset.rulebook, mission) == [], term.key
            assert outline.line_for(replace(words, mission=mission), listing, at).text


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        (Count(Planes(side="soviet", states=("lost",)), 2), "at least 2 Soviet planes are lost"),
        (Count(Planes(type="f-14", states=("damaged",)), 1), "at least 1 F-14 Tomcat is damaged"),
        (Count(Planes(side="soviet", states=("flying",)), at_most=0), "no Soviet plane is flying"),
        (Count(Planes(name="Maverick", states=("left-by-far",)), 1), "Maverick is gone by the far edge"),
        (Count(Planes(number=1, states=("survived",)), at_most=0), "Maverick is lost"),
        (Points("american", 10, 20), "the American side has from 10 to 20 VP"),
        (
            all_of(Not(TurnReached(4)), any_of(HasFired("soviet"), HasFired("american", 2))),
            "it is before turn 4 and (the Soviet side has fired or the American side first fired at least 2 turns ago)",
        ),
    ],
)
def test_conditions_in_words(condition, said):
    assert words_for("topgun", "mission-3").when(condition) == said


def test_exits_that_overlap_do_not_contradict_each_other():
    words = words_for("topgun", "cowboys-2")
    assert [line.text for part in parts(words) for line in outline.lines(words, part) if line.heading == "Exits"] == [
        "Each Soviet plane may leave only by the far edge.",
        "Each plane may leave only by its own starting edge, unless its exits are given above.",
    ]


def test_a_side_whose_title_is_a_noun_stands_alone_and_its_verb_agrees():
    words = words_for("reich", "starter")
    allies, luftwaffe = words.first_side, words.last_side
    assert words.when(HasFired(allies)) == "the Allies have fired"
    assert words.when(Not(HasFired(luftwaffe))) == "the Luftwaffe has not fired"
