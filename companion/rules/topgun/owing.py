"""The rolls and choices that are still owed, and what happens to each if the players go on without it."""

from collections.abc import Iterator
from functools import partial

from companion.rules import turns
from companion.rules.debts import Debt
from companion.rules.dice import Dice
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import combat, hazards, landing, losses, radar
from companion.rules.topgun.positions import moving, shots, where
from companion.rules.topgun.sheet import CHOICE, DECLARE, LOCK, MAY_EJECT, SHAKEN
from companion.rules.topgun.special_rules import Harassment


def owed(table: Table) -> Iterator[Debt]:
    yield from moves(table)
    yield from _shots(table)
    yield from collision_rolls(table)
    for plane in table.planes:
        yield from _owed_by(table, plane)
    yield from _landings(table)


def last_shots(table: Table) -> list[Plane]:
    """Planes shot down this turn that have yet to fire."""
    falling = [plane for plane in table.planes if plane.destroyed and combat.may_fire(table, plane)]
    return [plane for plane in falling if not where.tracked(table) or shots.allowed(table, plane)]


def moves(table: Table) -> Iterator[Debt]:
    late = where.unmoved(table)
    need, stay = ("needs", "stays where it is") if len(late) == 1 else ("need", "stay where they are")
    for plane in late:
        yield Debt(
            plane=plane,
            clause=f"{turns.names(late)} {need} a plot or a placing",
            otherwise=f"{turns.names(late)} {stay}",
            action="plot",
            waive=partial(moving.stay_put, plane=plane),
            holds_ending=False,
        )


def _shots(table: Table) -> Iterator[Debt]:
    # Said whether or not anything is declared, since that is a secret.
    if table.phase == DECLARE:
        yield Debt(
            plane=None,
            clause="this turn's shots have yet to be shown",
            otherwise="any shot declared this turn is not fired",
            action="next",
            holds_turn=False,
            holds_ending=False,
        )
    for plane in table.planes:
        if combat.must_roll(table, plane):
            yield Debt(
                plane=plane,
                clause=f"{plane} has a shot to roll",
                otherwise=f"{plane} loses its shot",
                action="roll-shot",
            )
    # Only the players know whether such a plane has anything in its arc.
    for plane in last_shots(table):
        yield Debt(
            plane=plane,
            clause=f"{plane} may still fire",
            otherwise=f"{plane} loses its last shot",
            action="fire",
            holds_turn=False,
            holds_ending=False,
        )


def collision_rolls(table: Table) -> Iterator[Debt]:
    for plane in table.planes:
        if plane.marker(SHAKEN) and hazards.may_lose_control(table, plane):
            cause = "jet wash" if hazards.cause_owed(plane) == hazards.WASH else "near collision"
            yield Debt(
                plane=plane,
                clause=f"{plane} must roll for the {cause}",
                otherwise=f"{plane} keeps control without a roll",
                action="control",
                holds_ending=False,
            )


def _owed_by(table: Table, plane: Plane) -> Iterator[Debt]:
    if choice := plane.marker(CHOICE):
        yield Debt(
            plane=plane,
            clause=f"{plane} must choose its damage",
            otherwise=f"{plane} gives up {choice.value} Top End and R turns",
            action="choose-damage",
            waive=lambda table: losses.choose_damage(table, table.plane(plane), Dice(), lose_r=True),
        )
    if hazards.must_recover(table, plane):
        yield Debt(
            plane=plane,
            clause=f"{plane} must roll to recover",
            otherwise=f"{plane} makes no roll for its spin, and does not crash",
            action="recover",
        )
    if plane.marker(MAY_EJECT):
        yield Debt(
            plane=plane,
            clause=f"the pilot of {plane} has yet to eject",
            otherwise=f"the pilot of {plane} is killed",
            action="eject",
            waive=lambda table: table.unmark(plane, MAY_EJECT),
        )
    if table.terms.rule_of(Harassment) and any(held.kind == LOCK for held in radar.unconfirmed(table, plane)):
        yield Debt(
            plane=plane,
            clause=f"{plane} must say whether its lock holds",
            otherwise=f"the lock of {plane} drives nobody off this turn",
            action="still-in-arc",
            holds_ending=False,
        )


def _landings(table: Table) -> Iterator[Debt]:
    waiting = [plane for plane in table.planes if landing.must_land(table, plane)]
    come = "comes" if len(waiting) == 1 else "come"
    for plane in waiting:
        yield Debt(
            plane=plane,
            clause=f"{plane} has yet to land",
            otherwise=f"{turns.names(waiting)} {come} home without a landing roll",
            action="land",
            holds_turn=False,
            holds_ending=False,
        )
