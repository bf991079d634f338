"""What has been typed survives other taps, a reload, Back and an error."""

import pytest

from tests.browser.test_club import club as club
from tests.browser.test_club import organiser as organiser
from tests.browser.test_own_phones import host_game
from tests.phones import pass_on

IS_BACK = "What you entered earlier is back"
STORED = "() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }])"
SAFARIS_BACK = "() => { dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true })); }"


def value(phone, name):
    return phone.page.locator(f'[name="{name}"]:is(:checked, :not([type=radio], [type=hidden]))').input_value()


def reload(phone):
    phone.page.reload()
    phone.settle()


def sheet_is_open(phone):
    return phone.page.locator("dialog[open]").count() == 1


def open_names(phone, plane=1):
    phone.tap(f"#more-{plane}")
    phone.tap("Name and marking")


def test_the_set_up_survives_a_reload_and_is_forgotten_once_started(phone):
    phone.open("/new/topgun/mission-2/").tap("#edit-0")
    phone.fill(**{"plane-name": "Jinx"})
    phone.tap("#edit-1")
    phone.fill(**{"plane-marking": "red tail"})
    phone.tap("Own phones")
    reload(phone)
    phone.sees("Jinx")
    assert (value(phone, "plane-marking"), value(phone, "phones")) == ("red tail", "own")
    phone.check("draft-set-up")
    phone.tap("[value=start]")
    phone.sees("red tail", "#plane-2")
    phone.page.go_back()
    phone.settle()
    assert "Jinx" not in phone.text
    assert IS_BACK not in phone.text


def test_a_form_at_the_table_survives_back_a_reload_and_closing(phone):
    phone.open("/new/topgun/cowboys-1/").tap("Start")
    game = phone.page.url
    open_names(phone)
    phone.fill(marking="red tail")
    phone.page.go_back()
    phone.page.locator("dialog[open]").wait_for(state="detached")
    assert phone.page.url == game
    open_names(phone, plane=2)
    assert value(phone, "marking") == ""
    phone.tap("[data-close]")
    open_names(phone)
    phone.sees(IS_BACK)
    assert value(phone, "marking") == "red tail"
    phone.tap("#confirm")
    phone.sees("red tail", "#plane-1")

    phone.tap("#do-fire-1")
    for name, choice in (("target", 7), ("weapon", "ir"), ("hex", "0_4"), ("angle", 5)):
        phone.choose(name, choice)
    phone.roll(12)
    reload(phone)
    phone.sees("12", "#outcome > .sum")
    phone.check("draft-shot")
    phone.tap("Discard it")
    phone.sees("still to make")
    phone.tap("[data-close]")
    assert "draft" not in phone.page.evaluate(STORED)

    # With no form open, one Back leaves the game.
    phone.page.evaluate("history.back()")
    phone.page.wait_for_url("**/new/topgun/cowboys-1/")


def test_letters_typed_while_a_form_is_redrawn_are_kept(phone, server):
    held = []
    phone.open("/new/topgun/mission-2/").tap("#edit-0")
    phone.fill(**{"plane-name": "\u200b"})
    phone.page.route("**/mission-2/", lambda route: held.append(route), times=1)
    with phone.page.expect_request("**/mission-2/"):
        phone.page.locator("#edit-1").tap()
    phone.fill(**{"plane-marking": "red tail"})
    held[0].continue_()
    phone.sees("Nothing in that name can be seen")
    phone.settle()
    assert value(phone, "plane-marking") == "red tail"


def test_one_seats_draft_is_never_shown_to_another(new_phone):
    host, guest = host_game(new_phone, "mission-1", players=1)
    open_names(guest, plane=2)
    guest.fill(marking="hush")
    assert "hush" in guest.page.evaluate(STORED)
    guest.context.clear_cookies()
    guest.context.add_cookies(host.context.cookies())
    guest.page.locator("dialog[open]").wait_for(state="detached")
    assert "hush" not in guest.page.evaluate(STORED) + guest.page.content()


def test_a_save_whose_answer_is_lost_is_in_doubt_until_the_board_shows_it(phone, server):
    def lose_the_answer(route):
        pass_on(route, server)
        route.abort()

    phone.open("/new/topgun/mission-1/").tap("Start")
    open_names(phone)
    phone.fill(name="Jinx")
    phone.stop_polls()
    phone.page.route("**/do/names/", lose_the_answer, times=1)
    phone.tap("#confirm")
    phone.sees("Not sure yet")
    phone.check("not-sure")
    phone.page.unroute("**/poll/")
    phone.page.locator("#trouble").wait_for(state="hidden")
    phone.sees("Jinx", "#plane-1")
    assert not sheet_is_open(phone)
    phone.open(f"{phone.page.url}log/")
    assert phone.text.count("Jinx") == 1


def test_a_refusal_leaves_the_form_where_it_is(phone):
    phone.open("/new/topgun/mission-1/").tap("Start")
    open_names(phone)
    phone.fill(name="Jinx")
    phone.context.clear_cookies(name="csrftoken")
    phone.tap("#confirm")
    phone.sees("out of date", "#trouble")
    assert value(phone, "name") == "Jinx"

    phone.open("/new/topgun/mission-1/")
    phone.context.clear_cookies(name="csrftoken")
    phone.tap("#edit-0")
    phone.sees("out of date", "#trouble")
    assert phone.page.locator("#lineup").is_visible()

    phone.open("/print/").page.route("**/print/?*", lambda route: route.fulfill(status=429))
    phone.tap("Mission pack")
    phone.sees("error 429", "#trouble")
    assert phone.page.locator("#order").is_visible()


