"""What the rules refuse by themselves, with no form before them, and what they fill in or drop."""

from dataclasses import replace

import pytest

from companion.rules import engine
from companion.rules.engine import Command, Dice
from companion.rules.missions import Entry
from companion.rules.refusals import Forbidden, Refusal
from companion.rules.reich import combat, losses
from companion.rules.reich.missions import LUFTWAFFE
from companion.rules.reich.rolls import Weapon
from tests.rules.reich.sky import BOMBER, STURMBOCK, plane, shoot, shoot_down, sky

# The planes' numbers.
FORTRESS, THUNDERBOLT, SPITFIRE, ME410, ME262, RAMMER, CAPTURED = range(1, 8)


@pytest.fixture
def play():
    germans = [plane("me410-bk5", "me410", wgr21=2), plane("me262", r4m=1), STURMBOCK, plane(BOMBER, "captured")]
    return sky([BOMBER, "p-47", "spitfire-ix"], germans)


def forced(play, action, number, **choices):
    return engine.step(play.table, 1, Command(action, number, choices, force=True), Dice(secret="fixed"))


def assert_cannot_be_forced(play, cause, action, number, /, **choices):
    with pytest.raises(Refusal, match=cause):
        forced(play, action, number, **choices)


@pytest.mark.parametrize(
    ("firer", "choices", "cause"),
    [
        (ME410, {"target": ME262}, "The target must be one of: heavy-bomber, p-47, spitfire-ix"),
        (ME410, {"weapon": "r4m"}, "The weapon must be one of: guns, observer, bk5, wgr21"),
        (ME410, {"range": 4}, "range in hexes must be a whole number from 0 to 3"),
        (ME410, {"burst": "endless"}, "The burst must be one of: short, medium, long"),
        (ME410, {"other": 10}, "from -9 to 9"),
        (ME410, {"single_gun": True}, "A claim must be one of"),
        (ME410, {"weapon": "observer", "tailing": True}, "only for the forward guns"),
        (ME410, {"weapon": "wgr21", "rockets": 3}, "rockets must be a whole number from 1 to 2"),
        (ME410, {"weapon": "bk5", "side": True}, "must be dead astern"),
        (CAPTURED, {"burst": "long"}, "only short bursts"),
    ],
)
def test_a_shot_that_is_not_open(play, firer, choices, cause):
    assert_cannot_be_forced(play, cause, "fire", firer, **{"target": FORTRESS, "range": 2, **choices})


@pytest.mark.parametrize(
    ("weapon", "idle"),
    [("guns", {"side": True, "rockets": 4}), ("bk5", {"burst": "long", "tailing": True, "other": 9, "rockets": 2})],
)
def test_a_choice_that_could_not_matter_to_the_weapon_is_dropped(play, weapon, idle):
    shot = {"weapon": weapon, "target": FORTRESS, "range": 1}
    assert forced(play, "fire", ME410, **shot, **idle) == forced(play, "fire", ME410, **shot)


def test_a_shot_leaves_out_what_the_form_would_fill_in(play):
    assert forced(play, "fire", ME410, weapon="wgr21", target=FORTRESS, range=2).plane(ME410).count("wgr21") == 0

    shoot(play, "me410", BOMBER, 1, range=3, tailing=True)
    play.do("damage", BOMBER)
    play.do("next")
    shot = {"target": FORTRESS, "range": 1}
    filled_in = forced(play, "fire", ME410, **shot)
    assert filled_in == forced(play, "fire", ME410, **shot, weapon="guns", same_target=True, tailing=True)
    assert filled_in != forced(play, "fire", ME410, **shot, same_target=False, tailing=False)


def test_a_direct_call_cannot_shoot_a_wingman_shoot_twice_or_shoot_from_off_the_map(play):
    def fire(target):
        return combat.fire(play.table, play["p-47"], Dice(secret="fixed"), combat.Aim(Weapon.GUNS, target, range=1))

    with pytest.raises(Refusal, match="The target must be one of"):
        fire(SPITFIRE)
    play.table = fire(ME410)
    with pytest.raises(Forbidden, match="Already fired"):
        fire(ME262)
    play.do("leave", "p-47")
    with pytest.raises(Refusal, match="p-47 is not in the fight"):
        fire(ME262)


