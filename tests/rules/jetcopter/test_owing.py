"""What is owed: its prompt, how it holds the ending, and what ending anyway does."""

import pytest

from companion.rules.jetcopter import sheet
from companion.rules.refusals import Forbidden, NotAllowed, Refusal
from tests.cast import Play, look_up
from tests.rules.jetcopter.hangar import critical, duel, shoot


def crashed(**crow):
    play = duel(crow=crow)
    critical(play, "engine", switches=["engine out"])
    play.do("descend", "Crow", altitude="ground")
    play.do("control", "Crow")
    play.do("land", "Crow", outcome="crash")
    return play


def kill_crew(play, *rolls):
    """Crow has a crew of three: a 1 hits its driver, and a 3 and a 4 its gunners."""
    for roll in rolls:
        critical(play, "crew", {"crew": roll})
        play.do("wound", "Crow", result="killed")


def downed_with(load):
    play = duel(crow={"cargo": load})
    play.do("adjust", "Crow", what="points", value=1)
    shoot(play, damage=5)
    return play


def test_a_crash_asks_for_its_hits_and_holds_the_ending_until_the_last():
    play = crashed()
    assert "Crow has crashed. What hits does it take?" in play.prompts()
    for ending in ("finish", "end"):
        with pytest.raises(Forbidden, match=r"hits to take from its crash\. Otherwise Crow is destroyed"):
            play.do(ending)
    play.do("hit", "Crow", {"damage": 4}, face="floor", modifier=3, more=True)
    assert "Are there more hits?" in play.prompts()
    with pytest.raises(Forbidden, match="Otherwise Crow takes no more hits"):
        play.do("finish")
    play.do("hit", "Crow", {"damage": 4}, face="floor", modifier=3)
    play.do("finish")
    assert (play["Crow"].count("points"), play.table.winner) == (22, "")


def test_a_crash_may_bring_no_hits_and_an_enemys_ram_is_not_one_of_them():
    play = crashed()
    play.do("hit", "Crow", {"damage": 4}, face="side", modifier=0, side="ops")
    assert "What hits does it take?" in play.prompts()
    play.do("crash-over", "Crow")
    play.do("finish")
    assert play["Crow"].status == "landed"


def test_ending_on_a_crash_with_no_hit_entered_makes_it_a_wreck_with_its_cargo():
    play = crashed(cargo="bike")
    with pytest.raises(Forbidden, match="Crow is destroyed with its cargo"):
        play.do("finish")
    play.do("finish", force=True)
    assert (play["Crow"].status, play.table.winner, play.table.vp("ops")) == ("destroyed", "ops", 3)


def test_a_jetcopter_takes_the_hits_of_its_crash_before_it_takes_off():
    play = duel()
    play.do("fly", "Crow", altitude="ground")
    play.do("land", "Crow", outcome="crash")
    with pytest.raises(Forbidden, match="hits to take"):
        play.do("fly", "Crow", altitude="noe")


def test_with_its_driver_dead_each_move_is_an_altitude_test_until_it_is_stranded():
    play = duel()
    kill_crew(play, 1)
    assert "Crow has no driver, at Low. Each move needs an altitude test at +2." in play.prompts()
    for action in ("fly", "leave"):
        with pytest.raises(Forbidden, match="has no driver"):
            play.do(action, "Crow")
    play.do("descend", "Crow", altitude="noe", speed=50, units=5)
    assert (sheet.altitude(play["Crow"]), sheet.speed(play["Crow"])) == ("noe", 55)
    play.do("descend", "Crow", altitude="ground")
    play.do("land", "Crow", outcome="safe")
    play.do("finish")
    assert play.table.over


def test_a_gunner_who_takes_over_flies_on_and_the_driver_stays_dead():
    play = duel()
    kill_crew(play, 1)
    play.do("note", "Crow", switches=[""])
    play.do("fly", "Crow", altitude="high")
    assert ("altitude test" in play.prompts(), play["Crow"].fate) == (False, "killed")


