import pytest

from companion.rules.dice import RollNeeded
from companion.rules.refusals import Forbidden, Refusal
from tests.rules.topgun.sorties import ENGINE, EXPLODES, LOSE_2, MemorySortie, memory_duel


def needs(play, firer, target, weapon="gun", hex=10, **more):
    with pytest.raises(RollNeeded) as asked:
        play.do("fire", firer, target=target, weapon=weapon, hex=hex, angle=0, **more)
    return asked.value.ask.quote.needs


def test_flight_school_hits_on_6_and_a_5_costs_two_top_end():
    play = MemorySortie("mission-1")
    play.fire("F-14", "MiG-28", hit=5, damage=5)
    play.fire("MiG-28", "F-14", hit=6, damage=5)
    assert [plane.count("top_end") for plane in play.table.planes] == [4, 6]
    with pytest.raises(Forbidden, match="Top End 4"):
        play.do("plot", "F-14", code="5-5")


def test_a_plane_fires_once_a_turn():
    play = memory_duel()
    play.fire("Blue", "Red")
    assert not play.offered("fire", "Blue")


def test_top_gun_school_carries_two_missiles_and_a_third_must_be_forced():
    play = memory_duel(mission="free-top-gun-school")
    for _ in range(2):
        play.fire("Blue", "Red", "missile", hit=2)
        play.next()
    with pytest.raises(Forbidden, match="None left"):
        play.fire("Blue", "Red", "missile")
    play.fire("Blue", "Red", "missile", hit=2, force=True)
    assert play["Blue"].count("missile") == 0
    assert "Overruled: Missile: None left." in play.log()


def test_an_impossible_shot_is_refused_before_a_missile_is_spent():
    play = memory_duel()
    with pytest.raises(Forbidden, match="needs 15"):
        play.fire("Blue", "Red", "ir", hex=10, angle=5)
    assert play["Blue"].count("ir") == 2


def test_a_tapped_hex_reads_the_arc_and_a_stand_in_is_marked_in_the_log():
    play = memory_duel()
    assert needs(play, "Blue", "Red", "gun", "0_4") == 10
    missile = play.form("fire", "Blue", target=play["Red"].number, weapon="ir", hex="0_4", angle=0)
    assert missile.is_valid()
    assert missile.odds()[""].needs == 2
    play.fire("Blue", "Red", hex="0_2")
    assert "needs 7†" in play.log()


def test_with_the_printed_charts_only_plain_numbers_are_offered():
    play = memory_duel("printed_charts")
    assert [choice.value for choice in play.form("fire", "Blue").fields["hex"].choices] == list(map(str, range(2, 13)))
    drawn = [choice.value for choice in play.form("plot", "Blue").fields["code"].choices if choice.art["picture"]]
    assert drawn == ["3-2", "5-1", "5-2", "5-3", "5-4", "5-5", "5-6", "6-5", "6-6"]


def test_gun_tracking_runs_for_each_target_firing_or_not():
    play = memory_duel()
    play.fire("Blue", "Red")
    play.next()
    play.do("track", "Blue", target="Pink")
    assert [needs(play, "Blue", target) for target in ("Red", "Pink")] == [5, 10]
    play.next()
    assert [needs(play, "Blue", target) for target in ("Red", "Pink")] == [3, 5]
    play.do("still-in-arc", "Blue", kind="tracking", target="Red", kept=False)
    assert needs(play, "Blue", "Red") == 10


def test_each_turn_asks_only_about_live_locks_and_tracking():
    play = memory_duel()
    play.do("lock", "Blue", target="Red")
    assert play.prompts() == ""
    play.next()
    assert play.prompts().count("still in your") == 1
    play.do("still-in-arc", "Blue", kind="lock", target="Red")
    assert play.prompts() == ""