def test_the_last_shot_of_a_plane_that_is_going_down_may_claim_a_tail(play):
    shoot_down(play, "me410", "p-47")
    shoot(play, "p-47", "me410", tailing=True)
    assert "p-47 is tailing me410. p-47 fires" in play.log()


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"by": ME262}, "The attacker must be one of: me410"),
        ({"by": 0}, "The attacker must be one of: me410"),
        ({"totals": {"ammo": 3}}, "A part must be one of"),
        ({"totals": {"wing": -1}}, "Wing must be a whole number from 0 to 999"),
        ({"totals": {"engine_1": 2}}, "Engine 1 has no points left"),
        ({"special": ["guns-out"]}, "A special result must be one of"),
        ({"special": "on-fire"}, "must be a list"),
    ],
)
def test_damage_that_the_chits_could_not_show(play, choices, cause):
    play.do("other-damage", BOMBER, engine_1=6)
    shoot(play, "me410", BOMBER)
    assert_cannot_be_forced(play, cause, "damage", FORTRESS, **{"by": ME410, "totals": {}, "special": [], **choices})


def test_no_wingman_is_credited_with_other_damage(play):
    hit = {"totals": {"wing": 1}, "special": []}
    assert_cannot_be_forced(play, "The attacker must be one of", "other-damage", FORTRESS, by=THUNDERBOLT, **hit)


@pytest.mark.parametrize("target", [THUNDERBOLT, CAPTURED, RAMMER, 99, True, "1"])
def test_only_an_enemy_bomber_can_be_rammed(play, target):
    assert_cannot_be_forced(play, "The bomber must be one of: heavy-bomber.$", "ram", RAMMER, target=target)


@pytest.mark.parametrize(
    ("action", "number", "choices", "cause"),
    [
        ("ram", ME410, {"target": FORTRESS}, "takes a flying Sturmbock"),
        ("tail", FORTRESS, {"target": ME410}, "takes a flying fighter"),
        ("break-off", THUNDERBOLT, {}, "not tailing anyone"),
        ("formation", THUNDERBOLT, {}, "not a heavy bomber"),
        ("fire-out", THUNDERBOLT, {}, "not on fire"),
        ("manoeuvre", THUNDERBOLT, {"manoeuvre": 5}, "may repeat any manoeuvre"),
        ("manoeuvre", SPITFIRE, {"manoeuvre": 6}, "must be one of: 5, 25, 26"),
        ("engine-check", ME410, {"cause": "slowed", "damaged": True}, "not a jet"),
        ("abandon", THUNDERBOLT, {}, "is undamaged"),
        ("bail-out", THUNDERBOLT, {}, "has no roll to make"),
        ("write-off", THUNDERBOLT, {"pilot": "walks home"}, "must be one of: bails, survives, dies"),
    ],
)
def test_each_rule_names_why_it_is_not_for_this_plane(play, action, number, choices, cause):
    table = replace(play.table, forcing=True)
    with pytest.raises(Refusal, match=cause):
        table.rulebook.rule[action].apply(table, table.plane(number), Dice(secret="fixed"), choices)


def test_an_engine_that_is_out_cannot_be_picked_to_flame_out_again(play):
    play.do("other-damage", "me262", engine_1=6)
    check = {"cause": "slowed", "damaged": True, "engine": "engine_1"}
    assert_cannot_be_forced(play, "The engine must be one of: engine_2", "engine-check", ME262, **check)


def test_a_pilot_who_failed_to_bail_out_has_no_second_try(play):
    shoot_down(play, "me410", "p-47", bail_out=1)
    with pytest.raises(Refusal, match="only once"):
        losses.bail_out(play.table, play["p-47"], Dice({"bail-out": 6}))


def test_the_engine_fills_in_the_set_up_choices_that_a_type_has():
    table = engine.start("reich", "starter")
    assert [plane.options for plane in table.planes] == [
        {"formation": True},
        {"formation": True},
        {"quality": "ace"},
        {"quality": "average"},
        {"quality": "novice", "wgr21": 2},
        {"quality": "average", "r4m": 1},
    ]


@pytest.mark.parametrize(
    ("type", "options", "cause"),
    [
        ("me410", {"wgr21": 3}, "Wgr21 rockets must be one of: 0, 2, 4"),
        ("me262", {"r4m": 2}, "R4M salvoes must be a whole number from 0 to 1"),
        ("me262", {"quality": "legend"}, "The pilot must be one of: novice, average, ace"),
        (BOMBER, {"formation": "loose"}, "In formation must be yes or no"),
    ],
)
def test_a_set_up_choice_that_is_not_open(type, options, cause):
    with pytest.raises(Refusal, match=cause):
        engine.start("reich", "free", forces=[Entry(LUFTWAFFE, type, options=options)])
