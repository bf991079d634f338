"""A redraw that another phone causes, arriving at the worst moment."""

from tests.browser.test_own_phones import host_game
from tests.phones import pass_on

COUNT_ANSWERS = """() => { window.answers = 0;
  table.addEventListener("htmx:afterRequest", ({ target }) => { if (target === table) window.answers += 1; }); }"""


def hold_the_next_redraw(phone, cause):
    """Returns a function that lets the board arrive as the server drew it after `cause`, and waits until it has."""
    page, held = phone.page, []
    page.evaluate(COUNT_ANSWERS)
    page.route(page.url, lambda route: held.append(route), times=1)
    with page.expect_request(page.url):
        cause()
    board = page.evaluate("async () => (await fetch('?', { headers: { 'HX-Request': 'true' } })).text()")

    def deliver():
        held[0].fulfill(body=board, content_type="text/html")
        page.wait_for_function("() => window.answers")

    return deliver


def test_a_seat_being_pressed_is_taken_although_its_neighbour_has_just_gone(new_phone):
    host = new_phone().open("/new/topgun/cowboys-1/")
    host.tap("Own phones")
    for side in ("american", "soviet"):
        host.choose(f"players_{side}", 2)
    host.tap("Start")
    quick, slow = (new_phone().open(host.page.url) for _ in range(2))
    deliver = hold_the_next_redraw(slow, cause=lambda: quick.choose("seat", 2))

    # A mouse and a stopped clock, so that a busy machine cannot turn this into a long press.
    slow.page.clock.set_fixed_time(0)
    slow.page.locator('[name=seat][value="3"]').hover()
    slow.page.mouse.down()
    deliver()
    assert slow.page.locator("#link").inner_text() == "Live"
    slow.page.mouse.up()
    slow.sees("Soviet 1 (you)")


def test_a_press_that_never_ends_does_not_stop_the_redraws(new_phone):
    host, guest = host_game(new_phone, "mission-1", players=1)
    guest.page.locator(".turn").dispatch_event("pointerdown")
    host.tap("Plot", ".prompts")
    host.tap("#plot-5-4")
    guest.sees("Plotted", "#plane-1")


def test_a_late_redraw_does_not_bring_back_the_board_from_before_an_action(new_phone):
    host, guest = host_game(new_phone, "mission-1", players=1)
    host.tap("Plot", ".prompts")
    guest.tap("Plot", ".prompts")
    deliver = hold_the_next_redraw(guest, cause=lambda: host.tap("#plot-5-4"))
    guest.tap("#plot-3-2")
    # The next poll would mend the board.
    guest.stop_polls()
    deliver()
    assert "Plotted 3-2" in guest.text


def test_a_slow_answer_to_an_action_does_not_bring_back_an_older_board(new_phone, server):
    host, guest = host_game(new_phone, "mission-1", players=1)
    held = []
    guest.tap("Plot", ".prompts")
    guest.page.route("**/do/plot/", lambda route: held.append(route), times=1)
    with guest.page.expect_request("**/do/plot/"):
        guest.page.locator("#plot-3-2").tap()
    guest.catch_up()
    answer = pass_on(held[0], server)
    host.tap("Plot", ".prompts")
    host.tap("#plot-5-4")
    guest.page.get_by_text("All plots are in").first.wait_for(state="attached")
    # The next poll would mend the board.
    guest.stop_polls()
    held[0].fulfill(response=answer)
    guest.page.locator("dialog[open]").wait_for(state="detached")
    assert "All plots are in" in guest.text
