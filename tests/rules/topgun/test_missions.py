import pytest

from companion.rules.refusals import Forbidden, Refusal
from tests.rules.topgun.sorties import LOSE_2, MemorySortie, memory_duel

US, USSR, DRAW = "american", "soviet", ""


@pytest.mark.parametrize(
    ("mission", "downed", "winner", "words"),
    [
        (1, [2], US, "First"),
        (1, [1], USSR, "First"),
        (1, [1, 2], DRAW, "Neither"),
        (2, [3, 4], US, "without loss"),
        (2, [3, 1, 2], USSR, "marginal"),
        (3, [3, 4], US, "survive"),
        (3, [1], USSR, "no MiG lost"),
        (3, [3, 1, 4, 5], DRAW, "Neither"),
        (4, [3, 4], US, "without loss"),
        (4, [1, 2], USSR, "without loss"),
        (4, [4, 1, 2], DRAW, "moral victory"),
        (6, [4, 5, 6, 1], US, "Three MiGs"),
        (6, [4, 5, 1, 2], USSR, "Two F-14s"),
        (6, [4, 5, 6, 1, 2], DRAW, "Neither"),
        (7, [1], USSR, "A Tomcat is down"),
        (7, [3, 4], US, "back on deck"),
    ],
)
def test_victory(mission, downed, winner, words):
    play = MemorySortie(f"mission-{mission}")
    if mission == 6:
        play.fire(7, 1, hit=2)
    for plane in downed:
        play.do("adjust", plane, what="status", value="destroyed")
    assert not play.table.over
    play.next()
    if mission == 6 and winner != USSR:
        assert ("unless they lose a second" if winner else "Neither side can win") in play.prompts()
        play.do("end")
    play.land_all()
    assert (play.result[0], words in play.result[1]) == (winner, True)


def test_the_last_side_on_the_map_wins_a_free_game():
    play = memory_duel(mission="free-flight-school")
    play.kill("Blue", "Red")
    play.do("leave", "Pink")
    play.next()
    assert play.result == (US, "The last side on the map.")


def test_named_pilots_have_their_printed_skill_and_speed():
    skills = {4: [4, 4, 4, 5], 5: [4, 4, 2, 2, 4], 6: [4, 4, 4, 1, 1, 1, 1, 3], 7: [4, 4, 1, 1]}
    for mission, printed in skills.items():
        assert [plane.count("skill") for plane in MemorySortie(f"mission-{mission}", "skill").table.planes] == printed
    assert [MemorySortie(f"mission-{mission}")[1].count("speed") for mission in (5, 7)] == [5, 4]
    assert MemorySortie("mission-4")["Viper"].count("skill") == 0


@pytest.mark.parametrize("mission", ["mission-5", "mission-6", "mission-7"])
def test_the_tomcats_hold_fire_until_fired_on(mission):
    play = MemorySortie(mission)
    with pytest.raises(Forbidden, match="until they are fired on"):
        play.fire(1, 4)
    play.fire(4, 2, hit=2)
    play.fire(1, 4, damage=LOSE_2)
    assert play[4].fate == "damaged"


def test_a_hidden_plane_cannot_be_attacked_and_the_fight_waits_for_it():
    play = MemorySortie("mission-5")
    assert [choice.value for choice in play.form("fire", "Maverick").fields["target"].choices] == [3, 4]
    for mig in (3, 4):
        play.do("leave", mig)
    play.next()
    assert (play.table.turn, play.offered("fire", 5)) == (2, False)
    play.do("appear", 5)
    assert play.offered("fire", 5)


def test_mission_5_is_won_by_three_turn_locks_counting_the_declaring_turn():
    play = MemorySortie("mission-5")
    play.do("appear", 5)
    locks = (("Maverick", 3), ("Maverick", 4), ("Cougar", 5))
    for tomcat, mig in locks:
        play.do("lock", tomcat, target=mig)
    for _ in range(2):
        assert not play[3].marker("driven-off")
        play.next()
        with pytest.raises(Refusal, match="whether its lock holds"):
            play.next()
        for tomcat, mig in locks:
            play.do("still-in-arc", tomcat, kind="lock", target=mig)
    assert "leave at top speed" in play.prompts()
    play.next()
    play.land_all()
    assert play.result == (US, "All three MiGs were driven off.")


