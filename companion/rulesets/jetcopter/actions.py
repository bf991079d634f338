"""Jetcopters' actions: each rule with its form, and when it is offered. None waits for a phase or another seat."""

from functools import partial

from companion.rules.jetcopter import combat, criticals, damage, ending, flight, ordnance, sheet
from companion.rules.jetcopter.ordnance import DUMPED
from companion.rules.jetcopter.sheet import BOMBS, PASSIVES
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rulesets.base import Action, Button, Place, always
from companion.rulesets.forms import ConfirmForm
from companion.rulesets.jetcopter import sheet_forms as sheets
from companion.rulesets.jetcopter import shot_forms as shots
from companion.rulesets.jetcopter.prompts import owed

MORE, PROMPT = Place.MORE, Place.PROMPT


def _follow_up(table: Table, acted: Plane | None) -> Button | None:
    """Go straight on to whatever this seat now owes, starting with the jetcopter that acted."""
    planes = sorted(filter(table.controls, table.planes), key=lambda plane: plane != acted)
    return next((prompt.buttons[0] for plane in planes for prompt in owed(table, plane)), None)


def _bomb_at_once(table: Table, plane: Plane | None) -> Button | None:
    assert plane is not None
    bomb = max(ordnance.bombs_falling(table, plane), key=lambda bomb: bomb.number, default=None)
    if bomb is None:
        return None
    return None if bomb.delay else Button("It lands", "bomb-lands", plane.number, {"bomb": bomb.number})


def _fly_label(table: Table, plane: Plane) -> str:
    return "Fly" if plane.flying else "Take off"


def _has_rotors(table: Table, plane: Plane) -> bool:
    return sheet.on_table(table, plane) and not sheet.rotors_gone(plane)


def _flying(table: Table, plane: Plane) -> bool:
    return plane.flying


def _carrying(*stores: str) -> partial[bool]:
    return partial(ordnance.may_drop, stores=stores)


_chained = partial(Action, then=_follow_up)
_for_table = partial(Action, for_plane=False)

ACTIONS = (
    _chained("fire", "Fire", combat.fire, combat.may_fire, shots.FireForm, weight=4),
    _chained("fly", _fly_label, flight.fly, flight.may_fly, sheets.FlyForm, weight=0.7),
    Action("bomb", "Bomb", ordnance.drop_bomb, _carrying(BOMBS), shots.BombForm, then=_bomb_at_once),
    Action("passive", "Lay a passive", ordnance.lay_passive, _carrying(*PASSIVES), shots.PassiveForm, MORE),
    _chained("dump", "Spikes or mines on a jetcopter", ordnance.dump, _carrying(*DUMPED), shots.DumpForm, MORE),
    _chained("hit", "Other damage", combat.take_hit, sheet.on_table, shots.OtherDamageForm, MORE, weight=0.1),
    _chained(
        "critical", "Critical hit", criticals.take_critical, sheet.on_table, sheets.CriticalForm, MORE, weight=0.6
    ),
    _chained(
        "control", "Control roll", flight.roll_control, flight.may_roll_control, sheets.ControlForm, MORE, weight=0.4
    ),
    Action("rotors", "Rotor check", criticals.check_rotors, _has_rotors, sheets.RotorCheckForm, MORE, weight=0.05),
    Action("note", "Switches and notes", criticals.annotate, sheet.on_table, sheets.NoteForm, MORE, weight=0.05),
    Action("release", "Release the cargo", ordnance.release_cargo, ordnance.has_cargo, ConfirmForm, MORE, weight=0.15),
    Action("leave", "Leave the fight", flight.leave, _flying, ConfirmForm, MORE, weight=0.02),
    _chained("wound", "Crew hit", criticals.wound, criticals.seats_hit, sheets.WoundForm, PROMPT, weight=4),
    _chained("descend", "Engine-out move", flight.descend, flight.gliding, sheets.DescendForm, PROMPT, weight=2),
    _chained("fall", "Fall a level", flight.fall, flight.falling, place=PROMPT, weight=3),
    _chained("land", "Landing", flight.land, flight.must_land, sheets.LandForm, PROMPT, weight=4),
    _chained(
        "bomb-lands", "Bomb lands", ordnance.land_bomb, ordnance.bombs_falling, shots.BombLandsForm, PROMPT, weight=3
    ),
    _for_table(
        "car-fire", "Car fires", combat.shoot, combat.open_to_cars, shots.CarFireForm, Place.TABLE, then=_follow_up
    ),
    _for_table("car-wrecked", "Car wrecked", damage.wreck_car, always, shots.CarWreckedForm, Place.TABLE, weight=0.1),
    _for_table("finish", "End the fight", ending.end_fight, ending.sky_cleared, place=PROMPT, host_only=True, weight=8),
    _for_table("next", "Next turn", ending.next_turn, always, place=Place.DOCK, due=ending.turn_is_settled, weight=2),
)
