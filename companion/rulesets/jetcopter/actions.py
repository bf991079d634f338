"""Jetcopters' actions: each rule with its form and its button."""

from companion.rules.jetcopter import ending, flight, ordnance
from companion.rules.jetcopter.rulebook import RULEBOOK
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rulesets import ambush
from companion.rulesets.base import Action, Button, Place, always
from companion.rulesets.forms import ConfirmForm, LeavingForm
from companion.rulesets.jetcopter import sheet_forms as sheets
from companion.rulesets.jetcopter import shot_forms as shots
from companion.rulesets.jetcopter.prompts import owed

MORE, PROMPT = Place.MORE, Place.PROMPT
_RULE = RULEBOOK.rule


def _follow_up(table: Table, acted: Plane | None) -> Button | None:
    """The button for whatever this seat now owes, starting with the jetcopter that acted."""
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


def _descend_label(table: Table, plane: Plane) -> str:
    return "Move with no driver" if flight.drifting(table, plane) else "Engine-out move"


def _hit_label(table: Table, plane: Plane) -> str:
    return "Hit from the crash" if flight.crashing(table, plane) else "Other damage"


ACTIONS = (
    Action.of(_RULE["fire"], "Fire", shots.FireForm, then=_follow_up, weight=4, in_dock=always),
    Action.of(_RULE["fly"], _fly_label, sheets.FlyForm, then=_follow_up, weight=0.7),
    Action.of(_RULE["bomb"], "Bomb", shots.BombForm, then=_bomb_at_once, in_dock=always),
    Action.of(_RULE["passive"], "Lay a passive", shots.PassiveForm, MORE),
    Action.of(_RULE["dump"], "Spikes or mines on a jetcopter", shots.DumpForm, MORE, then=_follow_up),
    Action.of(_RULE["hit"], _hit_label, shots.OtherDamageForm, MORE, then=_follow_up, weight=0.1),
    Action.of(_RULE["critical"], "Critical hit", sheets.CriticalForm, MORE, then=_follow_up, weight=0.6),
    Action.of(_RULE["control"], "Control roll", sheets.ControlForm, MORE, then=_follow_up, weight=0.4),
    Action.of(_RULE["rotors"], "Rotor check", sheets.RotorCheckForm, MORE, weight=0.05),
    Action.of(_RULE["note"], "Switches and notes", sheets.NoteForm, MORE, weight=0.05),
    Action.of(_RULE["release"], "Release the cargo", ConfirmForm, MORE, weight=0.15),
    Action.of(_RULE["leave"], "Leave the fight", LeavingForm, MORE, weight=0.02),
    Action.of(_RULE["wound"], "Crew hit", sheets.WoundForm, PROMPT, then=_follow_up, weight=4),
    Action.of(_RULE["descend"], _descend_label, sheets.DescendForm, PROMPT, then=_follow_up, weight=2),
    Action.of(_RULE["fall"], "Fall a level", place=PROMPT, then=_follow_up, weight=3),
    Action.of(_RULE["land"], "Landing", sheets.LandForm, PROMPT, then=_follow_up, weight=4),
    Action.of(_RULE["crash-over"], "No more hits", place=PROMPT, weight=2),
    Action.of(_RULE["cargo-falls"], "Fallen cargo", sheets.CargoForm, PROMPT, then=_follow_up, weight=4),
    Action.of(_RULE["bomb-lands"], "Bomb lands", shots.BombLandsForm, PROMPT, then=_follow_up, weight=3),
    Action.of(_RULE["car-fire"], "Car fires", shots.CarFireForm, Place.TABLE, then=_follow_up),
    Action.of(_RULE["car-wrecked"], "Car wrecked", shots.CarWreckedForm, Place.TABLE, weight=0.1),
    Action.of(_RULE["car-back"], "Take back a wrecked car", shots.CarBackForm, Place.MENU, weight=0.05),
    Action.of(_RULE["finish"], "End the fight", place=PROMPT, weight=8),
    *ambush.ACTIONS,
    Action.of(_RULE["next"], "Next turn", place=Place.DOCK, due=ending.turn_is_settled, weight=2),
)
