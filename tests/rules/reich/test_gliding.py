"""A plane with no engine left."""

import pytest

from companion.rules.refusals import Forbidden
from companion.rulesets.reich.card import card
from tests.cast import MemoryPlay
from tests.rules.reich.sky import shoot

ALL_ENGINES = {f"engine_{number}": 6 for number in range(1, 5)}


@pytest.fixture
def play():
    """The starter, in which the Sturmbock has shot out all of Able's engines."""
    play = MemoryPlay("reich", "starter")
    shoot(play, "Sturmbock", "Able")
    play.do("damage", "Able", **ALL_ENGINES)
    return play


def badges(play, who):
    return [words for words, _ in card(play.table, play[who])["flags"]]


def test_a_gliding_bomber_is_out_of_formation_until_it_gets_an_engine_back(play):
    assert badges(play, "Able") == ["Out of formation", "Gliding‡"]
    assert not play.offered("formation", "Able")
    with pytest.raises(Forbidden, match="not a heavy bomber in formation"):
        shoot(play, "Gustav", "Able", weapon="wgr21", range=2)
    play.do("adjust", "Able", what="engine_1", value=2)
    assert badges(play, "Able") == ["In formation"]


def test_a_wreck_does_not_glide(play):
    play.do("other-damage", "Able", tail=12)
    assert badges(play, "Able") == []
