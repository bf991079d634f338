"""A lookup's page gives what play does for the same taps."""

from itertools import product

import pytest

from companion.rules.dice import RollNeeded
from companion.rules.jetcopter.charts import ALTITUDES
from companion.rules.refusals import Forbidden
from tests.cast import look_up
from tests.rules.jetcopter.hangar import duel

pytestmark = pytest.mark.django_db
IN_THE_AIR = list(ALTITUDES)[1:]


def on_the_page(client, lookup, **taps):
    return client.get(f"/rules/jetcopter/{lookup}/", taps).context["quote"].needs


def in_play(play, action, who, **taps):
    with pytest.raises((RollNeeded, Forbidden)) as stop:
        play.do(action, who, **taps)
    return stop.value.ask.quote.needs if stop.type is RollNeeded else None


def test_a_bomb_from_high_counts_its_fall_on_the_page_and_the_json_keeps_its_defaults(client):
    assert on_the_page(client, "drop", altitude="high") == 5
    assert look_up("jetcopter", "drop", altitude="high")["needs"] == 2
    assert look_up("jetcopter", "drop", altitude="high", distance="fall")["needs"] == 4


@pytest.mark.parametrize("taps", [{}, {"moving": 0}, {"distance": 2}, {"other": -1}])
def test_bombs(client, taps):
    for height, target in product(IN_THE_AIR, ALTITUDES):
        play = duel({"bombs": 1, "altitude": height})
        needs = in_play(play, "bomb", "Hawk", altitude=target, phase=1, **taps)
        assert on_the_page(client, "drop", altitude=height, target=target, **taps) == needs


def test_mines(client):
    for height, target in product(IN_THE_AIR, ALTITUDES):
        play = duel({"mines": 1, "altitude": height}, {"altitude": target})
        needs = in_play(play, "dump", "Hawk", target="Crow")
        assert on_the_page(client, "drop", weapon="mines", altitude=height, target=target) == needs


@pytest.mark.parametrize("mount", ["fixed", "swivel", "total", "jetcopter"])
def test_shots(client, mount):
    for altitude, distance, face in product(ALTITUDES, (1, 5, 10), ("front", "side", "cargo")):
        play = duel(crow={"altitude": altitude, "cargo": "crates"})
        taps = {"mount": mount, "distance": distance}
        needs = in_play(play, "car-fire", None, target="Crow", weapon="mg", face=face, **taps)
        taps |= {"altitude": altitude, "accuracy": 2, "side": face == "side", "cargo": face == "cargo"}
        assert on_the_page(client, "to-hit", **taps) == needs
