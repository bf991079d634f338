"""Seats changing hands while the other phones look on."""

from io import BytesIO
from urllib.parse import urlsplit

import zxingcpp
from PIL import Image

from tests.browser.test_own_phones import host_game, plot_all


def test_the_players_page_is_live_and_keeps_what_is_being_typed(new_phone):
    host, guest = host_game(new_phone, "mission-2", players=1)
    table = host.page.url
    host.open(f"{table}players/")
    host.tap("Add a seat: Soviet")
    host.tap("Rename", "#seat-2")
    name = host.page.get_by_label("Your name")
    name.fill("Chr")
    late = new_phone().open(table)
    late.choose("seat", 3)
    host.sees("On a phone", "#seat-3")
    host.page.keyboard.type("is")
    assert name.input_value() == "Chris"
    host.tap("Save", "#own-seat")
    host.sees("Chris (you)")

    late.open(f"{table}players/")
    late.page.get_by_label("Your name").fill("chris")
    late.tap("Save")
    late.sees("There is already a Chris")
    late.check("players-namesake")
    late.tap("Leave my seat")
    host.tap("Rename, or make host", "#seat-2")
    late.tap("Leave this seat")
    late.sees("Pick a seat")
    host.sees("Remove this seat")
    host.page.locator("#all-seats").scroll_into_view_if_needed()
    host.check("players-spare")
    host.tap("Remove this seat")
    late.sees("You are watching")

    guest.open(f"{table}players/")
    host.tap("Rename, or make host")
    host.tap("Make Soviet the host")
    guest.sees("Free this seat")


def test_a_phone_comes_back_from_paper_and_the_screen_follows_the_rematch(new_phone):
    host, guest = host_game(new_phone, "mission-1", players=1)
    table = host.page.url
    screen = new_phone(viewport={"width": 1280, "height": 720}).open(f"{table}screen/")
    old_code = screen.page.locator(".code").inner_text()
    host.open(f"{table}players/")
    host.tap("Plays on paper")
    guest.sees("Your seat is on paper")
    guest.check("on-paper")
    guest.tap("Play on this phone again")
    plot_all(guest)

    host.open(table)
    host.tap("Menu")
    host.tap("End")
    host.tap("A draw")
    host.tap("Done")
    host.tap("Rematch")
    screen.page.wait_for_url(f"{host.page.url}screen/")
    assert screen.page.locator(".code").inner_text() != old_code


def test_a_seat_link_asks_the_host_first_and_moves_a_seat_to_a_new_phone(new_phone):
    host, guest = host_game(new_phone, "mission-1", players=1)
    table = host.page.url
    guest.open(f"{table}players/")
    guest.tap("Move my seat")
    code = Image.open(BytesIO(guest.page.locator("#move .qr").screenshot()))
    link = urlsplit(zxingcpp.read_barcode(code).text).path
    host.open(link)
    host.check("change-seats")
    host.tap("Keep my seat")
    host.sees("American (you)")
    new_phone().open(link).sees("Soviet (you)")
    guest.page.locator("#move").wait_for(state="detached")
    guest.tap("Go to the table")
    guest.sees("You are watching")


def test_a_guest_changes_the_set_up_and_swaps_sides_and_the_host_follows(new_phone):
    host, guest = host_game(new_phone, "mission-1", players=1)
    for label in ("Menu", "End", "A draw", "Done"):
        host.tap(label)
    guest.sees("Swap sides")
    guest.check("rematch-offers")
    guest.tap("Change the set-up")
    guest.tap("Swap sides")
    guest.page.locator("#edit-0").click()
    guest.page.get_by_label("Call sign or name").fill("Maple")
    guest.check("rematch-set-up")
    guest.tap("Start the rematch")
    guest.sees("The American side and the Soviet side swap players")
    host.tap("Go to the rematch")
    host.sees("Maple")
    assert host.page.url == guest.page.url
