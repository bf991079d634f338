"""Top Gun's numbered mat, firing arc and set-up map, read back from the page."""

import re
from collections import Counter
from math import dist, sqrt

import pytest
from django.test import Client

from companion.models import ChartEdit
from companion.play.club_charts import charts_changed
from companion.printing.document import PAPERS
from companion.printing.true_hexes import hexes_document
from companion.rules.topgun.positions import where
from companion.rules.topgun.positions.hexes import Hex
from companion.rules.topgun.positions.mat import Mat
from companion.rulesets import RULESETS
from companion.rulesets.topgun.paper_map import PaperMap
from companion.rulesets.topgun.true_size import numbered_mat
from tests.cast import Play
from tests.printing.pages import Printout
from tests.printing.test_documents import as_seen, page, with_a_secret
from tests.printing.test_sheets import both_papers
from tests.rules.topgun.test_tracking import Fight
from tests.views.test_debrief import stored

pytestmark = pytest.mark.django_db
MISSIONS = [mission.key for mission in RULESETS["topgun"].missions if mission.forces]


def middles(name, pattern, **query):
    """Each such text of a document, with its place in mm from the left and from the top of its drawing."""
    texts = re.findall(
        rf'<text x="([-\d.]+)" y="([-\d.]+)"[^>]*>({pattern})<', page(f"/print/topgun/{name}.html", **query)
    )
    return {words: (float(x), float(y)) for x, y, words in texts}


def hexes_drawn(printout):
    """The corners of each hex on the first page."""
    points = [point for line in printout.lines(printout.pages[0], 0.3) for point in line]
    return [points[start : start + 6] for start in range(0, len(points), 7)]


@both_papers
def test_a_small_mat_is_one_page_of_whole_hexes_with_even_columns_lower(paper):
    printout = Printout("/print/topgun/mat.pdf", paper=paper, columns=4, rows=3, hex="3cm").check()
    assert len(printout.pages) == 1
    drawn = hexes_drawn(printout)
    assert [dist(corners[1], corners[5]) for corners in drawn] == pytest.approx([30] * 12, abs=0.05)
    at = middles("mat", r"\d{4}", columns=4, rows=3, hex="3cm")
    assert sorted(at) == [str(place) for place in Mat(4, 3).hexes()]
    left, top = at["0101"]
    for number, across, down in (("0102", 0, 30), ("0201", 1, 15), ("0301", 2, 0), ("0403", 3, 75)):
        assert at[number] == pytest.approx((left + across * 15 * sqrt(3), top + down), abs=0.5)


@both_papers
def test_the_usual_mat_has_every_hex_of_the_radar_and_no_other(paper):
    printout = Printout("/print/topgun/mat.pdf", paper=paper).check()
    numbers = set(middles("mat", r"\d{4}", paper=paper))
    assert numbers == {str(place) for place in Mat().hexes()}
    assert "19 × 21 hexes of 1″" in printout.text
    assert printout.text.count("10 cm") == len(printout.pages)


def test_the_largest_mat_keeps_numbers_of_four_digits():
    assert ">9999<" in page("/print/topgun/mat.html", columns=99, rows=99, hex="15mm")


@pytest.mark.parametrize(
    ("name", "query", "cause"),
    [
        ("mat", {"columns": 100}, "Columns must be a whole number from 1 to 99."),
        ("mat", {"rows": "two"}, "Rows must be a whole number from 1 to 99."),
        ("mat", {"columns": 99, "rows": 99, "hex": "2in"}, "Choose smaller hexes."),
        ("firing-arc", {"hex": "5mm"}, "Hex must be from 15mm to 20cm."),
        ("firing-arc", {"hex": "25"}, "Hex must be a number with in, ft, cm or mm"),
    ],
)
def test_a_bad_size_is_refused_with_its_cause(name, query, cause):
    response = Client().get(f"/print/topgun/{name}.pdf", query)
    assert response.status_code == 400
    assert cause in response.text


def test_the_print_page_leads_from_a_plain_hex_mat_to_the_numbered_one():
    assert 'href="?game=topgun&amp;what=mat"' in page("/print/", game="hex-mat")


@both_papers
@pytest.mark.parametrize(("size", "mm", "copies"), [("1in", 25.4, 1), ("15mm", 15, 2)])
def test_the_arc_is_true_size_and_holds_the_rulebooks_two_examples_unmarked(paper, size, mm, copies):
    printout = Printout("/print/topgun/firing-arc.pdf", paper=paper, hex=size).check()
    assert len(printout.pages) == 1
    across = [dist(corners[1], corners[5]) for corners in hexes_drawn(printout)]
    assert across == pytest.approx([mm] * 25 * copies, abs=0.05)
    guns, missiles = (middles("firing-arc", rf"{weapon} \d+", hex=size) for weapon in "GM")
    assert (sorted(guns), sorted(missiles)) == (["G 10", "G 9"], ["M 2", "M 5"])
    # Four dead ahead, and three away in the next column to the right.
    assert guns["G 9"] == pytest.approx((guns["G 10"][0] + mm * sqrt(3) / 2, guns["G 10"][1] + 1.5 * mm), abs=0.5)
    assert "† stand-in" in printout.text


