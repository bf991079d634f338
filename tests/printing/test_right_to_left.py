"""Where a PDF really puts the figures that follow a name in Arabic or Hebrew."""

import re
from collections import defaultdict
from ctypes import c_double
from dataclasses import replace

import pypdfium2
import pytest

from companion.rulesets import RULESETS
from tests.cast import Play
from tests.printing.pages import Printout

pytestmark = pytest.mark.django_db
RIGHT_TO_LEFT = "[\u0590-\u06ff\ufb1d-\ufefc]"


def lines_as_drawn(page):
    """Each line's characters from left to right, whatever their order in the file."""
    words, lines = page.get_textpage(), defaultdict(list)
    for index in range(words.count_chars()):
        x, y = c_double(), c_double()
        pypdfium2.raw.FPDFText_GetCharOrigin(words, index, x, y)
        letter = chr(pypdfium2.raw.FPDFText_GetUnicode(words, index))
        if letter.isprintable() and not letter.isspace():
            lines[round(y.value)].append((x.value, letter))
    return ["".join(letter for _, letter in sorted(line)) for line in lines.values()]


@pytest.mark.parametrize("rules", RULESETS)
def test_figures_after_a_name_keep_their_order_on_a_sheet(rules):
    mission = next(mission for mission in RULESETS[rules].missions if mission.forces)
    forces = [
        replace(mission.forces[0], name="صقر 5-4", marking="أحمر 12-3"),
        replace(mission.forces[-1], name="נשר 6-1", marking="כחול, 7:2"),
    ]
    play = Play(rules, mission, forces)
    printout = Printout(f"{play.url}sheets.pdf", play.browser()).check()
    drawn = "\n".join(line for page in printout.pages for line in lines_as_drawn(page))
    for figures in ("5-4", "12-3", "6-1", ",7:2"):
        assert re.search(RIGHT_TO_LEFT + figures, drawn), figures
    # The name itself still runs from right to left.
    assert "רשנ6-1" in drawn


@pytest.mark.parametrize("document", ["counters", "mission-pack"])
def test_names_on_counters_and_a_sides_name_in_a_pack_leave_their_figures_alone(document):
    mission = RULESETS["topgun"].mission["mission-1"]
    sides = (mission.sides[0]._replace(title="سرب 8-2"), *mission.sides[1:])
    forces = [replace(mission.forces[0], name="نسر 5-4"), replace(mission.forces[1], name="נשר 6-1")]
    play = Play("topgun", replace(mission, sides=sides), forces)
    printout = Printout(f"{play.url}{document}.pdf", play.browser(), size=25)
    drawn = "\n".join(line for page in printout.pages for line in lines_as_drawn(page))
    assert re.search(RIGHT_TO_LEFT + "5-4", drawn)
    assert re.search(RIGHT_TO_LEFT + "8-2", drawn)
    assert "רשנ6-1" in drawn
    assert not re.search("(4-5|2-8)" + RIGHT_TO_LEFT, drawn)
