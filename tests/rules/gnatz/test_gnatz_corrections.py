"""Adjust asks for the fact that it lacks, and the score, the fates and the result follow."""

from dataclasses import replace

import pytest

from companion.rules import corrections, loss
from companion.rules.charts import Figure
from companion.rules.conditions import IN_PLAY, Planes
from companion.rules.gnatz.missions import FREE
from companion.rules.pieces import Fate, Status
from companion.rules.scoring import Bonus, Scoring
from companion.rules.sources import Source
from tests.books import books, check_log_adds_up
from tests.cast import Play
from tests.rules.gnatz.jets import fire, game, jet, pairs, shoot_down

DUEL = jet("blue", "Anvil"), jet("red", "Cinder")


def scores(play):
    return [(score.side, score.vp, score.kills, score.reason) for score in play.table.scores.values()]


def as_the_first_release_stored_it(play):
    for plane in play.table.planes:
        play.table = loss.forget(play.table, plane)


def test_who_downed_it_is_a_choice_though_another_jet_hit_it_turns_ago():
    play = game()
    fire(play, "Biscuit", "Cinder", "cannon", 6, 4)
    play.do("next")
    field = play.form("adjust", "Cinder", what="status", value="destroyed", **{"was-what": "status"}).fields["by"]
    assert [choice.label for choice in field.choices] == ["Anvil", "Biscuit", "It was lost some other way"]
    assert (field.initial, field.choices[1].note) == (None, "hit it last")

    play.do("adjust", "Cinder", what="status", value="destroyed", by=1, turn=2)
    assert scores(play) == [("blue", 1, 1, "Anvil shot down Cinder")]
    assert "Cinder went down in turn 2: downed by Anvil." in play.log()


@pytest.mark.parametrize(
    ("third", "expected"), [([], [("blue", 1, 0, "Cinder went down")]), ([jet("gold", "Ember")], [])]
)
def test_a_jet_lost_to_nobody_scores_only_for_a_sole_enemy(third, expected):
    play = game(*pairs(), *third)
    play.do("adjust", "Cinder", what="status", value="destroyed", by="nobody")
    assert scores(play) == expected


def test_a_jet_can_get_boxes_back_and_still_be_lost():
    play = game()
    shoot_down(play, "Anvil", "Cinder")
    play.do("adjust", "Cinder", what="cockpit", value=0, now="lost")
    play.do("next")
    assert (play["Cinder"].destroyed, play["Cinder"].fate, play.table.vp("blue")) == (True, Fate.KILLED, 1)


def test_a_new_killer_leaves_a_fate_set_by_hand():
    play = game()
    shoot_down(play, "Anvil", "Cinder")
    play.do("adjust", "Cinder", what="fate", value="ejected")
    play.do("adjust", "Cinder", what="loss", by=2)
    assert (play["Cinder"].fate, scores(play)) == (Fate.EJECTED, [("blue", 1, 1, "Biscuit shot down Cinder")])
    assert "Anvil gives back a kill. Biscuit gains a kill." in play.log()


def test_vp_adjusted_by_hand_stand_through_a_correction():
    play = game()
    shoot_down(play, "Anvil", "Cinder")
    play.do("adjust-score", side="blue", vp=2)
    play.do("adjust", "Cinder", what="cockpit", value=1)
    assert play.table.vp("blue") == 2
    check_log_adds_up(play)


def test_a_false_kill_that_ended_the_game_is_taken_back_and_play_goes_on():
    bonus = Bonus("stayed", "Each jet that stays", Planes(states=(IN_PLAY,)), Figure(5, Source.CLUB), "stayed")
    right, wrong = (game(*DUEL, mission=replace(FREE, scoring=Scoring(at_the_end=(bonus,)))) for _ in range(2))
    fire(right, "Anvil", "Cinder", "saim", 12, 1, 1)
    shoot_down(wrong, "Anvil", "Cinder")
    assert wrong.table.vp("blue") == 6
    wrong.do("adjust", "Cinder", what="cockpit", value=1)
    assert books(wrong.table) == books(right.table)

    for play in (right, wrong):
        shoot_down(play, "Cinder", "Anvil")
    assert (books(wrong.table), wrong.table.winner) == (books(right.table), "red")
    check_log_adds_up(wrong)


@pytest.mark.django_db
def test_a_stored_game_reopens_and_the_correction_undoes_exactly():
    play = game(*DUEL, kind=Play)
    shoot_down(play, "Anvil", "Cinder")
    ended = play.rows()
    play.do("adjust", "Cinder", what="cockpit", value=1)
    assert (play.game.over, play.offered("fire", "Cinder")) == (False, True)
    play.undo()
    assert play.rows() == ended


