"""Adjust asks for the facts that it lacks, and the scores, the fuel and the verdict follow."""

from dataclasses import replace

import pytest

from companion.play.perform import Invalid
from companion.rules.refusals import Refusal
from companion.rules.table import kill_key
from companion.rules.topgun.mission_parts import US, USSR
from tests.books import check_log_adds_up
from tests.rules.topgun.sorties import ENGINE, LOSE_2, MemorySortie, Sortie, memory_duel

DRAWN = {"was-what": "status", "what": "status"}


def cowboys(*switches, kind=MemorySortie):
    return kind("cowboys-1", "skill", *switches)


def asked(play, plane, **choices):
    return play.form("adjust", plane, **{"was-what": choices["what"], **choices}).still_to_choose


def test_a_kill_entered_late_asks_who_and_when_and_takes_its_rung():
    play = cowboys()
    play.next()
    play.kill("F-14 B", "MiG-28 B")
    play.next()
    assert asked(play, "MiG-28 A", what="status", value="destroyed") == ["Who downed it", "In which turn"]
    with pytest.raises(Invalid, match="Choose: Who downed it"):
        play.do("adjust", "MiG-28 A", **DRAWN, value="destroyed")

    play.do("adjust", "MiG-28 A", **DRAWN, value="destroyed", by=1, turn=1)
    scores = [play.table.scores[kill_key(play[name])] for name in ("MiG-28 A", "MiG-28 B")]
    assert [(s.plane, s.vp, s.kills, s.skill_points) for s in scores] == [(1, 6, 1, 3), (2, 9, 1, 3)]
    assert "MiG-28 A went down in turn 1: downed by F-14 A." in play.log()
    assert "F-14 A gains a kill and 3 skill points." in play.log()
    assert "+3 VP for the American side: “F-14 B downed MiG-28 B” is now worth 9." in play.log()
    check_log_adds_up(play)


def test_an_old_hit_is_a_choice_and_a_wreck_from_an_earlier_turn_has_no_last_shot():
    play = cowboys()
    play.fire("F-14 B", "MiG-28 A", damage=LOSE_2)
    play.next(2)
    who = play.form("adjust", "MiG-28 A", **DRAWN, value="destroyed").fields["by"]
    assert who.required
    assert [choice.label for choice in who.choices if choice.note == "hit it last"] == ["F-14 B"]
    play.do("adjust", "MiG-28 A", **DRAWN, value="destroyed", by=1, turn=2)
    assert [score.reason for score in play.table.scores.values()] == ["F-14 A downed MiG-28 A"]
    assert not play.offered("fire", "MiG-28 A")


def test_a_program_that_gives_no_facts_credits_the_last_hit_by_name():
    play = cowboys()
    play.fire("F-14 B", "MiG-28 A", damage=LOSE_2)
    play.do("adjust", "MiG-28 A", what="status", value="destroyed")
    assert "downed by F-14 B" in play.log()
    assert play.table.vp(US) == 6


def test_the_form_says_what_will_change():
    play = cowboys()
    form = play.form("adjust", "MiG-28 A", **DRAWN, value="destroyed", by=1)
    assert "+6 VP for the American side: F-14 A downed MiG-28 A." in form.effects()


def test_an_answer_that_a_tap_further_up_has_outdated_is_asked_again():
    play = cowboys()
    play.kill("F-14 B", "MiG-28 B")
    play.next()
    play.kill("F-14 B", "MiG-28 C")
    choices = {**DRAWN, "value": "destroyed", "by": 1, "turn": 2, "before": play["MiG-28 B"].number, "preview": 1}
    assert play.form("adjust", "MiG-28 A", **choices).still_to_choose == ["When in that turn"]


def leaver_over_the_carrier():
    play = cowboys()
    play.fire("MiG-28 A", "A-6 A", damage=LOSE_2)
    play.do("leave", "A-6 A", edge="far")
    play.next()
    play.do("end")
    assert (play.table.vp(US), play.table.vp(USSR)) == (6, 0)
    return play


@pytest.mark.parametrize(("status", "becomes"), [("landed", "landed"), ("flying", "left"), ("left", "left")])
def test_a_splash_taken_back_keeps_its_exit_vp(status, becomes):
    play = leaver_over_the_carrier()
    play.do("land", "A-6 A", {"landing": 2, "rescue": 2})
    play.do("adjust", "A-6 A", **DRAWN, value=status)
    plane = play["A-6 A"]
    assert (plane.status, plane.fate, plane.count("fuel"), play.table.vp(US)) == (becomes, "damaged", 1, 6)


def test_a_safe_landing_adjusted_to_destroyed_is_a_splash_and_scores_nothing():
    play = leaver_over_the_carrier()
    play.land_all()
    play.do("adjust", "A-6 A", what="status", value="destroyed", pilot="ejected")
    assert (play.table.vp(US), play.table.vp(USSR)) == (6, 0)
    assert play.table.rulebook.fate_words(play.table, play["A-6 A"]) == "rescued from the sea"


def test_an_exit_asks_for_its_edge_and_its_bonuses_follow_every_change():
    play = cowboys()
    play.fire("MiG-28 A", "A-6 A", damage=LOSE_2)
    assert asked(play, "A-6 A", what="status", value="left") == ["By which edge"]
    seen = []
    for change in (
        {"what": "status", "value": "left", "edge": "far"},
        {"what": "top_end", "value": 5},
        {"what": "status", "value": "left", "edge": "home"},
        {"what": "status", "value": "left", "edge": "far"},
        {"what": "status", "value": "destroyed", "by": play["MiG-28 A"].number},
    ):
        play.do("adjust", "A-6 A", **change)
        seen.append((play.table.vp(US), play.table.vp(USSR)))
    assert seen == [(6, 0), (4, 0), (0, 0), (4, 0), (0, 2)]
    check_log_adds_up(play)


