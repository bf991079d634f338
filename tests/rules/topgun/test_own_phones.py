"""The turn when each player has a phone. Seat 1 is the host."""

import pytest

from companion.play import undo
from companion.play.perform import NotAllowed
from companion.rules.dice import RollNeeded
from companion.rules.refusals import Forbidden, Refusal
from tests.rules.topgun.sorties import EXPLODES, MemorySortie, Sortie, duel, memory_duel


def reveal(play, code="5-4"):
    for plane in play.table.planes:
        if play.offered("plot", plane.number) and not plane.record("plot", play.table.turn):
            play.do("plot", plane.number, code=code)
    play.do("next")


def all_ready(play):
    for seat in play.table.seats:
        play.do("next", seat=seat.number)


def test_a_plot_may_change_until_the_reveal_which_waits_for_everyone():
    play = memory_duel(phones=1)
    play.do("plot", "Blue", code="3-2")
    play.do("plot", "Blue", code="1-6")
    assert "Still plotting: Soviet." in play.prompts(1)
    with pytest.raises(NotAllowed):
        play.do("next", seat=2)
    with pytest.raises(Forbidden, match="Still waiting for Red and Pink"):
        play.do("next")
    reveal(play)
    assert [move.code for move in play.ruleset.moves(play.view(None))] == ["1-6", "5-4", "5-4"]
    assert not play.offered("plot", "Blue")


def test_a_forced_plot_is_owned_up_to_at_the_reveal_and_not_before():
    play = memory_duel(blue="a-7", phones=1)
    play.do("plot", "Blue", code="3-5", force=True)
    assert "Overruled" not in play.log(2)
    reveal(play)
    assert "Overruled for Blue" in play.log(2)


def test_a_quiet_turn_skips_the_empty_combat_phase():
    play = memory_duel(phones=1)
    reveal(play)
    all_ready(play)
    assert (play.table.turn, play.table.phase) == (2, "plot")


@pytest.mark.django_db
def test_the_hint_goes_to_the_tailing_seat_alone_and_freezes_the_plot():
    play = duel("elevation", phones=2)
    play.do("tail", "Red", target="Blue")
    assert not play.offered("plot", "Red")
    assert not play.offered("hint", "Red")
    play.do("plot", "Blue", code="2-3", climb=1)
    play.do("hint", "Red")
    assert [seat for seat in (1, 2, 3, 4, None) if "going left, up." in play.log(seat)] == [3]
    assert (play.offered("plot", "Blue"), play.offered("plot", "Red")) == (False, True)
    with pytest.raises(Refusal, match="depends on it"):
        play.undo(1)
    with pytest.raises(NotAllowed, match="only the host"):
        play.undo(3)


def test_a_seat_plots_its_other_planes_before_it_gets_a_hint_and_they_then_stand():
    play = memory_duel(phones=1)
    play.do("tail", "Red", target="Blue")
    play.do("plot", "Blue", code="2-3")
    with pytest.raises(Forbidden, match="Plot Pink before"):
        play.do("hint", "Red")
    play.do("plot", "Pink", code="5-3")
    play.do("hint", "Red")
    assert not play.offered("plot", "Pink")


def test_planes_in_a_loop_plot_blind():
    play = memory_duel(phones=1)
    play.do("tail", "Red", target="Blue")
    play.do("tail", "Blue", target="Red")
    play.do("plot", "Blue", code="2-3")
    assert (play.offered("plot", "Red"), play.offered("hint", "Red")) == (True, False)


@pytest.mark.parametrize(("tailer", "told"), [(5, "going right, speed 4."), (3, "going right.")])
def test_in_mission_5_a_pilot_of_skill_4_also_learns_the_speed(tailer, told):
    play = MemorySortie("mission-5", "skill", phones=1)
    play.do("appear", 5)
    play.do("tail", tailer, target="Cougar")
    for plane in {2, 3, 4, 5} - {tailer}:
        play.do("plot", plane, code="3-4")
    play.do("hint", tailer)
    assert told in play.log(2)


def test_decoys_and_shots_are_shown_together_once_everyone_is_ready():
    play = memory_duel(phones=1)
    reveal(play)
    play.do("decoys", "Red", decoys="both")
    shot = {"target": 2, "weapon": "ir", "hex": 5, "angle": 1}
    form = play.form("declare", "Blue", **shot)
    assert form.is_valid()
    assert [quote.needs for quote in form.odds().values()] == [6, 8]
    play.do("declare", "Blue", **shot)
    play.do("next", seat=2)
    assert (play["Red"].count("flares"), play.offered("roll-shot", "Blue")) == (3, False)
    play.do("next", seat=1)
    assert (play["Red"].count("flares"), play["Red"].count("chaff"), play["Blue"].count("ir")) == (2, 2, 1)
    with pytest.raises(Refusal, match="Blue has a shot to roll"):
        play.do("next", seat=2)
    with pytest.raises(RollNeeded) as asked:
        play.do("roll-shot", "Blue")
    assert asked.value.ask.quote.needs == 8


def test_a_declared_shot_is_rolled_even_by_a_plane_that_falls_first():
    play = memory_duel(phones=1)
    reveal(play)
    for firer, target in (("Blue", "Red"), ("Red", "Blue"), ("Pink", "Blue")):
        play.do("declare", firer, target=target, weapon="ir", hex=5, angle=0)
    all_ready(play)
    for firer in ("Red", "Blue"):
        play.do("roll-shot", firer, {"to-hit": 7, "damage": EXPLODES})
    assert [plane.destroyed for plane in play.table.planes] == [True, True, False]
    assert not play.offered("roll-shot", "Pink")