@pytest.fixture
def paper_game(organiser, request):
    organiser.open("/campaigns/").tap("Start a campaign")
    organiser.fill(name=request.node.name[:30])
    organiser.choose("kind", "season")
    organiser.tap("Start")
    organiser.open(f"{organiser.page.url}results/new/?rules=topgun")
    organiser.fill(title="First", player_0_0="Bea", player_1_0="Ivo")
    organiser.choose("winner", 0)
    return organiser


def test_a_paper_result_survives_being_signed_out_and_in_again(paper_game):
    phone, form = paper_game, paper_game.page.url
    phone.tap("#add-0")
    phone.fill(player_0_1="Cal")
    phone.context.clear_cookies(name="kneeboard-organiser")
    phone.tap("#add-1")
    phone.sees("Sign in under Club", "#trouble")
    phone.tap("Enter the game")
    phone.picture("signed-out")
    phone.tap("Go back")
    phone.page.wait_for_url("**/sign-in/**")
    phone.fill(username="Ada", password="tailhook 42")
    assert "tailhook" not in phone.page.evaluate(STORED)
    phone.tap(phone.page.locator("button.primary"))
    assert phone.page.url == form
    phone.sees(IS_BACK)
    assert [value(phone, name) for name in ("title", "player_0_1", "winner")] == ["First", "Cal", "0"]
    phone.picture("draft-result")

    # Signing in on another tab changes the CSRF token.
    phone.context.add_cookies([{"name": "csrftoken", "value": "a" * 32, "url": phone.address}])
    phone.tap("#add-1")
    phone.tap("Enter the game")
    phone.sees("The game is in the ledger")
    phone.open(form).settle()
    assert value(phone, "title") == ""


def test_a_second_paper_game_is_saved_after_ctrl_click_and_after_safaris_back(paper_game):
    phone = paper_game
    with phone.context.expect_page() as opened:
        phone.page.get_by_role("button", name="Enter the game").click(modifiers=["Control"])
    opened.value.get_by_text("The game is in the ledger").wait_for()
    phone.fill(title="Second")
    with phone.context.expect_page() as opened:
        phone.page.get_by_role("button", name="Enter the game").click(modifiers=["Control"])
    opened.value.get_by_role("heading", name="Second").wait_for()

    used = phone.page.locator("[name=key]").input_value()
    with phone.page.expect_navigation():
        phone.page.evaluate(SAFARIS_BACK)
    phone.settle()
    assert phone.page.locator("[name=key]").input_value() != used
    assert value(phone, "title") == ""


def test_a_charts_figures_survive_a_refusal_and_a_look_elsewhere(organiser):
    phone, chart = organiser, "/club/charts/topgun/maneuvers/"
    phone.open(chart)
    before = value(phone, "1-1.path")
    phone.fill(**{"1-1.path": "F Q"})
    phone.tap(phone.page.get_by_role("button", name="Save", exact=True))
    phone.sees("Nothing was saved")
    phone.fill(**{"1-1.path": "F F"})
    reload(phone)
    assert value(phone, "1-1.path") == "F F"
    phone.open("/").open(chart).sees(IS_BACK)
    phone.picture("draft-chart")
    phone.tap("Discard it")
    assert value(phone, "1-1.path") == before


def test_every_other_kind_of_form_survives_a_reload_and_is_forgotten_once_saved(organiser):
    phone = organiser

    def survives(picture, chosen=(), **typed):
        assert IS_BACK not in phone.text
        for name, choice in chosen:
            phone.choose(name, choice)
        phone.fill(**typed)
        reload(phone)
        phone.sees(IS_BACK)
        wanted = typed | dict(chosen)
        assert {name: value(phone, name) for name in wanted} == wanted
        phone.picture(f"draft-{picture}")

    phone.open("/campaigns/new/")
    survives("campaign", [("kind", "cowboys")], name="Drafty Cowboys")
    phone.tap("Start")
    for name, team, call_sign in (("Bea", "american", "Duchess"), ("Ivo", "soviet", "Bear")):
        survives("roster", [("team", team)], name=name, call_sign=call_sign)
        phone.tap("Add")
    phone.tap("Play the next mission")
    stand_in = phone.page.locator("[name^=stand_in_]").first.get_attribute("name")
    survives("mission", [(stand_in.replace("stand_in", "attends"), "stand-in")], **{stand_in: "Cal"})
    phone.tap("Start")
    game = phone.page.url
    phone.open(f"{game}players/")
    survives("seat", name="Chris")
    phone.open("/")
    survives("join", code="ABC")


def test_a_double_tap_sends_a_form_once(organiser):
    organiser.open("/campaigns/").tap("Start a campaign")
    organiser.fill(name="Twice")
    # A stopped clock, and a form that goes nowhere, so that the page stays to be asked.
    organiser.page.clock.set_fixed_time(0)
    sent = organiser.page.evaluate(
        """() => { const sent = [];
          addEventListener("submit", (event) => { sent.push(!event.defaultPrevented); event.preventDefault(); });
          const start = document.querySelector("button.primary"); start.click(); start.click(); return sent; }"""
    )
    assert sent == [True, False]
