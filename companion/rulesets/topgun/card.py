"""What the table shows of a Top Gun game: each plane's card, the revealed moves and the score."""

from collections.abc import Iterator
from typing import Any

from companion.rules import outcomes
from companion.rules.charts import Charts
from companion.rules.outcomes import MostPoints
from companion.rules.pieces import Plane, Shown, Track
from companion.rules.table import Table
from companion.rules.topgun import combat, hazards, landing, radar, sheet, victory
from companion.rules.topgun.maneuvers import Plot, describe, hand_unknown
from companion.rules.topgun.positions import where
from companion.rules.topgun.positions.words import move_in_words
from companion.rules.topgun.sheet import (
    COMBAT,
    DECLARE,
    DECOYS,
    DRIVEN_OFF,
    FLY,
    LOCK,
    NO_R,
    PLOT,
    SHOT,
    SPIN,
    TAIL,
    TRACKING,
)
from companion.rules.topgun.sheet import LABELS as LABELS
from companion.rules.topgun.special_rules import Harassment
from companion.rulesets.base import Move
from companion.rulesets.topgun import radar_panel
from companion.rulesets.topgun.art import plot_picture

_BOXES = ("top_end", "missile", "ir", "rg", "bombs", "chaff", "flares")


def card(table: Table, plane: Plane) -> dict[str, Any]:
    return {
        "boxes": [(LABELS[name], plane.tracks[name]) for name in _BOXES if name in plane.tracks],
        "facts": [(LABELS[name], plane.count(name)) for name in ("speed", "level", "skill") if plane.count(name)],
        "fuel": fuel_left(plane),
        "in_play": landing.must_land(table, plane),
        "flags": list(_flags(table, plane)),
    }


def fuel_left(plane: Plane) -> Track | None:
    """The turns of Combat Fuel that are left after this one. The sheet itself counts those used."""
    used = plane.tracks.get("fuel")
    return used._replace(value=max(0, used.capacity - used.value)) if used else None


def _flags(table: Table, plane: Plane) -> Iterator[tuple[str, bool]]:
    """The notes on a plane's card, each as (words, whether it is trouble)."""
    if record := plane.record(PLOT, table.turn):
        plot = sheet.plot_of(plane, table.turn)
        yield (f"{'Flew' if record.shown is Shown.OPEN else 'Plotted'} {plot}" if plot else "Plotted"), False
    for kind, words in ((LOCK, "Lock on"), (TRACKING, "Guns on")):
        for held in plane.marked(kind):
            yield f"{words} {table.plane(held.target)}, turn {radar.turns_held(table, held)}", False
    for tail in plane.marked(TAIL):
        yield f"Tailing {table.plane(tail.target)}", False
    if (record := plane.record(SHOT, table.turn)) and record.data.get("rolled"):
        yield "Fired", False
    if (record := plane.record(DECOYS, table.turn)) and record.data["choice"] != "none":
        verb = "Dropped" if record.shown is Shown.OPEN else "Will drop"
        yield f"{verb} {combat.DECOY_WORDS[record.data['choice']]}", False
    if spin := plane.marker(SPIN):
        yield ("Recovering" if spin.text == hazards.RECOVERED else f"Spinning, facing {spin.value}"), True
    if plane.marker(NO_R):
        yield "No R turns", True
    if plane.marker(DRIVEN_OFF):
        yield "Driven off", True
    if over := sheet.turns_over_fuel(plane):
        yield f"{over} over Combat Fuel", True


def moves(table: Table) -> Iterator[Move]:
    if where.tracked(table):
        yield from radar_panel.moves(table)
        return
    if table.phase not in (FLY, DECLARE if sheet.on_deck(table) else COMBAT):
        return
    for plane in table.planes:
        if plot := sheet.plot_of(plane, table.turn):
            yield Move(plane, str(plot), move_words(plot, table.charts), plot_picture(plot, table.charts))


def move_words(plot: Plot, charts: Charts) -> str:
    """The move step by step. Those who fly by the printed chart are not read our stand-in's steps."""
    if hand_unknown(plot, charts):
        return describe(plot, charts)
    steps = move_in_words(plot, charts) + charts["maneuvers"][plot.code].source().mark
    return f"{plot.name}: {steps}" if plot.name else steps


def standing(table: Table, side: str) -> str:
    """What the mission is won by: VP, planes chased off, or kills."""
    if MostPoints() in outcomes.outcomes_of(table):
        return table.vp_shown(side)
    if table.terms.rule_of(Harassment):
        return f"{sum(victory.driven_off(table, other.key) for other in table.sides if other.key != side)} chased"
    kills = outcomes.kills(table, side)
    return "1 kill" if kills == 1 else f"{kills} kills"
