"""Each lookup's form gives what the same taps give at the table."""

import random
from itertools import product

import pytest

from companion.rules.dice import RollNeeded
from companion.rules.refusals import Forbidden, Refusal
from companion.rules.reich import combat, sheet
from companion.rules.reich.aim import CLAIMS
from companion.rules.reich.aircraft import TYPES, is_bomber
from companion.rules.reich.charts import FACES
from companion.rules.reich.damage import hits_owed
from companion.rulesets.reich import DEFENCE_OF_THE_REICH as REICH
from tests.rules.reich.sky import BOMBER, STURMBOCK, plane, shoot, sky

FIGHTERS = [row for row in TYPES if not is_bomber(row)]


def page(key, **taps):
    lookup = REICH.lookup[key]
    form = lookup.form(taps, REICH.charts)
    assert form.is_valid(), form.errors
    return lookup.answer(REICH.charts, **form.cleaned_data)


def odds(quote):
    return quote.needs, quote.chance, quote.extra


def odds_asked(play, action, who, **taps):
    """Those on the dice pad, or the lookup's way of saying that the shot is not allowed."""
    try:
        play.do(action, who, force=True, **taps)
    except RollNeeded as needed:
        return odds(needed.ask.quote)
    except Refusal:
        return None, 0, {}
    raise AssertionError("No roll was asked for.")


def drawn(plane):
    return {colour: sum(getattr(hit.chits, colour) for hit in hits_owed(plane)) for colour in ("blue", "red")}


def blow(play, fighter):
    lost = {"bomber_destroyed": play[BOMBER].destroyed, "fighter_destroyed": play[fighter].destroyed}
    return {**lost, "red": drawn(play[BOMBER])["red"]}


@pytest.mark.parametrize("type", FIGHTERS, ids=lambda row: row.key)
def test_a_fighters_guns_and_their_chits(type):
    rng, play = random.Random(type.key), sky(BOMBER, type.key)
    taps = {claim: rng.random() < 0.4 for claim in CLAIMS}
    taps |= {"range": rng.randint(0, 3), "burst": rng.choice(["short", "medium", "long"]), "other": rng.randint(-3, 3)}
    heavy, roll = type.flag("heavy_cannon"), rng.choice(FACES)
    quote = page("gunfire", guns=sheet.guns(play[type.key]).forward.bonus, heavy_cannon=heavy, **taps)
    assert odds_asked(play, "fire", type.key, **taps) == odds(quote)

    shoot(play, type.key, BOMBER, roll, force=True, **taps)
    assert drawn(play[BOMBER]) == page("chits", value=quote.extra["combat_value"], roll=roll, heavy_cannon=heavy).data


@pytest.mark.parametrize("range", [0, 1, 2, 3])
def test_a_bombers_guns_at_a_sturmbock(range):
    assert odds_asked(sky(BOMBER, STURMBOCK), "fire", BOMBER, range=range) == odds(
        page("gunfire", range=range, armour=1)
    )


@pytest.mark.parametrize(
    "taps", [{"weapon": "bk5"}, {"weapon": "wgr21"}, {"weapon": "r4m"}, {"weapon": "r4m", "side": 1}]
)
def test_special_weapons(taps):
    play = sky(BOMBER, [plane("me410-bk5", wgr21=2), plane("me262", r4m=1)])
    firer = next(each.name for each in play.table.planes if taps["weapon"] in combat.weapons(each))
    for hexes in range(5):
        assert odds_asked(play, "fire", firer, range=hexes, **taps) == odds(page("special-weapon", range=hexes, **taps))


@pytest.mark.parametrize("roll", FACES)
def test_rocket_damage_and_ramming(roll):
    for type, weapon in (("me262", "r4m"), ("me109g", "wgr21")):
        play = sky(BOMBER, plane(type, **{weapon: TYPES[type].whole(weapon)}))
        play.do("fire", type, {"to-hit": 12, "to-hit-2": 2, "effect": roll}, weapon=weapon, range=2)
        assert blow(play, type) == page("rocket-damage", weapon=weapon, roll=roll).data

    play = sky(BOMBER, STURMBOCK)
    play.do("ram", STURMBOCK, {"ram": roll}, force=True)
    assert blow(play, STURMBOCK) == page("ramming", roll=roll).data


def test_bailing_out():
    play = sky(BOMBER, STURMBOCK)
    play.do("ram", STURMBOCK, {"ram": 6}, force=True)
    assert odds_asked(play, "bail-out", BOMBER) == odds(page("bail-out"))
    assert odds_asked(play, "bail-out", STURMBOCK) == odds(page("bail-out", rammed=1))


@pytest.mark.parametrize(("ours", "theirs"), [("p-47", "fw190a"), ("p-51", "fw190a"), ("p-47", "me109g")])
def test_tailing(ours, theirs):
    for quality, target_quality in product(sheet.QUALITIES, repeat=2):
        play = sky(plane(ours, quality=quality), plane(theirs, quality=target_quality))
        answer = page("tailing", aircraft=ours, quality=quality, target=theirs, target_quality=target_quality)
        if answer.data["allowed"]:
            play.do("tail", ours)
        else:
            with pytest.raises(Forbidden):
                play.do("tail", ours)


@pytest.mark.parametrize(("cause", "damaged"), list(product(["top-speed", "slowed"], [False, True])))
def test_the_engine_check(cause, damaged):
    play = sky("p-47", "me262")
    play.do("engine-check", "me262", auto=True, cause=cause, damaged=damaged)
    answer = page("engine-check", cause=cause, damaged=damaged).data
    assert answer["engine_lost"] == (len(sheet.running(play["me262"])) == 1)
    assert answer["on_fire"] == bool(play["me262"].marker(sheet.ON_FIRE))
