"""Two games that differ in one secret must look the same, byte for byte, to an opponent and to a spectator."""

import pytest

from companion.play import news
from companion.play.perform import actions_for
from companion.rules.missions import Entry
from tests.cast import HTMX
from tests.rules.topgun.sorties import Sortie
from tests.rules.topgun.test_own_phones import reveal
from tests.twins import PAGES, all_that_is_shown, fetch

pytestmark = pytest.mark.django_db
HOST, TEAMMATE, OWNER, SPECTATOR = 1, 4, 3, None


def everything_seen(play, seat):
    """With every form for the seat's own plane, for the owner's two, and for none."""
    numbers = {0, 3, 5, seat or 1}
    forms = [
        f"{action.key}/?plane={number}"
        for action in actions_for("topgun").values()
        for number in numbers
        if action.for_plane == bool(number)
    ]
    return all_that_is_shown(play, seat, *forms, "declare/?plane=1&target=3&weapon=ir&hex=5&angle=0")


def game():
    """Mission 5 with two seats a side. Seat 3 flies plane 3 and the hidden plane 5; seat 4 flies plane 4."""
    play = Sortie("mission-5", "skill", "elevation", phones=2, secret="the-dice-secret")
    for seat in (1, 2, 3, 4):
        play.browser(seat)
    return play


def plot(play, first):
    play.do("plot", 3, code="3-2" if first else "6-5", stack="R" if first else "", climb=1 if first else 0)


def changed_plot(play, first):
    for code in ("3-2", "1-4") if first else ("1-4",):
        play.do("plot", 3, code=code)


def forced_plot(play, first):
    play.do("plot", 3, code="5-6", climb=2 if first else 0, force=first)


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


each_secret = pytest.mark.parametrize(
    "secret", [plot, changed_plot, forced_plot, hint, decoys, undone_decoys, declaration, hidden_plane]
)


@each_secret
def test_a_secret_leaves_no_trace(secret):
    one, other = game(), game()
    secret(one, True)
    secret(other, False)
    for seat in (HOST, SPECTATOR) if secret is hidden_plane else (HOST, SPECTATOR, TEAMMATE):
        assert everything_seen(one, seat) == everything_seen(other, seat)
    assert one.log(OWNER) != other.log(OWNER)


@each_secret
def test_a_secret_wakes_no_other_phone(secret, monkeypatch):
    def wakes(first):
        """For each seat, what its log says each time that it is woken."""
        play, woken = game(), {seat: [] for seat in (HOST, SPECTATOR, TEAMMATE, OWNER)}

        def tell(game_id, seats=None):
            for seat, times in woken.items():
                if news.News(game_id, seats).is_for(seat or 0):
                    times.append(play.log(seat))

        with monkeypatch.context() as patch:
            patch.setattr(news, "tell", tell)
            secret(play, first)
        return woken

    one, other = wakes(True), wakes(False)
    for seat in (HOST, SPECTATOR) if secret is hidden_plane else (HOST, SPECTATOR, TEAMMATE):
        assert one[seat] == other[seat]
    assert one[OWNER]


def test_a_hidden_plane_is_the_same_404_as_no_plane():
    play = game()
    for address in ("more/", "do/adjust/", "do/appear/"):
        hidden, absent = (fetch(play, HOST, f"{address}?plane={number}", 404, HTMX) for number in (5, 6))
        assert hidden == absent
        assert "MiG-28 C" in fetch(play, OWNER, f"{address}?plane=5", headers=HTMX)
    table = fetch(play, HOST, "")
    assert "MiG-28 A" in table
    assert "MiG-28 C" not in table
    assert "MiG-28 C" in fetch(play, TEAMMATE, "")


def test_the_table_screen_shows_no_secret_even_on_a_seated_laptop():
    play = game()
    play.do("plot", 3, code="3-2")
    table, screen = fetch(play, OWNER, ""), fetch(play, OWNER, "screen/")
    assert "MiG-28 A" in screen
    for secret in ("3-2", "MiG-28 C"):
        assert secret in table
        assert secret not in screen


def test_no_page_gives_away_the_dice_or_another_seats_key():
    play = game()
    keys = [play.game.secret, *play.game.seats.exclude(number=HOST).values_list("key", flat=True)]
    pages = "".join(fetch(play, HOST, page) for page in (*PAGES, "poll/"))
    assert [key for key in keys if key in pages] == []


def test_no_seat_can_act_for_another():
    forces = [Entry("american", "f-14"), Entry("american", "f-18"), Entry("soviet", "mig-28")]
    play = Sortie(forces=forces, phones=2)
    before = play.rows()
    reasons = {HOST: "is flown by American 2", OWNER: "is flown by American 2", SPECTATOR: "You are watching"}
    for action in (action for action in actions_for("topgun").values() if action.for_plane):
        for seat, reason in reasons.items():
            refused = play.post(action.key, 2, seat=seat, code="5-3", auto=1, force=1)
            assert (refused.status_code, reason in refused.text) == (403, True)
    for action in ("end", "adjust-score"):
        refused = play.post(action, seat=2, side="american", vp=5)
        assert (refused.status_code, "cannot be done" in refused.text) == (403, True)
    assert play.rows() == before
    assert 'id="board"' in play.post("plot", 2, seat=2, code="5-3").text
    assert 'id="board"' in play.post("adjust-score", seat=HOST, side="american", vp=5).text
