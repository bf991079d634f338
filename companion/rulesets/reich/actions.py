"""Defence of the Reich's actions: each rule with its form and its button."""

from companion.rules.pieces import Plane
from companion.rules.reich import combat, sequence, sheet
from companion.rules.reich.rulebook import RULEBOOK
from companion.rules.reich.sheet import CHITS, MAY_BAIL
from companion.rules.table import Table
from companion.rulesets import ambush, dock
from companion.rulesets.base import Action, Button, Place, always
from companion.rulesets.reich.combat_forms import ChitsForm, DamageForm, FireForm, RamForm
from companion.rulesets.reich.flying_forms import (
    BailOutForm,
    EngineCheckForm,
    LeaveForm,
    ManoeuvreForm,
    TailForm,
    WriteOffForm,
)

MORE, PROMPT = Place.MORE, Place.PROMPT
_RULE = RULEBOOK.rule


def _next_label(table: Table) -> str:
    return dock.label(table, sequence.not_ready(table), sequence.fight_is_over(table))


def _is_due(table: Table) -> bool:
    last_shot = any(table.controls(plane) and combat.has_last_shot(table, plane) for plane in table.planes)
    ending = sequence.fight_is_over(table)
    held = any(debt.holds_ending if ending else debt.holds_turn for debt in table.rulebook.owed(table))
    return dock.is_due(table, sequence.not_ready(table), last_shot or held)


def _next_owed(table: Table, plane: Plane | None) -> Button | None:
    """The form to open after an attack: its victim's chits if they are this seat's to draw, or else a bail-out."""
    for victim in table.planes:
        if plane and table.controls(victim) and victim.marker(CHITS, plane.number):
            return Button("Damage", "damage", victim.number, {"by": plane.number})
    return _next_bail(table, plane)


def _next_bail(table: Table, plane: Plane | None) -> Button | None:
    falling = next((other for other in table.planes if table.controls(other) and other.marker(MAY_BAIL)), None)
    return Button("Bail out", "bail-out", falling.number) if falling else None


def _formation_label(table: Table, plane: Plane) -> str:
    return "Leave formation" if sheet.in_formation(plane) else "Rejoin formation"


ACTIONS = (
    Action.of(_RULE["fire"], "Fire", FireForm, then=_next_owed, weight=3, in_dock=always),
    Action.of(_RULE["tail"], "Tail", TailForm, weight=0.2),
    Action.of(_RULE["formation"], _formation_label, place=MORE, weight=0.05),
    Action.of(_RULE["engine-check"], "Engine check", EngineCheckForm, MORE, weight=0.3),
    Action.of(_RULE["ram"], "Ram", RamForm, MORE, then=_next_owed),
    Action.of(_RULE["manoeuvre"], "Non-repeatable manoeuvre", ManoeuvreForm, MORE, weight=0.3),
    Action.of(_RULE["other-damage"], "Other damage", DamageForm, MORE, then=_next_bail, weight=0.03),
    Action.of(_RULE["leave"], "Leave the map", LeaveForm, MORE, weight=0.03),
    Action.of(_RULE["abandon"], "Bail out", BailOutForm, MORE, weight=0.03),
    Action.of(_RULE["write-off"], "Aircraft lost", WriteOffForm, MORE, then=_next_bail, weight=0.01),
    Action.of(_RULE["damage"], "Damage", ChitsForm, PROMPT, then=_next_bail, weight=20),
    Action.of(_RULE["bail-out"], "Bail out", BailOutForm, PROMPT, then=_next_bail, weight=9),
    Action.of(_RULE["break-off"], "Stop tailing", place=PROMPT, weight=0.5),
    Action.of(_RULE["fire-out"], "Fire is out", place=PROMPT, weight=0.5),
    *ambush.ACTIONS,
    Action.of(_RULE["next"], _next_label, place=Place.DOCK, due=_is_due, weight=3),
)
