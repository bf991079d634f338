"""Flight Squadron's actions: each rule with its form, and when it is offered."""

from companion.rules.pieces import Plane
from companion.rules.squadron import gunfire, orders, sequence, strikes
from companion.rules.squadron.sheet import CLOUD, ORDERS
from companion.rules.table import Table
from companion.rulesets import dock
from companion.rulesets.base import Action, Button, Place
from companion.rulesets.squadron.attack_forms import AAForm, BombForm, FireForm, TorpedoForm
from companion.rulesets.squadron.flying_forms import LeaveForm, OrderForm, StallForm

MORE = Place.MORE


def _next_label(table: Table) -> str:
    if table.phase == ORDERS:
        return "Reveal early" if sequence.unordered(table) else "Reveal"
    return dock.label(table, sequence.not_ready(table), sequence.fight_is_over(table))


def _may_go_on(table: Table) -> bool:
    if table.phase == ORDERS:
        return dock.is_offered(table, bool(sequence.unordered(table)))
    return dock.is_offered(table, dock.waits_for_others(table, sequence.not_ready(table)))


def _is_due(table: Table) -> bool:
    if table.phase == ORDERS:
        return not sequence.unordered(table)
    last_attack = any(table.controls(plane) and sequence.has_last_attack(table, plane) for plane in table.planes)
    return dock.is_due(table, sequence.not_ready(table), last_attack or any(sequence.owed(table)))


def _after_order(table: Table, plane: Plane | None) -> Button | None:
    if plane and orders.must_stall(table, plane):
        return Button("Stall", "stall", plane.number)
    following = orders.next_to_order(table)
    return Button("Order", "order", following.number) if following else None


def _cloud_label(table: Table, plane: Plane) -> str:
    return "Clear of cloud" if plane.marker(CLOUD) else "In cloud"


ACTIONS = (
    Action("order", "Order", orders.give_order, orders.may_order, OrderForm, then=_after_order),
    Action("fire", "Fire", gunfire.fire, gunfire.may_fire, FireForm),
    Action("aa", "Fire AA", gunfire.fire_aa, gunfire.may_fire_aa, AAForm),
    Action("bomb", "Bomb", strikes.drop_bombs, strikes.may_bomb, BombForm),
    Action("torpedo", "Torpedo", strikes.launch_torpedo, strikes.may_launch, TorpedoForm),
    Action("stall", "Stall", orders.stall, orders.must_stall, StallForm, Place.PROMPT, weight=3),
    Action("cloud", _cloud_label, orders.toggle_cloud, orders.after_moving, place=MORE, weight=0.1),
    Action("leave", "Leave the table", orders.leave, orders.after_moving, LeaveForm, MORE, weight=0.05),
    Action("start-up", "Take off again", orders.start_up, orders.has_landed, place=MORE, weight=0.5),
    Action("next", _next_label, sequence.go_on, _may_go_on, place=Place.DOCK, for_plane=False, due=_is_due, weight=3),
)
