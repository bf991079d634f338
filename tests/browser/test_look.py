"""The pictures in lists, the order of the menu, and the print page's preview."""

import pytest


def in_view(phone, element):
    box = element.bounding_box()
    return 0 <= box["y"] < box["y"] + box["height"] <= phone.page.viewport_size["height"]


def test_home_and_the_missions_have_pictures(phone):
    assert phone.page.locator(".list .poster").count() == 5
    phone.check("look-home")
    phone.tap("Top Gun")
    planes = phone.page.get_by_role("link", name="Mission 3").locator(".poster > path")
    assert [plane.get_attribute("class") for plane in planes.all()] == ["first"] * 2 + ["second"] * 3
    assert len({plane.get_attribute("d") for plane in planes.all()}) == 2
    phone.check("look-missions")


def test_the_menu_fits_the_screen_and_ends_with_what_stops_the_game(phone):
    phone.open("/new/gnatz/starter/").tap("Start")
    phone.tap("Menu")
    entries = phone.page.locator("dialog[open] .stack :is(a, button)")
    assert entries.all_inner_texts()[-2:] == ["End the game", "Delete this game"]
    assert in_view(phone, entries.first)
    assert in_view(phone, entries.last)
    phone.check("look-menu")


def test_the_preview_stays_in_view_down_to_the_last_option(phone):
    phone.open("/print/?what=mission-pack")
    assert in_view(phone, phone.page.locator(".preview"))
    phone.tap("Letter")
    phone.sees("on Letter")
    assert phone.page.evaluate("scrollY") > 0
    assert in_view(phone, phone.page.locator(".preview"))
    phone.check("look-print")


def test_the_page_fills_the_preview_on_a_laptop(new_phone):
    laptop = new_phone(viewport={"width": 1280, "height": 800}).open("/print/")
    frame, page = (laptop.page.locator(part).bounding_box() for part in (".preview", ".preview iframe"))
    assert page == pytest.approx(frame, abs=2)
