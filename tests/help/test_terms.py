"""Every term that a card or form shows opens a topic. If one is missing, add it as docs/help.md says."""

import random
from dataclasses import replace

import pytest

from companion.help.finding import explaining
from companion.play import autopilot
from companion.rules.charts import AIRCRAFT
from companion.rulesets import RULESETS
from tests.cast import MemoryPlay
from tests.help import shown
from tests.umpired import MemoryUmpired

GAMES = [
    ("topgun", "mission-1", 0, ()),
    ("topgun", "mission-3", 1, ("skill",)),
    ("topgun", "mission-5", 1, ("skill", "bailing", "elevation", "terrain")),
    ("topgun", "mission-7", 0, ("skill", "bailing", "elevation", "battletech", "printed_charts", "victim_chooses")),
    ("topgun", "mission-3", 0, ("radar", "skill")),
    ("topgun", "mission-6", 1, ("radar", "bailing", "elevation", "terrain")),
    *((rules, "starter", 0, ()) for rules in RULESETS if rules != "topgun"),
    *((rules, "free", 1, ()) for rules in RULESETS if rules != "topgun"),
]


def unexplained(rules, terms):
    return sorted(term for term in terms if shown.has_words(term[1]) and not explaining(rules, term[1]))


def one_of_each_type(ruleset):
    model, sides = ruleset.missions[0].forces[0], ruleset.mission["free"].sides
    return [
        replace(model, side=sides[place % 2].key, type=row.key, name=f"Zed {place}", options={})
        for place, row in enumerate(list(ruleset.charts[AIRCRAFT])[-12:])
    ]


@pytest.mark.parametrize(("rules", "mission", "phones", "switches"), GAMES)
def test_every_term_on_a_card_or_form_in_play_has_a_topic(rules, mission, phones, switches):
    forces = one_of_each_type(RULESETS[rules]) if mission == "free" else None
    terms = shown.in_play(MemoryPlay(rules, mission, forces, switches, phones), seed=1, actions=50)
    assert {"card", "button", "label", "choice"} <= {kind for kind, _ in terms}
    assert not (missing := unexplained(rules, terms)), str(missing)


@pytest.mark.parametrize("rules", RULESETS)
def test_every_phase_button_set_up_choice_and_lookup_has_a_topic(rules):
    assert not (missing := unexplained(rules, set(shown.outside_play(rules)))), str(missing)


@pytest.mark.parametrize("rules", RULESETS)
def test_every_term_on_an_umpires_forms_has_a_topic(rules):
    play = MemoryUmpired(rules)
    play.down(1)
    view, terms = play.view(), set()
    for action, plane in autopilot.offers(rules, view):
        terms |= set(shown.of_action(action, view, plane, random.Random(0)))
    terms = {(kind, shown.without_names(words, play.table)) for kind, words in terms}
    assert ("label", "Flown by") in terms
    assert not (missing := unexplained(rules, terms)), str(missing)


def test_a_term_that_the_help_lacks_is_noticed():
    assert unexplained("topgun", {("card", "Warp drive"), ("card", "Top End")}) == [("card", "Warp drive")]


@pytest.mark.parametrize(
    ("rules", "label", "title"),
    [
        ("topgun", "Top End", "Top End"),
        ("topgun", "Top End lost", "Landing"),
        ("topgun", "Stack", "Stack"),
        ("topgun", "Hex", "Firing arc"),
        ("topgun", "Lock on Speed Demon, turn 2", "RG missiles and lock-on"),
        ("topgun", "Guns on MiG A, turn 2", "Gun tracking"),
        ("topgun", "No Brake or Immelman with half the Top End gone.", "Special maneuvers"),
        ("topgun", "This type has no R turns.", "Stack"),
        ("topgun", "†", "Stand-ins"),
        ("topgun", "§", "Rulings"),
        ("topgun", "*", "Club figures"),
        ("topgun", "MiG C is hidden.", "Hidden planes and reserves"),
        ("gnatz", "Ghost is hidden. Once it appears, it enters as the next turn starts.", "Ambushes"),
        ("gnatz", "LAIM ×2", "Missiles"),
        ("gnatz", "Dagger drops chaff", "Chaff and flares"),
        ("squadron", "AA sites", "Anti-aircraft guns"),
        ("squadron", "From 6 o'clock", "The clock"),
        ("jetcopter", "NOE", "Altitude"),
        ("jetcopter", "‡", "The base game"),
        ("reich", "Tail", "Chits and damage"),
        ("reich", "Owes a bomber", "Sturmbock"),
    ],
)
def test_a_label_opens_the_topic_that_a_player_would_want(rules, label, title):
    assert explaining(rules, label).title == title
