"""The host's QR cards for the free seats."""

from urllib.parse import urlsplit

import pypdfium2
import pytest
import zxingcpp
from django.test import Client

from companion.play import seats, setup
from companion.printing.press import PRESS
from tests.umpired import UMPIRE, StoredUmpired

pytestmark = pytest.mark.django_db


def test_only_the_host_prints_them_and_no_copy_is_kept(monkeypatch, admin_client):
    play, runs, run = StoredUmpired("topgun", "mission-5", sees_all=True), [], PRESS._run
    monkeypatch.setattr(PRESS, "_run", lambda *job: runs.append(job) or run(*job))
    for _ in range(6):
        seats.add_seat(play.id, "american")
    address = f"{play.url}players/cards.pdf"
    for other in (play.browser(2), play.browser(None), admin_client):
        assert other.get(address).status_code == other.get(address.replace("pdf", "html")).status_code == 403
        assert address not in other.get(f"{play.url}players/").text
    assert address in play.browser(UMPIRE).get(f"{play.url}players/").text
    answers = [play.browser(UMPIRE).get(address) for _ in range(2)]
    assert (len(runs), answers[0]["Cache-Control"]) == (2, "no-store")

    pages = pypdfium2.PdfDocument(answers[0].content)
    codes = [[found.text for found in zxingcpp.read_barcodes(page.render(scale=2).to_pil())] for page in pages]
    assert [len(page) for page in codes] == [6, 1]
    assert {urlsplit(code).path for page in codes for code in page} == {f"{play.url}card/{n}/" for n in range(3, 10)}
    hidden = next(plane for plane in play.table.planes if plane.hidden)
    assert hidden.name not in pages[0].get_textpage().get_text_range()


def test_a_card_opens_its_seat_only_while_that_is_free():
    play, first, second = StoredUmpired("gnatz"), Client(), Client()
    card = f"{play.url}card/2/"
    assert play[1].name in first.get(card).text
    assert not play.table.seats[1].taken
    assert "free seat is called" in first.post(card, {"name": "umpire"}).text
    first.post(card, {"name": "Ann"})
    assert "seat is not free" in second.post(card, {"name": "Bob"}, follow=True).text
    assert "seat is not free" in second.post(f"{play.url}card/1/", follow=True).text
    assert "already has a seat" in first.get(f"{play.url}card/3/", follow=True).text
    assert [(seat.name, seat.taken) for seat in play.table.seats[:2]] == [("Umpire", False), ("Ann", True)]


def test_a_card_follows_the_rematch_and_a_full_table_has_none():
    play = StoredUmpired("reich")
    play.browser(2), play.browser(3)
    assert "No seat is free" in play.browser(UMPIRE).get(f"{play.url}players/cards.pdf").text
    play.do("end")
    again = setup.rematch(play.id)
    assert Client().get(f"{play.url}card/2/").url == f"/games/{again.id}/card/2/"
