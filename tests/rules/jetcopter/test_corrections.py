"""Adjust asks for the fact that it lacks, and the scores follow."""

from dataclasses import replace

import pytest

from companion.rules import loss
from companion.rules.jetcopter import sheet
from companion.rules.missions import Entry
from tests.books import check_log_adds_up
from tests.rules.jetcopter.hangar import critical, duel, flags, shoot

WREN = Entry("ops", "small", "Wren")


def scores(play):
    return sorted((score.reason, score.side, score.plane, score.vp) for score in play.table.scores.values())


def shot_down(**duelling):
    play = duel(**duelling)
    play.do("adjust", "Crow", what="points", value=1)
    shoot(play, damage=5)
    return play


def test_a_kill_entered_by_adjust_asks_who_and_when_and_an_old_hit_is_only_one_choice():
    play = duel(extra=[WREN])
    shoot(play, damage=5)
    play.do("next")
    form = play.form("adjust", "Crow", what="status", value="destroyed", **{"was-what": "status"})
    assert form.still_to_choose == ["Who downed it", "In which turn"]
    assert [(choice.label, choice.note) for choice in form.fields["by"].choices] == [
        ("Hawk", "hit it last"),
        ("Wren", ""),
        ("A car: Ops", ""),
        ("Nobody", ""),
    ]
    play.do("adjust", "Crow", what="status", value="destroyed", by=3, turn=1)
    assert scores(play) == [("Wren downed Crow", "ops", 3, 2)]
    assert "Crow went down in turn 1: downed by Wren." in play.log()


def test_the_kill_and_the_fallen_cargo_move_together_to_another_side_after_the_end():
    play = shot_down(crow={"cargo": "bike"}, extra=[Entry("nomads", "small", "Kite")])
    play.do("cargo-falls", "Crow", outcome="wrecked")
    play.do("end")
    play.do("adjust", "Crow", what="loss", by="car-nomads")
    assert scores(play) == [("Bike wrecked with Crow", "nomads", 0, 1), ("Crow destroyed", "nomads", 0, 2)]
    assert play.table.winner == "nomads"
    play.do("adjust", "Crow", what="add cargo fell", fall="survived")
    assert play.table.vp("nomads") == 2
    check_log_adds_up(play)


def test_a_jetcopter_destroyed_after_the_end_is_asked_about_its_cargo_at_once():
    play = duel(crow={"cargo": "bike"})
    play.do("end")
    play.do("adjust", "Crow", what="points", value=0, by=1, fall="wrecked")
    assert (play.table.winner, play.table.vp("ops")) == ("ops", 3)


@pytest.mark.parametrize(("altitude", "status"), [("medium", "flying"), ("ground", "landed")])
def test_a_wreck_given_its_points_back_is_where_it_was_with_its_cargo(altitude, status):
    play = shot_down(crow={"altitude": altitude, "cargo": "bike"})
    play.do("cargo-falls", "Crow", outcome="wrecked")
    play.do("adjust", "Crow", what="points", value=30)
    crow = play["Crow"]
    assert (crow.status, sheet.altitude(crow), crow.fate, crow.count("cargo")) == (status, altitude, "returned", 9)
    assert not play.table.scores
    check_log_adds_up(play)


def test_a_driver_who_died_before_the_wreck_stays_dead_when_it_is_taken_back():
    play = duel()
    critical(play, "crew", {"crew": 1})
    play.do("wound", "Crow", result="killed")
    play.do("adjust", "Crow", what="points", value=0)
    play.do("adjust", "Crow", what="points", value=30)
    assert play["Crow"].fate == "killed"
    play.do("adjust", "Crow", what="clear no driver 0")
    assert play["Crow"].fate == "returned"


def test_cargo_adjusted_to_nothing_asks_who_wrecked_it():
    play = duel(crow={"cargo": "bike"})
    play.do("adjust", "Crow", what="cargo", value=0, by=1)
    assert scores(play) == [("Bike wrecked under Crow", "ops", 1, 1)]
    play.do("adjust", "Crow", what="cargo", value=0, by="nobody")
    assert not play.table.scores


def test_a_critical_that_was_missed_or_misread_can_be_put_on_the_sheet():
    play = duel()
    play.do("adjust", "Crow", what="add rotors", state="severe")
    assert flags(play)[:2] == ["Rotors severely damaged", "Rotor checks +1"]
    play.do("adjust", "Crow", what="clear rotors 0")
    assert (flags(play), play["Crow"].fate) == ([], "returned")
    play.do("adjust", "Crow", what="add critical")
    assert "Crow has taken a critical" in play.prompts()


def test_a_weapon_bombs_and_cargo_forgotten_at_set_up_can_be_added_and_spent_shots_stay_spent():
    play = duel()
    shoot(play)
    play.do("fly", "Hawk", altitude="high")
    play.do("adjust", "Hawk", what="set-up", weapon_2="missiles", bombs=2, cargo="bike")
    assert [play["Hawk"].count(track) for track in ("shots 1", "shots 2", "bombs", "cargo")] == [11, 6, 2, 9]
    assert sheet.altitude(play["Hawk"]) == "high"
    play.do("release", "Hawk")
    play.do("adjust", "Hawk", what="set-up", cargo="interceptor")
    assert play["Hawk"].count("cargo") == 0


def test_every_score_follows_a_new_name():
    play = shot_down(crow={"cargo": "bike"})
    play.do("cargo-falls", "Crow", outcome="wrecked")
    play.do("car-wrecked", side="ops", by=1)
    play.do("names", "Hawk", name="Kite")
    play.do("names", "Crow", name="Rook")
    assert [score[0] for score in scores(play)] == ["Bike wrecked with Rook", "Kite downed Rook", "Kite wrecked a car"]


def test_a_car_scored_by_mistake_is_taken_back_and_the_result_follows():
    play = duel()
    play.do("car-wrecked", side="ops", by=1)
    play.do("end")
    play.do("car-back")
    assert (play.table.scores, play.table.winner) == ({}, "")
    check_log_adds_up(play)


def test_the_scores_of_a_game_stored_without_its_facts_stand_until_their_own_is_corrected():
    play = duel({"weapon_1": "missiles"}, {"cargo": "bike"})
    shoot(play, damage=5, face="cargo")
    play.do("adjust", "Crow", what="points", value=0, by=1)
    stored = play.table.unmark(2, "cargo gone").mark(2, loss.LOST)
    play.table, before = replace(stored, lines=()), scores(play)
    play.do("adjust", "Crow", what="status", value="destroyed")
    assert scores(play) == before
    play.do("adjust", "Crow", what="points", value=5)
    assert scores(play) == [("Bike wrecked under Crow", "ops", 1, 1)]