@both_papers
def test_an_arc_too_large_for_a_page_is_tiled(paper):
    printout = Printout("/print/topgun/firing-arc.pdf", paper=paper, hex="2in")
    assert printout.text.count("10 cm") == len(printout.pages) == 4
    assert "G 10" in printout.text


@both_papers
@pytest.mark.parametrize("columns", [6, 14])
def test_the_instructions_fit_above_the_deepest_first_tile(paper, columns):
    sizes = (numbered_mat(Mat(columns, 12), size / 10) for size in range(150, 400, 2))
    documents = (hexes_document(hexes, PAPERS[paper]) for hexes in sizes)
    mats = [mat for document in documents if (mat := document.context.get("mat")) and mat.headroom and mat.pages < 5]
    deepest = min(mats, key=lambda mat: mat.page.height - mat.step[1])
    printout = Printout("/print/topgun/mat.pdf", paper=paper, columns=columns, rows=12, hex=f"{deepest.hex}mm")
    assert len(printout.pages) == deepest.columns * deepest.rows


def test_tiles_under_the_instructions_meet_the_next_row_at_their_dashed_line():
    hexes = numbered_mat(Mat(3, 20), 20)
    upper, lower = (tile.drawing for tile in hexes_document(hexes, PAPERS["a4"]).context["mat"].tiles())
    dashed_line = float(re.search(r'"M0 (\d+)h', upper)[1])
    first, later = (
        float(re.search(rf'y="([\d.]+)"[^>]*>{number}<', tile)[1])
        for number, tile in (("0101", upper), ("0120", lower))
    )
    assert dashed_line + later - first == pytest.approx(19 * 20, abs=0.05)


def test_the_arc_follows_the_clubs_chart_but_a_games_follows_its_own():
    play = Play("topgun", "mission-1")
    ChartEdit.objects.create(rules="topgun", chart="firing-arc", row="3_3", column="gun", value=12)
    charts_changed()
    assert ">G 12*<" in page("/print/topgun/firing-arc.html")
    assert "G 12" not in page(f"{play.url}firing-arc.html")


@pytest.mark.parametrize("mission", MISSIONS)
def test_a_missions_map_and_pack_give_the_places_that_the_radar_starts_from(mission):
    places = where.on_mat(Play("topgun", mission, switches={"radar"}).table)
    printout = Printout("/print/topgun/set-up-map.pdf", paper="letter", mission=mission).check()
    assert len(printout.pages) == 1
    listed = re.findall(r"(\d{4}) facing ([NSEW]+)", printout.text)
    assert Counter(map("".join, listed)) == Counter(map(str, places.values()))
    pack = page("/print/topgun/mission-pack.html", mission=mission)
    assert Counter(map("".join, re.findall(r"at (\d{4}) ([NSEW]+)", pack))) == Counter(map(str, places.values()))
    labels = re.findall(r'font-weight="bold">([\d,]+)</text>', pack.partition('class="forces"')[0])
    assert sorted(map(int, ",".join(labels).split(","))) == sorted(places)


@pytest.mark.parametrize("name", ["set-up-map", "mat", "firing-arc"])
def test_no_map_gives_a_hidden_plane_away(name):
    one, other = with_a_secret("Ghost", "5-3"), with_a_secret("Wraith", "2-4")
    for seat in (1, None):
        assert as_seen(one, seat, name) == as_seen(other, seat, name)
    assert "MiG-28 C" not in page("/print/topgun/set-up-map.html", mission="mission-5")


def test_a_games_mat_and_map_have_its_size_its_terrain_and_its_places():
    fight = Fight("cowboys-1", "terrain", "elevation")
    fight.do("size-mat", columns=12, rows=14)
    fight.do("mark-terrain", at="0607", height=4)
    fight.do("place", target=1, at="0313NE")
    play = stored(fight.table)
    mat = page(f"{play.url}mat.html", hex="2cm")
    assert set(re.findall(r">(\d{4})<", mat)) == {str(place) for place in Mat(12, 14).hexes()}
    assert re.search(r">0607</text><text[^>]*>Peak 4<", mat)
    words = Printout(f"{play.url}set-up-map.pdf").check().text
    for part in ("This game's starting places", "12 columns and 14 rows", "0313 facing NE, level 3", "0607 (level 4)"):
        assert part in words
    assert "at 0313 NE" in page(f"{play.url}mission-pack.html")


@pytest.mark.parametrize("height", [58, 74, 146])
def test_a_plane_in_the_corner_of_a_map_keeps_clear_of_its_numbers(height):
    drawn = PaperMap(Mat(19, 21), (Hex(1, 1), Hex(19, 21)), 124, height)
    across, down = drawn.centre(Hex(1, 1))
    # The numbers of the rows end 4 mm in, and those of the columns 3 mm down.
    assert across - drawn.plane_size / 2 > 4.9
    assert down - drawn.plane_size / 2 > 3.9
    assert drawn.height == pytest.approx(height)
