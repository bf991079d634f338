"""The print page, and documents opened as pages."""

import re

import pypdfium2
import pytest


def preview(phone):
    return phone.page.frame_locator(".preview iframe")


def test_the_preview_follows_each_tap_and_the_paper_is_remembered(phone):
    phone.tap("Print")
    phone.tap("A-6 Intruder")
    preview(phone).get_by_text("A-6 Intruder").first.wait_for()
    phone.check("print-sheets")
    phone.tap("Letter")
    phone.tap("Mission pack")
    phone.tap("Mission 4")
    phone.tap("Instructors")
    preview(phone).get_by_text("Instructors: keep it from the other side").wait_for()
    phone.page.locator("#outcome").scroll_into_view_if_needed()
    phone.check("print-pack")
    phone.open("/print/").sees("on Letter")


def test_a_mat_too_large_is_refused_and_a_long_one_shows_its_progress(phone):
    phone.open("/print/").tap("Hex mat")
    phone.page.fill("[name=width]", "90ft")
    phone.sees("the most is 200")
    phone.check("print-mat")
    phone.tap("Gnatz 6")
    phone.sees("The first of about 113 pages")
    with phone.page.expect_request(lambda request: request.is_navigation_request(), timeout=180_000) as opened:
        phone.tap("Make the PDF")
        phone.sees(re.compile(r"Page \d+ of about 113|Finishing"))
        phone.picture("print-progress")
    assert "/print/hex-mat.pdf?hex=2in&width=96in&height=72in" in opened.value.url


def test_a_refusal_from_the_press_is_shown_in_place(phone):
    phone.open("/print/?game=hex-mat&hex=huge").tap("Make the PDF")
    phone.sees("Hex must be a number", "#job")


@pytest.mark.parametrize(
    ("address", "pages"),
    [
        ("topgun/sheet.html?copies=8", 2),
        ("topgun/sheet.html?copies=2&large=1", 2),
        ("hex-mat.html?numbers=1", 9),
        ("topgun/mission-pack.html", 2),
        ("topgun/card.html", 2),
        ("topgun/card.html?level=flight-deck", 2),
        ("squadron/mission-pack.html", 3),
    ],
)
def test_the_browsers_own_dialog_makes_the_same_pages(phone, address, pages):
    phone.open(f"/print/{address}").sees("Choose A4 paper")
    with pypdfium2.PdfDocument(phone.page.pdf(prefer_css_page_size=True)) as printed:
        assert len(printed) == pages
        assert "Choose A4" not in printed[0].get_textpage().get_text_range()


def test_the_mission_is_kept_from_one_document_to_the_next(phone):
    phone.open("/print/?what=sheets").choose("mission", "mission-4")
    phone.choose("what", "charts")
    phone.page.reload()
    phone.choose("what", "mission-pack")
    assert phone.page.locator("[name=mission]:checked").input_value() == "mission-4"
    phone.choose("game", "gnatz")
    assert not phone.page.locator(".alert.error").count()
