"""The aircraft chart against the rulebook's, and the figures that a club may type into it."""

from fractions import Fraction

import pytest

from companion.rules.charts import ChartError, Figure
from companion.rules.sources import Source
from companion.rules.squadron.aircraft import TYPES, flies, turn_factors
from companion.rules.squadron.charts import CHARTS
from companion.rules.squadron.mounts import read_mounts

COLUMNS = ("level", "climb", "climb_turns", "dive", "turn", "loop", "roll", "damage", "ceiling", "bombs", "torpedo")
PRINTED = {
    "peggy": (5, 2, 2, 6, "2", 0, 0, 3, 6, 0, 0),
    "zero": (6, 4, 1, 7, "1", 5, 4, 1, 6, 0, 0),
    "kate": (4, 2, 2, 5, "1", 0, 0, 1, 5, 1, 1),
    "hurricane": (5, 3, 1, 8, "1", 6, 6, 1, 6, 0, 0),
    "wildcat": (5, 3, 1, 7, "1.5", 5, 6, 1, 6, 0, 0),
    "hellcat": (6, 3, 1, 8, "1.5", 5, 6, 1, 6, 1, 0),
    "corsair": (7, 3, 1, 9, "1.5", 5, 6, 1, 6, 1, 0),
    "p-38": (7, 3, 1, 11, "2", 7, 10, 3, 6, 4, 0),
    "devastator": (3, 1, 3, 5, "1.5", 0, 0, 1, 4, 1, 1),
    "avenger": (5, 1, 3, 6, "2.5", 0, 0, 2, 5, 2, 2),
}
SIX_FIFTIES = [("6 × .50", "forward", False, "")]
GUNS = {
    "peggy": [
        ("1 × 20mm", "rear 180", True, ""),
        *(("1 × .50", arc, False, "") for arc in ("forward", "rear", "left 180", "right 180")),
    ],
    "zero": [("2 × .30 + 2 × 20mm", "forward", False, "")],
    "kate": [("1 × .30", "rear", False, "")],
    "hurricane": [("8 × .30", "forward", False, "")],
    **dict.fromkeys(("wildcat", "hellcat", "corsair"), SIX_FIFTIES),
    "p-38": [("1 × 20mm + 4 × .50", "forward", False, "")],
    "devastator": [("1 × .50 or .30", "forward", False, ""), ("1 × .30", "rear 180", False, "above")],
    "avenger": [
        ("1 × .30", "forward", False, ""),
        ("1 × .50", "rear 180", True, "above"),
        ("1 × .30", "rear", False, "below"),
    ],
}


def keys_where(column, value):
    return {row.key for row in TYPES if row.text(column) == value}


@pytest.mark.parametrize("row", list(filter(flies, TYPES)), ids=lambda row: row.key)
def test_each_aircraft_has_its_printed_figures_and_guns(row):
    assert tuple(row.figures[column].value for column in COLUMNS) == PRINTED[row.key]
    assert [(mount.armament, *mount[1:]) for mount in read_mounts(row.text("guns"))] == GUNS[row.key]


def test_the_twins_are_large_and_six_types_are_fighters():
    assert keys_where("size", "large") == {"peggy", "p-38"}
    assert keys_where("kind", "fighter") == {"zero", "hurricane", "wildcat", "hellcat", "corsair", "p-38"}
    assert keys_where("kind", "bomber") == {"peggy", "kate", "devastator", "avenger"}


def test_four_turning_templates_serve_every_aircraft():
    templates = turn_factors(TYPES)
    assert list(templates) == [1, Fraction(3, 2), 2, Fraction(5, 2)]
    assert sum(map(len, templates.values())) == len(PRINTED)


def test_the_lost_tables_are_marked_as_stand_ins():
    assert [[figure.value for figure in row.figures.values()] for row in CHARTS["guns"]] == [
        [4, 6, 1],
        [6, 5, 1],
        [6, 4, 1],
    ]
    lost = [
        *CHARTS["guns"],
        *CHARTS["bombs"],
        CHARTS["aa"]["range"],
        CHARTS["aa"]["level"],
        CHARTS["bomb-modifiers"]["diving"],
    ]
    assert {row.source() for row in lost} == {Source.STAND_IN}


@pytest.mark.parametrize(
    ("column", "typed", "complaint"),
    [
        ("guns", "two cannon", "is not a gun mount"),
        ("guns", "0 x .30 forward", "is not a gun mount"),
        ("guns", "9 x .30 + 4 x .50 forward", "at most 12 guns"),
        ("guns", "1 x .30 rear;" * 9, "at most 8 gun mounts"),
        ("turn", "1/0", "Turn must be inches"),
        ("turn", "0.1", "Turn must be inches"),
        ("ceiling", 1, "Zero flies"),
        ("climb_turns", 0, "Zero flies"),
    ],
)
def test_a_figure_that_the_rules_cannot_use_is_refused(column, typed, complaint):
    with pytest.raises(ChartError, match=complaint):
        TYPES.with_figures({("zero", column): Figure(typed, Source.CLUB)})


def test_a_club_can_arm_a_type_with_an_all_round_turret():
    (mount,) = read_mounts("2×.50  360 Turret below")
    assert (mount.title, mount.field_of_fire) == ("All-round turret", "all round, level or below")
