import re
from dataclasses import replace

import pytest

from companion.rules.charts import AIRCRAFT, Figure
from companion.rules.sources import Source
from companion.rulesets import RULESETS


def drawn(game, key, title=None, **figures):
    """The silhouette of a built-in type or, given a title, of a club's own type copied from it."""
    row = RULESETS[game].charts[AIRCRAFT][key]
    if title:
        own = {column: Figure(value, Source.CLUB) for column, value in figures.items()}
        row = replace(row, key="club-1", title=title, figures={**row.figures, **own})
    return RULESETS[game].paper.outline(row)


@pytest.mark.parametrize(
    ("game", "airframes"), [("topgun", 10), ("gnatz", 1), ("squadron", 17), ("jetcopter", 3), ("reich", 14)]
)
def test_each_airframe_has_its_own_silhouette_within_the_box(game, airframes):
    outlines = {drawn(game, row.key) for row in RULESETS[game].charts[AIRCRAFT]}
    assert len(outlines) == airframes
    for outline in outlines:
        ends = re.findall(r"(-?[\d.]+) ?(-?[\d.]+)(?=[LQZ])", outline)
        assert 4 < max(abs(float(value)) for end in ends for value in end) <= 8


@pytest.mark.parametrize(
    ("game", "copied", "title", "figures", "like"),
    [
        ("topgun", "a-6", "F14D Super Tomcat", {}, "f-14"),
        ("topgun", "a-6", "Iraqi MiG 21bis", {}, "mig-21"),
        ("reich", "p-47", "Fw 190 D-9", {}, "fw190d"),
        ("reich", "p-47", "Lancaster", {"engines": "6+6+6+6"}, "heavy-bomber"),
        ("reich", "p-47", "Mosquito", {"engines": "6+6"}, "me410"),
        ("squadron", "carrier", "HMS Hurricane", {}, "cruiser"),
        ("squadron", "kate", "Betty", {"size": "large"}, "peggy"),
        ("jetcopter", "small", "Vulture", {}, "standard"),
    ],
)
def test_a_clubs_type_looks_like_the_one_that_it_names_or_resembles(game, copied, title, figures, like):
    assert drawn(game, copied, title, **figures) == drawn(game, like)


def test_an_unknown_jet_is_not_passed_off_as_a_known_one():
    known = {drawn("topgun", row.key) for row in RULESETS["topgun"].charts[AIRCRAFT]}
    assert drawn("topgun", "f-5", "F-50") not in known


@pytest.mark.django_db
@pytest.mark.parametrize("document", ["counters.html", "counters.html?mission=mission-1", "sheets.html"])
def test_counters_and_sheets_show_each_sides_type(client, document):
    page = client.get(f"/print/topgun/{document}").text
    assert [drawn("topgun", key) in page for key in ("f-14", "mig-28", "mig-21")] == [True, True, False]