def test_alert_5_arrives_two_turns_after_the_first_mig_fires():
    play = MemorySortie("mission-6")
    play.next(3)
    play.fire(4, "Iceman", hit=2)
    assert "in turn 6" in play.prompts()
    play.next()
    assert not play["Maverick"].flying
    play.next()
    assert play["Maverick"].flying


def test_mission_6s_migs_disengage_after_three_losses():
    play = MemorySortie("mission-6")
    play.fire(7, "Iceman", hit=2)
    play.kill("Iceman", 4, 5, 6)
    assert "MiG-28 D. 3 MiGs are down: disengage." in play.prompts()


@pytest.mark.parametrize(("turns", "winner"), [(4, DRAW), (5, USSR)])
def test_the_libyans_must_stay_four_whole_turns_after_firing(turns, winner):
    play = MemorySortie("mission-7")
    for fitter in (3, 4):
        play.fire(fitter, 1, hit=2)
    assert "from turn 6" in play.prompts()
    play.next(turns)
    for fitter in (3, 4):
        play.do("leave", fitter)
    play.next()
    play.land_all()
    assert play.result[0] == winner


def test_mission_7_is_not_won_until_both_tomcats_land():
    play = MemorySortie("mission-7")
    play.fire(3, 1, hit=2)
    play.kill(1, 3, 4)
    play.next()
    play.do("land", 1, {"landing": 2, "rescue": 8})
    play.land_all()
    assert play.result[0] == DRAW


def test_both_f_14s_down_in_cowboys_1_is_21_vp_whichever_falls_first():
    play = MemorySortie("cowboys-1")
    play.kill("MiG-28 A", "F-14 B", "A-6 D", "F-14 A")
    assert [score.vp for score in play.table.scores.values()] == [6, 2, 15]


@pytest.mark.parametrize(("switches", "vp"), [((), 0), (("any_loss",), 6)])
def test_a_crash_scores_only_by_house_rule_and_then_for_the_side(switches, vp):
    play = MemorySortie("cowboys-1", "terrain", *switches)
    play.fire("F-14 A", "MiG-28 A", damage=LOSE_2)
    play.do("terrain", "MiG-28 A")
    assert play.table.vp(US) == vp
    assert not any(score.plane or score.kills for score in play.table.scores.values())


@pytest.mark.parametrize(("switches", "vp"), [((), 6), (("higher_bonus",), 4)])
def test_exit_bonuses_add_for_a_damaged_a_6(switches, vp):
    play = MemorySortie("cowboys-1", "skill", *switches)
    play.fire("MiG-28 A", "A-6 A", damage=LOSE_2)
    play.do("leave", "A-6 A", edge="far")
    play.do("leave", "A-6 B", edge="home")
    assert play.table.vp(US) == vp
    assert sum(score.skill_points for score in play.table.scores.values()) == 1


def test_cowboys_3_pays_for_foxbats_through_and_damaged_soviets_out():
    play = MemorySortie("cowboys-3")
    play.fire("F-14 A", "MiG-28 A", damage=LOSE_2)
    play.do("leave", "MiG-25 A", edge="far")
    play.do("leave", "MiG-28 A", edge="home")
    assert play.table.vp(USSR) == 9


