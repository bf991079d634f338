"""What the rules refuse with no form before them, even when the players force it."""

from dataclasses import replace

import pytest

from companion.rules import engine
from companion.rules.engine import Command, Dice
from companion.rules.jetcopter import combat, criticals, options
from companion.rules.jetcopter.combat import Aim
from companion.rules.missions import Entry
from companion.rules.refusals import Forbidden, Refusal
from tests.rules.jetcopter.hangar import critical, duel

HAWK, CROW, WREN, KITE = 1, 2, 3, 4
OPS_SEAT, OUTLAWS_SEAT, NOMADS_SEAT = 1, 2, 3
SHOT = {"target": CROW, "weapon": 1, "distance": 2, "face": "front"}
CAR_SHOT = {"target": CROW, "weapon": "mg", "mount": "total", "distance": 2, "face": "front"}
BOMB = {"target": CROW, "distance": 1, "moving": True}
DUMP = {"target": CROW, "distance": 1, "store": "mines"}


def skirmish(phones=0):
    """The duel, with Hawk's wingman Wren, and Kite of the Nomads on the ground."""
    extra = [Entry("ops", "small", "Wren"), Entry("nomads", "small", "Kite", options={"altitude": "ground"})]
    return duel({"bombs": 1, "mines": 1, "altitude": "medium"}, extra=extra, phones=phones)


def force(play, action, plane, choices, seat=1):
    return engine.step(play.table, seat, Command(action, plane, choices, force=True), Dice(secret="fixed"))


@pytest.mark.parametrize(
    ("action", "plane", "choices", "cause"),
    [
        ("fire", HAWK, {**SHOT, "target": WREN}, "A listed target must be one of: Crow, Kite."),
        ("fire", HAWK, {**SHOT, "target": False}, "A listed target must be one of"),
        ("fire", HAWK, {**SHOT, "weapon": 2}, "The weapon must be one of: 1."),
        ("fire", HAWK, {**SHOT, "face": "cargo"}, "The face in view must be one of"),
        ("fire", HAWK, {**SHOT, "target": KITE, "face": "floor"}, "must be one of: front, side, rear, roof."),
        ("fire", HAWK, {**SHOT, "target": 0, "face": "side", "broad": True}, "on the ground has no broad side."),
        ("fire", HAWK, {**SHOT, "target": 0, "armour": 12}, "armour must be a whole number from 0 to 11."),
        ("car-fire", 0, {**CAR_SHOT, "side": "outlaws"}, "The side that fires must be one of: ops, nomads."),
        ("car-fire", 0, CAR_SHOT, "The side that fires must be one of: ops, nomads."),
        ("car-fire", 0, {**CAR_SHOT, "side": "ops", "target": 0}, "The target must be one of"),
        ("car-fire", 0, {**CAR_SHOT, "side": "ops", "height": "high"}, "altitude must be one of: ground."),
        ("car-fire", 0, {**CAR_SHOT, "side": "ops", "mount": "jetcopter", "height": "ground"}, "one of: noe, low"),
        ("car-wrecked", 0, {"side": "ops", "by": CROW}, "that wrecked it must be one of: 0, 1, 3."),
        ("bomb", HAWK, {**BOMB, "target": WREN}, "A listed target must be one of"),
        ("bomb", HAWK, {**BOMB, "phase": 7}, "The phase must be a whole number from 1 to 6."),
        ("dump", HAWK, {**DUMP, "store": "spikes"}, "The layer to empty must be one of: mines."),
        ("passive", HAWK, {"store": "bombs"}, "The passive must be one of: mines."),
        ("hit", HAWK, {"face": "roof", "modifier": 0, "side": "ops"}, "The side that caused it must be one of"),
        ("critical", HAWK, {"place": "cargo"}, "The place where it struck must be one of"),
        ("critical", HAWK, {"place": "weapons", "switches": ["weapon 2 lost"]}, "switches must be one of"),
        ("rotors", HAWK, {"called": True}, "The choices do not fit"),
        ("fly", HAWK, {"altitude": "low", "speed": 210}, "The speed must be a whole number from 0 to 209."),
    ],
)
def test_a_choice_that_is_not_open_is_refused(action, plane, choices, cause):
    with pytest.raises(Refusal, match=cause):
        force(skirmish(), action, plane, choices)


def test_a_seat_enters_shots_and_wrecks_for_its_own_cars_only():
    play = skirmish(phones=1)
    with pytest.raises(Refusal, match="The side that fires must be one of: nomads"):
        force(play, "car-fire", 0, {**CAR_SHOT, "side": "ops"}, NOMADS_SEAT)
    with pytest.raises(Refusal, match="The side that wrecked it must be one of: outlaws"):
        force(play, "car-wrecked", 0, {"side": "ops"}, OUTLAWS_SEAT)
    assert force(play, "car-wrecked", 0, {"side": "outlaws"}, OPS_SEAT).vp("outlaws") == 1


def test_a_dead_engine_cannot_climb():
    play = duel()
    critical(play, "engine", switches=["engine out"])
    with pytest.raises(Refusal, match=r"The altitude must be one of: ground, noe, low\."):
        force(play, "descend", CROW, {"altitude": "medium"})