def test_a_game_that_the_players_ended_stays_over_and_is_judged_again():
    play = game()
    shoot_down(play, "Anvil", "Cinder")
    play.do("end")
    for name in ("Anvil", "Biscuit"):
        play.do("adjust", name, what="status", value="destroyed", by=4)
    assert (play.table.winner, play.table.verdict) == ("red", "The last side flying.")
    play.do("adjust", "Anvil", what="status", value="flying")
    assert (play.table.over, play.table.winner) == (True, "")


def test_stores_forgotten_at_set_up_can_be_added():
    play = game()
    fire(play, "Anvil", "Cinder", "laim", 4, range=9)
    play.do("adjust", "Anvil", what="set-up", bombs=2, laim=4)
    assert (play["Anvil"].count("bombs"), play["Anvil"].count("laim")) == (2, 3)
    assert play.offered("bomb", "Anvil")


def test_a_corrected_skill_and_ecm_are_kept_for_a_rematch():
    play = game()
    play.do("skill", "Anvil", skill="hero")
    play.do("adjust", "Anvil", what="ecm", value=2)
    assert (play["Anvil"].options["skill"], play["Anvil"].options["ecm"]) == ("hero", 2)


def test_the_score_uses_a_jets_new_name():
    play = game()
    shoot_down(play, "Anvil", "Cinder")
    play.do("names", "Anvil", name="Hammer", marking="")
    play.do("names", "Cinder", name="Ash", marking="")
    assert scores(play) == [("blue", 1, 1, "Hammer shot down Ash")]


def test_a_kill_stored_with_no_facts_stands_until_it_is_corrected():
    play = game()
    shoot_down(play, "Anvil", "Cinder")
    as_the_first_release_stored_it(play)
    play.do("next")
    play.do("adjust", "Dagger", what="tail", value=1)
    assert scores(play) == [("blue", 1, 1, "Anvil shot down Cinder")]
    play.do("adjust", "Cinder", what="cockpit", value=0)
    assert (play["Cinder"].flying, scores(play)) == (True, [])


def test_a_stored_loss_that_scored_nothing_does_not_score_by_itself():
    play = game()
    shoot_down(play, "Anvil", "Cinder")
    as_the_first_release_stored_it(play)
    play.table = replace(play.table, scores={})
    play.do("next")
    assert scores(play) == []
    play.do("adjust", "Cinder", what="loss", by=1)
    assert scores(play) == [("blue", 1, 1, "Anvil shot down Cinder")]


def test_boxes_and_a_status_set_by_a_program_are_followed():
    play = game()
    settle = play.table.rulebook.settle
    table = settle(play.table.set_track(3, "tail", 3))
    assert (table.plane(3).destroyed, table.vp("blue")) == (True, 1)
    table = settle(corrections.adjust_status(table, table.plane(3), Status.FLYING))
    assert (table.plane(3).flying, table.plane(3).count("tail"), table.vp("blue")) == (True, 2, 0)


def test_an_altitude_gap_once_given_holds_for_the_pair_until_the_turn_ends():
    play = game()
    fire(play, "Anvil", "Cinder", "laim", 4, range=9, altitude_gap=3)
    assert play.form("fire", "Cinder", target=1).fields["altitude_gap"].initial == 3
    assert play.form("fire", "Cinder", target=2).fields["altitude_gap"].initial == 0
    fire(play, "Cinder", "Anvil", "maim", 3, range=5)
    assert "Needs 8 on 3D6" in play.log()
    play.do("next")
    assert play.form("fire", "Cinder", target=1).fields["altitude_gap"].initial == 0


def test_a_given_gap_gives_way_to_a_corrected_altitude():
    play = game()
    fire(play, "Anvil", "Cinder", "laim", 4, range=9, altitude_gap=3)
    play.do("adjust", "Cinder", what="altitude", value=11)
    assert play.form("fire", "Cinder", target=1).fields["altitude_gap"].initial == 5


def test_a_jet_that_is_brought_back_after_the_reveal_is_at_the_altitude_that_it_plotted():
    play = game(phones=1)
    for plane in play.table.planes:
        play.do("plot", plane.number, code="straight-3", altitude=9)
    play.do("adjust", "Anvil", what="status", value="destroyed")
    play.do("next")
    play.do("adjust", "Anvil", what="status", value="flying")
    assert play["Anvil"].count("altitude") == 9