def test_an_rg_missile_needs_a_lock_from_an_earlier_turn_and_the_lock_survives_it():
    play = memory_duel()
    with pytest.raises(Forbidden, match="Needs a lock-on"):
        play.fire("Blue", "Red", "rg")
    play.do("lock", "Blue", target="Red")
    for weapon in ("rg", "ir"):
        with pytest.raises(Forbidden, match="turn of a new lock"):
            play.fire("Blue", "Red", weapon)
    play.fire("Blue", "Pink", "gun")
    play.next()
    assert needs(play, "Blue", "Red", "rg", 9) == 5
    play.fire("Blue", "Red", "rg", hit=2)
    assert play["Blue"].marker("lock", 2)
    with pytest.raises(Forbidden, match="in which a missile is fired"):
        play.do("lock", "Blue", target="Pink")


@pytest.mark.parametrize(("type", "held"), [("f-14", [2, 3]), ("f-18", [3])])
def test_only_the_f_14_holds_two_locks(type, held):
    play = memory_duel(blue=type)
    play.do("lock", "Blue", target="Red")
    play.do("lock", "Blue", target="Pink")
    assert [lock.target for lock in play["Blue"].marked("lock")] == held


def test_a_plot_of_rating_6_fills_in_the_afterburner():
    play = memory_duel()
    play.do("plot", "Red", code="5-6")
    play.do("plot", "Pink", code="6-6")
    assert [needs(play, "Blue", target, "ir") for target in ("Red", "Pink")] == [9, 10]


def test_a_decoy_is_spent_once_and_covers_every_matching_missile_that_turn():
    play = memory_duel()
    play.fire("Red", "Blue", "ir", hit=8, decoys="flares")
    assert "needs 9, rolls 8. Miss" in play.log()
    assert needs(play, "Pink", "Blue", "ir", 7) == 9
    assert play["Blue"].count("flares") == 2
    play.next()
    assert needs(play, "Pink", "Blue", "ir", 7) == 7


def test_decoys_are_spent_even_if_nothing_is_fired_and_chaff_does_not_fool_ir():
    play = memory_duel()
    play.do("drop-decoys", "Blue", decoys="chaff")
    assert (play["Blue"].count("chaff"), needs(play, "Red", "Blue", "ir", 7)) == (2, 7)


def test_a_gun_5_takes_r_turns_first_and_two_top_end_after():
    play = memory_duel()
    play.fire("Red", "Blue", damage=5)
    assert (play["Blue"].count("top_end"), bool(play["Blue"].marker("no-r"))) == (5, True)
    play.fire("Pink", "Blue", damage=9)
    assert play["Blue"].count("top_end") == 3


def test_by_house_rule_the_victim_chooses_and_the_turn_waits():
    play = memory_duel("victim_chooses")
    play.fire("Red", "Blue", damage=5)
    with pytest.raises(Refusal, match="must choose"):
        play.next()
    play.do("choose-damage", "Blue", lose_r=False)
    assert (play["Blue"].count("top_end"), play["Blue"].marker("no-r")) == (4, None)


def test_a_plane_destroyed_this_turn_keeps_its_shot_and_its_lock():
    play = memory_duel()
    play.do("lock", "Red", target="Blue")
    play.next()
    play.kill("Blue", "Red")
    play.fire("Red", "Blue", "rg", damage=LOSE_2)
    assert play["Blue"].count("top_end") == 4
    play.next()
    assert not play.offered("fire", "Red")


def test_a_kill_is_credited_once_to_the_finishing_shot():
    play = memory_duel("skill")
    play.do("adjust", "Blue", what="top_end", value=2)
    play.fire("Red", "Blue", damage=LOSE_2)
    play.fire("Pink", "Blue", "ir", damage=EXPLODES)
    assert [(score.plane, score.kills, score.skill_points) for score in play.table.scores.values()] == [(2, 1, 3)]
    assert play["Pink"].count("ir") == 1