def test_a_wreck_given_its_top_end_flies_again_with_the_right_fuel_and_the_log_says_so():
    play = cowboys()
    play.fire("MiG-28 A", "F-14 A", damage=3)
    play.fire("MiG-28 B", "F-14 A", damage=3)
    play.next(3)
    play.do("adjust", "F-14 A", what="top_end", value=2)
    plane = play["F-14 A"]
    assert (plane.status, plane.fate, plane.count("fuel"), play.table.vp(USSR)) == ("flying", "damaged", 4, 0)
    assert "-6 VP for the Soviet side: “MiG-28 B downed F-14 A” is taken back." in play.log()


def test_no_r_turns_and_fuel_past_its_limit_can_be_entered():
    play = cowboys()
    play.do("adjust", "F-14 A", what="add no-r")
    play.do("adjust", "F-14 A", what="fuel", value=23)
    flags = [words for words, _ in play.ruleset.card(play.table, play["F-14 A"])["flags"]]
    assert (flags, play["F-14 A"].fate) == (["No R turns", "3 over Combat Fuel"], "damaged")


def test_bombs_and_fuel_forgotten_at_set_up_can_be_added():
    play, meant = memory_duel("battletech"), memory_duel("battletech", bombs=True, fuel=10)
    for each in (play, meant):
        each.do("drop-decoys", "Blue", decoys="chaff")
        each.next(2)
    play.do("adjust", "Blue", what="set-up", bombs=1, fuel=10)
    assert (play["Blue"].tracks, play["Blue"].options) == (meant["Blue"].tracks, meant["Blue"].options)
    with pytest.raises(Refusal, match="Change one of the choices first"):
        play.do("adjust", "Blue", what="set-up")


def test_a_renamed_plane_has_one_name_in_the_debrief_and_no_namesake():
    play = cowboys()
    play.kill("F-14 A", "MiG-28 A")
    play.do("names", "F-14 A", name="Vixen")
    play.do("names", "MiG-28 A", name="Bear")
    assert [score.reason for score in play.table.scores.values()] == ["Vixen downed Bear"]
    with pytest.raises(Refusal, match="already a Vixen"):
        play.do("names", "F-14 B", name="vixen")


def test_a_correction_after_the_end_changes_the_winner_unless_the_result_was_agreed():
    judged, agreed = cowboys(), cowboys()
    for play, result in ((judged, "by-the-rules"), (agreed, USSR)):
        play.kill("MiG-28 B", "A-6 A")
        play.do("end", result=result)
        play.land_all()
        assert play.table.winner == USSR
        play.do("adjust", "MiG-28 A", what="status", value="destroyed", by=1)
    assert (judged.result, agreed.table.winner) == ((US, "Ahead on points, 6 VP to 2."), USSR)
    judged.do("adjust-score", side=USSR, vp=4)
    assert judged.result == ("", "Level on 6 VP*.")


def test_a_stored_score_and_vp_added_by_hand_stand_until_their_own_fact_is_corrected():
    play = cowboys()
    play.kill("F-14 A", "MiG-28 A")
    play.do("adjust-score", side=US, vp=5)
    # As release 0.1.0 stored a kill, with its facts in the score alone, and a figure that today's rules would not give.
    key = kill_key(play["MiG-28 A"])
    table = play.table.update(play["MiG-28 A"], details={})
    play.table = replace(table, scores={**table.scores, key: table.scores[key]._replace(vp=7)})

    play.fire("F-14 B", "MiG-28 B", damage=ENGINE)
    play.do("adjust", "F-14 A", what="chaff", value=1)
    play.do("names", "F-14 A", name="Vixen")
    assert play.table.vp(US) == 7 + 5 + 9
    play.do("adjust", "MiG-28 A", what="loss")
    assert (play.table.vp(US), play.table.scores[key].reason) == (6 + 5 + 9, "Vixen downed MiG-28 A")


@pytest.mark.django_db
def test_a_correction_is_stored_and_undoes_exactly():
    play = cowboys("bailing", "battletech", kind=Sortie)
    play.kill("F-14 B", "MiG-28 B")
    play.next()
    for plane, change in (
        ("MiG-28 A", {"what": "status", "value": "destroyed", "by": 1, "turn": 1, "before": 8}),
        ("F-14 A", {"what": "set-up", "bombs": 1}),
    ):
        before = play.rows()
        play.do("adjust", plane, **change)
        after = play.rows()
        play.undo()
        assert play.rows() == before
        play.redo()
        assert play.rows() == after
    assert [score.vp for score in play.table.scores.values()] == [9, 6]
    assert (play["F-14 A"].count("bombs"), "ir" in play["F-14 A"].tracks) == (6, False)


@pytest.mark.parametrize("status", ["destroyed", "left"])
def test_a_plane_that_is_brought_back_after_the_reveal_flies_its_plot_once(status):
    play = memory_duel("elevation", phones=1)
    for plane in play.table.planes:
        play.do("plot", plane.number, code="5-3", climb=1, level=plane.count("level") or 3)
    play.do("adjust", "Pink", what="status", value=status)
    play.do("next")
    play.do("adjust", "Pink", what="status", value="flying")
    assert (play["Pink"].count("speed"), play["Pink"].count("level")) == (4, 4)
    play.do("adjust", "Pink", what="speed", value=2)
    assert play["Pink"].count("speed") == 2
