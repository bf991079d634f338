"""Two games that differ in one secret must look the same, byte for byte, to an opponent and to a spectator."""

import re

import pytest
import segno

from companion.play import seats
from companion.play.perform import actions_for
from companion.rules.missions import Entry
from tests.cast import HTMX
from tests.rules.topgun.sorties import Sortie
from tests.rules.topgun.test_own_phones import reveal

pytestmark = pytest.mark.django_db
PAGES = ("", "poll/", "screen/", "menu/", "log/", "briefing/", "players/", "sheets.html")
HOST, TEAMMATE, OWNER, SPECTATOR = 1, 4, 3, None


@pytest.fixture(autouse=True)
def normalised(monkeypatch):
    """A QR code holds an id or a token, and who is away is a matter of time."""
    monkeypatch.setattr(seats, "AWAY_AFTER", 10**6)
    monkeypatch.setattr(segno, "make", lambda content, **options: segno.QRCode(segno.encoder.encode("address")))


def everything_seen(play, seat):
    browser, seen = play.browser(seat), {}
    addresses = [*PAGES, *(f"more/?plane={number}" for number in range(1, 7))]
    addresses += [f"do/{action}/?plane={number}" for action in actions_for("topgun") for number in (0, 1, 3, 5)]
    addresses.append("do/declare/?plane=1&target=3&weapon=ir&hex=5&angle=0")
    for address in addresses:
        for headers in ({}, HTMX) if not address else (HTMX,):
            answer = browser.get(play.url + address, headers=headers)
            text = answer.text.replace(play.id, "ID").replace(play.game.code, "CODE")
            text = re.sub(r"[0-9a-f]{32}|\b[A-Za-z0-9]{64}\b", "TOKEN", text)
            seen[address, bool(headers)] = answer.status_code, text
    return seen


def game():
    """Mission 5 with two seats a side. Seat 3 flies plane 3 and the hidden plane 5; seat 4 flies plane 4."""
    play = Sortie("mission-5", "skill", "elevation", phones=2, secret="the-dice-secret")
    for seat in (1, 2, 3, 4):
        play.browser(seat)
    return play


def plot(play, first):
    play.do("plot", 3, code="3-2" if first else "6-5", stack="R" if first else "", climb=int(first))


def changed_plot(play, first):
    for code in ("3-2", "1-4") if first else ("1-4",):
        play.do("plot", 3, code=code)


def forced_plot(play, first):
    play.do("plot", 3, code="5-6", climb=2 * first, force=first)


def hint(play, first):
    play.do("tail", 2, target=3)
    play.do("plot", 3, code="3-2" if first else "1-2")
    play.do("hint", 2)


def decoys(play, first):
    reveal(play)
    if first:
        play.do("decoys", 3, decoys="both")


def undone_decoys(play, first):
    decoys(play, first)
    if first:
        play.undo(OWNER)


def declaration(play, first):
    reveal(play)
    if first:
        play.do("declare", 3, target=1, weapon="ir", hex=5, angle=0)


def hidden_plane(play, first):
    if first:
        play.do("names", 5, name="Ghost", marking="black")
        play.do("adjust", 5, what="ir", value=1)


@pytest.mark.parametrize(
    "secret", [plot, changed_plot, forced_plot, hint, decoys, undone_decoys, declaration, hidden_plane]
)
def test_a_secret_leaves_no_trace(secret):
    one, other = game(), game()
    secret(one, True)
    secret(other, False)
    for seat in (HOST, SPECTATOR) if secret is hidden_plane else (HOST, SPECTATOR, TEAMMATE):
        assert everything_seen(one, seat) == everything_seen(other, seat)
    assert one.log(OWNER) != other.log(OWNER)


def test_a_hidden_plane_is_the_same_404_as_no_plane():
    play = game()
    for address in ("more/", "do/adjust/", "do/appear/"):
        hidden, absent = (play.browser(HOST).get(play.url + address, {"plane": n}, headers=HTMX) for n in (5, 6))
        assert (hidden.status_code, hidden.text) == (404, absent.text)
    assert "MiG-28 C" not in play.browser(HOST).get(play.url).text
    assert "MiG-28 C" in play.browser(TEAMMATE).get(play.url).text


def test_the_table_screen_shows_no_secret_even_on_a_seated_laptop():
    play = game()
    play.do("plot", 3, code="3-2")
    shown = play.browser(OWNER).get(f"{play.url}screen/").text
    assert not any(secret in shown for secret in ("3-2", "MiG-28 C"))


def test_no_page_gives_away_the_dice_or_another_seats_key():
    play = game()
    keys = [play.game.secret, *play.game.seats.exclude(number=HOST).values_list("key", flat=True)]
    pages = "".join(play.browser(HOST).get(play.url + page).text for page in PAGES)
    assert not any(key in pages for key in keys)


def test_no_seat_can_act_for_another():
    forces = [Entry("american", "f-14"), Entry("american", "f-18"), Entry("soviet", "mig-28")]
    play = Sortie(forces=forces, phones=2)
    before = play.rows()
    for action in actions_for("topgun").values():
        for seat in (HOST, OWNER, SPECTATOR) if action.for_plane else ():
            assert play.post(action.key, 2, seat=seat, code="5-3", auto=1, force=1).status_code == 403
    for action in ("end", "adjust-score"):
        assert play.post(action, seat=2, side="american", vp=5).status_code == 403
    assert play.rows() == before