def test_elevation_is_filled_in_from_the_plots():
    play = memory_duel("elevation")
    play.do("plot", "Blue", code="5-3", climb=1)
    play.do("plot", "Red", code="5-3", climb=1)
    play.do("plot", "Pink", code="5-3", climb=-1)
    assert needs(play, "Blue", "Red") == 11
    with pytest.raises(Forbidden, match="out of the arc"):
        play.fire("Blue", "Pink")
    with pytest.raises(Forbidden, match="too many levels"):
        play.do("lock", "Blue", target="Pink")


def test_terrain_blocks_fire_and_destroys_what_flies_into_it():
    play = memory_duel("terrain")
    with pytest.raises(Forbidden, match="Terrain blocks"):
        play.fire("Blue", "Red", blocked=True)
    play.do("terrain", "Red")
    assert play["Red"].destroyed
    assert not play.offered("fire", "Red")


@pytest.mark.parametrize(
    ("weapon", "damage", "roll", "fate"),
    [
        ("ir", EXPLODES, 8, "ejected"),
        ("ir", EXPLODES, 7, "killed"),
        ("gun", ENGINE, None, "killed"),
        ("gun", 12, None, "killed"),
    ],
)
def test_only_some_wrecks_allow_one_try_at_ejecting_on_8(weapon, damage, roll, fate):
    play = memory_duel("bailing")
    play.fire("Blue", "Red", weapon, damage=damage)
    if roll:
        play.do("eject", "Red", {"eject": roll})
    assert (play["Red"].fate, play.offered("eject", "Red")) == (fate, False)


def test_a_damaged_plane_abandoned_counts_for_whoever_last_hit_it():
    play = memory_duel("bailing")
    assert not play.offered("eject", "Blue")
    play.fire("Red", "Blue", damage=LOSE_2)
    play.fire("Pink", "Blue", damage=6)
    play.do("eject", "Blue", {"eject": 4})
    assert (play["Blue"].fate, play.table.scores["kill 1"].plane) == ("ejected", 3)


def test_battletech_hits_bombs_and_shots():
    play = memory_duel("battletech", bombs=True)
    assert (play["Blue"].count("bombs"), play["Blue"].count("ir")) == (6, 0)
    play.do("aerospace", "Blue", weapon="bombs")
    play.do("aerospace", "Red", {"to-hit": 7}, weapon="ir", hex=7, angle=0)
    play.do("aerotech-hit", "Red", {"damage": 7}, weapon="flamer")
    play.do("aerotech-hit", "Pink", {"damage": 7}, weapon="other")
    assert all(words in play.log() for words in ("Attack Strength 10", "Hit for 8 points"))
    assert (play["Blue"].count("bombs"), play["Red"].flying, play["Pink"].destroyed) == (5, True, True)


def test_among_aerospace_fighters_nobody_plots_ahead():
    play = memory_duel("battletech", phones=1)
    play.do("plot", "Blue", code="3-2")
    assert "Blue flies 3-2" in play.log(2)


def test_adjusting_top_end_to_0_downs_a_plane_and_bringing_it_back_withdraws_the_kill():
    play = memory_duel()
    play.fire("Blue", "Red", damage=LOSE_2)
    play.do("adjust", "Red", what="top_end", value=0)
    assert (play["Red"].destroyed, list(play.table.scores)) == (True, ["kill 2"])
    play.do("adjust", "Red", what="status", value="flying")
    assert (play["Red"].flying, play["Red"].count("top_end"), play.table.scores) == (True, 1, {})


def test_a_firer_that_climbs_is_shown_climbing_and_asked_for_an_unplotted_targets_level():
    play = memory_duel("elevation")
    play.do("plot", "Blue", code="5-4", climb=1)
    form = play.form("fire", "Blue", target=play["Red"].number)
    assert form.fields["pitch"].initial == "climb"
    assert "Target's level against yours" in form.still_to_choose


def test_an_afterburner_told_for_one_shot_is_kept_for_the_next():
    play = memory_duel()
    play.fire("Red", "Blue", "ir", hit=2, afterburner=1)
    assert play.form("fire", "Pink", target=play["Blue"].number, weapon="ir").fields["afterburner"].initial
