import pytest

from companion.rules.refusals import Forbidden
from tests.rules.reich.sky import BOMBER, STURMBOCK, owed, plane, shoot, shoot_down, sky


@pytest.fixture
def play():
    return sky([BOMBER, "p-47"], STURMBOCK)


def ram(play, roll):
    play.do("adjust", STURMBOCK, what="ammo", value=0)
    play.do("ram", STURMBOCK, {"ram": roll})


def court_martialled(play):
    play.do("end")
    return "Court-martialled" in play.table.verdict


def test_armour_works_against_a_bomber_but_not_a_fighter(play):
    shoot(play, BOMBER, STURMBOCK)
    shoot(play, "p-47", STURMBOCK)
    assert "4 blue chits for heavy-bomber's hit. Armour: ignore 1 that shows fuselage damage." in play.prompts()
    assert play.prompts().endswith("7 red chits for p-47's hit.")


def test_each_burst_of_defensive_fire_lets_it_ignore_a_chit(play):
    shoot(play, BOMBER, STURMBOCK)
    shoot(play, BOMBER, STURMBOCK, force=True)
    assert "8 blue chits for heavy-bomber's hit. Armour: ignore 2" in play.prompts()


def test_longer_bursts_are_only_for_heavy_bombers(play):
    with pytest.raises(Forbidden, match="saves this for heavy bombers"):
        shoot(play, STURMBOCK, "p-47", burst="medium")
    shoot(play, STURMBOCK, BOMBER, burst="long")
    assert owed(play, BOMBER) == ["18R"]


def test_it_rams_only_when_it_cannot_fire_and_after_the_defensive_fire(play):
    with pytest.raises(Forbidden, match="only when its guns cannot fire"):
        play.do("ram", STURMBOCK, {"ram": 6})
    play.do("other-damage", STURMBOCK, special=["guns-out"])
    shoot(play, BOMBER, STURMBOCK)
    with pytest.raises(Forbidden, match="must first take the damage"):
        play.do("ram", STURMBOCK, {"ram": 6})
    play.do("damage", STURMBOCK)
    assert "may ram" in play.prompts()


def test_it_cannot_fire_its_last_round_and_ram_in_one_turn(play):
    play.do("adjust", STURMBOCK, what="ammo", value=1)
    shoot(play, STURMBOCK, BOMBER)
    with pytest.raises(Forbidden, match="fired its guns this turn"):
        ram(play, 6)


def test_a_failed_ram_harms_neither_and_waits_for_next_turn(play):
    ram(play, 3)
    assert (play[STURMBOCK].flying, play[BOMBER].flying, owed(play, BOMBER)) == (True, True, [])
    with pytest.raises(Forbidden, match="has tried to ram"):
        ram(play, 6)


@pytest.mark.parametrize(("roll", "destroyed", "chits"), [(4, False, ["12R"]), (5, True, [])])
def test_either_ram_that_connects_costs_the_fighter_and_one_off_the_bail_out(play, roll, destroyed, chits):
    ram(play, roll)
    assert (play[STURMBOCK].destroyed, play[BOMBER].destroyed, owed(play, BOMBER)) == (True, destroyed, chits)
    play.do("bail-out", STURMBOCK, {"bail-out": 3})
    assert play[STURMBOCK].fate == "killed"


def test_a_ram_kill_scores_and_spares_the_court_martial(play):
    ram(play, 6)
    play.do("bail-out", STURMBOCK, {"bail-out": 4})
    play.do("bail-out", BOMBER, {"bail-out": 3})
    assert not court_martialled(play)
    assert (play[STURMBOCK].fate, play[BOMBER].fate) == ("ejected", "ejected")
    assert [(score.plane, score.vp) for score in play.table.scores.values()] == [(3, 4), (0, 2)]


def test_a_ram_that_only_damages_the_bomber_spares_him_too(play):
    ram(play, 4)
    play.do("bail-out", STURMBOCK, {"bail-out": 4})
    play.do("damage", BOMBER, wing=20)
    assert not court_martialled(play)


def test_a_pilot_with_no_bomber_counts_as_killed_on_half_his_points(play):
    shoot_down(play, STURMBOCK, "p-47")
    assert court_martialled(play)
    assert (play[STURMBOCK].fate, play.table.vp("luftwaffe")) == ("killed", 1)


def test_half_of_an_odd_score_rounds_down(play):
    shoot_down(play, STURMBOCK, "p-47")
    table = play.table
    table = table.withdraw("kill 2").award(table.scores["kill 2"]._replace(vp=3))
    assert play.ruleset.conclude(table).vp("luftwaffe") == 1


def test_downing_a_bomber_or_being_shot_down_spares_him():
    play = sky([BOMBER, "p-47"], [plane(STURMBOCK, "victor"), plane(STURMBOCK, "victim")])
    shoot_down(play, "victor", BOMBER)
    shoot_down(play, "p-47", "victim")
    assert not court_martialled(play)


def test_leaving_the_map_or_jumping_from_a_plane_that_no_enemy_hit_does_not():
    play = sky(BOMBER, [plane(STURMBOCK, "runner"), plane(STURMBOCK, "jumper")])
    play.do("leave", "runner")
    play.do("other-damage", "jumper", wing=1)
    play.do("abandon", "jumper", {"bail-out": 6})
    play.do("next")
    assert play.table.verdict.endswith("Court-martialled: runner and jumper.")


def test_there_is_no_court_martial_in_a_game_without_bombers():
    assert not court_martialled(sky("p-47", STURMBOCK))
