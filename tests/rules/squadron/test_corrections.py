"""Adjust asks for the facts that it lacks, and the scores and the verdict follow."""

from dataclasses import replace

import pytest

from companion.rules import loss
from companion.rules.missions import Entry
from companion.rules.squadron import sheet
from tests.books import check_log_adds_up
from tests.rules.squadron.games import allied, fly, game, japanese, shoot, stored_game

KILL = {"hit": 1, "damage": 1}


def fight(make=game, **how):
    forces = japanese("peggy"), japanese("zero"), allied("wildcat", "Near"), allied("wildcat", "Far"), allied("boat")
    return make(*forces, **how)


def answers(play, who, question, **taps):
    return [choice.label for choice in play.form("adjust", who, **taps).fields[question].choices]


def score_for(play, who):
    score = play.table.scores[f"kill {play[who].number}"]
    return score.side, score.plane, score.vp, score.kills, score.reason


def test_a_kill_entered_late_goes_to_the_chosen_pilot_and_gives_the_wreck_no_shot():
    play = fight()
    shoot(play, "Near", "Peggy", {"damage": 1})
    play.do("next")
    play.do("next")
    assert answers(play, "Peggy", "by", what="damage", value=0) == ["Near", "Far", "It crashed", "Nobody has the kill"]
    play.do("adjust", "Peggy", what="status", value="destroyed", by=4, turn=2)
    assert score_for(play, "Peggy") == ("allied", 4, 3, 1, "Peggy shot down by Far")
    assert "Peggy went down in turn 2: downed by Far." in play.log()
    assert (play["Peggy"].count("damage"), play.offered("fire", "Peggy")) == (0, False)


def test_a_loss_entered_while_orders_are_written_belongs_to_an_earlier_turn():
    play = fight(phones=1)
    play.do("next", force=True)
    play.do("next", seat=1)
    play.do("next", seat=2)
    assert (play.table.turn, play.table.phase) == (2, "orders")
    play.do("adjust", "Zero", what="status", value="destroyed", by=3)
    play.do("next", force=True)
    assert not play.offered("fire", "Zero")


def test_only_an_aircraft_can_have_sunk_a_ship():
    play = game(japanese("kate"), japanese("aa"), allied("boat"))
    assert answers(play, 3, "by", what="status", value="destroyed") == ["Kate", "Nobody has the kill"]


def test_a_kill_can_be_moved_to_another_pilot_or_made_a_crash_and_back():
    play = fight()
    shoot(play, "Near", "Peggy", {"damage": 3})
    play.do("adjust", "Peggy", what="loss", by="crashed", **{"boxes-damage": 2})
    assert score_for(play, "Peggy") == ("allied", 0, 3, 0, "Peggy crashed")
    assert (play["Peggy"].count("damage"), play["Peggy"].count("level")) == (2, 1)
    play.do("adjust", "Peggy", what="loss", by=4, level=3)
    assert score_for(play, "Peggy") == ("allied", 4, 3, 1, "Peggy shot down by Far")
    check_log_adds_up(play)


def test_among_three_sides_adjust_asks_for_whom_a_crash_scores():
    play = game(japanese("peggy"), allied("wildcat"), Entry("third", "hurricane"))
    play.do("adjust", "Peggy", what="status", value="destroyed", by="crashed-third")
    assert score_for(play, "Peggy") == ("third", 0, 3, 0, "Peggy crashed")
    play.do("adjust", "Peggy", what="loss", by="crashed")
    assert not play.table.scores


def test_a_hit_that_is_taken_back_does_not_claim_a_later_crash():
    play = game(japanese("peggy", level=2), allied("wildcat", level=2), Entry("third", "hurricane"))
    shoot(play, "F4F", "Peggy", {"damage": 1})
    play.do("adjust", "Peggy", what="damage", value=3)
    fly(play, "Peggy", "dive", force=True)
    assert not play.table.scores


def test_a_wreck_given_its_boxes_back_flies_again_and_its_climb_has_lapsed():
    play = fight()
    fly(play, "Peggy", "climb")
    shoot(play, "Near", "Peggy", {"damage": 3})
    play.do("next")
    play.do("next")
    play.do("adjust", "Peggy", what="damage", value=2)
    assert (play["Peggy"].status, play["Peggy"].fate, play.table.vp("allied")) == ("flying", "damaged", 0)
    assert sheet.attitude(play["Peggy"]).climbs == 0
    assert "-3 VP† for the Allied side: “Peggy shot down by Near” is taken back." in play.log()


