"""What the table shows of a Gnatz game: each jet's control sheet, and the order of moving."""

from collections.abc import Iterator
from typing import Any

from companion.rules.gnatz import combat, initiative, plotting, sheet
from companion.rules.gnatz.charts import COMPONENTS, LOAD, SKILLS, WEAPONS
from companion.rules.gnatz.sheet import ALTITUDE, FIRED, INITIATIVE, MOVE, PLOT, SKILL
from companion.rules.gnatz.sheet import LABELS as LABELS
from companion.rules.pieces import Plane
from companion.rules.sources import weakest
from companion.rules.table import Table
from companion.rulesets.base import Move
from companion.rulesets.gnatz import art


def card(table: Table, plane: Plane) -> dict[str, Any]:
    parts = tuple(plane.tracks[name] for name in COMPONENTS)
    return {
        "silhouette": art.silhouette(parts),
        "source": weakest(*(part.source for part in parts)),
        "ecm": plane.tracks["ecm"],
        "skill": SKILLS[sheet.skill_of(plane)] if plane.marker(SKILL) else "?",
        "altitude": plane.count(ALTITUDE) if ALTITUDE in plane.tracks else "?",
        "boxes": [(title, plane.tracks[name]) for name, title in LOAD.items() if name in plane.tracks],
        "flags": list(_flags(table, plane)),
    }


def _flags(table: Table, plane: Plane) -> Iterator[tuple[str, bool]]:
    """The labels on a jet's card, each as (words, whether it is trouble)."""
    if model := plane.options.get("model"):
        yield str(model), False
    if plane.record(PLOT, table.turn):
        plot = plotting.plot_of(plane, table.turn)
        yield (f"Plotted {plot}" if plot else "Plotted"), False
    if plane.record(FIRED, table.turn):
        yield "Fired", False
    if (shot := combat.in_flight(table)) and shot.target.number == plane.number:
        yield f"{WEAPONS[shot.aim.weapon]} incoming", True
    for name, title in COMPONENTS.items():
        taken, boxes, source = plane.tracks[name]
        if taken:
            yield f"{title} {taken} of {boxes}{source.mark}", True


def moves(table: Table) -> Iterator[Move]:
    """Revealed plots; then, once initiative is rolled, every jet in its place."""
    if table.phase not in (INITIATIVE, MOVE):
        return
    active = initiative.active(table)
    for place, plane in enumerate(initiative.order(table), 1):
        code, facts = "", []
        if plot := plotting.plot_of(plane, table.turn):
            code = plot.move + table.charts["manoeuvres"][plot.manoeuvre].source().mark
            facts.append(f"altitude {plot.altitude}")
        if score := initiative.score_words(table, plane):
            facts.append(f"initiative {score}")
        words = ", ".join(facts)
        if table.phase == MOVE:
            yield Move(plane, code, words, art.place_badge(place, _progress(table, plane, active)))
        elif plot:
            yield Move(plane, code, words)


def _progress(table: Table, plane: Plane, active: Plane | None) -> str:
    if initiative.has_moved(table, plane):
        return "moved"
    return "moving" if plane is active else "waiting"
