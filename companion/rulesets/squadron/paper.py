"""Flight Squadron on paper."""

from collections.abc import Iterator
from dataclasses import replace

from companion.rules import scoring
from companion.rules.charts import AIRCRAFT, Chart, Charts
from companion.rules.squadron import losses, rolls, sheet, victory
from companion.rules.squadron.aircraft import SHIP, flies
from companion.rules.squadron.charts import CLIMBS_ADD_UP
from companion.rules.table import Table
from companion.rulesets.clock_bases import CLOCK_BASES
from companion.rulesets.drawing import MM_PER_INCH
from companion.rulesets.excerpts import Excerpt, only_if, with_rows
from companion.rulesets.paper import Band, Paper, Ruler, Section, Sketch, Token, ladder, mission_sketch
from companion.rulesets.squadron.record_sheet import record_sheet
from companion.rulesets.squadron.silhouettes import outline
from companion.rulesets.squadron.turning import TURN_TEMPLATES


def reference(charts: Charts, bombs: bool = True, torpedoes: bool = True) -> Iterator[Section]:
    steps = (
        "Write an order for each aircraft, in secret.",
        "Show them. All move their full distance; none collide.",
        "Roll stalls." + only_if(bombs, " Bomb from a straight move over the target, level or diving."),
        only_if(torpedoes, f"Launch torpedoes from a level move or a dive. {rolls.torpedo_run(charts)}"),
        "Fire guns and AA, all at once. Each mount§ picks a target in arc and range, no more than one level away. "
        "Cloud stops guns, AA and torpedoes.",
        "Whatever is destroyed scores its damage rating in VP†.",
    )
    yield Section("Sequence of play", steps, numbered=True)
    counted = "in all (house rule)" if charts.on(CLIMBS_ADD_UP) else "in a row§"
    orders = (
        "Turn: 30° a point, each after flying the Turn distance.",
        f"Dive: down a level. Climb: up one after the type's number of climb orders {counted}.",
        "Loop: fly the Loop distance, face 4 to 8 o'clock, gain a level. Inverted until the Roll distance is flown. "
        "Both distances carry across turns.",
        "Split S: as a loop, but down a level and upright.",
        "Climbing or looping past the ceiling is a stall.",
        "Take off by a straight climb. Land by a straight dive along the runway; level 1 elsewhere is a crash§.",
    )
    yield Section("Orders", orders)


def excerpt(table: Table) -> Excerpt:
    """The rules for the types, guns and loads on the table."""
    charts, planes = table.charts, table.planes
    bombs, torpedoes = (any(load in plane.tracks for plane in planes) for load in (sheet.BOMBS, sheet.TORPEDO))
    calibres = {guns.calibre for plane in planes for mount in sheet.mounts(plane) for guns in mount.guns}
    sizes = {plane.type.text("size") for plane in planes}
    strikes = {row.key for row in charts["strikes"] if (bombs if row.key == "bomb-points" else torpedoes)}
    modifiers = with_rows(charts["to-hit"], {"close", "inverted", *sizes})
    used = [
        with_rows(charts["guns"], calibres),
        charts["firers"],
        modifiers if sizes != {"normal"} else replace(modifiers, note=""),
        charts["clock"],
        charts["stall"],
        *([charts["bombs"], charts["bomb-modifiers"]] if bombs else []),
        with_rows(charts["strikes"], strikes),
    ]
    if strikes and any(plane.type.text("kind") == SHIP for plane in planes):
        used.append(charts["ship-hit"])
    if any(map(sheet.aa_sites, planes)):
        used.append(charts["aa"])
    used.append(with_rows(charts[AIRCRAFT], {plane.type.key for plane in planes}))
    return Excerpt(list(reference(charts, bombs, torpedoes)), used)


def rulers(charts: Charts) -> Iterator[Ruler]:
    for gun in charts["guns"]:
        reach, source = gun.whole("range") * MM_PER_INCH, gun.source("range")
        yield Ruler(gun.title, (Band(reach / 2, "Half range", source), Band(reach, "In range", source)))
    aa, torpedo = rolls.figure(charts, "aa", "range"), rolls.figure(charts, "strikes", "torpedo-range")
    for title, (_, length, source) in (("AA", aa), ("Torpedo", torpedo)):
        yield Ruler(title, (Band(length * MM_PER_INCH, "In range", source),))


def sketch(table: Table) -> Sketch:
    return mission_sketch(table)


def ladders(table: Table) -> list[Chart]:
    """The VP for each type that scores its damage rating, and then the mission's own ladders and bonuses."""
    on_a_ladder = {each.type for each in table.terms.scoring.ladders}
    usual = [(plane.type.title, losses.usual_vp(plane)) for plane in table.planes if plane.type.key not in on_a_ladder]
    own = scoring.rows_in_play(table)
    charts = []
    if usual:
        charts.append(ladder(dict.fromkeys(usual), "Tick a box for each of the enemy's that is destroyed or crashes."))
    if own:
        charts.append(scoring.as_chart("mission", "This mission's victory points", own))
    return charts


PAPER = Paper(
    outline=outline,
    sheet=record_sheet,
    per_page=4,
    reference=reference,
    excerpt=excerpt,
    sketch=sketch,
    sheet_title="Order sheet",
    tokens=(
        *(Token("Level", str(level), 6) for level in range(1, 7)),
        *(Token("Climb", str(count)) for count in (1, 2)),
        Token("Inverted"),
        Token("Cloud"),
    ),
    rulers=rulers,
    aids=(TURN_TEMPLATES, CLOCK_BASES),
    ladders=ladders,
    kinds=frozenset({victory.AIRCRAFT, victory.SURFACE_TARGET}),
    short_sheet=lambda plane: not flies(plane.type),
)
