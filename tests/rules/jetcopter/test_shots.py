import pytest

from companion.play.perform import Invalid, NotAllowed
from companion.rules.dice import RollNeeded
from companion.rules.missions import Entry
from companion.rules.refusals import Forbidden
from tests.cast import look_up
from tests.rules.jetcopter.hangar import critical, duel, flags, shoot

CAR = {"target": "Crow", "distance": 5, "face": "side"}


def test_set_up_choices_reach_the_sheet_and_are_marked_as_the_players_own():
    crow = duel(crow={"armour_floor": 6, "weapon_3": "missiles", "altitude": "ground", "speed": 0})["Crow"]
    assert (crow.count("armour floor"), crow.tracks["armour floor"].source) == (6, "club")
    assert (crow.count("armour roof"), crow.tracks["armour roof"].source) == (3, "stand-in")
    assert (crow.count("shots 1"), crow.count("shots 3"), crow.status) == (12, 6, "landed")


def test_a_hit_takes_the_roll_plus_damage_less_that_faces_armour():
    play = duel(crow={"armour_rear": 1})
    shoot(play, damage=5, face="rear")
    shoot(play, damage=1)
    assert (play["Crow"].count("points"), play["Crow"].fate, play["Hawk"].count("shots 1")) == (25, "damaged", 10)


def test_a_natural_1_misses_and_still_spends_the_shot():
    play = duel()
    shoot(play, hit=1, distance=1)
    assert (play["Crow"].count("points"), play["Hawk"].count("shots 1")) == (30, 11)


def test_falling_from_30_to_17_passes_two_thresholds():
    play = duel({"weapon_1": "missiles"}, {"armour_front": 0})
    shoot(play, damage=5)
    assert play["Crow"].count("points") == 17
    assert flags(play) == ["Top speed −20‡ mph", "Acceleration −6‡ mph", "Handling −2‡"]


def test_a_natural_6_is_a_critical_even_through_armour():
    play = duel(crow={"armour_front": 11})
    shoot(play, damage=6)
    shoot(play, damage=6)
    assert "Crow has taken 2 criticals" in play.prompts()
    critical(play, "none")
    assert "Crow has taken a critical" in play.prompts()


@pytest.mark.django_db
def test_a_cars_shot_is_quoted_as_the_lookup_quotes_it():
    play = duel(crow={"altitude": "medium"})
    with pytest.raises(RollNeeded) as needed:
        play.do("car-fire", weapon="chain-gun", **CAR)
    lookup = look_up("jetcopter", "to-hit", mount="swivel", altitude="medium", distance=5, side=1, accuracy=3)
    assert needed.value.ask.quote.as_json() == lookup


def test_a_fixed_gun_cannot_reach_low_unless_the_players_force_it():
    play = duel()
    with pytest.raises(Forbidden, match="cannot aim above NOE"):
        play.do("car-fire", mount="fixed", **CAR)
    play.do("car-fire", rolls={"to-hit": 6, "damage": 4}, force=True, mount="fixed", **CAR)
    assert play["Crow"].count("points") == 28
    assert "Overruled" in play.log()


@pytest.mark.parametrize(
    ("hawk", "roll", "face"), [("noe", 1, "floor"), ("high", 3, "roof"), ("noe", 2, "rear"), ("high", 6, "rear")]
)
def test_with_two_faces_in_view_a_die_decides(hawk, roll, face):
    play = duel({"altitude": hawk})
    shoot(play, face="rear", two_faces=True, face_roll=roll)
    assert f"on the {face}:" in play.log()


@pytest.mark.parametrize(("size", "roll", "needs"), [("large", 2, 4), ("large", 1, 5), ("small", 2, 5)])
def test_the_side_bonus_needs_a_broad_side_and_the_die_to_agree(size, roll, needs):
    play = duel({"altitude": "noe"}, size=size)
    shoot(play, face="side", distance=6, two_faces=True, face_roll=roll)
    assert f"needs {needs}‡," in play.log()


def test_a_shot_at_a_car_gives_the_damage_for_its_paper_sheet():
    play = duel()
    shoot(play, damage=6, target=0, face="side", armour=4, second_armour=2, two_faces=True, face_roll=1)
    assert "on the roof: mark 5 off its own sheet, and a critical" in play.log()
    with pytest.raises(Invalid, match="Face in view must be one of"):
        shoot(play, target=0, face="floor", armour=3)


