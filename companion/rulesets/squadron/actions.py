"""Flight Squadron's actions: each rule with its form and its button."""

from companion.rules.pieces import Plane
from companion.rules.squadron import orders, sequence, unwritten
from companion.rules.squadron.rulebook import RULEBOOK
from companion.rules.squadron.sheet import CLOUD, ORDERS
from companion.rules.table import Table
from companion.rulesets import ambush, dock
from companion.rulesets.base import Action, Button, Place, always
from companion.rulesets.squadron.attack_forms import AAForm, BombForm, FireForm, TorpedoForm
from companion.rulesets.squadron.flying_forms import LeaveForm, OrderForm, StallForm

MORE = Place.MORE
_RULE = RULEBOOK.rule


def _next_label(table: Table) -> str:
    if table.phase == ORDERS:
        return "Reveal early" if sequence.unordered(table) else "Reveal"
    return dock.label(table, sequence.not_ready(table), sequence.fight_is_over(table))


def _is_due(table: Table) -> bool:
    if table.phase == ORDERS:
        return not sequence.unordered(table)
    last_attack = any(table.controls(plane) and sequence.has_last_attack(table, plane) for plane in table.planes)
    in_doubt = any(unwritten.unexplained_gaps(table)) and not sequence.fight_is_over(table)
    return dock.is_due(table, sequence.not_ready(table), last_attack or in_doubt or any(sequence.owed(table)))


def _after_order(table: Table, plane: Plane | None) -> Button | None:
    if plane and orders.must_stall(table, plane):
        return Button("Stall", "stall", plane.number)
    following = orders.next_to_order(table)
    return Button("Order", "order", following.number) if following else None


def _cloud_label(table: Table, plane: Plane) -> str:
    return "Clear of cloud" if plane.marker(CLOUD) else "In cloud"


ACTIONS = (
    Action.of(_RULE["order"], "Order", OrderForm, then=_after_order, run="Order every aircraft"),
    Action.of(_RULE["fire"], "Fire", FireForm, in_dock=always),
    Action.of(_RULE["aa"], "Fire AA", AAForm, in_dock=always),
    Action.of(_RULE["bomb"], "Bomb", BombForm, in_dock=always),
    Action.of(_RULE["torpedo"], "Torpedo", TorpedoForm, in_dock=always),
    Action.of(_RULE["stall"], "Stall", StallForm, Place.PROMPT, weight=3),
    Action.of(_RULE["cloud"], _cloud_label, place=MORE, weight=0.1),
    Action.of(_RULE["leave"], "Leave the table", LeaveForm, MORE, weight=0.05),
    Action.of(_RULE["start-up"], "Take off again", place=MORE, weight=0.5),
    *ambush.ACTIONS,
    Action.of(_RULE["next"], _next_label, place=Place.DOCK, due=_is_due, weight=3),
)
