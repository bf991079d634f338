import pytest

from companion.rules.refusals import Forbidden, NotAllowed
from tests.cast import MemoryPlay, Play
from tests.rules.gnatz.jets import fire, game, initiative, jet, pairs, under_way
from tests.twins import all_that_is_shown

BLUE, RED, SPECTATOR = 1, 2, None


def plotted(code, altitude, kind=MemoryPlay):
    play = game(kind=kind, phones=1)
    play.do("plot", "Anvil", code=code, altitude=altitude)
    play.do("plot", "Biscuit", code="straight-2")
    return play


@pytest.mark.django_db
def test_two_games_that_differ_only_in_a_secret_plot_look_the_same_to_others():
    one, other = plotted("left-1", 6, Play), plotted("im-6", 12, Play)
    for play in (one, other):
        play.browser(BLUE)
        play.browser(RED)
    forms = ("plot/?plane=1", "plot/?plane=3")
    for seat in (RED, SPECTATOR):
        assert all_that_is_shown(one, seat, *forms) == all_that_is_shown(other, seat, *forms)
    assert all_that_is_shown(one, BLUE) != all_that_is_shown(other, BLUE)
    for play in (one, other):
        play.do("plot", "Cinder", code="right-3")
        play.do("plot", "Dagger", code="right-3")
        play.do("next")
    for seat in (RED, SPECTATOR):
        assert "Anvil Left 1 at altitude 6" in one.log(seat)
        assert "Anvil IM 6 at altitude 12" in other.log(seat)
        assert other.view(seat).plane(1).count("altitude") == 12


def test_the_reveal_waits_for_every_plot():
    play = plotted("left-1", 6)
    assert play.prompts(BLUE) == "Still plotting: Red."
    assert play.prompts(RED) == "Your turn to plot, in secret."
    assert not play.offered("next")


def test_a_jet_fires_only_on_its_own_move():
    play = under_way()
    assert [play.offered("fire", name) for name in ("Anvil", "Biscuit", "Cinder")] == [True, False, False]
    play.do("moved", "Anvil")
    assert [play.offered("fire", name) for name in ("Anvil", "Biscuit", "Cinder")] == [False, False, True]
    assert not play.offered("next")


def test_the_defender_answers_before_the_firer_rolls():
    play = under_way()
    fire(play, "Anvil", "Cinder", "maim", range=8)
    assert play["Anvil"].count("maim") == 1
    assert [play.offered(action, "Anvil") for action in ("roll-shot", "moved", "fire")] == [False] * 3
    with pytest.raises(NotAllowed):
        play.do("defend", "Cinder", seat=BLUE, decoy=False)
    play.do("defend", "Cinder", decoy=True)
    assert not play.offered("defend", "Cinder")
    play.do("roll-shot", "Anvil", rolls={"hit": 8, "location": 5, "damage": 2})
    assert "Needs 8 on 2D6" in play.log(SPECTATOR)
    assert (play["Cinder"].count("chaff"), play["Cinder"].count("engines")) == (2, 2)


def test_a_defender_with_nothing_to_drop_is_not_asked():
    play = under_way(*pairs()[:3], jet("red", "Dagger", flares=0))
    fire(play, "Anvil", "Dagger", "saim", 7, 2, 1)
    assert play["Dagger"].count("left_wing") == 1


def test_flares_that_leave_no_chance_end_the_shot():
    play = under_way()
    fire(play, "Anvil", "Cinder", "saim", range=7)
    play.do("defend", "Cinder", decoy=True)
    assert (play.offered("roll-shot", "Anvil"), play.offered("moved", "Anvil")) == (False, True)


def test_a_missile_is_forgotten_if_its_target_is_adjusted_out_of_the_game():
    play = under_way()
    fire(play, "Anvil", "Cinder", "maim")
    play.do("adjust", "Cinder", what="status", value="left")
    assert play.offered("moved", "Anvil")


def test_a_seat_on_paper_holds_nobody_up():
    play = game(*pairs()[:2], jet("red", "Cinder", skill="roll"), phones=1)
    play.put_on_paper(RED)
    play.do("scramble", rolls={"skill": 1})
    for name in ("Anvil", "Biscuit"):
        play.do("plot", name, code="left-2")
    play.do("next")
    initiative(play, 5, 4, 6)
    fire(play, "Anvil", "Cinder", "laim", 3, range=9, altitude_gap=2, decoy=1)
    assert "Needs 11 on 3D6" in play.log()
    play.do("moved", "Anvil")
    play.do("moved", "Biscuit")
    assert play.table.turn == 2


def test_the_host_can_overrule_each_wait_for_an_absent_player():
    play = game(jet("blue", "Anvil"), jet("red", "Cinder", skill="roll"), phones=1)
    with pytest.raises(Forbidden, match="Still waiting for Cinder"):
        play.do("skip")
    play.do("skip", force=True, rolls={"skill": 2})
    assert not play.offered("skip")
    play.do("plot", "Anvil", code="left-2")
    play.do("skip", force=True)
    initiative(play, 1, 6)
    play.do("skip", force=True)
    fire(play, "Anvil", "Cinder", "laim")
    play.do("skip", force=True)
    assert play.offered("roll-shot", "Anvil")
    assert play["Cinder"].count("chaff") == 3


def test_the_host_can_roll_an_absent_firers_shot():
    play = under_way()
    play.do("moved", "Anvil")
    fire(play, "Cinder", "Anvil", "saim")
    play.do("defend", "Anvil", decoy=False)
    play.do("skip", force=True, rolls={"hit": 5, "location": 6, "damage": 1})
    assert play["Anvil"].count("tail") == 1
