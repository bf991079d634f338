"""When the turn's button invites a tap, and what the end of the game waits for."""

import pytest

from companion.rules.refusals import Forbidden
from tests.cast import Play
from tests.docks import dock
from tests.rules.gnatz.jets import fire, game, initiative, under_way


@pytest.mark.django_db
def test_next_turn_is_idle_until_initiative_is_rolled():
    play = game(kind=Play)
    assert dock(play) == "Next turn, idle"
    initiative(play, 6, 2, 4, 1)
    assert dock(play) == "Next turn"


@pytest.mark.django_db
def test_next_turn_is_idle_while_a_jet_on_paper_has_yet_to_move():
    play = under_way(kind=Play)
    play.game.seats.filter(number=2).update(on_paper=True)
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