def test_with_its_whole_crew_dead_the_prompts_lead_to_a_crash_and_the_end():
    play = duel()
    kill_crew(play, 1, 3, 4)
    with pytest.raises(Forbidden, match=r"Crow has yet to come down\. Otherwise Crow is destroyed"):
        play.do("end")
    assert "altitude test" in play.prompts()
    play.do("descend", "Crow", altitude="ground")
    with pytest.raises(Forbidden, match="nobody fit to land it"):
        play.do("land", "Crow", outcome="safe")
    play.do("land", "Crow", outcome="wreck")
    play.do("finish")
    assert play.table.winner == "ops"


@pytest.mark.django_db
def test_the_lookup_too_knows_that_a_dead_crew_cannot_land():
    assert look_up("jetcopter", "landing", no_crew=1) == {"modifier": None, "crash": True}


@pytest.mark.parametrize(("outcome", "vp"), [("wrecked", 3), ("survived", 2)])
def test_a_wreck_is_asked_about_its_cargo(outcome, vp):
    play = downed_with("renegade")
    assert "Crow went down with its cargo" in play.prompts()
    with pytest.raises(Forbidden, match="Otherwise the cargo of Crow is wrecked"):
        play.do("finish")
    play.do("cargo-falls", "Crow", outcome=outcome)
    play.do("finish")
    assert sum(score.vp for score in play.table.scores.values() if score.plane == 1) == vp


def test_crates_are_asked_about_but_score_nothing_and_hold_nothing_up():
    play = downed_with("crates")
    assert "Crow went down with its cargo" in play.prompts()
    play.do("finish")
    assert "The cargo of Crow is wrecked in the fall." in play.log()
    assert play.table.vp("ops") == 2


@pytest.mark.parametrize(
    ("place", "choices", "said", "status"),
    [
        ("engine", {"switches": ["engine out"]}, "Crow lands safely", "landed"),
        ("engine", {"switches": ["engine out", "out of control"]}, "Crow is destroyed", "destroyed"),
        ("rotors", {"rolls": {"rotors": 12}}, "Crow is destroyed", "destroyed"),
        ("crew", {"rolls": {"crew": 1}}, "that hit on Driver of Crow does nothing", "flying"),
    ],
)
def test_ending_anyway_does_just_what_it_says(place, choices, said, status):
    play = duel()
    critical(play, place, **choices)
    with pytest.raises(Forbidden, match=f"Otherwise {said}"):
        play.do("end")
    play.do("end", force=True)
    assert (play["Crow"].status, list(play.table.rulebook.owed(play.table))) == (status, [])


def test_a_new_turn_loses_nothing_and_says_what_it_carries():
    play = duel({"bombs": 1})
    play.do("bomb", "Hawk", {"to-hit": 6}, phase=1)
    shoot(play, damage=6)
    play.do("next")
    assert "next turn: a bomb from Hawk has yet to land and a critical is still to come for Crow." in play.log()
    assert [debt.action for debt in play.table.rulebook.owed(play.table)] == ["bomb-lands", "critical"]


def test_a_turn_waits_for_the_keeper_of_a_seat_on_paper():
    play = duel(phones=2)
    play.put_on_paper(play["Crow"].seat)
    with pytest.raises(NotAllowed):
        play.do("next", seat=2)
    with pytest.raises(Refusal, match="Still waiting for"):
        play.table.rulebook.rule["next"].resolve(play.view(2), None)
    assert f"{play.table.seats[0].name} ends each turn" in play.prompts(2)
    play.do("next", seat=1)
    assert play.table.turn == 2


@pytest.mark.django_db
def test_the_debrief_tells_a_jetcopter_from_its_driver():
    play = duel(kind=Play)
    kill_crew(play, 1)
    play.do("adjust", "Hawk", what="status", value="destroyed")
    assert play.form("end").notice == "If you end it now, Crow stays in the air with no driver."
    play.do("end")
    debrief = play.browser().get(play.url).context["debrief"]
    words = [sortie.fate for side in debrief for sortie in side["sorties"]]
    assert words == ["destroyed, driver killed", "still flying, driver dead"]
