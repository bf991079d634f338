"""The aircraft table and the charts against their sources, and what a club may type into them."""

import pytest

from companion.rules.charts import ChartError, Figure
from companion.rules.reich.aircraft import TYPES
from companion.rules.reich.charts import CHARTS, CHITS, COMBAT_VALUE
from companion.rules.reich.chits import Chits
from companion.rules.sources import Source

# Crew, guns, ammo, dive bonus, size, engines, fuselage, wing, tail.
PRINTED = """
p-51          1   2F+2      30 Y 0 6   18 20 6
p-47          1   2F+4      20 Y 0 8   26 28 7
p-38          1   2F+2      20 N 0 6+6 28 22 9
spitfire-ix   1   2F+3      16 N 0 6   18 18 6
spitfire-xiv  1   2F+3      16 N 0 7   18 18 6
typhoon       1   2F+5      15 Y 0 7   22 22 6
tempest       1   2F+5      12 Y 0 7   24 22 6
me109g        1   2F+3      12 Y 0 6   16 16 6
me109g6-r6    1   2F+6      12 N 0 6   16 16 6
me109k        1   2F+5      12 Y 0 6   18 16 6
me110g        1+1 2F+3*     15 N 0 6+6 24 22 8
me410         1+1 2F+5,O+1  20 N 0 6+6 26 26 7
fw190a        1   2F+4      15 Y 0 8   21 20 6
fw190a8-r8    1   2F+3*     10 N 0 8   22 20 6
fw190d        1   2F+6      12 Y 0 7   24 20 6
me262         1   2F+6*      9 Y 0 6+6 21 20 6
"""
COLUMNS = ("crew", "guns", "ammo", "dive", "size", "engines", "fuselage", "wing", "tail")


def values(key):
    return {column: figure.value for column, figure in TYPES[key].figures.items()}


def having(column):
    return {row.key: row.figures[column].value for row in TYPES if row.figures[column].value}


@pytest.mark.parametrize("line", PRINTED.strip().splitlines(), ids=lambda line: line.split()[0])
def test_each_of_the_sixteen_fighters_is_as_printed(line):
    key, *cells = line.split()
    row = values(key)
    row |= {"guns": row["guns"] + "*" * row["heavy_cannon"], "dive": "NY"[row["dive"]]}
    assert [str(row[column]) for column in COLUMNS] == cells
    assert TYPES[key].source(*COLUMNS) is Source.PRINTED


@pytest.mark.parametrize(
    ("variant", "parent", "changes"),
    [
        ("p-51b", "p-51", {"guns": "2F"}),
        ("me109g1", "me109g", {"guns": "2F"}),
        ("me109g10", "me109k", {"guns": "2F+2", "wgr21": 2}),
        ("fw190a6", "fw190a", {"guns": "2F+5", "fuselage": 22}),
        ("fw190a8", "fw190a", {"guns": "2F+6", "fuselage": 22}),
        ("me410-bk5", "me410", {"guns": "2F+2,O+1", "bk5": 7}),
    ],
)
def test_a_variant_differs_from_its_parent_only_as_its_note_says(variant, parent, changes):
    assert values(variant) == values(parent) | changes


def test_the_notes_fall_on_the_right_rows():
    assert set(having("high_roll")) == {"p-51", "p-51b", "fw190a", "fw190a6", "fw190a8", "fw190d"}
    assert having("no_repeat") == {"spitfire-ix": "5, 25, 26"}
    assert having("r4m") == {"me262": 1}
    classes = {key: kind for key, kind in having("class").items() if kind != "fighter"}
    assert classes == {"fw190a8-r8": "sturmbock", "me262": "jet", "heavy-bomber": "bomber"}


def test_who_may_carry_wgr21():
    two = ("me109g1", "me109g", "me109g10", "fw190a", "fw190a6", "fw190a8")
    assert having("wgr21") == dict.fromkeys(two, 2) | dict.fromkeys(("me110g", "me410", "me410-bk5"), 4)
    assert {TYPES[key].source("wgr21") for key in ("me109g10", "me109k", "fw190d")} == {Source.RULING}


def test_the_bomber_and_every_stability_are_marked_as_our_own():
    assert [values("heavy-bomber")[column] for column in COLUMNS[4:]] == [0, "6+6+6+6", 40, 40, 12]
    assert {figure.source for figure in TYPES["heavy-bomber"].figures.values()} == {Source.STAND_IN}
    assert {row.figures["stability"] for row in TYPES} == {("B", Source.STAND_IN)}


def test_the_chit_table_is_the_base_games():
    by_roll = (
        "- - - B B B B 2B R B+R B+R 2R 3R B+3R 4R",
        "- - B B B B 2B R B+R B+R 2R 3R B+3R 4R 5R",
        "- B B B B 2B R R B+R 2R 3R B+3R 4R 5R 6R",
        "B B B B 2B R R B+R 2R 3R B+3R 4R 5R 6R 7R",
        "B B B 2B R R B+R 2R 3R B+3R 4R 5R 6R 7R 8R",
        "B B 2B R R 2R 2R 3R B+3R 4R 5R 6R 7R 8R 9R",
    )
    for roll, line in enumerate(by_roll, 1):
        assert [str(Chits.read(row.text(f"roll_{roll}"))) for row in CHITS] == line.split()
    assert {row.source() for row in (*CHITS, *COMBAT_VALUE)} == {Source.BASE_GAME}


def test_the_combat_values_are_the_base_games():
    assert {row.key: [row.whole(f"range_{hexes}") for hexes in (3, 2, 1, 0)] for row in COMBAT_VALUE} == {
        "base": [2, 3, 5, 7],
        "medium": [1, 1, 2, 2],
        "long": [2, 2, 3, 4],
        "stability-a": [1, 1, 2, 3],
        "stability-b": [0, 0, 1, 2],
        "stability-c": [-1, 0, 0, 1],
        "stalled": [2, 2, 3, 0],
        "fast": [-3, -2, -1, 0],
        "single_gun": [-3, -2, -2, -2],
        "deflection": [-3, -2, -1, 0],
        "same_target": [0, 1, 1, 2],
        "tailing": [1, 1, 2, 2],
        "lower": [0, 1, 1, 1],
    }


@pytest.mark.parametrize(
    ("chart", "row", "column", "typed", "message"),
    [
        ("aircraft", "p-47", "guns", "eight Brownings", "Write guns"),
        ("aircraft", "p-47", "guns", "2F,2F", "Write guns"),
        ("aircraft", "p-47", "engines", "", "each engine's points"),
        ("aircraft", "p-47", "engines", "6+6+6+6+6", "At most 4"),
        ("aircraft", "p-47", "crew", "two", "pilots plus observers"),
        ("aircraft", "p-47", "no_repeat", "loop", "manoeuvre numbers"),
        ("chits", "9", "roll_6", "B+", "Write chits"),
        ("chits", "9", "roll_6", "", "Write chits"),
        ("chits", "9", "roll_6", "-", "a higher roll loses"),
        ("chits", "9", "roll_6", "100R", "more than 99"),
    ],
)
def test_a_figure_that_the_rules_could_not_read_is_refused(chart, row, column, typed, message):
    with pytest.raises(ChartError, match=message):
        CHARTS[chart].with_figures({(row, column): Figure(typed, Source.CLUB)})
