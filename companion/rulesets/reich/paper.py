"""Defence of the Reich on paper."""

from collections.abc import Container, Iterator
from dataclasses import replace

from companion.rules import scoring
from companion.rules.charts import AIRCRAFT, Chart, Charts
from companion.rules.reich.aircraft import is_bomber
from companion.rules.reich.charts import marked_figure
from companion.rules.reich.victory import BOMBER, FIGHTER
from companion.rules.table import Table
from companion.rulesets.excerpts import Excerpt, only_if, with_rows
from companion.rulesets.paper import Paper, Section, Sketch, Token, mission_sketch
from companion.rulesets.reich.aircraft_table import aircraft_table
from companion.rulesets.reich.record_sheet import record_sheet
from companion.rulesets.reich.silhouettes import outline as outline

# Weapons by their tracks, classes of aircraft, and the aircraft chart's flags.
_FEATURES = ("bk5", "wgr21", "r4m", "sturmbock", "jet", "high_roll")


def reference(charts: Charts, features: Container[str] = _FEATURES) -> Iterator[Section]:
    def figure(key: str) -> str:
        return marked_figure(charts, key)

    gunfire = (
        "Choose a burst, and cross off its ammunition. Observers and bombers use none§; a bomber's burst is short†.",
        "Add up the combat value: the base for the range, each row that applies, the n of 2F+n† and the target's size.",
        "Roll a D6 and read off the chits. Heavy cannon: twice the red, and none of the blue.",
        "The target draws them and crosses off boxes. Wing, fuselage or tail gone: it is down‡. No engine: it glides‡.",
    )
    yield Section("Gunfire", gunfire, numbered=True)
    special = {
        "bk5": f"BK5: one round a turn, and a hit destroys. Jams for good on {figure('bk5-jam')} or less.",
        "wgr21": f"Wgr21: any number at one target, rolled singly. Each hit draws D6 × {figure('wgr21-pip')} red "
        "chits. No other forward fire that turn. The carrier is Loaded until the last is gone.",
        "r4m": f"R4M: a single salvo. From the side, take {figure('r4m-side')} off the roll.",
    }
    yield Section("Special weapons", tuple(line for weapon, line in special.items() if weapon in features))
    sturmbock = (
        "Under a bomber's fire its red chits turn blue, and each time it may discard one that shows fuselage damage.",
        "Short bursts only, except at a heavy bomber.",
        "Once unable to fire it may ram: same hex, same facing, after taking the defensive fire.",
        "A pilot who has downed no heavy bomber, and was not downed himself, ends the game dead, on half VP.",
    )
    rams = "sturmbock" in features
    yield Section("Sturmbock", sturmbock if rams else ())
    jet = (
        "An Me262 draws a red chit after top speed, or after slowing down. Engine damage on it costs an engine: at top "
        f"speed a random one, and a fire starts. Its top speed on one engine is {figure('one-engine')}."
    )
    roll = "A high roll rate is tailed only by another, or by a better pilot: novice, average, ace†."
    after_ramming = only_if(rams, f", with {figure('bail-out-ram')} off the roll after ramming")
    flying = (
        only_if("jet" in features, jet),
        only_if("high_roll" in features, roll),
        f"Bail out on a D6 of {figure('bail-out')} or more{after_ramming}.",
        "Moves, fires, dives and Loaded follow your base game.",
    )
    yield Section("Flying", flying)


def excerpt(table: Table) -> Excerpt:
    """The rules for the types and weapons on the table. Their words give the other figures, and the ladder the VP."""
    charts, planes = table.charts, table.planes
    features = {name for plane in planes for name in (*plane.tracks, plane.type.text("class"))}
    features |= {"high_roll" for plane in planes if plane.type.flag("high_roll")}
    used = [
        *(charts[key] for key in ("combat-value", "chits", "bursts")),
        with_rows(charts["special-weapons"], features),
        *([charts["r4m-hit"]] if "r4m" in features else []),
        *([charts["ramming"]] if "sturmbock" in features else []),
        with_rows(charts[AIRCRAFT], {plane.type.key for plane in planes}),
    ]
    return Excerpt(list(reference(charts, features)), used)


def sketch(table: Table) -> Sketch:
    return mission_sketch(table)


def _can_be_scored(table: Table, key: str) -> bool:
    """Whether a row of the victory chart applies. Not if the mission lacks its bonus, or has ladders in its place."""
    if key == "survivor":
        return any(bonus.key == key for bonus in table.terms.scoring.at_the_end)
    planes = [plane for plane in table.planes if is_bomber(plane.type) == (key == "bomber")]
    return not (planes and all(scoring.has_ladder(table, plane) for plane in planes))


def ladders(table: Table) -> list[Chart]:
    """The game's victory chart, followed by any of the mission's own VP that it does not show."""
    usual, mission = table.charts["victory"], table.terms
    usual = replace(usual, rows=tuple(row for row in usual if _can_be_scored(table, row.key)))
    shown = [(row.key, row.title, row.figures[scoring.VP]) for row in usual]
    own = [row for row in scoring.rows_in_play(table) if row not in shown]
    return [usual, scoring.as_chart(mission.key, "This mission's victory points", own)] if own else [usual]


def chances(table: Table) -> dict[str, int]:
    victory = table.charts["victory"]
    bombers = [is_bomber(plane.type) for plane in table.planes if not scoring.has_ladder(table, plane)]
    return {victory["bomber"].title: bombers.count(True), victory["fighter"].title: bombers.count(False)}


PAPER = Paper(
    sheet=record_sheet,
    per_page=4,
    reference=reference,
    excerpt=excerpt,
    sketch=sketch,
    outline=outline,
    pictures={AIRCRAFT: aircraft_table},
    ladders=ladders,
    chances=chances,
    kinds=frozenset({BOMBER, FIGHTER}),
    tokens=(Token("On fire"), Token("Loaded"), Token("Tailing"), Token("Straggler"), Token("Gliding")),
)
