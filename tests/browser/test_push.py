"""What the table's script does with a server that holds its polls."""

from tests.browser.test_own_phones import host_game, plot_all
from tests.browser.test_restoring import HIDE
from tests.servers import Server
from tests.visitors import Visitor

MARK_CARDS = "() => document.querySelectorAll('.card').forEach((card) => { card.marked = true; })"
MARKED_CARDS = "() => [...document.querySelectorAll('.card')].filter((card) => card.marked).map((card) => card.id)"
# Without the seats, since the script itself marks one as away.
BOARD = """() => [...board.querySelectorAll("*")].filter((part) => !part.closest(".seats"))
  .map((part) => [part.tagName, part.id, part.className.baseVal ?? part.className, part.innerText].join(" "))"""


def is_held(request):
    return request.url.endswith("/poll/") and request.headers["kneeboard-known"]


def test_a_redraw_leaves_unchanged_cards_alone_and_gives_the_board_that_a_reload_would(new_phone):
    host, guest = host_game(new_phone, "mission-1", players=1)
    guest.page.evaluate(MARK_CARDS)
    plot_all(host)
    guest.catch_up()
    assert guest.page.evaluate(MARKED_CARDS) == ["plane-2"]
    plot_all(guest)
    host.catch_up()
    host.tap("Reveal")
    guest.catch_up()
    for phone in (host, guest):
        patched = phone.page.evaluate(BOARD)
        assert phone.open(phone.page.url).page.evaluate(BOARD) == patched


def test_a_hidden_tab_lets_go_of_its_held_poll(new_phone):
    phone = new_phone().open("/new/topgun/mission-1/")
    # This one stands in for the server's hold, and never runs out.
    held = []
    phone.page.route("**/poll/", lambda route: held.append(route) if is_held(route.request) else route.continue_())
    with phone.page.expect_request(is_held):
        phone.tap("Start")
    with phone.page.expect_event("requestfailed", is_held):
        phone.page.evaluate(HIDE, True)
    phone.sees("Checking", "#link")


def test_a_phone_catches_up_by_itself_after_a_restart(new_phone, data):
    with Server(data) as server:
        player = Visitor(server)
        game = player.start_game()
        phone = new_phone(server.url).open(game)
    phone.sees("Offline", "#link")
    with Server(data, server.port):
        player.post(f"{game}do/names/", plane=1, name="Vixen")
        phone.sees("Vixen", "#plane-1")
        phone.sees("Live", "#link")
