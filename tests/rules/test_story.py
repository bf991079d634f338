"""The story of a finished game."""

from dataclasses import replace

import pytest

from companion.rules import engine, loss, story, wording
from companion.rules.missions import Entry
from companion.rules.pieces import Score, Side
from companion.rulesets import RULESETS
from tests.cast import MemoryPlay
from tests.rules.topgun.sorties import MemorySortie

FORCES = [
    *(Entry("american", "f-14", name) for name in ("Ace", "Bo", "Cy", "Di")),
    *(Entry("soviet", "mig-28", name) for name in ("Ivan", "Jo", "Kat", "Lev")),
]


def finished(winner, *losses, turns=9):
    """Each loss is (turn, victim, victor), with None for a plane that nobody downed."""
    table = engine.start("topgun", "free-flight-deck", forces=FORCES)
    number = {None: 0} | {plane.name: plane.number for plane in table.planes}
    for turn, victim, victor in losses:
        table = loss.record(table.destroy(number[victim]), number[victim], "shot", number[victor], turn=turn)
    return replace(table, turn=turns).finish(winner, "So it went.")


def test_a_comeback_has_its_turning_point():
    table = finished("american", (2, "Bo", "Ivan"), (4, "Ivan", "Ace"), (6, "Jo", "Ace"), (8, "Kat", None))
    assert story.tell(table) == [
        "The American side met the Soviet side, 4 against 4 in the air, for 9 turns.",
        "First blood came in turn 2: Ivan downed Bo.",
        "In turn 4, Ace downed Ivan.",
        "Turn 6 was the turning point: Ace downed Jo. From then on the American side had lost fewer aircraft.",
        "Lastly, in turn 8, Kat was lost.",
        "Ace had the most kills, with 2.",
        "The American side won. So it went.",
    ]


def test_a_lead_that_was_lost_and_won_back_is_not_said_to_have_lasted():
    told = " ".join(story.tell(finished("american", (1, "Ivan", "Ace"), (2, "Bo", "Jo"), (3, "Jo", "Cy"))))
    assert "never lost" not in told
    assert "Turn 3 was the turning point" in told
    told = " ".join(story.tell(finished("american", (1, "Ivan", "Ace"), (2, "Bo", "Jo"), (2, "Jo", "Cy"))))
    assert "First blood came in turn 1: Ace downed Ivan. The American side never lost that lead." in told


def test_a_win_against_the_run_of_losses_is_told_by_what_scored():
    table = finished("american", (2, "Bo", "Ivan"), (3, "Cy", "Ivan"))
    table = table.award(Score("through 1", "american", 1, "Ace left by the far edge", vp=9))
    told = " ".join(story.tell(table))
    assert "turning point" not in told
    assert "never lost" not in told
    assert "Ace left by the far edge, which scored for the American side." in told


def test_a_big_fight_is_told_in_a_few_sentences():
    losses = [
        (1, "Ace", "Ivan"),
        (2, "Ivan", "Bo"),
        (3, "Jo", "Bo"),
        (4, "Kat", "Cy"),
        (5, "Di", "Lev"),
        (6, "Lev", "Cy"),
    ]
    told = story.tell(finished("american", *losses))
    assert [sentence.split()[:2] for sentence in told[1:4]] == [["First", "blood"], ["Turn", "3"], ["Lastly,", "in"]]
    assert told[4:6] == [
        "In all, the American side lost 2 and the Soviet side lost 4.",
        "Bo and Cy had the most kills, with 2 each.",
    ]


def test_a_game_stopped_at_once():
    assert story.tell(finished("", turns=1))[1:] == ["Not an aircraft was lost.", "It ended in a draw. So it went."]


def test_a_plane_that_went_into_the_sea_is_told_but_is_no_kill():
    play = MemorySortie("free-flight-deck", forces=[FORCES[0], FORCES[4]])
    play.kill("Ace", "Ivan")
    play.next()
    play.do("land", "Ace", {"landing": 2, "rescue": 12})
    assert story.tell(play.view(None))[1:3] == [
        "First blood came in turn 1: Ace downed Ivan.",
        "Also lost: Ace (rescued from the sea).",
    ]


@pytest.mark.parametrize("rules", RULESETS)
def test_every_game_tells_who_drew_first_blood_and_its_verdict(rules):
    play = MemoryPlay(rules, next(mission for mission in RULESETS[rules].missions if mission.forces))
    play.do("adjust", 1, what="status", value="destroyed")
    list(play.play_out(seed=1))
    told, view = story.tell(play.view(None)), play.view(None)
    assert len(told) <= 10
    assert told[-1].endswith(view.verdict)
    victim, fact = loss.in_order(view)[0]
    assert f"came in turn {fact.turn}: " in told[1]
    assert victim.name in told[1]


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Soviet", "the Soviet side"),
        ("Axis", "the Axis side"),
        ("US", "the US side"),
        ("Allies", "the Allies"),
        ("The Outlaws", "the Outlaws"),
        ("Luftwaffe", "the Luftwaffe"),
        ("Third side", "the Third side"),
    ],
)
def test_a_side_is_named_as_one_would_say_it(title, words):
    assert wording.side_in_a_sentence(title) == words


@pytest.mark.parametrize(
    ("name", "words"),
    [("Allied", "the Allied player"), ("The Outlaws", "the Outlaws' player"), ("Allied 2", "Allied 2"), ("bea", "bea")],
)
def test_a_seat_that_has_only_its_side_s_title_is_called_that_side_s_player(name, words):
    assert wording.player_in_a_sentence(name, [Side("a", "Allied"), Side("o", "The Outlaws")]) == words


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Chain gun", "chain gun"),
        ("Light 4.2mm MG", "light 4.2mm MG"),
        ("Wgr21", "Wgr21"),
        ("Big Bertha", "Big Bertha"),
    ],
)
def test_a_weapon_loses_only_the_capital_that_began_its_title(title, words):
    assert wording.thing_in_a_sentence(title) == words
