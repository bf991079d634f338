"""Each lookup answers as a game does for the same taps."""

from itertools import product

import pytest

from companion.rules.dice import Dice
from companion.rules.refusals import Refusal
from companion.rules.squadron import orders, sheet
from companion.rules.squadron.charts import CHARTS
from companion.rules.squadron.flight import Pitch, Stunt
from companion.rulesets import RULESETS
from tests.rules.squadron.games import allied, asked, fly, game, japanese, shoot


def look_up(key, **taps):
    lookup = RULESETS["squadron"].lookup[key]
    form = lookup.form(taps, CHARTS)
    assert form.is_valid()
    return lookup.answer(CHARTS, **form.cleaned_data)


def needs(attack, *args, **choices):
    """What the attack's first die needs. None if the rules do not allow it."""
    try:
        return asked(attack, *args, **choices)[2]
    except Refusal:
        return None


def needs_by_lookup(key, **taps):
    quote = look_up(key, **taps)
    return quote.needs if quote.chance else None


@pytest.mark.parametrize(
    ("firer", "type", "mount"), [("fighter", "zero", 1), ("powered", "peggy", 1), ("bomber", "peggy", 2)]
)
def test_guns(firer, type, mount):
    for size, target in (("normal", "wildcat"), ("large", "p-38")):
        play = game(japanese(type), allied(target))
        for clock, close in product(range(1, 13), (0, 1)):
            quote, *_ = odds(play, mounts=[mount], clock=clock, range=3 if close else 6)
            assert quote.needs == look_up("to-hit", firer=firer, clock=clock, close=close, size=size).needs


def odds(play, **taps):
    form = play.form("fire", 1, **taps)
    assert form.is_valid()
    return list(form.odds().values())


@pytest.mark.parametrize(("gun", "type"), [(".30", "hurricane"), (".50", "wildcat"), ("20mm", "zero")])
def test_gun_damage(gun, type):
    play = game(allied(type), japanese("kate"))
    assert needs(shoot, play, 1, "Kate", {"hit": 1}, range=4 if gun == ".30" else 6) == look_up("damage", gun=gun).needs


def test_bombs_torpedoes_and_aa():
    for level, cloud in product(range(2, 6), (0, 1)):
        play = game(japanese("kate", "Bomber", load=1, level=level), japanese("kate", "Other"), allied("boat", aa=1))
        taps = {"level": level, "cloud": cloud}
        for diving in (0, 1):
            assert needs(play.do, "bomb", "Bomber", diving=diving, **taps) == needs_by_lookup(
                "bomb", diving=diving, **taps
            )
        assert needs(play.do, "torpedo", "Other", **taps) == needs_by_lookup("torpedo", **taps)
        if cloud:
            play.do("cloud", "Bomber")
        assert needs(play.do, "aa", 3, target="Bomber") == needs_by_lookup("aa", **taps)


def test_stalls_and_hits_on_ships():
    for roll in range(1, 7):
        play = game(allied("avenger", level=2), allied("wildcat", level=4), japanese("carrier"))
        fly(play, "F4F", "stall")
        play.do("stall", "F4F", {"stall": roll})
        play.do("torpedo", "Avenger", {"strike": 6, "ship-hit": roll})
        assert play["F4F"].count("level") == look_up("stall", level=4).data["levels"][roll - 1]
        assert 8 - play["Carrier"].count("damage") == look_up("ship-hit", roll=roll, points=2).data["damage"]


@pytest.mark.parametrize(("type", "level"), [("zero", 1), ("zero", 2), ("zero", 6), ("hurricane", 3), ("kate", 5)])
def test_orders(type, level):
    table = game(japanese(type, level=level), allied("wildcat")).table
    for pitch, turn, stunt in product(Pitch, (0, -5), Stunt):
        answer = look_up("order", aircraft=type, level=level, pitch=pitch, turn=turn, stunt=stunt).data
        try:
            flown = orders.give_order(table, table.plane(1), Dice(), pitch, turn, stunt).plane(1)
        except Refusal:
            assert not answer["legal"], (pitch, turn, stunt)
        else:
            assert (answer["level"], answer["inverted"]) == (sheet.level(flown), sheet.attitude(flown).inverted)
