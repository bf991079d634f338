"""Undo and Redo are offered exactly when they would work."""

import random
from itertools import islice

import pytest
from django.db import transaction

from companion.play import undo
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from tests.cast import Play
from tests.rules.topgun.sorties import duel
from tests.twins import fetch

pytestmark = pytest.mark.django_db


def has_undo(play, seat):
    return 'id="undo"' in fetch(play, seat, "")


def test_an_undo_that_a_later_action_rules_out_gives_way_to_the_reason():
    play = duel(phones=1)
    for plane in (1, 2, 3):
        play.do("plot", plane, code="5-2")
    assert has_undo(play, 2)
    play.do("next")
    assert not has_undo(play, 2)
    assert "“Reveal” came after “Plot (Pink)”" in fetch(play, 2, "menu/")
    play.undo(1)
    assert has_undo(play, 2)


def test_a_reveal_is_offered_for_undoing_to_the_host_alone():
    play = duel(phones=1)
    for plane in (1, 2, 3):
        play.do("plot", plane, code="5-2")
    play.do("next", seat=2)
    assert not has_undo(play, 2)
    assert "Undo as host" in fetch(play, 1, "menu/")


def test_a_redo_is_offered_only_while_it_would_work():
    play = duel(phones=1)
    play.do("plot", "Red", code="5-2")
    play.undo(2)
    assert "Redo" in fetch(play, 2, "menu/")
    play.do("end", force=True)
    assert "Redo" not in fetch(play, 2, "menu/")


def test_the_host_undoes_and_redoes_a_plot_that_was_changed_in_secret():
    play = duel(phones=1)
    unplotted = play.rows()
    first = play.do("plot", "Red", code="5-2")
    play.do("plot", "Red", code="3-2")
    plotted = play.rows()
    undo.undo(play.id, 1, first.key)
    assert play.rows() == unplotted
    assert not has_undo(play, 2)
    assert undo.next_redo(play.game, play.view(1).me).key == first.key
    play.redo(1)
    assert play.rows() == plotted
    play.undo(2)
    assert "Plotted 5-2" in fetch(play, 2, "")


def works(turn_back, play, seat, step):
    with transaction.atomic():
        try:
            turn_back(play.id, seat.number, step.key)
        except Refusal:
            return False
        finally:
            transaction.set_rollback(True)
    return True


@pytest.mark.parametrize("rules", RULESETS)
def test_in_random_play_a_step_is_offered_if_and_only_if_it_works(rules):
    mission = next(mission for mission in RULESETS[rules].missions if mission.forces)
    play, rng, answers = Play(rules, mission, phones=1), random.Random(1), set()
    ways = [(undo.next_undo, undo.undo), (undo.hosts_undo, undo.undo), (undo.next_redo, undo.redo)]
    for _ in islice(play.play_out(seed=1), 20):
        seat = rng.choice(play.table.seats)
        for find, turn_back in ways:
            if step := find(play.game, seat):
                offered = bool(undo.on_offer(play.game, play.view(seat.number), step))
                assert offered == works(turn_back, play, seat, step), step.label
                answers.add(offered)
                if offered and not play.table.over and rng.random() < 0.2:
                    turn_back(play.id, seat.number, step.key)
    assert answers == {True, False}