def test_only_the_crew_member_who_was_hit_is_wounded():
    play = duel()
    critical(play, "crew", {"crew": 6})
    with pytest.raises(Refusal, match="must be one of: gunner-2"):
        force(play, "wound", CROW, {"member": "driver", "result": "killed"})


def test_a_bomb_lands_once_and_may_land_on_a_wingman():
    play = skirmish()
    play.do("bomb", "Hawk", {"to-hit": 6}, target="Crow", phase=1)
    with pytest.raises(Refusal, match="The bomb that lands must be one of: 1"):
        force(play, "bomb-lands", HAWK, {"bomb": 2, "target": WREN})
    play.do("bomb-lands", "Hawk", {"damage": 1}, target="Wren")
    assert play["Wren"].count("points") == 13
    with pytest.raises(Refusal, match="no bomb in the air"):
        play.table.rulebook.rule["bomb-lands"].apply(play.table, play["Hawk"], Dice(), {"bomb": 1, "target": WREN})


def test_a_listed_targets_sheet_overrides_any_description_of_it():
    play = duel()
    described = {**SHOT, "altitude": "high", "broad": True, "armour": 11}
    assert force(play, "fire", HAWK, described) == force(play, "fire", HAWK, SHOT)


def test_a_direct_call_with_an_old_sheet_cannot_fire_the_last_shot_twice():
    play = duel()
    play.do("adjust", "Hawk", what="shots 1", value=1)
    hawk, aim = play["Hawk"], Aim(target=CROW, distance=2, face="front")
    table = combat.fire(play.table, hawk, Dice({"to-hit": 1}), 1, aim)
    with pytest.raises(Forbidden, match="No shots left"):
        combat.fire(table, hawk, Dice({"to-hit": 1}), 1, aim)


def test_a_direct_shot_by_a_listed_firer_spares_its_wingman():
    play = skirmish()
    firer, aim = combat.listed_firer(play.table, play["Hawk"], 1), Aim(target=CROW, distance=2, face="front")
    assert "Hawk fires" in combat.shoot(play.table, Dice({"to-hit": 1}), firer, aim).lines[-1].text
    with pytest.raises(Refusal, match="A listed target must be one of"):
        combat.shoot(play.table, Dice({"to-hit": 1}), firer, replace(aim, target=WREN))


def test_only_severe_rotors_take_the_modifier_for_a_check_that_is_called_for():
    play = duel()
    with pytest.raises(Refusal, match="not severely damaged"):
        criticals.check_rotors(play.table, play["Crow"], Dice({"rotors": 7}), called=True)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"altitude": "orbit"}, "Starting altitude"),
        ({"speed": 210}, "Starting speed"),
        ({"crew": 1}, "Crew"),
        ({"weapon_4": "sword"}, "Weapon 4"),
        ({"mount_2": "roof"}, "Mount 2"),
        ({"armour_floor": 12}, "Floor armour"),
        ({"oil": True}, "Oil"),
        ({"cargo": "piano"}, "Slung cargo"),
        ({"reserve": "later"}, "In reserve"),
    ],
)
def test_set_up_refuses_what_a_jetcopter_cannot_have(given, cause):
    with pytest.raises(Refusal, match=f"^{cause} must be"):
        engine.start("jetcopter", "free", forces=[Entry("ops", "small", options=given)])


def test_set_up_fills_in_what_its_form_shows_and_keeps_any_other_option():
    play = duel()
    (plane,) = engine.start("jetcopter", "free", forces=[Entry("ops", "large", options={"livery": "red"})]).planes
    form = play.ruleset.entry_form({}, play.table.charts, play.table.terms, plane.type)
    assert form.is_valid()
    assert plane.options == {**form.cleaned_data, "livery": "red"}
    assert (plane.options["crew"], plane.options["speed"]) == (5, options.STARTING_SPEED)


@pytest.mark.parametrize(
    ("action", "plane", "choices", "cause"),
    [
        ("crash-over", CROW, {}, "Crow has no crash to settle."),
        ("cargo-falls", CROW, {"outcome": "wrecked"}, "Crow has no fallen cargo to settle."),
        ("cargo-falls", HAWK, {"outcome": "lost"}, "The outcome must be one of: wrecked, survived."),
        ("car-back", 0, {"car": "kill 1"}, "The car must be one of"),
        ("hit", CROW, {"face": "roof", "modifier": 0, "more": True}, "More hits to follow cannot be chosen"),
        ("descend", CROW, {"altitude": "noe", "speed": 90}, "The speed cannot be chosen"),
    ],
)
def test_what_settles_a_debt_is_refused_where_none_is_owed(action, plane, choices, cause):
    play = duel({"cargo": "bike"}, {"cargo": "bike"})
    play.do("adjust", "Hawk", what="points", value=0)
    critical(play, "engine", switches=["engine out"])
    table = replace(play.view(), forcing=True)
    with pytest.raises(Refusal, match=cause):
        table.rulebook.rule[action].apply(table, table.find_plane(plane), Dice(secret="fixed"), choices)
