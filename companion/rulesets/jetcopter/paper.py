"""Jetcopters on paper."""

from collections.abc import Container, Iterator

from companion.rules import scoring
from companion.rules.charts import AIRCRAFT, Chart, Charts
from companion.rules.jetcopter import criticals, sheet
from companion.rules.jetcopter.charts import effect, signed
from companion.rules.jetcopter.gunnery import CARGO, LONGEST_RANGE
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rulesets.excerpts import Excerpt, only_if, with_columns, with_rows
from companion.rulesets.jetcopter.record_sheet import record_sheet
from companion.rulesets.jetcopter.silhouettes import outline
from companion.rulesets.paper import Paper, Section, Token, ladder

_BASE, _RULING = Source.BASE_GAME.mark, Source.RULING.mark
_LOADS = (sheet.BOMBS, *sheet.PASSIVES, CARGO)


def reference(charts: Charts, loads: Container[str] = _LOADS) -> Iterator[Section]:
    shot = (
        "With two faces in view, roll a die. Even is the front, side or rear; odd is the floor from below or the "
        "roof from above.",
        f"To hit, D6 + accuracy + modifiers must reach the range, counted as {LONGEST_RANGE} at most. "
        f"A 1 misses{_BASE}. Only firers on the ground use the altitude chart{_RULING}.",
        f"Damage is D6 + the weapon's damage − armour. A 6 is a critical as well{_BASE}.",
        "Place a critical by your Target Matrix. Bodywork, engine, fuel, weapons and wounds use the tables for cars.",
    )
    yield Section("A shot, at any point in Dark Future's sequence", shot, numbered=True)
    rotors = tuple(
        f"{result.title()}: {criticals.rotor_words(charts, result)}" for result in ("damaged", "severe", "destroyed")
    )
    surfaces = (
        f"The worst rotor result sets the safe speeds, and control surfaces add to it{_RULING}.",
        f"Vertical control surfaces: {criticals.aerodynamics_words(charts, 'vertical')}",
    )
    yield Section("Rotors and control surfaces", (*rotors, *surfaces))
    speed, test, forced = (signed(effect(charts, f"engine-{key}")) for key in ("speed", "altitude", "manoeuvre"))
    engine = (
        f"Each move: {speed} mph, an altitude test at {test}, then a control roll.",
        f"No manoeuvres. One that is forced puts {forced} on the control roll{_RULING}.",
        "At ground level, a driver who is in control makes a landing roll. Anyone else crashes.",
    )
    driverless = f"With no driver, each move needs that altitude test too. With no crew, it crashes{_RULING}."
    yield Section("Engine out", (*engine, driverless))
    bomb = "A bomb's marker goes under the jetcopter, or scatters like a grenade on a miss. It goes off when it lands."
    dump = (
        "Spikes or mines can be emptied on a jetcopter straight below and one level down. A hit rolls damage, then "
        "a rotor check."
    )
    dropped = (
        only_if(sheet.BOMBS in loads, bomb),
        only_if(any(key in loads for key in sheet.PASSIVES), "Passives are laid from NOE only, under the counter."),
        only_if("spikes" in loads or "mines" in loads, dump),
        only_if(CARGO in loads, "A shot at slung cargo harms only the cargo, hit or miss."),
    )
    yield Section("Bombs, passives and cargo", dropped)


def excerpt(table: Table) -> Excerpt:
    """The rules for the crews, weapons and loads on the table. The sheets give the sizes, and the ladder the VP."""
    charts, planes = table.charts, table.planes
    loads = {name for plane in planes for name in plane.tracks}
    fitted = {value for plane in planes for name, value in plane.options.items() if name.startswith("weapon_")}
    mounts = {str(plane.options[f"mount_{gun.slot}"]) for plane in planes for gun in sheet.guns(table, plane)}
    bombs = sheet.BOMBS in loads
    used = [
        with_rows(charts["weapons"], fitted),
        charts["altitudes"],
        with_rows(charts["to-hit"], {"flying", "side", only_if(bombs, "moving"), *loads}),
        charts["aerodynamics"],
        with_columns(charts["crew"], {f"crew_{plane.options['crew']}" for plane in planes}),
        charts["landing-gear"],
        charts["rotors"],
        charts["effects"],
        *([charts["bomb-fall"]] if bombs else []),
        with_rows(charts["drops"], {only_if(bombs, "bomb"), only_if(loads & {"spikes", "mines"}, "dump")}),
        with_rows(charts["cargo"], {plane.options["cargo"] for plane in planes}),
        with_rows(charts["arcs"], mounts),
    ]
    return Excerpt(list(reference(charts, loads)), used)


def ladders(table: Table) -> list[Chart]:
    """The VP for each size in play and for a car. A size with a ladder of the mission's has that instead."""
    own = table.terms.scoring
    usual = {plane.type.key for plane in table.planes} - {each.type for each in own.ladders}
    sizes = [row for row in table.charts[AIRCRAFT] if row.key in usual]
    rungs = [(row.title, row.figures["vp"]) for row in (*sizes, *table.charts["scoring"])]
    rungs += [(title, vp) for _, title, vp in scoring.rows_in_play(table)]
    note = "Tick a box for each of the enemy's that is destroyed."
    return [ladder(rungs, f"{note} #1 is the first of its size." if own.ladders else note)]


PAPER = Paper(
    outline=outline,
    sheet=record_sheet,
    per_page=2,
    reference=reference,
    excerpt=excerpt,
    ladders=ladders,
    tokens=(
        *(Token(height, copies=6) for height in ("NOE", "Low", "Medium", "High")),
        *(Token("Bomb", str(phase), 2) for phase in range(1, 7)),
        Token("No engine"),
        Token("Falling"),
    ),
)
