"""The laptop's own page, while the laptop moves from one network to another."""

from io import BytesIO

import zxingcpp
from PIL import Image

from tests.adapters import HALL, HOME, join, laptop
from tests.browser.test_own_phones import host_game
from tests.visitors import Visitor

WSL = ("vEthernet (WSL)", "192.168.80.1", "Hyper-V Virtual Ethernet Adapter")


def scanned(browser, selector):
    return zxingcpp.read_barcode(Image.open(BytesIO(browser.page.locator(selector).screenshot()))).text


def test_the_open_page_follows_the_laptop_and_an_organiser_frees_the_stranded_seats(new_phone, data):
    with laptop(data) as server:
        browser = new_phone(server.local).open()
        browser.sees("on no network")
        browser.picture("laptop-offline")
        join(data, WSL, HOME)
        browser.sees(f"http://192.168.1.5:{server.port}/")
        assert scanned(browser, ".scan .qr") == f"http://192.168.1.5:{server.port}/"
        browser.tap("http://192.168.80.1")
        assert scanned(browser, "details .qr") == f"http://192.168.80.1:{server.port}/"
        game = Visitor(server, {"Host": f"192.168.1.5:{server.port}"}).start_game()

        join(data, WSL, HALL)
        browser.sees("Sign in to free them")
        assert scanned(browser, ".scan .qr") == f"http://10.0.0.7:{server.port}/"
        browser.tap("If a phone cannot connect")
        browser.check("laptop-home")

        browser.open(server.invitation)
        browser.page.fill("[name=username]", "Ada")
        browser.page.fill("[name=password]", "tailhook 42")
        browser.tap(browser.page.locator("main form button"))
        browser.check_layout("laptop-club")
        browser.tap("Connect a phone")
        browser.check_layout("laptop-connect")
        browser.tap("Free all those seats")
        browser.sees("1 seat is free")
        browser.open(game).sees("Pick a seat")


def test_a_host_frees_all_seats_and_the_phones_are_offered_them_again(new_phone):
    host, guest, *_ = host_game(new_phone, "mission-2", players=2)
    host.open(f"{host.page.url}players/")
    host.tap("Free all seats")
    host.check_layout("free-all-seats")
    host.tap('[value="free-all"]')
    guest.sees("Pick a seat")
