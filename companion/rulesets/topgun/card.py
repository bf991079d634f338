"""What the table shows of a Top Gun game: each plane's card, the revealed moves and the score."""

from collections.abc import Iterator
from typing import Any

from companion.rules import outcomes
from companion.rules.outcomes import MostPoints
from companion.rules.pieces import Plane, Shown
from companion.rules.table import Table
from companion.rules.topgun import combat, hazards, radar, sheet, victory
from companion.rules.topgun.maneuvers import describe
from companion.rules.topgun.sheet import (
    COMBAT,
    DECLARE,
    DECOYS,
    DRIVEN_OFF,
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
from companion.rulesets.topgun.art import plot_picture

_BOXES = ("top_end", "missile", "ir", "rg", "bombs", "chaff", "flares")


def card(table: Table, plane: Plane) -> dict[str, Any]:
    return {
        "boxes": [(LABELS[name], plane.tracks[name]) for name in _BOXES if name in plane.tracks],
        "facts": [(LABELS[name], plane.count(name)) for name in ("speed", "level", "skill") if plane.count(name)],
        "fuel": plane.tracks.get("fuel"),
        "flags": list(_flags(table, plane)),
    }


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
    if table.phase != (DECLARE if sheet.on_deck(table) else COMBAT):
        return
    for plane in table.planes:
        if plot := sheet.plot_of(plane, table.turn):
            yield Move(plane, str(plot), describe(plot, table.charts), plot_picture(plot, table.charts))


def standing(table: Table, side: str) -> str:
    """What the mission is won by: VP, planes chased off, or kills."""
    if MostPoints() in outcomes.outcomes_of(table):
        return table.vp_shown(side)
    if table.terms.rule_of(Harassment):
        return f"{sum(victory.driven_off(table, other.key) for other in table.sides if other.key != side)} chased"
    kills = outcomes.kills(table, side)
    return "1 kill" if kills == 1 else f"{kills} kills"
