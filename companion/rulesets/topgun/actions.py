"""Top Gun's actions: each rule with its form, and when it is offered."""

from companion.rules import turns
from companion.rules.pieces import Plane, Seat
from companion.rules.table import Table
from companion.rules.topgun import (
    battletech,
    combat,
    edges,
    hazards,
    landing,
    losses,
    plotting,
    radar,
    sequence,
    sheet,
    tailing,
    victory,
)
from companion.rules.topgun.sheet import CHOICE, DECLARE, LANDING, PLOT, TAIL
from companion.rulesets import dock
from companion.rulesets.base import Action, Button, Place
from companion.rulesets.forms import ConfirmForm
from companion.rulesets.topgun import combat_forms as shots
from companion.rulesets.topgun import flying_forms as flying

MORE, PROMPT = Place.MORE, Place.PROMPT


def _late(table: Table) -> list[Seat]:
    return turns.not_ready(table, sequence.in_the_fight(table)) if sequence.everyone_readies(table) else []


def _waits_for_others(table: Table) -> bool:
    return bool(sequence.unplotted(table)) if table.phase == PLOT else dock.waits_for_others(table, _late(table))


def _next_label(table: Table) -> str:
    if table.phase == PLOT:
        return "Reveal early" if _waits_for_others(table) else "Reveal"
    # Shots may yet be shown, so this tap cannot promise the next turn.
    if table.phase == DECLARE and not _waits_for_others(table):
        return "Ready"
    return dock.label(table, _late(table), victory.fight_is_over(table))


def _may_go_on(table: Table) -> bool:
    return table.phase != LANDING and dock.is_offered(table, _waits_for_others(table))


def _is_due(table: Table) -> bool:
    if table.phase in (PLOT, DECLARE):
        return not _waits_for_others(table)
    return dock.is_due(table, _late(table), any(sequence.owed(table)))


def _next_plot(table: Table, plane: Plane | None) -> Button | None:
    following = plotting.next_to_plot(table)
    return Button("Plot", "plot", following.number) if following else None


def _plot_after_hint(table: Table, plane: Plane | None) -> Button | None:
    return Button("Plot", "plot", plane.number) if plane else None


def _next_landing(table: Table, plane: Plane | None) -> Button | None:
    """Only where there is no choice to make: with bailing out, the prompts offer both with their odds."""
    waiting = [p for p in table.planes if table.controls(p) and landing.must_land(table, p)]
    return Button("Land", "land", waiting[0].number) if waiting and not table.charts.on("bailing") else None


def _may_eject(table: Table, plane: Plane) -> bool:
    return losses.may_eject(table, plane) or (table.charts.on("bailing") and landing.must_land(table, plane))


def _may_tail(table: Table, plane: Plane) -> bool:
    return tailing.may_tail(table, plane) and bool(sheet.quarry(table, plane))


def _may_break_off(table: Table, plane: Plane) -> bool:
    return bool(plane.marked(TAIL)) and tailing.may_tail(table, plane)


def _may_hold_fire(table: Table, plane: Plane) -> bool:
    return table.phase == DECLARE and combat.aim_of(table, plane) is not None


def _may_leave(table: Table, plane: Plane) -> bool:
    return sheet.free_to_move(table, plane) and sheet.in_control(table, plane)


def _near_terrain(table: Table, plane: Plane) -> bool:
    return table.charts.on("terrain") and sheet.free_to_move(table, plane)


def _must_choose(table: Table, plane: Plane) -> bool:
    return plane.marker(CHOICE) is not None


ACTIONS = (
    Action("fire", "Fire", combat.fire, combat.may_fire, shots.FireForm, weight=3),
    Action("declare", "Fire", combat.declare, combat.may_declare, shots.DeclareForm, weight=3),
    Action("decoys", "Decoys", combat.commit_decoys, combat.may_commit_decoys, shots.CommitDecoysForm, weight=0.5),
    Action("lock", "Lock", radar.lock_on, radar.lockable, shots.LockForm, weight=0.5),
    Action("plot", "Plot", plotting.make_plot, plotting.may_plot, flying.PlotForm, then=_next_plot),
    Action("tail", "Tail an enemy", tailing.tail, _may_tail, flying.TailForm, MORE, weight=0.2),
    Action("track", "Enemy in the gun arc", radar.hold_in_gun_arc, radar.trackable, shots.TrackForm, MORE, weight=0.1),
    Action(
        "drop-decoys",
        "Chaff or flare",
        combat.drop_decoys,
        combat.may_drop_decoys,
        shots.DropDecoysForm,
        MORE,
        weight=0.1,
    ),
    Action(
        "control",
        "Jet wash or near collision",
        hazards.keep_control,
        hazards.may_lose_control,
        flying.ControlForm,
        MORE,
        weight=0.5,
    ),
    Action("leave", "Leave the map", edges.leave, _may_leave, flying.LeaveForm, MORE, weight=0.08),
    Action("terrain", "Crash into terrain", hazards.hit_terrain, _near_terrain, ConfirmForm, MORE, weight=0.02),
    Action("eject", "Eject", losses.eject, _may_eject, ConfirmForm, MORE, weight=0.1),
    Action(
        "aerospace",
        "Attack in BattleTech",
        battletech.attack,
        battletech.may_attack,
        shots.AeroSpaceAttackForm,
        MORE,
        weight=0.2,
    ),
    Action(
        "aerotech-hit",
        "Take an AeroTech hit",
        battletech.take_aerotech_hit,
        battletech.among_aerospace,
        shots.AeroTechHitForm,
        MORE,
        weight=0.1,
    ),
    Action("roll-shot", "Roll the shot", combat.roll_shot, combat.must_roll, shots.RollShotForm, PROMPT, weight=3),
    Action("hold-fire", "Hold fire", combat.hold_fire, _may_hold_fire, place=PROMPT, weight=0.2),
    Action("still-in-arc", "Arc check", radar.still_in_arc, radar.unconfirmed, shots.StillInArcForm, PROMPT, weight=2),
    Action(
        "hint", "Tailing hint", tailing.take_hint, tailing.hint_is_ready, place=PROMPT, then=_plot_after_hint, weight=3
    ),
    Action("break-off", "Stop tailing", tailing.break_off, _may_break_off, place=PROMPT, weight=0.2),
    Action("choose-damage", "Choose the damage", losses.choose_damage, _must_choose, flying.DamageChoiceForm, PROMPT),
    Action("recover", "Recover", hazards.recover, hazards.must_recover, flying.RecoverForm, PROMPT, weight=3),
    Action("appear", "Appear on the map", edges.appear, edges.may_appear, ConfirmForm, PROMPT, weight=0.5),
    Action("land", "Land", landing.land, landing.must_land, flying.LandForm, PROMPT, then=_next_landing),
    Action(
        *("appear-on-paper", "A paper player's hidden plane appears", edges.appear_on_paper, edges.hidden_on_paper),
        *(ConfirmForm, Place.TABLE),
        for_plane=False,
        host_only=True,
    ),
    Action("next", _next_label, sequence.go_on, _may_go_on, place=Place.DOCK, for_plane=False, due=_is_due, weight=3),
)
