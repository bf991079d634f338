"""Mats and aids, measured on the rendered page."""

from itertools import groupby, pairwise
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops

from companion.printing.document import PAPERS
from companion.printing.hex_mat import MOST_PAGES, OVERLAP, PRESETS, Mat
from companion.printing.order_forms import HexMat
from tests.printing.pages import Printout
from tests.printing.test_sheets import both_papers

pytestmark = pytest.mark.django_db
# Ten dots to the millimetre.
DPI = 254


def inked(picture, x, top=0):
    """The middle of each dark stretch down a line, in mm."""
    dots = [(y, picture.getpixel((round(10 * x), y))[0] < 150) for y in range(10 * top, picture.height)]
    stretches = ([y for y, _ in run] for dark, run in groupby(dots, key=lambda dot: dot[1]) if dark)
    return [(ys[0] + ys[-1]) / 20 for ys in stretches]


@both_papers
@pytest.mark.parametrize(("hex", "mm"), [("2in", 50.8), ("3.3cm", 33), ("19mm", 19)])
def test_hexes_measure_true_across_the_flats(paper, hex, mm):
    printout = Printout("/print/hex-mat.pdf", paper=paper, hex=hex, width="17cm", height="22cm").check()
    flats = inked(printout.picture(1, DPI), 12 + mm / 3**0.5, top=30)[:3]
    assert [low - high for high, low in pairwise(flats)] == pytest.approx([mm, mm], rel=0.01)


@both_papers
def test_a_numbered_mat_has_a_map_and_labelled_pages(paper):
    printout = Printout("/print/hex-mat.pdf", paper=paper, numbers=1).check()
    assert len(printout.pages) == Mat.on_fewest_pages(25.4, 22 * 25.4, 17 * 25.4, PAPERS[paper], True).pages
    for words in ("A1 Start here", "B2 Left edge on A2. Top edge on B1.", "0101", "2517"):
        assert words in printout.text


def test_neighbouring_pages_agree_where_they_overlap():
    mat = Mat.on_fewest_pages(30, 340, 240, PAPERS["a4"], False)
    printout = Printout("/print/hex-mat.pdf", hex="30mm", width="34cm", height="24cm")

    def strip(page, left):
        area = [10 * mm for mm in (12 + left + 1, 40, 12 + left + OVERLAP - 1, 180)]
        return printout.picture(page, DPI).convert("L").crop(area)

    under, over = strip(1, mat.step[0]), strip(2, 0)
    assert under.getextrema()[0] == 0
    assert ImageChops.difference(under, over).getextrema()[1] < 100


@both_papers
@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_is_within_the_limit_even_numbered(paper, preset):
    assert HexMat({**PRESETS[preset], "paper": paper, "numbers": 1}).fill().pages <= MOST_PAGES


@both_papers
def test_each_side_of_a_turning_template_is_its_turn_factor(paper):
    printout = Printout("/print/squadron/turn-templates.pdf", paper=paper)
    heavy_lines = [line for page in printout.pages for line in printout.lines(page, stroke=0.6)]
    assert len(heavy_lines) == 8
    for corners, inches in zip(heavy_lines, (1, 1, 1.5, 1.5, 2, 2, 2.5, 2.5), strict=True):
        sides = [dist(*ends) for ends in pairwise(corners)]
        assert sides == pytest.approx([25.4 * inches] * len(sides), rel=0.01)
        # Two sides that meet at 30° span this much.
        assert dist(corners[0], corners[2]) == pytest.approx(1.932 * 25.4 * inches, rel=0.01)


def test_the_check_ruler_is_four_inches_long():
    printout = Printout("/print/squadron/bases.pdf")
    ruler = next(printout.lines(printout.pages[0], stroke=0.25))
    assert dist(*ruler[:2]) == pytest.approx(101.6, rel=0.01)


@given(width=st.floats(10, 3000), height=st.floats(10, 3000), paper=st.sampled_from(list(PAPERS.values())))
@settings(derandomize=True, max_examples=200, deadline=None)
def test_the_pages_of_a_mat_cover_it_and_none_is_a_sliver(width, height, paper):
    mat = Mat.on_fewest_pages(10, width, height, paper, False)
    sides = (
        (width, mat.columns, mat.step[0], mat.page.width - 24),
        (height, mat.rows, mat.step[1], mat.page.height - 35),
    )
    for length, pages, step, room in sides:
        last = length - (pages - 1) * step
        assert 0.85 * (step + OVERLAP) <= last <= step + OVERLAP <= room
