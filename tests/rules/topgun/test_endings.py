"""Nothing owed is skipped in silence when a turn, the fight or the game ends."""

import pytest

from companion.rules.refusals import Forbidden
from tests.rules.topgun.sorties import EXPLODES, MemorySortie, memory_duel
from tests.rules.topgun.test_own_phones import declare, reveal

F_14, SU_22 = 1, 3


def test_ending_while_a_pilot_may_eject_asks_for_the_roll_or_says_that_he_dies():
    play = memory_duel("bailing")
    play.fire("Blue", "Red", "ir", damage=EXPLODES)
    play.do("end")
    assert "The pilot of Red may get out." in play.prompts()
    with pytest.raises(Forbidden, match="Otherwise the pilot of Red is killed"):
        play.do("end")
    assert play.form("end").notice == "If you end it now, Blue comes home without a landing roll."
    play.do("end", force=True)
    assert (play.table.over, play["Red"].fate) == (True, "killed")


def test_damage_chosen_by_default_still_leaves_the_pilot_his_roll():
    play = memory_duel("bailing", "victim_chooses")
    play.do("adjust", "Red", what="top_end", value=1)
    play.fire("Blue", "Red", damage=5)
    with pytest.raises(Forbidden, match="Otherwise Red gives up 1 Top End and R turns"):
        play.do("next")
    play.do("next", force=True)
    assert play["Red"].destroyed
    assert play.offered("eject", "Red")


def tomcat_declares_against_paper():
    play = MemorySortie("mission-7", phones=1)
    play.put_on_paper(2)
    reveal(play)
    declare(play, F_14, SU_22)
    play.do("next")
    assert not play.offered("roll-shot", F_14)
    assert "declares" not in play.log(None)
    return play


def test_a_declared_shot_answers_an_enemy_that_fires_from_paper():
    play = tomcat_declares_against_paper()
    play.fire(SU_22, F_14, damage=2)
    play.do("roll-shot", F_14, {"to-hit": 12, "damage": EXPLODES})
    assert (play[F_14].destroyed, play[SU_22].destroyed) == (True, True)


def test_a_declared_shot_lapses_in_secret_if_nobody_fires_from_paper():
    play = tomcat_declares_against_paper()
    missiles = play[F_14].count("ir")
    play.do("next")
    assert "No Libyan fired" in play.log(1)
    assert "holds its fire" not in play.log(None)
    assert (play.table.turn, play[F_14].count("ir")) == (2, missiles)


@pytest.mark.parametrize("mission", ["mission-2", "mission-6"])
def test_a_turn_waits_for_the_keeper_of_a_seat_on_paper_though_the_keeper_has_no_plane_left(mission):
    play = MemorySortie(mission, phones=2)
    for seat in (3, 4):
        play.put_on_paper(seat)
    for plane in play.table.planes:
        if plane.seat == 1 and plane.flying:
            play.table = play.table.update(plane, seat=2)
    reveal(play)
    for _ in range(3):
        if play.offered("next", seat=2):
            play.do("next", seat=2)
        if play.table.phase == "declare":
            play.do("next")
    assert (play.table.turn, play.table.phase) == (1, "combat")
    assert play.table.seats[0].name in play.prompts(2)
    play.do("next")
    assert play.table.turn == 2


def test_a_plane_that_missed_an_early_reveal_is_asked_for_its_plot():
    play = memory_duel(phones=1)
    play.do("plot", "Blue", code="5-4")
    play.do("plot", "Red", code="5-4")
    play.do("next", force=True)
    assert "Pink missed the reveal" in play.prompts(2)
    play.do("plot", "Pink", code="5-3")
    assert "missed the reveal" not in play.prompts(2)
    assert [move.code for move in play.ruleset.moves(play.view(1))] == ["5-4", "5-4", "5-3"]