def test_a_weapon_must_be_loaded_whole_and_in_range():
    play = duel({"weapon_1": "light-mg", "weapon_2": "laser"})
    with pytest.raises(Forbidden, match="reaches only 8"):
        shoot(play, distance=9)
    play.do("adjust", "Hawk", what="shots 1", value=0)
    with pytest.raises(Forbidden, match="No shots left"):
        shoot(play, weapon=1)
    shoot(play)
    assert "fires its combat laser" in play.log()
    play.do("note", "Hawk", switches=["weapon 2 lost"])
    with pytest.raises(Forbidden, match="is lost"):
        shoot(play, weapon=2)


def test_a_shot_at_cargo_harms_only_the_cargo_and_a_wrecked_car_scores():
    play = duel({"weapon_1": "missiles"}, {"cargo": "bike"})
    shoot(play, hit=4, face="cargo", distance=4)
    shoot(play, hit=5, damage=2, face="cargo", distance=4)
    assert (play["Crow"].count("points"), play["Crow"].count("cargo")) == (30, 1)
    shoot(play, face="cargo")
    assert play.table.vp("ops") == 1
    play.do("adjust", "Crow", what="cargo", value=3)
    assert play.table.vp("ops") == 0


def test_a_jetcopter_with_no_points_is_destroyed_and_owes_no_critical():
    play = duel(size="large")
    play.do("adjust", "Crow", what="points", value=3)
    shoot(play, damage=6)
    (score,) = play.table.scores.values()
    assert (play["Crow"].status, play["Crow"].fate) == ("destroyed", "killed")
    assert (score.side, score.plane, score.vp, score.kills, score.source) == ("ops", 1, 3, 1, "stand-in")
    assert "critical" not in play.prompts()
    assert not play.table.over
    play.do("finish")
    assert play.table.winner == "ops"


def test_adjust_destroys_and_brings_back_with_the_score():
    play = duel()
    play.do("adjust", "Crow", what="points", value=0)
    assert (play["Crow"].status, play.table.vp("ops")) == ("destroyed", 2)
    play.do("adjust", "Crow", what="status", value="flying")
    assert (play["Crow"].count("points"), play["Crow"].fate, play.table.vp("ops")) == (1, "damaged", 0)


def test_among_three_sides_a_loss_scores_only_for_whoever_last_hurt_it():
    play = duel(extra=[Entry("nomads", "small", "Kite")])
    play.do("adjust", "Kite", what="status", value="destroyed")
    assert not play.table.scores
    play.do("car-fire", rolls={"to-hit": 6, "damage": 5}, side="nomads", **CAR)
    play.do("adjust", "Crow", what="status", value="destroyed")
    assert [(s.side, s.plane, s.vp, s.kills) for s in play.table.scores.values()] == [("nomads", 0, 2, 0)]


def test_each_wrecked_car_scores_and_the_players_may_name_the_winner():
    play = duel()
    play.do("car-wrecked", side="ops", by=1)
    play.do("car-wrecked", side="ops")
    assert play.table.vp("ops") == 2
    play.do("end", result="outlaws")
    assert play.table.winner == "outlaws"


def test_on_own_phones_nobody_waits_and_the_victim_names_its_critical():
    play = duel(phones=1)
    shoot(play, damage=6)
    assert "Over to Outlaws" in play.prompts(1)
    with pytest.raises(NotAllowed):
        critical(play, "none", seat=1)
    play.do("next", seat=2)
    critical(play, "none")
    assert play.table.turn == 2
    assert "critical" not in play.prompts(2)


def test_a_seat_credits_only_its_own_sides_cars_with_a_shot_at_another():
    play = duel(phones=1, extra=[Entry("nomads", "small", "Kite")])
    play.do("car-fire", rolls={"to-hit": 6, "damage": 5}, seat=3, side="ops", **CAR)
    assert play["Crow"].marker("last hit").text == "nomads"


def test_the_first_tap_after_leaving_an_unlisted_target_is_kept():
    play = duel()
    switched = play.form("fire", "Hawk", target=2, altitude="ground", **{"was-target": 0, "was-altitude": "ground"})
    assert play.form("fire", "Hawk", target=2, face="rear", **switched.leaders).data["face"] == "rear"


def test_set_up_marks_the_usual_weapon_as_a_stand_in():
    play = duel()
    form = play.ruleset.entry_form({}, play.table.charts, play.ruleset.mission["free"], play["Hawk"].type)
    assert [form.fields[name].label for name in ("weapon_1", "weapon_2")] == ["Weapon 1†", "Weapon 2"]