def test_a_shot_declared_at_a_plane_that_then_spins_costs_nothing():
    play = memory_duel(phones=1)
    reveal(play)
    play.do("declare", "Blue", target="Red", weapon="ir", hex=5, angle=0)
    play.do("control", "Red", {"control": 2, "facing": 1})
    all_ready(play)
    assert (play["Blue"].count("ir"), play.table.turn) == (2, 2)


def test_a_seat_on_paper_holds_nobody_up_and_the_host_keeps_its_books():
    play = memory_duel(phones=1)
    play.put_on_paper(2)
    play.do("plot", "Blue", code="5-4")
    play.do("next")
    play.do("declare", "Blue", target="Red", weapon="ir", hex=5, angle=0)
    play.do("next")
    play.do("roll-shot", "Blue", {"to-hit": 6}, decoys="flares")
    play.fire("Pink", "Blue", damage=4, seat=1)
    assert (play["Red"].count("flares"), play["Red"].fate, play["Blue"].count("top_end")) == (2, "returned", 4)


def test_the_host_brings_on_a_paper_players_hidden_plane_without_having_seen_it():
    play = MemorySortie("mission-5", phones=1)
    play.put_on_paper(2)
    assert len(play.view(1).planes) == 4
    play.do("appear-on-paper")
    assert len(play.view(1).planes) == 5


def declare(play, firer, target):
    play.do("declare", firer, target=target, weapon="ir", hex=5, angle=0)


def test_the_host_can_put_a_dropped_player_on_paper_after_a_hint():
    play = memory_duel(phones=1)
    play.do("tail", "Red", target="Blue")
    for plane in ("Blue", "Pink"):
        play.do("plot", plane, code="2-3")
    play.do("hint", "Red")
    play.put_on_paper(2)
    assert "Red is tailing Blue." in play.prompts(1)


@pytest.mark.django_db
def test_a_shot_at_a_plane_put_back_into_hiding_lapses():
    play = Sortie("cowboys-3", phones=1)
    reveal(play)
    play.do("appear", "F-18 A")
    declare(play, "MiG-28 A", "F-18 A")
    play.undo(1)
    assert "F-18" not in play.prompts(2)
    all_ready(play)
    assert play["MiG-28 A"].count("ir") == 2


@pytest.mark.django_db
def test_even_an_empty_reveal_is_the_hosts_to_undo_and_is_never_redone():
    play = duel(phones=1)
    reveal(play)
    play.do("next", seat=1)
    shown = play.do("next", seat=2)
    with pytest.raises(NotAllowed, match="only the host"):
        play.undo(2)
    undo.undo(play.id, 1, shown.key)
    with pytest.raises(Refusal, match="nothing to redo"):
        play.redo(1)


def test_with_the_printed_chart_the_tailed_player_says_which_way():
    play = memory_duel("printed_charts", phones=2)
    play.do("tail", "Red", target="Blue")
    play.do("plot", "Blue", code="2-4", hand="right")
    play.do("hint", "Red")
    assert "going right." in play.log(3)


def test_there_is_no_escaping_a_shot_once_it_is_shown():
    play = memory_duel("bailing", "terrain", phones=1)
    play.do("adjust", "Red", what="top_end", value=5)
    reveal(play)
    declare(play, "Blue", "Red")
    all_ready(play)
    assert not any(play.offered(action, "Red") for action in ("leave", "eject", "terrain", "control"))
    play.do("roll-shot", "Blue", {"to-hit": 2})
    assert play.offered("leave", "Red")


def test_a_near_collision_is_rolled_before_shots_are_shown():
    play = memory_duel(phones=1)
    reveal(play)
    play.do("control", "Blue", {"control": 7}, cause="collision", other=3)
    with pytest.raises(Refusal, match="Pink must roll"):
        all_ready(play)


def test_a_plane_that_appears_gives_everyone_their_choices_again():
    play = MemorySortie("mission-6", phones=1)
    reveal(play)
    play.do("next", seat=1)
    play.do("appear", 8)
    play.do("next", seat=2)
    assert play.table.phase == "declare"


@pytest.mark.parametrize("provoked", [False, True])
def test_a_tomcat_holding_fire_answers_only_if_a_mig_fires(provoked):
    play = MemorySortie("mission-7", phones=1)
    reveal(play)
    declare(play, 1, 3)
    if provoked:
        declare(play, 3, 2)
    all_ready(play)
    assert (play.offered("roll-shot", 1), play[1].count("ir")) == (provoked, 2 - provoked)


def test_only_the_host_ends_a_turn_in_which_a_paper_player_is_owed_a_last_shot():
    play = MemorySortie("cowboys-1", phones=2)
    for seat in (3, 4):
        play.put_on_paper(seat)
    reveal(play)
    declare(play, "F-14 B", "MiG-28 A")
    for seat in (1, 2):
        play.do("next", seat=seat)
    play.do("roll-shot", "F-14 B", {"to-hit": 7, "damage": EXPLODES})
    assert not play.offered("next", seat=2)
    assert play.offered("fire", "MiG-28 A", seat=1)


def test_a_shot_at_an_aerospace_fighter_is_the_turns_shot():
    play = memory_duel("battletech", phones=1)
    play.do("aerospace", "Blue", weapon="strafe")
    assert not play.offered("declare", "Blue")


def test_the_game_does_not_end_with_a_missile_in_the_air():
    play = memory_duel(phones=1)
    reveal(play)
    declare(play, "Red", "Blue")
    all_ready(play)
    with pytest.raises(Forbidden, match="Red has a shot to roll"):
        play.do("end")