@pytest.mark.parametrize(
    ("mission", "killer", "hurt", "victims", "edge"),
    [
        (1, "F-14 A", "MiG-28 D", ["MiG-28 A", "MiG-28 B", "MiG-28 C"], "the far edge"),
        (2, "MiG-28 A", "F-14 D", ["F-18 A", "F-18 B", "F-18 C", "F-18 D"], "the far edge"),
        (2, "F-14 A", "MiG-28 D", ["MiG-23 A", "MiG-23 B", "MiG-23 C", "MiG-23 D"], "the far edge"),
        (3, "F-14 A", "MiG-28 D", ["MiG-25 A", "MiG-25 B"], "its own starting edge"),
        (3, "F-14 A", "MiG-28 D", ["MiG-25 A", "MiG-28 A", "MiG-28 B", "MiG-28 C"], "its own starting edge"),
        (4, "F-14 A", "MiG-23 D", [f"MiG-28 {letter}" for letter in "ABCDEF"], "its own starting edge"),
    ],
)
def test_damaged_planes_go_once_acceptable_losses_are_exceeded(mission, killer, hurt, victims, edge):
    play = MemorySortie(f"cowboys-{mission}")
    play.fire(killer, hurt, damage=LOSE_2)
    play.kill(killer, *victims[:-1])
    assert "Acceptable Losses" not in play.prompts()
    play.kill(killer, victims[-1])
    assert play.prompts().count("Acceptable Losses") == 1
    assert f"{hurt}. Past Acceptable Losses: leave by {edge}." in play.prompts()
    with pytest.raises(Forbidden, match="may leave only by"):
        play.do("leave", hurt, edge="flank")


def test_cowboys_1_goes_on_while_intruders_can_still_score():
    play = MemorySortie("cowboys-1")
    play.kill("F-14 A", *(f"MiG-28 {letter}" for letter in "ABCD"))
    play.next()
    assert "The enemy is gone" in play.prompts()
    for letter in "ABCD":
        play.do("leave", f"A-6 {letter}")
    play.next()
    play.land_all()
    assert play.result == (US, "Ahead on points, 71 VP to 0.")


def test_hidden_hornets_burn_fuel():
    play = MemorySortie("cowboys-3")
    play.next(2)
    assert (play["F-18 A"].hidden, play["F-18 A"].count("fuel")) == (True, 3)


@pytest.mark.parametrize(("mission", "levels"), [(1, (1, 0)), (3, (1, 1)), (4, (2, 0))])
def test_players_pilots_have_the_missions_floor_and_wingmen_its_level(mission, levels):
    play = MemorySortie(f"cowboys-{mission}", "skill")
    assert (play["F-14 A"].count("skill"), play["F-14 B"].count("skill")) == levels


def test_the_players_may_agree_another_result():
    play = memory_duel()
    play.do("end", result=USSR)
    play.land_all()
    assert play.result == (USSR, "The players agreed the result.")


def test_a_ladder_closes_up_when_a_kill_is_adjusted_away():
    play = MemorySortie("cowboys-1")
    play.kill("F-14 A", "MiG-28 A", "MiG-28 B")
    play.do("adjust", "MiG-28 A", what="status", value="flying")
    assert play.table.vp(US) == 6
    play.kill("F-14 B", "MiG-28 A")
    assert play.table.vp(US) == 15


def test_a_plane_adjusted_back_on_to_the_map_gives_up_its_exit():
    play = MemorySortie("cowboys-1")
    play.do("leave", "A-6 A")
    play.do("adjust", "A-6 A", what="status", value="flying")
    assert (play.table.vp(US), play["A-6 A"].markers) == (0, {})


def test_vp_and_rolls_that_rest_on_a_stand_in_are_marked():
    play = MemorySortie("cowboys-2")
    play.kill("MiG-28 A", "F-18 A")
    assert play.ruleset.standing(play.table, USSR) == "4 VP†"
    night = MemorySortie("mission-5")
    night.do("end")
    assert "Maverick needs 8+† to land." in night.prompts()


def test_mission_7_is_not_won_by_a_crash_or_by_skipping_the_landings():
    play = MemorySortie("mission-7", "terrain")
    play.do("terrain", 1)
    play.next()
    assert play.table.turn == 2
    skipped = MemorySortie("mission-7")
    skipped.fire(3, 1, hit=2)
    skipped.kill(1, 3, 4)
    skipped.next()
    skipped.do("end")
    assert skipped.result[0] == DRAW


def test_mission_7_asks_whom_each_libyan_is_tailing():
    play = MemorySortie("mission-7")
    play.do("tail", 3, target=1)
    assert [f"SU-22 {letter} starts on" in play.prompts() for letter in "AB"] == [False, True]
