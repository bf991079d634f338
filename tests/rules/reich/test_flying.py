"""Tailing, the Spitfire's manoeuvres and the Me262's engines."""

import pytest

from companion.rules.refusals import Forbidden
from tests.rules.reich.sky import STURMBOCK, plane, shoot, sky


def engines(play):
    return play["me262"].count("engine_1"), play["me262"].count("engine_2")


def test_with_equal_pilots_a_p51_may_tail_an_fw190a_and_a_p47_only_a_sturmbock():
    play = sky(["p-51", "p-47", plane("p-47", "ace", quality="ace")], ["fw190a", STURMBOCK])
    with pytest.raises(Forbidden, match="high roll rate"):
        play.do("tail", "p-47", target="fw190a")
    for tailer, target in (("p-51", "fw190a"), ("ace", "fw190a"), ("p-47", STURMBOCK)):
        play.do("tail", tailer, target=target)
        assert f"{tailer} is tailing {target}." in play.prompts()


def test_a_shot_cannot_claim_a_tail_that_the_rules_forbid():
    with pytest.raises(Forbidden, match="high roll rate"):
        shoot(sky("p-47", "fw190a"), "p-47", "fw190a", tailing=1)


def test_tailing_counts_in_the_shot_until_it_is_broken_off():
    play = sky("p-51", "fw190a")
    play.do("tail", "p-51")
    shoot(play, "p-51", "fw190a", range=2)
    assert "Value 6" in play.log()
    play.do("break-off", "p-51")
    assert not play.form("fire", "p-51").fields["tailing"].initial


def test_a_tail_ends_when_its_target_is_gone():
    play = sky("p-51", ["fw190a", "me109g"])
    play.do("tail", "p-51", target="fw190a")
    play.do("leave", "fw190a")
    play.do("next")
    assert not play["p-51"].marked("tailing")


def test_a_spitfire_ix_may_not_fly_manoeuvre_25_two_turns_running():
    play = sky(["spitfire-ix", "spitfire-xiv"], "me109g")
    assert not play.offered("manoeuvre", "spitfire-xiv")
    play.do("manoeuvre", "spitfire-ix", manoeuvre=25)
    play.do("next")
    assert "may not repeat manoeuvre 25" in play.prompts()
    with pytest.raises(Forbidden, match="flew 25 last turn"):
        play.do("manoeuvre", "spitfire-ix", manoeuvre=25)
    play.do("next")
    assert not play.prompts()


def test_a_jet_is_reminded_of_its_checks_but_never_holds_up_a_quiet_turn():
    play = sky("p-51", "me262")
    assert "must check its engines" in play.prompts()
    play.do("next")
    play.do("engine-check", "me262", cause="top-speed", damaged=False)
    assert (play.prompts(), engines(play)) == ("", (6, 6))
    with pytest.raises(Forbidden, match="Already checked"):
        play.do("engine-check", "me262", cause="top-speed", damaged=False)


@pytest.mark.parametrize(("roll", "left"), [(3, (0, 6)), (4, (6, 0))])
def test_at_top_speed_a_random_engine_burns_until_the_fire_is_out(roll, left):
    play = sky("p-51", "me262")
    play.do("engine-check", "me262", {"engine": roll}, cause="top-speed", damaged=True)
    assert engines(play) == left
    assert "me262 is on fire" in play.prompts()
    play.do("fire-out", "me262")
    assert "on fire" not in play.prompts()


def test_slowing_down_flames_out_the_engine_that_the_player_picks():
    play = sky("p-51", "me262")
    play.do("other-damage", "me262", engine_2=4)
    assert play.form("engine-check", "me262", cause="slowed", damaged=True).fields["engine"].initial == "engine_2"
    play.do("engine-check", "me262", cause="slowed", damaged=True, engine="engine_1")
    assert (engines(play), play["me262"].marker("on-fire")) == ((0, 2), None)


def test_on_one_engine_speed_4_is_top_speed_and_the_last_engine_needs_no_roll():
    play = sky("p-51", "me262")
    play.do("engine-check", "me262", cause="slowed", damaged=True)
    assert play.form("engine-check", "me262").fields["cause"].choices[0].note == "Speed 4 on one engine"
    play.do("engine-check", "me262", cause="top-speed", damaged=True)
    assert (engines(play), play.offered("engine-check", "me262")) == ((0, 0), False)
