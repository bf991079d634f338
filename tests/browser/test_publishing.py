"""An organiser writes a game up and downloads the site, which a member reads from a disk and from a sub-folder."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

import pytest

from tests.servers import Server

A_LEAGUE = """
from companion.ledger.campaigns import create_campaign
from tests.ledger.stories import a_league
a_league(create_campaign("Winter league"), "Ada")
"""


@pytest.fixture
def club(data):
    with Server(data) as running:
        running.seed(A_LEAGUE)
        yield running


@pytest.fixture
def web_host(tmp_path):
    """The address of a plain web server for `tmp_path`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://club.test:{host.server_port}/"
        host.shutdown()


def test_from_a_write_up_to_a_site_read_at_home(club, new_phone, web_host, tmp_path):
    phone = new_phone(club.url).open(club.invitation)
    phone.fill(username="Ada", password="tailhook 42")
    phone.tap("Become an organiser")
    phone.open("/campaigns/").tap("Winter league")
    home = phone.page.url
    phone.tap(phone.page.get_by_text("Ann against Bo"))
    phone.tap("Edit the write-up")
    phone.fill(text="Ann came out of the sun, and missed.\n\nShe did not miss twice.")
    phone.check("write-up-form")
    phone.tap("Save")
    phone.check("result-with-story")
    phone.tap("Replay the fight")
    phone.tap("Next turn")
    phone.sees("Blue fires at Red (Gun) and misses.")
    phone.check_layout("result-replay")
    phone.open(home).tap("Publish")
    phone.check("publish")
    with phone.page.expect_download() as download:
        phone.page.get_by_text("Download the site").tap()
    folder = tmp_path / "our club" / "winter"
    ZipFile(download.value.path()).extractall(folder)

    for address in (f"{web_host}our%20club/winter/", f"{folder.as_uri()}/"):
        member = new_phone(address)
        member.page.on("response", lambda got, member=member: got.status < 400 or member.faults.append(got.url))
        member.open("index.html").tap("Maps")
        member.tap(member.page.get_by_text("Ann against Bo"))
        member.tap("Next turn")
        member.sees("Turn 1 of 2")
        member.tap("[aria-label='Back to the result']")
        member.sees("She did not miss twice.")
    member.check("site-game")
    member.tap("Standings")
    member.check("site-standings")
