"""Defence of the Reich's actions: each rule with its form, and when it is offered."""

from companion.rules.pieces import Plane
from companion.rules.reich import combat, damage, flying, jet, losses, sequence, sheet, sturmbock
from companion.rules.reich.aircraft import is_bomber
from companion.rules.reich.sheet import CHITS, MAY_BAIL
from companion.rules.table import Table
from companion.rulesets import dock
from companion.rulesets.base import Action, Button, Place
from companion.rulesets.forms import ConfirmForm
from companion.rulesets.reich.combat_forms import ChitsForm, DamageForm, FireForm, RamForm
from companion.rulesets.reich.flying_forms import BailOutForm, EngineCheckForm, ManoeuvreForm, TailForm, WriteOffForm

MORE, PROMPT = Place.MORE, Place.PROMPT


def _next_label(table: Table) -> str:
    return dock.label(table, sequence.not_ready(table), sequence.fight_is_over(table))


def _may_go_on(table: Table) -> bool:
    return dock.is_offered(table, dock.waits_for_others(table, sequence.not_ready(table)))


def _is_due(table: Table) -> bool:
    last_shot = any(table.controls(plane) and combat.has_last_shot(table, plane) for plane in table.planes)
    return dock.is_due(table, sequence.not_ready(table), last_shot or any(sequence.owed(table)))


def _next_owed(table: Table, plane: Plane | None) -> Button | None:
    """Straight on to the chits of this plane's victim, if they are this seat's to draw."""
    for victim in table.planes:
        if plane and table.controls(victim) and victim.marker(CHITS, plane.number):
            return Button("Damage", "damage", victim.number, {"by": plane.number})
    return _next_bail(table, plane)


def _next_bail(table: Table, plane: Plane | None) -> Button | None:
    falling = next((other for other in table.planes if table.controls(other) and other.marker(MAY_BAIL)), None)
    return Button("Bail out", "bail-out", falling.number) if falling else None


def _flying(table: Table, plane: Plane) -> bool:
    return plane.flying


def _flying_bomber(table: Table, plane: Plane) -> bool:
    return plane.flying and is_bomber(plane.type)


def _formation_label(table: Table, plane: Plane) -> str:
    return "Leave formation" if sheet.in_formation(plane) else "Rejoin formation"


def _restricted(table: Table, plane: Plane) -> bool:
    return plane.flying and bool(flying.unrepeatable(plane))


ACTIONS = (
    Action("fire", "Fire", combat.fire, combat.may_fire, FireForm, then=_next_owed, weight=3),
    Action("tail", "Tail", flying.tail, flying.may_tail, TailForm, weight=0.2),
    Action("formation", _formation_label, flying.change_formation, _flying_bomber, place=MORE, weight=0.05),
    Action("engine-check", "Engine check", jet.check_engines, jet.may_check, EngineCheckForm, MORE, weight=0.3),
    Action("ram", "Ram", sturmbock.ram, sturmbock.rammable, RamForm, MORE, then=_next_owed),
    Action(
        "manoeuvre", "Non-repeatable manoeuvre", flying.note_manoeuvre, _restricted, ManoeuvreForm, MORE, weight=0.3
    ),
    Action("other-damage", "Other damage", damage.take_damage, _flying, DamageForm, MORE, then=_next_bail, weight=0.03),
    Action("leave", "Leave the map", flying.leave, _flying, ConfirmForm, MORE, weight=0.03),
    Action("abandon", "Bail out", losses.bail_out, losses.may_abandon, BailOutForm, MORE, weight=0.03),
    Action("write-off", "Aircraft lost", losses.write_off, _flying, WriteOffForm, MORE, then=_next_bail, weight=0.01),
    Action("damage", "Damage", damage.draw_chits, damage.has_chits, ChitsForm, PROMPT, then=_next_bail, weight=20),
    Action(
        "bail-out", "Bail out", losses.bail_out, losses.must_bail_out, BailOutForm, PROMPT, then=_next_bail, weight=9
    ),
    Action("break-off", "Stop tailing", flying.break_off, flying.tailed_by, place=PROMPT, weight=0.5),
    Action("fire-out", "Fire is out", flying.put_out_fire, flying.burning, place=PROMPT, weight=0.5),
    Action("next", _next_label, sequence.go_on, _may_go_on, place=Place.DOCK, for_plane=False, due=_is_due, weight=3),
)
