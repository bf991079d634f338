"""Gnatz modern on paper."""

from collections.abc import Iterator

from companion.rules import scoring
from companion.rules.charts import Chart, Charts
from companion.rules.gnatz import sheet
from companion.rules.gnatz.charts import ANY_SHOTS
from companion.rules.gnatz.missions import LAYOUT
from companion.rules.gnatz.scores import KILL_VP
from companion.rules.sources import Source
from companion.rules.table import Table
from companion.rulesets.excerpts import Excerpt, with_rows
from companion.rulesets.gnatz.control_sheet import control_sheet
from companion.rulesets.gnatz.silhouettes import outline
from companion.rulesets.paper import Paper, Section, Sketch, Token, ladder, mission_sketch

_KILL, _OTHER_KILL = "An enemy jet shot down", "An enemy jet of any other type shot down"

RULING, STAND_IN = Source.RULING.mark, Source.STAND_IN.mark

_SCRAMBLE = Section(
    "Before the first turn",
    (
        "Give each pilot a skill, or roll a D6 for it. Give each jet an altitude from 0 to 12, or roll 2D6.",
        "ECM is 0 unless the scenario rates the jet from 1 to 3.",
    ),
)
_VICTORY = Section("Victory", (f"The last side flying wins, or else the higher score at 1 VP a kill{STAND_IN}.",))


def reference(charts: Charts) -> Iterator[Section]:
    shots = "as often as it likes (house rule)" if charts.on(ANY_SHOTS) else f"once{RULING}"
    yield _SCRAMBLE
    yield Section(
        "Sequence of play",
        (
            "Plot: one pin in a manoeuvre, one in an altitude.",
            f"Initiative: a D6 each, plus the bonus for skill. Jets that tie roll again{RULING}.",
            f"Highest first, each jet moves. It may fire {shots}, anywhere on its way, into its front 60° arc.",
            f"Mark ammunition and damage straight away. A jet shot down before its move does nothing{RULING}.",
        ),
        numbered=True,
    )
    yield Section(
        "A shot",
        (
            "Add up the hexes to the target, the altitude bands between you, deflection, and the target's skill and, "
            "where it counts, ECM.",
            f"The defender may spend one{RULING} matching decoy before the roll. The firer then rolls one die fewer.",
            "Roll the weapon's dice. Reaching the sum is a hit.",
            "Roll a D6 for the location, then fill in as many of its boxes as the weapon's damage.",
            f"A component with no box left downs the jet. Spare points are lost{RULING}.",
        ),
        numbered=True,
    )
    yield _VICTORY


def excerpt(table: Table) -> Excerpt:
    """The rules with only the weapons that are carried. The sheets show each jet's load and manoeuvres."""
    charts = table.charts
    carried = {name for plane in table.planes for name, track in plane.tracks.items() if track.capacity}
    others = (charts[key] for key in ("deflection", "skills", "location", "components"))
    # The briefing says how this mission is won, which may not be the usual way.
    idle = [_VICTORY] if sheet.unrolled(table) else [_VICTORY, _SCRAMBLE]
    sections = [section for section in reference(charts) if section not in idle]
    return Excerpt(sections, [with_rows(charts["weapons"], carried), *others])


def sketch(table: Table) -> Sketch:
    """The mission's layout. One with no note of its own gets the game's usual note."""
    drawn = mission_sketch(table)
    return drawn._replace(note=drawn.note or LAYOUT.note)


def ladders(table: Table) -> list[Chart]:
    """One ladder: the mission's own rungs and bonuses, and the usual VP for a kill."""
    own = [(title, vp) for _, title, vp in scoring.rows_in_play(table)]
    if not table.terms.scoring.ladders:
        return [ladder([(_KILL, KILL_VP), *own], "Tick a box for each.")]
    note = "Tick a box for each. #1 is the first of its type shot down."
    others = not all(scoring.has_ladder(table, plane) for plane in table.planes)
    return [ladder([*own, (_OTHER_KILL, KILL_VP)] if others else own, note)]


def chances(table: Table) -> dict[str, int]:
    """A side can shoot down every jet but its own."""
    mine = table.me and table.me.side
    most = sum(plane.side != mine and not scoring.has_ladder(table, plane) for plane in table.planes)
    return {_KILL: most, _OTHER_KILL: most}


PAPER = Paper(
    sheet=control_sheet,
    per_page=2,
    outline=outline,
    reference=reference,
    excerpt=excerpt,
    sketch=sketch,
    ladders=ladders,
    chances=chances,
    sheet_title="Control sheet",
    mats={"Gnatz 6′ × 8′ table": {"hex": "2in", "width": "96in", "height": "72in"}},
    # Every control sheet shows the manoeuvres, and without them the quick reference is one page.
    off_reference=frozenset({"manoeuvres"}),
    tokens=(*(Token("Order", str(place), 1) for place in range(1, 9)), Token("Chaff"), Token("Flares")),
)
