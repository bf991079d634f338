"""When the turn's button invites a tap, and what the end of the game waits for."""

import pytest

from companion.rules.refusals import Forbidden
from tests.docks import dock
from tests.rules.gnatz.jets import fire, game, initiative, put_on_paper, under_way

pytestmark = pytest.mark.django_db


def test_next_turn_is_idle_until_initiative_is_rolled():
    play = game()
    assert dock(play) == "Next turn, idle"
    initiative(play, 6, 2, 4, 1)
    assert dock(play) == "Next turn"


def test_next_turn_is_idle_while_a_jet_on_paper_has_yet_to_move():
    play = under_way()
    put_on_paper(play, 2)
    for name in ("Anvil", "Biscuit"):
        play.do("moved", name)
    assert dock(play) == "Next turn, idle"


def test_the_game_is_not_ended_with_a_missile_in_the_air_unless_forced():
    play = under_way()
    fire(play, "Anvil", "Cinder", "saim")
    with pytest.raises(Forbidden, match="Anvil has a missile in the air"):
        play.do("end")
    play.do("end", force=True)
    assert play.table.over