def test_a_correction_after_the_end_changes_the_winner_and_leaves_vp_adjusted_by_hand():
    play = fight()
    play.do("adjust-score", side="japanese", vp=2)
    play.do("end")
    play.do("adjust", "Peggy", what="damage", value=0, by=3)
    assert (play.table.winner, play.table.vp("japanese"), play.table.vp("allied")) == ("allied", 2, 3)
    check_log_adds_up(play)


def test_a_renamed_plane_has_one_name_in_the_scores():
    play = fight()
    shoot(play, "Near", "Zero", KILL)
    play.do("names", "Near", name="Butch", marking="")
    assert score_for(play, "Zero")[-1] == "Zero shot down by Butch"


def test_a_load_or_aa_forgotten_at_set_up_can_be_added():
    play = game(japanese("kate"), allied("ground"))
    play.do("adjust", "Kate", what="set-up", load=1)
    play.do("adjust", "Target", what="set-up", aa=2)
    assert (play.offered("bomb", "Kate"), play.offered("aa", "Target")) == (True, True)
    assert "torpedo" not in play["Kate"].tracks


@pytest.mark.parametrize(("rating", "sunk", "vp"), [(2, True, 2), (4, False, 0)])
def test_a_ships_rating_put_right_decides_whether_it_sank(rating, sunk, vp):
    play = game(japanese("kate", level=2), allied("cruiser", damage=6 - rating))
    play.do("torpedo", "Kate", {"strike": 6, "ship-hit": 6})
    play.do("adjust", "Cruiser", what="set-up", damage=rating)
    assert (play["Cruiser"].destroyed, play.table.vp("japanese")) == (sunk, vp)


def test_a_climb_or_a_loop_that_was_never_entered_can_be_added():
    play = fight()
    play.do("adjust", "Peggy", what="add climbing")
    play.do("adjust", "Zero", what="add inverted", inches=1)
    fly(play, "Peggy", "climb")
    fly(play, "Zero")
    assert play["Peggy"].count("level") == 4
    assert "Roll upright at 3″" in play.log()


def test_a_level_set_by_adjust_outranks_a_shots_gap():
    play = fight()
    shoot(play, "Near", "Zero", {"hit": 0}, gap=1)
    play.do("adjust", "Zero", what="level", value=2)
    fly(play, "Near")
    assert play["Zero"].count("level") == 2


def test_a_loss_stored_without_its_facts_keeps_its_score_until_it_is_corrected():
    play = fight()
    shoot(play, "Near", "Peggy", {"damage": 3})
    play.table = play.table.mark(1, loss.LOST, text=sheet.SHOT)
    play.table = replace(play.table, scores={"kill 1": play.table.scores["kill 1"]._replace(vp=9)})
    play.do("adjust", "Zero", what="level", value=4)
    assert score_for(play, "Peggy")[1:3] == (3, 9)
    play.do("adjust", "Peggy", what="loss", by=4)
    assert score_for(play, "Peggy")[1:3] == (4, 3)


@pytest.mark.django_db
def test_a_correction_is_stored_and_undone_exactly():
    play = fight(stored_game)
    shoot(play, "Near", "Zero", {"hit": 0}, gap=1)
    before = play.rows()
    play.do("adjust", "Zero", what="level", value=1, now="crashed")
    assert score_for(play, "Zero") == ("allied", 0, 1, 0, "Zero crashed")
    play.undo()
    assert play.rows() == before


@pytest.mark.parametrize("status", ["destroyed", "left"])
def test_an_aircraft_that_is_brought_back_after_the_reveal_flies_its_order_once(status):
    play = game(japanese("zero"), allied("wildcat", "Near"), allied("wildcat", "Far"), phones=1)
    start = sheet.level(play["Far"])
    for plane in play.table.planes:
        fly(play, plane.number, "dive")
    play.do("adjust", "Far", what="status", value=status)
    play.do("next")
    play.do("adjust", "Far", what="status", value="flying")
    assert sheet.level(play["Far"]) == start - 1
    play.do("cloud", "Far")
    assert sheet.level(play["Far"]) == start - 1


def test_adjust_never_says_that_a_ship_flies():
    play = fight()
    assert answers(play, 5, "value", what="status")[0] == "In play"
    play.do("adjust", 5, what="status", value="destroyed")
    assert "from in play to destroyed" in play.log()
    assert answers(play, 5, "now", what="damage", value=1)[0] == "It is back in play"
